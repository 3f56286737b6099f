commander: british
turn: 8
orders:
  First Column: march to Umbosa; reinforce
  Second Column: reinforce; march to Ndoboro; march to Bangula
  Darghai Irregulars: join First Column
