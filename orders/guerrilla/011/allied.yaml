commander: allied
turn: 11
orders:
  El Cura: move to E4; attack Palencia
