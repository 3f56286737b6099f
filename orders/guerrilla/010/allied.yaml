commander: allied
turn: 10
orders:
  Soria Division: march to Soria; hold
  Lerma Militia: resupply at Lerma
