commander: french
turn: 9
orders:
  I Corps: march to Aranda; resupply
