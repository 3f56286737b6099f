commander: french
turn: 1
orders:
  Bleu: enter at Y; march to Hopeton; loot; deliver to Y; loot Abbey Farm
  Blanc:
    - enter at Z
    - loot Glebe Farm
    - deliver to Z
  Rouge: Enter at Z, loot Carterville and deliver. Then get on the hill at C20 and watch.
