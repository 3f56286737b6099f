//! Orders count only with the right address and the right key.

use super::*;

#[test]
fn orders_with_no_key_are_held_until_they_are_sent_again() {
    let game = Game::new();
    let (_, british) = game.dispatches();
    game.take(&british.reply(LION)).exits(0);
    game.submit("french", "No change").exits(0);
    game.take(&letter(FRENCH, "my orders", BLEU))
        .exits(1)
        .says("held");
    game.galloper(&["status"]).says("held").omits("Hopeton");
    game.run(&[]).exits(3);

    let told = last_to(&game.send(), FRENCH);
    game.take(&told.reply(BLEU)).exits(0);
    assert_eq!(game.held(), 0);
    game.run(&[]).exits(0);
}

#[test]
fn an_old_key_is_held_and_the_referee_can_accept_it() {
    let game = Game::new();
    let (french, _) = game.dispatches();
    game.run(&["--force"]).exits(0);
    game.take(&french.reply(BLEU)).exits(1).says("earlier turn");
    assert_eq!(game.orders(2, "french"), "");
    game.galloper(&["held"]).exits(0).says(BLEU);
    game.galloper(&["accept", "french"]).exits(0);
    assert!(game.orders(2, "french").contains("Hopeton") && game.held() == 0);
}

#[test]
fn his_key_from_another_address_is_held_and_only_he_is_told() {
    let game = Game::new();
    let (french, british) = game.dispatches();
    for from in ["work@example.org", BRITISH] {
        game.take(&letter(
            from,
            &french.subject,
            &format!("Secret talk\n{BLEU}"),
        ))
        .exits(1)
        .says("not from his address");
    }
    let told = game.send();
    assert_eq!(recipients(&told), [FRENCH]);
    assert!(!told[0].text.contains("Secret talk") && game.orders(1, "french").is_empty());
    game.galloper(&["accept", "french"])
        .exits(1)
        .says("more than one sender");
    game.galloper(&["discard", "french", "2"]).exits(0);

    game.take(&french.reply("No change")).exits(0);
    game.take(&british.reply(LION)).exits(0);
    assert_eq!(game.held(), 1);
    game.run(&[]).exits(0);
}

#[test]
fn a_players_own_orders_under_anothers_key_are_held_as_his() {
    let game = Game::new();
    let (french, _) = game.dispatches();
    game.take(&letter(BRITISH, &french.subject, LION))
        .exits(1)
        .says("Mail for British: held");
    let told = game.send();
    assert!(recipients(&told) == [BRITISH] && !told[0].subject.contains(&french.subject));
}

#[test]
fn strangers_other_games_and_small_talk_are_left_alone() {
    let (game, other) = (Game::new(), Game::new());
    game.dispatches();
    game.post(other.dispatches().0.reply(BLEU));
    game.post(letter("stranger@example.org", "Two Farms", BLEU));
    game.post(letter(FRENCH, "Pub?", "Are you free on Friday?"));
    game.online(&["fetch"]).exits(0).says("No new orders");
    assert!(
        game.send().is_empty() && game.held() == 0 && !game.has("state/mail/received-001.mbox")
    );
    let heard = &game.servers.state().heard;
    assert_eq!(
        heard
            .iter()
            .filter(|(command, _)| command.contains("BODY.PEEK[]"))
            .count(),
        1
    );
    assert!(
        heard
            .iter()
            .any(|(command, _)| command.contains("UID FETCH 103 (UID BODY.PEEK[])"))
    );
}

#[test]
fn a_forward_counts_only_from_the_referee_and_with_the_inner_key() {
    let game = Game::new();
    let (french, _) = game.dispatches();
    let forward = |from, subject: &str| {
        let heading = format!("From: Ann <{FRENCH}>\nDate: Monday\nSubject: {subject}\nTo: Paul");
        letter(
            from,
            &format!("Fwd: {subject}"),
            &format!("---------- Forwarded message ---------\n{heading}\n\n{BLEU}"),
        )
    };
    game.take(&forward("stranger@example.org", &french.subject))
        .exits(1);
    game.take(&forward(REFEREE, "orders")).exits(1).says("held");
    game.galloper(&["held"]).says(BLEU);
    assert_eq!(game.orders(1, "french"), "");
    game.take(&forward(REFEREE, &french.subject)).exits(0);
    assert!(game.orders(1, "french").contains("Hopeton"));
}

#[test]
fn naming_the_wrong_commander_cannot_show_him_his_enemys_mail() {
    let game = Game::new();
    let (french, _) = game.dispatches();
    let path = game.scratch("a.eml", french.reply(BLEU));
    game.galloper(&["submit", "--as", "british", &path])
        .exits(1)
        .says("key of French");
    assert!(game.send().is_empty());
}

#[test]
fn a_key_is_in_the_mail_only_and_owes_nothing_to_the_dice() {
    let (game, twin) = (Game::printed(), Game::new());
    let subject = game.dispatches().0.subject;
    assert_ne!(subject, twin.dispatches().0.subject);
    let key = &subject[subject.find('[').unwrap()..];
    assert!(
        !game.read("reports/000/french.json").contains(key)
            && !game.read("reports/000/french.txt").contains(key)
    );
}

#[test]
fn a_bounce_shows_in_status_until_the_address_is_mended() {
    let game = Game::new();
    let (french, _) = game.dispatches();
    let report = format!(
        "Final-Recipient: rfc822; {FRENCH}\nAction: failed\nStatus: 5.1.1\n\nMessage-ID: <{}>",
        french.id
    );
    game.post(letter("MAILER-DAEMON@example.org", "Undelivered", &report));
    game.online(&["fetch"]).exits(0);
    game.galloper(&["status"])
        .says("Mail to french bounced (5.1.1)");
    assert!(game.send().is_empty());
    game.edit("game.yaml", FRENCH, "ann@example.org");
    game.galloper(&["status"]).omits("bounced");
    assert_eq!(recipients(&game.send()), ["ann@example.org"]);
}
