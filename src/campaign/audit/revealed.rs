//! The file that `reveal` publishes, and what a player can check with it.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::campaign::{Campaign, disk};
use crate::engine::{Roll, Seed, Settled};
use crate::input::{Problem, Problems};

const FINGERPRINT_DIGITS: usize = 32;

#[derive(Serialize, Deserialize)]
pub struct Revealed {
    pub campaign: String,
    pub turns: Vec<RevealedTurn>,
}

#[derive(Serialize, Deserialize)]
pub struct RevealedTurn {
    pub turn: u32,
    seed: Seed,
    fingerprint: String,
    /// How many times it was taken back and played again.
    pub reruns: usize,
    pub rulings: Vec<String>,
    /// How many battles had a result form, rather than being settled by `--auto` alone.
    pub forms: usize,
    pub rolls: Vec<Roll>,
}

/// A fingerprint as it is read back from a dispatch.
pub(super) struct Pledge {
    pub turn: u32,
    pub fingerprint: String,
}

impl Campaign {
    /// Writes the seeds and rolls of every turn up to `last`.
    pub fn reveal(&mut self, last: u32, path: &std::path::Path) -> Result<Revealed> {
        self.vault.snapshot_after(last)?;
        let vault = &mut self.vault;
        let turn = |turn: u32| {
            let (game, seed) = (vault.game_after(turn)?, vault.charter.seed.of_turn(turn));
            let record = game.record();
            Ok(RevealedTurn {
                turn,
                fingerprint: seed.fingerprint(),
                seed,
                reruns: vault
                    .history
                    .undone
                    .iter()
                    .filter(|undone| undone.turn == turn)
                    .count(),
                rulings: record.ruled.clone(),
                forms: record
                    .battles
                    .iter()
                    .filter(|battle| matches!(battle, Settled::Form(_)))
                    .count(),
                rolls: record.rolls.clone(),
            })
        };
        let revealed = Revealed {
            campaign: self.snapshot.head.title.clone(),
            turns: (0..=last).map(turn).collect::<Result<_>>()?,
        };
        vault.history.revealed = vault.history.revealed.max(Some(last));
        vault.history.save(&vault.dir)?;
        disk::write(path, &serde_json::to_vec_pretty(&revealed)?)?;
        Ok(revealed)
    }
}

impl Revealed {
    /// Checks every roll against its seed, and every seed against its own fingerprint.
    pub fn check_rolls(&self) -> Problems {
        let mut problems = Problems::default();
        for (
            place,
            RevealedTurn {
                turn,
                seed,
                fingerprint,
                rolls,
                ..
            },
        ) in self.turns.iter().enumerate()
        {
            if *turn as usize != place {
                problems.push(Problem::new(format!(
                    "turn {place} is missing, or out of its place"
                )));
            }
            if seed.fingerprint() != *fingerprint {
                problems.push(Problem::new(format!(
                    "turn {turn}: the seed does not have the fingerprint given for it"
                )));
            }
            problems.extend(false_rolls(*turn, seed, rolls));
        }
        problems
    }

    /// Checks the seeds against the fingerprints in one dispatch, and gives the turns that it proves.
    pub fn check_dispatch(&self, dispatch: &str) -> Result<Vec<u32>, Problems> {
        let pledges = pledges_in(dispatch);
        if pledges.is_empty() {
            return Err(Problem::new("there are no dice fingerprints in this file")
                .mend("give a dispatch, as .txt, .json, .html or .eml")
                .into());
        }
        let revealed = pledges
            .iter()
            .filter_map(|pledge| Some((pledge, self.turns.get(pledge.turn as usize)?)));
        let (kept, broken): (Vec<_>, Vec<_>) =
            revealed.partition(|(pledge, turn)| turn.seed.fingerprint() == pledge.fingerprint);
        let broken = broken.iter().map(|(pledge, _)| {
            Problem::new(format!(
                "turn {}: the revealed seed is not the one that this dispatch pledged",
                pledge.turn
            ))
        });
        broken
            .collect::<Problems>()
            .or(kept.iter().map(|(pledge, _)| pledge.turn).collect())
    }
}

/// The rolls that their seed does not give.
pub(super) fn false_rolls<'a>(
    turn: u32,
    seed: &'a Seed,
    rolls: &'a [Roll],
) -> impl Iterator<Item = Problem> + 'a {
    let is_false = |roll: &&Roll| !roll.real && !roll.follows_from(seed);
    rolls.iter().filter(is_false).map(move |roll| {
        Problem::new(format!(
            "turn {turn}: the roll `{}` is recorded as {}, which its seed does not give",
            roll.name,
            crate::prose::list(&roll.result)
        ))
    })
}

/// In every form of a dispatch, a fingerprint follows its turn's number. Only the last two
/// count, since a message from another player may hold look-alikes.
pub(super) fn pledges_in(dispatch: &str) -> Vec<Pledge> {
    let (mut pledges, mut turn) = (Vec::new(), None);
    for word in dispatch.split(|c: char| !c.is_ascii_alphanumeric()) {
        if word.len() == FINGERPRINT_DIGITS && word.chars().all(|c| c.is_ascii_hexdigit()) {
            pledges.extend(turn.take().map(|turn| Pledge {
                turn,
                fingerprint: word.to_ascii_lowercase(),
            }));
        } else if let Ok(number) = word.parse() {
            turn = Some(number);
        }
    }
    pledges.split_off(pledges.len().saturating_sub(2))
}
