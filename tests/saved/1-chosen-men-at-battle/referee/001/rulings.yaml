# Your interventions this turn. Take the # off the lines you want; none is needed.

# Tell one commander something, true or not. It reaches him alone, in this turn's dispatch.
# tell:
#   COMMANDER: A shepherd speaks of horsemen beyond the ridge.

# Add prose to the top of a dispatch. Name a commander, or `all`.
# prose:
#   all: Rain fell all night.

# End the campaign after this turn: `true` judges it as it stands, or write your own verdict.
# end: true

# Those three are read when the turn ends, so they can be written during a battle.
# The rest take effect when it starts, before anyone moves.

# Bring in detachments, by side, written as in the scenario. `at`, `commander` and `orders` are
# optional; without orders a newcomer waits for tomorrow's.
# reinforcements:
#   french:
#     Vert:
#       units: [{name: 2e Dragons, arm: dragoons, men: 8}]
#       orders: enter at X on turn 3; loot nearest; deliver

# Put a detachment on a square or at a place, or `off` the map.
# move:
#   DETACHMENT: C20

# Take men from its units.
# weaken:
#   DETACHMENT: {UNIT: 2}

# Take it out of the campaign. Its wagons go loose.
# remove: [DETACHMENT]

# Give it to another commander of its side.
# hand over:
#   DETACHMENT: COMMANDER

# Set the loot in a farm or village, the wagons with a detachment, or the total delivered.
# loot:
#   PLACE: 3
# wagons:
#   DETACHMENT: 1
# delivered: 5
