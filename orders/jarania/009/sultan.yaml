commander: sultan
turn: 9
orders: no change
