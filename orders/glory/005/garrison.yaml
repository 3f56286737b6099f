orders:
  Mission: all available, the gun and the guides; carry a decoy
  Sgt Miller: return to duty
