commander: allied
turn: 1
orders:
  El Cura: ambush unless the enemy has cavalry
  El Empecinado: observe
  Soria Division: hold
