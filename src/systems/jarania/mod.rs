//! Jarania: columns show the flag in a country that rises wherever it is left alone.
//!
//! The modules at this level are the campaign's common terms, which hold no secret of their own.
//! The umpire applies them to the whole army and the staff to what one commander knows of it, so
//! a read-back and the turn that follows it cannot disagree.

mod army;
mod briefing;
mod country;
mod drill;
mod india;
mod language;
mod map;
mod naming;
mod notice;
mod order;
mod picture;
mod scenario;
mod staff;
mod tables;
mod umpire;
mod view;

use serde::{Deserialize, Serialize};

use crate::engine::{CommanderId, Rules, SetUp};
use crate::input::{KeyPath, Problems};

/// The two sides, as the roster and the result form name them.
const BRITISH: &str = "british";
const REBELS: &str = "rebels";

pub(super) struct Jarania;

#[derive(Serialize, Deserialize)]
pub struct Setting {
    map: map::Map,
    tables: tables::Tables,
    /// The ally whose troops garrison the towns: "Sultan".
    ruler: String,
    /// Who answers to India for the army as a whole.
    chief: CommanderId,
    native: Option<CommanderId>,
}

impl Rules for Jarania {
    const NAME: &'static str = "jarania";
    const TURN: &'static str = "Month";
    const RULINGS_FORM: &'static str = include_str!("../../../scenarios/jarania/rulings-form.yaml");
    const DICE_FORM: &'static str = include_str!("../../../scenarios/jarania/dice-form.yaml");
    const FORCES: &'static [KeyPath] = &[&["columns"]];

    type Scenario = scenario::Scenario;
    type Setting = Setting;
    type Notice = notice::Notice;
    type Knowledge = staff::Knowledge;
    type Briefing = briefing::Briefing;
    type Action = order::Action;
    type Condition = order::Condition;
    type Umpire = umpire::World;

    fn set_up(scenario: Self::Scenario) -> Result<SetUp<Self>, Problems> {
        scenario.set_up()
    }
}
