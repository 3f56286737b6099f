commander: french
turn: 7
orders:
  96e Ligne: rally; garrison Lerma
