commander: french
turn: 3
orders:
  Vert: loot Far Farm; deliver to Z
  Blanc: hold
  Rouge: hold Stone Bridge
  Bleu: loot West Farm; deliver to X
