//! One line of a message as its writer saw it, and how deeply it is quoted.

/// Reading stops here, and a text that reaches it is refused. A line costs
/// far more memory than the byte or two that make it.
pub(super) const MOST_LINES: usize = 200_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Line {
    /// 0 for the writer's own words, 1 inside a quote, 2 in a quote's quote.
    pub depth: usize,
    pub text: String,
}

impl Line {
    pub fn new(depth: usize, raw: &str) -> Self {
        Line {
            depth,
            text: clean(raw),
        }
    }

    /// Reads leading `>` marks as quoting, on top of any `depth` from markup.
    pub fn marked(depth: usize, raw: &str) -> Self {
        let words =
            raw.trim_start_matches(|c: char| c == '>' || c.is_whitespace() || is_invisible(c));
        let marks = raw
            .strip_suffix(words)
            .unwrap_or_default()
            .matches('>')
            .count();
        // Some programs quote with a bar; a table's row has one at each end.
        match words.strip_prefix("| ").filter(|rest| !rest.contains('|')) {
            Some(words) => Line::new(depth + marks + 1, words),
            None => Line::new(depth + marks, words),
        }
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }
}

/// Removes what a mail program adds and its user never sees.
fn clean(raw: &str) -> String {
    let ordinary = |byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'<' | b'[' | b'*');
    if raw.bytes().all(ordinary) && !raw.contains("  ") {
        return raw.trim_ascii().to_owned();
    }
    let mut text = String::with_capacity(raw.len());
    for c in raw.chars().filter(|&c| !is_invisible(c)) {
        if !c.is_whitespace() {
            text.push(c);
        } else if !text.is_empty() && !text.ends_with(' ') {
            text.push(' ');
        }
    }
    for (open, close) in DEBRIS {
        if text.contains(open) {
            text = without(&text, open, close);
        }
    }
    // Bold type comes out as `*Bleu:*`; a star that stands alone is a bullet.
    if text.contains('*') {
        text = unstarred(&text);
    }
    text.trim().to_owned()
}

/// What links and pictures leave behind in plain text.
const DEBRIS: [(&str, char); 7] = [
    ("<https://", '>'),
    ("<http://", '>'),
    ("<mailto:", '>'),
    ("<tel:", '>'),
    ("<x-apple-data-detectors:", '>'),
    ("[cid:", ']'),
    ("[image:", ']'),
];

fn is_invisible(c: char) -> bool {
    (c.is_control() && !c.is_whitespace())
        || matches!(c, '\u{ad}' | '\u{34f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffc}')
}

fn without(text: &str, open: &str, close: char) -> String {
    let mut kept = String::new();
    let mut rest = text;
    while let Some((before, inside)) = rest.split_once(open)
        && let Some((_, after)) = inside.split_once(close)
    {
        kept.push_str(before);
        rest = after;
    }
    kept + rest
}

fn unstarred(text: &str) -> String {
    let mut kept = String::new();
    let mut rest = text;
    while let Some((before, inside)) = rest.split_once('*') {
        kept.push_str(before);
        match inside.trim_start_matches('*').split_once('*') {
            Some((bold, after)) if !bold.starts_with(' ') => {
                kept.push_str(bold);
                rest = after.trim_start_matches('*');
            }
            _ => {
                let after = inside.trim_start_matches('*');
                kept.push_str(&"*".repeat(inside.len() - after.len() + 1));
                rest = after;
            }
        }
    }
    kept + rest
}

/// Splits plain text into lines.
pub(super) fn plain(text: &str) -> Vec<Line> {
    let text = text.replace("\r\n", "\n");
    text.split(['\n', '\r', '\u{2028}', '\u{2029}'])
        .take(MOST_LINES)
        .map(|raw| Line::marked(0, raw))
        .collect()
}

/// Undoes `format=flowed` (RFC 3676): a line that ends in a space goes on in
/// the next line of the same depth. With `delsp` that space was only a mark.
pub(super) fn flowed(text: &str, delsp: bool) -> Vec<Line> {
    let mut joined: Vec<(usize, String)> = Vec::new();
    let mut open = false;
    for raw in text.lines() {
        let words = raw.trim_start_matches('>');
        let depth = raw.len() - words.len();
        let words = words.strip_prefix(' ').unwrap_or(words);
        let signature = words == "-- ";
        let soft = words.strip_suffix(' ').filter(|_| !signature);
        let words = soft.filter(|_| delsp).unwrap_or(words);
        match joined.last_mut() {
            Some((above, line)) if open && *above == depth && !signature => line.push_str(words),
            _ => joined.push((depth, words.to_owned())),
        }
        open = soft.is_some();
        if joined.len() >= MOST_LINES {
            break;
        }
    }
    joined
        .iter()
        .map(|(depth, text)| Line::marked(*depth, text))
        .collect()
}
