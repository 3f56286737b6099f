//! The scenario file, and its checking.

mod forces;
mod muster;
mod stations;

use schemars::JsonSchema;
use serde::Deserialize;

pub use forces::Sides;
pub use muster::Recruiter;
pub use stations::locate;

use self::forces::Army;
use super::Guerrilla;
use super::setting::{Setting, Surveys, Terrain};
use super::tables::HouseRules;
use super::troops::{Force, Kind, Side};
use super::umpire::World;
use crate::board::{Board, Cell, Places, Topology};
use crate::engine::{Roster, SetUp};
use crate::input::{At, Either, Named, Problem, Problems, fold};
use crate::orders::check_name;

const MOST_DAYS: u32 = 1_000;

#[derive(Deserialize, JsonSchema)]
pub struct Scenario {
    /// The shape of the map's cells.
    #[serde(default)]
    grid: Grid,
    /// The last day.
    days: At<u32>,
    /// How many towns the French must hold at the end; more than half of them if left out.
    objective: Option<At<u32>>,
    /// A line to a row: `.` open, `T` woods, `^` hills, `V` village, `O` town, `~` river, `=` bridge.
    map: At<String>,
    /// Each road by the cells where it turns: `A6 F6 F12`.
    #[serde(default)]
    roads: Vec<At<String>>,
    /// The cell of each named place.
    #[serde(default)]
    places: Named<Either<At<String>, Place>>,
    sides: At<Sides>,
    #[serde(default)]
    tables: HouseRules,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Grid {
    /// Squares, each with four neighbours.
    #[default]
    Square,
    /// Hexes in rows. Rows B, D, F and so on lie half a hex to the east.
    Hex,
}

#[derive(Deserialize, JsonSchema)]
struct Place {
    /// Its cell, such as `F6`.
    at: At<String>,
}

impl Scenario {
    pub fn set_up(self) -> Result<SetUp<Guerrilla>, Problems> {
        let mut problems = Problems::default();
        let tables = self.tables.over_the_printed(&mut problems)?;
        let last_day = problems.note(self.days.within(1..=MOST_DAYS));
        let roster = Roster::new(self.sides.commanders(), &mut problems);
        let topology = match self.grid {
            Grid::Square => Topology::Four,
            Grid::Hex => Topology::Hex,
        };
        let board = Board::parse(&self.map, topology, &mut problems);
        let (Some(mut board), Some(roster)) = (board, roster) else {
            return Err(problems);
        };
        problems.extend(board.lay_roads(&self.roads, |ground| ground == Terrain::River));
        let chief = |side, army: &Army| roster.find(army.chief(side).value).unwrap_or_default();
        let mut setting = Setting {
            places: name_places(&self.places, &board, &mut problems),
            board,
            tables,
            last_day: last_day.unwrap_or(1),
            objective: 0,
            chiefs: [
                chief(Side::Allied, &self.sides.allied),
                chief(Side::French, &self.sides.french),
            ],
            surveys: Surveys::default(),
        };
        setting.objective = problems
            .note(objective(self.objective, &self.map, &setting))
            .unwrap_or(0);
        if self.sides.french.headquarters.is_none() {
            let cause = "the French have no headquarters for their messengers to ride from";
            problems.push(
                self.sides
                    .problem(cause)
                    .mend("add `headquarters: PLACE` under `french`"),
            );
        }
        let mut recruiter = Recruiter::new(&setting, &roster, &[], &mut problems);
        let named = self.places.iter().map(|(name, _)| name);
        let refused = named.filter(|name| setting.places.find(name).is_none());
        recruiter.refused_places = refused.map(|name| fold(name)).collect();
        let forces = recruiter.raise(&self.sides);
        let warnings = warnings(&setting, &forces, self.map.line);
        problems.or(SetUp {
            umpire: World::new(forces),
            setting,
            roster,
            warnings,
        })
    }
}

fn name_places(
    written: &Named<Either<At<String>, Place>>,
    board: &Board<Terrain>,
    problems: &mut Problems,
) -> Places {
    let located = written.iter().filter_map(|(name, place)| {
        let (Either::Short(at) | Either::Long(Place { at })) = place;
        problems.note(check_name(name));
        if board.cell(name).is_some() {
            let cause = format!("`{name}` is a cell of the map, so it cannot name a place");
            problems.push(name.problem(cause).mend("give the place another name"));
        }
        Some((
            name.trim().to_owned(),
            problems.note(board.locate(at, at.line))?,
        ))
    });
    located.collect()
}

fn objective(given: Option<At<u32>>, map: &At<String>, setting: &Setting) -> Result<u32, Problem> {
    let towns = setting.towns().len() as u32;
    match given {
        _ if towns == 0 => {
            let bare = map.problem("the map has no town to fight for");
            Err(bare.mend("mark each town with the letter `O`"))
        }
        Some(given) => given.within(1..=towns),
        None => Ok(towns / 2 + 1),
    }
}

fn warnings(setting: &Setting, forces: &[Force], line: u32) -> Problems {
    let is_base = |force: &&Force| force.kind == Kind::Headquarters && force.side == Side::French;
    let Some(base) = forces.iter().find(is_base).map(|force| force.at) else {
        return Problems::default();
    };
    let warn = |cell: Cell, cause: &str, mend: &str| {
        let row = line + 1 + u32::from(cell.row);
        Problem::at(row, format!("{} {cause}", setting.describe(cell))).mend(mend)
    };
    let gate = setting.nearest(base, |cell| setting.board.is_road(cell));
    let cut_off = setting.towns().iter().filter_map(|&town| {
        if !setting.can_reach(base, town) {
            Some(warn(
                town,
                "cannot be reached from French headquarters",
                "add a bridge",
            ))
        } else if !gate.is_some_and(|gate| setting.share_a_road(gate, town)) {
            let cause =
                "has no road from French headquarters, so no messenger or train can reach it";
            Some(warn(town, cause, "add one to `roads`"))
        } else {
            None
        }
    });
    cut_off.collect()
}
