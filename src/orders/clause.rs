//! One clause with its conditions, and the marks that part it from the next.

use std::ops::Range;

use super::draft::Book;
use super::matcher::{Attempt, Part};
use super::page::{Conjunction, Page};
use super::tokens::Kind;
use super::{Language, Objection, Test, words};

/// What parts one clause from the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    /// The first token after it.
    pub end: usize,
    /// It ends the clauses that a leading `if` governs.
    pub hard: bool,
    pub bullet: bool,
    /// It ends in a comma, `and` or `then`, so more must follow.
    pub owed: bool,
    pub semicolon: bool,
    /// It holds `and` or `then`.
    pub worded: bool,
}

/// Why a clause was not taken.
pub(super) enum Fault {
    Unmatched(Attempt),
    Refused(Objection, usize),
}

impl Fault {
    pub fn reach(&self) -> usize {
        match self {
            Self::Unmatched(attempt) => attempt.reach,
            Self::Refused(_, end) => *end,
        }
    }
}

/// A clause that has been read, but not yet added to an order.
pub(super) struct Clause<A, C> {
    /// A leading `if` or `otherwise`.
    pub lead: Option<Lead<C>>,
    pub action: A,
    pub tail: Option<Tail<C>>,
    pub span: Range<usize>,
    /// Where the action is written, between any conditions.
    pub act: Range<usize>,
    pub is_journey: bool,
    pub attempt: Attempt,
}

/// A trailing condition, and the word that joins it on.
type Tail<C> = (Conjunction, Test<C>);

/// Something read, and where it ends.
type Read<T> = Result<(T, usize), Fault>;

pub(super) enum Lead<C> {
    If(Test<C>),
    /// "On turn 8".
    At(Test<C>),
    Otherwise,
    Or,
}

pub(super) type ClauseIn<L> = Clause<<L as Language>::Action, <L as Language>::Condition>;

impl<L: Language> Page<'_, L> {
    pub fn gap(&self, start: usize) -> Gap {
        let tokens = &self.tokens;
        let (mut gap, mut broken) = (
            Gap {
                end: start,
                ..Gap::default()
            },
            false,
        );
        loop {
            let at = gap.end;
            broken |= tokens.starts_line(at);
            // "2." numbers a list, unless a number is all that the line holds.
            let numbered = tokens.starts_line(at)
                && tokens.digits(at).is_some()
                && tokens.word(at + 1) == "."
                && !tokens.starts_line(at + 2);
            match (tokens.kind(at), tokens.word(at)) {
                (Kind::Comma, _) => gap.owed = true,
                (Kind::Word, "and" | "then" | "plus") => (gap.owed, gap.worded) = (true, true),
                (Kind::Word, "but") if !(tokens.starts_line(at) && tokens.capitalised(at)) => {
                    (gap.owed, gap.worded) = (true, true)
                }
                (Kind::Semicolon, _) => (gap.hard, gap.semicolon) = (true, true),
                (Kind::Stop, _) => (gap.hard, gap.owed, gap.semicolon) = (true, false, false),
                (Kind::Dash, _) => (gap.hard, gap.bullet) = (true, true),
                (Kind::Word, _) if numbered => (gap.hard, gap.bullet) = (true, true),
                _ => break,
            }
            gap.end += 1;
        }
        gap.hard |= broken && !gap.owed && tokens.word(gap.end) != "or";
        gap
    }

    pub fn clause(&self, book: &Book<L>, start: usize) -> Result<ClauseIn<L>, Fault> {
        let (lead, at) = match self.conjunction(start) {
            None if book.actions.falls_back(self.tokens.word(start)) => (Some(Lead::Or), start + 1),
            None => self.time(book, start)?,
            Some((Conjunction::Otherwise, end)) => (Some(Lead::Otherwise), self.after_lead(end)),
            Some((conjunction, end)) => {
                let (test, end) = self.test(book, end)?;
                if conjunction == Conjunction::Unless {
                    return Err(Fault::Refused(self.leading_unless(start..end), end));
                }
                (Some(Lead::If(test)), self.after_lead(end))
            }
        };
        if lead.is_some() && (self.tokens.kind(at) != Kind::Word || at >= self.next_heading(start))
        {
            return Err(Fault::Refused(self.nothing_to_do(start..at), at));
        }
        let (found, attempt) = self.search(&book.actions, Part::Action, at);
        let Some(found) = found else {
            return Err(Fault::Unmatched(attempt));
        };
        let action = found
            .meaning
            .map_err(|refusal| Fault::Refused(refusal, found.end))?;
        let (tail, end) = self.tail(book, found.end)?;
        Ok(Clause {
            lead,
            action,
            tail,
            span: start..end,
            act: at..found.end,
            is_journey: found.is_journey,
            attempt,
        })
    }

    /// Any time that leads a clause, and where that clause starts.
    fn time(&self, book: &Book<L>, start: usize) -> Read<Option<Lead<L::Condition>>> {
        let tokens = &self.tokens;
        if !words::starts_a_time(tokens.word(start), tokens.word(start + 1)) {
            return Ok((None, start));
        }
        let Ok((test, end)) = self.condition(book, start + 1) else {
            let end = start + 3;
            let objection = self.untestable_time(book, start..end);
            return objection.map_or(Ok((None, start)), |objection| {
                Err(Fault::Refused(objection, end))
            });
        };
        // In "enter at Y, on turn 3, march to X" the time may belong to either clause.
        let before = start.checked_sub(1).map(|before| tokens.kind(before));
        let may_trail = before == Some(Kind::Comma)
            || (before == Some(Kind::Word)
                && tokens.starts_line(start)
                && !tokens.capitalised(start));
        if may_trail && (self.after_lead(end) > end || tokens.starts_line(end)) {
            let objection = Objection::new(
                format!(
                    "\"{}\" may belong to the clause before it or the one after",
                    tokens.plainly(start..end)
                ),
                "put a full stop between the two, on the side that you mean",
            );
            return Err(Fault::Refused(objection, end));
        }
        Ok((Some(Lead::At(test)), self.after_lead(end)))
    }

    /// Past the comma or `then` between a condition and its clauses.
    fn after_lead(&self, end: usize) -> usize {
        let tokens = &self.tokens;
        let is_pause = |at: &usize| {
            matches!(tokens.kind(*at), Kind::Comma | Kind::Colon | Kind::Dash)
                || tokens.word(*at) == "then"
        };
        end + (end..end + 4).take_while(is_pause).count()
    }

    /// A trailing condition. After a comma or line break, an `if` leads
    /// instead whenever a clause follows it.
    fn tail(&self, book: &Book<L>, end: usize) -> Read<Option<Tail<L::Condition>>> {
        let at = end + usize::from(self.tokens.kind(end) == Kind::Comma);
        let Some((conjunction, after)) = self
            .conjunction(at)
            .filter(|(kind, _)| !matches!(kind, Conjunction::Otherwise | Conjunction::Supposing))
        else {
            return Ok((None, end));
        };
        // "Otherwise if" starts the next clause.
        if matches!(self.tokens.word(at), "otherwise" | "else") {
            return Ok((None, end));
        }
        let apart = at > end || self.tokens.starts_line(at);
        let (test, after) = match self.test(book, after) {
            Err(_) if apart => return Ok((None, end)),
            test => test?,
        };
        if apart && conjunction != Conjunction::Unless {
            let next = self.after_lead(after);
            let next_item = self.tokens.kind(after) == Kind::Dash && self.tokens.starts_line(after);
            let (found, attempt) = self.search(&book.actions, Part::Action, next);
            if !next_item && (found.is_some() || attempt.got_anywhere()) {
                return Ok((None, end));
            }
        }
        if !self.ends_clause(after) && !book.actions.falls_back(self.tokens.word(after)) {
            return Err(Fault::Refused(self.runs_on(at..after), after));
        }
        Ok((Some((conjunction, test)), after))
    }

    /// Conditions joined by `and`, which binds first, and `or`.
    fn test(&self, book: &Book<L>, start: usize) -> Read<Test<L::Condition>> {
        let (first, mut end) = self.condition(book, start)?;
        let (mut any, mut all) = (Vec::new(), vec![first]);
        while let joiner @ ("and" | "or") = self.tokens.word(end) {
            let repeated_if = usize::from(joiner == "or" && self.tokens.word(end + 1) == "if");
            let (next, next_end) = match self.condition(book, end + 1 + repeated_if) {
                Err(Fault::Unmatched(_)) => break,
                read => read?,
            };
            if joiner == "or" {
                any.push(joined(std::mem::take(&mut all), Test::All));
            }
            all.push(next);
            end = next_end;
        }
        any.push(joined(all, Test::All));
        Ok((joined(any, Test::Any), end))
    }

    fn condition(&self, book: &Book<L>, start: usize) -> Read<Test<L::Condition>> {
        let (found, attempt) = self.search(&book.conditions, Part::Condition, start);
        let found = found.ok_or(Fault::Unmatched(attempt))?;
        let test = Test::Is(
            found
                .meaning
                .map_err(|refusal| Fault::Refused(refusal, found.end))?,
        );
        Ok((if found.negated { test.negated() } else { test }, found.end))
    }
}

pub(super) fn joined<C>(tests: Vec<Test<C>>, join: fn(Vec<Test<C>>) -> Test<C>) -> Test<C> {
    <[_; 1]>::try_from(tests).map_or_else(join, |[only]| only)
}
