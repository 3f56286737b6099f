commander: allied
turn: 10
orders:
  Soria Division: march to Soria; hold
  El Cura: move to E4; attack Palencia
  Lerma Militia: resupply at Lerma
