//! Glory, by its rulings and its worked cases.

mod battles;
mod charts;
mod commanders;
mod hospital;
mod mail;
mod missions;
mod noise;
mod orders;
mod referee;
mod secrecy;
mod tribes;
mod wording;

use serde_json::Value;

pub use self::secrecy::twins;
use crate::kit::{Inputs, Table, named};

/// Charts under which nothing happens but what a test asks for: fair weather, no events, 100
/// natives of whom half are present, and an Escort that they let pass.
const CALM: [(&str, &str); 5] = [
    (
        "weather",
        "{harsh: {spring: {1-6: normal}, summer: {1-6: normal}, fall: {1-6: normal}, winter: \
         {1-6: normal}}}",
    ),
    ("garrison activity", "{1-6: {}}"),
    (
        "hostile activity",
        "{spring: {1-6: C}, summer: {1-6: C}, fall: {1-6: C}, winter: {1-6: C}}",
    ),
    ("presence", "{1-10: 50}"),
    ("missions", "{2-12: escort}"),
];

/// A calm scenario with `keys` added, in which the charts called `printed` are as printed.
fn scenario(keys: &str, printed: &[&str]) -> String {
    let calm = CALM.iter().filter(|(chart, _)| !printed.contains(chart));
    let tables: String = calm
        .map(|(chart, rows)| format!("  {chart}: {rows}\n"))
        .collect();
    format!("system: glory\n{keys}\ntables:\n{tables}")
}

fn calm() -> Table {
    Table::new(&scenario("", &[]))
}

/// A game whose first week has these dice, with `charts` and the mission chart as printed.
fn rolled(charts: &[&str], dice: &str) -> Table {
    Table::seeded(
        &scenario("", &[charts, &["missions"]].concat()),
        "test",
        dice,
    )
}

/// A game whose first week has this mission roll, in sector 3.
fn mission(roll: u32) -> Table {
    rolled(&[], &format!("mission: {roll}\nsector: 3"))
}

fn orders(garrison: &str, native: &str) -> Inputs {
    Inputs::new(&[("garrison", garrison), ("native", native)])
}

fn rulings(text: &str) -> Inputs {
    Inputs::default().rulings(text)
}

/// Plays on until `week` is the one open for orders, and rolls its charts with `dice`.
fn advance(table: &mut Table, week: u32, dice: &str) {
    while table.game.head().next_turn() < week {
        if table.game.head().next_turn() + 1 == week {
            table.next_dice = dice.to_owned();
        }
        table.play(&Inputs::default());
    }
}

/// Each open battle's place and forces, with their sizes: "sector 3: Mission 50, Warband 50".
fn battles(table: &Table) -> Vec<String> {
    let describe = |battle: galloper::engine::Tabled| {
        let sizes = battle.sheet.sections[2..]
            .iter()
            .map(|force| force.paragraphs[0].split(' ').next().unwrap());
        let forces: Vec<String> = battle
            .form
            .forces
            .iter()
            .zip(sizes)
            .map(|(name, size)| format!("{name} {size}"))
            .collect();
        format!(
            "{}: {}",
            battle.form.place.split(" (").next().unwrap(),
            forces.join(", ")
        )
    };
    table.battles().into_iter().map(describe).collect()
}

fn man(table: &Table, name: &str) -> Value {
    named(&table.dispatch("garrison")["roster"], name).clone()
}

fn leader(table: &Table, name: &str) -> Value {
    named(&table.dispatch("native")["leaders"], name).clone()
}

/// The men of the garrison whose `key` has this value.
fn those(table: &Table, key: &str, value: &str) -> Vec<Value> {
    let roster = table.dispatch("garrison")["roster"]
        .as_array()
        .unwrap()
        .clone();
    roster.into_iter().filter(|man| man[key] == value).collect()
}

/// The names of those who had a post that starts so, post by post.
fn posts(table: &Table, post: &str) -> Vec<Vec<String>> {
    let report = table.report();
    let posts = report["posts"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|posted| posted["post"].as_str().unwrap().starts_with(post));
    posts
        .map(|posted| serde_json::from_value(posted["men"].clone()).unwrap())
        .collect()
}

fn sizes(table: &Table, post: &str) -> Vec<usize> {
    posts(table, post).iter().map(Vec::len).collect()
}

/// The garrison's full score and the first tribe's.
fn score(table: &Table) -> (i64, i64) {
    let score = &table.report()["tribes"][0]["score"];
    (
        score["garrison"].as_i64().unwrap(),
        score["native"].as_i64().unwrap(),
    )
}

#[track_caller]
fn has(text: &str, words: &str) {
    assert!(text.contains(words), "no {words:?} in:\n{text}");
}
