//! Mail that no person wrote: holiday replies, bounces, receipts and reactions.

use mail_parser::{Message, MessagePart, MimeHeaders};

use super::cues;

/// Marks the product's own mail, which turns up in the mailbox when the referee plays.
pub const OWN_HEADER: &str = "X-Galloper";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Origin {
    Person,
    Machine,
    Bounce(Bounce),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bounce {
    /// The addresses that could not be reached, in lower case.
    pub recipients: Vec<String>,
    /// The server's explanation, if it gave one in the standard form.
    pub reason: String,
    /// The whole report, which usually holds the headers of the lost mail.
    pub report: String,
}

const AUTOMATIC_SUBJECTS: [&str; 16] = [
    "auto:",
    "automatic reply",
    "auto-reply",
    "autoreply",
    "auto reply",
    "auto response",
    "out of office",
    "out of the office",
    "automatische antwort",
    "abwesenheitsnotiz",
    "réponse automatique",
    "respuesta automática",
    "risposta automatica",
    "automatisch antwoord",
    "read:",
    "not read:",
];
const AUTOMATIC_HEADERS: [&str; 5] = [
    OWN_HEADER,
    "X-Autoreply",
    "X-Autorespond",
    "X-Autoresponder",
    "X-MS-Exchange-Inbox-Rules-Loop",
];

fn header(message: &Message, name: &'static str) -> Option<String> {
    let found = message
        .headers_raw()
        .find(|(other, _)| other.eq_ignore_ascii_case(name));
    found.map(|(_, value)| value.trim().to_lowercase())
}

fn subtype(part: &MessagePart) -> String {
    part.content_type()
        .and_then(|kind| kind.subtype())
        .unwrap_or_default()
        .to_lowercase()
}

pub(super) fn origin(message: &Message, from: Option<&str>) -> Origin {
    let user = from.and_then(|from| from.split('@').next());
    let report = message
        .content_type()
        .and_then(|kind| kind.attribute("report-type"));
    let bounced = report.is_some_and(|kind| kind.to_lowercase().ends_with("delivery-status"))
        || user == Some("mailer-daemon")
        || (user == Some("postmaster") && is_automatic(message))
        || header(message, "X-Failed-Recipients").is_some();
    if bounced {
        bounce(message).map_or(Origin::Machine, Origin::Bounce)
    } else if is_automatic(message) {
        Origin::Machine
    } else {
        Origin::Person
    }
}

fn is_automatic(message: &Message) -> bool {
    let says = |name, test: fn(&str) -> bool| header(message, name).is_some_and(|text| test(&text));
    let subject = message.subject().unwrap_or_default().trim().to_lowercase();
    let machine_part = |part: &MessagePart| {
        let disposition = part
            .content_disposition()
            .map(|disposition| disposition.ctype());
        disposition.is_some_and(|kind| kind.eq_ignore_ascii_case("reaction"))
            || matches!(
                subtype(part).as_str(),
                "report" | "disposition-notification" | "vnd.google.email-reaction+json"
            )
    };
    says("Auto-Submitted", |value| !value.starts_with("no"))
        || says("Return-Path", |value| value == "<>")
        || says("X-Auto-Response-Suppress", |value| value == "all")
        || says("Precedence", |value| {
            matches!(value, "auto_reply" | "bulk" | "junk")
        })
        || AUTOMATIC_HEADERS
            .iter()
            .any(|name| header(message, name).is_some())
        || AUTOMATIC_SUBJECTS
            .iter()
            .any(|start| subject.starts_with(start))
        || message.parts.iter().any(machine_part)
}

/// `None` for a report that mail was only delayed, or was delivered.
fn bounce(message: &Message) -> Option<Bounce> {
    let raw = std::iter::once(message.raw_message());
    let parts = message
        .parts
        .iter()
        .filter(|part| !part.is_multipart())
        .map(|part| part.contents());
    let report: String = raw.chain(parts).map(String::from_utf8_lossy).collect();
    let values = |name: &'static str| {
        let fields = report.lines().filter_map(|line| line.split_once(':'));
        fields
            .filter(move |(label, _)| label.eq_ignore_ascii_case(name))
            .map(|(_, v)| v.trim())
    };
    let failed = values("Action").any(|action| action.eq_ignore_ascii_case("failed"));
    if !failed && values("Action").next().is_some() {
        return None;
    }
    let named = values("Final-Recipient").chain(values("X-Failed-Recipients"));
    let recipients = named
        .filter_map(cues::address)
        .map(str::to_lowercase)
        .collect();
    let reason = values("Diagnostic-Code")
        .chain(values("Status"))
        .next()
        .unwrap_or_default();
    let reason = reason.trim_start_matches("smtp;").trim();
    let reason = reason
        .chars()
        .filter(|c| !c.is_control())
        .take(200)
        .collect();
    Some(Bounce {
        recipients,
        reason,
        report,
    })
}
