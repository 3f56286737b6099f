orders:
  Mission: Capt Ashworth, all available, the gun and the guides
