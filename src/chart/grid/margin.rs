//! Round a grid: row letters, column numbers and entry points.

use super::Window;
use super::lattice::{Lattice, Place, place};
use crate::chart::draw::geometry::{ORIGIN, Point, Rect, point};
use crate::chart::draw::ink::{SEPIA, WHITE};
use crate::chart::draw::lettering::{Align, Label, Type, bold, roman};
use crate::chart::draw::pen::{Path, fill};
use crate::chart::forces::Livery;
use crate::chart::ground::{Entry, Grid};
use crate::chart::legend::Key;
use crate::chart::model::Allegiance;
use crate::chart::stage::Stage;

const REFERENCE: Type = roman(17.0, SEPIA);
/// The depth of the band of column numbers.
const BAND: f64 = 28.0;
/// The depth of an entry point's tab.
const TAB: f64 = 36.0;
const MOST_ENTRIES: usize = 100;

/// A, B … Z, AA, AB …
fn row_letters(row: i64) -> String {
    let letter = char::from(b'A' + row.rem_euclid(26) as u8);
    if row < 26 {
        letter.into()
    } else {
        format!("{}{letter}", row_letters(row / 26 - 1))
    }
}

/// The width of the band of row letters.
fn side_band(lattice: &Lattice) -> f64 {
    14.0 + 14.0 * row_letters(lattice.first.0 + lattice.rows - 1).len() as f64
}

/// The way out of the window from a cell on its edge.
fn outward(lattice: &Lattice, (row, column): Place) -> Option<Point> {
    let ways = [(-1, 0), (1, 0), (0, -1), (0, 1)];
    let way = ways
        .into_iter()
        .find(|(down, east)| !lattice.holds((row + down, column + east)));
    way.map(|(down, east)| point(east as f64, down as f64))
}

fn shown<'a>(grid: &'a Grid, lattice: &Lattice) -> impl Iterator<Item = &'a Entry> {
    grid.entries
        .iter()
        .filter(|entry| lattice.holds(place(entry.at)))
        .take(MOST_ENTRIES)
}

/// How much margin each side of the frame needs.
pub fn widths(grid: &Grid, lattice: &Lattice) -> Rect {
    let tabs = |x, y| {
        let used = shown(grid, lattice)
            .any(|entry| outward(lattice, place(entry.at)) == Some(point(x, y)));
        if used { TAB } else { 0.0 }
    };
    let side = side_band(lattice) + 8.0;
    Rect {
        left: side + tabs(-1.0, 0.0),
        top: BAND + tabs(0.0, -1.0),
        right: side + tabs(1.0, 0.0),
        bottom: BAND + 8.0 + tabs(0.0, 1.0),
    }
}

/// Letters every row and column, or every 2nd, 5th, 10th… if they would touch.
pub fn references(lattice: &Lattice, stage: &mut Stage) {
    let ((top, left), frame) = (lattice.first, stage.frame);
    let every = |needed: f64| {
        [1, 2, 5, 10, 20, 50]
            .into_iter()
            .find(|&n| n as f64 * lattice.cell >= needed)
            .unwrap_or(100)
    };
    let mut drawing = String::new();
    let mut letter =
        |text: &str, at| drawing += &REFERENCE.line(text, 200.0).draw(at, Align::Centre);

    let step = every(REFERENCE.width(&(left + lattice.columns).to_string()) + 5.0);
    for column in (left..left + lattice.columns).filter(|column| (column + 1) % step == 0) {
        // Each number stands by the nearest hex of its column.
        for (row, y) in [
            (top, frame.top - 16.0),
            (top + lattice.rows - 1, frame.bottom + 17.0),
        ] {
            letter(
                &(column + 1).to_string(),
                point(lattice.centre((row, column)).x, y),
            );
        }
    }
    let (step, out) = (every(22.0), side_band(lattice) / 2.0 + 3.0);
    for row in (top..top + lattice.rows).filter(|row| row % step == 0) {
        for x in [frame.left - out, frame.right + out] {
            letter(&row_letters(row), point(x, lattice.centre((row, left)).y));
        }
    }
    stage.margin.push(drawing);
}

/// A tab that points `inward`, with a letter or two on it.
fn tab(at: Point, inward: Point, letters: &str, allegiance: Allegiance) -> String {
    let livery = Livery::of(allegiance, 0);
    // The enemy's are hollow, to be told from one's own without colour.
    let (body, ink) = match allegiance {
        Allegiance::Enemy => (fill(WHITE).edged(livery.text, 2.2), livery.text),
        _ => (livery.body(), livery.symbol),
    };
    let shape = [
        (-13.0, -13.0),
        (9.0, -13.0),
        (19.0, 0.0),
        (9.0, 13.0),
        (-13.0, 13.0),
    ];
    let corners = shape.map(|(along, across)| at + inward * along + inward.across() * across);
    let size = if letters.chars().count() > 1 {
        14.0
    } else {
        19.0
    };
    Path::new().polygon(&corners).draw(body)
        + &bold(size, ink).line(letters, 40.0).draw(at, Align::Centre)
}

pub fn entries(window: &Window, stage: &mut Stage) {
    let (lattice, frame) = (&window.lattice, stage.frame);
    let mut tabs: Vec<Rect> = Vec::new();
    for entry in shown(window.grid, lattice) {
        let centre = lattice.centre(place(entry.at));
        let way = outward(lattice, place(entry.at));
        let at = way.map_or(centre, |way| {
            let band = if way.y == 0.0 {
                side_band(lattice)
            } else {
                BAND
            };
            frame.nearest(centre + way * lattice.cell * 2.0) + way * (band + 19.0)
        });
        let space = Rect::square(at, 25.0);
        let is_clear = !tabs.iter().any(|tab| tab.overlaps(&space));
        let is_lettered = is_clear && entry.name.chars().count() <= 2;
        if is_clear {
            let letters = if is_lettered { &entry.name } else { "" };
            stage.margin.push(tab(
                at,
                way.unwrap_or(point(0.0, -1.0)) * -1.0,
                letters,
                entry.allegiance,
            ));
            stage.room.take(space);
            tabs.push(space);
        }
        if !is_lettered {
            let name =
                bold(17.0, Livery::of(entry.allegiance, 0).text).wrapped(&entry.name, 150.0, 2);
            stage.names.push((
                Label::new(name),
                vec![Rect::square(centre, lattice.cell * 0.6)],
            ));
        }
    }
    if let Some(first) = shown(window.grid, lattice).next() {
        let sign = tab(
            ORIGIN - point(3.0, 0.0),
            point(0.9, 0.0),
            "",
            first.allegiance,
        );
        stage.keys.push(Key::new("Entry point", sign));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_lettered_as_a_spreadsheet_letters_columns() {
        assert_eq!(
            [0, 25, 26, 701, 702, 999].map(row_letters),
            ["A", "Z", "AA", "ZZ", "AAA", "ALL"]
        );
    }
}
