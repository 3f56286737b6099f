commander: sultan
turn: 3
orders:
  Royal Column: march to Ikondo; march to Mazoka; if repulsed, march to Tsavani
