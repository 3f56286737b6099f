//! Playing by mail, through the real binary.

mod corrections;
mod dovecot;
mod faults;
mod intake;
mod referee;
mod senders;
mod sending;
mod servers;
mod tick;
mod traced;
mod twins;

use std::ops::Deref;
use std::sync::atomic::{AtomicU32, Ordering};

use mail_parser::MessageParser;

use crate::kit::{Folder, Outcome};
use servers::{PASSWORD, Servers};

const TWO_FARMS: &str = include_str!("../../cases/two-farms.yaml");
const REFEREE: &str = "referee@example.org";
const FRENCH: &str = "french@example.org";
const BRITISH: &str = "british@example.org";
const BLEU: &str = "Bleu: enter at X; march to Hopeton";
const LION: &str = "Lion: enter at A; march to H3; hold";

/// A mail from the game, as its reader sees it.
#[derive(Clone, Debug)]
struct Mail {
    to: String,
    id: String,
    subject: String,
    answers: Option<String>,
    text: String,
    raw: Vec<u8>,
}

impl Mail {
    fn parse(raw: &[u8]) -> Mail {
        let message = MessageParser::default().parse(raw).unwrap();
        let to = message
            .to()
            .into_iter()
            .flat_map(|to| to.iter())
            .filter_map(|to| to.address());
        Mail {
            to: to.collect(),
            id: message.message_id().unwrap().into(),
            subject: message.subject().unwrap().into(),
            answers: message.in_reply_to().as_text().map(str::to_owned),
            text: message.body_text(0).unwrap().replace('\r', ""),
            raw: raw.to_vec(),
        }
    }

    /// What its reader's mail program sends when he presses Reply and types `words`.
    fn reply(&self, words: &str) -> String {
        let quote: String = self
            .text
            .lines()
            .map(|line| format!("> {line}\n"))
            .collect();
        let body = format!("{words}\n\nOn 3 Jan 2027 at 21:15, Paul <{REFEREE}> wrote:\n{quote}");
        format!(
            "In-Reply-To: <{}>\r\n{}",
            self.id,
            letter(&self.to, &format!("Re: {}", self.subject), &body)
        )
    }
}

fn letter(from: &str, subject: &str, body: &str) -> String {
    static WRITTEN: AtomicU32 = AtomicU32::new(0);
    let number = WRITTEN.fetch_add(1, Ordering::Relaxed);
    let headers = format!(
        "From: {from}\nTo: {REFEREE}\nSubject: {subject}\nMessage-ID: <{number}@example.org>"
    );
    format!("{headers}\nContent-Type: text/plain; charset=utf-8\n\n{body}\n").replace('\n', "\r\n")
}

fn settings(more: &str) -> String {
    format!("from: {REFEREE}\nplayers:\n  french: {FRENCH}\n  british: {BRITISH}\n{more}\n")
}

/// A game of Two Farms with two players, and mail servers of its own.
struct Game {
    folder: Folder,
    servers: Servers,
}

impl Deref for Game {
    type Target = Folder;

    fn deref(&self) -> &Folder {
        &self.folder
    }
}

impl Game {
    fn new() -> Game {
        Game::with("tls", "")
    }

    /// `more` is added to `game.yaml`, just after the keys of `mail:`.
    fn with(security: &str, more: &str) -> Game {
        let players = [
            format!("--player=french={FRENCH}"),
            format!("--player=british={BRITISH}"),
        ];
        let scenario = TWO_FARMS.replace("days: 2", "days: 3");
        let folder = Folder::with(
            &scenario,
            &["--formats=txt", "--from", REFEREE, &players[0], &players[1]],
        );
        let game = Game::served(folder, security, &settings(""));
        game.write("game.yaml", format!("{}{more}\n", game.read("game.yaml")));
        game
    }

    /// Any game, with its `game.yaml` made of `settings` and an account on new servers.
    fn served(folder: Folder, security: &str, settings: &str) -> Game {
        let servers = Servers::start(security == "tls");
        let server = |port| format!("{{host: 127.0.0.1, port: {port}, security: {security}}}");
        let (imap, smtp) = (server(servers.imap), server(servers.smtp));
        folder.write("ca.pem", &servers.certificate);
        folder.write(
            "game.yaml",
            format!("{settings}mail:\n  imap: {imap}\n  smtp: {smtp}\n  ca_file: ca.pem\n"),
        );
        Game { folder, servers }
    }

    /// A game with its briefings in every format.
    fn printed() -> Game {
        let game = Game::new();
        game.galloper(&["reprint"]).exits(0);
        game
    }

    /// A command, with the password at hand.
    fn online(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(self.command(arguments).env("GALLOPER_PASSWORD", PASSWORD))
    }

    /// The mails that the server accepted while `action` was done.
    fn sent_by(&self, action: impl FnOnce() -> Outcome) -> Vec<Mail> {
        let before = self.servers.state().sent.len();
        action();
        let read = |(recipient, raw): &(String, Vec<u8>)| {
            let mail = Mail::parse(raw);
            assert_eq!(&mail.to, recipient);
            mail
        };
        self.servers.state().sent[before..]
            .iter()
            .map(read)
            .collect()
    }

    #[track_caller]
    fn send(&self) -> Vec<Mail> {
        self.sent_by(|| self.online(&["send"]).exits(0))
    }

    /// Sends the dispatches, and gives the French and the British one.
    #[track_caller]
    fn dispatches(&self) -> (Mail, Mail) {
        let sent = self.send();
        (last_to(&sent, FRENCH), last_to(&sent, BRITISH))
    }

    fn post(&self, message: impl Into<Vec<u8>>) {
        self.servers.state().inbox.push(message.into());
    }

    fn take(&self, message: &str) -> Outcome {
        self.galloper(&["submit", &self.scratch("message.eml", message)])
    }

    fn orders(&self, turn: u32, commander: &str) -> String {
        let path = format!("orders/{turn:03}/{commander}.yaml");
        if self.has(&path) {
            self.read(&path)
        } else {
            String::new()
        }
    }

    fn held(&self) -> usize {
        self.status()["held"].as_array().unwrap().len()
    }
}

#[track_caller]
fn last_to(mails: &[Mail], address: &str) -> Mail {
    mails
        .iter()
        .rfind(|mail| mail.to == address)
        .unwrap_or_else(|| panic!("no mail to {address}"))
        .clone()
}

fn recipients(mails: &[Mail]) -> Vec<&str> {
    mails.iter().map(|mail| mail.to.as_str()).collect()
}
