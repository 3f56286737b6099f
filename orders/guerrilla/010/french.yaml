commander: french
turn: 10
orders: no change
