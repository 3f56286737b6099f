commander: french
turn: 2
orders:
  Vert: Enter at Z, march to Stone Bridge, and head home once you have wagons.
  Rouge: March to the guns unless you have wagons.
  Bleu: deliver to Y; loot Ashby; deliver to X
  Blanc: Loot High Farm, then deliver. Avoid battle.
