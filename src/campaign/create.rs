//! `new`: from a scenario to a game folder with its opening briefings.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result};

use super::disk::{self, Stage};
use super::history::History;
use super::layout::{self, in_orders};
use super::printing::{Envelope, Printer};
use super::referee_files::RefereeFiles;
use super::snapshot::{Charter, Snapshot, Stamp};
use super::{Campaign, Scenario, Vault};
use crate::engine::{Head, Seed};
use crate::input::{self, At, Problem, yaml};
use crate::report::Format;
use crate::settings::{self, Settings};

pub struct NewGame<'a> {
    pub scenario: &'a Scenario,
    pub seed: Seed,
    pub from: Option<&'a str>,
    /// Commanders and their addresses.
    pub players: &'a [(String, String)],
    pub formats: &'a [Format],
    pub envelope: Option<Envelope<'a>>,
}

impl NewGame<'_> {
    fn settings_form(&self, head: &Head) -> Result<String> {
        let mut addresses = BTreeMap::new();
        for (name, address) in self.players {
            if addresses
                .insert(
                    head.roster.require(&At::nowhere(name.clone()))?,
                    address.as_str(),
                )
                .is_some()
            {
                return Err(Problem::new(format!("`{name}` is given two players"))
                    .mend("give each commander one")
                    .into());
            }
        }
        let players: Vec<_> = head
            .roster
            .ids()
            .map(|id| (head.roster[id].name.as_str(), addresses.get(&id).copied()))
            .collect();
        Settings::form(&head.title, self.from, &players)
    }
}

impl Campaign {
    pub fn create(dir: &Path, new: &NewGame) -> Result<Self> {
        let first = RefereeFiles::of(dir, 1)?;
        let game = new
            .scenario
            .opening
            .start(new.seed.clone(), &first.dice()?)
            .map_err(|fault| first.blame(fault, &first))?;
        let form = new.settings_form(game.head())?;
        let own_files = [
            (layout::SCENARIO, &new.scenario.text),
            (settings::FILE, &form),
        ];
        refuse_to_overwrite(dir, &own_files)?;

        fs::create_dir_all(dir.join(layout::STATE))
            .with_context(|| format!("cannot make the folder {}", dir.display()))?;
        let lock = disk::lock(&layout::lock(dir)?)?;
        refuse_to_overwrite(dir, &own_files)?;
        let charter = Charter::new(&*game, new.seed.clone(), &new.scenario.text)?;
        if let Some(scan) = &new.scenario.scan {
            disk::write(&dir.join(layout::SCAN), scan)?;
        }
        let mut campaign = Self::assembled(
            Vault::new(dir, lock, charter, History::default()),
            Settings::parse(&form, dir)?,
            Snapshot::unsaved(game.head()),
        );

        let stage = Stage::new(dir);
        let dispatches = Printer {
            campaign: &campaign,
            stage: &stage,
            formats: new.formats,
            envelope: new.envelope,
        }
        .turn(&*game)?;
        first.stage_blanks(&stage, &new.scenario.opening.system)?;
        own_files
            .iter()
            .try_for_each(|(name, text)| disk::write(&dir.join(name), text.as_bytes()))?;
        campaign.vault.charter.save(dir)?;
        campaign.snapshot = Snapshot::of(
            game.head(),
            game.save()?,
            Stamp::new(BTreeMap::new(), dispatches, Some(BTreeMap::new())),
        )?;
        campaign.vault.history = History::new(campaign.snapshot.save(dir)?);
        stage.publish()?;
        make_orders_folder(dir, 1)?;
        campaign.vault.history.save(dir)?;
        campaign.game = OnceLock::from(game);
        Ok(campaign)
    }
}

/// It is made empty, so that the referee can see where to drop files.
pub(super) fn make_orders_folder(dir: &Path, turn: u32) -> Result<()> {
    let folder: PathBuf = dir.join(in_orders(turn, ""));
    fs::create_dir_all(&folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))
}

/// A folder may hold other things, or what an interrupted `new` left, but nothing is lost to a new game.
fn refuse_to_overwrite(dir: &Path, files: &[(&str, &String)]) -> Result<(), Problem> {
    let mend = "choose another folder for the new game";
    if History::exists(dir) || dir.join(layout::in_reports(1, "")).exists() {
        return Err(Problem::new(format!("{} already holds a game", dir.display())).mend(mend));
    }
    for (name, text) in files {
        let path = dir.join(name);
        if path.exists() && !input::read(&path, yaml::MAX_BYTES).is_ok_and(|there| there == **text)
        {
            return Err(Problem::new(format!(
                "{} is already there, and would be lost",
                path.display()
            ))
            .mend(mend));
        }
    }
    Ok(())
}
