# Glory: a year at Fort Talbot. Every key but `system` may be left out, and is then as printed.
system: glory
name: A Year at Fort Talbot

fort: Fort Talbot
fort sector: 5
hemisphere: northern      # or southern
climate: harsh            # temperate, tropical, harsh or desert

# Sectors are numbered in this order, along the rows of the map. Each has two to four terrain
# maps for the table: open, trees, hill, farm, village, swamp, river, creek, ford, savannah,
# desert, jungle, mountain or rough.
sectors:
  - {name: Kotal Pass, maps: [mountain, rough, hill]}
  - {name: High Pasture, maps: [hill, open, village]}
  - {name: Cedar Ridge, maps: [trees, hill, rough, village]}
  - {name: Black Rocks, maps: [rough, hill]}
  - {name: Talbot Plain, maps: [open, farm, village]}
  - {name: Sarai Ford, maps: [farm, ford, village]}
  - {name: Salt Flats, maps: [desert, open, creek]}
  - {name: Admar Road, maps: [open, farm, village, hill]}
  - {name: Reed Marsh, maps: [swamp, river, trees]}

garrison:
  commander: garrison
  # Name as many men as you like; the rest are named for you.
  men:
    Ashworth: captain
    Harcourt: lieutenant
    Miller: {rank: sergeant, experience: veteran}
    Jones: corporal
  # Change the number of any rank:
  # establishment: {private: 90}
  # Share the orders among several players:
  # deputies: {adjutant: [Patrols, Fort]}

# One tribe is the two-player game. Add more, each with a commander and home sectors, for the
# multi-player variant; the garrison then grows by 50 men for each.
tribes:
  native:
    chief: Ramad
#  Orakzai: {commander: orakzai, chief: Sher Khan, sectors: [1, 2, 3]}

# House rule: result B can double a tribe past what a table will hold.
# hostile cap: 200

# Any chart can be replaced, one at a time:
# tables:
#   missions: {2-4: raid, 5-9: escort, 10-12: rescue}
#   numbers: {siege weeks: 4}
