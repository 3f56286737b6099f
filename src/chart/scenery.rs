//! The conventional signs for terrain, buildings and roads.

use super::draw::geometry::{ORIGIN, Point, Rect, point, scatter};
use super::draw::ink::*;
use super::draw::pen::{Glyph, Path, Style, fill, line, stamp};
use super::draw::room::Room;
use super::ground::{Seat, Terrain};
use super::legend::Key;

const BUILT: Style = fill(BLACK).edged(PAPER, 0.7);
const TREE: Glyph = &[
    ("m0 2v6", line(FOREST, 1.5)),
    (
        "m-3 4c-5 0-5-6-2-7c0-7 10-7 10 0c3 1 3 7-2 7z",
        fill(LEAF).edged(FOREST, 1.2),
    ),
];
const HILL: Glyph = &[("m-8 4q5-14 11 0m-2-4q4-6 7 4", line(EARTH, 1.3))];
const FARM: Glyph = &[
    ("m-5 6v-7h-2l7-6 7 6h-2v7z", fill(WHITE).edged(BLACK, 1.3)),
    ("m-1.5 6v-5h3v5z", fill(BLACK)),
];
const VILLAGE: Glyph = &[(
    "m-4 0v-5l4-4 4 4v5zm-5 8v-5l4-4 4 4v5zm10 0v-5l4-4 4 4v5z",
    BUILT,
)];
const TOWN: Glyph = &[
    ("m-10 8v-8l3.5-4 3.5 4v-4l3-7 3 7v5l3.5-4 3.5 4v7z", BUILT),
    (
        "m-7.5 2h2v2h-2zm6.5-5h2v3h-2zm6.5 6h2v2h-2zm-6.8 5v-4h2.6v4z",
        fill(PAPER),
    ),
];
const FORT: Glyph = &[
    (
        "m-9-9l6 1.5v2h6v-2l6-1.5-1.5 6h-2v6h2l1.5 6-6-1.5v-2h-6v2l-6 1.5 1.5-6h2v-6h-2z",
        fill(WHITE).edged(BLACK, 1.5),
    ),
    ("m-2.5-2.5h5v5h-5z", fill(BLACK)),
];
const CAPITAL: Glyph = &[
    (
        "m-9 0a9 9 0 0 1 18 0a9 9 0 0 1-18 0z",
        fill(WHITE).edged(BLACK, 1.4),
    ),
    (
        "m0-7.5l1.8 5.1h5.3l-4.2 3.3 1.5 5.2-4.4-3.1-4.4 3.1 1.5-5.2-4.2-3.3h5.3z",
        fill(BLACK),
    ),
];
const REEDS: Glyph = &[(
    "m-8 3h16m-12 3.5h8m-4-3.5v-8m-2 8l-3-6m7 6l3-6",
    line(SHORE, 1.1),
)];
const GRASS: Glyph = &[("m0 4v-7m-2.5 7l-2.5-5m7.5 5l2.5-5", line(FOREST, 1.0))];
const DUNE: Glyph = &[("m-9 1q5-7 10-1m-3 5q6-7 11-1", line(EARTH, 1.1))];
const PALM: Glyph = &[(
    "m-1 9q2-6 1-12q-5-3-8 3m8-3q5-3 8 3m-8-3q-2-6-7-4m7 4q2-6 7-4",
    line(FOREST, 1.3),
)];
const PEAK: Glyph = &[
    ("m-2-8l5 9 2-4 5 10h-9l-2-7z", fill(Ink(0xc4, 0xab, 0x86))),
    ("m-10 7l8-15 5 9 2-4 5 10", line(SEPIA, 1.2)),
];
const ROCKS: Glyph = &[(
    "m-8 5l2-6 4-2 3 3 1 5zm11 0l1-4 3-1 2 5z",
    fill(RULE).edged(SEPIA, 1.1),
)];

const FIELDS: Glyph = &[(
    "m-9 4l4-8m0 8l4-8m0 8l4-8m0 8l4-8",
    line(Ink(0xa8, 0x96, 0x50), 1.1),
)];
const WAVES: Glyph = &[("m-9 0q3-4 6 0t6 0t6 0", line(SHORE, 1.1))];

/// How a terrain is shown.
pub struct Look {
    pub word: &'static str,
    pub wash: Option<Ink>,
    pub glyph: Glyph<'static>,
}

impl Terrain {
    pub(super) fn look(self) -> Look {
        let (word, wash, glyph): (_, _, Glyph) = match self {
            Self::Open => ("Open", None, &[]),
            Self::Trees => ("Trees", Some(Ink(0xd5, 0xe2, 0xb8)), TREE),
            Self::Hill => ("Hill", Some(Ink(0xec, 0xd9, 0xb0)), HILL),
            Self::Farm => ("Farm", None, FARM),
            Self::Village => ("Village", None, VILLAGE),
            Self::Town => ("Town", None, TOWN),
            Self::Fort => ("Fort", None, FORT),
            Self::Swamp => ("Swamp", Some(Ink(0xd4, 0xe5, 0xdd)), REEDS),
            Self::Stream => ("Stream", Some(WATER), &[]),
            Self::River => ("River", Some(WATER), &[]),
            Self::Creek => ("Creek", Some(WATER), &[]),
            Self::Crossing => ("Bridge or ford", Some(WATER), &[]),
            Self::Savannah => ("Savannah", Some(Ink(0xee, 0xed, 0xc6)), GRASS),
            Self::Desert => ("Desert", Some(Ink(0xf8, 0xe9, 0xc0)), DUNE),
            Self::Jungle => ("Jungle", Some(Ink(0xc6, 0xdb, 0xb0)), PALM),
            Self::Mountain => ("Mountain", Some(Ink(0xe2, 0xd5, 0xc2)), PEAK),
            Self::Rough => ("Broken ground", Some(Ink(0xe9, 0xe2, 0xd0)), ROCKS),
        };
        Look { word, wash, glyph }
    }

    /// How it looks over a whole district or sheet.
    pub(super) fn countryside(self) -> Look {
        match self {
            Self::Farm | Self::Village | Self::Town => Look {
                word: "Fields",
                wash: Some(Ink(0xf3, 0xef, 0xcb)),
                glyph: FIELDS,
            },
            Self::Fort => Self::Open.look(),
            _ if self.is_water() => Look {
                word: "Waterways",
                wash: Some(SEA),
                glyph: WAVES,
            },
            _ => self.look(),
        }
    }

    pub(super) fn is_built(self) -> bool {
        matches!(self, Self::Farm | Self::Village | Self::Town | Self::Fort)
    }

    pub(super) fn is_water(self) -> bool {
        matches!(
            self,
            Self::Stream | Self::River | Self::Creek | Self::Crossing
        )
    }
}

impl Look {
    /// Its line in the legend, on its wash or on bare paper.
    pub fn key(&self, washed: bool) -> Option<Key> {
        let Self { word, wash, glyph } = *self;
        let patch = wash.filter(|_| washed).map(|wash| Key::patch(fill(wash)));
        (!glyph.is_empty()).then(|| {
            Key::new(
                word,
                patch.unwrap_or_default() + &stamp(glyph, &[ORIGIN], 26.0),
            )
        })
    }

    /// Its sign, strewn `apart` over as much of `area` as is `clear`.
    pub fn strewn(
        &self,
        area: Rect,
        apart: f64,
        size: f64,
        clear: impl Fn(Rect) -> bool,
    ) -> Strewn {
        let steps = |from: f64, to: f64| (from / apart).floor() as i64..=(to / apart) as i64;
        let places =
            itertools::iproduct!(steps(area.top, area.bottom), steps(area.left, area.right))
                .map(|(row, column)| {
                    let stagger = if row % 2 == 0 { 0.0 } else { 0.5 };
                    (point(column as f64 + stagger, row as f64) + scatter(row, column) * 0.2)
                        * apart
                })
                .filter(|&at| clear(Rect::square(at, size)));
        Strewn {
            glyph: self.glyph,
            places: places.collect(),
            size,
        }
    }
}

/// Copies of one sign.
pub struct Strewn {
    pub glyph: Glyph<'static>,
    pub places: Vec<Point>,
    pub size: f64,
}

impl Strewn {
    /// Draws those that nothing covers.
    pub fn draw(&self, room: &Room) -> String {
        let uncovered = self
            .places
            .iter()
            .copied()
            .filter(|&at| room.is_free(Rect::square(at, self.size * 0.6)));
        stamp(self.glyph, &uncovered.collect::<Vec<_>>(), self.size)
    }
}

impl Seat {
    pub(super) fn sign(self) -> (&'static str, Glyph<'static>) {
        match self {
            Self::Capital => ("Capital", CAPITAL),
            Self::Town => ("Town", TOWN),
            Self::Fort => ("Fort", FORT),
        }
    }
}

pub fn road(course: &Path, width: f64) -> String {
    course.draw(line(SEPIA, width)) + &course.draw(line(SAND, width - (width * 0.4).min(2.6)))
}

pub fn road_key() -> Key {
    Key::new("Road", road(&Key::stroke(), 6.5))
}

/// One solid line, so that it is not taken for a road in black and white.
pub fn creek(course: &Path, width: f64) -> String {
    course.draw(line(SHORE.mixed(WATER, 0.25), width))
}

pub fn stream(course: &Path, width: f64) -> String {
    course.draw(line(SHORE, width + 2.2)) + &course.draw(line(WATER, width))
}

pub fn water_key(terrain: Terrain) -> Option<Key> {
    let sign = match terrain {
        Terrain::Crossing => bridge(ORIGIN, point(1.0, 0.0), 32.0),
        Terrain::Creek => creek(&Key::stroke(), 3.4),
        Terrain::Stream | Terrain::River => stream(
            Path::new().through(&[point(-10.0, 0.0), point(10.0, 0.0)]),
            12.0,
        ),
        _ => return None,
    };
    Some(Key::new(terrain.look().word, sign))
}

/// Parapets either side of a deck that runs `along`.
pub fn bridge(at: Point, along: Point, size: f64) -> String {
    let (along, across) = (along.unit() * size, along.unit().across() * size);
    let mut walls = Path::new();
    for side in [across, across * -1.0] {
        let wall = [(-0.46, 0.32), (-0.33, 0.18), (0.33, 0.18), (0.46, 0.32)];
        walls.through(&wall.map(|(x, y)| at + along * x + side * y));
    }
    let deck = Rect::around(ORIGIN, point(0.8, 0.36))
        .corners()
        .map(|to| at + along * to.x + across * to.y);
    Path::new().polygon(&deck).draw(fill(SAND))
        + &walls.draw(line(BLACK, (size * 0.06).clamp(1.2, 3.0)))
}
