//! One order, built up clause by clause.

use std::ops::Range;

use super::matcher::{Attempt, Part};
use super::page::{Conjunction, Page};
use super::tokens::{Kind, one_line};
use super::{Language, Objection, Order, Phrasebook, Rule, Step, Test};

pub(super) type Book<L> = Phrasebook<<L as Language>::Action, <L as Language>::Condition>;
pub(super) type OrderIn<L> = Order<<L as Language>::Action, <L as Language>::Condition>;

/// What an order's text came to.
#[derive(Clone)]
pub(super) enum Outcome<O> {
    /// A line of the order form left unfilled.
    Blank,
    Unchanged,
    Understood {
        order: O,
        text: String,
    },
    Queried {
        objection: Objection,
        text: String,
    },
}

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
    lead: Option<Lead<C>>,
    action: A,
    tail: Option<(Conjunction, Test<C>)>,
    pub span: Range<usize>,
    attempt: Attempt,
}

enum Lead<C> {
    If(Test<C>),
    Otherwise,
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
                (Kind::Word, "and" | "then") => (gap.owed, gap.worded) = (true, true),
                (Kind::Semicolon, _) => (gap.hard, gap.semicolon) = (true, true),
                (Kind::Stop, _) => (gap.hard, gap.owed, gap.semicolon) = (true, false, false),
                (Kind::Dash, _) => (gap.hard, gap.bullet) = (true, true),
                (Kind::Word, _) if numbered => (gap.hard, gap.bullet) = (true, true),
                _ => break,
            }
            gap.end += 1;
        }
        gap.hard |= broken && !gap.owed;
        gap
    }

    pub fn clause(&self, book: &Book<L>, start: usize) -> Result<ClauseIn<L>, Fault> {
        let (lead, at) = match self.conjunction(start) {
            None => (None, start),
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
        let (tail, end) = match self.tail(book, found.end)? {
            Some((conjunction, test, end)) => (Some((conjunction, test)), end),
            None => (None, found.end),
        };
        Ok(Clause {
            lead,
            action,
            tail,
            span: start..end,
            attempt,
        })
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
    fn tail(
        &self,
        book: &Book<L>,
        end: usize,
    ) -> Result<Option<(Conjunction, Test<L::Condition>, usize)>, Fault> {
        let at = end + usize::from(self.tokens.kind(end) == Kind::Comma);
        let Some((conjunction, after)) = self
            .conjunction(at)
            .filter(|(kind, _)| *kind != Conjunction::Otherwise)
        else {
            return Ok(None);
        };
        let apart = at > end || self.tokens.starts_line(at);
        let (test, after) = match self.test(book, after) {
            Err(_) if apart => return Ok(None),
            test => test?,
        };
        if apart && conjunction != Conjunction::Unless {
            let next = self.after_lead(after);
            let next_item = self.tokens.kind(after) == Kind::Dash && self.tokens.starts_line(after);
            let (found, attempt) = self.search(&book.actions, Part::Action, next);
            if !next_item && (found.is_some() || attempt.got_anywhere()) {
                return Ok(None);
            }
        }
        if !self.ends_clause(after) {
            return Err(Fault::Refused(self.runs_on(at..after), after));
        }
        Ok(Some((conjunction, test, after)))
    }

    /// Conditions joined by `and`, which binds first, and `or`.
    fn test(&self, book: &Book<L>, start: usize) -> Result<(Test<L::Condition>, usize), Fault> {
        let (first, mut end) = self.condition(book, start)?;
        let (mut any, mut all) = (Vec::new(), vec![first]);
        while let joiner @ ("and" | "or") = self.tokens.word(end) {
            let repeated_if = usize::from(joiner == "or" && self.tokens.word(end + 1) == "if");
            let Ok((next, next_end)) = self.condition(book, end + 1 + repeated_if) else {
                break;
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

    fn condition(
        &self,
        book: &Book<L>,
        start: usize,
    ) -> Result<(Test<L::Condition>, usize), Fault> {
        let (found, attempt) = self.search(&book.conditions, Part::Condition, start);
        let found = found.ok_or(Fault::Unmatched(attempt))?;
        let test = Test::Is(
            found
                .meaning
                .map_err(|refusal| Fault::Refused(refusal, found.end))?,
        );
        Ok((if found.negated { test.negated() } else { test }, found.end))
    }

    /// Reads the whole page as one order.
    pub fn whole_order(&self, book: &Book<L>) -> Outcome<OrderIn<L>> {
        let mut draft = Draft::new(self, book, 0);
        while draft.objection.is_none() {
            let gap = self.gap(draft.end);
            if gap.end >= self.tokens.len() {
                draft.close(gap);
                break;
            }
            if !draft.take_no_change(gap) {
                match self.clause(book, gap.end) {
                    Ok(clause) => draft.add(gap, clause),
                    Err(fault) => draft.fail(fault),
                }
            }
        }
        draft.end = self.tokens.len();
        draft.outcome()
    }
}

fn joined<C>(tests: Vec<Test<C>>, join: fn(Vec<Test<C>>) -> Test<C>) -> Test<C> {
    <[_; 1]>::try_from(tests).map_or_else(join, |[only]| only)
}

pub(super) struct Draft<'p, L: Language> {
    page: &'p Page<'p, L>,
    pub book: &'p Book<L>,
    start: usize,
    pub end: usize,
    order: OrderIn<L>,
    /// The clauses as typed, with every separator made plain.
    text: String,
    unchanged: bool,
    /// Clauses go to the last rule, rather than to the order's own steps.
    in_rule: bool,
    /// The trailing condition that an `otherwise` would reverse.
    reversible: Option<Test<L::Condition>>,
    /// The search for the last clause, which may have got further than the clause did.
    pub last: Option<Attempt>,
    pub objection: Option<Objection>,
}

impl<'p, L: Language> Draft<'p, L> {
    pub fn new(page: &'p Page<'p, L>, book: &'p Book<L>, start: usize) -> Self {
        Self {
            page,
            book,
            start,
            end: start,
            order: Order::default(),
            text: String::new(),
            unchanged: false,
            in_rule: false,
            reversible: None,
            last: None,
            objection: None,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.end == self.start
    }

    pub fn take_no_change(&mut self, gap: Gap) -> bool {
        let end = self.page.no_change(gap.end).filter(|_| self.is_blank());
        if let Some(end) = end {
            (self.unchanged, self.end) = (true, end);
        }
        end.is_some()
    }

    pub fn add(&mut self, gap: Gap, clause: ClauseIn<L>) {
        let Clause {
            lead,
            action,
            tail,
            span,
            attempt,
        } = clause;
        if self.unchanged {
            self.object(
                "\"no change\" cannot be joined to other clauses",
                "write the whole order out again",
            );
        }
        self.write(gap, lead.is_some(), span.clone());
        (self.end, self.last) = (span.end, Some(attempt));
        self.in_rule &= !gap.hard;

        let (reversible, mut guard) = (self.reversible.take(), None);
        match (lead, reversible) {
            (Some(Lead::If(test)), _) => self.open_rule(test),
            (Some(Lead::Otherwise), Some(test)) => guard = Some(test.negated()),
            // Until a rule fires, the order's own steps are what happens otherwise.
            (Some(Lead::Otherwise), None) if !self.order.rules.is_empty() => self.in_rule = false,
            (Some(Lead::Otherwise), None) => self.object(
                "\"otherwise\" follows no condition",
                "take the word out, or put an \"if\" before it",
            ),
            (None, _) => {}
        }
        match tail {
            Some((Conjunction::When, test)) if !self.in_rule && guard.is_none() => {
                return self.order.rules.push(Rule {
                    test,
                    steps: vec![Step { action, guard }],
                });
            }
            Some((Conjunction::When, _)) => self.object(
                "one clause waits on two conditions",
                "give each its own sentence, starting with \"if\"",
            ),
            Some((conjunction, test)) => {
                let test = if conjunction == Conjunction::Unless {
                    test.negated()
                } else {
                    test
                };
                guard = Some(joined(guard.into_iter().chain([test]).collect(), Test::All));
                self.reversible = guard.clone().filter(|guard| !matches!(guard, Test::All(all) if all.len() > 1 && matches!(all[0], Test::Not(_))));
            }
            None => {}
        }
        let step = Step { action, guard };
        match self.order.rules.last_mut().filter(|_| self.in_rule) {
            Some(rule) => rule.steps.push(step),
            None => self.order.steps.push_back(step),
        }
    }

    fn open_rule(&mut self, test: Test<L::Condition>) {
        self.order.rules.push(Rule {
            test,
            steps: Vec::new(),
        });
        self.in_rule = true;
    }

    fn write(&mut self, gap: Gap, leads: bool, span: Range<usize>) {
        if !self.text.is_empty() {
            let governed = self.in_rule && !gap.hard;
            let otherwise = matches!(
                self.page.conjunction(span.start),
                Some((Conjunction::Otherwise, _))
            );
            self.text += match (governed, leads) {
                (true, false) => ", then ",
                (true, true) if otherwise => ", ",
                _ => "; ",
            };
        }
        self.text += &self.page.tokens.plainly(span);
    }

    /// Only the first fault is explained: the later ones may be its echoes.
    pub fn object(&mut self, cause: &str, mend: &str) {
        self.objection
            .get_or_insert_with(|| Objection::new(cause, mend));
    }

    pub fn fail(&mut self, fault: Fault) {
        if self.objection.is_some() {
            return;
        }
        self.objection = Some(match fault {
            Fault::Refused(objection, _) => objection,
            Fault::Unmatched(attempt) => {
                let longer = self
                    .last
                    .as_ref()
                    .filter(|last| last.reach > self.end && last.reach >= attempt.reach);
                self.page.explain(self.book, longer.unwrap_or(&attempt))
            }
        });
    }

    /// Takes the separators after the last clause.
    pub fn close(&mut self, gap: Gap) {
        if gap.worded && gap.owed {
            self.end = gap.end;
            self.object(
                "the order breaks off",
                "finish it, or take out its last word",
            );
        }
    }

    pub fn outcome(self) -> Outcome<OrderIn<L>> {
        match self.objection {
            Some(objection) => Outcome::Queried {
                objection,
                text: one_line(self.page.tokens.typed(self.start..self.end)),
            },
            None if self.unchanged => Outcome::Unchanged,
            None if self.order.is_empty() => Outcome::Blank,
            None => Outcome::Understood {
                order: self.order,
                text: self.text,
            },
        }
    }
}
