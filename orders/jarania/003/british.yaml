commander: british
turn: 3
orders: no change
