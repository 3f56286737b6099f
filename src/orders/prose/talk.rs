//! How far talk, a note or a message runs.

use std::ops::Range;

use super::Reader;
use crate::input::fold;
use crate::orders::heading::Heading;
use crate::orders::near::NearHeading;
use crate::orders::tokens::{Kind, one_line};
use crate::orders::{Language, Objection, words};

impl<L: Language> Reader<'_, '_, L> {
    /// Quotes talk back, as far as the end of its line or the start of anything else.
    pub(super) fn talk(&mut self, start: usize) -> usize {
        let (page, tokens) = (self.page, &self.page.tokens);
        for at in start + 1..tokens.len() {
            let paused = matches!(
                tokens.kind(at - 1),
                Kind::Comma | Kind::Semicolon | Kind::Colon | Kind::Dash
            );
            let greeted =
                paused && at <= start + 4 && tokens.phrase(start, words::GREETINGS).is_some();
            let sentence = page.starts_sentence(at) && at > start + 1;
            let heading = page
                .heading(at)
                .filter(|(heading, _)| paused || sentence || matches!(heading, Heading::Forces(_)));
            if let Some((_, body)) = heading
                .as_ref()
                .filter(|_| !paused && !sentence && !tokens.starts_line(at))
            {
                let ordered = page
                    .books()
                    .iter()
                    .any(|book| page.opens_order(book, *body));
                if ordered && tokens.kind(body - 1) == Kind::Colon {
                    let mend = format!(
                        "if it is an order, start a line with \"{}\"",
                        one_line(tokens.typed(at..*body))
                    );
                    self.unread(start..at);
                    return self.refuse(
                        Objection::new("this heading is in the middle of a sentence", mend),
                        at,
                        *body,
                    );
                }
            } else if tokens.starts_line(at)
                || heading.is_some()
                || ((paused || sentence) && page.no_change_for(at).is_some())
                || ((greeted || sentence)
                    && (page.near_heading(at).is_some() || self.bare_order(at).is_some()))
            {
                self.unread(start..at);
                return at;
            }
        }
        self.unread(start..tokens.len());
        tokens.len()
    }

    pub(super) fn unread(&mut self, range: Range<usize>) {
        let tokens = &self.page.tokens;
        let unfinished = matches!(
            tokens.kind(range.end.saturating_sub(1)),
            Kind::Word | Kind::Comma
        ) && tokens.phrase(range.start, words::GREETINGS).is_none();
        self.talk_runs_to = unfinished.then_some(range.end);
        if tokens.starts_line(range.end) {
            self.quoted_to.push(tokens.line(range.start));
        }
        self.sheet
            .unread(self.line(range.start), tokens.passage(range));
    }

    /// Whether a line in a message to `addressee` turns to somebody else: the referee, or one of
    /// the writer's own forces. It is safer to cut a message short than to carry a secret.
    fn turns_away(&self, at: usize, addressee: &str) -> bool {
        let (page, tokens) = (self.page, &self.page.tokens);
        let name = tokens.phrase(at, words::GREETINGS).unwrap_or(at);
        let is_paragraph = tokens.starts_paragraph(at);
        let hails = (name + 1..=name + 2).any(|mark| {
            let is_marked = match tokens.kind(mark) {
                Kind::Dash => !tokens.starts_line(mark),
                Kind::Comma | Kind::Colon => is_paragraph,
                _ => false,
            };
            let is_name = |at: usize| {
                tokens.kind(at) == Kind::Word
                    && (mark == name + 1 || tokens.capitalised(at))
                    && !words::links_a_thought(tokens.word(at))
            };
            is_marked
                && (name..mark).all(is_name)
                && !fold(addressee).contains(tokens.word(mark - 1))
        });
        let aside = [words::ASIDES, words::REFEREE]
            .iter()
            .any(|to| tokens.phrase(at, to).is_some());
        hails
            || aside
            || page
                .forces(at)
                .is_some_and(|(_, end)| is_paragraph || tokens.word(end) == "to")
    }

    /// The end of a note, or of a message to `addressee`.
    pub(super) fn free_text(&self, body: usize, addressee: Option<&str>) -> usize {
        let (page, tokens) = (self.page, &self.page.tokens);
        let ends = |&at: &usize| {
            let opens_line = tokens.starts_line(at) && at > body && !page.wrapped(at);
            let closes = || {
                let short = (at + 1..at + 7).any(|end| tokens.starts_line(end));
                let named = page.lone_name(at)
                    && tokens.kind(page.line_end(at) - 1) == Kind::Word
                    && !words::leads_on(tokens.word(at - 1));
                (short && page.sign_off(at).is_some())
                    || (named && (tokens.capitalised(at) || tokens.kind(at - 1) == Kind::Stop))
            };
            // An order with a faulty heading must not reach another commander.
            let stray_order = || match page.near_heading(at) {
                Some(NearHeading::Unmarked { body, is_whole, .. }) => {
                    is_whole && tokens.phrase(body, words::MODALS).is_none()
                }
                Some(NearHeading::Stranger { .. }) => false,
                near => near.is_some(),
            };
            matches!(tokens.kind(at), Kind::Quote | Kind::Ruler)
                || (page.starts_sentence(at)
                    && (page.heading(at).is_some() || self.addressee(at).is_some()))
                || (opens_line
                    && (closes()
                        || stray_order()
                        || addressee.is_some_and(|to| self.turns_away(at, to))))
        };
        let end = (body..tokens.len()).find(ends).unwrap_or(tokens.len());
        // The next heading's bullet is not part of the text.
        end - usize::from(
            end > body && tokens.kind(end - 1) == Kind::Dash && tokens.starts_line(end - 1),
        )
    }
}
