commander: french
turn: 1
orders:
  I Corps: attack Lerma; open a depot
  II Corps: attack Logroño; open a depot
  III Corps: attack Valladolid; open a depot
