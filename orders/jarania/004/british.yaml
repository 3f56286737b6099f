commander: british
turn: 4
orders:
  First Column: march to Khassasin; if repulsed, march to Kwemba
  Second Column: march to Ogowa
