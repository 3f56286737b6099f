//! Who commands, and on which side. The roster is public.

use std::collections::BTreeMap;
use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::limits::{MAX_COMMANDERS, too_many_commanders};
use crate::input::{At, Problem, Problems, did_you_mean, fold};

const LONGEST_FILE_NAME: usize = 120;

/// A place in the roster, which is sorted by name so that a scenario's order cannot matter.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct CommanderId(u16);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Commander {
    pub name: String,
    pub side: String,
    /// The stem of his files' names, safe on every system.
    pub file: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roster(Vec<Commander>);

impl CommanderId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Roster {
    /// Takes each mention of a commander, with his side. He may be mentioned many times.
    /// A faulty name is noted, and there is a roster to check the rest against unless it would be empty or vast.
    pub fn new<'a>(
        mentions: impl IntoIterator<Item = (At<&'a str>, &'a str)>,
        problems: &mut Problems,
    ) -> Option<Self> {
        let mut found: BTreeMap<String, Commander> = BTreeMap::new();
        for (name, side) in mentions {
            let file = file_name(name.value);
            if let Some(known) = found.get(&fold(&file)) {
                if fold(&known.name) != fold(name.value) {
                    let clash = format!(
                        "the commanders `{name}` and `{}` would share a file name",
                        known.name
                    );
                    problems.push(name.problem(clash).mend("rename one of them"));
                } else if known.side != side {
                    let torn = format!("`{name}` commands on two sides, {} and {side}", known.side);
                    problems.push(name.problem(torn).mend("give each side its own commanders"));
                }
            } else if found.len() == MAX_COMMANDERS {
                problems.push(too_many_commanders(name.line));
                return None;
            } else {
                problems.extend(unfit_name(name, &file));
                let commander = Commander {
                    name: name.trim().to_owned(),
                    side: side.to_owned(),
                    file,
                };
                found.insert(fold(&commander.file), commander);
            }
        }
        if found.is_empty() {
            problems.push(
                Problem::new("the scenario has no commanders").mend("give a side some forces"),
            );
            return None;
        }
        Some(Self(found.into_values().collect()))
    }

    #[expect(clippy::len_without_is_empty, reason = "a roster is never empty")]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = CommanderId> + use<> {
        (0..self.0.len() as u16).map(CommanderId)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|commander| commander.name.as_str())
    }

    pub fn on_side<'a>(&'a self, side: &'a str) -> impl Iterator<Item = CommanderId> + 'a {
        self.ids().filter(move |&id| self[id].side == side)
    }

    /// Finds a commander by his name or his file name, in any case.
    pub fn find(&self, name: &str) -> Option<CommanderId> {
        let key = fold(&file_name(name));
        let place = self
            .0
            .binary_search_by(|commander| fold(&commander.file).cmp(&key));
        place.ok().map(|index| CommanderId(index as u16))
    }

    /// Finds a commander named on a line of a file, or says who might be meant.
    pub fn require(&self, name: &At<String>) -> Result<CommanderId, Problem> {
        self.find(name).ok_or_else(|| {
            name.problem(format!("there is no commander called `{name}`"))
                .mend(did_you_mean(name, self.names()))
        })
    }
}

impl Index<CommanderId> for Roster {
    type Output = Commander;

    fn index(&self, id: CommanderId) -> &Commander {
        &self.0[id.index()]
    }
}

/// Lower case, with hyphens for spaces and for whatever a file name cannot hold.
fn file_name(name: &str) -> String {
    let is_unsafe = |c: char| c.is_whitespace() || c.is_control() || r#"<>:"/\|?*"#.contains(c);
    let lower = name.to_lowercase();
    let words: Vec<&str> = lower
        .split(is_unsafe)
        .filter(|word| !word.is_empty())
        .collect();
    let file = words.join("-").trim_matches(['.', '-']).to_owned();
    let (stem, _) = file.split_once('.').unwrap_or((&file, ""));
    let is_device = matches!(stem, "con" | "prn" | "aux" | "nul" | "conin$" | "conout$")
        || matches!(stem.trim_end_matches(char::is_numeric), "com" | "lpt")
            && stem.chars().count() == 4;
    if is_device { format!("_{file}") } else { file }
}

fn unfit_name(name: At<&str>, file: &str) -> Option<Problem> {
    let looks_like_sheet = file
        .trim_end_matches(|c: char| c.is_ascii_digit())
        .ends_with("-battle-");
    let is_unfit = !file.contains(char::is_alphanumeric)
        || file.len() > LONGEST_FILE_NAME
        || name.contains(char::is_control)
        || looks_like_sheet;
    is_unfit.then(|| {
        name.problem(format!("`{name:.60}` cannot name a commander's files"))
            .mend("use a short name of letters or digits, on one line")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn roster(names: &[&'static str]) -> Result<Roster, Problems> {
        let mut problems = Problems::default();
        let mentions = names.iter().map(|&name| (At::nowhere(name), "french"));
        let roster = Roster::new(mentions, &mut problems).unwrap();
        problems.or(roster)
    }

    #[test]
    fn a_file_name_is_lower_case_with_hyphens_and_stays_in_its_folder() {
        assert_eq!(file_name("Marshal Ney"), "marshal-ney");
        assert_eq!(file_name("../../etc/passwd"), "etc-passwd");
        assert_eq!(file_name("C:\\Who?"), "c-who");
        assert_eq!(file_name("CON"), "_con");
        assert_eq!(file_name("com1.x"), "_com1.x");
    }

    #[test]
    fn a_commander_is_found_by_name_or_file_in_any_case() {
        let roster = roster(&["Soult", "Masséna", "Marshal Ney", "SOULT"]).unwrap();
        assert_eq!(
            roster.names().collect::<Vec<_>>(),
            ["Marshal Ney", "Masséna", "Soult"]
        );
        assert_eq!(roster.find("MARSHAL-NEY"), Some(CommanderId(0)));
        assert_eq!(roster.find("massena"), Some(CommanderId(1)));
    }

    #[test]
    fn names_that_would_share_a_file_are_refused() {
        assert!(
            roster(&["Le Clerc", "Le/Clerc"])
                .unwrap_err()
                .to_string()
                .contains("share a file name")
        );
        assert!(roster(&["Ney battle 1"]).is_err());
        assert!(roster(&[".."]).is_err());
    }
}
