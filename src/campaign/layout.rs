//! Where things are in a game folder, and how the files that people name are found.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::input::Problem;

pub(super) const SCENARIO: &str = "scenario.yaml";
pub(super) const STATE: &str = "state";
pub(super) const SCAN: &str = "state/scan";
/// Notepad adds `.txt` to whatever it is told.
const YAML_ENDINGS: [&str; 4] = [".yaml", ".yml", ".yaml.txt", ".yml.txt"];

/// `orders/001/NAME`
pub fn in_orders(turn: u32, name: &str) -> String {
    format!("orders/{turn:03}/{name}")
}

/// `reports/001/NAME`
pub fn in_reports(turn: u32, name: &str) -> String {
    format!("reports/{turn:03}/{name}")
}

/// `referee/001/NAME`
pub fn in_referee(turn: u32, name: &str) -> String {
    format!("referee/{turn:03}/{name}")
}

/// Whether a name is that of a turn's folder, as `001` is and `1` is not.
pub(super) fn is_turn(name: &str) -> bool {
    name.parse::<u32>()
        .is_ok_and(|turn| format!("{turn:03}") == name)
}

pub(super) fn form(turn: u32, battle: u32) -> String {
    in_referee(turn, &format!("battle-{battle}.yaml"))
}

/// The lock file of a folder that holds a game.
pub(super) fn lock(dir: &Path) -> Result<PathBuf, Problem> {
    if dir.join(STATE).is_dir() {
        return Ok(dir.join(STATE).join("lock"));
    }
    Err(
        Problem::new(format!("there is no game in {}", dir.display()))
            .mend("name the game's folder with `-C DIR`, or start one with `galloper new DIR`"),
    )
}

/// The name without its ending, if it is that of a YAML file.
pub(super) fn yaml_stem(name: &str) -> Option<&str> {
    YAML_ENDINGS
        .iter()
        .find_map(|ending| without_ending(name, ending))
}

pub(super) fn without_ending<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(stem)
}

/// The names in a folder, sorted, without what editors and file managers leave about.
pub(super) fn list(folder: &Path) -> Result<Vec<String>> {
    let cannot = || format!("cannot read the folder {}", folder.display());
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.with_context(cannot)?,
    };
    let names = entries.map(|entry| {
        Ok(entry
            .with_context(cannot)?
            .file_name()
            .to_string_lossy()
            .into_owned())
    });
    let mut names = names.collect::<Result<Vec<_>>>()?;
    names.retain(|name| {
        !name.starts_with('.')
            && !name.ends_with('~')
            && !["Thumbs.db", "desktop.ini"].contains(&name.as_str())
    });
    names.sort();
    Ok(names)
}
