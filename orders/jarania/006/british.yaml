commander: british
turn: 6
orders:
  First Column: march to Umbosa via Ambel Pass
  Rajputs: march to Umbosa
