//! HTML mail as the lines that its writer saw, with the quoted ones marked.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::line::{Line, MOST_LINES};

const BLOCKS: [&str; 22] = [
    "address",
    "article",
    "blockquote",
    "center",
    "dd",
    "div",
    "dl",
    "dt",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "li",
    "ol",
    "p",
    "pre",
    "section",
    "table",
    "tr",
    "ul",
];
const UNSEEN: [&str; 5] = ["script", "style", "title", "template", "xml"];
/// What a writer has struck out, he has taken back.
const STRUCK: [&str; 3] = ["s", "strike", "del"];
const EMPTY: [&str; 11] = [
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "wbr",
];

/// Classes and ids of elements that hold a quote, or the line that brings one in.
const QUOTES: [&str; 9] = [
    "gmail_quote",
    "gmail_attr",
    "protonmail_quote",
    "yahoo_quoted",
    "zmail_extra",
    "quoted-text",
    "olk_src_body_section",
    "mail-editor-reference-message-container",
    "ms-outlook-mobile-reference-message",
];
/// Outlook closes its header and lets the old message follow as siblings.
const QUOTES_THE_REST: [&str; 1] = ["divrplyfwdmsg"];

/// An end tag looks this far up for its start tag, so that broken markup
/// costs no more than sound markup.
const REACH: usize = 64;

/// How the text directly inside an element is to be taken.
#[derive(Clone, Copy, Default)]
struct Manner {
    depth: usize,
    unseen: bool,
    keeps_breaks: bool,
}

struct Element {
    name: String,
    manner: Manner,
    /// Gmail wraps its `blockquote`s and any answers typed between them in one
    /// `div`, so that `div` stops being a quote once the first has closed.
    gmail_wrapper: bool,
}

#[derive(Default)]
struct Page {
    lines: Vec<Line>,
    text: String,
    text_depth: usize,
    open: Vec<Element>,
    /// Depth that Outlook's headers have added to all that follows them.
    floor: usize,
}

pub(super) fn lines(html: &str) -> Vec<Line> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut page = Page::default();
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        match token {
            Token::StartTag(tag) => page.start(&tag),
            Token::EndTag(tag) => page.end(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => page.write(&String::from_utf8_lossy(&text.value)),
            _ => {}
        }
        if page.lines.len().max(page.open.len()) >= MOST_LINES {
            page.lines.resize(MOST_LINES, Line::new(0, ""));
            break;
        }
    }
    page.end_block();
    page.lines
}

fn attribute(tag: &StartTag<()>, name: &str) -> String {
    let value = tag.attributes.get(name.as_bytes());
    value
        .map(|value| String::from_utf8_lossy(&value.value).to_lowercase())
        .unwrap_or_default()
}

impl Page {
    fn manner(&self) -> Manner {
        self.open
            .last()
            .map(|element| element.manner)
            .unwrap_or_default()
    }

    fn start(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        let marks = attribute(tag, "class") + " " + &attribute(tag, "id");
        let marked = |names: &[&str]| names.iter().any(|name| marks.contains(name));
        let style = attribute(tag, "style").replace(' ', "");
        match name.as_str() {
            "br" => self.end_line(),
            "hr" => self.end_block(),
            "td" | "th" => self.write(" "),
            block if BLOCKS.contains(&block) => self.end_block(),
            _ => {}
        }
        if marked(&QUOTES_THE_REST) {
            self.end_block();
            self.floor += 1;
        }
        if EMPTY.contains(&name.as_str()) {
            return;
        }
        // Gmail's "indent" button also makes a blockquote, but one with no bar.
        let indent = style.contains("border:none") && !style.contains("border-left");
        let cited = attribute(tag, "type") == "cite";
        let quote = marked(&QUOTES) || (name == "blockquote" && (cited || !indent));
        let gmail_attribution = marks.contains("gmail_attr");
        let mut manner = self.manner();
        manner.depth += usize::from(quote && !(gmail_attribution && manner.depth > 0));
        manner.unseen |= UNSEEN.contains(&name.as_str()) || style.contains("display:none");
        manner.unseen |= STRUCK.contains(&name.as_str()) || style.contains("line-through");
        manner.keeps_breaks |= name == "pre" || style.contains("white-space:pre");
        let gmail_wrapper = name == "div" && marks.contains("gmail_quote");
        let item = name == "li";
        self.open.push(Element {
            name,
            manner,
            gmail_wrapper,
        });
        if item {
            self.write("- ");
        }
    }

    fn end(&mut self, name: &str) {
        if BLOCKS.contains(&name) {
            self.end_block();
        }
        let Some(up) = self
            .open
            .iter()
            .rev()
            .take(REACH)
            .position(|open| open.name == name)
        else {
            return;
        };
        self.open.truncate(self.open.len() - up - 1);
        if let Some(parent) = self.open.last_mut()
            && name == "blockquote"
            && std::mem::take(&mut parent.gmail_wrapper)
        {
            parent.manner.depth = parent.manner.depth.saturating_sub(1);
        }
    }

    fn write(&mut self, text: &str) {
        let manner = self.manner();
        if manner.unseen {
            return;
        }
        let depth = manner.depth + self.floor;
        if depth != self.text_depth && !text.trim().is_empty() {
            self.end_block();
            self.text_depth = depth;
        }
        for (number, piece) in text.splitn(MOST_LINES + 1, '\n').enumerate() {
            match number {
                0 => {}
                _ if manner.keeps_breaks => self.end_line(),
                _ => self.text.push(' '),
            }
            self.text.push_str(piece);
        }
    }

    fn end_line(&mut self) {
        let line = Line::marked(self.text_depth, &std::mem::take(&mut self.text));
        self.lines.push(line);
    }

    fn end_block(&mut self) {
        // A list item's bullet waits for the paragraph inside the item.
        if self.text.trim_ascii() == "-" {
            return;
        }
        if self.text.trim_ascii().is_empty() {
            self.text.clear();
        } else {
            self.end_line();
        }
    }
}
