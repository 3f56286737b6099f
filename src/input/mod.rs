//! The files that people write: their bytes, their YAML, and what is wrong with them.

mod builder;
mod census;
mod node;
mod problem;
mod reader;
mod schema;
mod spelling;
mod tidy;
pub mod yaml;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use census::{KeyPath, Seen};
pub use node::{At, Either, Named, Node, Value};
pub use problem::{Problem, Problems};
pub use schema::{schema, spaced_schema};
pub use spelling::{closest, did_you_mean, fold, spelling_of, truth};

pub const MIB: usize = 1 << 20;
/// In characters.
pub const LONGEST_NAME: usize = 100;

/// Reads a text file of at most `limit` bytes.
pub fn read(path: &Path, limit: usize) -> Result<String, Problems> {
    decode(&read_bytes(path, limit)?).map_err(|problems| problems.in_file(path.display()))
}

/// Reads a file, refusing one over `limit` bytes without taking in the rest of it.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, Problems> {
    let refuse = |problem: Problem| Problems::from(problem).in_file(path.display());
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| refuse(Problem::new(format!("cannot be read: {error}"))))?;
    if bytes.len() > limit {
        return Err(refuse(over_limit(limit)));
    }
    Ok(bytes)
}

/// Turns UTF-8, or UTF-16 with its byte order mark, into text.
pub fn decode(bytes: &[u8]) -> Result<String, Problems> {
    let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
    if !damaged && !text.contains('\0') {
        return Ok(text.into_owned());
    }
    let line = text
        .lines()
        .position(|line| line.contains(['\u{fffd}', '\0']));
    let problem = Problem::at(line.unwrap_or(0) as u32 + 1, "this is not UTF-8 text");
    Err(problem
        .mend("save the file again as plain text, choosing UTF-8 as its encoding")
        .into())
}

fn over_limit(limit: usize) -> Problem {
    Problem::new(format!("is over the limit of {} MiB", limit / MIB)).mend("make it smaller")
}
