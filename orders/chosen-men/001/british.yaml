commander: british
turn: 1
orders:
  Lion: Enter at A. Get on the hill at I9 and watch. Don't fight.
  Unicorn:
    - enter at C on turn 5
    - attack on sight
    - hold Stone Bridge
  Bulldog: enter at B on turn 3; hold Mill Bridge
