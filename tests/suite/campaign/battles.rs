//! The hand-off to the table.

use super::{FORM, at_battle, marching_to_battle, papers};

#[test]
fn a_battle_stops_the_turn_with_a_form_and_sheets() {
    let game = at_battle();
    for path in [
        FORM,
        "referee/001/battle-1.txt",
        "reports/001/french-battle-1.txt",
        "reports/001/british-battle-1.txt",
    ] {
        assert!(game.has(path), "{path}");
    }
    assert!(!game.has("reports/001/french.txt"));
    assert_eq!(
        (&game.status()["turn"], &game.status()["battles"][0]["form"]),
        (&1.into(), &FORM.into())
    );
    game.edit(FORM, "\nholds: ", "\nholds: French");
    game.run(&[]).exits(0);
    assert!(game.has("reports/001/french.txt"));
}

#[test]
fn a_blank_half_filled_impossible_or_foreign_form_changes_nothing() {
    let game = at_battle();
    let blank = game.read(FORM);
    let won = blank.replace("\nholds: ", "\nholds: french");
    for (form, status, words) in [
        (blank.clone(), 3, "stopped"),
        (blank.replace("Rifles: 0", "Rifles: 2"), 1, "half filled"),
        (
            won.replace("Rifles: 0", "Rifles: 11"),
            1,
            "battle-1.yaml, line",
        ),
        (won.replace("Day 1", "Day 2"), 1, "not for the open battle"),
        (won.replace("auto: false", "auto: true"), 1, "auto"),
        (
            won.replace("holds: french", "holds: prussian"),
            1,
            "not a side",
        ),
    ] {
        game.write(FORM, form);
        let before = game.files("");
        game.run(&[]).exits(status).says(words);
        assert_eq!(game.files(""), before);
    }
}

#[test]
fn dice_settle_it_alike_however_they_are_asked_for() {
    let (straight, flagged, by_form) = (marching_to_battle(), at_battle(), at_battle());
    straight.run(&["--auto"]).exits(0);
    flagged.run(&["--auto"]).exits(0);
    by_form.edit(FORM, "auto: false", "auto: true");
    by_form.run(&[]).exits(0);
    for game in [flagged, by_form] {
        assert_eq!(
            game.read("reports/001/french.json"),
            straight.read("reports/001/french.json")
        );
    }
}

#[test]
fn auto_keeps_a_form_that_is_filled_in() {
    let [by_hand, with_auto] = [&[][..], &["--auto"]].map(|flags| {
        let game = at_battle();
        game.edit(FORM, "\nholds: ", "\nholds: british");
        game.edit(FORM, "Léger: 0", "Léger: 7");
        game.run(flags).exits(0);
        papers(&game)
    });
    assert_eq!(by_hand, with_auto);
}

#[test]
fn the_turn_is_closed_during_a_pause() {
    let (game, undisturbed) = (at_battle(), at_battle());
    game.submit("french", "Rouge: enter at X")
        .exits(1)
        .says("late");
    game.write("orders/001/french.yaml", "orders:\n  Blanc: enter at Y\n");
    game.run(&["--auto"]).exits(0).says("not obeyed");
    undisturbed.run(&["--auto"]).exits(0);
    assert_eq!(papers(&game), papers(&undisturbed));
}

#[test]
fn force_lasts_through_a_pause() {
    let game = marching_to_battle();
    game.submit("french", "Blanc: dance").exits(1);
    game.run(&["--force"]).exits(3);
    game.run(&["--auto"]).exits(0);
}

#[test]
fn a_lost_form_is_written_again() {
    let game = at_battle();
    let form = game.read(FORM);
    std::fs::remove_file(game.dir.join(FORM)).unwrap();
    game.run(&[]).exits(3);
    assert_eq!(game.read(FORM), form);
}

#[test]
fn prose_can_be_written_during_the_battle() {
    let game = at_battle();
    game.write(
        "referee/001/rulings.yaml",
        "prose:\n  all: It was a near-run thing.\nremove: [Blanc]\n",
    );
    game.run(&["--auto"])
        .exits(0)
        .says("edited after the turn began");
    assert!(
        game.read("reports/001/british.txt")
            .contains("It was a near-run thing.")
    );
}
