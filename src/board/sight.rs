//! Lines of sight over squares.

use std::cmp::Ordering;

use super::Cell;

/// The squares whose inside the line between two centres passes through. The two ends are not
/// among them, nor is a square that the line touches only at a corner.
pub fn between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (south, east) = from.towards(to);
    let (high, wide) = (i64::from(south.abs()), i64::from(east.abs()));
    let (mut rows, mut columns, mut here) = (0, 0, from);
    std::iter::from_fn(move || {
        if here == to {
            return None;
        }
        // The line leaves row `rows` at (2 rows + 1) / 2 high of its length, and likewise a column.
        let first = ((2 * rows + 1) * wide).cmp(&((2 * columns + 1) * high));
        let (down, across) = (first != Ordering::Greater, first != Ordering::Less);
        rows += i64::from(down);
        columns += i64::from(across);
        here = here.offset(
            south.signum() as i16 * i16::from(down),
            east.signum() as i16 * i16::from(across),
        )?;
        (here != to).then_some(here)
    })
}
