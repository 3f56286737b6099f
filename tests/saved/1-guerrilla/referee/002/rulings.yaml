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

# Bring on forces, written as under `sides:` in the scenario. Corps and bands may have `orders:`.
# reinforcements:
#   allied:
#     bands:
#       El Manco: {at: PLACE, men: 400, orders: observe}

# Put a corps, a band or a headquarters somewhere else.
# move:
#   FORCE: PLACE

# Take men, or a share of the original strength. For a corps, name the brigade.
# weaken:
#   BAND: 10%
#   CORPS:
#     BRIGADE: 20%

# Set the days of supply that a corps or band carries, or that a garrison has in its depot.
# supply:
#   FORCE: 2

# Set a force's morale: steady, shaken or rout. It stays where it is.
# morale:
#   FORCE: shaken

# Give a force to another commander of its side.
# hand over:
#   FORCE: COMMANDER

# Take forces out of the campaign.
# remove: [FORCE]
