commander: sultan
turn: 1
orders:
  Royal Column: patrol Lindani and Tsavani
  Palace Guard: hold
