//! What a draft takes next: a clause, a clause with words left out, or a whole order in a phrase.

use super::{Book, Draft, Model, OrderIn, Outcome};
use crate::orders::clause::{ClauseIn, Gap, Lead};
use crate::orders::ellipsis::Context;
use crate::orders::page::Page;
use crate::orders::{Language, Test, words};

impl<L: Language> Draft<'_, L> {
    /// Takes "no change", "same as Bleu" or their like, if the order starts so.
    pub fn take_whole(&mut self, gap: Gap) -> bool {
        let (page, tokens, at) = (self.page, &self.page.tokens, gap.end);
        if !self.is_blank() {
            return false;
        }
        let named = || {
            let (forces, end) = page.forces(tokens.phrase(at, words::SAME_AS)?)?;
            let [force] = forces[..] else { return None };
            Some((Model::Force(force.text.to_owned()), end))
        };
        let unchanged = page.no_change(at);
        let copy = named()
            .or_else(|| Some((Model::Above, tokens.phrase(at, words::DITTO)?)))
            .or_else(|| {
                let end = tokens
                    .phrase(at, words::SAME)
                    .filter(|&end| unchanged == Some(end));
                Some((Model::Unclear, end?))
            })
            .filter(|&(_, end)| page.ends_clause(end) && tokens.word(end) != "?");
        (self.whole, self.end) = match (copy, unchanged) {
            (Some((model, end)), _) => {
                let text = tokens.plainly(at..end);
                (Some(Outcome::Copy { model, text }), end)
            }
            (None, Some(end)) => (Some(Outcome::Unchanged), end),
            (None, None) => return false,
        };
        true
    }

    /// Takes a clause that is understood only in the light of those before it.
    pub fn take_elliptical(&mut self, gap: Gap) -> bool {
        let written_out = || {
            self.page
                .written_out(self.book, &self.context, self.end, gap)
        };
        let Some((words, end)) = self.objection.is_none().then(written_out).flatten() else {
            return false;
        };
        let full = self.page.aside(&words);
        let Ok(clause) = full.clause(self.book, 0) else {
            return false;
        };
        // "March to Hopeton. If it is clear, loot it" would be true long before it got there.
        if matches!(clause.lead, Some(Lead::If(Test::Not(_)))) {
            self.object(
                "an \"if\" that starts a sentence is tested from the first move, not on arrival",
                "put the condition after the clause that it governs",
            );
        }
        self.add_from(&full, gap, clause);
        (self.end, self.last) = (end, None);
        true
    }

    pub fn add(&mut self, gap: Gap, clause: ClauseIn<L>) {
        self.add_from(self.page, gap, clause);
    }

    fn add_from(&mut self, page: &Page<L>, gap: Gap, clause: ClauseIn<L>) {
        // "If Hopeton is held, attack it" is whole without its last word, but means Hopeton.
        let start = Gap {
            end: clause.span.start,
            ..gap
        };
        let ends_in_it = clause.lead.is_some() && page.tokens.word(clause.act.end - 1) == "it";
        if ends_in_it
            && let Some((words, end)) =
                page.written_out(self.book, &Context::default(), start.end, start)
            && let full = page.aside(&words)
            && let Ok(meant) = full.clause(self.book, 0)
        {
            self.append(&full.tokens, gap, meant);
            (self.end, self.last) = (end, None);
        } else {
            self.append(&page.tokens, gap, clause);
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
            if !draft.take_whole(gap) {
                match self.clause(book, gap.end) {
                    Ok(clause) => draft.add(gap, clause),
                    Err(_) if draft.take_elliptical(gap) => {}
                    Err(fault) => draft.fail(fault),
                }
            }
        }
        draft.end = self.tokens.len();
        draft.outcome()
    }
}
