//! Mail that is held for the referee to accept or discard.

use anyhow::{Context, Result};

use super::answer::{Arrival, Outcome};
use super::entry::{Entry, Fate, Hold, Taken};
use super::intake::identity;
use super::kept::Kept;
use super::office::Office;
use super::read::Letter;
use crate::engine::{CommanderId, Phase};
use crate::input::{self, Problem};

/// A message that waits for the referee.
#[derive(serde::Serialize)]
pub struct Held {
    #[serde(skip)]
    id: String,
    #[serde(skip)]
    pub who: CommanderId,
    #[serde(skip)]
    hold: Hold,
    /// His file name, which needs no quotes on a command line.
    pub commander: String,
    /// Its place among those held for him, from 1.
    pub number: usize,
    pub from: String,
    pub reason: &'static str,
    /// Whether the turn waits for it.
    pub query: bool,
}

impl Held {
    pub fn problem(&self) -> Problem {
        let Held {
            commander,
            number,
            from,
            reason,
            ..
        } = self;
        let from = if from.is_empty() {
            "an unknown sender"
        } else {
            from
        };
        Problem::new(format!("a mail for {commander} from {from} is held: {reason}")).mend(format!(
            "read it with `galloper held`, then `galloper accept {commander} {number}` or `galloper discard {commander} {number}`"
        ))
    }
}

impl Office {
    /// The open turn's held mail, each commander's oldest first.
    pub fn held(&self) -> Vec<Held> {
        self.head()
            .roster
            .ids()
            .flat_map(|commander| self.held_for(commander))
            .collect()
    }

    fn held_for(&self, who: CommanderId) -> impl DoubleEndedIterator<Item = Held> {
        let ids = self
            .ledger
            .held
            .get(&(self.head().next_turn(), self.file(who).to_owned()));
        let ids = ids
            .filter(|_| self.head().phase == Phase::Orders)
            .map_or(&[][..], Vec::as_slice);
        ids.iter().enumerate().filter_map(move |(place, id)| {
            let Taken {
                commander,
                from,
                fate,
                ..
            } = self.ledger.taken.get(id)?.clone();
            let Fate::Held { hold, query } = fate else {
                return None;
            };
            Some(Held {
                id: id.clone(),
                who,
                hold,
                commander,
                number: place + 1,
                from,
                reason: hold.reason(),
                query,
            })
        })
    }

    /// Proper orders have come. A borrowed key stays in sight, but stops holding up the turn.
    pub(super) fn supersede(&mut self, commander: CommanderId) {
        let since_his_last_orders = self.held_for(commander).rev().take_while(|held| held.query);
        for held in since_his_last_orders.collect::<Vec<_>>() {
            let fate = match held.hold {
                Hold::OtherAddress => Fate::Held {
                    hold: held.hold,
                    query: false,
                },
                _ => Fate::Superseded,
            };
            self.settle(&held, fate);
        }
    }

    fn settle(&mut self, held: &Held, fate: Fate) {
        let (commander, from) = (held.commander.clone(), held.from.clone());
        let taken = Taken {
            commander,
            turn: self.head().next_turn(),
            from,
            fate,
        };
        self.ledger.record(Entry::Taken(held.id.clone(), taken));
    }

    /// One of a commander's held mails by its number, or all of them if they have one sender.
    pub fn choose_held(
        &self,
        commander: CommanderId,
        number: Option<usize>,
    ) -> Result<Vec<Held>, Problem> {
        let chosen = |held: &Held| number.is_none_or(|number| held.number == number);
        let held: Vec<Held> = self.held_for(commander).filter(chosen).collect();
        let name = self.name(commander);
        let cause = match held.first() {
            None => format!("no such mail is held for {name}"),
            Some(first) if held.iter().all(|other| other.from == first.from) => return Ok(held),
            Some(_) => format!("mail from more than one sender is held for {name}"),
        };
        Err(Problem::new(cause).mend("`galloper held` lists it, with the numbers to choose by"))
    }

    /// What `accept` would read.
    pub fn held_text(&self, held: &Held) -> Result<String> {
        let letter = self.held_letter(held)?;
        let mut text = letter.body.text();
        if held.hold == Hold::InQuote {
            let echo = self.echo(held.who, self.head().next_turn())?;
            let found = self
                .contents(held.who, &letter, &echo)?
                .misplaced
                .unwrap_or_default();
            text = found
                .orders
                .iter()
                .map(|order| format!("{}: {}\n", order.force, order.text))
                .collect();
        }
        for file in &letter.attachments {
            let words = file
                .bytes
                .as_deref()
                .and_then(|bytes| input::decode(bytes).ok());
            text += &format!(
                "[{}]\n{}\n",
                file.name,
                words.unwrap_or_default().trim_end()
            );
        }
        Ok(text.replace(|c: char| c.is_control() && c != '\n', " "))
    }

    fn held_letter(&self, held: &Held) -> Result<Letter> {
        let raw = Kept::of_turn(&self.folder(), self.head().next_turn()).find(&held.id)?;
        let mut letters = Letter::read(&raw)
            .into_iter()
            .chain(Letter::forwarded(&raw));
        letters
            .find(|letter| identity(letter) == held.id)
            .context("the kept copy of the mail has been altered")
    }

    /// Obeys held mail as if it had come properly.
    pub fn accept(&mut self, chosen: &[Held]) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        for held in chosen {
            if held.hold == Hold::TooLarge {
                let large = Problem::new("that mail is over the limit of 25 MiB, and was not kept");
                return Err(large
                    .mend("he has been asked to send it again; `galloper discard` it")
                    .into());
            }
            let letter = self.held_letter(held)?;
            let contents = self.contents(
                held.who,
                &letter,
                &self.echo(held.who, self.head().next_turn())?,
            )?;
            let mut arrival = Arrival::of(held.id.clone(), held.who, &letter, contents, None);
            arrival.vouched = true;
            if held.hold == Hold::InQuote {
                arrival.obey_misplaced();
            }
            outcomes.push(self.answer(arrival)?);
        }
        self.commit().map(|()| outcomes)
    }

    pub fn discard(&mut self, chosen: &[Held]) -> Result<()> {
        chosen
            .iter()
            .for_each(|held| self.settle(held, Fate::Discarded));
        self.ledger.commit()
    }
}
