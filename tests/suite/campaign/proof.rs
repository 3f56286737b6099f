//! Provable dice.

use serde_json::Value;

use super::{commanders, self_playing, systems};
use crate::kit::Folder;

const REVEALED: &str = "reports/revealed.json";

fn played(system: &str, turns: usize) -> Folder {
    let game = self_playing(system);
    (0..turns).for_each(|_| drop(game.run(&["--auto"]).exits(0)));
    game
}

fn check_as_player(game: &Folder, dispatches: &[String]) -> crate::kit::Outcome {
    let paths: Vec<String> = std::iter::once(REVEALED)
        .chain(dispatches.iter().map(String::as_str))
        .map(|path| game.dir.join(path).to_str().unwrap().to_owned())
        .collect();
    crate::kit::Outcome::of(crate::kit::galloper().arg("verify").args(paths))
}

fn snapshot(game: &Folder, turn: u32) -> String {
    game.files("state/snapshots")
        .into_keys()
        .find(|path| path.contains(&format!("/{turn:03}-")))
        .unwrap()
}

#[test]
fn a_player_can_check_the_revealed_seeds_against_any_form_of_dispatch() {
    for system in systems() {
        let game = played(system, 2);
        game.galloper(&["reprint", "--turn", "0"]).exits(0);
        game.galloper(&["reveal", "--turn", "1"])
            .exits(1)
            .says("give away");
        assert!(!game.has(REVEALED));
        game.galloper(&["reveal", "--turn", "1", "--yes"]).exits(0);
        assert_eq!(game.json(REVEALED)["turns"].as_array().unwrap().len(), 2);
        let file = commanders(&game)[0].to_lowercase().replace(' ', "-");
        for ending in ["txt", "json", "html", "eml"] {
            check_as_player(&game, &[format!("reports/000/{file}.{ending}")])
                .exits(0)
                .says("is the one that your dispatches pledged");
        }
        let charter: Value =
            serde_json::from_str(game.read("state/charter.json").lines().next().unwrap()).unwrap();
        assert!(
            !game
                .read(REVEALED)
                .contains(charter["seed"].as_str().unwrap()),
            "the campaign's seed gives away later dice"
        );
    }
}

#[test]
fn real_dice_rulings_and_reruns_appear_as_such() {
    let game = played("jarania", 1);
    game.galloper(&["undo"]).exits(0);
    game.write("referee/001/dice.yaml", "event: 3\nevnt: 4");
    game.write(
        "referee/001/rulings.yaml",
        "tell: {british: A rumour.}\nend: true",
    );
    game.run(&["--auto"]).exits(0).says("no roll called `evnt`");
    game.galloper(&["reveal"]).exits(0);
    check_as_player(&game, &[])
        .exits(0)
        .says("Real dice: event, 3")
        .says("taken back 1 time")
        .says("Ruling: Told british: A rumour.");
    game.galloper(&["verify"]).exits(0);
}

#[test]
fn an_altered_published_roll_or_seed_is_named() {
    let game = played("jarania", 2);
    game.galloper(&["reveal", "--yes"]).exits(0);
    let honest = game.json(REVEALED);
    let mut forged = honest.clone();
    forged["turns"][2]["rolls"][0]["result"][0] = 99.into();
    game.write(REVEALED, forged.to_string());
    check_as_player(&game, &[])
        .exits(1)
        .says("turn 2: the roll `event`");

    // Another turn's seed and rolls agree with each other, but not with what was pledged.
    let mut forged = honest.clone();
    forged["turns"][2] = honest["turns"][1].clone();
    forged["turns"][2]["turn"] = 2.into();
    game.write(REVEALED, forged.to_string());
    check_as_player(&game, &["reports/001/british.txt".into()])
        .exits(1)
        .says("turn 2: the revealed seed");
}

/// A game played as far as its first roll, with that turn and the roll's name.
fn with_a_roll(system: &str) -> (Folder, u32, String) {
    let game = self_playing(system);
    let first_roll = |turn: u32| {
        game.run(&["--auto"]).exits(0);
        let report = game.json(&format!("referee/{turn:03}/report.json"));
        Some((turn, report["rolls"][0]["name"].as_str()?.to_owned()))
    };
    let (turn, roll) = (1..).find_map(first_roll).unwrap();
    (game, turn, roll)
}

#[test]
fn an_altered_roll_in_the_folder_is_named() {
    for system in systems() {
        let (game, turn, roll) = with_a_roll(system);
        game.edit(&snapshot(&game, turn), "\"result\":[", "\"result\":[9");
        game.galloper(&["verify"])
            .exits(1)
            .says(&format!("turn {turn}: the roll `{roll}`"));
    }
}

#[test]
fn an_altered_seed_in_the_folder_is_named() {
    for system in systems() {
        let game = played(system, 1);
        let charter = game.read("state/charter.json");
        let seed = &charter.split("\"seed\":\"").nth(1).unwrap()[..64];
        game.edit("state/charter.json", seed, &"0".repeat(64));
        game.galloper(&["verify"])
            .exits(1)
            .says("turn 1: the game's seed is not the one");
    }
}

#[test]
fn an_altered_order_is_named() {
    let game = super::ordered();
    game.run(&[]).exits(0);
    game.galloper(&["verify"]).exits(0);
    game.edit("orders/001/french.yaml", "C12", "C11");
    game.galloper(&["verify"])
        .exits(1)
        .says("orders/001/french.yaml")
        .says("turn 1");
    game.edit("orders/001/french.yaml", "C11", "C12");
    game.edit(&snapshot(&game, 1), "march to C12", "march to C11");
    game.galloper(&["verify"])
        .exits(1)
        .says("turn 1: played again from its recorded orders");
}
