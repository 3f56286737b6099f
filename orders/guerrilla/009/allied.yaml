commander: allied
turn: 9
orders:
  Aranda Militia: ambush from L9; resupply at Ayllón
  Lerma Militia: ambush from E10
  El Cura: ambush from E8
