//! Taking turns back.

use super::{FORM, at_battle, ordered, papers, paused, self_playing, systems};

#[test]
fn any_number_of_turns_can_be_undone_and_give_the_same_bytes_again() {
    for system in systems() {
        let game = self_playing(system);
        let play = || (0..3).for_each(|_| drop(game.run(&["--auto"]).exits(0)));
        play();
        let first = papers(&game);
        game.galloper(&["undo"]).exits(0);
        assert!(!game.has("reports/003") && !game.has("referee/003/report.txt"));
        game.galloper(&["undo", "--to", "1"]).exits(0);
        assert_eq!(game.status()["turn"], 1);
        game.galloper(&["undo"]).exits(1).says("nothing to undo");
        play();
        assert_eq!(papers(&game), first, "{system}");
        assert!(
            game.files("state/undone")
                .keys()
                .any(|path| path.ends_with("referee/002/report.txt"))
        );
        game.galloper(&["verify"]).exits(0);
    }
}

#[test]
fn a_pause_can_be_undone_and_its_form_is_kept() {
    let game = at_battle();
    game.edit(FORM, "\nholds: ", "\nholds: british");
    game.galloper(&["undo"]).exits(0);
    assert_eq!(game.status()["phase"], "orders");
    game.run(&[]).exits(0);
    let first = papers(&game);
    game.galloper(&["undo"]).exits(0);
    game.run(&[]).exits(0);
    assert_eq!(papers(&game), first);
}

#[test]
fn a_form_for_a_battle_that_no_longer_happens_is_set_aside() {
    let game = at_battle();
    game.edit(FORM, "\nholds: ", "\nholds: british");
    game.galloper(&["undo"]).exits(0);
    game.submit("french", "Bleu: enter at X on turn 3; march to I6")
        .exits(0);
    game.run(&[]).exits(3).says("set-aside");
    assert!(
        game.read("referee/001/set-aside/form-1.yaml")
            .contains("holds: british")
    );
    assert_eq!(game.status()["battles"][0]["filled_in"], false);
}

#[test]
fn orders_that_answered_a_changed_dispatch_are_set_aside() {
    let game = ordered();
    game.run(&[]).exits(0);
    game.submit("french", "Blanc: march to C11").exits(0);
    game.submit("british", "Lion: march to H4").exits(0);
    game.galloper(&["undo"]).exits(0);
    game.write(
        "referee/001/rulings.yaml",
        "tell:\n  french: The bridge is mined.\n",
    );
    game.run(&[])
        .exits(0)
        .says("dispatch of french has changed")
        .omits("british has changed");
    assert_eq!(game.status()["awaited"], serde_json::json!(["french"]));
    assert!(
        game.files("orders/002/set-aside")
            .values()
            .any(|file| String::from_utf8_lossy(file).contains("C11"))
    );
}

#[test]
fn orders_are_put_back_when_the_dispatch_is_again_the_one_that_they_answered() {
    let game = ordered();
    game.run(&[]).exits(0);
    game.submit("french", "Blanc: march to C11").exits(0);
    let rerun_with = |rulings: &str| {
        game.galloper(&["undo"]).exits(0);
        game.write("referee/001/rulings.yaml", rulings);
        game.run(&[]).exits(0)
    };
    let kept = "orders/002/set-aside/1-french/french.yaml";
    rerun_with("tell: {french: A rumour.}").says(kept);
    rerun_with("").says("put back");
    assert_eq!(game.read("orders/002/french.yaml"), game.read(kept));
    assert_eq!(game.status()["received"], serde_json::json!(["french"]));

    // Newer orders are never written over.
    rerun_with("tell: {french: A rumour.}");
    game.submit("french", "Blanc: march to C10").exits(0);
    rerun_with("").says("set aside").omits("put back");
    assert!(!game.has("orders/002/french.yaml"));
}

#[test]
fn a_result_is_not_used_again_for_a_battle_of_other_strengths() {
    let game = at_battle();
    game.edit(FORM, "\nholds: ", "\nholds: british");
    game.run(&[]).exits(0);
    game.galloper(&["undo"]).exits(0);
    game.write("referee/001/rulings.yaml", "weaken: {Lion: 5}");
    game.run(&[]).exits(3).says("set-up has changed");
    assert_eq!(game.status()["battles"][0]["filled_in"], false);
    game.write(FORM, game.read("referee/001/set-aside/form-1.yaml"));
    game.run(&[]).exits(0);
}

#[test]
fn a_result_is_used_again_for_the_same_battle_in_every_system() {
    for system in systems() {
        let (game, turn) = paused(system);
        let form = format!("referee/{turn:03}/battle-1.yaml");
        game.edit(&form, "\nholds: ", "\nholds: draw");
        game.run(&["--auto"]).exits(0);
        let first = game.files("reports");
        game.galloper(&["undo"]).exits(0);
        game.run(&["--auto"]).exits(0).omits("warning");
        assert!(game.files("reports") == first, "{system}");

        game.galloper(&["verify"]).exits(0);
        game.edit(&form, "holds: draw", "holds: nobody");
        game.galloper(&["verify"]).exits(1).says(&form);
    }
}

#[test]
fn a_form_is_set_aside_when_the_turn_ends_with_no_battle_for_it() {
    let game = at_battle();
    game.edit(FORM, "\nholds: ", "\nholds: british");
    game.galloper(&["undo"]).exits(0);
    game.write("referee/001/rulings.yaml", "remove: [Lion]");
    game.run(&[]).exits(0).says("set-aside/form-1.yaml");
    assert!(!game.has(FORM));
    game.galloper(&["verify"]).exits(0);
}
