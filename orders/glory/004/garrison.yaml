orders:
  Mission: Capt Ashworth, 35 men and the gun
