commander: sultan
turn: 1
orders:
  Royal Column: march to Ikondo
messages:
  british: I ride south.
