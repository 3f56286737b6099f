commander: french
turn: 2
orders:
  I Corps: attack Aranda; open a depot
