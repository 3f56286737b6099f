//! `fetch` and `send`, killed or out of disk at each of their writes.

use std::collections::BTreeSet;

use super::*;
use crate::kit::at_every_write;

/// A game with orders from both players in its mailbox, and one mail that will be held.
fn answered() -> Game {
    let game = Game::with("tls", &format!("  password_command: echo {PASSWORD}"));
    let (french, british) = game.dispatches();
    game.post(french.reply("Bleu: enter at Y\nNote: once only"));
    game.post(french.reply(BLEU));
    game.post(letter(BRITISH, "orders", LION));
    game.post(british.reply("Thanks"));
    game
}

#[test]
#[ignore = "needs strace"]
fn an_interrupted_fetch_loses_and_repeats_nothing() {
    let game = answered();
    at_every_write(
        || game.copy(),
        &["fetch"],
        |copy| {
            copy.galloper(&["fetch"]).exits(0);
            let due = copy.galloper(&["send", "--dry-run"]).exits(0).stdout;
            copy.galloper(&["accept", "british"]).exits(0);
            (
                due,
                copy.files("orders")
                    .into_iter()
                    .filter(|(path, _)| path.ends_with(".yaml"))
                    .collect::<Vec<_>>(),
            )
        },
    );
}

#[test]
#[ignore = "needs strace"]
fn an_interrupted_send_repeats_one_mail_at_most_and_under_its_own_id() {
    let game = answered();
    game.galloper(&["fetch"]).exits(0);
    game.run(&["--force"]).exits(0);
    let prepare = || {
        game.servers.state().sent.clear();
        game.copy()
    };
    at_every_write(prepare, &["send"], |copy| {
        copy.galloper(&["send"]).exits(0);
        let sent: Vec<Mail> = game
            .servers
            .state()
            .sent
            .iter()
            .map(|(_, raw)| Mail::parse(raw))
            .collect();
        let distinct: BTreeSet<_> = sent
            .iter()
            .map(|mail| (mail.id.clone(), mail.to.clone(), mail.text.clone()))
            .collect();
        assert!(distinct.len() == 6 && sent.len() <= 7);
        distinct
    });
}
