commander: french
turn: 4
orders:
  I Corps: attack Osma; garrison Osma
  II Corps: resupply; march to E18
  III Corps: march to Aranda; rally
