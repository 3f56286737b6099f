//! Addresses, subjects and forewords. What a commander gets is made from his
//! own papers, the settings, and the record of his own mail.

use anyhow::Result;
use jiff::Timestamp;
use serde::Serialize;

use super::compose::{Draft, full_id};
use super::key::{Key, Keys};
use super::ledger::{Edition, Ledger};
use crate::campaign::{Campaign, Outgoing};
use crate::engine::CommanderId;
use crate::prose::capitalised;
use crate::settings::Address;

pub(super) struct Clerk<'a> {
    pub campaign: &'a Campaign,
    pub ledger: &'a Ledger,
    pub keys: &'a Keys,
    pub now: Timestamp,
}

/// What `mail/foreword.txt` is given.
#[derive(Default, Serialize)]
pub(super) struct Foreword {
    pub commander: String,
    /// "day 3"
    pub next: String,
    pub corrected: Vec<String>,
    pub set_aside: bool,
    pub taking_over: bool,
    pub attached: Vec<String>,
    pub deadline: Option<String>,
}

impl<'a> Clerk<'a> {
    fn file(&self, commander: CommanderId) -> &'a str {
        &self.campaign.head().roster[commander].file
    }

    pub fn address(&self, commander: CommanderId) -> Option<&'a Address> {
        self.campaign
            .settings
            .address(&self.campaign.head().roster[commander].name)
    }

    /// Blank for a seat's first player, whose briefing may be written before his address is known.
    pub fn holder(&self, commander: CommanderId) -> String {
        let seat = self
            .ledger
            .seats
            .get(self.file(commander))
            .filter(|seat| seat.predecessors > 0);
        seat.map(|seat| format!("{} {}", seat.predecessors, seat.player))
            .unwrap_or_default()
    }

    pub fn key(&self, commander: CommanderId, turn: u32) -> Key {
        self.keys
            .key(self.file(commander), &self.holder(commander), turn)
    }

    /// The id of a mail to a commander's present player.
    pub fn id(&self, commander: CommanderId, parts: &[&str]) -> String {
        self.keys
            .message_id(&[&[self.file(commander), &self.holder(commander)], parts].concat())
    }

    /// The dispatch for `turn` as his present player last had it.
    pub fn edition(&self, commander: CommanderId, turn: u32) -> Option<&'a Edition> {
        let edition = self.ledger.editions.get(self.file(commander))?.get(&turn)?;
        (edition.holder == self.holder(commander)).then_some(edition)
    }

    pub fn dispatch_id(&self, commander: CommanderId, turn: u32, digest: &str) -> String {
        match self.edition(commander, turn) {
            Some(sent) if sent.content == digest && !sent.again => sent.id.clone(),
            sent => {
                let count = sent.map_or(0, |sent| sent.count);
                self.id(
                    commander,
                    &["dispatch", &turn.to_string(), digest, &count.to_string()],
                )
            }
        }
    }

    /// With no digest, it stands for any version of the sheet.
    pub fn sheet_id(&self, sheet: &Outgoing, digest: &str) -> String {
        let number = sheet.sheet.unwrap_or(0).to_string();
        self.id(
            sheet.commander,
            &["sheet", &sheet.turn.to_string(), &number, digest],
        )
    }

    /// "Two Farms: Day 1 for French [KEY]", with his key for `turn`.
    pub fn subject(&self, commander: CommanderId, topic: &str, turn: u32) -> String {
        let head = self.campaign.head();
        let name = capitalised(&head.roster[commander].name);
        // A long subject gets cut short by some programs, and the key must survive.
        format!(
            "{:.60}: {topic} for {name:.40} {}",
            head.title,
            self.key(commander, turn)
        )
    }

    /// "day 3"
    pub fn turn_name(&self, turn: u32) -> String {
        let name = self.campaign.head().turn_name(turn).to_lowercase();
        if turn == 0 {
            format!("the {name}")
        } else {
            name
        }
    }

    /// Makes a mail an answer to his dispatch for `turn`, if he has had it.
    pub fn thread(&self, commander: CommanderId, turn: u32) -> Vec<String> {
        let from = self.campaign.settings.from.as_ref();
        self.edition(commander, turn)
            .map(|sent| full_id(&sent.id, from))
            .into_iter()
            .collect()
    }

    pub fn words(&self, template: &str, data: &impl Serialize) -> Result<String> {
        self.campaign
            .press()?
            .templates
            .render(&format!("mail/{template}"), data)
    }

    /// A paper as the `.eml` file beside it in `reports/`.
    pub fn envelope(&self, paper: &Outgoing) -> Result<Vec<u8>> {
        let draft = self.draft(paper, paper.turn + 1, Foreword::default())?;
        self.message(&draft, self.address(paper.commander))
    }

    pub fn message(&self, draft: &Draft, to: Option<&Address>) -> Result<Vec<u8>> {
        draft.message(
            &self.campaign.head().title,
            self.campaign.settings.from.as_ref(),
            to,
            self.now,
        )
    }

    /// A dispatch that asks for the orders of turn `next`, or a battle sheet.
    pub fn draft(&self, paper: &Outgoing, next: u32, mut foreword: Foreword) -> Result<Draft> {
        let (commander, head) = (paper.commander, self.campaign.head());
        let mut topic = head.turn_name(paper.turn);
        let (id, key_turn, replaces) = match paper.sheet {
            Some(number) => {
                topic += &format!(", battle {number}");
                let id = self.sheet_id(paper, &paper.digest);
                let sent = |id: &str| self.ledger.sent.contains_key(id);
                let replaces = sent(&self.sheet_id(paper, "")) && !sent(&id);
                (id, paper.turn, replaces)
            }
            None => {
                let replaces = self
                    .edition(commander, paper.turn)
                    .is_some_and(|sent| sent.content != paper.digest);
                (
                    self.dispatch_id(commander, paper.turn, &paper.digest),
                    next,
                    replaces,
                )
            }
        };
        foreword
            .corrected
            .extend(replaces.then(|| self.turn_name(paper.turn)));
        (foreword.commander, foreword.next) =
            (head.roster[commander].name.clone(), self.turn_name(next));
        let mut subject = self.subject(commander, &topic, key_turn);
        if !foreword.corrected.is_empty() {
            subject.insert_str(0, "Correction: ");
        }
        let mut text = paper.printed.txt.clone().unwrap_or_default();
        let mut html = paper.printed.html.clone();
        if foreword.has_news() {
            let words = self.words("foreword.txt", &foreword)?;
            let paragraphs: Vec<&str> = words.split("\n\n").collect();
            let page = self.words(
                "foreword.html",
                &serde_json::json!({ "paragraphs": paragraphs }),
            )?;
            text = format!("{words}\n{text}");
            html = html.map(|html| at_the_top(&html, &page));
        }
        Ok(Draft {
            id,
            subject,
            text,
            html,
            map: paper.printed.png.clone(),
            ..Draft::default()
        })
    }
}

impl Foreword {
    fn has_news(&self) -> bool {
        let lists = !self.corrected.is_empty() || !self.attached.is_empty();
        lists || self.set_aside || self.taking_over || self.deadline.is_some()
    }
}

fn at_the_top(page: &str, addition: &str) -> String {
    let body = page
        .find("<body")
        .and_then(|start| Some(start + page.get(start..)?.find('>')? + 1));
    let (above, below) = body
        .and_then(|end| page.split_at_checked(end))
        .unwrap_or(("", page));
    [above, addition, below].concat()
}
