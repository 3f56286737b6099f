//! Undo, a change of player, and a referee who plays.

use super::tick::CLASH;
use super::*;

/// A game whose first day has been run and sent, with the dispatches for it.
fn after_day_one() -> (Game, Mail, Mail) {
    let game = Game::new();
    game.dispatches();
    game.submit("french", BLEU).exits(0);
    game.submit("british", "No change").exits(0);
    game.run(&[]).exits(0);
    let (french, british) = game.dispatches();
    (game, french, british)
}

#[test]
fn a_turn_that_comes_out_the_same_is_not_sent_again() {
    let (game, ..) = after_day_one();
    game.galloper(&["undo"]).exits(0).says("have gone out");
    assert!(
        game.sent_by(|| game.online(&["tick"]).exits(0).omits("Suspended"))
            .is_empty()
    );
    assert_eq!(game.status()["turn"], 1);
    game.run(&[]).exits(0);
    assert!(game.send().is_empty());
}

#[test]
fn only_a_changed_dispatch_goes_again_and_its_answers_are_set_aside() {
    let (game, french, british) = after_day_one();
    game.take(&french.reply("Bleu: loot")).exits(0);
    game.take(&british.reply("No change")).exits(0);
    game.send();
    game.galloper(&["undo"]).exits(0);
    game.submit("french", "Bleu: enter at X; march to Mill Farm")
        .exits(0);
    game.run(&[]).exits(0);

    let [correction] = &game.send()[..] else {
        panic!("not one correction")
    };
    assert!(
        correction.to == FRENCH
            && correction.subject.starts_with("Correction: ")
            && correction.id != french.id
    );
    assert!(correction.text.contains("set aside") && game.orders(2, "french").is_empty());
    game.take(&french.reply("Bleu: hold"))
        .exits(1)
        .says("since been corrected");
    game.take(&correction.reply("Bleu: hold")).exits(0);
    game.run(&[]).exits(0);
}

#[test]
fn an_undone_turn_is_closed_to_mail_until_it_is_reopened() {
    let game = Game::new();
    let (french, _) = game.dispatches();
    game.run(&["--force"]).exits(0);
    let (next, _) = game.dispatches();
    game.galloper(&["undo"]).exits(0);
    game.take(&french.reply(BLEU))
        .exits(1)
        .says("taken a turn back");
    game.galloper(&["reopen"]).exits(0);
    game.take(&next.reply(BLEU)).exits(1);
    assert_eq!(game.orders(1, "french"), "");
    game.take(&french.reply(BLEU)).exits(0);
}

#[test]
fn a_new_player_gets_the_story_so_far_and_the_old_key_dies() {
    let (game, french, _) = after_day_one();
    game.take(&french.reply("Bleu: hold")).exits(0);
    game.galloper(&["replace", "french", "bob@example.org"])
        .exits(0);
    let [briefing] = &game.send()[..] else {
        panic!("not one briefing")
    };
    assert!(briefing.to == "bob@example.org" && briefing.text.contains("taking over"));
    assert!(
        briefing
            .text
            .contains("Also attached: the opening briefing")
    );

    game.take(&french.reply("Bleu: loot"))
        .exits(1)
        .says("not for this game");
    game.take(&letter("bob@example.org", &french.subject, "Bleu: loot"))
        .exits(1)
        .says("held");
    assert!(!game.orders(2, "french").contains("loot"));
    game.take(&briefing.reply("Bleu: loot")).exits(0);
}

#[test]
fn a_referee_who_plays_is_shown_none_of_his_enemys_mail() {
    let game = Game::with("tls", "seat: british");
    game.edit("game.yaml", BRITISH, REFEREE);
    let sent = game.send();
    let (french, own) = (last_to(&sent, FRENCH), last_to(&sent, REFEREE));
    game.take(&letter(FRENCH, "orders", BLEU))
        .exits(1)
        .omits("Hopeton");
    game.galloper(&["held"]).exits(0).omits("Hopeton");
    game.galloper(&["held", "--show-secrets"])
        .exits(0)
        .says("Hopeton");
    game.galloper(&["accept", "french"])
        .exits(0)
        .omits("Hopeton");
    game.post(own.raw.clone());
    game.post(french.reply("Blanc: enter at Y; march to Far Frm"));
    let sent = game.sent_by(|| game.online(&["tick"]).exits(0).omits("Far F"));
    assert!(!last_to(&sent, REFEREE).text.contains("Far F"));
    game.take(&own.reply(LION)).exits(0).says("H3");
}

#[test]
fn a_battle_sheet_for_a_turn_that_is_taken_back_is_withdrawn() {
    let game = Game::new();
    game.dispatches();
    game.submit("french", CLASH[0]).exits(0);
    game.submit("british", CLASH[1]).exits(0);
    game.run(&[]).exits(3);
    assert_eq!(game.send().len(), 2);
    game.galloper(&["undo"])
        .exits(0)
        .says("battle sheets have gone out");
    game.submit("british", "Lion: hold").exits(0);
    game.run(&[]).exits(0);
    assert!(game.dispatches().0.text.contains("took back day 1"));
    game.run(&["--force"]).exits(0);
    assert!(!game.dispatches().0.text.contains("took back"));
}

/// A game in which the French answered day 1, and then had it changed under them.
fn with_orders_set_aside() -> Game {
    let (game, french, _) = after_day_one();
    game.take(&french.reply("Bleu: loot")).exits(0);
    game.galloper(&["undo"]).exits(0);
    game.submit("french", "Bleu: enter at X; march to Mill Farm")
        .exits(0);
    game.run(&[]).exits(0);
    game
}

#[test]
fn a_new_player_is_not_told_of_orders_that_he_never_sent() {
    let game = with_orders_set_aside();
    game.galloper(&["replace", "french", "bob@example.org"])
        .exits(0);
    assert!(
        !last_to(&game.send(), "bob@example.org")
            .text
            .contains("set aside")
    );
}

#[test]
fn a_player_whose_orders_are_put_back_is_told_that_they_stand() {
    let game = with_orders_set_aside();
    assert!(last_to(&game.send(), FRENCH).text.contains("set aside"));
    game.galloper(&["undo"]).exits(0);
    game.submit("french", BLEU).exits(0);
    game.run(&[]).exits(0);
    let text = last_to(&game.send(), FRENCH).text;
    assert!(game.orders(2, "french").contains("loot"));
    assert!(
        text.contains("they stand") && !text.contains("set aside"),
        "{text}"
    );
}
