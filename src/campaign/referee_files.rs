//! The files that the referee fills in for a turn: rulings, real dice and result forms.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::disk::Stage;
use super::layout::{self, in_referee};
use super::snapshot::digest;
use crate::engine::{Answer, Fault, Form, RealDice, Record, Roster, Rulings, Settled, System};
use crate::input::{self, MIB, Problem, Problems, did_you_mean, fold, yaml};

const RULINGS: &str = "rulings";
const DICE: &str = "dice";
const LARGEST: usize = 8 * MIB;

pub(super) struct RefereeFiles {
    dir: PathBuf,
    turn: u32,
    /// The paths of the YAML files, by their folded stems. He may have saved one under a second ending.
    files: BTreeMap<String, Vec<String>>,
}

/// The digest of each file that a finished turn went by, under its stem.
pub(super) type Obeyed = BTreeMap<String, String>;

/// A result form that is on disk.
pub(super) struct Returned {
    pub path: String,
    pub text: String,
    pub answer: Answer,
}

impl RefereeFiles {
    pub fn of(dir: &Path, turn: u32) -> Result<Self> {
        let mut files: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for name in layout::list(&dir.join(in_referee(turn, "")))? {
            // No sheet is called this, so it can only be the file saved by Notepad.
            let as_text = layout::without_ending(&name, ".txt")
                .filter(|stem| [RULINGS, DICE].contains(&fold(stem).as_str()));
            if let Some(stem) = layout::yaml_stem(&name).or(as_text) {
                files
                    .entry(fold(stem))
                    .or_default()
                    .push(in_referee(turn, &name));
            }
        }
        Ok(Self {
            dir: dir.to_owned(),
            turn,
            files,
        })
    }

    pub fn rulings(&self, roster: &Roster) -> Result<Rulings, Problems> {
        self.parse(RULINGS, |text| Rulings::parse(text, roster))
    }

    pub fn dice(&self) -> Result<RealDice, Problems> {
        self.parse(DICE, RealDice::parse)
    }

    fn parse<T: Default>(
        &self,
        stem: &str,
        parse: impl Fn(&str) -> Result<T, Problems>,
    ) -> Result<T, Problems> {
        let Some((path, text)) = only_one(self.filled_in(stem)?, |(path, _)| path)? else {
            return Ok(T::default());
        };
        parse(&text).map_err(|problems| problems.in_file(path))
    }

    fn filled_in(&self, stem: &str) -> Result<Vec<(String, String)>, Problems> {
        let mut written = self.texts(stem)?;
        written.retain(|(_, text)| !yaml::parse(text).is_ok_and(|file| file.is_blank()));
        Ok(written)
    }

    fn texts(&self, stem: &str) -> Result<Vec<(String, String)>, Problems> {
        let paths = self.files.get(stem).into_iter().flatten();
        let texts =
            paths.map(|path| Ok((path.clone(), input::read(&self.dir.join(path), LARGEST)?)));
        let mut texts = texts.collect::<Result<Vec<_>, Problems>>()?;
        texts.retain(|(_, text)| !text.trim().is_empty());
        Ok(texts)
    }

    pub fn has_form(&self, number: u32) -> bool {
        !self.files.is_empty() && self.files.contains_key(&format!("battle-{number}"))
    }

    /// The form for a battle: the one that is filled in, if there is such a one.
    pub fn form(&self, number: u32, form: &Form) -> Result<Option<Returned>, Problems> {
        let returned = self
            .texts(&format!("battle-{number}"))?
            .into_iter()
            .map(|(path, text)| {
                let answer = form
                    .answer(&text)
                    .map_err(|problems| problems.in_file(&path))?;
                Ok(Returned { path, text, answer })
            });
        let returned = returned.collect::<Result<Vec<_>, Problems>>()?;
        let (blank, filled): (Vec<_>, Vec<_>) = returned
            .into_iter()
            .partition(|form| matches!(form.answer, Answer::Blank));
        Ok(only_one(filled, |form| &form.path)?.or(blank.into_iter().next()))
    }

    /// The paths of the forms numbered past the last of a turn's battles.
    pub fn forms_after(&self, battles: usize) -> impl Iterator<Item = &String> {
        let is_spare = move |stem: &str| {
            form_number(stem).is_some_and(|number| !(1..=battles).contains(&number))
        };
        self.files
            .iter()
            .filter(move |(stem, _)| is_spare(stem))
            .flat_map(|(_, paths)| paths)
    }

    pub fn obeyed(&self, record: &Record) -> Result<Obeyed, Problems> {
        let mut obeyed = Obeyed::new();
        for stem in [RULINGS, DICE] {
            obeyed.extend(
                self.filled_in(stem)?
                    .pop()
                    .map(|(_, text)| (stem.to_owned(), digest(&text))),
            );
        }
        for (settled, number) in record.battles.iter().zip(1..) {
            if let Settled::Form(text) = settled {
                obeyed.insert(format!("battle-{number}"), digest(text));
            }
        }
        Ok(obeyed)
    }

    /// The paths of the files that say something other than what their turn went by.
    pub fn edited(&self, obeyed: &Obeyed) -> Vec<String> {
        let is_edited = |stem: &&String| match obeyed.get(*stem) {
            Some(then) => !self
                .texts(stem)
                .is_ok_and(|texts| texts.iter().any(|(_, text)| digest(text) == *then)),
            None => !self.filled_in(stem).is_ok_and(|written| written.is_empty()),
        };
        self.files
            .keys()
            .filter(is_edited)
            .map(|stem| self.path(stem))
            .collect()
    }

    /// The paths of the files that their turn went by, and that are gone.
    pub fn missing(&self, obeyed: &Obeyed) -> Vec<String> {
        let gone = obeyed.keys().filter(|stem| !self.files.contains_key(*stem));
        gone.map(|stem| self.path(stem)).collect()
    }

    /// Names the file that a fault lies in. `next` are the following turn's files.
    pub fn blame(&self, fault: Fault, next: &Self) -> Problems {
        match fault {
            Fault::Rulings(problems) => problems.in_file(self.rulings_path()),
            Fault::Dice(problems) => problems.in_file(self.dice_path()),
            Fault::NextDice(problems) => problems.in_file(next.dice_path()),
            Fault::Forms(forms) => forms
                .into_iter()
                .flat_map(|(number, problems)| {
                    problems.in_file(self.path(&format!("battle-{number}")))
                })
                .collect(),
        }
    }

    pub fn rulings_path(&self) -> String {
        self.path(RULINGS)
    }

    pub fn dice_path(&self) -> String {
        self.path(DICE)
    }

    /// The copy that he saved himself sorts after the one that was written for him.
    fn path(&self, stem: &str) -> String {
        let found = self.files.get(stem).and_then(|paths| paths.last());
        found
            .cloned()
            .unwrap_or_else(|| in_referee(self.turn, &format!("{stem}.yaml")))
    }

    /// Refuses a YAML file that nothing would read, since it is most likely a misnamed one.
    pub fn refuse_strays(&self) -> Result<(), Problems> {
        let strays = self.files.iter().filter(|(stem, _)| !is_referees(stem));
        let problem = |stem: &str, path: &String| {
            let mend = did_you_mean(
                &format!("{stem}.yaml"),
                ["rulings.yaml", "dice.yaml", "battle-1.yaml"],
            );
            Problem::new("no file of this name is read")
                .mend(format!("rename it or move it elsewhere; {mend}"))
                .in_file(path)
        };
        strays
            .flat_map(|(stem, paths)| paths.iter().map(move |path| problem(stem, path)))
            .collect::<Problems>()
            .or(())
    }

    /// Writes the blank rulings and dice files, unless he has made his own.
    pub fn stage_blanks(&self, stage: &Stage, system: &System) -> Result<()> {
        let blanks = [(RULINGS, system.rulings_form()), (DICE, system.dice_form())];
        let mut wanted = blanks
            .iter()
            .filter(|(stem, _)| !self.files.contains_key(*stem));
        wanted.try_for_each(|(stem, text)| stage.put(&self.path(stem), text.as_bytes()))
    }
}

fn form_number(stem: &str) -> Option<usize> {
    stem.strip_prefix("battle-")?.parse().ok()
}

/// Whether a YAML file of this folded stem is read, when it lies in a turn's folder.
pub(super) fn is_referees(stem: &str) -> bool {
    [RULINGS, DICE].contains(&stem) || form_number(stem).is_some()
}

fn only_one<T>(mut files: Vec<T>, path: impl Fn(&T) -> &String) -> Result<Option<T>, Problem> {
    if files.len() < 2 {
        return Ok(files.pop());
    }
    Err(Problem::new(format!(
        "{} are both filled in",
        crate::prose::list(files.iter().map(path))
    ))
    .mend("keep one of them"))
}
