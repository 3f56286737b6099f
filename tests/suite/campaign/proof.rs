//! Provable dice.

use serde_json::Value;

use super::{commanders, quick, self_playing, systems};
use crate::kit::{Folder, Table, bundled};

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
    for system in systems() {
        let game = self_playing(system);
        let last_roll = |turn: u32| {
            game.run(&["--auto"]).exits(0);
            let report = game.json(&format!("referee/{turn:03}/report.json"));
            Some((turn, report["rolls"].as_array()?.last()?.clone()))
        };
        // Turn 1 is passed over, since a system may roll its dice as the game is made.
        let (turn, roll) = (1..)
            .filter_map(last_roll)
            .find(|(turn, _)| *turn > 1)
            .unwrap();
        let (name, commander) = (roll["name"].as_str().unwrap(), &commanders(&game)[0]);
        game.galloper(&["undo", "--to", &(turn - 1).to_string()])
            .exits(0);
        game.write(
            &format!("referee/{turn:03}/dice.yaml"),
            format!("{}: {}\nnonesuch: 4", roll["name"], roll["result"]),
        );
        game.write(
            &format!("referee/{turn:03}/rulings.yaml"),
            format!("tell: {{{commander}: A rumour.}}\nend: true"),
        );
        game.run(&["--auto"]).exits(0);
        game.run(&["--auto"])
            .exits(0)
            .says("no roll called `nonesuch`");
        game.galloper(&["reveal"]).exits(0);
        check_as_player(&game, &[])
            .exits(0)
            .says(&format!("Real dice: {name}, "))
            .says("taken back 1 time")
            .says(&format!("Ruling: Told {commander}: A rumour."));
        game.galloper(&["verify"]).exits(0);
    }
}

#[test]
fn an_altered_published_roll_or_seed_is_named() {
    for system in systems() {
        let (game, turn, roll) = with_a_roll(system);
        game.galloper(&["reveal", "--yes"]).exits(0);
        let (honest, place) = (game.json(REVEALED), turn as usize);
        let mut forged = honest.clone();
        forged["turns"][place]["rolls"][0]["result"][0] = 999.into();
        game.write(REVEALED, forged.to_string());
        check_as_player(&game, &[])
            .exits(1)
            .says(&format!("turn {turn}: the roll `{roll}`"));

        // Another turn's seed and rolls agree with each other, but not with what was pledged.
        let mut forged = honest.clone();
        forged["turns"][place] = honest["turns"][place - 1].clone();
        forged["turns"][place]["turn"] = turn.into();
        game.write(REVEALED, forged.to_string());
        let earlier = game.files(&format!("reports/{:03}", turn - 1));
        check_as_player(&game, &[earlier.into_keys().next().unwrap()])
            .exits(1)
            .says(&format!("turn {turn}: the revealed seed"));
    }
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
fn an_altered_order_is_named_in_every_system() {
    for system in systems() {
        let (game, table) = (quick(system), Table::new(bundled(system)));
        for commander in table.commanders() {
            game.submit(&commander, &table.game.propose(table.id(&commander)));
        }
        game.run(&["--force", "--auto"]).exits(0);
        game.galloper(&["verify"]).exits(0);

        let file = game.files("orders/001").into_keys().next().unwrap();
        let honest = game.read(&file);
        game.write(&file, "orders: no change\nnote: I never said that.\n");
        game.galloper(&["verify"])
            .exits(1)
            .says(&file)
            .says("turn 1");
        game.write(&file, honest);

        // A forger who knows how snapshots are sealed is still caught when the turn is played again.
        let path = snapshot(&game, 1);
        let mut lines: Vec<String> = game.read(&path).lines().map(str::to_owned).collect();
        let mut record: Value = serde_json::from_str(&lines[2]).unwrap();
        for letter in record["letters"].as_array_mut().unwrap() {
            letter["orders"] = Value::Array(Vec::new());
        }
        lines[2] = record.to_string();
        reseal(&game, &path, &lines.join("\n"));
        game.galloper(&["verify"])
            .exits(1)
            .says("turn 1: played again from its recorded orders")
            .omits("altered or damaged");
    }
}

/// Replaces a snapshot with one that bears its own true digest.
fn reseal(game: &Folder, path: &str, text: &str) {
    let old = path.trim_end_matches(".json").rsplit('-').next().unwrap();
    let new = &blake3::hash(format!("{text}\n").as_bytes()).to_hex()[..old.len()];
    game.write(&path.replace(old, new), text);
    game.edit("state/current.json", old, new);
}

#[test]
fn one_altered_word_of_an_order_is_named() {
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

#[test]
fn an_altered_real_die_and_a_deleted_file_are_named() {
    let game = super::ordered();
    game.write("referee/001/dice.yaml", "some roll: 5");
    game.write("referee/001/rulings.yaml", "prose: {all: Rain.}");
    game.run(&[]).exits(0);
    game.galloper(&["verify"]).exits(0);
    game.edit("referee/001/dice.yaml", "5", "1");
    for path in ["orders/001/french.yaml", "referee/001/rulings.yaml"] {
        std::fs::remove_file(game.dir.join(path)).unwrap();
    }
    game.galloper(&["verify"])
        .exits(1)
        .says("dice.yaml: this was written or edited after turn 1")
        .says("french.yaml: turn 1 was played from this file")
        .says("rulings.yaml: turn 1 was played from this file");
}
