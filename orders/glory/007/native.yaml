orders:
  Warband: attack the fort if we have more than 100 men
  Ramad: lead the second attack
