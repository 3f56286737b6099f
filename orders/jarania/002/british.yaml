commander: british
turn: 2
orders: no change
