commander: french
turn: 10
orders:
  II Corps: attack Soria; garrison Soria
