orders:
  Mission: all available and the gun
  Fort: walking wounded
