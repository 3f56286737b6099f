commander: allied
turn: 4
orders:
  El Cura: attack Lerma
  El Empecinado: resupply at Roa
  Valladolid Militia: resupply at Dueñas
  Logroño Militia: resupply at Yanguas
