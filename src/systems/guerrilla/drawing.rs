//! Maps, in characters and as pictures.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::Serialize;

use super::diary::men;
use super::notice::Seen;
use super::setting::Setting;
use super::troops::{Arm, Kind, Morale, Side};
use super::view::{Army, ForceView, Town};
use crate::board::{Cell, Window};
use crate::chart::{self, Allegiance, Chart, Counter, Mark, MarkKind, Name, Route};
use crate::prose::count;

/// The ground shown round the forces, where the map is too large to show whole.
const MARGIN: u16 = 6;

/// The key to [`initial`].
const INITIALS: &[(char, &str)] = &[
    ('C', "French corps"),
    ('G', "French garrison"),
    ('H', "French headquarters"),
    ('S', "French supply train"),
    ('F', "French troops"),
    ('b', "guerrilla band"),
    ('m', "militia"),
    ('c', "allied corps"),
    ('g', "allied garrison"),
    ('h', "allied headquarters"),
    ('s', "allied supply train"),
    ('f', "allied troops"),
];

#[derive(Serialize)]
pub struct Sketch {
    pub sketch: Vec<String>,
    pub key: Vec<String>,
}

impl Sketch {
    /// Later marks are drawn over earlier ones.
    pub fn new(setting: &Setting, window: Window, marks: Vec<(Cell, char)>) -> Self {
        let sketch = setting.board.sketch(window, marks.iter().copied());
        let shown = marks
            .iter()
            .rev()
            .unique_by(|mark| mark.0)
            .filter(|mark| window.contains(mark.0));
        let shown = shown.map(|mark| mark.1).unique().collect_vec();
        let used = INITIALS.iter().filter(|(letter, _)| shown.contains(letter));
        let key = used
            .map(|(letter, meaning)| format!("{letter} {meaning}"))
            .chain(setting.board.key(window));
        Self {
            sketch,
            key: key.collect(),
        }
    }
}

pub fn window(setting: &Setting, cells: impl Iterator<Item = Cell>) -> Window {
    setting.board.window_on(&cells.collect_vec(), MARGIN)
}

/// The French are in capitals.
pub fn initial(side: Side, kind: Kind) -> char {
    cased(
        side,
        match kind {
            Kind::Headquarters => 'h',
            Kind::Corps => 'c',
            Kind::Garrison => 'g',
            Kind::Militia => 'm',
            Kind::Band => 'b',
        },
    )
}

fn cased(side: Side, letter: char) -> char {
    if side == Side::French {
        letter.to_ascii_uppercase()
    } else {
        letter
    }
}

impl Seen {
    pub fn initial(&self, side: Side) -> char {
        match self {
            Self::Corps { .. } => initial(side, Kind::Corps),
            Self::Garrison { .. } => initial(side, Kind::Garrison),
            Self::Militia => initial(side, Kind::Militia),
            Self::Headquarters => initial(side, Kind::Headquarters),
            Self::Guerrillas => initial(side, Kind::Band),
            Self::Train => cased(side, 's'),
            Self::Troops => cased(side, 'f'),
        }
    }

    pub fn counter(&self, at: Cell) -> Counter {
        let (arm, strength) = match self {
            Self::Corps { brigades, arms } => (
                symbol(arms.iter().copied()),
                count(*brigades, "brigade", "brigades"),
            ),
            Self::Garrison { depot: true } => (chart::Arm::Depot, String::new()),
            Self::Garrison { depot: false } => (chart::Arm::Garrison, String::new()),
            Self::Militia => (chart::Arm::Militia, String::new()),
            Self::Headquarters => (chart::Arm::Headquarters, String::new()),
            Self::Train => (chart::Arm::Wagons, String::new()),
            Self::Guerrillas => (chart::Arm::Irregular, String::new()),
            Self::Troops => (chart::Arm::Unknown, String::new()),
        };
        Counter {
            strength,
            ..Counter::new("", Allegiance::Enemy, arm, at)
        }
    }
}

pub fn symbol(mut arms: impl Iterator<Item = Arm>) -> chart::Arm {
    match arms.all_equal_value() {
        Ok(Arm::Infantry) => chart::Arm::Infantry,
        Ok(Arm::Cavalry) => chart::Arm::Cavalry,
        Ok(Arm::Artillery) => chart::Arm::Artillery,
        Err(_) => chart::Arm::Mixed,
    }
}

/// The ground and its names, with nobody on it.
pub fn sheet(setting: &Setting, window: Window, day: u32, title: &str) -> Chart {
    let mut grid = setting.board.picture(window);
    grid.names = setting
        .places
        .within(window)
        .into_iter()
        .map(|(name, at)| Name {
            at: at.into(),
            text: name.to_owned(),
            note: String::new(),
        })
        .collect();
    let time = if day == 0 {
        "At the outset".to_owned()
    } else {
        format!("Day {day}, at dusk")
    };
    Chart::new(title, time, grid)
}

/// The referee's maps draw the French as a commander's draw his own.
pub fn sides() -> Vec<(Allegiance, String)> {
    vec![
        (Allegiance::Own, "French".into()),
        (Allegiance::Enemy, "Allied".into()),
    ]
}

pub fn flag_french_towns(chart: &mut Chart, towns: &[Town], flag: Allegiance) {
    let french = towns
        .iter()
        .filter(|town| town.holder == Some(Side::French));
    chart
        .marks
        .extend(french.map(|town| Mark::new(MarkKind::Held(flag), town.at, "")));
}

pub fn draw_army(chart: &mut Chart, army: &Army, allegiance: Allegiance) {
    army.forces()
        .for_each(|force| draw_force(chart, force, allegiance));
    let fights = army
        .forces()
        .chain(&army.lost)
        .flat_map(|force| &force.fights);
    // The other army may have marked the same fights already.
    let marked: BTreeSet<_> = chart.marks.iter().map(|mark| mark.at.clone()).collect();
    let fresh = fights.unique().filter(|&&at| !marked.contains(&at.into()));
    chart
        .marks
        .extend(fresh.map(|&at| Mark::new(MarkKind::Battle, at, "")));
    chart
        .counters
        .extend(army.trains.iter().map(|train| Counter {
            allegiance,
            arm: chart::Arm::Wagons,
            at: train.at.map(Into::into),
            strength: count(train.supply, "day", "days"),
            track: spots(&train.track),
            ..Counter::default()
        }));
}

pub fn draw_force(chart: &mut Chart, force: &ForceView, allegiance: Allegiance) {
    let arm = match force.kind {
        Kind::Headquarters => chart::Arm::Headquarters,
        Kind::Corps => symbol(force.brigades.iter().map(|brigade| brigade.arm)),
        Kind::Garrison if force.depot.is_some() => chart::Arm::Depot,
        Kind::Garrison => chart::Arm::Garrison,
        Kind::Militia => chart::Arm::Militia,
        Kind::Band => chart::Arm::Irregular,
    };
    // A town's name is on the map already, and a headquarters has a symbol of its own.
    let is_labelled = force.kind.carries_supply();
    let is_shaken = force.morale != Morale::Steady;
    chart.counters.push(Counter {
        strength: if is_labelled {
            men(force.men)
        } else {
            String::new()
        },
        note: if is_shaken {
            force.morale.words().to_owned()
        } else {
            String::new()
        },
        track: spots(&force.track),
        ..Counter::new(
            if is_labelled { force.name.as_str() } else { "" },
            allegiance,
            arm,
            force.at,
        )
    });
    if !force.route.is_empty() {
        let through = [force.at].into_iter().chain(force.route.iter().copied());
        chart.routes.push(Route {
            allegiance,
            through: through.map(Into::into).collect(),
        });
    }
}

fn spots(track: &[Cell]) -> Vec<Option<chart::Spot>> {
    track.iter().map(|&cell| Some(cell.into())).collect()
}
