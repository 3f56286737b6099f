commander: allied
turn: 5
orders:
  El Cura: rally; resupply at Baltanás
  Lerma Militia: move to F10; attack Lerma; resupply at Silos
