//! Files as people really save them.

use galloper::bundle;
use rayon::prelude::*;

use super::{BRITISH, FORM, FRENCH, TWO_FARMS, at_battle, ordered, quick, systems};
use crate::kit::{Folder, bundled};

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

/// Every key at the start of a line, in capitals.
fn shouted(text: &str) -> String {
    let shout = |line: &str| match line.split_once(':') {
        Some((key, rest)) if key.chars().all(|c| c.is_ascii_lowercase()) => {
            format!("{}:{rest}\n", key.to_uppercase())
        }
        _ => format!("{line}\n"),
    };
    text.lines().map(shout).collect()
}

const SAVINGS: [fn(&str) -> Vec<u8>; 7] = [
    |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
    |text| text.replace('\n', "\r").into_bytes(),
    |text| utf16(&text.replace('\n', "\r\n")),
    |text| text.replace("  ", "\t").into_bytes(),
    |text| text.replace(' ', "\u{a0}").into_bytes(),
    |text| shouted(text).into_bytes(),
    |text| format!("\n\n{text}\n\n\n").into_bytes(),
];

/// A game in which the referee and a player write every kind of file, through `save`.
fn played_with(save: fn(&str) -> Vec<u8>) -> Folder {
    let game = Folder::empty();
    game.galloper(&[
        "new",
        ".",
        "--seed",
        "test",
        "--formats",
        "txt",
        "--scenario",
        &game.scratch("mine.yml", save(TWO_FARMS)),
    ])
    .exits(0);
    game.write("game.yaml", save("players:\n  british: built-in\n"));
    game.write(
        "orders/001/French.YML",
        save("orders:\n  Bleu:\n    - enter at X\n    - march: D6\n"),
    );
    game.write(
        "orders/001/british.txt",
        save("Lion: enter at B; march to E6\n"),
    );
    game.write(
        "referee/001/rulings.yml",
        save("tell:\n  french: “Beware: riflemen”\n"),
    );
    game.write("referee/001/Dice.yaml", save("no such roll: 3\n"));
    game.run(&[]).exits(3);
    game.write(
        FORM,
        save(
            &game
                .read(FORM)
                .replace("\nholds: ", "\nholds: british")
                .replace("Léger: 0", "Léger: 4"),
        ),
    );
    game.run(&[]).exits(0).says("no such roll");
    game
}

#[test]
fn every_file_gives_the_same_turn_however_it_was_saved() {
    let clean = played_with(|text| text.into()).files("reports");
    assert!(
        String::from_utf8_lossy(&clean["reports/001/french.txt"]).contains("- Beware: riflemen\n")
    );
    for (index, save) in SAVINGS.into_iter().enumerate() {
        assert!(
            played_with(save).files("reports") == clean,
            "saving {index}"
        );
    }
}

/// A bundled campaign played from its sample files, each put through `save`, as far as a result form.
fn sample_played_with(system: &str, save: fn(&str) -> Vec<u8>) -> Folder {
    let game = Folder::empty();
    let scenario = format!("{}\n{}", bundled(system), bundle::tables(system).unwrap());
    let scenario = game.scratch("mine.yml", save(&scenario));
    game.galloper(&[
        "new",
        ".",
        "--seed=demo",
        "--formats=txt",
        "--scenario",
        &scenario,
    ])
    .exits(0);
    let turns: Vec<_> = (1..)
        .map_while(|turn| Some((turn, bundle::sample_turn(system, turn)?)))
        .collect();
    for (turn, files) in &turns {
        for (path, text) in files {
            let path = match path.strip_prefix("referee/") {
                Some(own) => format!("referee/{turn:03}/{own}"),
                None => format!("orders/{turn:03}/{path}"),
            };
            game.write(&path, save(text));
        }
    }
    for _ in &turns {
        if game.run(&["--force"]).omits("error").status == 3 {
            for battle in game.status()["battles"].as_array().unwrap() {
                let form = battle["form"].as_str().unwrap();
                if battle["filled_in"] == false {
                    game.write(
                        form,
                        save(&game.read(form).replace("\nholds: ", "\nholds: draw")),
                    );
                }
            }
            game.run(&["--auto"]).exits(0);
            return game;
        }
    }
    game
}

#[test]
fn every_systems_files_give_the_same_turns_however_they_were_saved() {
    for system in systems() {
        let clean = sample_played_with(system, |text| text.into()).files("reports");
        assert!(clean.keys().any(|path| path.starts_with("reports/001")));
        SAVINGS
            .into_par_iter()
            .enumerate()
            .for_each(|(index, save)| {
                let played = sample_played_with(system, save).files("reports");
                assert!(played == clean, "{system}, saving {index}");
            });
    }
}

#[test]
fn another_encoding_is_refused_by_name() {
    let game = ordered();
    game.write(
        "orders/001/french.yaml",
        b"orders:\n  Bleu: hold\nnote: caf\xe9\n",
    );
    game.run(&[])
        .exits(1)
        .says("french.yaml, line 3")
        .says("UTF-8");
}

#[test]
fn an_unknown_or_repeated_key_is_never_ignored() {
    let game = ordered();
    game.write(
        "orders/001/french.yaml",
        "oders:\n  Bleu: hold\nnote: a\nnote: b\n",
    );
    game.run(&["--force"])
        .exits(1)
        .says("did you mean `orders`")
        .says("`note` is given twice");
}

#[test]
fn a_stray_file_is_mentioned() {
    let game = quick(TWO_FARMS);
    game.write("orders/001/frnech.yaml", FRENCH);
    game.write("orders/british.yaml", BRITISH);
    game.galloper(&["status"])
        .says("orders/001/frnech.yaml")
        .says("orders/001/french.yaml")
        .says("orders/british.yaml");
    game.run(&["--force"])
        .exits(0)
        .says("frnech.yaml")
        .says("orders/british.yaml");
    game.write("referee/002/ruling.yaml", "end: true");
    game.run(&["--force"])
        .exits(1)
        .says("did you mean `rulings.yaml`");
}

#[test]
fn two_files_for_one_commander_are_ambiguous() {
    let game = ordered();
    game.write("orders/001/french.yml", FRENCH);
    game.run(&[])
        .exits(1)
        .says("french.yaml and orders/001/french.yml");
}

#[test]
fn a_form_saved_under_another_ending_is_found() {
    let game = at_battle();
    game.write(
        "referee/001/battle-1.yml",
        game.read(FORM).replace("\nholds: ", "\nholds: draw"),
    );
    game.run(&[]).exits(0);
}

#[test]
fn submitting_adds_to_a_dropped_text_file() {
    let game = quick(TWO_FARMS);
    game.write("orders/001/french.txt", "Bleu: enter at X");
    game.submit("french", "Blanc: enter at Y").exits(0);
    assert_eq!(
        game.files("orders").into_keys().collect::<Vec<_>>(),
        ["orders/001/french.yaml"]
    );
    assert!(
        ["Bleu", "Blanc"]
            .iter()
            .all(|force| game.read("orders/001/french.yaml").contains(force))
    );
}

#[test]
fn rulings_and_dice_that_nothing_will_read_are_mentioned() {
    let game = ordered();
    game.run(&[]).exits(0);
    game.write("referee/001/rulings.yaml", "# Only a comment.\n");
    game.galloper(&["status"]).omits("warning");
    let idle = [
        "referee/001/rulings.yaml",
        "referee/001/dice.yml",
        "Rulings.yaml",
        "referee/dice.yaml",
        "referee/2/rulings.yaml",
    ];
    idle.iter().for_each(|path| game.write(path, "end: 1"));
    for outcome in [game.galloper(&["status"]), game.run(&["--force"]).exits(0)] {
        let told = |path: &&str| outcome.stderr.contains(&format!("warning: {path}: "));
        assert!(idle.iter().all(told), "{}", outcome.stderr);
    }
}

#[test]
fn a_misspelt_die_is_mentioned_when_its_roll_is_made_ahead_of_its_turn() {
    let game = quick("glory");
    game.write("referee/002/dice.yaml", "presense: 3");
    game.run(&["--force", "--auto"])
        .exits(0)
        .says("if you meant `presence`");
    game.edit("referee/002/dice.yaml", "presense: 3", "presence: 0");
    game.run(&["--force", "--auto"])
        .exits(1)
        .says("`galloper undo --to 1`");
}
