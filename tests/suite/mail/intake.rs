//! Whatever a mail program does to orders, the same turn comes of them.

use std::fs;
use std::path::PathBuf;

use super::*;

fn cases(prefix: &str) -> Vec<PathBuf> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/mail")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| {
        path.file_name()
            .unwrap()
            .to_str()
            .unwrap()
            .starts_with(prefix)
    });
    assert!(!paths.is_empty());
    paths
}

fn turn_after(french: &str) -> [String; 2] {
    let game = Folder::with(TWO_FARMS, &["--formats", "txt"]);
    game.galloper(&["submit", "--as", "french", french])
        .exits(0);
    game.write(
        "orders/001/british.yaml",
        include_str!("../../cases/british.yaml"),
    );
    game.run(&[]).exits(0);
    ["french", "british"].map(|commander| game.read(&format!("reports/001/{commander}.json")))
}

fn dated(message: String, time: &str) -> String {
    format!("Date: Mon, 4 Jan 2021 {time}:00 +0000\r\n{message}")
}

#[test]
fn every_sample_mail_gives_the_turn_of_the_clean_file() {
    let clean = turn_after(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/cases/french.yaml"
    ));
    for case in cases("order-") {
        assert_eq!(turn_after(case.to_str().unwrap()), clean, "{case:?}");
    }
}

#[test]
fn automatic_mail_changes_nothing_and_gets_no_reply() {
    let game = Game::new();
    let (french, _) = game.dispatches();
    let before = game.files("");
    for case in cases("ignore-") {
        game.galloper(&["submit", "--as", "french", case.to_str().unwrap()])
            .exits(0);
        game.take(
            &fs::read_to_string(case)
                .unwrap()
                .replace("Two Farms", &french.subject),
        )
        .exits(0);
    }
    game.take(&String::from_utf8(french.raw).unwrap()).exits(0);
    assert!(game.files("") == before && game.send().is_empty());
}

#[test]
fn a_receipt_answers_in_the_same_thread_with_the_read_back() {
    let game = Game::new();
    let (french, _) = game.dispatches();
    let reply = format!(
        "Reply-To: spy@example.org\r\n{}",
        french.reply(&format!("Lovely day.\n{BLEU}"))
    );
    game.take(&reply).exits(0).says("Hopeton");
    let [receipt] = &game.send()[..] else {
        panic!("not one receipt")
    };
    assert_eq!(
        (&*receipt.to, &receipt.subject),
        (FRENCH, &format!("Re: {}", french.subject))
    );
    assert_eq!(receipt.answers, Some(Mail::parse(reply.as_bytes()).id));
    assert!(
        receipt.text.contains("Hopeton") && receipt.text.contains("Lovely day."),
        "{}",
        receipt.text
    );
    assert!(!receipt.text.contains("quoted text"), "{}", receipt.text);
}

#[test]
fn an_order_typed_under_its_quoted_heading_is_obeyed() {
    let game = Game::new();
    let (french, _) = game.dispatches();
    let reply = french
        .reply("See below.")
        .replace("> Bleu:\r\n", "> Bleu:\r\n\r\nenter at X\r\n");
    game.take(&reply).exits(0);
    let orders = game.orders(1, "french");
    assert!(
        orders.contains("Bleu: enter at X") && !orders.contains("Rouge"),
        "{orders}"
    );
}

#[test]
fn the_order_form_may_be_pasted_with_its_advice() {
    let game = Game::new();
    let (french, _) = game.dispatches();
    let (_, form) = french.text.split_once("YOUR ORDERS").unwrap();
    let filled = form
        .replace('\r', "")
        .replace("\nBleu:\n", "\nBleu: enter at X\n");
    game.take(&french.reply(&filled)).exits(0);
    assert!(game.orders(1, "french").contains("Bleu: enter at X"));
}

#[test]
fn an_order_in_the_subject_is_mentioned_and_not_obeyed() {
    let game = Game::new();
    let (french, _) = game.dispatches();
    let subject = format!("Blanc: enter at Y {}", french.subject);
    game.take(&letter(FRENCH, &subject, BLEU))
        .says("an order for Blanc in the subject");
    assert!(!game.orders(1, "french").contains("Blanc"));
}

#[test]
fn one_message_taken_in_twice_counts_once_and_is_kept() {
    let game = Game::new();
    let (french, _) = game.dispatches();
    let first = french.reply(BLEU);
    game.take(&first).exits(0);
    game.take(&french.reply("Bleu: enter at Y")).exits(0);
    game.take(&format!(
        "Received: by another road\n{}",
        first.replace('\r', "")
    ))
    .exits(0)
    .says("already");
    assert!(!game.orders(1, "french").contains("Hopeton"));
    assert_eq!(game.send().len(), 2);
    assert_eq!(
        game.read("state/mail/received-001.mbox")
            .matches(&first)
            .count(),
        1
    );
}

#[test]
fn a_mailbox_is_obeyed_in_the_order_in_which_it_was_written() {
    for maildir in [false, true] {
        let game = Game::new();
        let (french, british) = game.dispatches();
        let messages = [
            dated(french.reply("Bleu: enter at Y"), "19:00"),
            dated(french.reply(&format!("{BLEU}\nBlanc: enter at X")), "18:00"),
            dated(british.reply(LION), "18:30"),
            letter("stranger@example.org", "Offer", BLEU),
        ];
        let mut mbox = String::new();
        for (number, message) in messages.iter().enumerate() {
            game.write(
                &format!("Maildir/{}/{number}", ["new", "cur"][number % 2]),
                message,
            );
            mbox += &format!("From MAILER-DAEMON Mon Jan  4 18:00:00 2021\n{message}\n");
        }
        game.write("Inbox", mbox);
        let path = game.dir.join(if maildir { "Maildir" } else { "Inbox" });
        game.galloper(&["submit", path.to_str().unwrap()])
            .exits(0)
            .says("1 mail: not for this game");
        let orders = game.orders(1, "french");
        assert!(
            orders.contains("Blanc") && !orders.contains("Hopeton"),
            "{orders}"
        );
        game.run(&[]).exits(0);
    }
}

#[test]
fn a_delayed_mail_does_not_undo_a_later_one() {
    let game = Game::new();
    let (french, _) = game.dispatches();
    game.take(&dated(french.reply("Bleu: enter at Y"), "19:00"))
        .exits(0);
    game.take(&dated(
        french.reply(&format!("{BLEU}\nBlanc: enter at X")),
        "18:00",
    ))
    .says("for Bleu stand");
    let orders = game.orders(1, "french");
    assert!(
        orders.contains("Blanc") && !orders.contains("Hopeton"),
        "{orders}"
    );
}

#[test]
fn a_form_filled_in_inside_the_quote_is_not_obeyed_or_ignored() {
    let game = Game::new();
    let (french, _) = game.dispatches();
    game.take(&french.reply("Thanks!"))
        .exits(1)
        .says("no orders were found")
        .omits("quoted text");
    let edited = french
        .reply("See below")
        .replace("> Bleu:\r", &format!("> {BLEU}\r"));
    game.take(&edited)
        .exits(1)
        .says("typed into the quoted text");
    assert_eq!((game.orders(1, "french"), game.held()), (String::new(), 1));
    game.galloper(&["accept", "french"]).exits(0);
    assert!(game.orders(1, "french").contains("Hopeton"));
}

#[test]
fn an_order_below_the_signature_is_mentioned() {
    let game = Game::new();
    let (french, _) = game.dispatches();
    game.take(&french.reply(&format!("{BLEU}\n--\nRouge: enter at X")))
        .exits(0)
        .says("an order for Rouge");
    assert!(!game.orders(1, "french").contains("Rouge"));
}

#[test]
fn the_games_own_mail_is_never_obeyed_even_when_pasted_bare() {
    let game = Game::new();
    let (french, _) = game.dispatches();
    game.take(&french.reply(BLEU)).exits(0);
    let receipt = last_to(&game.send(), FRENCH);
    for own in [french, receipt] {
        game.take(&letter(
            FRENCH,
            &own.subject,
            &format!("Bleu: enter at Y\n\n{}", own.text),
        ))
        .exits(0)
        .omits("Hopeton");
    }
}

#[test]
fn an_attachment_that_cannot_be_read_is_named_and_holds_the_turn() {
    let game = Game::new();
    let (french, _) = game.dispatches();
    for (name, told) in [
        ("orders.yaml", "orders.yaml, line"),
        ("orders.docx", "orders.docx"),
    ] {
        let body = format!(
            "--b\n\nAttached.\n--b\nContent-Type: application/octet-stream; name={name}\n\nordres: [\n--b--"
        );
        let message = letter(FRENCH, &french.subject, &body)
            .replace("text/plain; charset=utf-8", "multipart/mixed; boundary=b");
        game.take(&message).exits(1).says(told);
    }
    assert_eq!(game.held(), 2);
}

#[test]
fn a_holiday_reply_in_disguise_cannot_start_a_loop() {
    let game = Game::new();
    let (french, _) = game.dispatches();
    for _ in 0..8 {
        game.take(&french.reply("I am away.")).exits(1);
    }
    assert_eq!(game.send().len(), 5);
}

#[test]
fn old_orders_left_bare_under_a_marked_header_are_not_obeyed() {
    let header = "> Message du 03/01/27 21:15\n> De : \"Paul\" <referee@example.org>\n> A : french@example.org\n> Copie à :\n> Objet : Two Farms\n>";
    let mail = letter(
        FRENCH,
        "Re: Two Farms",
        &format!("{BLEU}\n\n{header}\nRouge: enter at X"),
    );
    let text = galloper::mail::read::new_text(mail.as_bytes());
    assert_eq!(text.trim(), BLEU);
}
