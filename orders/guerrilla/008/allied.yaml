commander: allied
turn: 8
orders:
  El Empecinado: rally; resupply at Roa
  Valladolid Militia: attack Valladolid from H3; resupply at Dueñas
