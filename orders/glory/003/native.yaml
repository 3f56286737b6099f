orders:
  Warband: ambush the patrol in 4
