# The standard tables of Chosen Men. Copy any of them into a scenario to make a house rule.

# Steps a move. The road rate is for a move made wholly on roads.
rates:
  infantry: {off road: 2, road: 3}
  cavalry: {off road: 3, road: 5}
  dragoons: {off road: 3, road: 5}
  artillery: {off road: 1, road: 2}
  wagons: {off road: 1, road: 2}

# How many squares an observer sees.
sight: {ground: 6, hill: 10}

# The verdict, by the least points delivered that earn it. The words LOOTER and DEFENDER stand
# for the names of the sides.
victory:
  0: total DEFENDER victory
  5: partial DEFENDER victory
  8: tie
  10: partial LOOTER victory
  13: total LOOTER victory

# A battle settled by dice lasts this many tabletop turns.
battle turns: 4

# Each side rolls a d6. The stronger in men adds 1 at odds of 3 to 2, 2 at 2 to 1, and 3 at 3 to 1.
# The row is the difference between the scores, and 0 is a draw. Losses are percentages of each
# unit. The loser's wagons are kept, set loose, or taken by the winner.
battle:
  0: {winner: 10, loser: 10, wagons: kept}
  1: {winner: 10, loser: 20, wagons: kept}
  2: {winner: 10, loser: 30, wagons: loose}
  3-4: {winner: 10, loser: 40, wagons: taken}
  5-6: {winner: 0, loser: 60, wagons: taken}
  7-8: {winner: 0, loser: 100, wagons: taken}
