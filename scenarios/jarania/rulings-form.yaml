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
