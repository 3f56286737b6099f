//! Dice that the referee has thrown himself, to stand in for rolls by name.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::Roll;
use crate::input::{At, Named, Problem, Problems, closest, fold, yaml};

/// The contents of `dice.yaml`.
#[derive(Clone, Debug, Default)]
pub struct RealDice(BTreeMap<String, (At<String>, Vec<u32>)>);

impl RealDice {
    pub fn parse(text: &str) -> Result<Self, Problems> {
        let written: Named<Vec<u32>> = yaml::read(text)?;
        let filled = written.into_iter().filter(|(_, faces)| !faces.is_empty());
        Ok(Self(
            filled
                .map(|(name, faces)| (fold(&name), (name, faces)))
                .collect(),
        ))
    }

    /// The real dice among rolls already made.
    pub fn among(rolls: &[Roll]) -> Self {
        let real = rolls.iter().filter(|roll| roll.real);
        Self(
            real.map(|roll| {
                (
                    fold(&roll.name),
                    (At::nowhere(roll.name.clone()), roll.result.clone()),
                )
            })
            .collect(),
        )
    }

    pub(super) fn get(&self, name: &str) -> Option<&(At<String>, Vec<u32>)> {
        if self.0.is_empty() {
            None
        } else {
            self.0.get(&fold(name))
        }
    }

    /// Refuses to change a roll whose result has already been acted on.
    pub(super) fn agree_with(
        &self,
        made: &[Roll],
        is_under_way: bool,
        turn: u32,
    ) -> Result<(), Problems> {
        let otherwise = match (is_under_way, turn) {
            (true, _) => "`galloper undo` back past that roll and run again".to_owned(),
            (false, ..=1) => {
                "start the game in a new folder that already holds this file".to_owned()
            }
            (false, _) => format!(
                "`galloper undo --to {}` and run again, since it was rolled as that turn ended",
                turn - 1
            ),
        };
        let mend = format!("take the line out; or {otherwise}");
        let changed = made.iter().filter_map(|roll| {
            let (key, faces) = self.get(&roll.name)?;
            (roll.throw.accept(faces).as_ref() != Some(&roll.result)).then(|| {
                key.problem(format!("`{key}` has already been rolled and acted on"))
                    .mend(&mend)
            })
        });
        changed.collect::<Problems>().or(())
    }

    /// The dice that no roll called for.
    pub fn unused(&self, made: &[Roll]) -> Vec<Problem> {
        let unused = |(name, likely): (&At<String>, Option<&str>)| {
            name.problem(format!(
                "no roll called `{name}` was made, so this die was not used"
            ))
            .mend(likely.map(correction).unwrap_or_default())
        };
        self.idle(made).into_iter().map(unused).collect()
    }

    /// The dice that seem meant for rolls made ahead of their turn. Others may yet be called for.
    pub fn misnamed(&self, ahead: &[Roll]) -> Vec<Problem> {
        let misnamed = |(name, likely): (&At<String>, Option<&str>)| {
            let cause = format!(
                "`{name}` is close to the name of a roll that has just been made without it"
            );
            Some(name.problem(cause).mend(correction(likely?)))
        };
        self.idle(ahead).into_iter().filter_map(misnamed).collect()
    }

    /// Each die that names none of these rolls, with the one that it may have been meant for.
    fn idle<'a>(&'a self, made: &'a [Roll]) -> Vec<(&'a At<String>, Option<&'a str>)> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let used: FxHashSet<String> = made.iter().map(|roll| fold(&roll.name)).collect();
        let seeded = || {
            made.iter()
                .filter(|roll| !roll.real)
                .map(|roll| roll.name.as_str())
        };
        let idle = self.0.iter().filter(|(key, _)| !used.contains(*key));
        idle.map(|(_, (name, _))| (name, closest(name, seeded())))
            .collect()
    }
}

fn correction(likely: &str) -> String {
    format!("if you meant `{likely}`, correct it, `galloper undo` and run again")
}
