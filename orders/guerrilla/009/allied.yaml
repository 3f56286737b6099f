commander: allied
turn: 9
orders:
  Lerma Militia: ambush from E10
  Segovia Militia: resupply at Olmedo
