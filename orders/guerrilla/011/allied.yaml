commander: allied
turn: 11
orders: no change
