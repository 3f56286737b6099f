# A French foraging column comes down into the Drescher valley; the British hurry up to stop it.
# Copy this file to start a scenario of your own, and try it with `galloper check`.
system: chosen-men
name: The Drescher Valley
days: 3

# Rows are lettered from the north and columns numbered from the west, so C20 is the hill above
# Carter Creek. A square is a foot of table.
#   . open   T trees   ^ hill   F farm   V village   % swamp
#   ~ stream (crossed only at =)   - creek (a whole move to wade)   = bridge or ford
map: |
  ........TT.......-......TT....
  .F......TT..F....-.........F..
  .......^.........=.^..........
  ..TT.......TT....-....V...-.%%
  ......V.........-...TT....-.%%
  ~~~~=~~~~.....V.-.........=...
  .%%.....~~~~~=~~~~~~=~~...-.F.
  .%%..F..........TT....~~~~=~~~
  ........^..TT......F..........
  ..TT.......TT..V......^^..%%..
  ..TT......................%%..

# Each road is the squares where it starts, turns and ends.
roads:
  - A5 G5 K5
  - A15 F15 G14 H14 J16 K16
  - A23 D23 F21 I21 K23 K25
  - C5 E7 C9 C15 C22 D23

# Orders can name these, and gunfire is placed by the nearest. Loot is in points, a wagon each.
places:
  Hopeton: {at: F15, loot: 3}
  Ashby: {at: E7, loot: 2}
  Carterville: {at: D23, loot: 2}
  Southwell: {at: J16, loot: 3}
  West Farm: {at: B2, loot: 1}
  Abbey Farm: {at: B13, loot: 1}
  High Farm: {at: B28, loot: 1}
  Marsh Farm: {at: H6, loot: 2}
  Glebe Farm: {at: I20, loot: 3}
  Far Farm: {at: G29, loot: 2}
  West Bridge: {at: F5}
  Mill Bridge: {at: G14}
  Stone Bridge: {at: G21}
  Carter Ford: {at: C18}
  Beacon Hill: {at: C20}

# These names are only lettered on the map.
features:
  Drescher Stream: G11
  Carter Creek: A18
  Fellow Asian Creek: E27

# The side called french loots; write `looter: NAME` if yours has another name.
# A detachment starts off the map unless it has `at`. Give it a `commander` to share a side among
# players, and `arrives` to hold it back. Arms are infantry, cavalry, dragoons and artillery.
sides:
  french:
    entries: {X: A5, Y: A15, Z: A23}
    detachments:
      Bleu:
        units:
          - {name: 9e Léger, arm: infantry, men: 10}
          - {name: Voltigeurs, arm: infantry, men: 6}
      Blanc:
        units:
          - {name: 1er Hussards, arm: cavalry, men: 8}
      Rouge:
        units:
          - {name: 45e Ligne, arm: infantry, men: 12}
          - {name: Foot Battery, arm: artillery, men: 4}
      Vert:
        arrives: 2
        units:
          - {name: 4e Dragons, arm: dragoons, men: 10}
  british:
    entries: {A: K5, B: K16, C: K25}
    detachments:
      Lion:
        units:
          - {name: 95th Rifles, arm: infantry, men: 10}
      Unicorn:
        units:
          - {name: Light Dragoons, arm: cavalry, men: 8}
      Bulldog:
        units:
          - {name: 43rd Foot, arm: infantry, men: 12}
          - {name: Six-pounder, arm: artillery, men: 4}
      Thistle:
        arrives: 2
        units:
          - {name: 71st Highlanders, arm: infantry, men: 10}

# With `knowledge: commander`, commanders of a side no longer pool what they learn each night.
# Any rate or table can be changed as a house rule, for instance:
# rates:
#   wagons: {off road: 1, road: 3}
# sight: {hill: 12}
