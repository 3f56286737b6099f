//! Who sits in which seat, in every system: a referee who plays, and a player who is replaced.

use super::{commanders, paused, quick, systems};
use crate::kit::{Folder, Table, bundled};

/// The last commander, and what the built-in commander would first order in his place.
fn last_seat(system: &str) -> (String, String) {
    let table = Table::new(bundled(system));
    let commander = table.commanders().pop().unwrap();
    let orders = table.game.propose(table.id(&commander));
    (commander, format!("{orders}\nNote: a secret plan"))
}

#[test]
fn a_referee_who_plays_is_shown_no_other_read_back() {
    for system in systems() {
        let (game, (other, orders)) = (quick(system), last_seat(system));
        game.write("game.yaml", format!("seat: {}\n", commanders(&game)[0]));
        game.submit(&other, &orders)
            .exits(0)
            .says("hidden")
            .omits("secret plan")
            .omits("WILL DO");
        let again = game.scratch("again.txt", &orders);
        game.galloper(&["submit", "--as", &other, "--show-secrets", &again])
            .says("secret plan");
        game.run(&["--force", "--auto"])
            .exits(0)
            .omits("secret plan");
    }
}

/// The one mail that `send` has for an address, and its subject.
fn sent_to(game: &Folder, address: &str) -> (String, String) {
    game.galloper(&["send", "--by-hand"]).exits(0);
    let parser = mail_parser::MessageParser::default();
    let mut his = game.files("outbox").into_values().filter_map(|raw| {
        let mail = parser.parse(&raw)?;
        let subject = mail.subject()?.to_owned();
        (mail.to()?.contains(address))
            .then(|| (String::from_utf8_lossy(&raw).into_owned(), subject))
    });
    his.next_back()
        .unwrap_or_else(|| panic!("nothing for {address}"))
}

#[test]
fn a_new_player_is_briefed_and_the_old_key_stops_working() {
    for system in systems() {
        let (commander, _) = last_seat(system);
        let player = format!("--player={commander}=old@example.org");
        let game = Folder::with(
            system,
            &["--formats=txt", "--from=referee@example.org", &player],
        );
        game.run(&["--force", "--auto"]).exits(0);
        let (_, old_subject) = sent_to(&game, "old@example.org");
        game.galloper(&["replace", &commander, "new@example.org"])
            .exits(0);
        let (briefing, new_subject) = sent_to(&game, "new@example.org");
        assert!(
            briefing.contains("Content-Disposition: attachment"),
            "{system}: no earlier dispatch"
        );
        let reply = |from: &str, subject: &str| {
            let mail = format!("From: {from}\nSubject: Re: {subject}\n\nNo change\n");
            game.galloper(&["submit", &game.scratch("reply.eml", mail)]);
            game.status()["received"].as_array().unwrap().len()
        };
        assert_eq!(reply("old@example.org", &old_subject), 0, "{system}");
        assert_eq!(reply("new@example.org", &old_subject), 0, "{system}");
        assert_eq!(reply("new@example.org", &new_subject), 1, "{system}");
    }
}

#[test]
fn built_in_commanders_stop_for_the_table_and_the_pause_can_be_undone() {
    for system in systems() {
        let (game, turn) = paused(system);
        let paused = super::papers(&game);
        game.galloper(&["undo"]).exits(0);
        assert_eq!(
            (&game.status()["turn"], &game.status()["phase"]),
            (&turn.into(), &"orders".into())
        );
        game.run(&[]).exits(3);
        assert!(super::papers(&game) == paused, "{system}");
    }
}

#[test]
fn a_referee_who_plays_is_not_told_why_a_ruling_fails_unless_he_asks() {
    for system in systems() {
        let game = quick(system);
        game.write("game.yaml", format!("seat: {}\n", commanders(&game)[0]));
        game.write("referee/001/rulings.yaml", "\nremove: [Nobody]");
        game.run(&["--force"])
            .exits(1)
            .says("rulings.yaml, line 2")
            .omits("Nobody");
        game.run(&["--force", "--show-secrets"])
            .exits(1)
            .says("Nobody");
    }
}
