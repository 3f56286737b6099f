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
        let mend = match (is_under_way, turn) {
            (false, ..=1) => {
                "take the line out; or start the game in a new folder that already holds this file"
            }
            _ => "take the line out; or `galloper undo` back past that roll and run again",
        };
        let changed = made.iter().filter_map(|roll| {
            let (key, faces) = self.get(&roll.name)?;
            (roll.throw.accept(faces).as_ref() != Some(&roll.result)).then(|| {
                key.problem(format!("`{key}` has already been rolled and acted on"))
                    .mend(mend)
            })
        });
        changed.collect::<Problems>().or(())
    }

    /// The dice that no roll called for.
    pub fn unused(&self, made: &[Roll]) -> Vec<Problem> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let used: FxHashSet<String> = made.iter().map(|roll| fold(&roll.name)).collect();
        let idle = self.0.iter().filter(|(key, _)| !used.contains(*key));
        idle.map(|(_, (name, _))| {
            let problem = name.problem(format!(
                "no roll called `{name}` was made, so this die was not used"
            ));
            match closest(
                name,
                made.iter()
                    .filter(|roll| !roll.real)
                    .map(|roll| roll.name.as_str()),
            ) {
                Some(likely) => problem.mend(format!(
                    "if you meant `{likely}`, correct it, `galloper undo` and run again"
                )),
                None => problem,
            }
        })
        .collect()
    }
}
