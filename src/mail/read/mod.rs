//! Reads one message: who sent it, what he has just typed, and what he attached.
//!
//! Nothing here touches a file, a clock or a game.

mod automatic;
mod body;
mod cues;
mod html;
mod line;
mod parts;
#[cfg(test)]
mod tests;

use mail_parser::{HeaderValue, Message, MessageParser};

pub use automatic::{Bounce, OWN_HEADER, Origin};
pub use body::Body;
use line::Line;
pub use parts::Attachment;

/// The largest message that is read.
pub const MAIL_LIMIT: usize = 25 << 20;

const FORWARD_SUBJECTS: [&str; 7] = ["fwd:", "fw:", "wg:", "tr:", "rv:", "enc:", "i:"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Letter {
    /// The sender's address in lower case, if the message names exactly one.
    pub from: Option<String>,
    pub subject: String,
    pub message_id: Option<String>,
    /// The thread so far; the last is the message that this one answers.
    pub references: Vec<String>,
    /// When it was written by its sender's clock, in seconds since 1970.
    pub written: Option<i64>,
    pub origin: Origin,
    pub body: Body,
    pub attachments: Vec<Attachment>,
}

/// What a person has just typed in a message, without quotes or signature.
pub fn new_text(message: &[u8]) -> String {
    let letter = Letter::read(message).filter(|letter| letter.origin == Origin::Person);
    letter.map(|letter| letter.body.text()).unwrap_or_default()
}

/// The lines of a page as a reply would quote them.
pub fn page_text(page: &str) -> String {
    html::lines(page)
        .iter()
        .flat_map(|line| [line.text.as_str(), "\n"])
        .collect()
}

impl Letter {
    pub fn read(raw: &[u8]) -> Option<Letter> {
        parse(raw).map(|message| Letter::of(&message))
    }

    /// The letters that `raw` passes on, as attachments or in its text; none
    /// if it is not a forward. A forward inside one of them stays wrapped.
    pub fn forwarded(raw: &[u8]) -> Vec<Letter> {
        let Some(message) = parse(raw) else {
            return Vec::new();
        };
        let attached = message
            .attachments()
            .filter_map(|part| match part.message() {
                Some(inner) => Some(Letter::of(inner)),
                None if part_is_eml(part) => Letter::read(part.contents()),
                None => None,
            });
        let attached: Vec<Letter> = attached.collect();
        if attached.is_empty() {
            Letter::in_text(&message).into_iter().collect()
        } else {
            attached
        }
    }

    fn of(message: &Message) -> Letter {
        let senders = message
            .header_values("From")
            .filter_map(HeaderValue::as_address);
        let senders: Vec<_> = senders.flat_map(|list| list.iter()).collect();
        let from = match senders.as_slice() {
            [sender] => sender
                .address()
                .map(|address| Line::new(0, address).text.to_lowercase()),
            _ => None,
        };
        let ids = |value: &HeaderValue| -> Vec<String> {
            value
                .as_text_list()
                .unwrap_or_default()
                .iter()
                .map(|id| id.to_string())
                .collect()
        };
        let mut references = ids(message.references());
        let answered = ids(message.in_reply_to());
        references.retain(|id| answered.first() != Some(id));
        references.extend(answered.into_iter().next());
        Letter {
            origin: automatic::origin(message, from.as_deref()),
            from,
            subject: Line::new(0, message.subject().unwrap_or_default()).text,
            message_id: message.message_id().map(str::to_owned),
            references,
            written: message
                .date()
                .filter(|date| date.is_valid())
                .map(|date| date.to_timestamp()),
            body: Body::sort(parts::lines(message)),
            attachments: parts::attachments(message),
        }
    }

    fn in_text(message: &Message) -> Option<Letter> {
        let outer = Letter::of(message);
        let lines = parts::lines(message).concat();
        let (start, heading) =
            (0..lines.len()).find_map(|at| Some((at, cues::heading(lines.get(at..)?)?)))?;
        let (above, below) = lines.split_at_checked(start)?;
        let subject = outer.subject.to_lowercase().replace(" :", ":");
        if !FORWARD_SUBJECTS
            .iter()
            .any(|start| subject.starts_with(start))
            && !above.iter().any(|line| cues::announces_forward(&line.text))
        {
            return None;
        }
        // Where the forward is itself marked as a quote, it ends with the marks.
        let words = below.get(heading.length..)?;
        let depth = below
            .first()?
            .depth
            .min(words.iter().find(|l| !l.is_blank()).map_or(0, |l| l.depth));
        let inner = words
            .iter()
            .take_while(|line| line.is_blank() || line.depth >= depth);
        let inner = inner.map(|line| Line::new(line.depth.saturating_sub(depth), &line.text));
        Some(Letter {
            from: heading.from,
            subject: if heading.subject.is_empty() {
                outer.subject.clone()
            } else {
                heading.subject
            },
            references: Vec::new(),
            body: Body::sort(vec![inner.collect()]),
            ..outer
        })
    }
}

fn parse(raw: &[u8]) -> Option<Message<'_>> {
    let raw = raw.strip_prefix(b"\xef\xbb\xbf").unwrap_or(raw);
    MessageParser::default()
        .parse(raw)
        .filter(|message| !message.parts.is_empty())
}

fn part_is_eml(part: &mail_parser::MessagePart) -> bool {
    use mail_parser::MimeHeaders;
    part.attachment_name()
        .is_some_and(|name| name.to_lowercase().ends_with(".eml"))
}
