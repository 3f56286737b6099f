//! One mail a commander, once.

use mail_parser::MimeHeaders;

use super::*;

#[test]
fn each_commander_gets_his_own_dispatch_once_with_its_map_inline() {
    let game = Game::printed();
    game.galloper(&["send", "--dry-run"])
        .exits(0)
        .says("French <french@example.org>: opening briefing");
    assert!(game.servers.state().heard.is_empty());
    assert_eq!(game.status()["unsent"].as_array().unwrap().len(), 2);

    let sent = game.send();
    assert_eq!(recipients(&sent), [BRITISH, FRENCH]);
    assert_eq!(
        sent[1].text.trim(),
        game.read("reports/000/french.txt").trim()
    );
    let message = MessageParser::default().parse(&sent[1].raw).unwrap();
    assert!(message.body_html(0).unwrap().contains("cid:map"));
    let map = message
        .parts
        .iter()
        .find(|part| part.content_id() == Some("map"))
        .unwrap();
    assert_eq!(
        map.contents(),
        game.files("reports")["reports/000/french.png"]
    );
    assert!(game.send().is_empty() && game.status()["unsent"].as_array().unwrap().is_empty());
}

#[test]
fn the_eml_file_is_the_mail_that_would_be_sent() {
    let game = Game::printed();
    let file = Mail::parse(game.read("reports/000/french.eml").as_bytes());
    let (sent, _) = game.dispatches();
    assert_eq!(
        (&file.to, &file.id, &file.subject, &file.text),
        (&sent.to, &sent.id, &sent.subject, &sent.text)
    );
}

#[test]
fn a_referee_with_no_account_can_play_by_eml_files() {
    let game = Game::printed();
    game.write("game.yaml", settings(""));
    game.galloper(&["send"]).exits(1).says("no mail account");
    game.take(&Mail::parse(game.read("reports/000/french.eml").as_bytes()).reply(BLEU))
        .exits(0);
    game.galloper(&["send", "--by-hand"]).exits(0);
    assert!(
        Mail::parse(game.read("outbox/0001-french.eml").as_bytes())
            .text
            .contains("Hopeton")
    );
    game.galloper(&["send", "--dry-run"])
        .says("Nothing to send");
}

#[test]
fn dispatches_that_were_never_sent_go_as_one_mail() {
    let game = Game::new();
    game.run(&["--force"]).exits(0);
    let sent = game.send();
    assert!(sent.len() == 2 && sent[0].subject.contains("Day 1"));
    let message = MessageParser::default().parse(&sent[0].raw).unwrap();
    assert!(
        message
            .attachments()
            .any(|file| file.attachment_name() == Some("Opening briefing.txt"))
    );
}

#[test]
fn a_lost_dispatch_can_be_sent_again_as_a_new_mail() {
    let game = Game::new();
    let (first, _) = game.dispatches();
    let again = game.sent_by(|| game.online(&["send", "--again", "french"]).exits(0));
    assert!(again.len() == 1 && again[0].id != first.id && again[0].subject == first.subject);
}

#[test]
fn a_name_cannot_add_a_header_or_lose_the_key() {
    let scenario = TWO_FARMS.replace(
        "Two Farms",
        &format!(
            "'Fermes \"é\", Bcc: <spy@example.org> {}'",
            "long ".repeat(10)
        ),
    );
    let game = Folder::with(
        &scenario,
        &["--from", REFEREE, "--player", &format!("french={FRENCH}")],
    );
    let mail = Mail::parse(game.read("reports/000/french.eml").as_bytes());
    assert!(
        mail.raw.is_ascii()
            && MessageParser::default()
                .parse(&mail.raw)
                .unwrap()
                .bcc()
                .is_none()
    );
    game.galloper(&["submit", &game.scratch("reply.eml", mail.reply(BLEU))])
        .exits(0);
}

#[test]
fn what_one_player_receives_does_not_depend_on_what_he_cannot_see() {
    let game = Game::with("tls", "deadline: 3 days\nremind: 1 day");
    let twin = game.copy();
    let received =
        [(&game.folder, "No change"), (&twin, "Lion: enter at B")].map(|(folder, hidden)| {
            let tick = |day: u32| {
                let mut command =
                    folder.command(&["tick", "--now", &format!("2030-01-0{day}T12:00Z")]);
                game.sent_by(|| Outcome::of(command.env("GALLOPER_PASSWORD", PASSWORD)).exits(0))
            };
            let mut sent = tick(1);
            folder
                .galloper(&[
                    "submit",
                    &folder.scratch("b.eml", last_to(&sent, BRITISH).reply(hidden)),
                ])
                .exits(0);
            sent.extend(tick(3));
            let own = format!(
                "From: {FRENCH}\nSubject: {}\nMessage-ID: <own@example.org>\n\nNo change",
                last_to(&sent, FRENCH).subject
            );
            folder
                .galloper(&["submit", &folder.scratch("f.eml", own)])
                .exits(0);
            sent.extend(tick(4));
            [FRENCH, BRITISH].map(|to| {
                sent.iter()
                    .filter(|mail| mail.to == to)
                    .map(|mail| mail.raw.clone())
                    .collect::<Vec<_>>()
            })
        });
    assert_eq!(
        received[0][0].len(),
        4,
        "briefing, reminder, receipt and dispatch"
    );
    assert!(received[0][0] == received[1][0] && received[0][1] != received[1][1]);
}
