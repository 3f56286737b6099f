commander: sultan
turn: 4
orders: no change
