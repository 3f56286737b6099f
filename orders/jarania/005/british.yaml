commander: british
turn: 5
orders:
  First Column: reinforce; march to Qasr Zem
  Second Column: march to Ndoboro; if repulsed, march to Umbosa via Ambel Pass
