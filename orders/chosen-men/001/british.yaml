commander: british
turn: 1
orders:
  Lion: Enter at A. Get on the hill at I9 and watch. Don't fight.
  Unicorn:
    - enter at C on turn 3
    - march to Stone Bridge
    - attack on sight
  Bulldog: enter at B; hold Mill Bridge
