//! Working out where an order takes a detachment, and when, if nothing interferes.

use itertools::Itertools;

use super::{Desk, side};
use crate::board::Cell;
use crate::prose::list;
use crate::systems::chosen_men::MOVES;
use crate::systems::chosen_men::detachment::Detachment;
use crate::systems::chosen_men::diary::points;
use crate::systems::chosen_men::march::{Goal, March, Stride};
use crate::systems::chosen_men::orders::{
    Action, Kind, Prize, Standing, Step, brings_back, waits_to_enter,
};
use crate::systems::chosen_men::setting::{Setting, Side};
use crate::systems::chosen_men::terrain::Terrain;

/// A route is given by at most this many of its squares.
const MOST_WAYPOINTS: usize = 6;

pub struct Reckoning<'a> {
    desk: &'a Desk<'a>,
    setting: &'a Setting,
    standing: &'a Standing,
    /// The detachment as it will be.
    force: Detachment,
    /// The move in hand, counted from 1 tomorrow morning, and what has been used of it.
    now: u32,
    stride: Option<Stride>,
    /// How many clauses have been taken up.
    clauses: usize,
    emptied: Vec<Cell>,
    /// From here on it depends on what happens.
    is_open: bool,
    /// Each follows the detachment's name.
    pub warnings: Vec<String>,
}

impl<'a> Reckoning<'a> {
    pub fn new(desk: &'a Desk<'a>, detachment: &Detachment, standing: &'a Standing) -> Self {
        Self {
            desk,
            setting: desk.setting,
            standing,
            force: Detachment {
                log: Default::default(),
                left_by: detachment
                    .left_by
                    .filter(|_| standing.day <= desk.turn || brings_back(&standing.order)),
                ..detachment.clone()
            },
            now: 1 + u32::from(detachment.is_handing_over),
            stride: None,
            clauses: 0,
            emptied: Vec::new(),
            is_open: false,
            warnings: Vec::new(),
        }
    }

    pub fn has_wagons(&self) -> bool {
        self.force.wagons > 0
    }

    /// Carries out the next clause, and gives a remark to follow its words: " (arriving on turn 2)".
    pub fn follow(&mut self, step: &Step) -> String {
        if self.is_open {
            return String::new();
        }
        self.clauses += 1;
        let remark = self.carry_out(&step.action);
        self.is_open |= remark.is_none() || step.action.is_endless() || step.guard.is_some();
        let day = self.desk.turn + self.now.div_ceil(MOVES.into());
        let has_arrived = remark.as_ref().is_some_and(|remark| !remark.is_empty());
        if has_arrived && day > self.setting.days {
            self.warnings.push(format!(
                "cannot {} before the campaign ends",
                step.action.words(self.setting)
            ));
            self.is_open = true;
        }
        remark
            .filter(|_| has_arrived)
            .map(|remark| format!(" ({remark})"))
            .unwrap_or_default()
    }

    /// `None` where what follows cannot be foreseen.
    fn carry_out(&mut self, action: &Action) -> Option<String> {
        match action {
            Action::Enter { at, on } => {
                self.hand_over();
                self.wait_until(*on);
                let entry = self.force.left_by.unwrap_or(*at);
                if entry != *at {
                    let entry = self.setting.describe(entry);
                    self.warnings.push(format!(
                        "will come back on where it left the map, at {entry}"
                    ));
                }
                self.enter(entry);
                Some(if on.is_none() && self.now > 1 {
                    self.time()
                } else {
                    String::new()
                })
            }
            Action::Hold { at, until } => {
                self.hand_over();
                if until.is_some_and(|turn| !self.is_to_come(turn)) && self.force.at.is_none() {
                    return Some(String::new());
                }
                self.take_post();
                let arrival = at.map_or(Some(String::new()), |post| self.march([post], false))?;
                if until.is_some_and(|turn| at.is_some() && turn <= self.now && !arrival.is_empty())
                {
                    self.warnings.push(format!(
                        "will not be in place in time to {}",
                        action.words(self.setting)
                    ));
                    return None;
                }
                self.wait_until(*until);
                Some(arrival)
            }
            Action::Pause(moves) => {
                self.take_post();
                self.end_move();
                self.now = self.now.saturating_add(*moves).min(u32::MAX / 2);
                Some(String::new())
            }
            Action::March { .. } | Action::FallBack(_) | Action::Via(_) => {
                self.march(action.squares(), false)
            }
            Action::Patrol(beat) => self.march(beat.first().copied(), false),
            Action::Loot(prize) => self.loot(*prize),
            Action::Deliver(entry) => self.deliver(*entry, true),
            Action::GoHome => self.deliver(None, false),
            Action::LeaveWagons => {
                self.force.wagons = 0;
                Some(String::new())
            }
            Action::Detach(split) => {
                self.here();
                self.force
                    .units
                    .retain(|unit| !split.units.contains(&unit.name));
                self.force.wagons *= u32::from(!split.with_wagons);
                Some(String::new())
            }
            Action::Adopt(_) => Some(String::new()),
            Action::MarchToGuns => {
                self.is_open = true;
                Some("waiting until it hears any".to_owned())
            }
            Action::LootEach(_) | Action::TakeWagons | Action::Follow(_) | Action::Join(_) => None,
        }
    }

    fn loot(&mut self, prize: Prize) -> Option<String> {
        let (setting, here) = (self.setting, self.here()?);
        let stock = |place| {
            if self.emptied.contains(&place) {
                0
            } else {
                setting.stock(self.desk.knowledge.stocks(), place)
            }
        };
        let nearest = |kind: Kind| {
            let wanted = |place| kind.covers(setting.board.at(place)) && stock(place) > 0;
            setting.soonest(
                here,
                self.force.pace(&setting.tables),
                setting.settlements(),
                wanted,
            )
        };
        let (place, is_chosen) = match prize {
            Prize::Here => (Some(here), false),
            Prize::At(place) => (Some(place), false),
            Prize::Nearest(kind) => (nearest(kind), true),
            Prize::Next => (nearest(Kind::Any), true),
        };
        let Some((place, loot)) = place.map(|place| (place, stock(place))) else {
            self.warnings
                .push("knows of nowhere left to loot".to_owned());
            return Some(String::new());
        };
        let mut remarks = Vec::from_iter(is_chosen.then(|| setting.describe(place).to_string()));
        remarks.push(self.march([place], false)?);
        if loot == 0 {
            self.warnings.push(format!(
                "will find nothing at {}, as far as you know",
                setting.describe(place)
            ));
        } else {
            self.end_move();
            remarks.push(format!("taking {} {}", points(loot), self.time()));
            self.emptied.push(place);
            self.force.wagons = self.force.wagons.saturating_add(loot);
            self.stride = Some(Stride::SPENT);
        }
        Some(
            remarks
                .iter()
                .filter(|remark| !remark.is_empty())
                .join(", "),
        )
    }

    fn deliver(&mut self, entry: Option<Cell>, is_delivery: bool) -> Option<String> {
        let (setting, side, here) = (self.setting, side(self.desk), self.here()?);
        let to = entry.or_else(|| {
            setting.soonest(
                here,
                self.force.pace(&setting.tables),
                setting.entries(side),
                |_| true,
            )
        })?;
        let is_exit = side == Side::Looter && self.has_wagons();
        if is_delivery && !is_exit {
            self.warnings
                .push("will have no wagons to deliver".to_owned());
            // With nothing more to do, it makes for the entry all the same.
            if self.clauses < self.standing.order.steps.len() {
                return None;
            }
        }
        let way = self.march([to], is_exit)?;
        if is_exit {
            (self.force.at, self.force.left_by, self.force.wagons) = (None, Some(to), 0);
        }
        Some(if entry.is_none() {
            format!("{}, {way}", setting.describe(to))
        } else {
            way
        })
    }

    /// Its square, once it has come back on if it was handing over wagons.
    fn here(&mut self) -> Option<Cell> {
        if let (None, Some(entry)) = (self.force.at, self.force.left_by) {
            self.enter(entry);
        }
        self.force.at
    }

    /// An escort waits on the map, unless it is told afterwards to come on.
    fn take_post(&mut self) {
        self.hand_over();
        if !waits_to_enter(self.standing.order.steps.iter().skip(self.clauses)) {
            self.here();
        }
    }

    /// If it left the map on this move, it spends the next handing over.
    fn hand_over(&mut self) {
        if self.force.at.is_none() && self.stride.take().is_some() {
            self.now += 2;
        }
    }

    fn enter(&mut self, entry: Cell) {
        self.hand_over();
        (self.force.at, self.force.left_by) = (Some(entry), None);
        self.stride =
            Some(Stride::fresh(&self.setting.board, entry).after(&self.setting.board, entry));
    }

    /// "by C6 and D6, arriving on turn 2"
    fn march(&mut self, through: impl IntoIterator<Item = Cell>, is_exit: bool) -> Option<String> {
        let board = &self.setting.board;
        let (mut passed, mut halts) = (Vec::new(), Vec::new());
        for at in through {
            let march = self.setting.march(
                self.here()?,
                self.force.pace(&self.setting.tables),
                Goal { at, is_exit },
            );
            if march.from == at && !is_exit {
                continue;
            }
            let mut stride = self.stride.unwrap_or(march.stride);
            let route = self.setting.route(March { stride, ..march })?;
            for (index, steps) in route.0.iter().enumerate() {
                if index > 0 {
                    self.now += 1;
                    stride = Stride::fresh(board, self.force.at?);
                    halts.extend(passed.last().copied());
                }
                stride = steps
                    .iter()
                    .fold(stride, |stride, &step| stride.after(board, step));
                self.force.at = steps.last().copied().or(self.force.at);
                passed.extend(steps);
            }
            self.stride = Some(stride);
        }
        self.warn_of_enemy(&passed);
        let Some(end) = passed.last().copied() else {
            return Some(String::new());
        };
        let is_notable = |cell: &Cell| {
            board.at(*cell) == Terrain::Crossing || self.setting.places.name_at(*cell).is_some()
        };
        let halts = halts
            .iter()
            .step_by(halts.len().div_ceil(MOST_WAYPOINTS / 2).max(1))
            .collect_vec();
        let shown = passed
            .iter()
            .filter(|cell| **cell != end && (is_notable(cell) || halts.contains(cell)))
            .dedup();
        let way = list(
            shown
                .take(MOST_WAYPOINTS)
                .map(|&cell| self.setting.describe(cell)),
        );
        let arrival = format!(
            "{} {}",
            if is_exit {
                "leaving the map"
            } else {
                "arriving"
            },
            self.time()
        );
        Some(if way.is_empty() {
            arrival
        } else {
            format!("by {way}, {arrival}")
        })
    }

    fn warn_of_enemy(&mut self, route: &[Cell]) {
        let (knowledge, today) = (self.desk.knowledge, self.desk.turn);
        let near = route
            .iter()
            .flat_map(|&cell| knowledge.enemies_beside(self.setting, cell));
        let latest = near
            .filter(|(_, seen)| seen.0 == today)
            .min_by_key(|&(rank, _)| rank);
        if let Some(at) = latest.map(|(_, seen)| seen.2) {
            let warning = format!(
                "will pass {}, where the enemy was seen on day {}",
                self.setting.describe(at),
                self.desk.turn
            );
            self.warnings
                .extend((!self.warnings.contains(&warning)).then_some(warning));
        }
    }

    fn end_move(&mut self) {
        self.now += u32::from(self.stride.take().is_some());
    }

    /// A time left over from an earlier day has already come.
    fn is_to_come(&self, turn: u32) -> bool {
        self.standing.day > self.desk.turn && turn > self.now
    }

    fn wait_until(&mut self, turn: Option<u32>) {
        if let Some(turn) = turn.filter(|&turn| self.is_to_come(turn)) {
            (self.now, self.stride) = (turn, None);
        }
    }

    fn time(&self) -> String {
        let (days, turn) = (
            (self.now - 1) / u32::from(MOVES),
            (self.now - 1) % u32::from(MOVES) + 1,
        );
        match days {
            0 => format!("on turn {turn}"),
            _ => format!("on day {}, turn {turn}", self.desk.turn + 1 + days),
        }
    }
}
