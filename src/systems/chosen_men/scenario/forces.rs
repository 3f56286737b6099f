//! A detachment as a scenario or a ruling writes it.

use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::board::{Board, Cell, Legend, Places};
use crate::engine::CommanderId;
use crate::input::{At, Problem, Problems, fold};
use crate::orders::check_name;
use crate::systems::chosen_men::detachment::{Arm, Detachment, Unit};
use crate::systems::chosen_men::terrain::Terrain;

pub const MOST_LOOT: u32 = 1_000;
const MOST_MEN: u32 = 100_000;
const MOST_UNITS: usize = 100;

#[derive(Deserialize, JsonSchema)]
pub struct Force {
    /// What it is made of.
    units: Vec<WrittenUnit>,
    /// Its square, or a place or entry. Without one it starts off the map.
    pub at: Option<At<String>>,
    /// Who gives it orders, if not the commander named for its side.
    commander: Option<At<String>>,
    /// The first day on which it can act, if it is a reinforcement.
    arrives: Option<At<u32>>,
    /// The wagons of loot that it starts with.
    #[serde(default)]
    wagons: At<u32>,
    /// In `rulings.yaml` alone: its orders for the day on which it is brought in.
    pub orders: Option<At<Vec<String>>>,
}

#[derive(Deserialize, JsonSchema)]
struct WrittenUnit {
    /// What orders and result forms call it.
    name: At<String>,
    arm: Arm,
    /// Its strength in figures on the table.
    men: At<u32>,
}

impl Force {
    pub fn commander<'a>(&'a self, side: &'a At<String>) -> At<&'a str> {
        self.commander.as_ref().unwrap_or(side).borrowed()
    }

    /// `locate` gives nothing if there is no map to look at.
    pub fn muster(
        &self,
        name: &At<String>,
        commander: CommanderId,
        locate: impl Fn(&At<String>) -> Option<Result<Cell, Problem>>,
        days: u32,
    ) -> Result<Detachment, Problems> {
        let mut problems = Problems::default();
        for name in self.units.iter().map(|unit| &unit.name).chain([name]) {
            problems.note(check_name(name));
        }
        if !(1..=MOST_UNITS).contains(&self.units.len()) {
            let odd = name.problem(format!("{name} has {} units", self.units.len()));
            problems.push(odd.mend(format!("give it from 1 to {MOST_UNITS}")));
        }
        let mut seen = FxHashSet::default();
        for unit in self
            .units
            .iter()
            .filter(|unit| !seen.insert(fold(&unit.name)))
        {
            let twice = unit
                .name
                .problem(format!("{name} has two units called `{}`", unit.name));
            problems.push(twice.mend("number them, so that a result form can tell them apart"));
        }
        let unit = |unit: &WrittenUnit| Unit {
            name: unit.name.trim().to_owned(),
            arm: unit.arm,
            men: problems.note(unit.men.within(1..=MOST_MEN)).unwrap_or(0),
        };
        let mut units: Vec<Unit> = self.units.iter().map(unit).collect();
        units.sort_by(|a, b| a.name.cmp(&b.name));
        let detachment = Detachment {
            name: name.trim().to_owned(),
            commander,
            units,
            at: self.at.as_ref().and_then(|at| problems.note(locate(at)?)),
            wagons: problems
                .note(self.wagons.within(0..=MOST_LOOT))
                .unwrap_or(0),
            arrives: self
                .arrives
                .and_then(|day| problems.note(day.within(1..=days)))
                .filter(|&day| day > 1)
                .unwrap_or(0),
            ..Detachment::default()
        };
        problems.or(detachment)
    }
}

/// A square on which troops can stand.
pub fn firm_ground(
    board: &Board<Terrain>,
    square: &At<String>,
    places: &[&Places],
) -> Result<Cell, Problem> {
    let cell = board.find_place(square, places)?;
    if board.at(cell).is_impassable() {
        let cause = format!(
            "{cell} is {}, where nobody can stand",
            board.at(cell).name()
        );
        return Err(square.problem(cause).mend("choose a square beside it"));
    }
    Ok(cell)
}
