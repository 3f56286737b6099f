//! The dice tables and figures, as printed or as a scenario overrides them.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::troops::{Losses, Morale};
use crate::engine::Table;
use crate::input::{At, Named, Problems, yaml};

const PRINTED: &str = include_str!("../../../scenarios/guerrilla/tables.yaml");
const RATES: RangeInclusive<u32> = 1..=100;
const DAYS: RangeInclusive<u32> = 1..=100;
const RANGES: RangeInclusive<u32> = 1..=20;

#[derive(Serialize, Deserialize)]
pub struct Tables {
    pub messenger: Table<Raid>,
    pub garrison: Table<Raid>,
    pub ambush: Table<Raid>,
    pub battle: Table<Fortune>,
    pub rates: Rates<Pace, u32>,
    pub supply: Supply<u32>,
    pub ranges: Ranges<u32>,
}

/// What comes of a band's attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Raid {
    /// The band's loss, in percent.
    pub loses: Losses,
    /// What the band's morale falls to.
    pub morale: Morale,
    /// The band falls back one cell.
    pub retreats: bool,
    /// The band takes the orders or the train.
    pub captures: bool,
    /// The French brigade's loss, in percent.
    pub french_lose: Losses,
    /// What the French brigade's morale falls to.
    pub french_morale: Morale,
}

/// What comes of a battle settled by dice.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
pub struct Fortune {
    pub holds: Victor,
    /// In percent of one brigade, shared among the attacker's.
    #[serde(default)]
    pub attacker_loses: Losses,
    /// In percent of one brigade, shared among the defender's.
    #[serde(default)]
    pub defender_loses: Losses,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Victor {
    Attacker,
    Defender,
    Draw,
}

/// Cells a day.
#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
pub struct Pace {
    pub road: u32,
    pub open: u32,
    /// Hills and woods.
    pub rough: u32,
}

/// Cells a day. Messengers and trains keep to the roads.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct Rates<P, N> {
    pub headquarters: P,
    pub cavalry: P,
    pub infantry: P,
    pub artillery: P,
    pub guerrillas: P,
    pub messenger: N,
    pub train: N,
}

/// Days of supply.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct Supply<N> {
    /// The most that a band carries.
    pub band: N,
    /// The most that a corps carries.
    pub corps: N,
    /// The most that a train carries.
    pub train: N,
    /// What a depot gathers in a day.
    pub gathered: N,
}

/// Cells.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct Ranges<N> {
    /// How far a band sees.
    pub observation: N,
    /// How far all other troops see.
    pub pickets: N,
    /// How far a depot feeds a corps.
    pub depot: N,
}

type Given<T> = Option<At<T>>;

/// House rules. Whatever is left out stays as printed.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct HouseRules {
    /// Attacks on messengers and supply trains, by the roll of a d6.
    messenger: Given<Named<Raid>>,
    /// Attacks on garrisons, by the roll of a d6.
    garrison: Given<Named<Raid>>,
    /// Ambushes, by the roll of a d6.
    ambush: Given<Named<Raid>>,
    /// Battles settled by dice, by the roll of a d6.
    battle: Given<Named<Fortune>>,
    rates: Rates<Given<Pace>, Given<u32>>,
    supply: Supply<Given<u32>>,
    ranges: Ranges<Given<u32>>,
}

#[derive(Deserialize)]
struct Printed {
    tables: HouseRules,
}

impl Pace {
    pub fn fastest(self) -> u32 {
        self.road.max(self.open).max(self.rough)
    }

    pub fn slower(self, other: Self) -> Self {
        Self {
            road: self.road.min(other.road),
            open: self.open.min(other.open),
            rough: self.rough.min(other.rough),
        }
    }
}

impl HouseRules {
    /// The tables in force. Where a house rule is at fault, the printed one stands in for it, so
    /// that the rest of the scenario can still be checked.
    pub fn over_the_printed(self, problems: &mut Problems) -> Result<Tables, Problems> {
        let Printed { tables: printed } = yaml::read(PRINTED)?;
        let mut choose = Chooser(problems);
        macro_rules! each {
            ($group:ident: $($field:ident $how:ident $within:expr),+) => {
                ($(choose.$how(self.$group.$field, printed.$group.$field, $within)),+)
            };
        }
        let (headquarters, cavalry, infantry, artillery, guerrillas, messenger, train) = each!(
            rates: headquarters pace RATES, cavalry pace RATES, infantry pace RATES,
            artillery pace RATES, guerrillas pace RATES, messenger figure RATES, train figure RATES
        );
        let rates = Rates {
            headquarters,
            cavalry,
            infantry,
            artillery,
            guerrillas,
            messenger,
            train,
        };
        let (band, corps, train, gathered) = each!(
            supply: band figure DAYS, corps figure DAYS, train figure DAYS, gathered figure 0..=100
        );
        let (observation, pickets, depot) =
            each!(ranges: observation figure RANGES, pickets figure RANGES, depot figure 0..=20);
        Ok(Tables {
            messenger: choose.table(self.messenger, printed.messenger)?,
            garrison: choose.table(self.garrison, printed.garrison)?,
            ambush: choose.table(self.ambush, printed.ambush)?,
            battle: choose.table(self.battle, printed.battle)?,
            rates,
            supply: Supply {
                band,
                corps,
                train,
                gathered,
            },
            ranges: Ranges {
                observation,
                pickets,
                depot,
            },
        })
    }
}

struct Chooser<'a>(&'a mut Problems);

impl Chooser<'_> {
    fn table<T>(
        &mut self,
        own: Given<Named<T>>,
        printed: Given<Named<T>>,
    ) -> Result<Table<T>, Problems> {
        let own = own.and_then(|own| self.0.note(Table::new(own, 1..=6)));
        own.map_or_else(|| Table::new(printed.unwrap_or_default(), 1..=6), Ok)
    }

    fn figure(&mut self, own: Given<u32>, printed: Given<u32>, within: RangeInclusive<u32>) -> u32 {
        let own = own.and_then(|own| self.0.note(own.within(within)));
        own.unwrap_or(printed.unwrap_or_default().value)
    }

    fn pace(
        &mut self,
        own: Given<Pace>,
        printed: Given<Pace>,
        within: RangeInclusive<u32>,
    ) -> Pace {
        let own = own.filter(|&At { line, value }| {
            [value.road, value.open, value.rough].iter().all(|&value| {
                let rate = At { line, value }.within(within.clone());
                self.0.note(rate).is_some()
            })
        });
        own.or(printed).unwrap_or_default().value
    }
}
