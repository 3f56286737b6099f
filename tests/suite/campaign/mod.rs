//! The game folder and its commands, through the real binary.

mod authoring;
mod battles;
mod commanders;
mod crashes;
mod damage;
mod files;
mod limits;
mod proof;
mod seats;
mod slips;
mod turns;
mod undo;

use galloper::systems::REGISTRY;

use crate::kit::Folder;

const TWO_FARMS: &str = include_str!("../../cases/two-farms.yaml");
const FRENCH: &str = include_str!("../../cases/french.yaml");
const BRITISH: &str = include_str!("../../cases/british.yaml");
const FORM: &str = "referee/001/battle-1.yaml";

fn systems() -> impl Iterator<Item = &'static str> {
    REGISTRY.iter().map(|system| system.name)
}

/// A new game that draws no pictures until it is asked to.
fn quick(scenario: &str) -> Folder {
    Folder::with(scenario, &["--formats", "txt,json"])
}

/// Two Farms, with the first day's orders in.
fn ordered() -> Folder {
    let game = quick(TWO_FARMS);
    game.write("orders/001/french.yaml", FRENCH);
    game.write("orders/001/british.yaml", BRITISH);
    game
}

/// Two Farms, with orders that meet on the road.
fn marching_to_battle() -> Folder {
    let game = quick(TWO_FARMS);
    game.write(
        "orders/001/french.yaml",
        "orders:\n  Bleu: enter at X; march to D6\n",
    );
    game.write(
        "orders/001/british.yaml",
        "orders:\n  Lion: enter at B; march to E6\n",
    );
    game
}

fn at_battle() -> Folder {
    let game = marching_to_battle();
    game.run(&[]).exits(3);
    game
}

/// Who commands in a game, as `status` first lists them.
fn commanders(game: &Folder) -> Vec<String> {
    let dispatches = game
        .files("reports/000")
        .into_keys()
        .filter(|path| path.ends_with(".json"));
    dispatches
        .map(|path| game.json(&path)["commander"].as_str().unwrap().to_owned())
        .collect()
}

/// A bundled scenario with the built-in commander in every seat.
fn self_playing(system: &str) -> Folder {
    let names = crate::kit::Table::new(crate::kit::bundled(system)).commanders();
    let seats: Vec<String> = names
        .iter()
        .map(|name| format!("--player={name}=built-in"))
        .collect();
    Folder::with(
        system,
        &seats
            .iter()
            .map(String::as_str)
            .chain(["--formats", "txt,json"])
            .collect::<Vec<_>>(),
    )
}

/// The same, played until it stops for the table, with the turn that it stopped in.
fn paused(system: &str) -> (Folder, u32) {
    let game = self_playing(system);
    let turn = (1..40).find(|_| game.run(&[]).status == 3);
    (
        game,
        turn.unwrap_or_else(|| panic!("{system} has no battle")),
    )
}

/// The dispatches and the referee's files.
fn papers(game: &Folder) -> std::collections::BTreeMap<String, Vec<u8>> {
    game.files("reports")
        .into_iter()
        .chain(game.files("referee"))
        .collect()
}
