//! The signs for battles, gunfire, looting, objectives and flags.

use super::Livery;
use crate::chart::draw::geometry::{Point, point};
use crate::chart::draw::ink::{BLACK, GOLD, PAPER, RED};
use crate::chart::draw::pen::{Glyph, Path, fill, line, stamp};
use crate::chart::model::{Allegiance, MarkKind};

const BURST: &str = "m0-10l1.8 3.2 3.2-1.9 0 3.7 3.7 0-1.9 3.2 3.2 1.8-3.2 1.8 1.9 3.2-3.7 0 0 3.7-3.2-1.9-1.8 3.2-1.8-3.2-3.2 1.9 0-3.7-3.7 0 1.9-3.2-3.2-1.8 3.2-1.8-1.9-3.2 3.7 0 0-3.7 3.2 1.9z";
const BATTLE: Glyph = &[
    (BURST, fill(GOLD).edged(RED, 0.6)),
    (
        "m-3.8 3.8l7.8-7.8m-8 0l7.8 7.8m-7.4-2.8l2.6 2.6m2 0l2.6-2.6",
        line(BLACK, 0.9),
    ),
];
const GUNFIRE: Glyph = &[(BURST, fill(GOLD).sheer(0.3).edged(RED, 0.7))];
const CROSS: &str = "m-7-7l14 14m0-14l-14 14";
const LOOTED: Glyph = &[(CROSS, line(PAPER, 3.2)), (CROSS, line(RED, 1.6))];

impl MarkKind {
    /// Its sign, for a map whose counters are `counter` wide.
    pub(super) fn draw(self, at: Point, counter: f64) -> String {
        let size = self.width(counter);
        match self {
            Self::Battle => stamp(BATTLE, &[at], size),
            Self::Gunfire => stamp(GUNFIRE, &[at], size),
            Self::Looted => stamp(LOOTED, &[at], size),
            Self::Objective => {
                let mut ring = Path::new();
                ring.circle(at, size * 0.44);
                ring.draw(line(BLACK, 5.0)) + &ring.draw(line(GOLD, 2.8))
            }
            Self::Held(allegiance) => {
                // An enemy's is a pennant, to be told from a friend's without colour.
                let cloth = if allegiance == Allegiance::Enemy {
                    "m-7-10l17 6-17 6z"
                } else {
                    "m-7-10h15v11h-15z"
                };
                let pole = ("m-7-10v20", line(BLACK, 1.6));
                stamp(
                    &[(cloth, Livery::of(allegiance, 0).body()), pole],
                    &[at],
                    size,
                )
            }
        }
    }

    pub(super) fn width(self, counter: f64) -> f64 {
        match self {
            Self::Battle | Self::Gunfire => counter * 1.9,
            Self::Objective => counter * 1.55,
            Self::Looted => counter,
            Self::Held(_) => counter * 0.62,
        }
    }

    /// Where it goes on a cell: a flag flies from the corner.
    pub(super) fn on_cell(self, at: Point, counter: f64) -> Point {
        match self {
            Self::Held(_) => at + point(0.62, -0.6) * counter,
            _ => at,
        }
    }
}
