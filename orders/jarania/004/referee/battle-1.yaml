place: Khassasin
time: Month 4
forces: [First Column, Khassasin rebels]
holds: british
losses:
  First Column:
    Buffs: {dead: 2, wounded: 4}
    Sikhs: {dead: 1, wounded: 5}
    Lancers: 3
