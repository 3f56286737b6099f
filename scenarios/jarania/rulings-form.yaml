# Bring on columns, written as in the scenario. `commander` and `orders` may be left out.
# reinforcements:
#   Relief Column:
#     at: DISTRICT
#     commander: british
#     orders: march to DISTRICT
#     units:
#       - {name: Marines, nation: british, arm: infantry, men: 20}

# Put a column, rebels or neutrals in another district, with no roll and no change of index.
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

# A district's rebellion index: 12 sets it, +2 adds to it and -2 takes from it.
# index:
#   DISTRICT: 12

# The points in hand: 10 sets a pool, +5 adds to it and -5 takes from it.
# points: {british: 10, indian: +5}

# Start a rebellion: a number of warbands to roll for, or a list of their kinds.
# rebels:
#   DISTRICT: 3

# Issue, change or withdraw orders from India. The printed ones are called capital, towns,
# garrisons, field force and alone.
# standing orders:
#   alone: withdrawn
#   garrisons: {turns: 3}
#   Expedition: {text: The envoy must be avenged., occupy: DISTRICT, by: 9}
