# Glory's charts. To change one, copy it under `tables:` in your scenario.

tables:
  # The last week of each month, from March to February. The tour ends with the last.
  calendar: [5, 9, 13, 17, 22, 26, 30, 35, 39, 43, 48, 52]

  # Monthly, one die, by climate and season.
  weather:
    temperate:
      winter: {1-2: normal, 3-4: cloudy, 5-6: snow}
      spring: {1-2: normal, 3-4: cloudy, 5: rain, 6: normal}
      summer: {1-3: normal, 4-5: cloudy, 6: hot}
      fall: {1-3: normal, 4-5: cloudy, 6: snow}
    tropical:
      winter: {1-2: normal, 3-4: rain, 5-6: cloudy}
      spring: {1-2: normal, 3-4: cloudy, 5: rain, 6: hot}
      summer: {1-3: rain, 4-5: hot, 6: normal}
      fall: {1-3: rain, 4-5: normal, 6: hot}
    harsh:
      winter: {1-2: normal, 3-4: cloudy, 5-6: snow}
      spring: {1-2: normal, 3-4: cloudy, 5: rain, 6: snow}
      summer: {1-3: hot, 4-5: normal, 6: cloudy}
      fall: {1-3: normal, 4-5: cloudy, 6: snow}
    desert:
      winter: {1-2: hot, 3-4: normal, 5-6: normal}
      spring: {1-2: normal, 3-4: normal, 5: hot, 6: hot}
      summer: {1-3: hot, 4-5: hot, 6: normal}
      fall: {1-3: normal, 4-5: hot, 6: normal}

  # Monthly, one die. An event may combine any of the effects used in these two charts.
  garrison activity:
    1: {significant event: true}
    2: {news: The sentries have been strengthened., extra detail: 2}
    3: {news: There is fever in the barracks., ill: 3}
    4: {news: Headquarters has sent a draft of recruits., replacements: 4}
    5: {news: Scaffolding has collapsed on a working party., seriously injured: 2, lightly injured: 3}
    6: {news: A bed was found empty at roll call., deserter: true}

  significant events:
    1: {news: The magazine has blown up., explosion: true}
    2: {news: Saboteurs are at work in the fort., detail doubled: true}
    3: {news: Headquarters has given the fort first call on its depots., losses replaced: true}
    4: {news: Disease has killed every horse and mule., animals lost: true}
    5: {news: Fire has swept the hospital., hospital fire: true}
    6: {news: A crack native regiment has sent a section., reinforcements: {sergeant: 1, private: 9}}

  # One die for each man in the fort, then one for each whom the blast caught.
  explosion: {1: true, 2-6: false}
  explosion injury: {1: killed, 2-3: seriously wounded, 4-6: lightly wounded}

  # Monthly, one die for each tribe.
  hostile activity:
    winter: {1: D, 2: E, 3: D, 4: B, 5: E, 6: B}
    spring: {1: C, 2: D, 3: C, 4: E, 5: A, 6: B}
    summer: {1: C, 2: B, 3: A, 4: A, 5: D, 6: C}
    fall: {1: B, 2: E, 3: A, 4: D, 5: A, 6: E}

  # A tribe's strength, leaders included: `men`, plus last month's survivors `times` over.
  # It is never less than the leaders who are fit.
  hostile strength:
    A: {men: 150}
    B: {times: 2, first month: 100}
    C: {men: 100}
    D: {men: 50}
    E: {men: 0}

  # Weekly, one ten-sided die: the percentage of a tribe that meets the mission.
  presence: {1: 10, 2: 20, 3: 30, 4: 40, 5: 50, 6: 60, 7: 70, 8: 80, 9: 90, 10: 100}

  # Weekly, two dice.
  missions:
    2: assault
    3: raid
    4-5: pursuit
    6: trap
    7-8: escort
    9: ambush
    10-11: rescue
    12: special escort

  cargo: {1-2: settlers, 3-4: supplies, 5: decoy, 6: rifles}

  # At the month's end, one die; a native adds 1. A number is months in hospital.
  serious injury: {1: disabled, 2: 1, 3: 2, 4: 3, 5: 4, 6-7: dies}

  termination:
    1: {news: The company has been called away to a great expedition.}
    2: {news: The company has been withdrawn and its commander relieved.}
    3: {news: "The hostile chief has been murdered, and friends of the government rule in his place."}
    4: {news: Cholera has emptied the fort and the villages alike.}
    5: {news: "The fort is invested, and a relief column is fighting its way through.", last battle: true}
    6: {news: "A treaty has been signed, and the province is at peace."}

  # Victory points. The first six are for each man eliminated; `specialist` is on top of his rank.
  points:
    enlisted man: {native: 1, garrison: -2}
    nco or officer: {native: 3, garrison: -2}
    specialist: {native: 2}
    warrior: {native: -1, garrison: 1}
    follower: {native: -1, garrison: 3}
    chief: {native: -1, garrison: 30}
    replacement: {native: 1, garrison: -1}
    wagon captured: {native: 10}
    wagon escorted: {garrison: 5}
    special escort stopped: {native: 20}
    rival killed: {native: 1}

  numbers:
    detail: 10            # men who must stay in the fort
    smallest patrol: 5
    largest patrol: 10    # in a week with no mission
    reduced below: 60     # fit men of the company
    confined below: 30    # the same, with the lightly hurt
    siege weeks: 6
    escort wagons: 6
    rescue wagons: 3
    # What a battle settled by dice reckons each at, a native being 1:
    soldier: 2
    gun: 12
    walls: 4              # multiplies the defenders of the fort

  # Battles settled by dice: two dice, moved by the odds. The first side is the garrison, or a
  # raiding tribe. `hits` and `captured` are percentages. Only a `rout` takes the fort.
  settlement:
    2-3: {holds: second, rout: true, hits: [35, 5], captured: 100}
    4-5: {holds: second, hits: [20, 8], captured: 67}
    6-7: {holds: neither, hits: [10, 12], captured: 34}
    8-10: {holds: first, hits: [6, 18]}
    11-12: {holds: first, rout: true, hits: [3, 30]}

  # One die for each man hit in such a battle.
  wounds: {1: killed, 2: seriously wounded, 3-6: lightly wounded}
