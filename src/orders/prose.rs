//! Orders in a mail: headings and their bodies, with talk all round them.

use std::ops::Range;

use super::draft::{Book, Draft, Gap, Outcome};
use super::page::{Heading, Page};
use super::sheet::{Given, Sheet};
use super::signs::NearHeading;
use super::tokens::{Kind, one_line};
use super::{Language, Name, Objection, words};
use crate::input::At;

/// Reads `text`, which has `lines_above` lines of its file above it.
pub(super) fn read<L: Language>(text: &str, lines_above: u32, sheet: &mut Sheet<L>) {
    let page = Page::of_prose(text, sheet.language, sheet.speller);
    let mut reader = Reader {
        page: &page,
        sheet,
        lines_above,
        signed_off: false,
        in_messages: false,
        quoted_to: Vec::new(),
    };
    let mut at = 0;
    while at < page.tokens.len() {
        at = reader
            .part(at)
            .unwrap_or_else(|| reader.talk(at))
            .max(at + 1);
    }
    for (line, comment) in &page.tokens.comments {
        if reader.quoted_to.binary_search(line).is_err() {
            reader
                .sheet
                .unread(lines_above.saturating_add(*line), comment);
        }
    }
}

struct Reader<'r, 'a, L: Language> {
    page: &'r Page<'r, L>,
    sheet: &'r mut Sheet<'a, L>,
    lines_above: u32,
    /// What follows a sign-off is no order unless it has a heading.
    signed_off: bool,
    /// Under a pasted `messages:`.
    in_messages: bool,
    /// The lines quoted back to their very end, remarks and all.
    quoted_to: Vec<u32>,
}

impl<'r, 'a, L: Language> Reader<'r, 'a, L> {
    fn line(&self, at: usize) -> u32 {
        self.lines_above.saturating_add(self.page.tokens.line(at))
    }

    /// Reads whatever starts at `at`, unless it is talk, and returns its end.
    fn part(&mut self, start: usize) -> Option<usize> {
        let (page, tokens) = (self.page, &self.page.tokens);
        match tokens.kind(start) {
            Kind::Quote | Kind::Ruler => {
                // A bare `>` is where the mail reader cut a quote out.
                if tokens
                    .typed(start..start + 1)
                    .contains(char::is_alphanumeric)
                {
                    self.unread(start..start + 1);
                }
                return Some(start + 1);
            }
            Kind::Stop | Kind::Semicolon | Kind::Comma | Kind::Colon => return Some(start + 1),
            Kind::Dash if tokens.starts_line(start + 1) || tokens.kind(start + 1) != Kind::Word => {
                return Some(start + 1);
            }
            _ => {}
        }
        let bullet = usize::from(tokens.kind(start) == Kind::Dash);
        let number =
            2 * usize::from(tokens.digits(start).is_some() && tokens.word(start + 1) == ".");
        let at = start + bullet + number;
        if let Some((heading, body)) = page.heading(at) {
            return Some(self.section(heading, at, body));
        }
        if let Some(mark) = self.addressee(at) {
            return Some(self.section(Heading::Message { to: at..mark }, at, mark + 1));
        }
        if let Some(end) = self.no_change(at) {
            return Some(end);
        }
        if page.sign_off(at).is_some() {
            self.signed_off |= at > 0;
            return None;
        }
        let bare = self.bare_order(at);
        match (bare, page.near_heading(at)) {
            (Some(force), _) if page.clause(self.book(force), at).is_ok() => {
                Some(self.orders_for(&[force], at, at))
            }
            (_, Some(near)) => Some(self.near_heading(near, at)),
            (force, None) => Some(self.orders_for(&[force?], at, at)),
        }
    }

    fn book(&self, force: Name) -> &'a Book<L> {
        self.sheet.language.phrasebook(force)
    }

    fn section(&mut self, heading: Heading, at: usize, body: usize) -> usize {
        let (tokens, line) = (&self.page.tokens, self.line(at));
        self.in_messages &= matches!(heading, Heading::Message { .. });
        self.signed_off = false;
        match heading {
            Heading::Forces(forces) => self.orders_for(&forces, at, body),
            Heading::All => match self.sheet.first_of_all() {
                Some(first) => {
                    let (given, end) = self.order(self.book(first), at, body);
                    self.sheet.give_all(given);
                    end
                }
                None => {
                    let mend = "start each order with its own heading, as on the order form";
                    self.refuse(
                        Objection::new("\"All\" addresses none of your headings", mend),
                        at,
                        body,
                    )
                }
            },
            Heading::Note | Heading::Message { .. } => {
                let end = self.free_text(body);
                let text = one_line(tokens.passage(body..end));
                self.quoted_to
                    .extend((body..end).map(|at| tokens.line(at)).filter({
                        let mut last = 0;
                        move |&line| std::mem::replace(&mut last, line) != line
                    }));
                match heading {
                    Heading::Message { to }
                        if text.is_empty()
                            && self
                                .sheet
                                .addressees()
                                .get(tokens.typed(to.clone()))
                                .is_none() =>
                    {
                        self.unread(at..body)
                    }
                    _ if text.is_empty() => {}
                    Heading::Message { to } => {
                        self.sheet
                            .message(tokens.typed(to), unquoted(text), Some(line))
                    }
                    _ => self.sheet.reading.notes.push(unquoted(text)),
                }
                end
            }
            Heading::Commander => {
                let end = (body..)
                    .find(|&end| tokens.starts_line(end) || self.page.heading(end).is_some())
                    .unwrap_or(body);
                if end > body {
                    self.sheet.reading.commander = Some(At {
                        line,
                        value: tokens.typed(body..end).to_owned(),
                    });
                }
                end
            }
            Heading::Turn => {
                self.sheet.reading.turn = tokens.digits(body).map(|value| At { line, value });
                body + 1
            }
            Heading::Orders => body,
            Heading::Messages => {
                self.in_messages = true;
                body
            }
        }
    }

    /// The colon after a name under a pasted `messages:`.
    fn addressee(&self, at: usize) -> Option<usize> {
        let mark = self.page.label(at).filter(|_| self.in_messages)?;
        self.sheet
            .addressees()
            .get(self.page.tokens.typed(at..mark))
            .map(|_| mark)
    }

    /// "No change", or "no change for Bleu".
    fn no_change(&mut self, at: usize) -> Option<usize> {
        let (forces, end) = self.page.no_change_for(at)?;
        if forces.is_empty() {
            self.sheet.reading.no_change = true;
        }
        for force in self.own(&forces) {
            self.sheet.give(
                &[force],
                Given {
                    outcome: Outcome::Unchanged,
                    book: self.book(force),
                    line: None,
                },
            );
        }
        Some(end)
    }

    /// The force that an order at `at` belongs to for want of a heading.
    fn bare_order(&self, at: usize) -> Option<Name<'a>> {
        let language = self.sheet.language;
        let force = language.forces().get(language.default_force()?)?;
        let (page, book) = (self.page, self.book(force));
        (!self.signed_off
            && !page.wrapped(at)
            && (page.opens_order(book, at) || page.misspelt_clause(book, at)))
        .then_some(force)
    }

    fn near_heading(&mut self, near: NearHeading, at: usize) -> usize {
        let page = self.page;
        match near {
            NearHeading::Loose { forces, body } => self.orders_for(&forces, at, body),
            NearHeading::Unmarked { force, body } => {
                let (mut given, end) = self.order(self.book(force), at, body);
                let (heading, typed) = (
                    page.tokens.typed(at..body).trim_end_matches([',', ';']),
                    one_line(page.tokens.typed(body..end)),
                );
                let mend = format!(
                    "if it is an order, write \"{}: {typed}\"",
                    one_line(heading)
                );
                let objection =
                    Objection::new("there is no colon after the name of the force", mend);
                given.outcome = Outcome::Queried {
                    objection,
                    text: typed,
                };
                let forces = self.own(&[force]);
                self.sheet.give(&forces, given);
                end
            }
            NearHeading::Unknown { mark } => {
                let typed = page.tokens.typed(at..mark);
                let objection =
                    page.speller
                        .unknown(typed, "one of your forces", page.language.forces());
                self.refuse(objection, at, mark + 1)
            }
        }
    }

    /// Queries an order whose heading addresses nobody.
    fn refuse(&mut self, objection: Objection, at: usize, body: usize) -> usize {
        let end = match self.sheet.language.forces().iter().next() {
            Some(force) => self.order(self.book(force), at, body).1,
            None => self.page.line_end(at),
        };
        self.sheet.query(
            objection,
            self.page.tokens.typed(at..end),
            Some(self.line(at)),
        );
        end
    }

    /// The same names, borrowed from the language rather than from the page.
    fn own(&self, forces: &[Name]) -> Vec<Name<'a>> {
        forces
            .iter()
            .filter_map(|force| self.sheet.language.forces().get(force.text))
            .collect()
    }

    fn orders_for(&mut self, forces: &[Name], at: usize, body: usize) -> usize {
        let forces = self.own(forces);
        let Some(first) = forces.first() else {
            return body;
        };
        let (given, end) = self.order(self.book(*first), at, body);
        self.sheet.give(&forces, given);
        end
    }

    /// Reads the body of the order whose heading is at `heading`.
    fn order(&mut self, book: &'a Book<L>, heading: usize, body: usize) -> (Given<'a, L>, usize) {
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
            if draft.take_no_change(gap) {
                at = draft.end;
                continue;
            }
            let new_line = tokens.line(next) > tokens.line(at.saturating_sub(1));
            let fault = match page.clause(book, next) {
                Ok(clause) => {
                    if after_talk && page.wrapped(next) {
                        draft.object(
                            "there is other text in the middle of the order",
                            "put it after the order, or after \"Note:\"",
                        );
                    }
                    draft.add(gap, clause);
                    (at, listed) = (draft.end, listed || gap.bullet);
                    continue;
                }
                Err(fault) => fault,
            };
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
                    at = self.talk(
                        (at..next)
                            .find(|&at| tokens.starts_line(at))
                            .unwrap_or(next),
                    );
                    continue;
                }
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
    fn rest_of_line(&self, from: usize) -> usize {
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

    /// Quotes talk back, as far as the end of its line or the start of anything else.
    fn talk(&mut self, start: usize) -> usize {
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

    fn unread(&mut self, range: Range<usize>) {
        let tokens = &self.page.tokens;
        if tokens.starts_line(range.end) {
            self.quoted_to.push(tokens.line(range.start));
        }
        self.sheet
            .unread(self.line(range.start), tokens.passage(range));
    }

    /// The end of a note or message.
    fn free_text(&self, body: usize) -> usize {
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
                Some(NearHeading::Unmarked { body, .. }) => {
                    tokens.phrase(body, words::MODALS).is_none()
                }
                near => near.is_some(),
            };
            matches!(tokens.kind(at), Kind::Quote | Kind::Ruler)
                || (page.starts_sentence(at)
                    && (page.heading(at).is_some() || self.addressee(at).is_some()))
                || (opens_line && (closes() || stray_order()))
        };
        let end = (body..tokens.len()).find(ends).unwrap_or(tokens.len());
        // The next heading's bullet is not part of the text.
        end - usize::from(
            end > body && tokens.kind(end - 1) == Kind::Dash && tokens.starts_line(end - 1),
        )
    }
}

/// Without the quotation marks that pasted YAML puts round a value.
fn unquoted(text: String) -> String {
    let inner = text
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inner
        .filter(|inner| !inner.contains('"') && !inner.is_empty())
        .map(str::to_owned)
        .unwrap_or(text)
}
