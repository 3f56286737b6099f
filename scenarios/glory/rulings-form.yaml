# End the tour by the termination table, in place of this week: `roll`, or a result from 1 to 6.
# termination: roll

# Men who join a side, for no points: a number, or for the garrison so many of each rank.
# Any `orders` are for each soldier who comes, or for the tribe's warband.
# reinforcements:
#   garrison: {sergeant: 1, private: 9, orders: join the mission}
#   native: {warriors: 30, orders: attack the fort}

# Privates or warriors who leave a side, for no points.
# weaken:
#   garrison: 5

# Named men who leave, for no points.
# remove: [Pte Adams]

# A man's status: D, HI, HW, HS, M or K. A loss scores like any other.
# status:
#   Sgt Miller: HS

# This week's mission, whatever was rolled, and its sector. `mission: none` cancels it.
# mission: escort
# move:
#   Mission: 4

# Give a heading (Mission, Patrols, Fort, Trap, Warband, Dispositions, Men) to another commander.
# hand over:
#   Patrols: COMMANDER

# Change a side's victory points: 10 or +10 adds to them, and -10 takes from them.
# points:
#   garrison: +10
