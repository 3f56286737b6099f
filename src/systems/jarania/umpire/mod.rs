//! The half that knows the truth: what the warbands are, and what everyone means to do.

mod amount;
mod casualties;
mod events;
mod fight;
mod herald;
mod march;
mod rebels;
mod report;
mod result;
mod rulings;

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use serde::{Deserialize, Serialize};

use super::army::{Army, DEPOT};
use super::briefing::Briefing;
use super::country::{Country, Neutral};
use super::india::StandingOrders;
use super::map::Place;
use super::notice::News;
use super::order::Plan;
use super::picture::{self, Eye};
use super::scenario::Rising;
use super::tables::TribeId;
use super::{Jarania, Setting};
use crate::chart::Chart;
use crate::engine::{Battle, CommanderId, Given, Holds, Roster, Umpire};
use crate::input::Problems;
use fight::Engagement;
use rebels::Host;
use report::{Books, Report};

type Turn<'a> = crate::engine::Turn<'a, Jarania>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct World {
    army: Army,
    indices: Vec<u32>,
    fallen: BTreeSet<Place>,
    hosts: BTreeMap<Place, Host>,
    neutrals: Vec<Neutral>,
    fanatics: BTreeSet<TribeId>,
    standing: StandingOrders,
    /// The scenario's rebels, until there are dice to muster them with.
    risings: Vec<Rising>,
    month: Month,
}

/// All that belongs to one turn, and is thrown away when the next begins.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Month {
    number: u32,
    next: Stage,
    depots: Vec<(CommanderId, Plan)>,
    open: Vec<Engagement>,
    /// Districts whose garrisons have been beaten, and have yet to retire.
    overrun: BTreeSet<Place>,
    log: Vec<News>,
    books: Books,
}

/// Each of the first three can end in battles.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
enum Stage {
    /// Pirates, and any rebels whom the referee has put among troops, fall on them.
    #[default]
    Landing,
    March,
    RebelMarch,
    Close,
}

impl World {
    pub(super) fn new(
        army: Army,
        indices: Vec<u32>,
        standing: StandingOrders,
        mut risings: Vec<Rising>,
    ) -> Self {
        risings.sort_by_key(|rising| rising.at);
        Self {
            army,
            indices,
            standing,
            risings,
            ..Self::default()
        }
    }

    fn country(&self) -> Country {
        let revolts = self.hosts.iter().map(|(&at, host)| (at, host.revolt()));
        Country {
            indices: self.indices.clone(),
            fallen: self.fallen.clone(),
            revolts: revolts.collect(),
            neutrals: self.neutrals.clone(),
            fanatics: self.fanatics.clone(),
        }
    }

    fn raise_indices(&mut self, setting: &Setting) {
        let occupied = self.army.occupied();
        for (place, index) in setting.map.places().zip(&mut self.indices) {
            if !occupied.contains(&place) {
                *index = index.saturating_add(setting.tables.rise);
            }
        }
    }
}

impl Umpire<Jarania> for World {
    type Rulings = rulings::Rulings;
    type Outcome = result::Outcome;
    type Report = Report;

    fn open(&mut self, turn: &mut Turn) {
        self.month.books = Books::opening(&self.army);
        for rising in take(&mut self.risings) {
            self.stage_rising(rising, turn);
        }
        self.take_towns(turn);
        self.send_returns(turn);
    }

    fn dawn(&mut self, number: u32, _: &Setting) {
        self.month = Month {
            number,
            books: Books::opening(&self.army),
            ..Month::default()
        };
        self.army.new_month();
        self.hosts.values_mut().for_each(|host| host.from.clear());
    }

    fn rule(&mut self, rulings: Self::Rulings, turn: &mut Turn) -> Result<Vec<String>, Problems> {
        self.obey_referee(rulings, turn)
    }

    fn begin(&mut self, orders: Vec<Given<Jarania>>, turn: &mut Turn) {
        for given in orders {
            if Some(given.commander) == turn.setting.native {
                let mut hosts = self.hosts.values_mut();
                if let Some(host) = hosts.find(|host| host.name == given.force) {
                    host.order = given.order;
                    host.order.name_districts();
                }
            } else if given.force == DEPOT {
                self.month.depots.push((given.commander, given.order));
            } else if let Some(column) = self.army.column_mut(&given.force) {
                column.give(given.order);
            }
        }
        self.move_neutrals(turn);
        self.random_event(turn);
        self.land_reinforcements(turn);
    }

    fn play(&mut self, turn: &mut Turn) -> usize {
        self.month.open.clear();
        while self.month.open.is_empty() {
            self.retire_garrisons(turn);
            self.take_towns(turn);
            self.month.next = match self.month.next {
                Stage::Landing => {
                    self.attack_garrisons(turn);
                    Stage::March
                }
                Stage::March => {
                    self.march(turn);
                    self.attack_rebels(turn);
                    Stage::RebelMarch
                }
                Stage::RebelMarch => {
                    self.regroup(turn);
                    self.march_rebels(turn);
                    self.attack_garrisons(turn);
                    Stage::Close
                }
                Stage::Close => {
                    self.raise_indices(turn.setting);
                    self.send_returns(turn);
                    break;
                }
            };
        }
        self.month.open.len()
    }

    fn battle(&self, index: usize, setting: &Setting, _: &Roster) -> Option<Battle<Briefing>> {
        self.papers(self.month.open.get(index)?, setting)
    }

    fn settle(
        &mut self,
        index: usize,
        holds: Holds,
        outcome: Self::Outcome,
        turn: &mut Turn,
    ) -> Result<(), Problems> {
        if let Some(fight) = self.month.open.get(index).cloned() {
            let result = self.read_result(&fight, &holds, outcome, turn.setting)?;
            self.conclude(&fight, &result, turn);
        }
        Ok(())
    }

    fn settle_by_dice(&mut self, index: usize, turn: &mut Turn) {
        if let Some(fight) = self.month.open.get(index).cloned() {
            self.fight_by_dice(&fight, turn);
        }
    }

    fn verdict(&self, _: &Setting) -> Option<String> {
        None
    }

    fn call_off(&mut self, _: &mut Turn) -> String {
        "ended with no winner".to_owned()
    }

    fn report(&self, setting: &Setting, roster: &Roster) -> Report {
        self.whole_truth(setting, roster)
    }

    fn chart(setting: &Setting, report: &Report) -> Chart {
        picture::country(setting, &report.view, Eye::Referee)
    }

    fn measures(&self, _: &Setting) -> Vec<(&'static str, f64)> {
        self.figures()
    }
}
