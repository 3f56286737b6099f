orders:
  Warband: attack the fort, otherwise ambush the patrol in 1 with 40
