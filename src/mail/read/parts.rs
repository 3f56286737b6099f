//! Finds the words and the files among a message's MIME parts.

use itertools::Itertools;
use mail_parser::decoders::{base64::base64_decode, quoted_printable::quoted_printable_decode};
use mail_parser::{Encoding, Message, MessagePart, MimeHeaders, PartType};

use super::html;
use super::line::{self, Line, MOST_LINES};

/// A file that came with a message.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Attachment {
    pub name: String,
    /// `None` for a kind of file that cannot hold orders, such as a photograph.
    pub bytes: Option<Vec<u8>>,
}

/// The lines of every part that the writer typed into. HTML is preferred, as
/// it is what he saw: the plain text beside it is wrapped and may mark no quotes.
pub(super) fn lines(message: &Message) -> Vec<Vec<Line>> {
    let read = |ids: &[u32]| -> Vec<Vec<Line>> {
        let parts = ids.iter().filter_map(|&id| message.part(id));
        let mut total = 0;
        parts
            .filter(|part| !is_order_file(part))
            .map(part_lines)
            .take_while_inclusive(|lines| {
                total += lines.len();
                total < MOST_LINES
            })
            .collect()
    };
    let seen = read(&message.html_body);
    if seen.iter().flatten().all(Line::is_blank) {
        read(&message.text_body)
    } else {
        seen
    }
}

fn parameter<'a>(part: &'a MessagePart, name: &str) -> &'a str {
    part.content_type()
        .and_then(|kind| kind.attribute(name))
        .unwrap_or_default()
}

fn part_lines(part: &MessagePart) -> Vec<Line> {
    match &part.body {
        PartType::Html(text) => html::lines(text),
        PartType::Text(text) if parameter(part, "format").eq_ignore_ascii_case("flowed") => {
            line::flowed(text, parameter(part, "delsp").eq_ignore_ascii_case("yes"))
        }
        PartType::Text(text) => line::plain(text),
        _ => Vec::new(),
    }
}

fn is_order_file(part: &MessagePart) -> bool {
    let name = part.attachment_name().unwrap_or_default().to_lowercase();
    [".yaml", ".yml", ".txt", ".text"]
        .iter()
        .any(|ending| name.ends_with(ending))
}

pub(super) fn attachments(message: &Message) -> Vec<Attachment> {
    let mut in_body = vec![false; message.parts.len()];
    for &id in message.html_body.iter().chain(&message.text_body) {
        in_body
            .get_mut(id as usize)
            .into_iter()
            .for_each(|flag| *flag = true);
    }
    let parts = message.parts.iter().zip(in_body);
    parts
        .filter_map(|(part, in_body)| attachment(message, part, in_body))
        .collect()
}

fn attachment(message: &Message, part: &MessagePart, in_body: bool) -> Option<Attachment> {
    let kind = part.content_type();
    let subtype = kind
        .and_then(|kind| kind.subtype())
        .unwrap_or("plain")
        .to_lowercase();
    let name = part.attachment_name().map(|name| Line::new(0, name).text);
    let readable = is_order_file(part)
        || (!in_body && subtype.ends_with("yaml"))
        || (!in_body && subtype == "plain" && !part.is_multipart())
        || (subtype == "octet-stream" && name.as_ref().is_none_or(|name| !name.contains('.')));
    // Logos, address cards and digital signatures are not the writer's words.
    let furniture = part.is_multipart()
        || (in_body && part.is_text())
        || (part.content_id().is_some() && kind.is_some_and(|kind| kind.ctype() == "image"))
        || ["signature", "vcard", "pgp-keys"]
            .iter()
            .any(|ending| subtype.ends_with(ending))
        || (name.is_none() && !part.is_message());
    if !readable && furniture {
        return None;
    }
    Some(Attachment {
        name: name.unwrap_or_else(|| "the attachment".to_owned()),
        bytes: readable.then(|| as_saved(message, part)),
    })
}

/// A text file with no declared charset is wanted byte for byte: it may be
/// Notepad's UTF-16, which the parser would have spoilt.
fn as_saved(message: &Message, part: &MessagePart) -> Vec<u8> {
    let raw = message
        .raw_message
        .get(part.offset_body as usize..part.offset_end as usize);
    let undeclared = part.is_text() && parameter(part, "charset").is_empty();
    let saved = raw
        .filter(|_| undeclared)
        .and_then(|raw| match part.encoding {
            Encoding::Base64 => base64_decode(raw),
            Encoding::QuotedPrintable => quoted_printable_decode(raw),
            Encoding::None => Some(raw.to_vec()),
        });
    saved.unwrap_or_else(|| part.contents().to_vec())
}
