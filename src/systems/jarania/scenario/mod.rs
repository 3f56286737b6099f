//! A scenario as it is written, and its validation.

mod districts;
mod forces;

use schemars::JsonSchema;
use serde::Deserialize;

use super::army::Army;
use super::india::{StandingOrders, Written};
use super::tables::{House, Nations, WrittenTables, WrittenTribe};
use super::umpire::World;
use super::{BRITISH, Jarania, REBELS, Setting};
use crate::engine::{Roster, SetUp};
use crate::input::{At, Named, Problems, fold};
use districts::WrittenDistrict;
pub use forces::{MOST_POINTS, Pools, Rising, WrittenColumn, WrittenRising, enlist};

#[derive(Deserialize, JsonSchema)]
pub struct Scenario {
    /// The district where reinforcements land. It is a town, and its tribe's lands are home ground.
    capital: At<String>,
    districts: At<Named<WrittenDistrict>>,
    #[serde(default)]
    columns: Named<WrittenColumn>,
    /// Rebels already out, by district: a number of warbands, or a list of their kinds.
    #[serde(default)]
    rebels: Named<WrittenRising>,
    /// Reinforcement points in hand at the start.
    #[serde(default)]
    points: Pools<At<u32>>,
    /// Who answers to India for the whole army; `british` unless given.
    chief: Option<At<String>>,
    /// Commanders on the British side who start with no column, for the referee to hand one to.
    #[serde(default)]
    commanders: Vec<At<String>>,
    /// The name of a commander who plays the rebels. Without one they move by the rules alone.
    native: Option<At<String>>,
    /// The ally whose troops garrison the towns; "Sultan" unless given.
    ruler: Option<String>,
    /// Changes to the standing orders from India.
    #[serde(default, rename = "standing orders")]
    standing_orders: Named<Written>,
    /// New tribes, and changes to the bundled ones.
    #[serde(default)]
    tribes: Named<WrittenTribe>,
    #[serde(default)]
    nations: Nations,
    /// House rules: any table or rate, one at a time.
    #[serde(default)]
    tables: WrittenTables,
}

impl Scenario {
    pub(super) fn set_up(self) -> Result<SetUp<Jarania>, Problems> {
        let (mut problems, mut warnings) = (Problems::default(), Problems::default());
        let roster = self.roster(&mut problems);
        let house = House {
            tribes: self.tribes,
            nations: self.nations,
            tables: self.tables,
        };
        let Some(tables) = house.tables(&mut problems) else {
            return Err(problems);
        };
        let (map, indices) = districts::survey(
            self.districts,
            &self.capital,
            &tables,
            [&mut problems, &mut warnings],
        );
        let Some(roster) = roster.filter(|_| !map.districts.is_empty()) else {
            return Err(problems);
        };
        let named = self.chief.as_ref().map_or(BRITISH, |chief| chief);
        let is_spare = |id| {
            self.commanders
                .iter()
                .any(|name| roster.find(name) == Some(id))
        };
        let first = || roster.on_side(BRITISH).min_by_key(|&id| is_spare(id));
        let native = roster.on_side(REBELS).next();
        let chief = roster.find(named).filter(|&id| Some(id) != native);
        let setting = Setting {
            map,
            tables,
            ruler: self.ruler.unwrap_or_else(|| "Sultan".to_owned()),
            chief: chief.or_else(first).unwrap_or_default(),
            native,
        };
        let mut army = Army::default();
        for (nation, points) in self.points.given() {
            army.points[nation as usize] = points.clamped(0..=MOST_POINTS, &mut problems);
        }
        enlist(self.columns, &mut army, &setting, &roster, &mut problems);
        let mut standing = StandingOrders::printed();
        for (name, written) in self.standing_orders {
            problems.note(standing.amend(&name, written, &setting));
        }
        let risings = self.rebels.into_iter();
        let risings = risings.filter_map(|(at, rising)| problems.note(rising.read(&at, &setting)));
        let umpire = World::new(army, indices, standing, risings.collect());
        problems.or(SetUp {
            setting,
            roster,
            umpire,
            warnings,
        })
    }

    fn roster(&self, problems: &mut Problems) -> Option<Roster> {
        let default = At::nowhere(BRITISH);
        let leaders = self.columns.iter().map(|(_, column)| &column.commander);
        let mut british: Vec<_> = leaders
            .map(|name| name.as_ref().map_or(default, At::borrowed))
            .chain(self.chief.as_ref().map(At::borrowed))
            .collect();
        if british.is_empty() {
            british.push(default);
        }
        british.extend(self.commanders.iter().map(At::borrowed));
        // One commander spelt two ways gets the same spelling whatever the file's order.
        british.sort_by_key(|name| name.value);
        let native = self.native.as_ref().map(At::borrowed);
        let native = native.and_then(|name| match fold(name.value).as_str() {
            "false" | "no" => None,
            "true" | "yes" => Some(At {
                value: "natives",
                ..name
            }),
            _ => Some(name),
        });
        let british = british.into_iter().map(|name| (name, BRITISH));
        Roster::new(british.chain(native.map(|name| (name, REBELS))), problems)
    }
}
