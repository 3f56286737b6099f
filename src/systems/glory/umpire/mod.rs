//! The truth about the frontier, and the rules that move it.

mod attack;
mod auto;
mod charts;
mod drafts;
mod events;
mod fight;
mod herald;
mod hospital;
mod ledger;
mod lots;
mod named;
mod report;
mod result;
mod rulings;
mod settle;
#[cfg(test)]
mod tests;
mod tribe;
mod week;

use serde::{Deserialize, Serialize};

use self::charts::{Month, Rolled};
use self::ledger::Ledger;
use self::tribe::Tribe;
use self::week::Week;
use super::Glory;
use super::men::Man;
use super::mission::strength;
use super::order::Heading;
use super::score::Score;
use super::setting::{Setting, Side, TribeId};
use super::sheet::Briefing;
use super::standing::Standing;
use crate::chart::Chart;
use crate::engine::{Battle, CommanderId, Given, Holds, Roster, Umpire};
use crate::input::{Problem, Problems};

type Turn<'a> = crate::engine::Turn<'a, Glory>;

#[derive(Clone, Serialize, Deserialize)]
pub struct Frontier {
    men: Vec<Man>,
    standing: Standing,
    tribes: Vec<Tribe>,
    /// Each commander's headings, in the roster's order.
    commands: Vec<Vec<Heading>>,
    month: Month,
    /// The charts of the week that is open for orders, or being played.
    rolled: Rolled,
    /// The week being played, or the last that was.
    week: Week,
    siege: Option<Siege>,
    ledger: Ledger,
    ending: Option<Ending>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Siege {
    tribe: TribeId,
    weeks: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Ending {
    OnPoints,
    FortLost(TribeId),
}

impl Frontier {
    pub(super) fn new(men: Vec<Man>, leaders: Vec<Vec<Man>>, commands: Vec<Vec<Heading>>) -> Self {
        Self {
            men,
            standing: Standing::default(),
            tribes: leaders.into_iter().map(Tribe::new).collect(),
            commands,
            month: Month::default(),
            rolled: Rolled::default(),
            week: Week::default(),
            siege: None,
            ledger: Ledger::default(),
            ending: None,
        }
    }

    fn roster(&self, side: Side) -> &[Man] {
        match side {
            Side::Garrison => &self.men,
            Side::Tribe(tribe) => &self.tribes[tribe].leaders,
        }
    }

    fn roster_mut(&mut self, side: Side) -> &mut [Man] {
        match side {
            Side::Garrison => &mut self.men,
            Side::Tribe(tribe) => &mut self.tribes[tribe].leaders,
        }
    }

    fn scores(&self) -> Vec<Score> {
        (0..self.tribes.len())
            .map(|tribe| self.ledger.score(tribe, self.week.number))
            .collect()
    }
}

fn side_of(commander: CommanderId, turn: &Turn) -> Option<Side> {
    turn.setting.side_called(&turn.roster[commander].side)
}

impl Umpire<Glory> for Frontier {
    type Rulings = rulings::Rulings;
    type Outcome = result::Outcome;
    type Report = report::Report;

    /// The opening briefing is the first week's, which `prepare` sends.
    fn open(&mut self, _turn: &mut Turn) {}

    fn prepare(&mut self, turn: &mut Turn) {
        self.roll_charts(turn);
        self.send_returns(turn);
    }

    fn dawn(&mut self, number: u32, _: &Setting) {
        self.week = Week {
            number,
            ..Week::default()
        };
    }

    fn rule(&mut self, rulings: Self::Rulings, turn: &mut Turn) -> Result<Vec<String>, Problems> {
        self.intervene(rulings, turn)
    }

    fn begin(&mut self, orders: Vec<Given<Glory>>, turn: &mut Turn) {
        self.take_orders(&orders, turn);
        self.take_the_field(turn);
    }

    fn play(&mut self, turn: &mut Turn) -> usize {
        self.join_battles(turn);
        if self.week.open.is_empty() {
            self.close_week(turn);
        }
        self.week.open.len()
    }

    fn battle(&self, index: usize, setting: &Setting, roster: &Roster) -> Option<Battle<Briefing>> {
        Some(self.hand_over(self.week.open.get(index)?, setting, roster))
    }

    fn settle(
        &mut self,
        index: usize,
        holds: Holds,
        outcome: Self::Outcome,
        turn: &mut Turn,
    ) -> Result<(), Problems> {
        let fight = self
            .week
            .open
            .get(index)
            .cloned()
            .ok_or_else(|| Problem::new("this battle is not open"))?;
        let result = outcome.judge(&holds, &fight, self, turn)?;
        self.enter_result(&fight, &result, turn);
        Ok(())
    }

    fn settle_by_dice(&mut self, index: usize, turn: &mut Turn) {
        if let Some(fight) = self.week.open.get(index).cloned() {
            let result = self.decide(&fight, turn);
            self.enter_result(&fight, &result, turn);
        }
    }

    fn verdict(&self, setting: &Setting) -> Option<String> {
        if let Ending::FortLost(tribe) = self.ending? {
            return Some(format!("decisive {} victory", setting.tribes[tribe]));
        }
        let verdicts = self
            .scores()
            .into_iter()
            .zip(&setting.tribes)
            .map(|(score, tribe)| {
                let verdict = score.verdict(tribe);
                if setting.has_rival_tribes() {
                    format!("against the {tribe}, {verdict}")
                } else {
                    verdict
                }
            });
        Some(verdicts.collect::<Vec<_>>().join("; "))
    }

    fn call_off(&mut self, turn: &mut Turn) -> String {
        self.ending.get_or_insert(Ending::OnPoints);
        self.send_reckoning(turn);
        self.verdict(turn.setting).unwrap_or_default()
    }

    fn report(&self, setting: &Setting, _roster: &Roster) -> Self::Report {
        report::Report::of(self, setting)
    }

    fn chart(setting: &Setting, report: &Self::Report) -> Chart {
        report.map.chart(setting)
    }

    fn measures(&self, _setting: &Setting) -> Vec<(&'static str, f64)> {
        let scores = self.scores();
        let mean = |points: fn(&Score) -> i64| {
            scores.iter().map(points).sum::<i64>() as f64 / scores.len() as f64
        };
        vec![
            ("Fit men of the company", strength(&self.men).0 as f64),
            (
                "Hostile strength",
                self.tribes
                    .iter()
                    .map(|tribe| f64::from(tribe.strength()))
                    .sum(),
            ),
            ("Garrison points", mean(|score| score.garrison)),
            ("Native points", mean(|score| score.native)),
        ]
    }
}
