//! How a counter looks. Its shape and shading tell whose it is even in black
//! and white: oblong for friends, round for enemies, a lozenge for neutrals.

use crate::chart::draw::geometry::{ORIGIN, Point, Rect, point};
use crate::chart::draw::ink::{BLACK, BLUE, GOLD, Ink, PAPER, RED, SEPIA, SKY, WHITE};
use crate::chart::draw::pen::{Path, Style, fill, line, stamp};
use crate::chart::model::{Allegiance, Arm};

#[derive(Clone, Copy)]
pub struct Livery {
    allegiance: Allegiance,
    stale: bool,
    field: Ink,
    /// For its outline, track and label.
    pub text: Ink,
    pub symbol: Ink,
}

impl Livery {
    pub fn of(allegiance: Allegiance, age: u32) -> Self {
        let (field, text, symbol) = match allegiance {
            Allegiance::Own => (BLUE, BLUE, WHITE),
            Allegiance::Friendly => (SKY, BLUE, BLUE),
            Allegiance::Enemy => (RED, RED, WHITE),
            Allegiance::Neutral => (GOLD, SEPIA, BLACK),
        };
        let (wash, fade) = match age {
            0 => {
                return Self {
                    allegiance,
                    stale: false,
                    field,
                    text,
                    symbol,
                };
            }
            1 => (0.66, 0.0),
            2 => (0.84, 0.18),
            _ => (1.0, 0.34),
        };
        let text = text.mixed(PAPER, fade);
        Self {
            allegiance,
            stale: true,
            field: field.mixed(PAPER, wash),
            text,
            symbol: text,
        }
    }

    pub fn body(self) -> Style {
        if self.stale {
            fill(self.field).edged(self.text, 1.6).dashed(4.0, 2.5)
        } else {
            fill(self.field).edged(self.text.mixed(BLACK, 0.5), 1.4)
        }
    }

    pub fn size(self, width: f64) -> Point {
        match self.allegiance {
            Allegiance::Own | Allegiance::Friendly => point(width, width * 0.74),
            Allegiance::Enemy => point(width, width) * 0.94,
            Allegiance::Neutral => point(width, width),
        }
    }

    /// A counter with nothing on it, on a rim of bare paper.
    pub fn blank(self, at: Point, width: f64) -> String {
        let (mut shape, half) = (Path::new(), width * 0.58);
        match self.allegiance {
            Allegiance::Own | Allegiance::Friendly => {
                shape.rect(Rect::around(at, self.size(width)))
            }
            Allegiance::Enemy => shape.circle(at, self.size(width).x / 2.0),
            Allegiance::Neutral => shape.polygon(
                &[(0.0, -half), (half, 0.0), (0.0, half), (-half, 0.0)]
                    .map(|(x, y)| at + point(x, y)),
            ),
        };
        shape.draw(line(PAPER, 3.6)) + &shape.draw(self.body())
    }

    pub fn counter(self, arm: Arm, at: Point, width: f64) -> String {
        let share = match self.allegiance {
            Allegiance::Own | Allegiance::Friendly => 1.0,
            Allegiance::Enemy => 0.84,
            Allegiance::Neutral => 0.68,
        };
        self.blank(at, width) + &symbol(arm, at, width * share, self.symbol)
    }
}

/// An arm's name in the legend, and the lines and solids of its symbol.
fn sign(arm: Arm) -> (&'static str, &'static str, &'static str) {
    const CROSS: &str = "m-7.5-5l15 10m0-10l-15 10";
    const SHOT: &str = "m-3.4 0a3.4 3.4 0 0 1 6.8 0a3.4 3.4 0 0 1-6.8 0z";
    match arm {
        Arm::Infantry => ("Infantry", CROSS, ""),
        Arm::Cavalry => ("Cavalry", "m7.5-5l-15 10", ""),
        Arm::Artillery => ("Artillery", "", SHOT),
        Arm::Mixed => ("Mixed arms", CROSS, SHOT),
        Arm::Irregular => ("Irregulars", "m-7 3l3.5-6.5 3.5 6.5 3.5-6.5 3.5 6.5", ""),
        Arm::Militia => ("Militia", "m-4.5 4.5v-9l4.5 6 4.5-6v9", ""),
        Arm::Garrison => ("Garrison", "", "m-6.5 5v-10h3v3h2v-3h3v3h2v-3h3v10z"),
        Arm::Patrol => ("Patrol", "m-6.5 0h13m-4.5-4l4.5 4-4.5 4", ""),
        Arm::Headquarters => (
            "Headquarters",
            "m-4.5 5.5v-10.5",
            "m-4.5-5.6h10.5v6.4h-10.5z",
        ),
        Arm::Wagons => (
            "Wagons",
            "",
            "m-7-5h14l-1.5 5.5h-11zm1 8.3a2.2 2.2 0 0 1 4.4 0a2.2 2.2 0 0 1-4.4 0zm7.6 0a2.2 2.2 0 0 1 4.4 0a2.2 2.2 0 0 1-4.4 0z",
        ),
        Arm::Depot => (
            "Depot",
            "",
            "m-5.5 0.5h5v4.5h-5zm6 0h5v4.5h-5zm-3-5.5h5v4.5h-5z",
        ),
        Arm::Unknown => (
            "Arm not known",
            "m-3-2.5c0-4 6.5-4 6.5 0c0 2-3.5 2-3.5 4m0 3.3v0.2",
            "",
        ),
    }
}

fn symbol(arm: Arm, at: Point, width: f64, ink: Ink) -> String {
    let (_, lines, solids) = sign(arm);
    let layers = [(lines, line(ink, 1.6)), (solids, fill(ink))];
    stamp(
        &layers
            .into_iter()
            .filter(|(steps, _)| !steps.is_empty())
            .collect::<Vec<_>>(),
        &[at],
        width,
    )
}

/// An arm's name and symbol for the legend, in nobody's colours.
pub fn arm_key(arm: Arm) -> (&'static str, String) {
    let blank = Path::new()
        .rect(Rect::around(ORIGIN, point(32.0, 24.0)))
        .draw(fill(WHITE).edged(BLACK, 1.2));
    (sign(arm).0, blank + &symbol(arm, ORIGIN, 32.0, BLACK))
}
