commander: french
turn: 1
orders:
  Bleu: hold until turn 8; loot once carrying 2 loot
  9e Léger:
    - march: C12
    - if enemy seen: [fall back to Y, hold]
note: away
messages: {Ney: hello}
queried:
  - {force: Blanc, text: dig in, cause: no spades, mend: hold}
