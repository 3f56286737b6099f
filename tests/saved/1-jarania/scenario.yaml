# Jarania: four peoples, 24 districts, and too few troops to be in all of them.
# The map is Galloper's own. docs/jarania.md explains every key.
system: jarania
name: The Jarania Field Force
capital: Port Jaran               # reinforcements land here; its tribe's lands are home ground

# A border or road given at one end holds both ways, and a road is also a border. Each index
# starts at 2 unless `index` says otherwise. `position` is east, then south, for the picture only.
# Trekkers and task forces come on and go off at an `edge`.
districts:
  # Nkwatia: the savannah, with the Sultan's towns and roads.
  Port Jaran: {tribe: nkwati, position: [88, 62], town: true, roads: [Ndulu, Mbale, Tsavani]}
  Ndulu:      {tribe: nkwati, position: [71, 60], roads: [Umbosa, Kwemba], borders: [Mbale, Tsavani, Lindani]}
  Mbale:      {tribe: nkwati, position: [82, 44], town: true, roads: [Kwemba], borders: [Bir Hamat, Khadala]}
  Tsavani:    {tribe: nkwati, position: [79, 79], town: true, roads: [Lindani], borders: [Ikondo]}
  Kwemba:     {tribe: nkwati, position: [62, 44], roads: [Khadala], borders: [Umbosa, Khassasin]}
  Umbosa:     {tribe: nkwati, position: [53, 59], town: true, roads: [Ambel Pass], borders: [Lindani, Ndoboro]}
  Lindani:    {tribe: nkwati, position: [61, 76], borders: [Ndoboro, Mazoka, Ikondo]}
  # The Jafrayni desert.
  Khadala:    {tribe: jafrayni, position: [65, 27], roads: [Khassasin], borders: [Bir Hamat, El Dabba, Wadi Sahr]}
  Khassasin:  {tribe: jafrayni, position: [45, 32], town: true, borders: [Wadi Sahr, Qasr Zem, Darghai, Ambel Pass]}
  Bir Hamat:  {tribe: jafrayni, position: [85, 25], edge: true, borders: [El Dabba]}
  El Dabba:   {tribe: jafrayni, position: [72, 10], edge: true, borders: [Wadi Sahr]}
  Wadi Sahr:  {tribe: jafrayni, position: [52, 13], borders: [Qasr Zem]}
  Qasr Zem:   {tribe: jafrayni, position: [33, 15], edge: true, borders: [Darghai, Zhara]}
  # The Ambeli mountains.
  Ambel Pass: {tribe: ambeli, position: [36, 51], fort: true, borders: [Darghai, Shalkot, Ogowa, Ndoboro]}
  Darghai:    {tribe: ambeli, position: [26, 35], borders: [Zhara, Koh Maru, Shalkot]}
  Shalkot:    {tribe: ambeli, position: [18, 56], borders: [Koh Maru, Yalemba, Ogowa]}
  Zhara:      {tribe: ambeli, position: [13, 21], edge: true, borders: [Koh Maru]}
  Koh Maru:   {tribe: ambeli, position: [6, 41], edge: true}
  # The Guruub jungle.
  Ndoboro:    {tribe: guruub, position: [43, 73], borders: [Ogowa, Bangula, Mazoka]}
  Ogowa:      {tribe: guruub, position: [26, 72], borders: [Yalemba, Bangula]}
  Mazoka:     {tribe: guruub, position: [50, 91], borders: [Bangula, Ikondo]}
  Ikondo:     {tribe: guruub, position: [69, 94], edge: true}
  Bangula:    {tribe: guruub, position: [30, 90], edge: true, borders: [Yalemba]}
  Yalemba:    {tribe: guruub, position: [10, 77], edge: true}

# Nations are british, indian and jaranian; arms are infantry, cavalry, artillery and gatling.
# A column's `commander` is british unless given. Any other name seats another player.
columns:
  First Column:
    at: Ndulu
    units:
      - {name: Buffs, nation: british, arm: infantry, men: 20}
      - {name: Sikhs, nation: indian, arm: infantry, men: 20}
      - {name: Lancers, nation: indian, arm: cavalry, men: 12}
      - {name: Mountain Battery, nation: indian, arm: artillery, men: 4}
  Second Column:
    at: Umbosa
    units:
      - {name: Highlanders, nation: british, arm: infantry, men: 20}
      - {name: Gurkhas, nation: indian, arm: infantry, men: 20}
      - {name: Naval Gatling, nation: british, arm: gatling, men: 4}
  Port Guard:
    at: Port Jaran
    units:
      - {name: Marines, nation: british, arm: infantry, men: 20}
  Royal Column:
    at: Tsavani
    commander: sultan
    units:
      - {name: Askaris, nation: jaranian, arm: infantry, men: 20, weapon: breech-loading rifles}
      - {name: Household Horse, nation: jaranian, arm: cavalry, men: 12}
  Palace Guard:
    at: Port Jaran
    commander: sultan
    units:
      - {name: Guardsmen, nation: jaranian, arm: infantry, men: 20, weapon: breech-loading rifles}
  Mbale Garrison:
    at: Mbale
    commander: sultan
    units:
      - {name: Mbale Foot, nation: jaranian, arm: infantry, men: 20, weapon: muzzle-loading rifles}
  Tsavani Garrison:
    at: Tsavani
    commander: sultan
    units:
      - {name: Tsavani Foot, nation: jaranian, arm: infantry, men: 20, weapon: muzzle-loading rifles}
  Umbosa Garrison:
    at: Umbosa
    commander: sultan
    units:
      - {name: Umbosa Foot, nation: jaranian, arm: infantry, men: 20, weapon: muzzle-loading rifles}

# Take the # off any of these that you want.

# native: The Mullah              # a player for the rebels
# points: {british: 5, indian: 10, jaranian: 15}
# rebels: {Zhara: 3}              # warbands already out
# standing orders: {alone: withdrawn}

# tribes:                         # a people of your own, or a change to one of the four
#   hillmen:
#     class: Pathans
#     terrain: mountain
#     warbands: {1-14: jezails, 15-20: {name: horsemen, arm: cavalry}}

# tables:                         # house rules, one table or rate at a time
#   rebel move: {1-3: stay, 4-6: march}
#   index: {press: 12}
