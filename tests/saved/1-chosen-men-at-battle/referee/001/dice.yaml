# Real dice for this turn, by the name of the roll. Any roll left out is made for you.

# Dice are rolled only for a battle that they settle: a d6 for each side, named for the square
# and the turn on which it began.
# battle F6 turn 4 french: 5
# battle F6 turn 4 british: 2
