//! Woods, hills, swamps and buildings on a grid.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};

use super::Window;
use crate::chart::draw::geometry::{Point, Rect, point, ripple, scatter};
use crate::chart::draw::ink::{BLACK, EARTH, Ink, LEAF, SEPIA, SHORE};
use crate::chart::draw::pen::{Path, fill, line, stamp};
use crate::chart::ground::Terrain;
use crate::chart::legend::Key;
use crate::chart::scenery::Strewn;
use crate::chart::stage::Stage;

/// A cell wider than this holds more than a counter.
const ROOMY: f64 = 56.0;

/// Tints each patch of terrain, and hachures the slopes of hills.
pub fn washes(window: &Window, stage: &mut Stage) {
    let lattice = &window.lattice;
    let present: BTreeSet<Terrain> = window.grid.terrain.iter().flatten().copied().collect();
    for terrain in present.into_iter().filter(|terrain| !terrain.is_water()) {
        let Some(wash) = terrain.look().wash else {
            continue;
        };
        let (mut patches, mut hachures) = (Path::new(), Path::new());
        for outline in lattice.patches(|place| window.terrain(lattice.clamp(place)) == terrain) {
            let outline = rounded(&outline, lattice.cell);
            patches.blob(&outline);
            if matches!(terrain, Terrain::Hill | Terrain::Mountain) {
                hachure(&outline, lattice.cell, &mut hachures);
            }
        }
        stage
            .ground
            .push(patches.draw(fill(wash).edged(wash.mixed(SEPIA, 0.22), 0.8)));
        stage
            .ground
            .push(hachures.draw(line(EARTH.mixed(wash, 0.25), 0.8)));
    }
}

/// Takes the corners off a patch, though not so far that a cell seems left out.
fn rounded(outline: &[Point], cell: f64) -> Vec<Point> {
    let sides = outline.iter().circular_tuple_windows();
    let points =
        sides.flat_map(|(a, b): (&Point, &Point)| [a.towards(*b, 0.22), a.towards(*b, 0.78)]);
    points
        .map(|at| at + ripple(at, cell * 0.8) * (cell * 0.06))
        .collect()
}

/// Short strokes up the slope from the foot of a hill.
fn hachure(foot: &[Point], cell: f64, path: &mut Path) {
    for (&before, &at, &after) in foot.iter().circular_tuple_windows() {
        let (from, to) = (before.towards(at, 0.5), at.towards(after, 0.5));
        let strokes = (from.distance(to) / 4.5).round().max(1.0);
        for share in (0..strokes as u32).map(|n| f64::from(n) / strokes) {
            let (a, b) = (from.towards(at, share), at.towards(to, share));
            let start = a.towards(b, share);
            path.through(&[
                start,
                start + (b - a).unit().across() * (cell * 0.14).min(9.0),
            ]);
        }
    }
}

/// Puts its sign on each cell whose terrain is `wanted`.
pub fn signs(window: &Window, stage: &mut Stage, wanted: fn(Terrain) -> bool) {
    let (lattice, cell) = (&window.lattice, window.lattice.cell);
    let mut signs: BTreeMap<Terrain, Vec<Point>> = BTreeMap::new();
    for place in lattice
        .places(0)
        .filter(|&place| window.is_detailed() && wanted(window.terrain(place)))
    {
        let (terrain, at) = (window.terrain(place), lattice.centre(place));
        let places = signs.entry(terrain).or_default();
        if terrain.is_built() {
            stage.room.shun(Rect::square(at, cell * 0.7), 70.0);
            places.push(at);
        } else if cell > ROOMY && terrain != Terrain::Hill {
            let clump = [point(0.0, -0.2), point(-0.21, 0.15), point(0.21, 0.17)];
            places.extend(clump.map(|offset| at + offset * cell));
        } else {
            places.push(at + scatter(place.0, place.1) * (cell * 0.06));
        }
    }
    for (terrain, places) in signs {
        let size = match terrain {
            _ if terrain.is_built() => cell * 0.88,
            Terrain::Hill => (cell * 0.6).min(40.0),
            _ if cell > ROOMY => cell * 0.42,
            _ => cell * 0.72,
        };
        stage.keys.extend(terrain.look().key(true));
        let glyph = terrain.look().glyph;
        if terrain.is_built() && cell > ROOMY {
            // On a battle's cut-out a building shows round the counter that holds it.
            stage.ground.push(stamp(glyph, &places, size));
        } else if !glyph.is_empty() {
            // In small batches, so that a replay can share those that no label disturbs.
            stage.strewn.extend(places.chunks(12).map(|places| Strewn {
                glyph,
                places: places.to_vec(),
                size,
            }));
        }
    }
}

/// A map too large for signs, in blocks of flat colour.
pub fn overview(window: &Window, stage: &mut Stage) {
    let lattice = &window.lattice;
    let block = (8.0 / lattice.cell).ceil() as i64;
    let (top, left) = lattice.first;
    // Water would break into dots if a block took just any cell's colour.
    let terrain_of = |row: i64, column: i64| {
        let mut cells =
            iproduct!(row..row + block, column..column + block).map(|place| window.terrain(place));
        cells
            .find(|terrain| terrain.is_water())
            .unwrap_or(window.terrain((row, column)))
    };
    let step = point(
        lattice.cell,
        lattice.centre((1, 0)).y - lattice.centre((0, 0)).y,
    );
    let mut areas: BTreeMap<Terrain, Path> = BTreeMap::new();
    for row in (top..top + lattice.rows).step_by(block as usize) {
        let blocks = (left..left + lattice.columns)
            .step_by(block as usize)
            .map(|column| terrain_of(row, column));
        let mut column = left;
        for (count, terrain) in blocks.dedup_with_count() {
            let wide = count as i64 * block;
            let size = point(step.x * wide as f64, step.y * block as f64);
            areas
                .entry(terrain)
                .or_default()
                .rect(Rect::new(lattice.centre((row, column)) - step * 0.5, size));
            column += wide;
        }
    }
    for (terrain, area) in areas {
        if let Some(ink) = flat_colour(terrain) {
            stage.ground.push(area.draw(fill(ink)));
            stage
                .keys
                .push(Key::new(terrain.look().word, Key::patch(fill(ink))));
        }
    }
}

/// With no sign to help, washes need to differ in depth as well as in hue.
fn flat_colour(terrain: Terrain) -> Option<Ink> {
    match terrain {
        _ if terrain.is_built() => Some(BLACK),
        Terrain::Trees | Terrain::Jungle => Some(LEAF),
        Terrain::Stream | Terrain::River => Some(SHORE),
        Terrain::Crossing => Some(EARTH),
        _ => terrain.look().wash,
    }
}
