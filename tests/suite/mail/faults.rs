//! Whatever the servers or the disk do, nothing is lost or obeyed twice.

use super::*;

fn password_was_sent(game: &Game) -> bool {
    game.servers
        .state()
        .heard
        .iter()
        .any(|(command, _)| command.contains("AUTH") || command.contains("LOGIN"))
}

#[test]
fn every_kind_of_connection_and_login_works() {
    for (security, login) in [
        ("tls", "token_env: GALLOPER_PASSWORD"),
        ("starttls", ""),
        ("plain", ""),
    ] {
        let game = Game::with(security, &format!("  {login}"));
        game.online(&["check-mail"])
            .exits(0)
            .says("Fetching works")
            .says("Sending works");
        let heard = &game.servers.state().heard;
        let mut logins = heard
            .iter()
            .filter(|(command, _)| command.contains("AUTH") || command.contains("LOGIN"));
        assert!(logins.all(|&(_, encrypted)| encrypted == (security != "plain")));
    }
}

#[test]
fn a_wrong_password_is_named_but_never_shown() {
    let game = Game::new();
    game.galloper(&["send"])
        .exits(1)
        .says("GALLOPER_PASSWORD is not set");
    for command in ["check-mail", "fetch", "send", "tick"] {
        let wrong = Outcome::of(game.command(&[command]).env("GALLOPER_PASSWORD", "hunter2"));
        wrong
            .exits(1)
            .says("refused the login")
            .says("***")
            .omits("hunter2");
    }
    assert_eq!(game.send().len(), 2);
    let holds = |bytes: &Vec<u8>, secret| String::from_utf8_lossy(bytes).contains(secret);
    assert!(
        !game
            .files("")
            .values()
            .any(|bytes| holds(bytes, "hunter2") || holds(bytes, PASSWORD))
    );
}

#[test]
#[cfg(unix)]
fn a_command_can_give_the_password() {
    let game = Game::with("tls", "  password_command: cat secret");
    game.galloper(&["check-mail"])
        .exits(1)
        .says("gave no password");
    game.scratch("secret", format!("{PASSWORD}\nnotes\n"));
    game.galloper(&["check-mail"]).exits(0);
}

#[test]
fn an_untrusted_certificate_gets_no_password() {
    for security in ["tls", "starttls"] {
        let game = Game::with(security, "");
        game.edit("game.yaml", "ca_file: ca.pem", "");
        for command in ["fetch", "send"] {
            game.online(&[command]).exits(1).says("is not trusted");
        }
        assert!(!password_was_sent(&game));
    }
}

#[test]
fn a_server_with_no_starttls_gets_no_password() {
    let game = Game::with("starttls", "");
    game.servers.state().no_starttls = true;
    for command in ["fetch", "send"] {
        game.online(&[command])
            .exits(1)
            .says("does not offer STARTTLS");
    }
    assert!(!password_was_sent(&game));
}

#[test]
fn a_server_that_says_nothing_is_given_up_on() {
    for security in ["tls", "starttls"] {
        let game = Game::with(security, "  timeout: 200ms");
        game.servers.state().mute = true;
        let checked = game.online(&["check-mail"]).exits(1);
        assert_eq!(
            checked.stderr.matches("did not answer within").count(),
            2,
            "{}",
            checked.stderr
        );
    }
}

#[test]
fn one_refused_address_does_not_hold_up_the_others() {
    for (reply, tick_tries_again) in [("451 try later", true), ("550 no such user", false)] {
        let game = Game::new();
        game.servers.state().refuse.push((BRITISH, reply));
        let sent = game.sent_by(|| game.online(&["send"]).exits(1).says(&reply[4..]));
        assert_eq!(recipients(&sent), [FRENCH]);
        game.galloper(&["status"]).says(&reply[4..]);

        game.servers.state().refuse.clear();
        let ticked = game.sent_by(|| game.online(&["tick"]).exits(0));
        assert_eq!(
            recipients(&ticked),
            [if tick_tries_again { BRITISH } else { REFEREE }]
        );
        assert_eq!(game.send().len(), usize::from(!tick_tries_again));
    }
}

#[test]
fn after_a_cut_in_mid_send_only_the_rest_goes_under_the_same_id() {
    let game = Game::new();
    game.servers.state().cut_send_after = Some(1);
    game.online(&["send"]).exits(1);
    game.servers.state().cut_send_after = None;
    let rest = game.send();
    assert_eq!(recipients(&rest), [FRENCH]);
    assert_eq!(rest[0].id, Mail::parse(&game.servers.state().cut_off[0]).id);
}

#[test]
fn after_a_cut_in_mid_fetch_each_mail_is_taken_once() {
    let game = Game::new();
    let (french, british) = game.dispatches();
    game.post(french.reply(BLEU));
    game.post(british.reply(LION));
    game.servers.state().cut_fetch_at = Some(1);
    game.online(&["fetch"]).exits(1).says("connection");
    assert_eq!(game.orders(1, "british"), "");
    game.servers.state().cut_fetch_at = None;
    game.online(&["fetch"]).exits(0).omits("Hopeton");
    game.online(&["fetch"]).exits(0).says("No new orders");
    assert_eq!(recipients(&game.send()), [FRENCH, BRITISH]);
}

#[test]
fn a_renumbered_mailbox_loses_and_repeats_nothing() {
    let game = Game::new();
    let (french, british) = game.dispatches();
    game.post(french.reply(BLEU));
    game.online(&["fetch"]).exits(0);
    game.submit("french", "Bleu: enter at Y").exits(0);
    game.servers.state().rebuilds += 1;
    game.post(british.reply(LION));
    game.online(&["fetch"]).exits(0);
    assert!(
        game.orders(1, "british").contains("H3") && !game.orders(1, "french").contains("Hopeton")
    );
    assert_eq!(recipients(&game.send()), [FRENCH, BRITISH]);
}

#[test]
fn a_mail_over_the_limit_is_not_fetched_and_its_sender_is_told() {
    let game = Game::new();
    let (french, british) = game.dispatches();
    let padding = "x".repeat(25 << 20);
    game.post(french.reply(BLEU) + &padding);
    game.post(british.reply(LION));
    game.online(&["fetch"]).exits(0).says("25 MiB");
    assert!(game.orders(1, "french").is_empty() && game.orders(1, "british").contains("H3"));
    assert!(last_to(&game.send(), FRENCH).text.contains("25 MiB"));
    game.take(&(french.reply(BLEU) + &padding))
        .exits(1)
        .says("25 MiB");
    game.galloper(&[
        "submit",
        &game.scratch("large.eml", letter("who@example.org", "x", &padding)),
    ])
    .exits(1)
    .says("25 MiB");
}

#[test]
fn a_ledger_line_cut_short_counts_as_never_written() {
    let game = Game::new();
    let (french, _) = game.dispatches();
    game.post(french.reply(&format!("{BLEU}\nNote: once only")));
    let before = game.read("state/mail/ledger.jsonl");
    game.online(&["fetch"]).exits(0);
    let (after, orders) = (
        game.read("state/mail/ledger.jsonl"),
        game.orders(1, "french"),
    );
    for length in [before.len(), before.len() + 9, after.len() - 1] {
        game.write(
            "state/mail/ledger.jsonl",
            after[..length].replace('\n', "\r\n"),
        );
        game.online(&["fetch"]).exits(0).says("accepted");
        assert_eq!(game.orders(1, "french"), orders);
    }
    assert_eq!(game.send().len(), 1);
    game.write("state/mail/ledger.jsonl", format!("{before}nonsense\n"));
    game.galloper(&["send"]).exits(1).says("is damaged");
}
