commander: british
turn: 1
orders:
  First Column: march to Khadala; march to El Dabba; march to Wadi Sahr
  Second Column: march to Ambel Pass; march to Darghai; march to Shalkot
  Port Guard: hold
  Depot: raise infantry of indian as Rajputs
