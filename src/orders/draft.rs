//! One order, built up clause by clause.

use std::ops::Range;

use super::clause::{Clause, ClauseIn, Fault, Gap, Lead, joined};
use super::matcher::Attempt;
use super::page::{Conjunction, Page};
use super::tokens::{Kind, one_line};
use super::{Language, Objection, Order, Phrasebook, Rule, Step, Test};

pub(super) type Book<L> = Phrasebook<<L as Language>::Action, <L as Language>::Condition>;
pub(super) type OrderIn<L> = Order<<L as Language>::Action, <L as Language>::Condition>;

/// Each `otherwise` copies the conditions before it, so a chain of them is kept short.
const MOST_REVERSED: usize = 12;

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
            action_end,
            attempt,
        } = clause;
        if self.unchanged {
            self.object(
                "\"no change\" cannot be joined to other clauses",
                "write the whole order out again",
            );
        }
        self.write(gap, lead.as_ref(), span.start..action_end);
        if tail.is_some() {
            // After a comma it could be taken to lead the next clause.
            let comma = usize::from(self.page.tokens.kind(action_end) == Kind::Comma);
            self.text.push(' ');
            self.text += &self.page.tokens.plainly(action_end + comma..span.end);
        }
        (self.end, self.last) = (span.end, Some(attempt));
        self.in_rule &= !gap.hard;

        let (reversible, mut guard) = (self.reversible.take(), None);
        match (lead, reversible) {
            (Some(Lead::If(test)), _) => self.open_rule(test),
            (Some(Lead::Otherwise), Some(test)) if test.conditions().len() > MOST_REVERSED => {
                self.object(
                    "too many choices hang on one another",
                    "write fewer, or give each its own \"if\"",
                );
            }
            (Some(Lead::Otherwise), Some(test)) => guard = Some(test.negated()),
            // Until a rule fires, the order's own steps are what happens otherwise.
            (Some(Lead::Otherwise), None) if !self.order.rules.is_empty() => self.in_rule = false,
            (Some(Lead::Otherwise), None) if self.book.actions.fallbacks => {}
            (Some(Lead::Otherwise), None) => self.object(
                "\"otherwise\" follows no condition",
                "take the word out, or put an \"if\" before it",
            ),
            (None | Some(Lead::Or), _) => {}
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
                // "a if A, otherwise b if B, otherwise c" leaves c for when neither holds.
                let tried = guard
                    .iter()
                    .cloned()
                    .map(Test::negated)
                    .chain([test.clone()]);
                self.reversible = Some(joined(tried.collect(), Test::Any));
                guard = Some(joined([test].into_iter().chain(guard).collect(), Test::All));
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

    fn write(&mut self, gap: Gap, lead: Option<&Lead<L::Condition>>, span: Range<usize>) {
        if !self.text.is_empty() {
            self.text += match (self.in_rule && !gap.hard, lead) {
                (true, None) => ", then ",
                (true, Some(Lead::Otherwise | Lead::Or)) => ", ",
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
            Fault::Unmatched(mut attempt) => {
                // A stray word may be the next name of the last clause's list.
                if let Some(last) = self.last.as_ref().filter(|_| !attempt.got_anywhere()) {
                    attempt.wanted.extend(&last.wanted);
                }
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
                text: one_line(self.page.tokens.passage(self.start..self.end)),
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

impl<L: Language> Page<'_, L> {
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
