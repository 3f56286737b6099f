//! A week played by replying to the dispatches.

use itertools::Itertools;

use super::*;
use crate::kit::Folder;

/// Replies to the opening briefing, quoting all of it.
fn reply(game: &Folder, commander: &str, orders: &str) -> String {
    let sent = game.read(&format!("reports/000/{commander}.eml"));
    let sent = mail_parser::MessageParser::new().parse(&sent).unwrap();
    let (id, subject) = (sent.message_id().unwrap(), sent.subject().unwrap());
    let briefing = game.read(&format!("reports/000/{commander}.txt"));
    let quote = briefing.lines().map(|line| format!("> {line}")).join("\n");
    let mail = format!(
        "From: {commander}@example.org\nTo: referee@example.org\nSubject: Re: {subject}\n\
         Message-ID: <{commander}@example.org>\nIn-Reply-To: <{id}>\n\nHi Paul,\n\n{orders}\n\n\
         Cheers\n\nOn Saturday, Paul wrote:\n{quote}\n"
    );
    game.scratch(&format!("{commander}.eml"), mail)
}

#[test]
fn both_sides_can_order_by_replying_to_their_dispatches() {
    let game = Folder::with(
        &scenario("", &[]),
        &[
            "--from=referee@example.org",
            "--player=garrison=garrison@example.org",
            "--player=native=native@example.org",
        ],
    );
    for (commander, orders) in [
        (
            "garrison",
            "Mission: Lt. Harcourt, 20\nmen and the gun\nPatrols:\nFort:\nTrap:",
        ),
        ("native", "Attack the convoy if it has fewer than 26 men."),
    ] {
        game.galloper(&["submit", &reply(&game, commander, orders)])
            .exits(0);
    }
    game.run(&[]).exits(3);
    has(
        &game.read("reports/001/native-battle-1.txt"),
        "25 men, with the gun",
    );
    game.edit("referee/001/battle-1.yaml", "holds: ", "holds: garrison");
    game.run(&[]).exits(0);
    let dispatch = game.read("reports/001/garrison.txt");
    has(&dispatch, "\nSTATE OF THE GARRISON\n");
    has(&dispatch, "Your men fought 1 action and had no losses.");
    has(&dispatch, "The week won you 30 points");
}
