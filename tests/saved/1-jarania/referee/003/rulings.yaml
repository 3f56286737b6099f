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

# Bring on columns, written as in the scenario. `commander` and `orders` may be left out.
# reinforcements:
#   Relief Column:
#     at: DISTRICT
#     commander: british
#     orders: march to DISTRICT
#     units:
#       - {name: Marines, nation: british, arm: infantry, men: 20}

# Put a column or a rebel force in another district, with no roll and no change of index.
# move:
#   COLUMN: DISTRICT

# Take men from a column, as a total or by unit, or warbands from a rebel force.
# weaken:
#   COLUMN: {UNIT: 3}

# Take columns, rebel forces or neutrals off the map.
# remove: [COLUMN]

# Give a column to another commander.
# hand over:
#   COLUMN: COMMANDER

# Set a district's rebellion index.
# index:
#   DISTRICT: 12

# Set the points in hand.
# points: {british: 10, indian: 10, jaranian: 10}

# Start a rebellion: a number of warbands to roll for, or a list of their kinds.
# rebels:
#   DISTRICT: 3

# Issue, change or withdraw orders from India. The printed ones are called capital, towns,
# garrisons, field force and alone.
# standing orders:
#   alone: withdrawn
#   garrisons: {turns: 3}
#   Expedition: {text: The envoy must be avenged., occupy: DISTRICT, by: 9}
