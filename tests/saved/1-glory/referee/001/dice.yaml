# Real dice for this turn, by the name of the roll. Any roll left out is made for you.

# A week's charts are rolled when the week before it is run, so write these before that.
# Monthly, in its first week:
# weather: 3
# garrison activity: 1
# significant event: 6
# hostile activity: 2
# Weekly (with several tribes, add the tribe's name to `hostile activity` and `presence`):
# weekly weather: 4
# presence: 7
# mission: [3, 4]
# sector: 9
# cargo: 5
# survivors: 2

# These are rolled in the week itself.
# battle W1/S9: [2, 6]
# serious injury Miller: 4
# native injury Ramad: 1
# termination: 5
