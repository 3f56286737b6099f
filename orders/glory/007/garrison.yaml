orders:
  Mission: Lt Harcourt, 30 men and the gun
  Fort: 20 men
