//! What stands and happens on the ground: counters, marks and arrows.

use serde::Serialize;

use super::ground::{Cell, Ground};

/// Everything that one picture shows. It is plain data: whoever fills it in
/// decides what the reader may know, and the drawing adds only a legend.
///
/// ```
/// use galloper::chart::{Allegiance, Arm, Cell, Chart, Counter, Grid, Shape, Terrain};
///
/// let grid = Grid::new(Shape::Square, 9, 14, |_| Terrain::Open);
/// let mut chart = Chart::new("Two Farms", "Day 1, at dusk", grid);
/// chart.counters.push(Counter {
///     strength: "10".into(),
///     ..Counter::new("Bleu", Allegiance::Own, Arm::Infantry, Cell::new(5, 5))
/// });
/// assert!(chart.svg(None).starts_with("<svg"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Chart {
    pub title: String,
    /// Whose map it is, and of when.
    pub subtitle: String,
    pub ground: Ground,
    /// Any number may share a place. The earlier ones get room first.
    pub counters: Vec<Counter>,
    pub marks: Vec<Mark>,
    /// Where forces come on.
    pub approaches: Vec<Approach>,
    /// Marches ordered and not yet made.
    pub routes: Vec<Route>,
    /// The moves in this turn, for the replay's slider; 0 if it is not divided.
    pub moves: u32,
    /// The legend's word for an allegiance, where "Yours", "Friendly", "Enemy"
    /// or "Neutral" will not do, as on the referee's map.
    pub sides: Vec<(Allegiance, String)>,
    /// Short lines printed under the legend.
    pub notes: Vec<String>,
}

impl Chart {
    pub fn new(
        title: impl Into<String>,
        subtitle: impl Into<String>,
        ground: impl Into<Ground>,
    ) -> Self {
        Self {
            title: title.into(),
            subtitle: subtitle.into(),
            ground: ground.into(),
            ..Self::default()
        }
    }
}

/// A place on the ground. Whatever is put at a spot that the ground lacks, or
/// that its window crops off, is left out of the picture.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Spot {
    Cell(Cell),
    /// A district or sector, by name.
    District(String),
    /// A map sheet of a battle board, counted from 0.
    Sheet(usize),
}

impl From<Cell> for Spot {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

impl From<&str> for Spot {
    fn from(district: &str) -> Self {
        Self::District(district.to_owned())
    }
}

/// Whose a thing is. Each has its own shape or shading as well as its colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Allegiance {
    #[default]
    Own,
    Friendly,
    Enemy,
    Neutral,
}

/// The symbol on a counter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Arm {
    #[default]
    Infantry,
    Cavalry,
    Artillery,
    /// More than one arm: a column or corps.
    Mixed,
    /// Warbands and guerrillas.
    Irregular,
    Militia,
    Garrison,
    Patrol,
    Headquarters,
    /// A supply train, a convoy or loose wagons.
    Wagons,
    Depot,
    Unknown,
}

/// One force, or one report of a force.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Counter {
    /// Its name; empty for an enemy whose name is not known.
    pub label: String,
    pub allegiance: Allegiance,
    pub arm: Arm,
    /// Where it stands at the end of the turn; `None` if it is off the map or
    /// no more, when only its track is drawn.
    pub at: Option<Spot>,
    /// A word or two: "24 men", "about 20", "3 warbands".
    pub strength: String,
    /// A word or two more: "shaken", "day 1, turn 4".
    pub note: String,
    pub wagons: u32,
    /// How stale the report is, in turns. 0 is drawn solid; 1, 2 and 3 or more
    /// ever fainter.
    pub age: u32,
    /// Where it began the turn, then where it was after each move (`None` off
    /// the map), so `moves + 1` items. Where a turn has no moves, the places it
    /// passed through. Empty for one that stood at `at` throughout.
    pub track: Vec<Option<Spot>>,
    pub shown: Shown,
}

impl Counter {
    pub fn new(
        label: impl Into<String>,
        allegiance: Allegiance,
        arm: Arm,
        at: impl Into<Spot>,
    ) -> Self {
        Self {
            label: label.into(),
            allegiance,
            arm,
            at: Some(at.into()),
            ..Self::default()
        }
    }
}

/// The moves after which the replay shows a thing; move 0 is the turn's start.
/// The default is always. A still picture is of the turn's end, so it leaves
/// out whatever has an `until`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Shown {
    pub from: u32,
    /// The last move, inclusive.
    pub until: Option<u32>,
}

impl Shown {
    pub fn since(from: u32) -> Self {
        Self { from, until: None }
    }

    pub fn between(from: u32, until: u32) -> Self {
        Self {
            from,
            until: Some(until),
        }
    }
}

/// Something that happened at a place.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mark {
    pub kind: MarkKind,
    pub at: Spot,
    /// A word or two beside it, or nothing.
    pub label: String,
    pub shown: Shown,
}

impl Mark {
    pub fn new(kind: MarkKind, at: impl Into<Spot>, label: impl Into<String>) -> Self {
        Self {
            kind,
            at: at.into(),
            label: label.into(),
            shown: Shown::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum MarkKind {
    /// A battle fought or seen.
    Battle,
    /// A battle only heard, somewhere near.
    Gunfire,
    /// A place stripped of its loot.
    Looted,
    /// The goal of a mission or campaign.
    Objective,
    /// The flag of whoever holds the place.
    Held(Allegiance),
}

/// A broad arrow onto a spot, from the side on which a force comes on.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Approach {
    pub at: Spot,
    pub from: Compass,
    pub allegiance: Allegiance,
    /// Such as "Blanc, turn 5".
    pub label: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Compass {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

/// A march still to be made, drawn dotted.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Route {
    pub allegiance: Allegiance,
    /// From where the force stands to where it is bound.
    pub through: Vec<Spot>,
}
