//! The referee's words, messages between commanders, and a referee who plays.

use super::{FRENCH, TWO_FARMS, commanders, ordered, quick, self_playing, systems};
use crate::kit::bundled;

fn with_two_marshals(keys: &str) -> crate::kit::Folder {
    let scenario = TWO_FARMS
        .replace(
            "      Blanc:\n",
            "      Blanc:\n        commander: Marshal Ney\n",
        )
        .replace("days: 2", "days: 4");
    quick(&format!("{scenario}{keys}"))
}

#[test]
fn a_word_reaches_one_commander_and_is_logged() {
    for system in systems() {
        let game = self_playing(system);
        let first = &commanders(&game)[0];
        game.write(
            "referee/001/rulings.yaml",
            format!("tell:\n  {first}: A spy speaks.\nprose:\n  all: It rained.\n"),
        );
        game.run(&["--auto"]).exits(0);
        let dispatches = game
            .files("reports/001")
            .into_iter()
            .filter(|(path, _)| path.ends_with(".txt"));
        let texts: Vec<String> = dispatches
            .map(|(_, text)| String::from_utf8(text).unwrap())
            .collect();
        assert_eq!(
            texts
                .iter()
                .filter(|text| text.contains("A spy speaks."))
                .count(),
            1,
            "{system}"
        );
        assert!(
            texts.iter().all(|text| text.contains("It rained.")),
            "{system}"
        );
        assert!(
            game.read("referee/001/report.txt")
                .contains("A spy speaks."),
            "{system}"
        );
    }
}

#[test]
fn the_referee_can_end_any_campaign() {
    for system in systems() {
        let game = self_playing(system);
        game.write("referee/001/rulings.yaml", "end: peace is signed\n");
        game.run(&["--auto"]).exits(0);
        assert_eq!(game.status()["verdict"], "peace is signed", "{system}");
        game.run(&[]).exits(1);
    }
}

#[test]
fn a_bad_ruling_is_refused_with_its_line_and_changes_nothing() {
    for system in systems() {
        let game = self_playing(system);
        for (rulings, words) in [
            ("\ntell:\n  nobody: x\n", "rulings.yaml, line 3"),
            ("\nremvoe: [x]\n", "did you mean `remove`"),
            ("tel:\n  x: y", "did you mean `tell`"),
            ("\nremove: [Nobody]\n", "rulings.yaml, line 2"),
        ] {
            game.write("referee/001/rulings.yaml", rulings);
            let before = game.files("");
            game.run(&["--auto"]).exits(1).says(words);
            assert_eq!(game.files(""), before, "{system}");
        }
    }
}

#[test]
fn a_message_arrives_with_the_courier_and_for_one_reader() {
    for system in systems() {
        let game = quick(&format!(
            "{}\ncourier: 1\n",
            bundled(system).replace("\ncourier:", "\n# courier:")
        ));
        let [from, to] = [0, 1].map(|index| commanders(&game)[index].clone());
        game.submit(&from, &format!("Message to {to}: Meet me at dawn."))
            .exits(0)
            .says("Meet me at dawn.");
        let readers = |turn: u32| {
            game.run(&["--force", "--auto"]).exits(0);
            game.files(&format!("reports/{turn:03}"))
                .into_iter()
                .filter(|(path, text)| {
                    path.ends_with(".txt")
                        && String::from_utf8_lossy(text).contains("Meet me at dawn.")
                })
                .count()
        };
        assert_eq!([readers(1), readers(2)], [0, 1], "{system}");
    }
}

#[test]
fn a_side_pools_sightings_unless_the_scenario_says_not() {
    for (keys, pooled) in [("", true), ("knowledge: commander\n", false)] {
        let game = with_two_marshals(keys);
        game.submit("french", "Bleu: enter at X; march to E6")
            .exits(0);
        game.submit("british", "Lion: enter at A; march to H3")
            .exits(0);
        game.submit("marshal ney", "Bleu: hold").exits(1);
        game.run(&["--force"]).exits(0);
        let has_seen = |file: &str| {
            !game.json(&format!("reports/001/{file}.json"))["sightings"]
                .as_array()
                .unwrap()
                .is_empty()
        };
        assert_eq!(
            (has_seen("french"), has_seen("marshal-ney")),
            (true, pooled)
        );
    }
}

#[test]
fn a_referee_who_plays_sees_no_enemy_orders_unless_he_asks() {
    let game = ordered();
    game.write("game.yaml", "seat: british\n");
    let french = game.scratch("french.yaml", FRENCH);
    game.galloper(&["submit", &french])
        .exits(0)
        .omits("Hopeton");
    game.galloper(&["submit", "--show-secrets", &french])
        .exits(0)
        .says("Hopeton");
    game.submit("british", "Lion: enter at A; march to H3")
        .exits(0)
        .says("H3");
    game.submit("french", "Rouge: enter at X; march to Hopton")
        .exits(1)
        .omits("Hopton")
        .omits("Rouge");
    game.run(&[]).exits(3).omits("Hopton").omits("Rouge");
    game.write(
        "orders/001/french.yaml",
        "orders:\n  Rouge: hold\n  Rouge: loot\n",
    );
    game.run(&[]).exits(1).omits("Rouge");
    game.galloper(&["status"]).omits("Rouge");
}
