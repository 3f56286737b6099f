commander: french
turn: 12
orders: no change
