orders:
  Warband: besiege the fort, otherwise ambush a patrol
  Dispositions: all in Reed Marsh
