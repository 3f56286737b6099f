# The French dragoons dismount, clear the bridge and take the wagons back.
holds: french
turns: 3
losses:
  Vert: {4e Dragons: 2}
  Unicorn: {Light Dragoons: 3}
wagons: {Unicorn: 0, Vert: 3}
