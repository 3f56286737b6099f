commander: sultan
turn: 7
orders:
  Royal Column: reinforce; march to Ndulu
  Depot: raise cavalry of jaranian as Camel Corps
