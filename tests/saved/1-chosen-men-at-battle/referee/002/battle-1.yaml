# Fill this in after the battle, then `galloper run`.

# Which battle this is. Leave these three as they are.
place: C14
time: "Day 2, turn 1"
forces: [Bulldog, Blanc]

# Who holds the field: british, french or draw. The battle stays open while this is
# blank.
holds: 

# To have the dice settle it instead, make this true and change nothing else.
auto: false

# Tabletop turns played. Night falls after 24. Lion is there only if it lasts to turn 3.
# Rouge is there only if it lasts to turn 19.
turns: 2

# Men lost by each unit. A detachment that loses them all is destroyed.
losses:
  Bulldog:
    43rd Foot: 0  # of 12
    Six-pounder: 0  # of 4
  Blanc:
    1er Hussards: 0  # of 5
  Lion:
    95th Rifles: 0  # of 8
  Rouge:
    45e Ligne: 0  # of 12
    Foot Battery: 0  # of 4

# The square that a force retires to. Left blank, it goes one move towards its own
# entries. A winner stays.
retreats:
  Bulldog: 
  Blanc: 
  Lion: 
  Rouge: 
