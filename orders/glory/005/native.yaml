orders:
  Warband: attack the convoy unless the escort has the gun; no second attack
