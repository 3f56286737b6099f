commander: french
turn: 1
orders:
  Bleu: enter at Y; march to Hopeton; loot; deliver to Y
  Blanc:
    - enter at Z
    - loot Glebe Farm
    - deliver to Z
  Rouge: Enter at Z and loot Carterville. March to Beacon Hill and hold.
