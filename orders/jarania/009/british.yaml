commander: british
turn: 9
orders:
  First Column: reinforce; march to Zhara unless Darghai is in revolt
