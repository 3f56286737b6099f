commander: sultan
turn: 6
orders: no change
