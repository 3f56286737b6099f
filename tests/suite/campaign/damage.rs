//! A game folder that has been moved, converted, damaged or saved by another version.

use std::fs;
use std::path::Path;

use super::{at_battle, papers, paused, self_playing, systems};
use crate::kit::Folder;

fn latest_snapshot(game: &Folder) -> String {
    game.files("state/snapshots")
        .into_keys()
        .next_back()
        .unwrap()
}

/// As git checks a text file out on Windows.
fn with_crlf(bytes: Vec<u8>) -> Vec<u8> {
    let text = String::from_utf8(bytes).unwrap();
    text.replace("\r\n", "\n").replace('\n', "\r\n").into()
}

#[test]
fn a_copy_with_windows_line_ends_and_no_empty_folders_plays_on() {
    for system in systems() {
        let (game, turn) = paused(system);
        let copy = game.copy_with(with_crlf);
        let [original, copied] = [game, copy].map(|game| {
            game.run(&["--auto"]).exits(0).omits("warning");
            game.run(&["--auto"]).exits(0).omits("warning");
            game.galloper(&["verify"]).exits(0);
            game.files(&format!("reports/{:03}", turn + 1))
        });
        assert!(!original.is_empty() && original == copied, "{system}");
    }
}

#[test]
fn a_damaged_or_missing_snapshot_is_reported_with_the_way_back() {
    let harms: [fn(&Path); 3] = [
        |path| fs::remove_file(path).unwrap(),
        |path| fs::write(path, &fs::read(path).unwrap()[..900]).unwrap(),
        |path| {
            fs::write(
                path,
                fs::read_to_string(path)
                    .unwrap()
                    .replacen("\"turn\":", "\"turn\":1", 1),
            )
            .unwrap()
        },
    ];
    for (system, harm) in systems().flat_map(|system| harms.map(|harm| (system, harm))) {
        let game = self_playing(system);
        (0..2).for_each(|_| drop(game.run(&["--auto"]).exits(0)));
        let (whole, snapshot) = (papers(&game), latest_snapshot(&game));
        harm(&game.dir.join(&snapshot));
        game.run(&[])
            .exits(1)
            .says(&snapshot)
            .says("galloper undo --to 2");
        game.galloper(&["undo", "--to", "2"]).exits(0);
        game.run(&["--auto"]).exits(0);
        assert_eq!(papers(&game), whole);
    }
}

#[test]
fn the_way_back_passes_over_other_lost_snapshots() {
    let game = self_playing("jarania");
    (0..3).for_each(|_| drop(game.run(&["--auto"]).exits(0)));
    (0..2).for_each(|_| fs::remove_file(game.dir.join(latest_snapshot(&game))).unwrap());
    game.run(&[]).exits(1).says("galloper undo --to 2");
}

#[test]
fn the_pointer_and_the_charter_have_spares() {
    let game = at_battle();
    for name in ["current", "charter"] {
        game.write(&format!("state/{name}.json"), "{");
        game.run(&[])
            .exits(1)
            .says(&format!("copy state/{name}.spare.json"));
        game.write(
            &format!("state/{name}.json"),
            game.read(&format!("state/{name}.spare.json")),
        );
        game.run(&[]).exits(3);
    }
}

#[test]
fn a_game_from_a_newer_format_is_refused_untouched() {
    for system in systems() {
        let game = self_playing(system);
        game.edit("state/current.json", "\"format\":1", "\"format\":999");
        let before = game.files("");
        for command in ["status", "run", "undo"] {
            game.galloper(&[command]).exits(1).says("newer");
        }
        assert_eq!(game.files(""), before);
    }
}

#[test]
fn reports_can_be_made_again_from_a_snapshot() {
    for system in systems() {
        let game = self_playing(system);
        (0..2).for_each(|_| drop(game.run(&["--auto"]).exits(0)));
        let whole = papers(&game);
        fs::remove_dir_all(game.dir.join("reports/001")).unwrap();
        game.galloper(&["reprint", "--turn", "1", "--formats", "txt,json"])
            .exits(0);
        assert_eq!(papers(&game), whole, "{system}");
    }
}

#[test]
fn a_game_by_mail_survives_windows_line_ends() {
    let players = [
        "--from=referee@example.org",
        "--player=french=french@example.org",
        "--formats=txt",
    ];
    let game = Folder::with(super::TWO_FARMS, &players);
    let keyless = game.scratch(
        "keyless.eml",
        "From: french@example.org\nSubject: Orders\n\nBleu: enter at X\n",
    );
    game.galloper(&["submit", &keyless]).exits(1);
    let copy = game.copy_with(with_crlf);
    assert_eq!(copy.status()["held"], game.status()["held"]);
    copy.galloper(&["accept", "french"]).exits(0);
    assert!(copy.read("orders/001/french.yaml").contains("enter at X"));
}
