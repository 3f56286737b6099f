//! A scenario's places, entries and roads.

use schemars::JsonSchema;
use serde::Deserialize;

use super::forces::{MOST_LOOT, firm_ground};
use crate::board::{Board, Cell, Places};
use crate::input::{At, Either, Named, Problem, Problems};
use crate::orders::check_name;
use crate::systems::chosen_men::detachment::Detachment;
use crate::systems::chosen_men::setting::{Setting, Side, Stocks};
use crate::systems::chosen_men::terrain::Terrain;

#[derive(Deserialize, JsonSchema)]
pub struct Place {
    /// Its square.
    at: At<String>,
    /// The points of loot in a farm or village.
    #[serde(default)]
    loot: At<u32>,
}

type Written = Named<Either<At<String>, Place>>;

/// Finds named squares on the map, if there is a sound one, and notes what is wrong with them.
pub struct Survey<'a> {
    board: Option<&'a Board<Terrain>>,
    problems: &'a mut Problems,
}

impl<'a> Survey<'a> {
    pub fn new(board: Option<&'a Board<Terrain>>, problems: &'a mut Problems) -> Self {
        Self { board, problems }
    }

    fn locate(&mut self, name: &At<String>, square: &At<String>) -> Option<(String, Cell)> {
        self.problems.note(check_name(name));
        let cell = self
            .problems
            .note(self.board?.locate(square, square.line))?;
        Some((name.trim().to_owned(), cell))
    }

    pub fn places(&mut self, written: &Written) -> (Places, Stocks) {
        let (mut places, mut stocks) = (Vec::new(), Stocks::new());
        for (name, place) in written.iter() {
            let (square, loot) = match place {
                Either::Short(square) => (square, At::default()),
                Either::Long(place) => (&place.at, place.loot),
            };
            let loot = self.problems.note(loot.within(0..=MOST_LOOT)).unwrap_or(0);
            let Some(place) = self.locate(name, square) else {
                continue;
            };
            if loot > 0 && stocks.insert(place.1, loot).is_some() {
                let twice = square.problem(format!("two places have loot at {}", place.1));
                self.problems.push(twice.mend("give it all to one of them"));
            }
            places.push(place);
        }
        (Places::from_iter(places), stocks)
    }

    pub fn features(&mut self, written: &Named<At<String>>) -> Places {
        written
            .iter()
            .filter_map(|(name, square)| self.locate(name, square))
            .collect()
    }

    pub fn entries(&mut self, written: &Named<At<String>>, places: &Places) -> Places {
        let entry = |(name, square): &(At<String>, At<String>)| {
            let (entry, cell) = self.locate(name, square)?;
            let board = self.board?;
            self.problems.note(firm_ground(board, square, &[]))?;
            if board.at(cell) == Terrain::Creek {
                self.problems.push(
                    square
                        .problem(format!("the entry {name} is in a creek"))
                        .mend("put it on the bank"),
                );
            }
            if places.find(name).is_some_and(|place| place != cell) {
                self.problems.push(
                    name.problem(format!("`{name}` also names a place elsewhere"))
                        .mend("rename one of them"),
                );
            }
            Some((entry, cell))
        };
        written.iter().filter_map(entry).collect()
    }
}

/// Lays the roads, and gives a warning for each that nobody could follow to its end.
pub fn lay_roads(
    board: &mut Board<Terrain>,
    roads: &[At<String>],
    problems: &mut Problems,
) -> Problems {
    let broken = board.clone().lay_roads(roads, Terrain::is_impassable);
    problems.extend(board.lay_roads(roads, |_| false));
    broken
}

/// Warns of loot that can play no part, or that lies where no house is drawn.
pub fn idle_loot(setting: &Setting, written: &Written, detachments: &[Detachment]) -> Vec<Problem> {
    if setting.loot.is_empty() {
        return Vec::new();
    }
    let steps = setting.steps_from(super::footholds(setting, Side::Looter, detachments));
    let warning = |(name, place): &(At<String>, Either<At<String>, Place>)| {
        let Either::Long(place) = place else {
            return None;
        };
        let cell = setting.board.cell(&place.at).filter(|_| *place.loot > 0)?;
        let (cause, mend) = if steps[setting.board.index(cell)?] == u32::MAX {
            (
                "cannot be reached by the side that loots",
                "add a bridge or ford",
            )
        } else if setting.steps_home(Side::Looter, cell) == u32::MAX {
            (
                "cannot be delivered, as no entry can be reached from it",
                "give the looting side one on that bank",
            )
        } else if !setting.board.at(cell).is_settlement() {
            (
                "lies where the map shows no farm or village",
                "check the square, or put `F` or `V` there",
            )
        } else {
            return None;
        };
        Some(
            name.problem(format!("the loot at {name} {cause}"))
                .mend(mend),
        )
    };
    written.iter().filter_map(warning).collect()
}
