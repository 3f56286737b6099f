orders:
  Warband: attack the convoy if escort under 25
  Dispositions: 40 in sector 2, 30 in 5, the rest in 9
  Ramad: stay home
