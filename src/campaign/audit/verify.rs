//! The referee's own check: every turn is played again from its record, and must come out the same.

use std::path::Path;

use anyhow::Result;

use super::revealed::{false_rolls, pledges_in};
use crate::campaign::history::History;
use crate::campaign::snapshot::{Charter, Snapshot};
use crate::campaign::{Campaign, Vault, disk, in_reports, layout};
use crate::engine::{Fault, Play, RealDice, Record, Rulings};
use crate::input::{self, Problem, Problems, yaml};
use crate::orders::Source;
use crate::settings::Settings;

impl Vault {
    /// Gives the number of turns checked, or everything that does not agree.
    pub fn verify(dir: &Path, show_secrets: bool) -> Result<u32> {
        let lock = disk::lock(&layout::lock(dir)?)?;
        // An altered file is read all the same, so as to say which turn and roll it bears on.
        let (history, (charter, is_sealed)) = (History::load(dir)?, Charter::load_unchecked(dir)?);
        let vault = Self::new(dir, lock, charter, history);
        let mut problems = if is_sealed {
            Problems::default()
        } else {
            Charter::damaged()
        };
        let mut stamps = Vec::new();
        let mut before = None;
        for (name, turn) in vault.history.turns.iter().zip(0..) {
            let snapshot = Snapshot::load_unchecked(dir, name)?;
            if !snapshot
                .as_ref()
                .is_some_and(|snapshot| snapshot.is_as_written(name))
            {
                problems.push(Problem::new(format!(
                    "turn {turn}: its snapshot has been altered or damaged"
                )));
            }
            let game = snapshot
                .as_ref()
                .and_then(|snapshot| vault.charter.game(snapshot).ok());
            if let (Some(snapshot), Some(game)) = (snapshot, &game) {
                problems.extend(false_rolls(
                    turn,
                    &vault.charter.seed.of_turn(turn),
                    &game.record().rolls,
                ));
                problems.extend(vault.broken_pledges(&**game));
                problems.extend(before.and_then(|before| replay(before, &**game)));
                stamps.push((turn, snapshot.stamp));
            }
            before = game;
        }
        let last = vault.history.last_turn();
        let is_playing = !show_secrets && Settings::load(dir)?.seat().is_some();
        if is_playing && !problems.is_empty() {
            let hidden = Problem::new(
                "the record does not hold; the details name secret rolls, and are hidden because you play",
            );
            return Err(hidden.mend("add `--show-secrets` to see them").into());
        }
        if let Some(campaign) = problems
            .note(Campaign::within(vault).map_err(|error| Problem::new(format!("{error:#}"))))
        {
            for (turn, stamp) in stamps {
                problems.extend(campaign.edited(turn, &stamp)?);
                problems.extend(campaign.missing(turn, &stamp)?);
            }
        }
        Ok(problems.or(last)?)
    }

    /// The dispatches on disk whose fingerprints are not those of the game's seeds.
    fn broken_pledges(&self, game: &dyn Play) -> Vec<Problem> {
        let head = game.head();
        let paths = head.roster.ids().flat_map(|id| {
            ["txt", "json"]
                .map(|ending| in_reports(head.turn, &format!("{}.{ending}", head.roster[id].file)))
        });
        let broken = |path: String| {
            let pledges = pledges_in(&input::read(&self.dir.join(&path), yaml::MAX_BYTES).ok()?);
            let pledge = pledges.into_iter().find(|pledge| {
                self.charter.seed.of_turn(pledge.turn).fingerprint() != pledge.fingerprint
            })?;
            Some(
                Problem::new(format!(
                    "turn {}: the game's seed is not the one that this dispatch pledged",
                    pledge.turn
                ))
                .in_file(path),
            )
        };
        paths.filter_map(broken).collect()
    }
}

/// Plays one turn again, and says how it differs from what was saved.
fn replay(mut game: Box<dyn Play>, saved: &dyn Play) -> Option<Problem> {
    let (turn, record) = (saved.head().turn, saved.record());
    let is_played = play_again(&mut *game, record).is_ok();
    let rolls = || {
        game.record()
            .rolls
            .iter()
            .map(Some)
            .chain([None])
            .zip(record.rolls.iter().map(Some).chain([None]))
    };
    let world = |game: &dyn Play| game.save().ok().map(|mut lines| lines.split_off(2));
    let difference = match rolls()
        .find(|(again, recorded)| again != recorded)
        .and_then(|(again, recorded)| recorded.or(again))
    {
        Some(roll) => format!("parts from its record at the roll `{}`", roll.name),
        None if is_played && world(&*game) == world(saved) => return None,
        None => "does not come out as it was saved".to_owned(),
    };
    let differs = Problem::new(format!(
        "turn {turn}: played again from its recorded orders, it {difference}"
    ));
    Some(differs.mend("the record has been altered, unless the turn was played by a version of Galloper whose rules differed"))
}

fn play_again(game: &mut dyn Play, record: &Record) -> Result<(), Fault> {
    let rulings = |text| Rulings::parse(text, &game.head().roster).map_err(Fault::Rulings);
    let (opening, closing) = (
        rulings(&record.opening_rulings)?,
        rulings(&record.closing_rulings)?,
    );
    let dice = RealDice::among(&record.rolls);
    let is_known =
        |commander: crate::engine::CommanderId| commander.index() < game.head().roster.len();
    let files: Vec<_> = record
        .letters
        .iter()
        .filter(|letter| is_known(letter.commander))
        .map(|letter| (letter.commander, letter.to_file()))
        .collect();
    game.close(
        &files
            .iter()
            .map(|(commander, file)| (*commander, Source::File(file)))
            .collect::<Vec<_>>(),
    );
    game.begin(&opening, &dice)?;
    let mut answers = record.battles.iter().cloned();
    while let open @ 1.. = game.head().open_battles() {
        let round: Vec<_> = answers.by_ref().take(open).collect();
        if round.len() < open {
            return Err(Fault::Forms(Vec::new()));
        }
        game.settle(round, &dice)?;
    }
    game.finish(&closing, &RealDice::among(&record.rolls_ahead))
}
