commander: french
turn: 8
orders:
  Burgos Garrison: send 4 days' supply to II Corps
