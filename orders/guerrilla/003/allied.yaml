commander: allied
turn: 3
orders:
  El Cura: intercept trains
  El Empecinado: move to I6; ambush; if supply under 1, resupply at Roa
  Aranda Militia: resupply at Ayllón
