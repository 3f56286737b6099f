//! One order, built up clause by clause.

mod taking;

use super::clause::{Clause, ClauseIn, Fault, Gap, Lead, joined};
use super::ellipsis::Context;
use super::matcher::Attempt;
use super::page::{Conjunction, Page};
use super::tokens::{Kind, Tokens, one_line};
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
    /// It is to be another order of the same mail.
    Copy {
        model: Model,
        text: String,
    },
    Understood {
        order: O,
        text: String,
    },
    Queried {
        objection: Objection,
        text: String,
    },
}

#[derive(Clone)]
pub(super) enum Model {
    /// "Same as Bleu".
    Force(String),
    /// "Ditto".
    Above,
    /// "Same", which may mean that or "no change".
    Unclear,
}

pub(super) struct Draft<'p, L: Language> {
    page: &'p Page<'p, L>,
    pub book: &'p Book<L>,
    start: usize,
    pub end: usize,
    order: OrderIn<L>,
    /// The clauses as typed, with every separator made plain.
    text: String,
    /// "No change", or a copy: words that are a whole order by themselves.
    whole: Option<Outcome<OrderIn<L>>>,
    context: Context,
    /// The last rule waits for a time, rather than for an event.
    is_timed: bool,
    /// Clauses go to the last rule, rather than to the order's own steps.
    in_rule: bool,
    /// The trailing condition that an `otherwise` would reverse.
    reversible: Option<Test<L::Condition>>,
    /// The search for the last clause, which may have got further than the clause did.
    pub last: Option<Attempt>,
    objection: Option<Objection>,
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
            whole: None,
            context: Context::default(),
            is_timed: false,
            in_rule: false,
            reversible: None,
            last: None,
            objection: None,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.end == self.start
    }

    fn append(&mut self, tokens: &Tokens, gap: Gap, clause: ClauseIn<L>) {
        let Clause {
            lead,
            action,
            tail,
            span,
            act,
            is_journey,
            attempt,
        } = clause;
        if self.whole.is_some() {
            self.object(
                "\"no change\" or \"the same\" cannot be joined to other clauses",
                "write the whole order out again",
            );
        }
        let is_first = self.text.is_empty();
        let says_first = [act.start, act.end - 1]
            .map(|at| tokens.word(at))
            .iter()
            .any(|word| matches!(*word, "first" | "firstly"));
        // Nothing can come before entering the map.
        let has_only_entered =
            || !self.text.contains(';') && self.text.to_lowercase().starts_with("enter");
        if says_first && lead.is_none() && !is_first && !has_only_entered() {
            self.object(
                "a clause that is to come first is written after another",
                "write the clauses in the order in which they are to be done",
            );
        }
        self.write(gap, lead.as_ref(), &tokens.plainly(span.start..act.end));
        if tail.is_some() {
            // After a comma it could be taken to lead the next clause.
            let comma = usize::from(tokens.kind(act.end) == Kind::Comma);
            self.text.push(' ');
            self.text += &tokens.plainly(act.end + comma..span.end);
        }
        (self.end, self.last) = (span.end, Some(attempt));
        self.in_rule &= !gap.hard;
        self.check_times(lead.as_ref());

        let journey = (is_journey && tail.is_none()).then(|| tokens.plainly(act));
        if lead.is_none() && !self.in_rule {
            self.context.only_step = journey.clone().filter(|_| is_first);
        }
        self.context.journey = journey;

        let (reversible, mut guard) = (self.reversible.take(), None);
        match (lead, reversible) {
            (Some(Lead::If(test) | Lead::At(test)), _) => self.open_rule(test),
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

    /// A time makes a rule, which must not be mistaken for a step in a sequence.
    fn check_times(&mut self, lead: Option<&Lead<L::Condition>>) {
        let is_timed = matches!(lead, Some(Lead::At(_)));
        if is_timed && self.in_rule && !self.is_timed {
            self.object(
                "one clause waits on both a condition and a time",
                "write \"hold until\" and the time, then the clause",
            );
        } else if lead.is_none() && self.is_timed && !self.in_rule {
            self.object(
                "it is not clear whether the last clause comes before that time or after it",
                "join it to the sentence with the time by \"then\", or write it earlier",
            );
        }
        if lead.is_some() {
            self.is_timed = is_timed;
        }
    }

    fn write(&mut self, gap: Gap, lead: Option<&Lead<L::Condition>>, words: &str) {
        if !self.text.is_empty() {
            self.text += match (self.in_rule && !gap.hard, lead) {
                (true, None) => ", then ",
                (true, Some(Lead::Otherwise | Lead::Or)) => ", ",
                _ => "; ",
            };
        }
        self.text += words;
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
        match (self.objection, self.whole) {
            (Some(objection), _) => Outcome::Queried {
                objection,
                text: one_line(self.page.tokens.passage(self.start..self.end)),
            },
            (None, Some(whole)) => whole,
            _ if self.order.is_empty() => Outcome::Blank,
            _ => Outcome::Understood {
                order: self.order,
                text: self.text,
            },
        }
    }
}
