orders:
  Warband:
    - ambush the patrol in 7
    - attack the patrol in 3 with 25
