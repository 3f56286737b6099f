commander: french
turn: 5
orders:
  Burgos Garrison: send 4 days' supply to I Corps
  Palencia Garrison: send 4 days' supply to III Corps
