commander: british
turn: 2
orders:
  Unicorn: Hold Stone Bridge until turn 4, then fall back on Southwell.
  Thistle: enter at B; hold Southwell; if gunfire, march to the guns
  Lion: patrol West Bridge and Marsh Farm
