//! Glory: a company's year in a frontier fort, a week to the turn.
//!
//! The files here are what both halves share: the charts, and the arithmetic that a player
//! could do for himself. The truth is in `umpire/`; what a commander is sent, in `staff/`.

mod action;
mod calendar;
mod duty;
mod map;
mod men;
mod mission;
mod notice;
mod order;
mod returns;
mod scenario;
mod score;
mod setting;
mod sheet;
mod staff;
mod standing;
mod tables;
mod umpire;
mod warplan;

use crate::engine::{Rules, SetUp};
use crate::input::Problems;

pub(super) struct Glory;

impl Rules for Glory {
    const NAME: &'static str = "glory";
    const TURN: &'static str = "Week";
    const RULINGS_FORM: &'static str = include_str!("../../../scenarios/glory/rulings-form.yaml");
    const DICE_FORM: &'static str = include_str!("../../../scenarios/glory/dice-form.yaml");

    type Scenario = scenario::Scenario;
    type Setting = setting::Setting;
    type Notice = notice::Notice;
    type Knowledge = staff::Knowledge;
    type Briefing = sheet::Briefing;
    type Action = order::Clause;
    type Condition = order::Condition;
    type Umpire = umpire::Frontier;

    fn set_up(scenario: Self::Scenario) -> Result<SetUp<Self>, Problems> {
        scenario.set_up()
    }
}

/// "1 man", "3 men"
fn headcount(number: usize) -> String {
    crate::prose::count(number, "man", "men")
}

/// So many percent of a strength, rounded down.
fn percent(strength: u32, percentage: impl Into<u64>) -> u32 {
    (u64::from(strength) * percentage.into().min(100) / 100) as u32
}

/// The `nth` of `parts` shares of `whole`; the first ones take what will not divide.
fn share(whole: usize, parts: usize, nth: usize) -> usize {
    whole / parts + usize::from(nth < whole % parts)
}
