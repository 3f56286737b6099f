//! Militia and guerrillas.

mod army;
mod battles;
mod campaigns;
mod orders;
mod referee;
mod rulings;
mod secrecy;
mod tables;

use serde_json::Value;

use crate::kit::{Inputs, Table, named};
pub use secrecy::twins;

/// A road runs along row C, from Burgos through Lerma to Soria.
const COUNTRY: &str = "\
system: guerrilla
days: 20
objective: 2
map: |
  ....................
  ....^..T....T.......
  O....T..O..........O
  .........V..........
  ..V.................
  ~~~~=~~~~~~~~~~~~~~~
  ....................
roads: [C1 C20]
places: {Burgos: C1, Lerma: C9, Soria: C20, Silos: D10, Roa: {at: E3}}
";

const BRIGADES: &str = "[{name: 1er Ligne, men: 2000}, {name: 2e Ligne, men: 1500}]";

const TWO_CORPS: &str = "corps: {Foot: {at: C12, brigades: [{name: Ligne}]}, \
    Horse: {at: C11, brigades: [{name: Hussards, arm: cavalry}]}}";

/// `french` and `allied` are the insides of YAML mappings. French headquarters is at Burgos.
fn scenario(french: &str, allied: &str) -> String {
    format!(
        "{COUNTRY}sides:\n  french: {{headquarters: Burgos, {french}}}\n  allied: {{{allied}}}\n"
    )
}

fn game(french: &str, allied: &str) -> Table {
    Table::new(&scenario(french, allied))
}

/// I Corps, of two infantry brigades. `more` is a place, then any other keys.
fn corps(more: &str) -> String {
    format!("corps: {{I Corps: {{brigades: {BRIGADES}, at: {more}}}}}")
}

/// The band Mina, whose home is Roa. `more` is a place, then any other keys.
fn mina(more: &str) -> String {
    format!("bands: {{Mina: {{home: Roa, at: {more}}}}}")
}

fn day(french: &str, allied: &str) -> Inputs {
    Inputs::new(&[("french", french), ("allied", allied)])
}

#[track_caller]
fn band(table: &Table, name: &str) -> Value {
    named(&table.dispatch("allied")["bands"], name).clone()
}

#[track_caller]
fn french(table: &Table, group: &str, name: &str) -> Value {
    named(&table.dispatch("french")[group], name).clone()
}

#[track_caller]
fn first_corps(table: &Table) -> Value {
    french(table, "corps", "I Corps")
}

/// The cells where a commander's forces saw the enemy today.
fn seen_by(table: &Table, commander: &str) -> Vec<String> {
    let sightings = table.dispatch(commander)["sightings"]
        .as_array()
        .unwrap()
        .clone();
    sightings
        .iter()
        .map(|sighting| sighting["at"].as_str().unwrap().to_owned())
        .collect()
}

fn are_orders_captured(table: &Table) -> bool {
    !table.dispatch("allied")["captured_orders"]
        .as_array()
        .unwrap()
        .is_empty()
}

fn rolls(table: &Table) -> Vec<String> {
    table
        .game
        .record()
        .rolls
        .iter()
        .map(|roll| roll.name.clone())
        .collect()
}

/// Why one order is refused.
#[track_caller]
fn refusal(table: &Table, commander: &str, order: &str) -> String {
    let queries = table.queries(commander, order);
    assert_eq!(queries.len(), 1, "{order}: {queries:#?}");
    format!("{}; {}", queries[0].cause, queries[0].mend)
}

#[track_caller]
fn assert_says(text: impl AsRef<str>, words: &str) {
    let text = text.as_ref();
    assert!(text.contains(words), "no {words:?} in:\n{text}");
}

fn warnings(table: &Table, commander: &str, orders: &str) -> String {
    table.read_back(commander, orders).warnings.join("\n")
}
