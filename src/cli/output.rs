//! Printing. Colour goes only to a terminal, and not under `NO_COLOR`.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use anstyle::{AnsiColor, Style};
use anyhow::Result;

use super::Exit;

/// A line of news. The work is done by now, so a closed pipe is no reason to fail.
pub(super) fn say(text: impl Display) {
    drop(writeln!(anstream::stdout(), "{}", harmless(text)));
}

/// The line that matters most.
pub(super) fn headline(text: impl Display) {
    let bold = Style::new().bold();
    drop(writeln!(
        anstream::stdout(),
        "{bold}{}{bold:#}",
        harmless(text)
    ));
}

pub(super) fn warning(text: impl Display) {
    labelled("warning", AnsiColor::Yellow, text);
}

pub(super) fn error(text: impl Display) {
    labelled("error", AnsiColor::Red, text);
}

pub(super) fn labelled(label: &str, colour: AnsiColor, text: impl Display) {
    let style = colour.on_default().bold();
    drop(writeln!(
        anstream::stderr(),
        "{style}{label}:{style:#} {}",
        harmless(text)
    ));
}

/// Text that is itself the result, such as JSON, so that a failure to write it is a refusal.
pub(super) fn document(text: &str) -> Result<Exit> {
    match writeln!(std::io::stdout(), "{}", text.trim_end()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(Exit::Done),
    }
}

/// Players' words are printed, and must not be able to command the terminal.
fn harmless(text: impl Display) -> String {
    text.to_string()
        .trim_end()
        .replace(|c: char| c.is_control() && c != '\n' && c != '\t', " ")
}
