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

# End the tour by the termination table, in place of this week: `roll`, or a result from 1 to 6.
# termination: roll

# Men who join a side, for no points: a number, or for the garrison so many of each rank.
# reinforcements:
#   garrison: {sergeant: 1, private: 9}
#   native: 30

# Privates or warriors who leave a side, for no points.
# weaken:
#   garrison: 5

# Named men who leave, for no points.
# remove: [Pte Adams]

# A man's status: D, HI, HW, HS, M or K. A loss scores like any other.
# status:
#   Sgt Miller: HS

# This week's mission, whatever was rolled, and its sector.
# mission: escort
# move:
#   Mission: 4

# Give a heading (Mission, Patrols, Fort, Trap, Warband, Dispositions, Men) to another commander.
# hand over:
#   Patrols: COMMANDER

# Add to a side's victory points, or take away.
# points:
#   garrison: 10
