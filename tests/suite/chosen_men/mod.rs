//! Chosen Men. The tests named `ruling_N` follow the numbers in `docs/chosen-men.md`.

mod battles;
mod company;
mod loot;
mod marching;
mod orders;
mod random;
mod read_back;
mod referee;
mod scenario;
mod sight;
mod twins;

use itertools::Itertools;
use serde_json::Value;

use crate::kit::{Inputs, Table, named};
pub use twins::twins;

const TWO_FARMS: &str = include_str!("../../cases/two-farms.yaml");

/// The ground of Two Farms, with other forces on it.
fn two_farms(french: &[&str], british: &[&str]) -> String {
    let (ground, _) = TWO_FARMS.split_once("sides:").unwrap();
    ground.to_owned() + &sides(("X: A6, Y: A13", french), ("A: I3, B: I6", british))
}

/// Open country of 9 by 30, with French entries in the west and British in the east.
fn plain(french: &[&str], british: &[&str]) -> String {
    country(
        &vec![".".repeat(30); 9].join(" "),
        "places: {Cairn: A15}",
        ("X: E1", french),
        ("A: E30", british),
    )
}

/// `map` has its rows parted by spaces.
fn country(map: &str, more: &str, french: (&str, &[&str]), british: (&str, &[&str])) -> String {
    let map = map.replace(' ', "\n  ");
    format!(
        "system: chosen-men\ndays: 3\nmap: |\n  {map}\n{more}\n{}",
        sides(french, british)
    )
}

/// A detachment is written `Bleu infantry+artillery F6`, with `-` for off the map, and then any
/// more of its keys. Each unit has ten men and is named for its arm.
fn sides(french: (&str, &[&str]), british: (&str, &[&str])) -> String {
    let detachment = |written: &&str| {
        let words = written.splitn(4, ' ').collect_vec();
        let units = words[1]
            .split('+')
            .map(|arm| format!("{{name: {arm}, arm: {arm}, men: 10}}"));
        let at = if words[2] == "-" { "" } else { words[2] };
        format!(
            "      {}: {{units: [{}], at: {at} , {}}}\n",
            words[0],
            units.format(", "),
            words.get(3).unwrap_or(&"")
        )
    };
    let side = |name, (entries, all): (&str, &[&str])| {
        format!(
            "  {name}:\n    entries: {{{entries}}}\n    detachments:\n{}",
            all.iter().map(detachment).join("")
        )
    };
    format!(
        "sides:\n{}{}",
        side("french", french),
        side("british", british)
    )
}

fn orders(french: &str, british: &str) -> Inputs {
    Inputs::new(&[("french", french), ("british", british)])
}

/// The first day, as far as its first battle.
#[track_caller]
fn day(scenario: &str, french: &str, british: &str) -> Table {
    let mut table = Table::new(scenario);
    table.begin(&orders(french, british));
    table
}

/// A detachment as the referee's report has it.
#[track_caller]
fn truth(table: &Table, name: &str) -> Value {
    named(&table.report()["detachments"], name).clone()
}

/// Its square after each move, `-` being off the map, without the repeats at the end.
#[track_caller]
fn track(table: &Table, name: &str) -> String {
    let truth = truth(table, name);
    let squares = truth["track"].as_array().unwrap();
    let mut squares = squares
        .iter()
        .map(|square| square.as_str().unwrap_or("-"))
        .collect_vec();
    while squares.len() > 1 && squares.last() == squares.get(squares.len() - 2) {
        squares.pop();
    }
    squares.join(" ")
}

/// Each of a commander's sightings, as its move and square.
fn sightings(table: &Table, commander: &str) -> String {
    let dispatch = table.dispatch(commander);
    let all = dispatch["sightings"].as_array().unwrap().iter();
    all.map(|seen| format!("{}:{}", seen["move"], seen["at"].as_str().unwrap()))
        .join(" ")
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "no {words:?} in:\n{text}");
}

/// The cause and mend of the one query that a French order draws.
#[track_caller]
fn query(table: &Table, order: &str) -> String {
    let query = table
        .queries("french", order)
        .into_iter()
        .exactly_one()
        .unwrap();
    format!("{}: {}", query.cause, query.mend)
}
