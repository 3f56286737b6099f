//! Orders in a mail: headings and their bodies, with talk all round them.

mod body;
mod sentence;
mod talk;

use itertools::Itertools;

use super::draft::{Book, Outcome};
use super::heading::Heading;
use super::near::NearHeading;
use super::page::Page;
use super::sheet::{Given, Sheet};
use super::tokens::{Kind, one_line};
use super::{Language, Name, Objection};
use crate::input::At;

/// Reads `text`, which has `lines_above` lines of its file above it.
pub(super) fn read<'a, L: Language>(text: &'a str, lines_above: u32, sheet: &mut Sheet<'a, L>) {
    let page = Page::of_prose(text, sheet.language, sheet.speller);
    let mut reader = Reader {
        page: &page,
        sheet,
        lines_above,
        signed_off: false,
        in_messages: false,
        quoted_to: Vec::new(),
        talk_runs_to: None,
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
    page: &'r Page<'a, L>,
    sheet: &'r mut Sheet<'a, L>,
    lines_above: u32,
    /// Once he has given orders and signed off, only a heading starts another.
    signed_off: bool,
    /// Under a pasted `messages:`.
    in_messages: bool,
    /// The lines quoted back to their very end, remarks and all.
    quoted_to: Vec<u32>,
    /// The end of the latest note, message or unfinished talk, which the next words may belong to.
    talk_runs_to: Option<usize>,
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
            self.signed_off = self.sheet.has_orders();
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

    fn section(&mut self, heading: Heading<'a>, at: usize, body: usize) -> usize {
        let (tokens, line) = (&self.page.tokens, self.line(at));
        self.in_messages &= matches!(heading, Heading::Message { .. });
        self.signed_off = false;
        match heading {
            Heading::Forces(forces) => self.orders_for(&forces, at, body),
            Heading::All { except } => match self.sheet.first_of_all() {
                Some(first) => {
                    let (given, end) = self.order(self.book(first), at, body);
                    self.sheet.give_all(given, except);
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
                let addressee = match &heading {
                    Heading::Message { to } => Some(tokens.typed(to.clone())),
                    _ => None,
                };
                let end = self.free_text(body, addressee);
                self.talk_runs_to = Some(end);
                let text = one_line(tokens.passage(body..end));
                self.quoted_to
                    .extend((body..end).map(|at| tokens.line(at)).dedup());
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
        for force in forces {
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

    fn near_heading(&mut self, near: NearHeading<'a>, at: usize) -> usize {
        let page = self.page;
        match near {
            NearHeading::Loose { forces, body } => self.orders_for(&forces, at, body),
            NearHeading::Unmarked { heading, body, .. } => self.unmarked(heading, at, body),
            NearHeading::Hinted { forces, order } => self.hinted(&forces, order, at),
            NearHeading::Unknown { mark } => self.refuse(page.not_a_force(at..mark), at, mark + 1),
            NearHeading::Stranger { body } => self.refuse(page.not_a_force(at..body), at, body),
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

    fn orders_for(&mut self, forces: &[Name<'a>], at: usize, body: usize) -> usize {
        let Some(first) = forces.first() else {
            return body;
        };
        let (given, end) = self.order(self.book(*first), at, body);
        self.sheet.give(forces, given);
        end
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
