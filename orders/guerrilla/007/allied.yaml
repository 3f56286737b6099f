commander: allied
turn: 7
orders:
  El Empecinado: intercept messengers at H9
  Lerma Militia: resupply at Lerma
  Soria Division: attack Osma
