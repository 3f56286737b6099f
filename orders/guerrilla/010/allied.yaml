commander: allied
turn: 10
orders: no change
