//! Tracks marched, routes ordered, and the arrows by which forces come on.

use itertools::Itertools;

use super::Livery;
use crate::chart::draw::geometry::{Point, point};
use crate::chart::draw::ink::PAPER;
use crate::chart::draw::pen::{Path, fill, line};
use crate::chart::model::{Allegiance, Compass};

fn head(from: Point, tip: Point, size: f64) -> [Point; 4] {
    let along = (tip - from).unit() * size;
    let (back, across) = (tip - along, along.across() * 0.5);
    [tip, back + across, back + along * 0.25, back - across]
}

/// A line from a ring at its start, with a head on its longest stretch.
pub fn track(course: &[Point], livery: Livery) -> String {
    let [start, _, ..] = *course else {
        return String::new();
    };
    let mut path = Path::new();
    path.winding(course, 9.0);
    let stretches = course
        .iter()
        .tuple_windows::<(_, _)>()
        .coalesce(|(a, b), (_, c)| {
            let is_straight = (*b - *a).unit().dot((*c - *b).unit()) > 0.999;
            if is_straight {
                Ok((a, c))
            } else {
                Err(((a, b), (b, c)))
            }
        });
    let longest = stretches.max_by(|(a, b), (c, d)| a.distance(**b).total_cmp(&c.distance(**d)));
    let mut heads = Path::new();
    if let Some((&from, &to)) = longest {
        heads.polygon(&head(
            from,
            from.towards(to, 0.5) + (to - from).unit() * 8.0,
            15.0,
        ));
    }
    [
        path.draw(line(PAPER, 5.4)),
        path.draw(line(livery.text, 2.8)),
        heads.draw(fill(livery.text).edged(PAPER, 0.8)),
        Path::new()
            .circle(start, 3.6)
            .draw(fill(PAPER).edged(livery.text, 2.0)),
    ]
    .concat()
}

/// A dotted line, with a head `short` of its end.
pub fn route(course: &[Point], allegiance: Allegiance, short: f64) -> String {
    let [ref before @ .., from, end] = *course else {
        return String::new();
    };
    let tip = end - (end - from).unit() * short;
    let course = [before, &[from, tip - (end - from).unit() * 8.0]].concat();
    let ink = Livery::of(allegiance, 0).text;
    Path::new()
        .winding(&course, 9.0)
        .draw(line(ink, 3.6).dashed(0.0, 7.5))
        + &Path::new()
            .polygon(&head(from, tip, 14.0))
            .draw(fill(PAPER).edged(ink, 2.0))
}

/// A broad arrow.
pub fn approach(tail: Point, tip: Point, allegiance: Allegiance) -> String {
    let (along, livery) = (tip - tail, Livery::of(allegiance, 0));
    let side = [(0.0, 0.17), (0.58, 0.12), (0.56, 0.32)];
    let corner = |(x, y): (f64, f64)| tail + along * x + along.across() * y;
    let left = side.map(corner).into_iter();
    let right = side.map(|(x, y)| corner((x, -y))).into_iter().rev();
    let mut path = Path::new();
    path.polygon(
        &left
            .chain([tip])
            .chain(right)
            .chain([corner((0.12, 0.0))])
            .collect_vec(),
    );
    path.draw(line(PAPER, 4.5)) + &path.draw(livery.body())
}

impl Compass {
    /// One step this way across a square grid.
    pub(super) fn step(self) -> Point {
        match self {
            Self::North => point(0.0, -1.0),
            Self::NorthEast => point(1.0, -1.0),
            Self::East => point(1.0, 0.0),
            Self::SouthEast => point(1.0, 1.0),
            Self::South => point(0.0, 1.0),
            Self::SouthWest => point(-1.0, 1.0),
            Self::West => point(-1.0, 0.0),
            Self::NorthWest => point(-1.0, -1.0),
        }
    }
}
