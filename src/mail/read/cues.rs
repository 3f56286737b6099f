//! The lines by which mail programs announce a quote or a signature.

use super::line::Line;

const WROTE: [&str; 22] = [
    "wrote",
    "writes",
    "a écrit",
    "schrieb",
    "escribió",
    "ha scritto",
    "escreveu",
    "schreef",
    "geschreven",
    "skrev",
    "kirjoitti",
    "napisał",
    "pisze",
    "napsal",
    "írta",
    "a scris",
    "yazdı",
    "έγραψε",
    "писал",
    "пишет",
    "写道",
    "書きました",
];
/// First words of an attribution, by which its start is found when it wraps.
const ON: [&str; 13] = [
    "on", "le", "am", "el", "il", "em", "op", "den", "dne", "w", "på", "în", "στις",
];

const FROM: [&str; 14] = [
    "from",
    "von",
    "de",
    "da",
    "van",
    "från",
    "fra",
    "od",
    "lähettäjä",
    "feladó",
    "kimden",
    "от",
    "发件人",
    "差出人",
];
const SUBJECT: [&str; 14] = [
    "subject",
    "betreff",
    "objet",
    "asunto",
    "oggetto",
    "assunto",
    "onderwerp",
    "ämne",
    "emne",
    "temat",
    "aihe",
    "тема",
    "主题",
    "件名",
];
const OTHER_LABELS: [&str; 25] = [
    "sent",
    "date",
    "to",
    "cc",
    "reply-to",
    "gesendet",
    "datum",
    "an",
    "envoyé",
    "à",
    "pour",
    "enviado",
    "enviado el",
    "enviada em",
    "fecha",
    "para",
    "inviato",
    "data",
    "a",
    "verzonden",
    "aan",
    "skickat",
    "sendt",
    "till",
    "til",
];

/// Words of a title such as `-----Original Message-----`.
const ORIGINAL: [&str; 12] = [
    "original",
    "origine",
    "ursprünglich",
    "ursprunglig",
    "oorspronkelijk",
    "oprindelig",
    "opprinnelig",
    "oryginaln",
    "alkuperäinen",
    "исходное",
    "reply message",
    "replied message",
];
const FORWARDED: [&str; 8] = [
    "forwarded",
    "weitergeleitet",
    "transféré",
    "réexpédié",
    "reenviado",
    "inoltrato",
    "encaminhad",
    "doorgestuurd",
];

const SENT_FROM: [&str; 16] = [
    "sent from my ",
    "sent from outlook",
    "sent from yahoo",
    "sent from mail for",
    "sent from gmail",
    "sent from proton",
    "sent with proton",
    "sent via ",
    "get outlook for ",
    "von meinem ",
    "gesendet von ",
    "envoyé de mon ",
    "envoyé depuis ",
    "enviado desde mi ",
    "inviato da ",
    "verzonden vanaf ",
];
const LEGAL_OPENINGS: [&str; 12] = [
    "this email",
    "this e-mail",
    "this message",
    "this communication",
    "the information",
    "the content",
    "confidentiality",
    "disclaimer",
    "important notice",
    "diese e-mail",
    "ce message",
    "ce courriel",
];
const LEGAL_WORDS: [&str; 6] = [
    "confidenti",
    "intended",
    "privileged",
    "disclaimer",
    "virus",
    "vertraulich",
];

/// No mail program writes a longer cue, so longer lines need no searching.
const LONGEST: usize = 600;

fn lowered(text: &str) -> String {
    if text.len() > LONGEST {
        String::new()
    } else {
        text.to_lowercase()
    }
}

fn mentions(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.contains(word))
}

/// The first thing in `text` that is shaped like a mail address.
pub(super) fn address(text: &str) -> Option<&str> {
    let words = text.split(|c: char| c.is_whitespace() || "<>[]()\",;:".contains(c));
    words.map(|word| word.trim_matches('\'')).find(|word| {
        word.split_once('@')
            .is_some_and(|(user, host)| !user.is_empty() && host.contains('.'))
    })
}

fn has_time(text: &str) -> bool {
    let clock = |w: &[u8]| matches!(w, [b'0'..=b'9', b':' | b'.', b'0'..=b'5', b'0'..=b'9']);
    text.as_bytes().windows(4).any(clock)
}

fn has_year(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_digit())
        .any(|run| run.len() == 4 && run.starts_with("20"))
}

/// How many of the last of `lines` make up an "On Sunday, Paul wrote:".
/// Directly above a marked quote, less evidence is needed.
pub(super) fn attribution(lines: &[Line], above_quote: bool) -> Option<usize> {
    let last = lines.last()?;
    if !last.text.ends_with([':', '：']) {
        return None;
    }
    let opens = |line: &Line| {
        lowered(&line.text)
            .split_once(' ')
            .is_some_and(|(first, _)| ON.contains(&first))
            && line.text.contains(|c: char| c.is_ascii_digit())
    };
    // "On turn 8 fall back" and "El Cura: move to E9" start as attributions do, but have no date.
    let starts =
        |line: &Line| opens(line) && (line == last || has_time(&line.text) || has_year(&line.text));
    let wrapped = lines
        .iter()
        .rev()
        .take(3)
        .take_while(|l| l.depth == last.depth && !l.is_blank());
    let length = wrapped.clone().position(starts).map_or(1, |up| up + 1);
    let mut pieces: Vec<&str> = wrapped
        .take(length)
        .map(|line| line.text.as_str())
        .collect();
    pieces.reverse();
    let text = lowered(&pieces.join(" "));
    let (wrote, addressed) = (mentions(&text, &WROTE), address(&text).is_some());
    let dated = has_time(&text) && (has_year(&text) || pieces.len() > 1 || opens(last));
    let evidence = [wrote, addressed, dated]
        .into_iter()
        .filter(|&found| found)
        .count();
    (evidence >= 2 || (above_quote && wrote)).then_some(length)
}

/// Whether a quoted line is a bare heading such as `Bleu:`, which invites an answer below it.
pub(super) fn is_prompt(text: &str) -> bool {
    text.strip_suffix(':').is_some_and(|name| {
        name.split(' ').count() <= 6
            && !name.contains([':', '@'])
            && !mentions(&lowered(name), &WROTE)
    })
}

/// Where in `text` a title such as `---- Original Message ----` starts. Some
/// phones glue it to the end of the last line typed.
pub(super) fn title(text: &str) -> Option<usize> {
    let start = text
        .find("--")
        .or_else(|| text.find("__"))
        .or_else(|| text.find("‐‐"))?;
    let rule = ['-', '_', '‐'];
    let inside = text.get(start..)?.trim_start_matches(rule);
    let (words, _) = ["--", "__", "‐‐"]
        .iter()
        .find_map(|rule| inside.split_once(rule))?;
    let words = lowered(words);
    let brief = words.split_whitespace().count() <= 4;
    let titled = brief && (mentions(&words, &ORIGINAL) || mentions(&words, &FORWARDED));
    let attributed = mentions(&words, &WROTE) && words.contains(|c: char| c.is_ascii_digit());
    (titled || attributed).then_some(start)
}

/// Whether the line says that what follows is passed on rather than answered.
pub(super) fn announces_forward(text: &str) -> bool {
    let framed = title(text).is_some() || (text.ends_with(':') && text.split(' ').count() <= 6);
    framed && mentions(&lowered(text), &FORWARDED)
}

/// The `From:`, `Sent:`, `To:` and `Subject:` lines above an older message.
pub(super) struct Heading {
    pub from: Option<String>,
    pub subject: String,
    pub length: usize,
}

fn field(text: &str) -> Option<(String, &str)> {
    let (label, value) = text.split_once([':', '：'])?;
    (label.len() <= 30).then(|| (label.trim().to_lowercase(), value.trim()))
}

fn is_label(label: &str) -> bool {
    [FROM.as_slice(), &SUBJECT, &OTHER_LABELS]
        .iter()
        .any(|labels| labels.contains(&label))
}

/// The heading that starts at the first of `lines`, if one does.
pub(super) fn heading(lines: &[Line]) -> Option<Heading> {
    let first = lines.first()?;
    let (label, value) = field(&first.text)?;
    let known = FROM.contains(&label.as_str()) || SUBJECT.contains(&label.as_str());
    if !known && address(value).is_none() {
        return None;
    }
    let mut heading = Heading {
        from: None,
        subject: String::new(),
        length: 1,
    };
    let (mut labels, mut fields, mut dated, mut sender) = (0, 0, false, false);
    let (mut after_blank, mut past_subject) = (false, false);
    for (number, line) in lines.iter().enumerate().take(12) {
        match field(&line.text) {
            _ if line.is_blank() => {}
            _ if after_blank && labels >= 4 => break,
            // Not every language's labels are listed, but the subject always comes after them.
            Some((label, value))
                if is_label(&label) || !(after_blank || (known && past_subject)) =>
            {
                if FROM.contains(&label.as_str()) && !std::mem::replace(&mut sender, true) {
                    heading.from = address(value).map(str::to_lowercase);
                } else if SUBJECT.contains(&label.as_str()) {
                    (heading.subject, past_subject) = (value.to_owned(), true);
                }
                labels += usize::from(is_label(&label));
                fields += 1;
                dated |= has_time(value) && has_year(value);
                heading.length = number + 1;
            }
            // A long field wraps, and the key is at the end of the longest.
            None if !after_blank => heading.subject.push_str(&line.text),
            _ => break,
        }
        after_blank = line.is_blank();
    }
    let text = lowered(value);
    let run_together = SUBJECT
        .iter()
        .any(|label| text.contains(&format!(" {label}:")));
    let signs = [
        labels >= 3 || fields >= 4,
        heading.from.is_some(),
        dated,
        !heading.subject.is_empty(),
    ];
    let in_known_words =
        known && sender && labels >= 2 && signs.iter().filter(|&&s| s).count() >= 2;
    let in_any_words = known == sender && fields >= 4 && dated;
    (in_known_words || in_any_words || (known && sender && run_together)).then_some(heading)
}

/// Where a phone's "Sent from my iPhone" starts, at the end of `text`.
pub(super) fn sent_from(text: &str) -> Option<usize> {
    // Lowering ASCII alone leaves every position where it was.
    let lower = text.to_ascii_lowercase();
    let start = SENT_FROM
        .iter()
        .filter_map(|phrase| lower.rfind(phrase))
        .min()?;
    let tail = text.get(start..)?;
    let whole_line = start == 0 && tail.split(' ').count() <= 12;
    let glued = tail.starts_with("Sent from my") && tail.split(' ').count() <= 5;
    ((whole_line || glued) && !tail.contains([':', ';'])).then_some(start)
}

/// Whether a signature or a legal footer starts at the first of `lines`.
pub(super) fn starts_signature(lines: &[Line]) -> bool {
    let Some(first) = lines.first() else {
        return false;
    };
    let opens = |phrase: &&str| {
        first
            .text
            .get(..phrase.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(phrase))
    };
    let legal = |line: &Line| mentions(&line.text.to_lowercase(), &LEGAL_WORDS);
    first.text == "--" || (LEGAL_OPENINGS.iter().any(opens) && lines.iter().take(2).any(legal))
}
