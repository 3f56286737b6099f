commander: french
turn: 11
orders: no change
