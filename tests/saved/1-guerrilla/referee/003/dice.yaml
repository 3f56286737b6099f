# Real dice for this turn, by the name of the roll. Any roll left out is made for you.

# A band's attack, before any modifier: one d6, named for its target and the band.
# messenger BAND: 5
# train BAND: 5
# garrison BAND: 5
# ambush BAND: 5

# Which brigade an ambush hits, or hunger thins: its place in the corps, counted from 1.
# brigade BAND: 2
# hunger CORPS: 1

# A battle settled by dice: one d6, named for its place or, where that has no name, its cell.
# battle PLACE: 4
