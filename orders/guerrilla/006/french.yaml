commander: french
turn: 6
orders:
  III Corps: attack Segovia; garrison Segovia
  II Corps: fall back to Logroño; resupply
  I Corps: hold
