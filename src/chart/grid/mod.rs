//! Draws a map of squares or hexes.

mod land;
mod lattice;
mod margin;
mod water;

use std::collections::BTreeSet;

use itertools::Itertools;

use self::lattice::{Lattice, Place, place};
use super::draw::geometry::{Point, Rect, point};
use super::draw::ink::{BLACK, Ink, PAPER, RULE, SEPIA, SHORE};
use super::draw::lettering::{Label, WIDEST_LABEL, bold, italic, roman};
use super::draw::pen::{Path, fill, line};
use super::draw::room::Room;
use super::ground::{Grid, Name, Shape, Terrain};
use super::legend::{HEADING, Key};
use super::scenery;
use super::stage::{PAGE, SMALL_PAGE, Stage};

/// In a cell narrower than this there is room only for a wash of colour.
const SMALLEST_SIGN: f64 = 17.0;
const MOST_NAMES: usize = 200;

/// A grid, and where it lies on the page.
struct Window<'a> {
    grid: &'a Grid,
    lattice: Lattice,
}

impl Window<'_> {
    fn terrain(&self, (row, column): Place) -> Terrain {
        let (top, left) = self.lattice.first;
        let row = usize::try_from(row - top)
            .ok()
            .and_then(|row| self.grid.terrain.get(row));
        let cell = row
            .zip(usize::try_from(column - left).ok())
            .and_then(|(row, column)| row.get(column));
        cell.copied().unwrap_or_default()
    }

    fn is_detailed(&self) -> bool {
        self.lattice.cell >= SMALLEST_SIGN
    }
}

pub fn stage(grid: &Grid, scanned: bool) -> Stage {
    let (lattice, extent) = fit(grid);
    let window = Window { grid, lattice };
    let frame = lattice.frame();
    let mut stage = Stage {
        extent,
        frame,
        scan: scanned.then(|| whole_map(grid, &lattice)),
        ground: Vec::new(),
        margin: Vec::new(),
        strewn: Vec::new(),
        landmarks: Vec::new(),
        room: Room::new(frame.grown(-3.0)),
        names: Vec::new(),
        keys: Vec::new(),
        scale: None,
        unlettered: 0,
        counter: (lattice.cell - 2.0)
            .min(12.0 + lattice.cell * 0.55)
            .clamp(22.0, 48.0),
        sites: Box::new(lattice),
    };
    if scanned {
        stage.ground.push(rules(&lattice, SEPIA));
        land::signs(&window, &mut stage, Terrain::is_built);
    } else if window.is_detailed() {
        land::washes(&window, &mut stage);
        stage.ground.push(rules(&lattice, RULE));
        water::courses(&window, &mut stage);
        let roads = roads(&window, &mut stage);
        water::bridges(&window, &roads, &mut stage);
        land::signs(&window, &mut stage, |_| true);
    } else {
        land::overview(&window, &mut stage);
        roads(&window, &mut stage);
    }
    veil(&window, &mut stage);
    margin::references(&lattice, &mut stage);
    margin::entries(&window, &mut stage);
    let names = grid
        .names
        .iter()
        .filter(|name| lattice.holds(place(name.at)));
    stage.unlettered += names.clone().count().saturating_sub(MOST_NAMES);
    stage
        .names
        .extend(names.take(MOST_NAMES).map(|name| caption(name, &window)));
    stage
}

/// Fills the page's width if it can. A large map widens the page, up to a
/// point, before its cells shrink. Also gives the page's extent.
fn fit(grid: &Grid) -> (Lattice, Point) {
    let mut lattice = Lattice::new(grid);
    let span = lattice.frame().size();
    let rim = margin::widths(grid, &lattice);
    let filling = ((PAGE - rim.left - rim.right) / span.x)
        .min(900.0 / span.y)
        .min(84.0);
    lattice.cell = filling.max((1560.0 / span.x.max(span.y)).min(26.0));
    let size = span * lattice.cell;
    let used = rim.left + size.x + rim.right;
    let width = used.max(SMALL_PAGE).round();
    lattice.origin = point(rim.left + (width - used) / 2.0, HEADING + rim.top);
    (lattice, point(width, lattice.frame().bottom + rim.bottom))
}

fn whole_map(grid: &Grid, lattice: &Lattice) -> Rect {
    let whole = Lattice {
        first: (0, 0),
        ..*lattice
    };
    let corner = lattice.origin + (lattice.centre((0, 0)) - whole.centre((0, 0)));
    Rect::new(
        corner,
        lattice.span(grid.rows.max(1).into(), grid.columns.max(1).into()),
    )
}

/// The lines between cells.
fn rules(lattice: &Lattice, ink: Ink) -> String {
    let (mut path, frame) = (Path::new(), lattice.frame());
    match lattice.shape {
        _ if lattice.cell < SMALLEST_SIGN => {}
        Shape::Square => {
            for x in (1..lattice.columns).map(|n| frame.left + n as f64 * lattice.cell) {
                path.through(&[point(x, frame.top), point(x, frame.bottom)]);
            }
            for y in (1..lattice.rows).map(|n| frame.top + n as f64 * lattice.cell) {
                path.through(&[point(frame.left, y), point(frame.right, y)]);
            }
        }
        // Each hex draws three sides, and its neighbours the rest.
        Shape::Hex => lattice.places(1).for_each(|place| {
            path.through(lattice.outline(place).get(..4).unwrap_or_default());
        }),
    }
    path.draw(line(ink, 0.8))
}

/// Draws the roads, and gives their straight stretches.
fn roads(window: &Window, stage: &mut Stage) -> Vec<(Point, Point)> {
    const MOST_STRETCHES: usize = 20_000;
    let (lattice, frame) = (&window.lattice, stage.frame);
    let (mut path, mut stretches) = (Path::new(), Vec::new());
    let uses = window
        .grid
        .roads
        .iter()
        .flatten()
        .map(|&cell| place(cell))
        .counts();
    for road in &window.grid.roads {
        let mut course = road
            .iter()
            .map(|&cell| lattice.centre(place(cell)))
            .dedup()
            .collect_vec();
        if !Rect::bounding(course.iter().copied())
            .grown(1.0)
            .overlaps(&frame)
            || stretches.len() > MOST_STRETCHES
        {
            continue;
        }
        // A road that ends at the edge, and not at another road, goes on to somewhere.
        for last in [road.last(), road.first()] {
            if let [.., before, end] = course[..]
                && last.is_some_and(|cell| uses[&place(*cell)] == 1)
            {
                let onward = end + (end - before).unit() * (lattice.cell * 1.05);
                course.extend((!frame.holds(onward)).then_some(onward));
            }
            course.reverse();
        }
        path.winding(&course, lattice.cell * 0.4);
        stretches.extend(course.into_iter().tuple_windows::<(_, _)>());
    }
    if !path.is_empty() {
        stage
            .ground
            .push(scenery::road(&path, (lattice.cell * 0.19).clamp(2.0, 10.0)));
        stage.keys.push(scenery::road_key());
    }
    for &(from, to) in &stretches {
        stage.room.shun_line(from, to, 1.5);
    }
    stretches
}

/// Greys the ground that was out of view.
fn veil(window: &Window, stage: &mut Stage) {
    if window.grid.in_view.is_empty() || window.lattice.cell < 6.0 {
        return;
    }
    let lattice = &window.lattice;
    let seen: BTreeSet<Place> = window
        .grid
        .in_view
        .iter()
        .map(|&cell| place(cell))
        .collect();
    let mut path = Path::new();
    for outline in lattice.patches(|place| !seen.contains(&lattice.clamp(place))) {
        path.polygon(&outline);
    }
    let grey = fill(Ink(0x4a, 0x48, 0x4c))
        .sheer(0.15)
        .edged(SEPIA.mixed(PAPER, 0.25), 1.2)
        .dashed(4.0, 3.0);
    if !path.is_empty() {
        stage.ground.push(path.draw(grey));
        stage.keys.push(Key::new("Out of view", Key::patch(grey)));
    }
}

fn caption(name: &Name, window: &Window) -> (Label, Vec<Rect>) {
    let terrain = window.terrain(place(name.at));
    let set_in = match terrain {
        Terrain::Town | Terrain::Fort => bold(19.0, BLACK),
        Terrain::Village => roman(19.0, BLACK),
        Terrain::Farm | Terrain::Crossing => roman(16.5, BLACK),
        Terrain::Stream | Terrain::River | Terrain::Creek | Terrain::Swamp => italic(17.0, SHORE),
        _ => italic(17.0, SEPIA),
    };
    let note = italic(15.0, SEPIA).line(&name.note, WIDEST_LABEL);
    let label = Label::new(
        set_in
            .wrapped(&name.text, 150.0, 2)
            .into_iter()
            .chain([note]),
    );
    let lattice = &window.lattice;
    let spot = |place| Rect::square(lattice.centre(place), (lattice.cell * 0.76).max(4.0));
    (
        label,
        window.reach(place(name.at)).into_iter().map(spot).collect(),
    )
}
