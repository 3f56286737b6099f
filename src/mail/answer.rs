//! Obeys a player's letter or holds it, and words the reply.

use anyhow::Result;

use super::contents::{Contents, forces, forget};
use super::entry::{Entry, Fate, Hold, Reply, Taken};
use super::office::Office;
use super::read::Letter;
use super::wording::Answer;
use crate::campaign::Filing;
use crate::engine::{CommanderId, Phase};

/// After this many mails in a row with no orders the game stops answering,
/// in case it is talking to a holiday reply that does not say what it is.
const PATIENCE: u32 = 5;

/// What became of one message.
pub enum Outcome {
    Answered(Answered),
    /// It was taken in before. If `obeyed`, all of it was.
    Again {
        obeyed: bool,
    },
    Automatic,
    Bounced(CommanderId),
    /// It is for another game, or from a stranger, or not about the game at all.
    Nobodys,
    /// It is over the limit, and nothing in its headers says that it is a player's.
    TooLarge,
    /// The referee named one commander, but it has the address and key of this other.
    Anothers(CommanderId),
}

pub struct Answered {
    pub commander: CommanderId,
    /// What happened, in words that give none of his orders away.
    pub gist: String,
    /// Everything in it was obeyed.
    pub whole: bool,
    /// What he is told.
    pub receipt: String,
}

/// A letter that has been claimed for a commander and read.
pub(super) struct Arrival {
    id: String,
    commander: CommanderId,
    from: String,
    subject: String,
    thread: Vec<String>,
    pub written: Option<i64>,
    contents: Contents,
    hold: Option<Hold>,
    /// The referee has said whose it is.
    pub vouched: bool,
    /// Its key is for a turn that an undo has put in the future again.
    pub early: bool,
}

pub(super) fn is_filed(filing: Filing) -> bool {
    matches!(filing, Filing::Accepted | Filing::Queried)
}

impl Arrival {
    pub fn of(
        id: String,
        commander: CommanderId,
        letter: &Letter,
        contents: Contents,
        hold: Option<Hold>,
    ) -> Self {
        Arrival {
            id,
            commander,
            from: letter.from.clone().unwrap_or_default(),
            subject: letter.subject.clone(),
            thread: letter
                .references
                .iter()
                .chain(&letter.message_id)
                .cloned()
                .collect(),
            written: letter.written,
            contents,
            hold,
            vouched: false,
            early: false,
        }
    }

    /// The referee's word makes orders of those that were typed into the quote.
    pub fn obey_misplaced(&mut self) {
        self.contents.reading = *self.contents.misplaced.take().unwrap_or_default();
    }
}

impl Office {
    pub(super) fn answer(&mut self, mut arrival: Arrival) -> Result<Outcome> {
        let (commander, turn) = (arrival.commander, self.head().next_turn());
        let mut contents = std::mem::take(&mut arrival.contents);
        let mut words = Answer::default();
        let hold = self.hold(&arrival, &contents);
        let nothing = hold.is_none() && contents.reading.is_empty();
        let (fate, gist) = if let Some(state) = self.closed(&arrival) {
            words.state = state;
            (Fate::Late, "late, and not obeyed".to_owned())
        } else if nothing {
            words.state = "no_orders";
            (Fate::NoOrders, "no orders were found".to_owned())
        } else if let Some(hold) = hold {
            words.state = hold.name();
            (
                Fate::Held { hold, query: true },
                format!("held, because {}", hold.reason()),
            )
        } else {
            self.obey(&arrival, &mut contents, &mut words)?
        };
        let idle = contents.reading.is_empty() && !matches!(fate, Fate::Obeyed { .. });
        // The registered player must not be shown what someone else wrote.
        if hold != Some(Hold::OtherAddress) {
            words.tell_of(contents);
        }
        let receipt = self.writer()?.receipt(words)?;
        let file = self.file(commander).to_owned();
        if !idle
            || self
                .ledger
                .idle
                .get(&file)
                .is_none_or(|&run| run < PATIENCE)
        {
            self.reply(&arrival, hold, &receipt);
        }
        let whole = matches!(fate, Fate::Obeyed { whole: true, .. });
        self.ledger.record(Entry::Taken(
            arrival.id,
            Taken {
                commander: file,
                turn,
                from: arrival.from,
                fate,
            },
        ));
        Ok(Outcome::Answered(Answered {
            commander,
            gist,
            whole,
            receipt,
        }))
    }

    fn closed(&self, arrival: &Arrival) -> Option<&'static str> {
        let taken_back = arrival.early || self.campaign.is_closed_to_mail(arrival.commander);
        match self.head().phase {
            Phase::Over(_) => Some("over"),
            Phase::Battles(_) => Some("under_way"),
            Phase::Orders => (taken_back && !arrival.vouched).then_some("taken_back"),
        }
    }

    fn hold(&self, arrival: &Arrival, contents: &Contents) -> Option<Hold> {
        if !contents.reading.is_empty()
            || matches!(arrival.hold, Some(Hold::TooLarge | Hold::OtherAddress))
        {
            return arrival.hold;
        }
        // Once his orders are in, what he quotes is probably his own earlier mail.
        let owes = !self.ledger.ordered.contains_key(&(
            self.file(arrival.commander).to_owned(),
            self.head().next_turn(),
        ));
        if !contents.faults.is_empty() || (owes && !contents.unopened.is_empty()) {
            Some(Hold::Unreadable)
        } else {
            (owes && contents.misplaced.is_some() && arrival.hold.is_none())
                .then_some(Hold::InQuote)
        }
    }

    fn obey(
        &mut self,
        arrival: &Arrival,
        contents: &mut Contents,
        words: &mut Answer,
    ) -> Result<(Fate, String)> {
        let mut reading = std::mem::take(&mut contents.reading);
        let turn = (
            self.file(arrival.commander).to_owned(),
            self.head().next_turn(),
        );
        if let Some((ordered, written)) = self
            .ledger
            .ordered
            .get(&turn)
            .zip(arrival.written)
            .filter(|_| !arrival.vouched)
        {
            let overtaken =
                |force: &String| ordered.get(force).is_some_and(|&later| later > written);
            words.overtaken = forces(&reading)
                .filter(|force| overtaken(force))
                .cloned()
                .collect();
            forget(&mut reading, overtaken);
            reading.unchanged.extend(words.overtaken.iter().cloned());
            reading.no_change |= !words.overtaken.is_empty();
        }
        let ordered: Vec<String> = reading
            .orders
            .iter()
            .map(|order| order.force.clone())
            .collect();
        let queries = reading.queries.len();
        let receipt = self.submit(arrival.commander, reading)?;
        words.read_back = Some(self.campaign.receipt_text(&receipt)?);
        if !is_filed(receipt.filing) {
            let hold = Hold::Unreadable;
            return Ok((
                Fate::Held { hold, query: true },
                format!("held, because {}", hold.reason()),
            ));
        }
        let gist = match queries + contents.faults.len() {
            0 => "accepted".to_owned(),
            open => format!(
                "accepted, but for {}",
                crate::prose::count(open, "query", "queries")
            ),
        };
        // A clock that runs fast must not make this mail outrank the next.
        let written = arrival
            .written
            .map(|written| written.min(self.now.as_second()));
        Ok((
            Fate::Obeyed {
                forces: ordered,
                written,
                whole: queries == 0 && contents.faults.is_empty(),
            },
            gist,
        ))
    }

    /// Queues the reply. It goes to the registered address, whoever wrote.
    fn reply(&mut self, arrival: &Arrival, hold: Option<Hold>, text: &str) {
        let (clerk, commander, turn) = (self.clerk(), arrival.commander, self.head().next_turn());
        let borrowed = hold == Some(Hold::OtherAddress);
        let id = match borrowed {
            true => clerk.id(commander, &["borrowed", &turn.to_string()]),
            false => clerk.id(commander, &["reply", &arrival.id, text]),
        };
        if self.address(commander).is_none() || self.ledger.sent.contains_key(&id) {
            return;
        }
        // Nothing that someone else wrote is repeated to him.
        let (answered, thread) = match borrowed {
            true => ("", Vec::new()),
            false => (arrival.subject.as_str(), arrival.thread.clone()),
        };
        let subject = clerk.receipt_subject(commander, answered);
        self.ledger.record(Entry::Reply(Reply {
            id,
            commander: self.file(commander).to_owned(),
            holder: self.holder(commander),
            turn,
            subject,
            thread,
            text: text.to_owned(),
        }));
    }
}

impl Answer {
    /// Adds whatever the read-back does not account for.
    fn tell_of(&mut self, contents: Contents) {
        (self.faults, self.unopened) = (contents.faults, contents.unopened);
        self.misplaced = contents
            .misplaced
            .iter()
            .flat_map(|reading| forces(reading))
            .cloned()
            .collect();
        if contents.reading.is_empty() {
            self.talk = contents.reading.unread;
        }
    }
}
