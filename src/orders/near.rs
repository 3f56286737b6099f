//! Headings that are not written as headings.

use super::draft::{Book, Outcome};
use super::heading::Heading;
use super::matcher::Part;
use super::page::Page;
use super::signs::GLANCE;
use super::tokens::Kind;
use super::{Language, Name, words};

const LONGEST_HEADING: usize = 7;

/// Something meant as a heading that is not written as one.
pub(super) enum NearHeading<'a> {
    /// A force's name with a hyphen, or on a line of its own; its order starts at `body`.
    Loose { forces: Vec<Name<'a>>, body: usize },
    /// Whoever is addressed, running straight into an order: "Bleu is to hold".
    /// One that is not whole is plainly an order all the same, and is queried.
    Unmarked {
        heading: Heading<'a>,
        body: usize,
        is_whole: bool,
    },
    /// Forces that are told something in no words of the language: "Send Bleu north".
    /// `order` is what was probably meant.
    Hinted {
        forces: Vec<Name<'a>>,
        order: Option<String>,
    },
    /// "The hussars should hold", where he has no force of that name.
    Stranger { body: usize },
    /// A name that is none of his forces, ending at `mark`.
    Unknown { mark: usize },
}

impl<'a, L: Language> Page<'a, L> {
    pub fn near_heading(&self, at: usize) -> Option<NearHeading<'a>> {
        self.known_near_heading(at)
            .or_else(|| self.unknown_heading(at))
            .or_else(|| self.hinted(at))
            .or_else(|| self.stranger(at))
    }

    /// An order as a plain sentence: "Bleu, hold", "Tell Bleu to hold" or "Everyone hold".
    pub fn unmarked(&self, at: usize) -> Option<NearHeading<'a>> {
        let tokens = &self.tokens;
        let aside = tokens.phrase(at, words::ASIDES);
        let start = aside.map_or(at, |end| end + usize::from(tokens.kind(end) != Kind::Word));
        let name = tokens.phrase(start, words::BIDDINGS).unwrap_or(start);
        let (heading, end) = self
            .addressed(name)
            .filter(|(_, end)| !tokens.starts_line(*end))?;
        let books = match &heading {
            Heading::Forces(forces) => vec![self.language.phrasebook(*forces.first()?)],
            _ => self.books(),
        };
        let body = end + usize::from(matches!(tokens.word(end), "," | ";" | "="));
        let is_whole = books.iter().any(|book| self.clause(book, body).is_ok())
            || self.no_change(body).is_some()
            || [words::SAME_AS, words::DITTO]
                .iter()
                .any(|copy| tokens.phrase(body, copy).is_some());
        let is_meant = || {
            let is_named = matches!(heading, Heading::Forces(_));
            let has_remark = tokens.opens_bracket(end) && self.label(at).is_some();
            self.starts_sentence(at)
                && !has_remark
                && !self.chats(at)
                && books.iter().any(|book| self.is_told(book, body, is_named))
        };
        (is_whole || is_meant()).then_some(NearHeading::Unmarked {
            heading,
            body,
            is_whole,
        })
    }

    /// Whether the words after a sentence's subject are an order, though no whole clause. More is
    /// taken for one when the subject `is_named` than when it is "everyone" or "the rest".
    fn is_told(&self, book: &Book<L>, body: usize, is_named: bool) -> bool {
        let tokens = &self.tokens;
        let reach = self.search(&book.actions, Part::Action, body).1.reach;
        let breaks_off = reach > body && tokens.starts_line(reach);
        let is_bidden = tokens.phrase(body, words::MODALS).is_some_and(|verb| {
            !words::leads_on(tokens.word(verb)) && !words::is_remarking(tokens.word(verb))
        });
        // "Blanc too", "Blanc Hopeton".
        let is_curt = tokens
            .phrase(body, words::AS_WELL)
            .or_else(|| self.name_end(book, body))
            .is_some_and(|end| self.ends_clause(end) || tokens.word(end) == "please");
        // "Bleu up the road to Hopeton and hold it".
        let directs = |at| {
            (tokens.digits(at).is_none() && self.name_end(book, at).is_some())
                || self.search(&book.actions, Part::Action, at).0.is_some()
        };
        let is_begun = reach > body + 1;
        breaks_off
            || (is_named && (is_bidden || is_curt || is_begun || self.glance(body).any(directs)))
    }

    /// "Send Bleu north", or an order with the force's name after its verb: "Promote Jones".
    fn hinted(&self, at: usize) -> Option<NearHeading<'a>> {
        let tokens = &self.tokens;
        let hint = tokens.phrase(at, words::HINTS);
        let name = hint.unwrap_or(at + 1);
        let (forces, end) = self
            .forces(name)
            .filter(|_| hint.is_some() || !tokens.starts_line(name))?;
        let sentence = (end..end + GLANCE)
            .find(|&end| tokens.starts_line(end) || tokens.kind(end) == Kind::Stop);
        let rest = tokens.plainly(end..sentence.unwrap_or(end));
        let order = format!("{} {rest}", tokens.word(at)).trim_end().to_owned();
        let book = self.language.phrasebook(*forces.first()?);
        let is_whole = matches!(
            self.aside(&order).whole_order(book),
            Outcome::Understood { .. }
        );
        let order = is_whole.then_some(order);
        (hint.is_some() || is_whole).then_some(NearHeading::Hinted { forces, order })
    }

    fn stranger(&self, at: usize) -> Option<NearHeading<'a>> {
        let tokens = &self.tokens;
        if tokens.word(at) != "the" {
            return None;
        }
        let body = (at + 2..at + LONGEST_HEADING)
            .take_while(|&next| tokens.kind(next - 1) == Kind::Word && !tokens.starts_line(next))
            .find(|&next| tokens.phrase(next, words::DUTIES).is_some())?;
        let is_order = self
            .books()
            .iter()
            .any(|book| self.clause(book, body).is_ok());
        is_order.then_some(NearHeading::Stranger { body })
    }

    fn known_near_heading(&self, at: usize) -> Option<NearHeading<'a>> {
        let tokens = &self.tokens;
        let Some((forces, end)) = self.forces(at) else {
            return self.unmarked(at);
        };
        let book = self.language.phrasebook(*forces.first()?);
        match tokens.kind(end) {
            Kind::Dash => Some(NearHeading::Loose { forces, body: end }),
            Kind::Hyphen => self
                .opens_order(book, end + 1)
                .then_some(NearHeading::Loose {
                    forces,
                    body: end + 1,
                }),
            _ if tokens.starts_line(end) => self
                .opens_order(book, self.gap(end).end)
                .then_some(NearHeading::Loose { forces, body: end }),
            _ => self.unmarked(at),
        }
    }

    /// A `Name:` that is close to a force's name, or followed by something like an order.
    fn unknown_heading(&self, at: usize) -> Option<NearHeading<'a>> {
        let tokens = &self.tokens;
        let mark = self.label(at)?;
        if tokens.phrase(at, words::LABELS) == Some(mark) || self.conjunction(at).is_some() {
            return None;
        }
        let (typed, body) = (tokens.typed(at..mark), self.gap(mark + 1).end);
        let forces = self.language.forces();
        let is_colon = tokens.kind(mark) == Kind::Colon;
        let has_remark = self
            .forces(at)
            .is_some_and(|(_, end)| tokens.opens_bracket(end));
        if is_colon && (has_remark || (self.is_a_group(at) && mark == at + 2)) {
            return Some(NearHeading::Unknown { mark });
        }
        if typed.len() > 2 && self.speller.closest_name(typed, forces).is_some() {
            return Some(NearHeading::Unknown { mark });
        }
        // A dash parts clauses too: "sneak to the mill - then hold".
        let name_like =
            (at..mark).all(|at| tokens.capitalised(at) || !words::leads_on(tokens.word(at)));
        let books = self.books();
        let could_head =
            is_colon || (name_like && !books.iter().any(|book| self.opens_order(book, at)));
        (could_head && books.iter().any(|book| self.opens_order(book, body)))
            .then_some(NearHeading::Unknown { mark })
    }

    /// The colon or dash after a few words on one line.
    pub fn label(&self, at: usize) -> Option<usize> {
        let tokens = &self.tokens;
        let in_a_name =
            |at| matches!(tokens.kind(at), Kind::Word | Kind::Hyphen) || tokens.abbreviates(at);
        let mark = (at..at + LONGEST_HEADING)
            .find(|&next| !in_a_name(next) || (next > at && tokens.starts_line(next)))?;
        let marked =
            matches!(tokens.kind(mark), Kind::Colon | Kind::Dash) && !tokens.starts_line(mark);
        (mark > at && marked).then_some(mark)
    }
}
