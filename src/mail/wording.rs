//! The words of each kind of mail. What a commander gets is made from his own papers and
//! what the clerk knows.

use anyhow::Result;
use jiff::Timestamp;
use serde::Serialize;
use serde_json::json;

use super::clerk::Clerk;
use super::compose::Draft;
use crate::campaign::Outgoing;
use crate::engine::CommanderId;
use crate::prose::capitalised;
use crate::report::Templates;
use crate::settings::Silent;

/// A longer subject is not repeated in an answer.
const LONGEST_SUBJECT: usize = 400;

pub(super) struct Writer<'a> {
    pub clerk: Clerk<'a>,
    pub templates: &'a Templates,
}

/// What `mail/foreword.txt` is given.
#[derive(Default, Serialize)]
pub(super) struct Foreword {
    pub commander: String,
    /// "day 3"
    pub next: String,
    pub corrected: Vec<String>,
    /// The turns that were taken back after he was sent a battle sheet.
    pub withdrawn: Vec<String>,
    pub set_aside: bool,
    /// This is a correction, and yet he has orders on file for the next turn.
    pub orders_stand: bool,
    pub taking_over: bool,
    pub attached: Vec<String>,
    pub deadline: Option<String>,
}

/// What `mail/receipt.txt` is given.
#[derive(Default, Serialize)]
pub(super) struct Answer {
    pub campaign: String,
    pub next: String,
    pub read_back: Option<String>,
    /// Why there is no read-back.
    pub state: &'static str,
    pub overtaken: Vec<String>,
    pub faults: Vec<String>,
    pub unopened: Vec<String>,
    pub misplaced: Vec<String>,
    pub talk: Vec<String>,
}

impl Writer<'_> {
    fn words(&self, template: &str, data: &impl Serialize) -> Result<String> {
        self.templates.render(&format!("mail/{template}"), data)
    }

    /// A paper as the `.eml` file beside it in `reports/`.
    pub fn envelope(&self, paper: &Outgoing) -> Result<Vec<u8>> {
        let draft = self.paper(paper, paper.turn + 1, Foreword::default())?;
        self.clerk
            .message(&draft, self.clerk.address(paper.commander))
    }

    pub fn sheet(&self, sheet: &Outgoing) -> Result<Draft> {
        self.paper(sheet, self.clerk.head.next_turn(), Foreword::default())
    }

    /// His latest dispatch, with the `earlier` ones that he lacks attached. The deadline counts
    /// from `opened`, if this mail starts it.
    pub fn dispatch(
        &self,
        paper: &Outgoing,
        earlier: &[&Outgoing],
        opened: Option<Timestamp>,
        foreword: Foreword,
    ) -> Result<Draft> {
        let (clerk, head) = (self.clerk, self.clerk.head);
        let deadline = clerk
            .deadline(opened)
            .filter(|_| paper.asks_orders && paper.turn == head.turn);
        let foreword = Foreword {
            attached: earlier
                .iter()
                .map(|old| clerk.turn_name(old.turn))
                .collect(),
            deadline: deadline.map(|due| clerk.settings.schedule.show(due)),
            ..foreword
        };
        let attach = |old: &&Outgoing| {
            let text = old.printed.txt.clone().unwrap_or_default();
            (format!("{}.txt", head.turn_name(old.turn)), text)
        };
        Ok(Draft {
            files: earlier.iter().map(attach).collect(),
            ..self.paper(paper, head.next_turn(), foreword)?
        })
    }

    /// A dispatch that asks for the orders of turn `next`, or a battle sheet.
    fn paper(&self, paper: &Outgoing, next: u32, mut foreword: Foreword) -> Result<Draft> {
        let (clerk, commander) = (self.clerk, paper.commander);
        let mut topic = clerk.head.turn_name(paper.turn);
        let (id, key_turn, replaces) = match paper.sheet {
            Some(number) => {
                topic += &format!(", battle {number}");
                let id = clerk.sheet_id(paper, &paper.digest);
                let sent = |id: &str| clerk.ledger.sent.contains_key(id);
                let replaces = sent(&clerk.sheet_id(paper, "")) && !sent(&id);
                (id, paper.turn, replaces)
            }
            None => {
                let sent = clerk.edition(commander, paper.turn);
                let id = clerk.dispatch_id(commander, paper.turn, &paper.digest);
                (
                    id,
                    next,
                    sent.is_some_and(|sent| sent.content != paper.digest),
                )
            }
        };
        foreword
            .corrected
            .extend(replaces.then(|| clerk.turn_name(paper.turn)));
        foreword.commander = clerk.head.roster[commander].name.clone();
        foreword.next = clerk.turn_name(next);
        let mut subject = clerk.subject(commander, &topic, key_turn);
        if !foreword.corrected.is_empty() {
            subject.insert_str(0, "Correction: ");
        }
        let mut text = paper.printed.txt.clone().unwrap_or_default();
        let mut html = paper.printed.html.clone();
        if foreword.has_news() {
            let words = self.words("foreword.txt", &foreword)?;
            let paragraphs: Vec<&str> = words.split("\n\n").collect();
            let page = self.words("foreword.html", &json!({ "paragraphs": paragraphs }))?;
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

    pub fn receipt(&self, answer: Answer) -> Result<String> {
        let head = self.clerk.head;
        let answer = Answer {
            campaign: head.title.clone(),
            next: self.clerk.turn_name(head.next_turn()),
            ..answer
        };
        self.words("receipt.txt", &answer)
    }

    pub fn reminder(
        &self,
        commander: CommanderId,
        due: Timestamp,
        is_queried: bool,
    ) -> Result<Draft> {
        let (clerk, head) = (self.clerk, self.clerk.head);
        let next = head.next_turn();
        let data = json!({
            "campaign": head.title,
            "commander": head.roster[commander].name,
            "next": clerk.turn_name(next),
            "deadline": clerk.settings.schedule.show(due),
            "queried": is_queried,
            "built_in": clerk.settings.silent == Silent::BuiltIn,
        });
        let topic = format!("{} reminder", head.turn_name(next));
        Ok(Draft {
            subject: clerk.subject(commander, &topic, next),
            thread: clerk.thread(commander, head.turn),
            text: self.words("reminder.txt", &data)?,
            ..Draft::default()
        })
    }

    pub fn notice<'m>(&self, matters: impl Iterator<Item = &'m str>) -> Result<Draft> {
        let title = &self.clerk.head.title;
        let matters: Vec<String> = matters.map(capitalised).collect();
        let data = json!({ "campaign": title, "matters": matters });
        Ok(Draft {
            subject: format!("{title}: for the referee"),
            text: self.words("notice.txt", &data)?,
            ..Draft::default()
        })
    }
}

impl Clerk<'_> {
    /// The subject of a receipt. It has the right key, so that answering it always works.
    pub fn receipt_subject(&self, commander: CommanderId, answered: &str) -> String {
        let turn = self.head.next_turn();
        let has_key = answered.contains(&self.key(commander, turn).to_string());
        match answered.get(..3) {
            _ if !has_key || answered.len() > LONGEST_SUBJECT => {
                let topic = format!("{} orders", self.head.turn_name(turn));
                format!("Re: {}", self.subject(commander, &topic, turn))
            }
            Some(start) if start.eq_ignore_ascii_case("re:") => answered.to_owned(),
            _ => format!("Re: {answered}"),
        }
    }
}

impl Foreword {
    fn has_news(&self) -> bool {
        let lists = [&self.corrected, &self.withdrawn, &self.attached]
            .iter()
            .any(|list| !list.is_empty());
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
