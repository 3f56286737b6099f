//! An order file as the YAML that `submit` saves.

use std::fmt::Write;

use itertools::Itertools;

use super::{Entry, OrderFile};
use crate::input::{fold, yaml};

impl OrderFile {
    /// The file's text. Its length is the caller's to hold to [`Self::MAX_BYTES`].
    pub fn to_yaml(&self, commander: &str, turn: u32) -> String {
        let mut yaml = String::new();
        // Writing to a string cannot fail.
        let _ = self.write(&mut yaml, commander, turn);
        yaml
    }

    fn write(&self, out: &mut String, commander: &str, turn: u32) -> std::fmt::Result {
        writeln!(out, "commander: {}\nturn: {turn}", quote(commander))?;
        let bare = self.no_change && self.entries.is_empty();
        writeln!(out, "orders:{}", if bare { " no change" } else { "" })?;
        let listed = self.entries.iter().any(|entry| entry.heading.is_none());
        let indent = if listed { "  - " } else { "  " };
        for Entry { heading, text } in &self.entries {
            match heading {
                Some(heading) => writeln!(out, "{indent}{}: {}", quote(heading), quote(text))?,
                None => writeln!(out, "{indent}{}", quote(text))?,
            }
        }
        write_texts(out, "", "note", &self.notes.iter().collect_vec())?;
        if !self.messages.is_empty() {
            writeln!(out, "messages:")?;
            let sorted = self
                .messages
                .iter()
                .sorted_by_cached_key(|message| fold(&message.to));
            for (_, group) in &sorted.chunk_by(|message| fold(&message.to)) {
                let (to, texts): (Vec<_>, Vec<_>) =
                    group.map(|message| (&message.to, &message.text)).unzip();
                write_texts(out, "  ", &quote(to.first().map_or("", |to| to)), &texts)?;
            }
        }
        if !self.queried.is_empty() {
            writeln!(
                out,
                "# Not accepted. The turn waits until each is corrected, or deleted from this list."
            )?;
            writeln!(out, "queried:")?;
        }
        for query in &self.queried {
            writeln!(out, "  - text: {}", quote(&query.text))?;
            if let Some(force) = &query.force {
                writeln!(out, "    force: {}", quote(force))?;
            }
            writeln!(
                out,
                "    cause: {}\n    mend: {}",
                quote(&query.cause),
                quote(&query.mend)
            )?;
        }
        Ok(())
    }
}

fn write_texts(out: &mut String, indent: &str, key: &str, texts: &[&String]) -> std::fmt::Result {
    match texts {
        [] => Ok(()),
        [text] => writeln!(out, "{indent}{key}: {}", quote(text)),
        _ => {
            writeln!(out, "{indent}{key}:")?;
            texts
                .iter()
                .try_for_each(|text| writeln!(out, "{indent}  - {}", quote(text)))
        }
    }
}

/// As [`yaml::quote`], also escaping what the reader would tidy away, count as
/// an open bracket or refuse.
fn quote(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    let composed = unicode_normalization::is_nfc(text);
    let written = if composed {
        yaml::quote(text)
    } else {
        serde_json::Value::from(text).to_string()
    };
    for c in written.chars() {
        let legible = (composed && c.is_alphanumeric())
            || matches!(c, ' '..='~' | '‘' | '’' | '“' | '”' | '–' | '—' | '…');
        match u32::from(c) {
            _ if legible && !matches!(c, '[' | '{') => quoted.push(c),
            code @ ..=0xffff => quoted += &format!("\\u{code:04x}"),
            code => quoted += &format!("\\U{code:08x}"),
        }
    }
    quoted
}
