# The rules' tables. Copy any table, or any one figure, into a scenario to change it.

tables:
  # One d6 at -1 for each 10% that the band has lost. Supply trains use this table too.
  messenger:
    1: {loses: 10, morale: rout}
    2: {loses: 10, morale: shaken, retreats: true}
    3-4: {retreats: true}
    5-6: {captures: true}

  # One d6 at -1 for each 10% that the band has lost.
  garrison:
    1: {loses: 10, morale: rout}
    2: {loses: 10, morale: shaken, retreats: true}
    3: {retreats: true}
    4: {morale: shaken, retreats: true}
    5: {french_morale: shaken}
    6: {french_lose: 10, french_morale: rout}

  # One d6, with no modifier.
  ambush:
    1: {loses: 10, morale: rout}
    2: {loses: 10, morale: shaken, retreats: true}
    3: {morale: rout}
    4: {morale: shaken, retreats: true}
    5: {french_lose: 10, french_morale: shaken}
    6: {french_lose: 10, french_morale: rout}

  # A battle that is not fought on the table: one d6 plus the odds. Each 10% falls on one brigade.
  battle:
    1: {holds: defender, attacker_loses: 30}
    2: {holds: defender, attacker_loses: 20, defender_loses: 10}
    3: {holds: draw, attacker_loses: 10, defender_loses: 10}
    4: {holds: attacker, attacker_loses: 20}
    5: {holds: attacker, attacker_loses: 10, defender_loses: 10}
    6: {holds: attacker, defender_loses: 10}

  # Cells a day. `rough` is hills and woods.
  rates:
    headquarters: {road: 6, open: 3, rough: 1}
    cavalry: {road: 6, open: 3, rough: 1}
    infantry: {road: 3, open: 2, rough: 1}
    artillery: {road: 3, open: 2, rough: 1}
    guerrillas: {road: 3, open: 2, rough: 1}
    messenger: 12
    train: 3

  # Days of supply.
  supply:
    band: 3
    corps: 4
    train: 4
    gathered: 1

  # Cells.
  ranges:
    observation: 2
    pickets: 1
    depot: 3
