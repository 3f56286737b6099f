# Jarania's peoples and tables. Copy any entry into a scenario, under the same keys, to change it.

tribes:                           # each warband is a d20 on its tribe's table
  nkwati:
    name: Nkwati
    also: [Nkawati]
    class: Fuzzy Wuzzies
    terrain: savannah
    warbands:
      1-12: swords
      13-15: muzzle-loading rifles
      16-18: {name: horse cavalry, arm: cavalry}
      19-20: {name: camel cavalry, arm: cavalry}
  jafrayni:
    name: Jafrayni
    class: Dervishes
    terrain: desert
    warbands:
      1-4: swords
      5-8: spears
      9-14: muzzle-loading rifles
      15: breech-loading rifles
      16-17: {name: horse cavalry, arm: cavalry}
      18-19: {name: camel cavalry, arm: cavalry}
      20: {name: artillery piece, arm: artillery}
  guruub:
    name: Guruub
    class: Zulus
    terrain: jungle
    warbands:
      1-9: swords
      10-18: spears
      19-20: muzzle-loading rifles
  ambeli:
    name: Ambeli
    class: Pathans
    terrain: mountain
    warbands:
      1-5: swords
      6-10: spears
      11-16: muzzle-loading rifles
      17-18: breech-loading rifles
      19: {name: horse cavalry, arm: cavalry}
      20: {name: artillery piece, arm: artillery}
  pirates:                        # the printed rules give them no table, so this one is Galloper's
    name: pirate
    class: Pathans
    warbands:
      1-12: swords
      13-20: muzzle-loading rifles

nations:                          # `dice`: d6s of points a turn; `worth`: warbands that a full unit matches
  british: {name: British, class: British, dice: 1, worth: 2}
  indian: {name: Indian, class: Indian, dice: 2, worth: 2}
  jaranian: {name: Jaranian, class: Egyptians/Sudanese, dice: 3, worth: 1}

tables:
  events:                         # d20
    1-15: none
    16: trekkers
    17: pestilence
    18: fanaticism
    19: task force
    20: pirates
  raised:                         # d20
    1-5: {weapon: swords, irregular: true}
    6-10: {weapon: spears, irregular: true}
    11-15: {weapon: muzzle-loading rifles}
    16-20: {weapon: breech-loading rifles}
  situation:                      # d20
    1-2: {battle: encounter, reconnaissance: good}
    3-5: {battle: encounter, reconnaissance: poor}
    6-7: {battle: attack, reconnaissance: good}
    8-10: {battle: attack, reconnaissance: poor}
    11-12: {battle: defend, reconnaissance: good}
    13-15: {battle: defend, reconnaissance: poor}
    16-17: {battle: column attacked, reconnaissance: good}
    18-20: {battle: column attacked, reconnaissance: poor}
  skirmish:                       # d6; casualties are percentages
    1: {result: repulsed, casualties: 20}
    2: {result: repulsed, casualties: 10}
    3: {result: victory, casualties: 10}
    4-6: {result: victory, casualties: 0}
  battle:                         # 2d6, for a battle that is not fought on the table
    2-3: {result: repulsed, casualties: 40, irregulars run: true}
    4-5: {result: repulsed, casualties: 25}
    6: {result: victory, casualties: 25, irregulars run: true}
    7-8: {result: victory, casualties: 15}
    9-10: {result: victory, casualties: 10}
    11-12: {result: victory, casualties: 5}
  rebel move:                     # d6
    1-4: stay
    5-6: march
  strength: {infantry: 20, cavalry: 12, artillery: 4, gatling: 4}   # men in a full unit or warband
  cost: {infantry: 1, cavalry: 2, artillery: 3, gatling: 3}         # points a man
  index: {start: 2, rise: 1, press: 10, pestilence: 2}
  casualties: {dead: 1/4, return if held: 2/3, return if lost: 1/4}
