commander: allied
turn: 2
orders:
  El Cura: move to E9; intercept messengers
  Lerma Militia: resupply at Silos
