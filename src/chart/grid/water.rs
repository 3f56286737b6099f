//! Joins cells of water into streams and creeks, and bridges them.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::Window;
use super::lattice::Place;
use crate::chart::draw::geometry::{Point, Rect, point, scatter};
use crate::chart::draw::ink::WATER;
use crate::chart::draw::pen::{Path, fill};
use crate::chart::ground::{Shape, Terrain};
use crate::chart::scenery::{bridge, creek, stream, water_key};
use crate::chart::stage::Stage;

impl Window<'_> {
    fn is_deep(&self, place: Place) -> bool {
        matches!(self.terrain(place), Terrain::Stream | Terrain::River)
    }

    /// The water that touches a cell: at a side, or else only at a corner.
    fn water_beside(&self, (row, column): Place) -> Vec<Place> {
        let wet = |place| self.terrain(place).is_water();
        let mut beside = self
            .lattice
            .neighbours((row, column))
            .filter(|&place| wet(place))
            .collect_vec();
        if self.lattice.shape == Shape::Square {
            let corners = [(1, 1), (1, -1), (-1, -1), (-1, 1)]
                .map(|(down, east)| (row + down, column + east));
            beside.extend(
                corners
                    .into_iter()
                    .filter(|&(r, c)| wet((r, c)) && !wet((row, c)) && !wet((r, column))),
            );
        }
        beside
    }

    /// A creek meets a stream once, at its end, not all along a shared bank.
    fn flows_past(&self, creek: Place, stream: Place) -> bool {
        if self.terrain(creek) != Terrain::Creek || !self.is_deep(stream) {
            return false;
        }
        let (deeps, shallows): (Vec<_>, Vec<_>) = self
            .water_beside(creek)
            .into_iter()
            .partition(|&place| self.is_deep(place));
        shallows.len() > 1 || shallows.len() == 1 && deeps.first() != Some(&stream)
    }

    fn joins(&self, place: Place) -> Vec<Place> {
        let mut joins = self.water_beside(place);
        joins.retain(|&other| !self.flows_past(place, other) && !self.flows_past(other, place));
        joins
    }

    /// A cell and, if it is water, the nearest of the same water, any of which may bear its name.
    pub(super) fn reach(&self, named: Place) -> Vec<Place> {
        let water = self.terrain(named);
        if !water.is_water() || water == Terrain::Crossing {
            return vec![named];
        }
        let onward = |&place: &Place| {
            let joins = self.joins(place).into_iter();
            joins.filter(move |&next| [water, Terrain::Crossing].contains(&self.terrain(next)))
        };
        pathfinding::prelude::bfs_reach(named, onward)
            .take(7)
            .filter(|&place| self.terrain(place) == water)
            .collect()
    }

    /// A crossing is as broad as the water that it crosses.
    fn is_broad(&self, place: Place) -> bool {
        let crossing = self.terrain(place) == Terrain::Crossing;
        self.is_deep(place)
            || crossing
                && self
                    .water_beside(place)
                    .into_iter()
                    .any(|other| self.is_deep(other))
    }

    /// A little off the cell's centre, so that no stream is ruler-straight.
    fn midstream(&self, place: Place) -> Point {
        let stray = if self.terrain(place) == Terrain::Crossing {
            0.0
        } else {
            0.11
        };
        self.lattice.centre(place) + scatter(place.0, place.1) * (self.lattice.cell * stray)
    }

    /// Where water that ends at the window's edge runs off it.
    fn outfall(&self, place: Place, from: Option<Point>) -> Option<Point> {
        let (lattice, at) = (&self.lattice, self.lattice.centre(place));
        let onward = |to: &Point| from.map_or(0.0, |from| (*to - at).dot(at - from));
        let beyond = lattice
            .neighbours(place)
            .filter(|&other| !lattice.holds(other));
        let outfall = beyond
            .map(|other| lattice.centre(other))
            .max_by(|a, b| onward(a).total_cmp(&onward(b)));
        outfall.map(|to| at.towards(to, 1.4))
    }
}

pub fn courses(window: &Window, stage: &mut Stage) {
    let lattice = &window.lattice;
    let (mut broad, mut narrow, mut pools) = (Path::new(), Path::new(), Path::new());
    let mut kinds = BTreeSet::new();
    for place in lattice
        .places(0)
        .filter(|&place| window.terrain(place).is_water())
    {
        kinds.insert(window.terrain(place));
        let (at, is_broad) = (window.midstream(place), window.is_broad(place));
        let halfway = |other: Place| at.towards(window.midstream(other), 0.5);
        let (main, creeks): (Vec<_>, Vec<_>) = window
            .joins(place)
            .into_iter()
            .partition(|&other| !is_broad || window.is_broad(other));
        let mut ends = main.into_iter().map(halfway).collect_vec();
        if ends.len() < 2 {
            ends.extend(window.outfall(place, ends.first().copied()));
        }
        let course = if is_broad { &mut broad } else { &mut narrow };
        match ends[..] {
            [] => _ = course.through(&[at, at + point(0.2, 0.0)]),
            [from, to] => _ = course.curve(from, at, to),
            _ => ends.iter().for_each(|&end| _ = course.through(&[at, end])),
        }
        for mouth in creeks {
            narrow.through(&[at, halfway(mouth)]);
        }
        pool(window, place, &mut pools);
        stage.room.shun(Rect::square(at, lattice.cell * 0.4), 3.0);
    }
    stage.ground.extend([
        creek(&narrow, (lattice.cell * 0.11).max(2.4)),
        stream(&broad, lattice.cell * 0.46),
        pools.draw(fill(WATER)),
    ]);
    stage.keys.extend(kinds.into_iter().filter_map(water_key));
}

/// Fills the gap between cells of deep water that meet at a corner.
fn pool(window: &Window, (row, column): Place, pools: &mut Path) {
    let around = window.lattice.neighbours((row, column)).collect_vec();
    let rings = match (window.lattice.shape, &around[..]) {
        (Shape::Square, &[east, south, ..]) => {
            vec![vec![(row, column), east, (row + 1, column + 1), south]]
        }
        (Shape::Hex, &[east, south_east, south_west, ..]) => {
            vec![
                vec![(row, column), east, south_east],
                vec![(row, column), south_east, south_west],
            ]
        }
        _ => Vec::new(),
    };
    for ring in rings
        .iter()
        .filter(|ring| ring.iter().all(|&place| window.is_deep(place)))
    {
        pools.polygon(
            &ring
                .iter()
                .map(|&place| window.midstream(place))
                .collect_vec(),
        );
    }
}

/// A bridge lies along its road, or else square to the water.
pub fn bridges(window: &Window, roads: &[(Point, Point)], stage: &mut Stage) {
    const MOST_BRIDGES: usize = 500;
    let lattice = &window.lattice;
    let crossings = lattice
        .places(0)
        .filter(|&place| window.terrain(place) == Terrain::Crossing);
    for place in crossings.take(MOST_BRIDGES) {
        let at = lattice.centre(place);
        let over = roads
            .iter()
            .filter(|(from, to)| from.distance(at) + at.distance(*to) < from.distance(*to) + 0.01);
        let road = over
            .take(2)
            .map(|&(from, to)| (to - from).unit())
            .reduce(|a, b| if a.dot(b) < 0.0 { a - b } else { a + b });
        let flow = match window.joins(place)[..] {
            [a, b, ..] => lattice.centre(a) - lattice.centre(b),
            [a] => lattice.centre(a) - at,
            [] => point(0.0, 1.0),
        };
        stage
            .ground
            .push(bridge(at, road.unwrap_or(flow.across()), lattice.cell));
        stage.room.shun(Rect::square(at, lattice.cell * 0.7), 50.0);
    }
}
