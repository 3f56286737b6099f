//! Keyed dice. A roll is a pure function of the turn's seed and its own name, so hidden
//! events shift nobody's dice, a rerun rolls the same, and a real die can stand in for any.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{RealDice, Seed};
use crate::input::Problems;

const MOST_DICE_ADDED: u32 = 100_000;

/// One turn's dice. Name a roll by its place, time and subject, never by a running number,
/// and never use a name twice in a turn.
pub struct Dice {
    seed: Seed,
    real: RealDice,
    rolls: Vec<Roll>,
    faults: Problems,
}

/// What is thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Throw {
    /// So many dice of so many sides, added up.
    Total(u32, u32),
    /// So many dice of so many sides, each read by itself.
    Each(u32, u32),
    /// So many different numbers, from 1 up to the second figure.
    Draw(u32, u32),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll {
    pub name: String,
    pub throw: Throw,
    pub result: Vec<u32>,
    /// It came from `dice.yaml`, not from the seed.
    pub real: bool,
}

impl Dice {
    pub fn new(seed: Seed, real: RealDice) -> Self {
        Self {
            seed,
            real,
            rolls: Vec::new(),
            faults: Problems::default(),
        }
    }

    /// One die, from 1 to `sides`.
    pub fn roll(&mut self, name: impl Into<String>, sides: u32) -> u32 {
        self.total(name, 1, sides)
    }

    pub fn total(&mut self, name: impl Into<String>, count: u32, sides: u32) -> u32 {
        self.throw(name.into(), Throw::Total(count, sides))
            .iter()
            .sum()
    }

    pub fn each(&mut self, name: impl Into<String>, count: u32, sides: u32) -> Vec<u32> {
        self.throw(name.into(), Throw::Each(count, sides)).to_vec()
    }

    /// Up to `count` different items.
    pub fn draw<'a, T>(
        &mut self,
        name: impl Into<String>,
        count: usize,
        items: &'a [T],
    ) -> Vec<&'a T> {
        if items.is_empty() || count == 0 {
            return Vec::new();
        }
        let throw = Throw::Draw(count.min(items.len()) as u32, items.len() as u32);
        self.throw(name.into(), throw)
            .iter()
            .filter_map(|&face| items.get(face as usize - 1))
            .collect()
    }

    pub fn pick<'a, T>(&mut self, name: impl Into<String>, items: &'a [T]) -> Option<&'a T> {
        self.draw(name, 1, items).pop()
    }

    fn throw(&mut self, name: String, throw: Throw) -> &[u32] {
        let given = self.real.get(&name).and_then(|(key, faces)| {
            let unfit = || {
                key.problem(format!("`{key}` does not fit its roll, which is {throw}"))
                    .mend(throw.wanted())
            };
            self.faults.note(throw.accept(faces).ok_or_else(unfit))
        });
        let real = given.is_some();
        let result = given.unwrap_or_else(|| throw.result(&self.seed, &name));
        &self
            .rolls
            .push_mut(Roll {
                name,
                throw,
                result,
                real,
            })
            .result
    }

    /// Every roll made, unless a real die could not have shown what was written for it.
    pub(super) fn into_rolls(self) -> Result<Vec<Roll>, Problems> {
        self.faults.or(self.rolls)
    }
}

impl Roll {
    /// Whether its turn's seed gives this result. It may come from anyone's file, so the work is bounded.
    pub fn follows_from(&self, seed: &Seed) -> bool {
        let is_sound = match self.throw {
            Throw::Total(count, _) => count <= MOST_DICE_ADDED,
            Throw::Each(count, _) | Throw::Draw(count, _) => count as usize == self.result.len(),
        };
        is_sound && self.throw.result(seed, &self.name) == self.result
    }
}

impl Throw {
    /// What this throw gives under `name` with a turn's seed.
    fn result(self, seed: &Seed, name: &str) -> Vec<u32> {
        let mut stream = seed.derive(name).stream();
        let mut face = |sides| stream.below(sides) + 1;
        match self {
            Self::Total(count, sides) => {
                vec![(0..count).fold(0, |sum: u32, _| sum.saturating_add(face(sides)))]
            }
            Self::Each(count, sides) => (0..count).map(|_| face(sides)).collect(),
            Self::Draw(count, from) => std::iter::repeat_with(|| face(from))
                .unique()
                .take(count.min(from) as usize)
                .collect(),
        }
    }

    /// The result that real dice stand for. A list may be longer than is needed, since the
    /// referee often cannot know how many he will want.
    pub(super) fn accept(self, faces: &[u32]) -> Option<Vec<u32>> {
        let (Self::Total(count, sides) | Self::Each(count, sides) | Self::Draw(count, sides)) =
            self;
        let are_faces = faces.iter().all(|face| (1..=sides).contains(face));
        let needed = faces.get(..count as usize).filter(|_| are_faces);
        match (self, faces) {
            (Self::Total(..), &[total]) => (count..=count.saturating_mul(sides))
                .contains(&total)
                .then(|| vec![total]),
            (Self::Total(..), _) => needed
                .filter(|dice| dice.len() == faces.len())
                .map(|dice| vec![dice.iter().sum()]),
            (Self::Each(..), _) => needed.map(<[u32]>::to_vec),
            (Self::Draw(..), _) => needed
                .filter(|drawn| drawn.iter().all_unique())
                .map(<[u32]>::to_vec),
        }
    }

    fn wanted(self) -> String {
        match self {
            Self::Total(count, sides) => format!(
                "give one number from {count} to {}",
                count.saturating_mul(sides)
            ),
            Self::Each(count, sides) => format!("give a list of {count}, each from 1 to {sides}"),
            Self::Draw(count, from) => {
                format!("give a list of {count}, all different, from 1 to {from}")
            }
        }
    }
}

impl std::fmt::Display for Throw {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Total(1, sides) | Self::Each(1, sides) => write!(f, "d{sides}"),
            Self::Total(count, sides) => write!(f, "{count}d{sides}"),
            Self::Each(count, sides) => write!(f, "{count} x d{sides}"),
            Self::Draw(count, from) => write!(f, "{count} drawn from {from}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dice(real: &str) -> Dice {
        Dice::new(
            Seed::from_text("known").of_turn(1),
            RealDice::parse(real).unwrap(),
        )
    }

    #[test]
    fn known_answers_never_change() {
        assert_eq!(
            dice("").each("warbands Khadala", 6, 20),
            [17, 7, 3, 16, 13, 10]
        );
        assert_eq!(
            Seed::from_text("known").of_turn(1).fingerprint(),
            "a01a9be5619e2bdc1ff36e599b100a63"
        );
    }

    #[test]
    fn other_rolls_do_not_shift_a_roll() {
        let mut busy = dice("");
        busy.each("something hidden", 50, 6);
        assert_eq!(busy.each("event", 9, 20), dice("").each("event", 9, 20));
    }

    #[test]
    fn every_face_is_as_likely_as_another() {
        let counts = dice("").each("many", 60_000, 6).into_iter().counts();
        assert_eq!(counts.len(), 6);
        assert!(
            counts.values().all(|count| count.abs_diff(10_000) < 400),
            "{counts:?}"
        );
    }

    #[test]
    fn a_real_die_stands_in_for_its_roll_in_any_case() {
        let mut dice = dice("REBELLION khadala: 5\npoints: [3, 4]\nwarbands: [6, 19, 20, 1]");
        assert_eq!(dice.roll("rebellion Khadala", 20), 5);
        assert_eq!(dice.total("points", 2, 6), 7);
        assert_eq!(dice.each("warbands", 3, 20), [6, 19, 20]);
        assert!(dice.into_rolls().unwrap().iter().all(|roll| roll.real));
    }

    #[test]
    fn a_face_that_the_die_lacks_is_refused_with_its_line() {
        let mut dice = dice("\nevent: 21");
        dice.roll("event", 20);
        assert!(
            dice.into_rolls()
                .unwrap_err()
                .to_string()
                .starts_with("line 2: `event` does not fit")
        );
    }

    #[test]
    fn a_draw_never_repeats() {
        let drawn = dice("").draw("victims", 9, &[1, 2, 3, 4]);
        assert_eq!(
            drawn.into_iter().copied().sorted().collect_vec(),
            [1, 2, 3, 4]
        );
    }
}
