//! `new`, `submit`, `status` and `run` on an ordinary turn.

use serde_json::json;

use super::{BRITISH, FRENCH, TWO_FARMS, ordered, papers, quick, self_playing, systems};
use crate::kit::{Folder, named};

#[test]
fn a_turn_writes_every_format_by_default() {
    let game = ordered();
    game.galloper(&["run"]).exits(0);
    for ending in ["txt", "json", "html", "png", "eml"] {
        assert!(
            game.has(&format!("reports/001/french.{ending}")),
            "{ending}"
        );
        assert_eq!(
            game.has(&format!("referee/001/report.{ending}")),
            ending != "eml"
        );
    }
    assert!(
        game.has("referee/002/rulings.yaml")
            && game.has("referee/002/dice.yaml")
            && game.has("orders/002")
    );
    assert_eq!(game.status()["turn"], 2);
}

#[test]
fn formats_choose_the_files() {
    let game = ordered();
    game.galloper(&["run", "--formats", "txt"]).exits(0);
    assert_eq!(
        game.files("reports/001").into_keys().collect::<Vec<_>>(),
        ["reports/001/british.txt", "reports/001/french.txt"]
    );
    game.galloper(&["run", "--formats", "pdf"]).exits(2);
}

#[test]
fn run_waits_for_missing_orders_and_changes_nothing() {
    let game = quick(TWO_FARMS);
    game.write("orders/001/french.yaml", FRENCH);
    let before = game.files("");
    game.run(&[]).exits(3).says("british");
    assert_eq!(game.files(""), before);
    assert_eq!(game.status()["awaited"], json!(["british"]));
    game.run(&["--force"]).exits(0);
}

#[test]
fn submitted_and_dropped_orders_give_the_same_turn() {
    let (dropped, submitted) = (ordered(), quick(TWO_FARMS));
    submitted.submit("french", "Hello,\nBlanc - enter at Y on turn 3, march to C12, hold\nBleu: enter at X; go to hopeton; loot it; deliver to X").exits(0).says("Hopeton").says("Hello,");
    submitted
        .galloper(&["submit", &submitted.scratch("day one.yaml", BRITISH)])
        .exits(0);
    for game in [&dropped, &submitted] {
        game.run(&[]).exits(0);
    }
    assert_eq!(dropped.files("reports"), submitted.files("reports"));
}

#[test]
fn a_queried_order_leaves_the_earlier_one_and_holds_the_turn() {
    let game = ordered();
    game.submit(
        "french",
        "Bleu: enter at X; march to Hopton\nRouge: enter at X",
    )
    .exits(1)
    .says("Hopeton");
    assert_eq!(
        game.status()["queries"],
        json!([{"commander": "french", "count": 1}])
    );
    game.galloper(&["status"]).omits("Hopton");
    game.run(&[]).exits(3).says("Hopton");
    game.run(&["--force"]).exits(0);
    let dispatch = game.json("reports/001/french.json");
    assert_eq!(
        (
            &dispatch["delivered"],
            &named(&dispatch["detachments"], "Rouge")["at"]
        ),
        (&json!(3), &json!("A6"))
    );
    assert!(game.read("reports/001/french.txt").contains("Hopton"));
}

#[test]
fn a_correction_clears_its_query() {
    let game = ordered();
    game.submit("french", "Bleu: enter at X; march to Hopton")
        .exits(1);
    game.submit("french", "Bleu: enter at X; march to B6")
        .exits(0);
    game.run(&[]).exits(0);
    assert_eq!(
        named(&game.json("reports/001/french.json")["detachments"], "Bleu")["at"],
        "B6"
    );
}

#[test]
fn all_the_faults_of_a_dropped_file_come_with_file_and_line() {
    let game = ordered();
    game.write(
        "orders/001/french.yaml",
        "orders:\n  Bleu: enter at X; dance\n  Blnac: enter at Y\n",
    );
    game.run(&[])
        .exits(3)
        .says("orders/001/french.yaml, line 2")
        .says("orders/001/french.yaml, line 3")
        .says("Blanc");
}

#[test]
fn orders_for_another_turn_or_commander_are_refused() {
    let game = ordered();
    game.galloper(&[
        "submit",
        &game.scratch("french.yaml", FRENCH.replace("turn: 1", "turn: 2")),
    ])
    .exits(1)
    .says("line 2");
    game.galloper(&["submit", "--as", "british", &game.scratch("x.yaml", FRENCH)])
        .exits(1);
    assert_eq!(
        (
            game.read("orders/001/french.yaml"),
            game.read("orders/001/british.yaml")
        ),
        (FRENCH.into(), BRITISH.into())
    );
    game.write("orders/001/british.yaml", FRENCH);
    game.run(&["--force"])
        .exits(1)
        .says("orders/001/british.yaml, line 1");
}

#[test]
fn no_change_is_an_answer_but_talk_and_notes_are_not() {
    let game = quick(TWO_FARMS);
    game.submit("french", "Lovely weather.")
        .exits(1)
        .says("No orders were found");
    game.submit("french", "Note: I am away next week.")
        .exits(0)
        .says("still awaited");
    game.submit("british", "Same as last time").exits(0);
    assert_eq!(game.status()["awaited"], json!(["french"]));
    game.submit("french", "No change").exits(0);
    game.run(&[]).exits(0);
    assert!(
        game.read("referee/001/report.txt")
            .contains("I am away next week.")
    );
}

#[test]
fn a_finished_game_refuses_more() {
    let game = ordered();
    game.run(&[]).exits(0);
    game.run(&["--force"])
        .exits(0)
        .says("total British victory");
    game.run(&["--force"]).exits(1);
    game.submit("french", "Bleu: hold").exits(1).says("late");
}

#[test]
fn an_edit_after_the_turn_closed_is_reported() {
    let game = ordered();
    game.run(&[]).exits(0);
    game.edit("orders/001/french.yaml", "C12", "C11");
    game.edit("scenario.yaml", "days: 2", "days: 9");
    game.galloper(&["status"])
        .says("orders/001/french.yaml")
        .says("not obeyed")
        .says("scenario.yaml");
}

#[test]
fn new_never_replaces_a_game() {
    let game = ordered();
    let before = game.files("");
    game.galloper(&["new", ".", "--scenario", "jarania"])
        .exits(1)
        .says("already holds a game");
    game.galloper(&["demo", "--out", "."]).exits(1);
    assert_eq!(game.files(""), before);
}

#[test]
fn a_refused_new_leaves_no_folder() {
    let game = Folder::empty();
    game.galloper(&["new", ".", "--player", "frnech=a@example.org"])
        .exits(1)
        .says("french");
    game.galloper(&["new", ".", "--scenario", "jarana"])
        .exits(1)
        .says("jarania");
    assert!(!game.dir.exists());
    game.galloper(&["status"]).exits(1).says("no game");
}

#[test]
fn without_a_seed_two_games_have_different_dice() {
    let [one, other] = [(); 2].map(|()| {
        let game = Folder::empty();
        game.galloper(&["new", ".", "--formats", "json"]).exits(0);
        game.json("reports/000/french.json")["fingerprints"].clone()
    });
    assert_ne!(one, other);
}

#[test]
fn the_same_inputs_give_the_same_bytes_in_any_folder() {
    for system in systems() {
        let [one, other] = [(); 2].map(|()| {
            let game = self_playing(system);
            game.run(&["--auto"]).exits(0);
            game.run(&["--auto"]).exits(0);
            papers(&game)
        });
        assert_eq!(one, other, "{system}");
    }
}

#[test]
fn a_silent_player_can_be_stood_in_for() {
    let game = quick(TWO_FARMS);
    game.write("game.yaml", "silent: built-in\n");
    game.run(&[]).exits(3);
    game.run(&["--force", "--auto"]).exits(0);
    assert!(
        game.json("referee/001/report.json")["letters"]
            .as_array()
            .unwrap()
            .iter()
            .all(|letter| letter["orders"] != json!([]))
    );
}
