# The light dragoons ride down the hussars' escort and drive off its wagons.
holds: british
turns: 4
losses:
  Blanc: {1er Hussards: 3}
  Unicorn: {Light Dragoons: 1}
wagons: {Blanc: 0, Unicorn: 3}
