# event: 1                            # d20
# reinforcements british: 4           # the total of 1d6; indian is 2d6 and jaranian 3d6
# rebellion DISTRICT: 5               # d20 on entering it
# warbands DISTRICT: [6, 19, 20]      # a d20 for each; any left over are not used
# situation DISTRICT: 6               # d20
# skirmish DISTRICT: 4                # d6
# battle DISTRICT: 7                  # the total of 2d6, when dice settle a battle
# raised DISTRICT: 11                 # d20, after a 20 on entering it
# rebel move DISTRICT: 5              # d6, named for where the rebels stand

# A roll that rebels or neutrals cause has `by` and their name after it:
# rebellion DISTRICT by Trekkers: 9
# situation DISTRICT by OTHER DISTRICT rebels: 11

# For random events. Tribes and edge districts are counted from 1 in alphabetical order.
# pestilence tribe: 2
# pestilence: 15                      # d20, the percentage dead
# fanaticism tribe: 3
# pirates: 4                          # d6 warbands
# edge Trekkers: 1                    # where they come on; also `edge Task force`
