//! Rates, ranges, victory bands and the dice table: the standard ones, and house rules over them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::detachment::Arm;
use super::march::{FASTEST, Pace};
use crate::engine::Table;
use crate::input::{At, Named, Problem, Problems, yaml};

const STANDARD: &str = include_str!("../../../scenarios/chosen-men/tables.yaml");
const FURTHEST_SIGHT: u32 = 50;
/// A 6 and the best odds against a 1.
const WIDEST_MARGIN: i32 = 8;

#[derive(Debug, Serialize, Deserialize)]
pub struct Tables {
    /// In the order of [`Arm::ALL`].
    arms: [Pace; 4],
    pub wagons: Pace,
    pub ground_sight: u32,
    pub hill_sight: u32,
    /// The least points that earn each verdict, rising from 0.
    pub victory: Vec<(u32, String)>,
    pub battle_turns: u32,
    pub battle: Table<Toll>,
}

/// A row of the dice table.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Toll {
    /// The percentage of each of its units that the winning side loses.
    pub winner: u8,
    /// The same for the losing side.
    pub loser: u8,
    /// What becomes of the loser's wagons.
    pub wagons: Spoils,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Spoils {
    Kept,
    Loose,
    Taken,
}

/// The tables as a file gives them. Whatever is left out is standard.
#[derive(Default, Deserialize)]
pub struct Written {
    pub rates: Rates,
    pub sight: Sight,
    pub victory: Option<At<Named<String>>>,
    pub battle_turns: Option<At<u32>>,
    pub battle: Option<At<Named<Toll>>>,
}

#[derive(Default, Deserialize, JsonSchema)]
pub struct Rates {
    infantry: Option<Rate>,
    cavalry: Option<Rate>,
    dragoons: Option<Rate>,
    artillery: Option<Rate>,
    wagons: Option<Rate>,
}

#[derive(Deserialize, JsonSchema)]
struct Rate {
    /// Steps a move across country.
    off_road: At<u8>,
    /// Steps in a move made wholly on roads.
    road: At<u8>,
}

#[derive(Default, Deserialize, JsonSchema)]
pub struct Sight {
    /// Squares seen from level ground.
    ground: Option<At<u32>>,
    /// Squares seen from a hill.
    hill: Option<At<u32>>,
}

impl Tables {
    pub fn new(house: Written, looter: &str, defender: &str) -> Result<Self, Problems> {
        let standard: Written = yaml::read(STANDARD)?;
        let mut problems = Problems::default();
        let (own, usual) = (house.rates, standard.rates);
        let [infantry, cavalry, dragoons, artillery, wagons] = [
            own.infantry.or(usual.infantry),
            own.cavalry.or(usual.cavalry),
            own.dragoons.or(usual.dragoons),
            own.artillery.or(usual.artillery),
            own.wagons.or(usual.wagons),
        ]
        .map(|rate| {
            rate.and_then(|rate| problems.note(rate.pace()))
                .unwrap_or_default()
        });
        let [ground_sight, hill_sight, battle_turns] = [
            (house.sight.ground.or(standard.sight.ground), FURTHEST_SIGHT),
            (house.sight.hill.or(standard.sight.hill), FURTHEST_SIGHT),
            (
                house.battle_turns.or(standard.battle_turns),
                2 * u32::from(super::MOVES),
            ),
        ]
        .map(|(figure, most)| {
            problems
                .note(figure.unwrap_or_default().within(1..=most))
                .unwrap_or(1)
        });
        let victory = house.victory.or(standard.victory).unwrap_or_default();
        let victory = problems
            .note(bands(victory, looter, defender))
            .unwrap_or_default();
        let battle = house.battle.or(standard.battle).unwrap_or_default();
        for (row, _) in battle
            .iter()
            .filter(|(_, toll)| toll.winner.max(toll.loser) > 100)
        {
            problems.push(
                row.problem("a loss is over 100%")
                    .mend("give a percentage from 0 to 100"),
            );
        }
        let Some(battle) = problems.note(Table::new(battle, 0..=WIDEST_MARGIN)) else {
            return Err(problems);
        };
        problems.or(Self {
            arms: [infantry, cavalry, dragoons, artillery],
            wagons,
            ground_sight,
            hill_sight,
            victory,
            battle_turns,
            battle,
        })
    }

    pub fn pace(&self, arm: Arm) -> Pace {
        self.arms[arm as usize]
    }

    pub fn furthest_sight(&self) -> u32 {
        self.ground_sight.max(self.hill_sight)
    }

    pub fn verdict(&self, delivered: u32) -> &str {
        let band = self.victory.iter().rfind(|(least, _)| delivered >= *least);
        band.map_or("tie", |(_, verdict)| verdict)
    }
}

impl Rate {
    fn pace(self) -> Result<Pace, Problem> {
        let off_road = self.off_road.within(1..=FASTEST)?;
        let road = self.road.within(off_road..=FASTEST)?;
        Ok(Pace { off_road, road })
    }
}

fn bands(
    written: At<Named<String>>,
    looter: &str,
    defender: &str,
) -> Result<Vec<(u32, String)>, Problems> {
    let mut problems = Problems::default();
    let mut bands = Vec::new();
    for (least, verdict) in written.iter() {
        let verdict = verdict
            .replace("LOOTER", looter)
            .replace("DEFENDER", defender);
        match least.trim().parse() {
            Ok(least) => bands.push((least, verdict.to_lowercase())),
            Err(_) => problems.push(
                least
                    .problem(format!("`{least}` is not a number of points"))
                    .mend("give the least points that earn this verdict, such as `8: tie`"),
            ),
        }
    }
    bands.sort();
    if bands.first().is_none_or(|(least, _)| *least > 0) {
        let gap = written.problem("no verdict covers a campaign in which nothing is delivered");
        problems.push(gap.mend("add a row for 0 points"));
    }
    problems.or(bands)
}
