orders:
  Trap: sector 6
  Patrols: 7 men
  Fort: walking wounded and gunners
