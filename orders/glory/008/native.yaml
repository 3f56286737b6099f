orders:
  Warband: no second attack
  Ramad: stay home
