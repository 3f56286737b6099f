//! The half that knows the truth.

mod aftermath;
mod bench;
mod contact;
mod day;
mod force;
mod forecast;
mod guns;
mod obey;
mod react;
mod regroup;
mod report;
mod result;
mod rulings;
mod sheet;
mod step;
mod wagons;
mod watch;

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use rulings::RULINGS_FORM;

use self::contact::{Battle, Decision};
use self::force::{Force, Id};
use self::forecast::Forecast;
use self::wagons::Stray;
use super::detachment::Detachment;
use super::log::DUSK;
use super::notice::{Briefing, Notice};
use super::setting::{Setting, Side, Stocks};
use super::{ChosenMen, MOVES};
use crate::board::Nearby;
use crate::chart::Chart;
use crate::engine::{self, CommanderId, Given, Holds, Roster, Umpire};
use crate::input::Problems;

type Turn<'a> = engine::Turn<'a, ChosenMen>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct World {
    day: u32,
    /// The move being made or last made: 0 at dawn, and [`DUSK`] once the day is reported.
    clock: u8,
    /// The first `mustered` are sorted by commander and name; the rest were formed since dawn.
    forces: Vec<Force>,
    mustered: usize,
    /// Those formed since dawn, by commander and folded name.
    #[serde(skip)]
    formed: FxHashMap<(CommanderId, String), Id>,
    /// Reinforcements whose day has not come.
    expected: Vec<Detachment>,
    /// Where the loot differs from the map.
    stocks: Stocks,
    /// The same as each commander knew it at dawn.
    beliefs: Vec<Stocks>,
    strays: Vec<Stray>,
    delivered: u32,
    /// The day's battles. Those from `first_open` on await a result.
    battles: Vec<Battle>,
    first_open: usize,
    /// Each move's battles by where they were heard, once somebody listens.
    #[serde(skip)]
    guns: OnceLock<Vec<Nearby<usize>>>,
    /// How everyone stood when sightings were last written down.
    #[serde(skip)]
    last_figures: watch::Figures,
    /// Made when the open battles are first asked about.
    #[serde(skip)]
    forecast: OnceLock<Arc<Forecast>>,
}

impl World {
    pub fn new(mut detachments: Vec<Detachment>) -> Self {
        detachments.sort_by(|a, b| (a.commander, &a.name).cmp(&(b.commander, &b.name)));
        Self {
            expected: detachments,
            ..Self::default()
        }
    }

    fn ids(&self) -> std::ops::Range<Id> {
        0..self.forces.len()
    }

    fn men_of(&self, side: Side) -> f64 {
        let own = self.forces.iter().filter(|force| force.side == side);
        own.map(|force| f64::from(force.detachment.men())).sum()
    }
}

impl Umpire<ChosenMen> for World {
    type Rulings = rulings::Rulings;
    type Outcome = result::Outcome;
    type Report = report::Report;

    fn open(&mut self, turn: &mut Turn) {
        self.muster(turn.setting);
        self.send_reports(turn);
    }

    fn dawn(&mut self, day: u32, setting: &Setting) {
        self.break_camp(day, setting);
    }

    fn rule(&mut self, rulings: Self::Rulings, turn: &mut Turn) -> Result<Vec<String>, Problems> {
        self.intervene(rulings, turn)
    }

    fn begin(&mut self, orders: Vec<Given<ChosenMen>>, turn: &mut Turn) {
        self.hand_out(orders, turn);
    }

    fn play(&mut self, turn: &mut Turn) -> usize {
        self.forecast = OnceLock::new();
        self.list_the_formed();
        self.first_open = self.battles.len();
        while self.clock < DUSK && self.first_open == self.battles.len() {
            self.end_battles(turn.setting, Some(turn.dice));
            if self.clock == MOVES {
                self.make_camp(turn);
            } else {
                self.make_move(turn.setting);
            }
        }
        self.battles.len() - self.first_open
    }

    fn battle(
        &self,
        index: usize,
        setting: &Setting,
        roster: &Roster,
    ) -> Option<engine::Battle<Briefing>> {
        self.lay_table(self.first_open + index, setting, roster)
    }

    fn settle(
        &mut self,
        index: usize,
        holds: Holds,
        outcome: Self::Outcome,
        turn: &mut Turn,
    ) -> Result<(), Problems> {
        self.take_result(self.first_open + index, holds, outcome, turn)
    }

    /// The dice are rolled when it ends, so that they count whoever has come up by then.
    fn settle_by_dice(&mut self, index: usize, turn: &mut Turn) {
        if let Some(battle) = self.battles.get_mut(self.first_open + index) {
            battle.decide(Decision::Dice, turn.setting.tables.battle_turns);
        }
    }

    fn verdict(&self, setting: &Setting) -> Option<String> {
        let is_over = self.day >= setting.days && self.clock == DUSK;
        is_over.then(|| setting.tables.verdict(self.delivered).to_owned())
    }

    fn call_off(&mut self, turn: &mut Turn) -> String {
        turn.post.tell_everyone(Notice::Delivered(self.delivered));
        turn.setting.tables.verdict(self.delivered).to_owned()
    }

    fn report(&self, setting: &Setting, roster: &Roster) -> Self::Report {
        report::Report::new(self, setting, roster)
    }

    fn chart(setting: &Setting, report: &Self::Report) -> Chart {
        report.chart(setting)
    }

    fn measures(&self, _setting: &Setting) -> Vec<(&'static str, f64)> {
        vec![
            ("loot delivered", self.delivered.into()),
            ("battles", self.battles.len() as f64),
            ("men of the looting side", self.men_of(Side::Looter)),
            ("men of the defending side", self.men_of(Side::Defender)),
        ]
    }
}
