//! The referee's interventions, which take effect at dawn.

use schemars::JsonSchema;
use serde::Deserialize;

use super::bench::Bench;
use super::{Turn, World};
use crate::board::Losses;
use crate::input::{At, Named, Problems};
use crate::systems::chosen_men::scenario;

pub const RULINGS_FORM: &str = "\
# Bring in detachments, by side, written as in the scenario. `at`, `commander` and `orders` are
# optional; without orders a newcomer waits for tomorrow's.
# reinforcements:
#   french:
#     Vert:
#       units: [{name: 2e Dragons, arm: dragoons, men: 8}]
#       orders: enter at X on turn 3; loot nearest; deliver

# Put a detachment on a square or at a place, or `off` the map.
# move:
#   DETACHMENT: C20

# Take men from its units.
# weaken:
#   DETACHMENT: {UNIT: 2}

# Take it out of the campaign. Its wagons go loose.
# remove: [DETACHMENT]

# Give it to another commander of its side.
# hand over:
#   DETACHMENT: COMMANDER

# Set the loot in a farm or village, the wagons with a detachment, or the total delivered.
# loot:
#   PLACE: 3
# wagons:
#   DETACHMENT: 1
# delivered: 5
";

#[derive(Deserialize, JsonSchema)]
pub struct Rulings {
    /// New detachments, by side and then by name, written as in the scenario.
    #[serde(default)]
    reinforcements: Named<Named<scenario::Force>>,
    /// The square or place to put each detachment on, or `off`.
    #[serde(default, rename = "move")]
    moves: Named<At<String>>,
    /// Men to take away, by detachment and then by unit.
    #[serde(default)]
    weaken: Losses,
    /// Detachments to take out of the campaign.
    #[serde(default)]
    remove: Vec<At<String>>,
    /// The new commander of each detachment.
    #[serde(default)]
    hand_over: Named<At<String>>,
    /// The points of loot now in each farm or village.
    #[serde(default)]
    loot: Named<At<u32>>,
    /// The wagons now with each detachment.
    #[serde(default)]
    wagons: Named<At<u32>>,
    /// The total delivered so far.
    delivered: Option<At<u32>>,
}

impl World {
    pub(super) fn intervene(
        &mut self,
        rulings: Rulings,
        turn: &mut Turn,
    ) -> Result<Vec<String>, Problems> {
        let mut bench = Bench::new(self, turn);
        let mut done = Vec::new();
        for (side, forces) in rulings.reinforcements.iter() {
            done.extend(
                forces
                    .iter()
                    .map(|(name, force)| bench.reinforce(side, name, force)),
            );
        }
        let mut problems = bench.read_orders();
        done.extend(rulings.moves.iter().map(|(name, to)| bench.put(name, to)));
        done.extend(
            rulings
                .wagons
                .iter()
                .map(|(name, wagons)| bench.set_wagons(name, *wagons)),
        );
        done.extend(
            rulings
                .weaken
                .into_iter()
                .map(|entry| bench.weaken(Named(vec![entry]))),
        );
        done.extend(
            rulings
                .hand_over
                .iter()
                .map(|(name, to)| bench.hand_over(name, to)),
        );
        done.extend(rulings.remove.iter().map(|name| bench.remove(name)));
        done.extend(
            rulings
                .loot
                .iter()
                .map(|(place, loot)| bench.set_loot(place, *loot)),
        );
        done.extend(rulings.delivered.map(|total| bench.set_delivered(total)));
        bench.rise();

        let done = done
            .into_iter()
            .filter_map(|ruled| problems.note(ruled))
            .collect();
        problems.or(done)
    }
}
