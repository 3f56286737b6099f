commander: british
turn: 3
orders:
  Lion: march to X; attack on sight
  Bulldog: march to Carter Ford via Hopeton
  Thistle: march to Far Farm; attack on sight
