//! Where a file may put a force.

use crate::board::Cell;
use crate::input::{At, Problem};
use crate::systems::guerrilla::setting::{Setting, Terrain};
use crate::systems::guerrilla::troops::{Kind, Side};

/// A place or cell named in a file, where troops can stand.
pub fn locate(setting: &Setting, place: &At<String>) -> Result<Cell, Problem> {
    let cell = setting.board.find_place(place, &[&setting.places])?;
    let drowned = || {
        place
            .problem(format!("{cell} is in the river"))
            .mend("choose dry ground or a bridge")
    };
    setting
        .is_passable(cell)
        .then_some(cell)
        .ok_or_else(drowned)
}

/// Why a force cannot start in a cell that these others are in, and the mend.
pub fn misplaced(
    setting: &Setting,
    (side, kind): (Side, Kind),
    at: Cell,
    others: &[(Side, Kind)],
) -> Option<(&'static str, &'static str)> {
    let clashes = |&(theirs, other): &(Side, Kind)| {
        theirs != side && (kind.holds_ground() || other.holds_ground())
    };
    if kind == Kind::Militia && setting.board.at(at) != Terrain::Town {
        Some(("militia belong to a town", "mark that cell `O` on the map"))
    } else if kind == Kind::Garrison && !setting.is_settlement(at) {
        Some((
            "a garrison needs a town or village",
            "mark that cell `O` or `V` on the map",
        ))
    } else if others.iter().any(clashes) {
        Some(("the enemy is there", "move one of them"))
    } else if kind.is_post() && others.contains(&(side, kind)) {
        Some(("the place has one already", "take one of them out"))
    } else {
        None
    }
}
