commander: allied
turn: 6
orders:
  Osma Militia: resupply at Silos
