orders:
  Patrols: 9 men
