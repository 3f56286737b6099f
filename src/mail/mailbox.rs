//! Messages on disk: a single `.eml`, an mbox, a Maildir, or a folder of `.eml` files.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::read::MAIL_LIMIT;

/// How much of a message that is over the limit is looked at: enough for its headers.
const HEAD: usize = 64 << 10;

/// A message as it was found.
pub struct Raw<'a> {
    pub bytes: &'a [u8],
    /// If so, `bytes` is only its start.
    pub too_large: bool,
}

impl<'a> Raw<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let too_large = bytes.len() > MAIL_LIMIT;
        Raw {
            bytes: bytes.get(..HEAD).filter(|_| too_large).unwrap_or(bytes),
            too_large,
        }
    }
}

fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|ending| endings.iter().any(|e| ending.eq_ignore_ascii_case(e)))
}

fn start_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(path)?
        .take(HEAD as u64)
        .read_to_end(&mut start)?;
    Ok(start)
}

/// Whether `path` holds mail, rather than a file of orders.
pub fn is_mail(path: &Path) -> bool {
    if path.is_dir() || ends_in(path, &["eml", "mbox", "mbx"]) {
        return true;
    }
    // A pipe can be read only once, so only a real file is looked into.
    path.is_file()
        && start_of(path).is_ok_and(|start| {
            let start = String::from_utf8_lossy(&start).to_lowercase();
            let headers = || start.lines().take_while(|line| !line.trim().is_empty());
            let has = |name: &str| headers().any(|line| line.starts_with(name));
            has("from:")
                && ["message-id:", "date:", "subject:", "received:"]
                    .into_iter()
                    .any(has)
        })
}

/// Shows `visit` each message at `path` in turn, holding only one at a time.
pub fn each(path: &Path, visit: &mut dyn FnMut(Raw) -> Result<()>) -> Result<()> {
    let unreadable = || format!("{} cannot be read", path.display());
    if path.is_dir() {
        return files(path)
            .with_context(unreadable)?
            .iter()
            .try_for_each(|file| each(file, visit));
    }
    let mut reader = BufReader::with_capacity(HEAD, File::open(path).with_context(unreadable)?);
    if reader
        .fill_buf()
        .with_context(unreadable)?
        .starts_with(b"From ")
    {
        return mbox(reader, &mut |_, raw| visit(raw));
    }
    let mut bytes = Vec::new();
    reader
        .take(MAIL_LIMIT as u64 + 1)
        .read_to_end(&mut bytes)
        .with_context(unreadable)?;
    if bytes.is_empty() {
        Ok(())
    } else {
        visit(Raw::new(&bytes))
    }
}

fn files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let maildir: Vec<_> = ["cur", "new"]
        .iter()
        .map(|sub| folder.join(sub))
        .filter(|sub| sub.is_dir())
        .collect();
    let is_maildir = !maildir.is_empty();
    let mut files = Vec::new();
    for folder in if is_maildir {
        maildir
    } else {
        vec![folder.to_owned()]
    } {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (path, hidden) = (
                entry.path(),
                entry.file_name().as_encoded_bytes().starts_with(b"."),
            );
            if !hidden && path.is_file() && (is_maildir || is_mail(&path)) {
                files.push(path);
            }
        }
    }
    files.sort_by(|a, b| a.file_name().cmp(&b.file_name()));
    Ok(files)
}

/// Not every program escapes a player's "From Hopeton, march east", so a
/// separator must also look like one. `mail_parser`'s splitter takes any
/// such line for a new message, and has no limit on a message's size.
fn is_separator(line: &[u8]) -> bool {
    line.strip_prefix(b"From ").is_some_and(|rest| {
        let rest = String::from_utf8_lossy(rest);
        let mut words = rest.split_whitespace();
        let sender = words.next().unwrap_or("-");
        let timed = words.any(|word| word.matches(':').count() == 2);
        timed || sender.contains('@') || ["-", "MAILER-DAEMON"].contains(&sender)
    })
}

fn needs_escape(line: &[u8]) -> bool {
    let marks = line.iter().take_while(|&&byte| byte == b'>').count();
    line.get(marks..)
        .is_some_and(|rest| rest.starts_with(b"From "))
}

/// Shows `visit` each message of an mbox, with the line that begins it.
pub fn mbox(
    mut reader: impl BufRead,
    visit: &mut dyn FnMut(&[u8], Raw) -> Result<()>,
) -> Result<()> {
    let (mut separator, mut message, mut line) = (Vec::new(), Vec::new(), Vec::new());
    loop {
        line.clear();
        let ended = reader
            .by_ref()
            .take(MAIL_LIMIT as u64)
            .read_until(b'\n', &mut line)?
            == 0;
        if ended || separator.is_empty() || is_separator(&line) {
            if !message.is_empty() {
                visit(&separator, Raw::new(&message))?;
            }
            if ended {
                return Ok(());
            }
            message.clear();
            separator.clone_from(&line);
        } else if message.len() <= MAIL_LIMIT {
            let unescaped = line.strip_prefix(b">").filter(|rest| needs_escape(rest));
            message.extend_from_slice(unescaped.unwrap_or(&line));
        }
    }
}

/// Adds a message to an mbox, under a line that starts with `name`.
pub fn append(
    mbox: &mut impl Write,
    name: &str,
    at: jiff::Timestamp,
    message: &[u8],
) -> io::Result<()> {
    writeln!(mbox, "From {name} {}", at.strftime("%a %b %e %H:%M:%S %Y"))?;
    for line in message.split_inclusive(|&byte| byte == b'\n') {
        if needs_escape(line) {
            mbox.write_all(b">")?;
        }
        mbox.write_all(line)?;
    }
    mbox.write_all(if message.ends_with(b"\n") {
        b"\n"
    } else {
        b"\n\n"
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &[u8]) -> Vec<String> {
        let mut messages = Vec::new();
        let mut visit = |_: &[u8], raw: Raw| {
            messages.push(String::from_utf8_lossy(raw.bytes).trim_end().to_owned());
            Ok(())
        };
        mbox(text, &mut visit).unwrap();
        messages
    }

    #[test]
    fn a_players_line_that_starts_with_from_splits_nothing() {
        let text =
            b"From a@b.c Mon Jan  4 18:00:00 2027\nX: 1\n\nFrom Hopeton, go\n\nFrom - Tue\nX: 2\n";
        assert_eq!(split(text), ["X: 1\n\nFrom Hopeton, go", "X: 2"]);
    }

    #[test]
    fn a_kept_message_reads_back_as_it_came() {
        let message = "X: 1\r\n\r\nFrom a@b.c\r\n>From here";
        let mut kept = Vec::new();
        for _ in 0..2 {
            append(
                &mut kept,
                "id",
                jiff::Timestamp::UNIX_EPOCH,
                message.as_bytes(),
            )
            .unwrap();
        }
        assert_eq!(split(&kept), [message, message]);
    }
}
