//! Militia and guerrillas: the French hold Spain with corps, garrisons, depots and supply
//! trains, and the allies bleed them with bands that watch, raid and read their orders.

mod diary;
mod drawing;
mod fitness;
mod knowledge;
mod notice;
mod order;
mod phrases;
mod scenario;
mod setting;
mod sheet;
mod staff;
mod tables;
mod troops;
mod umpire;
mod view;
mod vocabulary;

use crate::engine::{Rules, SetUp};
use crate::input::{KeyPath, Problems};

pub(super) struct Guerrilla;

impl Rules for Guerrilla {
    const NAME: &'static str = "guerrilla";
    const TURN: &'static str = "Day";
    const RULINGS_FORM: &'static str = umpire::RULINGS_FORM;
    const DICE_FORM: &'static str = "\
# A band's attack, before any modifier: one d6, named for its target and the band.
# messenger BAND: 5
# train BAND: 5
# garrison BAND: 5
# ambush BAND: 5

# Which brigade an ambush hits, or hunger thins: its place in the corps, counted from 1.
# Add the commander for any but the French commander-in-chief.
# brigade BAND: 2
# hunger CORPS: 1
# hunger CORPS (COMMANDER): 1

# A battle settled by dice: one d6, named for its place or, where that has no name, its cell.
# battle PLACE: 4
";
    const FORCES: &'static [KeyPath] = &[
        &["sides", "*", "corps"],
        &["sides", "*", "garrisons"],
        &["sides", "*", "militia"],
        &["sides", "*", "bands"],
    ];

    type Scenario = scenario::Scenario;
    type Setting = setting::Setting;
    type Notice = notice::Notice;
    type Knowledge = knowledge::Knowledge;
    type Briefing = sheet::Briefing;
    type Action = order::Action;
    type Condition = order::Condition;
    type Umpire = umpire::World;

    fn set_up(scenario: Self::Scenario) -> Result<SetUp<Self>, Problems> {
        scenario.set_up()
    }
}
