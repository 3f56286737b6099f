//! How far an order in a mail runs.

use super::Reader;
use crate::orders::Language;
use crate::orders::clause::Gap;
use crate::orders::draft::{Book, Draft};
use crate::orders::sheet::Given;
use crate::orders::tokens::Kind;

impl<'a, L: Language> Reader<'_, 'a, L> {
    /// Reads the body of the order whose heading is at `heading`.
    pub(super) fn order(
        &mut self,
        book: &'a Book<L>,
        heading: usize,
        body: usize,
    ) -> (Given<'a, L>, usize) {
        let (page, tokens) = (self.page, &self.page.tokens);
        let mut draft = Draft::new(page, book, body);
        let (mut at, mut listed) = (body, false);
        loop {
            let gap = page.gap(at);
            let (next, after_talk) = (gap.end, at > draft.end);
            let heads = page.heading(next).is_some();
            if heads || matches!(tokens.kind(next), Kind::End | Kind::Quote | Kind::Ruler) {
                if !after_talk && (!heads || tokens.starts_line(next)) {
                    draft.close(gap);
                }
                at = next;
                break;
            }
            if draft.take_whole(gap) {
                at = draft.end;
                continue;
            }
            let new_line = tokens.line(next) > tokens.line(at.saturating_sub(1));
            let fault = match page.clause(book, next) {
                Ok(_) if !draft.is_blank() && self.signs_in_character(at, gap) => {
                    if !after_talk {
                        draft.close(gap);
                    }
                    break;
                }
                Ok(clause) => {
                    if after_talk && page.wrapped(next) {
                        draft.object(
                            "there is other text in the middle of the order",
                            "put it after the order, or after \"Note:\"",
                        );
                    }
                    let stands_apart = tokens.starts_paragraph(next)
                        && !gap.owed
                        && !gap.bullet
                        && !draft.is_blank();
                    if stands_apart
                        && tokens.word(next) == "send"
                        && page.names_in(book, clause.act.clone()).len() > 1
                    {
                        draft.object(
                            "the paragraph that starts with \"send\" may be an order for somebody else",
                            "give it a heading of its own, or join it to this order with \"then\"",
                        );
                    }
                    draft.add(gap, clause);
                    (at, listed) = (draft.end, listed || gap.bullet);
                    continue;
                }
                Err(fault) => fault,
            };
            // "Bleu to loot, Blanc to hold".
            let parted = gap.semicolon || (gap.owed && !gap.worded);
            if parted && !draft.is_blank() && page.unmarked(next).is_some() {
                at = next;
                break;
            }
            if next > heading && self.ends_order(&draft, gap) {
                if !after_talk {
                    draft.close(gap);
                }
                break;
            }
            if (new_line || after_talk)
                && next > heading
                && !page.continues(&draft, gap, &fault, after_talk)
            {
                let expected = gap.bullet || (gap.semicolon && !after_talk) || draft.is_blank();
                if page.lone_name(next) && (!expected || (!listed && page.is_last_line(next))) {
                    break;
                }
                if !expected {
                    at = (at..next)
                        .find(|&at| tokens.starts_line(at))
                        .unwrap_or(next);
                    while at <= next {
                        at = self.talk(at);
                    }
                    continue;
                }
            }
            if !after_talk && draft.take_elliptical(gap) {
                (at, listed) = (draft.end, listed || gap.bullet);
                continue;
            }
            at = self.rest_of_line(fault.reach().max(next + 1));
            draft.fail(fault);
            draft.end = at;
        }
        let line = Some(self.line(heading));
        let end = at.max(draft.end);
        (
            Given {
                outcome: draft.outcome(),
                book,
                line,
            },
            end,
        )
    }

    /// Whether the mail ends, a line apart, with the bare name of one of his own men. Where a
    /// name can be a clause, that is his signature and not one more for the list.
    fn signs_in_character(&self, at: usize, gap: Gap) -> bool {
        let (page, tokens, name) = (self.page, &self.page.tokens, gap.end);
        tokens.line(name) > tokens.line(at.saturating_sub(1)) + 1
            && !gap.bullet
            && !gap.owed
            && page.lone_name(name)
            && page.is_last_line(name)
            && page
                .language
                .forces()
                .get(tokens.typed(name..page.line_end(name)))
                .is_some()
    }

    /// Whether something that is no clause of this order starts something else.
    fn ends_order(&self, draft: &Draft<L>, gap: Gap) -> bool {
        let (page, at) = (self.page, gap.end);
        let for_the_default_force = || {
            let other = self.bare_order(at).map(|force| self.book(force));
            other.is_some_and(|book| {
                !std::ptr::eq(book, draft.book) && page.clause(book, at).is_ok()
            })
        };
        let same_line_as_heading = draft.is_blank() && !page.tokens.starts_line(at) && !gap.bullet;
        page.sign_off(at).is_some() && !same_line_as_heading
            || page.starts_sentence(at)
                && !gap.worded
                && (page.near_heading(at).is_some()
                    || page.no_change_for(at).is_some()
                    || for_the_default_force())
    }

    /// The end of the line, or of as much of it as comes before another heading.
    pub(super) fn rest_of_line(&self, from: usize) -> usize {
        let (page, tokens) = (self.page, &self.page.tokens);
        let ends = |&at: &usize| {
            let paused = matches!(
                tokens.kind(at - 1),
                Kind::Comma | Kind::Semicolon | Kind::Dash
            );
            tokens.starts_line(at)
                || ((paused || page.starts_sentence(at)) && page.heading(at).is_some())
                || (page.starts_sentence(at) && page.near_heading(at).is_some())
        };
        (from..tokens.len()).find(ends).unwrap_or(tokens.len())
    }
}
