//! Finding what stands near a cell without looking at everything.

use std::iter::successors;

use rustc_hash::FxHashMap;

use super::{Cell, Topology};

/// The side of a bucket, in cells.
const SIDE: u16 = 8;
/// So few are quicker to look through than to sort into buckets.
const FEW: usize = 24;
/// Further than any two cells are apart.
const ANYWHERE: u32 = u32::MAX;

/// Things by where they stand. Results come in no order that may reach an output.
#[derive(Clone, Debug)]
pub struct Nearby<T> {
    /// Sorted by bucket, if there are buckets.
    items: Vec<(Cell, T)>,
    buckets: FxHashMap<(u16, u16), (usize, usize)>,
}

fn bucket(cell: Cell) -> (u16, u16) {
    (cell.row / SIDE, cell.column / SIDE)
}

impl<T> FromIterator<(Cell, T)> for Nearby<T> {
    fn from_iter<I: IntoIterator<Item = (Cell, T)>>(items: I) -> Self {
        let mut items: Vec<(Cell, T)> = items.into_iter().collect();
        let mut buckets = FxHashMap::default();
        if items.len() > FEW {
            items.sort_by_key(|(cell, _)| bucket(*cell));
            for (index, (cell, _)) in items.iter().enumerate() {
                buckets.entry(bucket(*cell)).or_insert((index, index)).1 = index + 1;
            }
        }
        Self { items, buckets }
    }
}

impl FromIterator<Cell> for Nearby<()> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().map(|cell| (cell, ())).collect()
    }
}

impl<T> Nearby<T> {
    /// Everything within `range` rows and columns. No topology reaches further in as many steps.
    pub fn around(&self, centre: Cell, range: u32) -> impl Iterator<Item = (Cell, &T)> {
        let reach = u16::try_from(range).unwrap_or(u16::MAX);
        let span = |middle: u16| {
            middle.saturating_sub(reach) / SIDE..middle.saturating_add(reach) / SIDE + 1
        };
        let (mut rows, columns) = (span(centre.row), span(centre.column));
        let mut unsorted = &self.items[..0];
        if rows.len() * columns.len() >= self.buckets.len() {
            (rows, unsorted) = (0..0, &self.items);
        }
        rows.flat_map(move |row| columns.clone().map(move |column| (row, column)))
            .filter_map(|key| self.buckets.get(&key))
            .flat_map(|&(start, end)| &self.items[start..end])
            .chain(unsorted)
            .filter(move |(cell, _)| Topology::Eight.distance(centre, *cell) <= range)
            .map(|(cell, item)| (*cell, item))
    }

    /// The nearest that is `wanted`: in steps, then as the crow flies, then in reading order.
    pub fn nearest(
        &self,
        topology: Topology,
        centre: Cell,
        wanted: impl Fn(Cell, &T) -> bool,
    ) -> Option<(Cell, &T)> {
        self.nearest_within(ANYWHERE, topology, centre, wanted)
    }

    /// The same, without looking more than `furthest` steps away.
    pub fn nearest_within(
        &self,
        furthest: u32,
        topology: Topology,
        centre: Cell,
        wanted: impl Fn(Cell, &T) -> bool,
    ) -> Option<(Cell, &T)> {
        let steps = |cell| topology.distance(centre, cell);
        // Once a search would take in every bucket, it may as well be the last.
        let widen = |range: u32| {
            let covers_all = (range / u32::from(SIDE)).pow(2) as usize >= self.buckets.len();
            if covers_all {
                furthest
            } else {
                range.min(furthest)
            }
        };
        let wider = |&range: &u32| (range < furthest).then(|| widen(2 * range));
        successors(Some(widen(SIDE.into())), wider).find_map(|range| {
            self.around(centre, range)
                .filter(|(cell, item)| steps(*cell) <= range && wanted(*cell, item))
                .min_by_key(|&(cell, _)| (steps(cell), centre.crow_flight(cell), cell))
        })
    }
}
