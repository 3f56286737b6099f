//! The truth, and the day that changes it: orders, messengers, movement and interception,
//! attacks and ambushes, battles, observation, rally, supply.

mod battle;
mod day;
mod dusk;
mod duty;
mod flight;
mod march;
mod observation;
mod raids;
mod report;
mod result;
mod roads;
mod rulings;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

pub use rulings::RULINGS_FORM;

use self::battle::Engagement;
use self::day::Day;
use self::roads::Ride;
use super::Guerrilla;
use super::notice::{Notice, Seen};
use super::setting::Setting;
use super::sheet::Briefing;
use super::troops::{Force, Kind, Side, Today, Train};
use crate::board::Cell;
use crate::chart::Chart;
use crate::engine::{Battle, Given, Holds, Roster, Turn, Umpire};
use crate::input::Problems;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct World {
    day: u32,
    /// The day has been played as far as its battles.
    is_evening: bool,
    /// Sorted by name at dawn. None is taken out before the next, so that indices hold all day.
    forces: Vec<Force>,
    trains: Vec<Train>,
    rides: Vec<Ride>,
    battles: Vec<Engagement>,
}

impl World {
    pub fn new(forces: Vec<Force>) -> Self {
        let mut world = Self {
            forces,
            ..Self::default()
        };
        world.sort();
        world
    }

    fn sort(&mut self) {
        self.forces
            .sort_by(|a, b| (&a.name, a.side).cmp(&(&b.name, b.side)));
    }

    fn in_the_field(&self) -> impl Iterator<Item = &Force> {
        self.forces.iter().filter(|force| !force.today.gone)
    }

    /// A town is French while a French garrison or corps stands in it.
    fn french_towns(&self, setting: &Setting) -> Vec<Cell> {
        let holders = self
            .in_the_field()
            .filter(|force| force.side == Side::French);
        let held: FxHashSet<Cell> = holders
            .filter(|force| force.kind.holds_ground())
            .map(|force| force.at)
            .collect();
        setting
            .towns()
            .iter()
            .copied()
            .filter(|town| held.contains(town))
            .collect()
    }

    fn judgement(&self, setting: &Setting) -> String {
        let has_won = self.french_towns(setting).len() >= setting.objective as usize;
        let victor = if has_won { Side::French } else { Side::Allied };
        format!("{} victory", victor.key())
    }

    fn tell_the_reckoning(&self, turn: &mut Turn<Guerrilla>) {
        turn.post
            .tell_everyone(Notice::Reckoning(self.french_towns(turn.setting)));
    }
}

impl Umpire<Guerrilla> for World {
    type Rulings = rulings::Rulings;
    type Outcome = result::Outcome;
    type Report = report::Report;

    /// Which towns are defended at the start is common knowledge; by how many is not.
    fn open(&mut self, turn: &mut Turn<Guerrilla>) {
        for post in self.forces.iter().filter(|force| force.kind.is_post()) {
            let enemy = turn.setting.chief(post.side.enemy());
            turn.post
                .tell_side_of(enemy, Notice::Place(post.at, Seen::of(post).tenant()));
        }
        let mut day = Day::new(self, turn);
        day.observe();
        day.send_returns();
    }

    fn dawn(&mut self, day: u32, _: &Setting) {
        (self.day, self.is_evening) = (day, false);
        self.forces.retain(|force| !force.today.gone);
        self.trains.retain(|train| !train.today.gone);
        self.forces
            .iter_mut()
            .for_each(|force| force.today = Today::default());
        self.trains
            .iter_mut()
            .for_each(|train| train.today = Today::default());
    }

    fn rule(
        &mut self,
        rulings: Self::Rulings,
        turn: &mut Turn<Guerrilla>,
    ) -> Result<Vec<String>, Problems> {
        Day::new(self, turn).rule(rulings)
    }

    fn begin(&mut self, orders: Vec<Given<Guerrilla>>, _: &mut Turn<Guerrilla>) {
        self.sort();
        let mut orders: FxHashMap<_, _> = orders
            .into_iter()
            .map(|given| ((given.commander, given.force), given.order))
            .collect();
        for force in self.forces.iter_mut().filter(|force| !force.today.gone) {
            let author = force.today.formerly.take().unwrap_or(force.commander);
            if let Some(order) = orders.remove(&(author, force.name.clone())) {
                force.order = order;
            }
        }
    }

    fn play(&mut self, turn: &mut Turn<Guerrilla>) -> usize {
        let is_morning = !std::mem::replace(&mut self.is_evening, true);
        let mut day = Day::new(self, turn);
        if is_morning {
            day.until_the_battles();
            if !day.world.battles.is_empty() {
                return day.world.battles.len();
            }
        }
        day.dusk();
        if turn.number >= turn.setting.last_day {
            self.tell_the_reckoning(turn);
        }
        0
    }

    fn battle(&self, index: usize, setting: &Setting, roster: &Roster) -> Option<Battle<Briefing>> {
        Some(self.hand_off(self.battles.get(index)?, setting, roster))
    }

    fn settle(
        &mut self,
        index: usize,
        holds: Holds,
        outcome: Self::Outcome,
        turn: &mut Turn<Guerrilla>,
    ) -> Result<(), Problems> {
        if let Some(battle) = self.battles.get(index) {
            self.battles[index].decision =
                Some(self.read_result(battle, &holds, outcome, turn.roster)?);
        }
        Ok(())
    }

    fn settle_by_dice(&mut self, index: usize, turn: &mut Turn<Guerrilla>) {
        if let Some(battle) = self.battles.get(index) {
            self.battles[index].decision = Some(self.roll_result(battle, turn));
        }
    }

    fn verdict(&self, setting: &Setting) -> Option<String> {
        (self.day >= setting.last_day).then(|| self.judgement(setting))
    }

    fn call_off(&mut self, turn: &mut Turn<Guerrilla>) -> String {
        self.tell_the_reckoning(turn);
        self.judgement(turn.setting)
    }

    fn report(&self, setting: &Setting, roster: &Roster) -> Self::Report {
        report::Report::new(self, setting, roster)
    }

    fn chart(setting: &Setting, report: &Self::Report) -> Chart {
        report.chart(setting)
    }

    fn measures(&self, setting: &Setting) -> Vec<(&'static str, f64)> {
        let men = |wanted: fn(&&Force) -> bool| {
            self.in_the_field()
                .filter(wanted)
                .map(|force| f64::from(force.men()))
                .sum()
        };
        vec![
            ("French towns", self.french_towns(setting).len() as f64),
            ("French troops", men(|force| force.side == Side::French)),
            ("guerrillas", men(|force| force.kind == Kind::Band)),
        ]
    }
}
