//! Least-cost routes. A search looks only at the ground that it must.

use std::collections::VecDeque;

use pathfinding::prelude::{astar, dijkstra_reach};

use super::{Board, Cell, Topology};

impl<T> Board<T> {
    /// The cheapest way, as the cells after `from`, with its cost. `step` prices a step between
    /// neighbours, or bars it, and never asks less than `cheapest`. Among equals the route keeps
    /// nearest the straight line. Failure costs a search of all that can be reached, so ask
    /// [`Regions`] first on a large map.
    ///
    /// The way is cut short `lookahead` cells from the start, at the most promising cell there.
    pub fn route(
        &self,
        from: Cell,
        to: Cell,
        lookahead: u32,
        cheapest: u32,
        step: impl Fn(Cell, Cell) -> Option<u32>,
    ) -> Option<(Vec<Cell>, u32)> {
        // The cost is kept in the high bits and the straying in the low, so the cost comes first.
        const COST: u32 = 64;
        let onward = |&here: &Cell| {
            let step = &step;
            self.neighbours(here).filter_map(move |next| {
                let stray = self.topology().stray(from, to, next);
                Some((
                    next,
                    u128::from(step(here, next)?) << COST | u128::from(stray),
                ))
            })
        };
        let at_least =
            |&cell: &Cell| (u128::from(self.distance(cell, to)) * u128::from(cheapest)) << COST;
        let is_end = |&cell: &Cell| cell == to || self.distance(from, cell) >= lookahead;
        let (mut cells, cost) = astar(&from, onward, at_least, is_end)?;
        cells.remove(0);
        Some((cells, u32::try_from(cost >> COST).unwrap_or(u32::MAX)))
    }

    /// Every cell that can be reached, with its cost, cheapest first and `from` among them. The
    /// search goes only as far as it is read.
    pub fn spread(
        &self,
        from: Cell,
        step: impl Fn(Cell, Cell) -> Option<u32>,
    ) -> impl Iterator<Item = (Cell, u32)> {
        let onward = move |&here: &Cell| {
            let priced = |next| Some((next, u64::from(step(here, next)?)));
            self.neighbours(here).filter_map(priced).collect::<Vec<_>>()
        };
        dijkstra_reach(&from, onward).map(|reached| {
            (
                reached.node,
                u32::try_from(reached.total_cost).unwrap_or(u32::MAX),
            )
        })
    }

    /// For every cell in reading order, the nearest of `sources` and the steps to it, if any can be
    /// reached. `onward` gives the cells one step from another. A tie goes to the earlier source.
    pub fn flood<I: Iterator<Item = Cell>>(
        &self,
        sources: impl Iterator<Item = Cell>,
        onward: impl Fn(Cell) -> I,
    ) -> Vec<Option<(Cell, u32)>> {
        let mut nearest = vec![None; self.area()];
        let mut open: VecDeque<_> = sources.map(|source| (source, source, 0)).collect();
        while let Some((cell, source, steps)) = open.pop_front() {
            if let Some(index) = self.index(cell).filter(|&index| nearest[index].is_none()) {
                nearest[index] = Some((source, steps));
                open.extend(onward(cell).map(|next| (next, source, steps + 1)));
            }
        }
        nearest
    }

    /// Divides the map by what can be reached from where. `joins` must be the same both ways.
    pub fn regions(&self, joins: impl Fn(Cell, Cell) -> bool) -> Regions {
        let mut regions = Regions {
            columns: self.columns(),
            labels: vec![0; self.area()],
        };
        let mut open = Vec::new();
        for (start, label) in self.cells().zip(1..) {
            regions.claim(start, label, &mut open);
            while let Some(here) = open.pop() {
                for next in self.neighbours(here) {
                    if regions.label(next) == Some(0) && joins(here, next) {
                        regions.claim(next, label, &mut open);
                    }
                }
            }
        }
        regions
    }
}

/// The parts of a map that are cut off from each other.
#[derive(Clone, Debug)]
pub struct Regions {
    columns: u16,
    labels: Vec<u32>,
}

impl Regions {
    pub fn are_joined(&self, one: Cell, other: Cell) -> bool {
        self.label(one).is_some() && self.label(one) == self.label(other)
    }

    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row) * usize::from(self.columns) + usize::from(cell.column)
    }

    fn label(&self, cell: Cell) -> Option<u32> {
        let label = self.labels.get(self.index(cell)).copied();
        label.filter(|_| cell.column < self.columns)
    }

    fn claim(&mut self, cell: Cell, label: u32, open: &mut Vec<Cell>) {
        let index = self.index(cell);
        if self.labels[index] == 0 {
            self.labels[index] = label;
            open.push(cell);
        }
    }
}

/// Ranks a square by how well it keeps to the line between two others: the less the better.
pub fn crookedness(from: Cell, to: Cell, cell: Cell) -> (u64, u64) {
    (Topology::Eight.stray(from, to, cell), cell.crow_flight(to))
}
