commander: sultan
turn: 2
orders: no change
