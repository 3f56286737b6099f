//! Chosen Men: one side strips the farms, the other tries to stop it, twelve moves to the day.
//!
//! The [`umpire`] holds the truth and the [`staff`] one commander's knowledge. The other modules
//! are what both may know: the map, how troops march, and what an order or a report is.

mod account;
mod detachment;
mod diary;
mod layout;
mod log;
mod march;
mod notice;
mod orders;
mod picture;
mod scenario;
mod setting;
mod staff;

mod tables;
mod terrain;
mod umpire;

use crate::engine::{Rules, SetUp};
use crate::input::{KeyPath, Problems};

/// The moves in a day. Players call them turns.
const MOVES: u8 = 12;

pub(super) struct ChosenMen;

impl Rules for ChosenMen {
    const NAME: &'static str = "chosen-men";
    const TURN: &'static str = "Day";
    const RULINGS_FORM: &'static str = umpire::RULINGS_FORM;
    const DICE_FORM: &'static str = "\
# Dice are rolled only for a battle that they settle: a d6 for each side, named for the square
# and the turn on which it began.
# battle F6 turn 4 french: 5
# battle F6 turn 4 british: 2
";
    const FORCES: &'static [KeyPath] = &[&["sides", "*", "detachments"]];

    type Scenario = scenario::Scenario;
    type Setting = setting::Setting;
    type Notice = notice::Notice;
    type Knowledge = staff::Knowledge;
    type Briefing = notice::Briefing;
    type Action = orders::Action;
    type Condition = orders::Condition;
    type Umpire = umpire::World;

    fn set_up(scenario: Self::Scenario) -> Result<SetUp<Self>, Problems> {
        scenario.set_up()
    }
}
