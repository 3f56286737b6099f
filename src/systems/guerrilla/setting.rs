//! The country: its ground, its names, and what it costs to cross.

use std::sync::OnceLock;

use pathfinding::prelude::{build_path, dijkstra_all};
use serde::{Deserialize, Serialize};

use super::tables::{Pace, Tables};
use super::troops::Side;
use crate::board::{Board, Cell, Legend, Nearby, Places, Regions};
use crate::chart;
use crate::engine::CommanderId;
use crate::orders::Names;

/// A day's marching, in a unit that every likely rate divides.
pub const DAY: u32 = 720_720;
/// How many cells longer than the straight way a way round the enemy may be.
const LONGEST_DETOUR: u32 = 30;
/// How many cells beyond a day's march routed troops look for their way.
const FUGITIVES_FORESIGHT: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Open,
    Woods,
    Hills,
    Village,
    Town,
    River,
    Bridge,
}

impl Legend for Terrain {
    const KINDS: &'static [(Self, char, &'static str, chart::Terrain)] = &[
        (Self::Open, '.', "open ground", chart::Terrain::Open),
        (Self::Woods, 'T', "woods", chart::Terrain::Trees),
        (Self::Hills, '^', "hills", chart::Terrain::Hill),
        (Self::Village, 'V', "village", chart::Terrain::Village),
        (Self::Town, 'O', "town", chart::Terrain::Town),
        (Self::River, '~', "river", chart::Terrain::River),
        (Self::Bridge, '=', "bridge", chart::Terrain::Crossing),
    ];
}

impl Terrain {
    pub fn is_cover(self) -> bool {
        matches!(self, Self::Woods | Self::Hills)
    }

    pub fn is_settlement(self) -> bool {
        matches!(self, Self::Village | Self::Town)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Setting {
    pub board: Board<Terrain>,
    pub places: Places,
    pub tables: Tables,
    pub last_day: u32,
    /// The towns that the French must hold at the end of it.
    pub objective: u32,
    /// The commanders-in-chief, allied and French.
    pub chiefs: [CommanderId; 2],
    #[serde(skip)]
    pub surveys: Surveys,
}

/// What is worked out from the map when it is first wanted.
#[derive(Default)]
pub struct Surveys {
    towns: OnceLock<Vec<Cell>>,
    settlements: OnceLock<Nearby<()>>,
    names: OnceLock<Names>,
    banks: OnceLock<Regions>,
    networks: OnceLock<Regions>,
}

impl Setting {
    pub fn chief(&self, side: Side) -> CommanderId {
        self.chiefs[side as usize]
    }

    pub fn towns(&self) -> &[Cell] {
        self.surveys.towns.get_or_init(|| {
            let is_town = |cell: &Cell| self.board.at(*cell) == Terrain::Town;
            self.board.cells().filter(is_town).collect()
        })
    }

    pub fn is_settlement(&self, cell: Cell) -> bool {
        self.board.at(cell).is_settlement()
    }

    pub fn is_passable(&self, cell: Cell) -> bool {
        self.board
            .get(cell)
            .is_some_and(|ground| ground != Terrain::River)
    }

    /// The places, also as a dispatch writes them, since players copy that.
    pub fn names(&self) -> &Names {
        self.surveys.names.get_or_init(|| {
            let mut names = self.places.names().clone();
            for (name, cell) in self.places.iter() {
                names.alias(&format!("{name} {cell}"), name);
            }
            names
        })
    }

    /// "Lerma", or "C4" where there is no name.
    pub fn name(&self, cell: Cell) -> String {
        let name = self.places.name_at(cell);
        name.map_or_else(|| cell.to_string(), str::to_owned)
    }

    /// "Lerma (F6)", or "C4" where there is no name.
    pub fn describe(&self, cell: Cell) -> String {
        self.places.describe(cell)
    }

    /// "at Lerma (F6)", "in the hills at C4"
    pub fn whereabouts(&self, cell: Cell) -> String {
        let ground = match self.board.at(cell) {
            _ if self.places.name_at(cell).is_some() => "",
            _ if self.board.is_road(cell) => "on the road ",
            Terrain::Woods => "in the woods ",
            Terrain::Hills => "in the hills ",
            Terrain::Village => "in the village ",
            Terrain::Town => "in the town ",
            _ => "",
        };
        format!("{ground}at {}", self.describe(cell))
    }

    /// The share of a day that one step takes. Rivers are crossed only at bridges.
    pub fn step_time(&self, pace: Pace, from: Cell, to: Cell) -> Option<u32> {
        let rate = match self.board.at(to) {
            Terrain::River => return None,
            _ if self.board.is_road(from) && self.board.is_road(to) => pace.road,
            ground if ground.is_cover() => pace.rough,
            _ => pace.open,
        };
        DAY.checked_div(rate)
    }

    pub fn can_reach(&self, from: Cell, to: Cell) -> bool {
        let joins = |one, other| self.is_passable(one) && self.is_passable(other);
        let banks = self.surveys.banks.get_or_init(|| self.board.regions(joins));
        banks.are_joined(from, to)
    }

    /// The quickest way, round the cells to be avoided if there is one.
    pub fn route(
        &self,
        pace: Pace,
        from: Cell,
        to: Cell,
        avoid: impl Fn(Cell) -> bool,
    ) -> Option<Vec<Cell>> {
        self.across_country(pace, (from, to), u32::MAX, avoid)
    }

    /// The same for troops in rout, who need only the start of a long way.
    pub fn flight(
        &self,
        pace: Pace,
        from: Cell,
        home: Cell,
        avoid: impl Fn(Cell) -> bool,
    ) -> Option<Vec<Cell>> {
        self.across_country(
            pace,
            (from, home),
            pace.fastest() + FUGITIVES_FORESIGHT,
            avoid,
        )
    }

    fn across_country(
        &self,
        pace: Pace,
        (from, to): (Cell, Cell),
        lookahead: u32,
        avoid: impl Fn(Cell) -> bool,
    ) -> Option<Vec<Cell>> {
        let quickest = DAY.checked_div(pace.fastest())?;
        let step = |here, next| self.step_time(pace, here, next);
        self.can_reach(from, to)
            .then(|| self.wary_way((from, to), lookahead, quickest, step, avoid))?
    }

    /// The shortest road, round the cells to be avoided if there is one.
    pub fn road(&self, from: Cell, to: Cell, avoid: impl Fn(Cell) -> bool) -> Option<Vec<Cell>> {
        let step = |_, next| self.board.is_road(next).then_some(1);
        self.share_a_road(from, to)
            .then(|| self.wary_way((from, to), u32::MAX, 1, step, avoid))?
    }

    /// The shortest road from `start` to any cell on its roads, both ends included. One search
    /// serves every messenger.
    pub fn roads_from(&self, start: Cell) -> impl Fn(Cell) -> Vec<Cell> + use<> {
        let ways = dijkstra_all(&start, |&here| {
            let onward = self.board.neighbours(here);
            onward
                .filter(|&next| self.board.is_road(next))
                .map(|next| (next, 1_u32))
        });
        move |end| build_path(&end, &ways)
    }

    /// A way round is sought only near the straight one, or a place that the enemy has cut off
    /// would cost a search of the whole map.
    fn wary_way(
        &self,
        (from, to): (Cell, Cell),
        lookahead: u32,
        least: u32,
        step: impl Fn(Cell, Cell) -> Option<u32>,
        avoid: impl Fn(Cell) -> bool,
    ) -> Option<Vec<Cell>> {
        let board = &self.board;
        let (straight, _) = board.route(from, to, lookahead, least, &step)?;
        let is_clear = |cell| cell == to || !avoid(cell);
        if straight.iter().all(|&cell| is_clear(cell)) {
            return Some(straight);
        }
        let longest = board.distance(from, to).max(straight.len() as u32) + LONGEST_DETOUR;
        let is_near = |cell| board.distance(from, cell) + board.distance(cell, to) <= longest;
        let wary = |here, next| step(here, next).filter(|_| is_near(next) && is_clear(next));
        let round = board.route(from, to, lookahead, least, wary);
        Some(round.map_or(straight, |(cells, _)| cells))
    }

    pub fn share_a_road(&self, one: Cell, other: Cell) -> bool {
        let joins = |one, other| self.board.is_road(one) && self.board.is_road(other);
        let networks = self
            .surveys
            .networks
            .get_or_init(|| self.board.regions(joins));
        self.board.is_road(one) && networks.are_joined(one, other)
    }

    /// The nearest cell on foot that is `wanted`, `from` included.
    pub fn nearest(&self, from: Cell, wanted: impl Fn(Cell) -> bool) -> Option<Cell> {
        self.nearest_within(u32::MAX, from, wanted)
    }

    /// The same, without going more than `range` steps for one.
    pub fn nearest_within(
        &self,
        range: u32,
        from: Cell,
        wanted: impl Fn(Cell) -> bool,
    ) -> Option<Cell> {
        let step = |_, next| self.is_passable(next).then_some(1);
        let reached = self
            .board
            .spread(from, step)
            .take_while(|&(_, steps)| steps <= range);
        reached.map(|(cell, _)| cell).find(|&cell| wanted(cell))
    }

    /// The nearest town or village in `range` that is `wanted` and can be reached.
    pub fn settlement_within(
        &self,
        range: u32,
        from: Cell,
        wanted: impl Fn(Cell) -> bool,
    ) -> Option<Cell> {
        let settlements = self.surveys.settlements.get_or_init(|| {
            self.board
                .cells()
                .filter(|&cell| self.is_settlement(cell))
                .collect()
        });
        let is_fit = |cell, _: &()| wanted(cell) && self.can_reach(from, cell);
        let nearest = settlements.nearest_within(range, self.board.topology(), from, is_fit);
        nearest.map(|(cell, ())| cell)
    }

    /// How near to `goal` the roads from `start` come.
    pub fn road_end(&self, start: Cell, goal: Cell) -> Option<Cell> {
        self.nearest(goal, |cell| self.share_a_road(start, cell))
    }
}
