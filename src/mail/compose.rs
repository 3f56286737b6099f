//! Turns what a commander is to be told into a MIME message.

use anyhow::Result;
use itertools::Either::{Left, Right};
use jiff::Timestamp;
use lettre::address::Envelope;
use lettre::message::header::{ContentType, HeaderName, HeaderValue};
use lettre::message::{Attachment, Mailbox, MultiPart, MultiPartBuilder, SinglePart};

use super::read::OWN_HEADER;
use crate::settings::Address;

/// Stands in for the sender in the `.eml` files of a game that has no address yet.
const NO_SENDER: &str = "referee@galloper.invalid";
/// A thread is known by its first message and its last few.
const REFERENCES: usize = 10;

#[derive(Default)]
pub struct Draft {
    /// The Message-ID, up to its `@`.
    pub id: String,
    pub subject: String,
    /// The ids of the thread so far; the last is the message that this one answers.
    pub thread: Vec<String>,
    pub text: String,
    pub html: Option<String>,
    /// The picture that `html` calls `cid:map`.
    pub map: Option<Vec<u8>>,
    /// Text files, by name.
    pub files: Vec<(String, String)>,
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A sender chooses his own Message-ID, so only a well-formed one is repeated.
fn bracketed(id: &str) -> Option<String> {
    let sound = id.len() < 250
        && id
            .bytes()
            .all(|b| b.is_ascii_graphic() && !b"<>".contains(&b));
    (sound && !id.is_empty()).then(|| format!("<{id}>"))
}

/// A whole Message-ID, without its brackets.
pub fn full_id(id: &str, from: Option<&Address>) -> String {
    let domain = from.map(Address::domain).filter(|domain| domain.is_ascii());
    format!("{id}@{}", domain.unwrap_or("galloper.invalid"))
}

impl Draft {
    /// The same draft and date always give the same bytes.
    pub fn message(
        &self,
        game: &str,
        from: Option<&Address>,
        to: Option<&Address>,
        date: Timestamp,
    ) -> Result<Vec<u8>> {
        let sender: lettre::Address =
            from.map_or_else(|| NO_SENDER.parse(), |from| Ok(from.into()))?;
        let raw = |name, value: &str| {
            HeaderValue::new(HeaderName::new_from_ascii_str(name), value.into())
        };
        let mut thread: Vec<String> = self.thread.iter().filter_map(|id| bracketed(id)).collect();
        if thread.len() > REFERENCES {
            thread.drain(1..=thread.len() - REFERENCES);
        }
        let mut builder = lettre::Message::builder()
            .from(Mailbox::new(Some(one_line(game)), sender.clone()))
            .date(std::time::UNIX_EPOCH + date.as_duration().unsigned_abs())
            .subject(one_line(&self.subject))
            .message_id(bracketed(&full_id(&self.id, from)))
            // These keep holiday replies away, and the game from answering itself.
            .raw_header(raw(
                "Auto-Submitted",
                if thread.is_empty() {
                    "auto-generated"
                } else {
                    "auto-replied"
                },
            ))
            .raw_header(raw("X-Auto-Response-Suppress", "OOF, AutoReply"))
            .raw_header(raw(OWN_HEADER, "1"));
        builder = match to {
            Some(to) => builder.to(Mailbox::new(None, to.into())),
            None => builder.envelope(Envelope::new(None, vec![sender])?),
        };
        if let Some(answered) = thread.last() {
            builder = builder
                .in_reply_to(answered.clone())
                .references(thread.join(" "));
        }
        let text = SinglePart::plain(self.text.clone());
        let words = match &self.html {
            Some(html) => Right(self.with_page(text, html)?),
            None => Left(text),
        };
        let mixed = self.parts(MultiPart::mixed(), "files");
        let message = match (words, self.files.is_empty()) {
            (Left(text), true) => builder.singlepart(text),
            (Right(both), true) => builder.multipart(both),
            (Left(text), false) => builder.multipart(self.with_files(mixed.singlepart(text))),
            (Right(both), false) => builder.multipart(self.with_files(mixed.multipart(both))),
        };
        Ok(message?.formatted())
    }

    fn parts(&self, kind: MultiPartBuilder, name: &str) -> MultiPart {
        kind.boundary(format!("{name}.{}", self.id)).build()
    }

    fn with_page(&self, text: SinglePart, html: &str) -> Result<MultiPart> {
        let both = self
            .parts(MultiPart::alternative(), "words")
            .singlepart(text);
        let page = SinglePart::html(html.to_owned());
        let Some(map) = &self.map else {
            return Ok(both.singlepart(page));
        };
        let map = Attachment::new_inline_with_name("map".into(), "map.png".into())
            .body(map.clone(), ContentType::parse("image/png")?);
        Ok(both.multipart(
            self.parts(MultiPart::related(), "page")
                .singlepart(page)
                .singlepart(map),
        ))
    }

    fn with_files(&self, message: MultiPart) -> MultiPart {
        self.files.iter().fold(message, |message, (name, text)| {
            message.singlepart(
                Attachment::new(one_line(name)).body(text.clone(), ContentType::TEXT_PLAIN),
            )
        })
    }
}
