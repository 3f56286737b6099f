commander: french
turn: 3
orders:
  Burgos Garrison: send 4 days' supply from Burgos to Aranda
  I Corps: resupply
  III Corps: march to Aranda
