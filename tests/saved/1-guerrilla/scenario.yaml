# Militia and guerrillas in Old Castile. Copy this file as a start for a campaign of your own;
# `galloper check FILE` finds its mistakes and draws its map.
system: guerrilla
name: The Roads of Old Castile

grid: hex       # or square, where a cell has four neighbours
days: 12        # the last day
objective: 8    # the French win if they then hold this many towns

# Rows are lettered from the north and columns numbered from the west, so Burgos is C9.
# Spaces mean nothing; here they show how rows B, D, F... lie half a hex to the east.
# . open   T woods   ^ hills   V village   O town   ~ river   = bridge
map: |
  . . T T . . . . ^ ^ . . T T ^ . . . . .
   . T T . . V . . . ^ . . . V . . O . . .
  . . . . ^ ^ . . O . . T ^ . . . T ^ . .
   . . T . . . . T . ^ . . ^ ^ ^ . . ^ V .
  . . O . . V . ^ . T T . ^ ^ V ^ ^ . . .
   . . . . T . . T O . . ^ ^ T T ^ ^ . T .
  . V . . T T . ^ . ^ . V . ^ T T . O . .
   . . . ^ . . V . . T ^ . . T ^ . . ^ . .
  . . O . . T . . O . . ^ . O . . V . . .
   ~ ~ = ~ ~ ~ ~ ~ = ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
  . . . . T T . ^ . . V . . T T . . ^ ^ .
   . V . . T T . . ^ ^ ^ . . . . V . . ^ .
  . . . . . . O . . ^ ^ ^ . . . . . . . .

# Each road by the cells where it turns.
roads:
  - C9 D9 F9 H9 J9 K9 M7   # the highway south, over the Duero
  - C9 C7 D6 D4 E3         # Burgos to Palencia
  - E3 F3 H3 J3 K3 M4 M7   # Palencia to Segovia
  - I3 I17 G18             # up the Duero to Soria
  - C9 C13 B13 B17         # Burgos to Logroño
  - B17 D18 G18            # over the sierra

places:
  Burgos: C9
  Logroño: B17
  Palencia: E3
  Lerma: F9
  Soria: G18
  Valladolid: I3
  Aranda: I9
  Osma: I14
  Segovia: M7
  Sasamón: B6
  Nájera: B14
  Yanguas: D19
  Baltanás: E6
  Neila: E15
  Dueñas: G2
  Silos: G12
  Roa: H7
  Almazán: I17
  Ayllón: K11
  Olmedo: L2
  Atienza: L16

sides:
  french:
    # commander: Bessières   (any corps, garrison, militia or band may name another)
    headquarters: Burgos     # messengers ride from here, and routed brigades run here
    garrisons:               # one brigade each; `depot` is its stock, in days
      Burgos: {brigade: 3e Provisoire, men: 1500, depot: 8}
      Palencia: {brigade: 4e Provisoire, men: 1200, depot: 2}
    corps:
      I Corps:
        at: Burgos
        brigades:            # arm: infantry, cavalry or artillery; quality: conscript, regular or elite
          - {name: 9e Léger, men: 1800, quality: elite}
          - {name: 24e Ligne, men: 1800}
          - {name: 96e Ligne, men: 1600}
          - {name: 2e Hussards, arm: cavalry, men: 600}
      II Corps:
        at: Burgos
        brigades:
          - {name: 17e Léger, men: 1600}
          - {name: 47e Ligne, men: 1600}
          - {name: 122e Ligne, men: 1400, quality: conscript}
          - {name: 3e Artillerie, arm: artillery, men: 400}
      III Corps:
        at: Palencia
        brigades:
          - {name: 6e Léger, men: 1500}
          - {name: 69e Ligne, men: 1500}
          - {name: 15e Dragons, arm: cavalry, men: 600}

  allied:
    militia:                 # by the town that each defends
      Lerma: {men: 900}
      Aranda: {men: 1200}
      Valladolid: {men: 1800}
      Logroño: {men: 1200}
      Osma: {men: 900}
      Soria: {men: 1500}
      Segovia: {men: 1500}
    bands:                   # already in the field; `home` is where each runs to in a rout
      El Cura: {at: E10, home: Silos, men: 600}
      El Empecinado: {at: Roa, men: 800}
    corps:                   # regular troops follow the same rules as a French corps
      Soria Division:
        at: Soria
        brigades:
          - {name: Numantinos, men: 1400}
          - {name: Voluntarios de Rioja, men: 1200, quality: conscript}
    garrisons:
      Almazán: {brigade: Provinciales, men: 400, quality: conscript, depot: 4}

# House rules go under `tables:`, in the form of the printed ones:
# tables:
#   supply: {band: 4}
