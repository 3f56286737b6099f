//! Jarania, against its rulings and worked cases.

mod battles;
mod campaigns;
mod commanders;
mod events;
mod orders;
mod referee;
mod rulings;
mod scenario;
mod secrecy;
mod sequences;
mod tables;

pub use secrecy::twins;
use serde_json::Value;

use crate::kit::{Inputs, Table, named};

const KHADALA: &str = "\
system: jarania
name: The Road to Khadala
capital: Port Jaran
districts:
  Port Jaran: {tribe: nkwati, town: true, roads: [Ndulu]}
  Ndulu:      {tribe: nkwati, roads: [Khadala], borders: [Ndoboro]}
  Ndoboro:    {tribe: guruub}
  Khadala:    {tribe: jafrayni, index: 8}
columns:
  First Column:
    at: Ndulu
    units:
      - {name: Buffs, nation: british, arm: infantry, men: 20}
      - {name: Lancers, nation: indian, arm: cavalry, men: 12}
";

const MARCH: &str = "First Column: march to Khadala";
const LANCERS: &str = "      - {name: Lancers, nation: indian, arm: cavalry, men: 12}\n";

/// The scenario with First Column starting somewhere else.
fn starting_at(district: &str) -> String {
    KHADALA.replace("at: Ndulu", &format!("at: {district}"))
}

/// A column of one unit of Sikhs, to add to the scenario.
fn second_column(at: &str, more: &str) -> String {
    format!(
        "  Second Column: {{at: {at}, {more} units: [{{name: Sikhs, nation: indian, arm: infantry}}]}}\n"
    )
}

/// British orders, for a month with no random event unless the dice give one.
fn month(orders: &str, dice: &str) -> Inputs {
    let calm = if dice.contains("event:") {
        ""
    } else {
        "event: 1\n"
    };
    Inputs::new(&[("british", orders)]).dice(&format!("{calm}{dice}"))
}

/// A game after its first month, or paused in it.
#[track_caller]
fn begun(scenario: &str, orders: &str, dice: &str) -> Table {
    let mut table = Table::new(scenario);
    table.begin(&month(orders, dice));
    table
}

#[track_caller]
fn holds(text: &str, words: &[&str]) {
    for words in words {
        assert!(text.contains(words), "no {words:?} in:\n{text}");
    }
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or_else(|| panic!("{value}"))
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

/// Questions to put to the British dispatch and the referee's report.
trait Jarania {
    fn index(&self, district: &str) -> u64;
    fn at(&self, column: &str) -> String;
    fn men(&self, column: &str) -> Vec<u64>;
    fn points(&self) -> [u64; 3];
    /// "Khadala 3"
    fn rebellions(&self) -> Vec<String>;
    fn rolled(&self, name: &str) -> bool;
    fn british(&self) -> String;
}

impl Jarania for Table {
    fn index(&self, district: &str) -> u64 {
        number(&named(&self.dispatch("british")["districts"], district)["index"])
    }

    fn at(&self, column: &str) -> String {
        let dispatch = self.dispatch("british");
        named(&dispatch["columns"], column)["at"]
            .as_str()
            .unwrap()
            .to_owned()
    }

    fn men(&self, column: &str) -> Vec<u64> {
        let dispatch = self.dispatch("british");
        let units = items(&named(&dispatch["columns"], column)["units"]);
        units.iter().map(|unit| number(&unit["men"])).collect()
    }

    fn points(&self) -> [u64; 3] {
        let dispatch = self.dispatch("british");
        ["british", "indian", "jaranian"].map(|nation| number(&dispatch["points"][nation]))
    }

    fn rebellions(&self) -> Vec<String> {
        let dispatch = self.dispatch("british");
        let each =
            |force: &Value| format!("{} {}", force["at"].as_str().unwrap(), force["warbands"]);
        items(&dispatch["rebellions"]).iter().map(each).collect()
    }

    fn rolled(&self, name: &str) -> bool {
        self.game
            .record()
            .rolls
            .iter()
            .any(|roll| roll.name == name)
    }

    fn british(&self) -> String {
        self.text("british")
    }
}
