commander: french
turn: 11
orders:
  I Corps: hold
