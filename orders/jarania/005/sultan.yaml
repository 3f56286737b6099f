commander: sultan
turn: 5
orders:
  Royal Column: march to Tsavani; reinforce
