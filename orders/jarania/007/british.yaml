commander: british
turn: 7
orders:
  Rajputs: join Second Column
  Second Column: reinforce
  Darghai Irregulars: march to Umbosa via Kwemba
