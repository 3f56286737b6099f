commander: allied
turn: 12
orders: no change
