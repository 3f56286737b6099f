//! Files that were written to no effect: after their turn closed, or in a place where nothing reads them.

use anyhow::Result;

use super::layout::{self, in_orders, in_referee};
use super::referee_files::{RefereeFiles, is_referees};
use super::snapshot::{Stamp, digest};
use super::{Campaign, Remark};
use crate::input::{self, Problem, fold, yaml};
use crate::orders::OrderFile;

impl Campaign {
    /// All of them that bear on the open turn, or on the one that closed last.
    pub(super) fn idle_edits(&self) -> Result<Vec<Remark>> {
        let closed = self.head().turn + u32::from(self.head().open_battles() > 0);
        let edits = self.edited(closed, &self.snapshot.stamp)?.into_iter();
        let all = edits
            .chain(self.edited_scenario())
            .chain(self.misplaced_referee_files()?);
        Ok(all.map(Remark::from).collect())
    }

    /// The files of a closed turn that are not as they were when it closed.
    pub(super) fn edited(&self, turn: u32, stamp: &Stamp) -> Result<Vec<Problem>> {
        let mut paths = Vec::new();
        for (commander, his) in self.list_orders(turn)?.files {
            paths.extend(his.into_iter().filter(|path| {
                let now = input::read(&self.dir().join(path), OrderFile::MAX_BYTES);
                now.map(|text| digest(&text)).ok().as_ref() != stamp.orders.get(&commander)
            }));
        }
        if let Some(obeyed) = &stamp.obeyed {
            paths.extend(RefereeFiles::of(self.dir(), turn)?.edited(obeyed));
        }
        let mend = match turn {
            0 => "move it to the folder of a turn that has not been run".to_owned(),
            _ => format!(
                "move it to a later turn's folder; or `galloper undo --to {turn}` and run again"
            ),
        };
        let cause =
            format!("this was written or edited after turn {turn} closed, and is not obeyed");
        let late = |path| Problem::new(&cause).mend(&mend).in_file(path);
        Ok(paths.into_iter().map(late).collect())
    }

    /// The files that a closed turn was played from, and that are gone.
    pub(super) fn missing(&self, turn: u32, stamp: &Stamp) -> Result<Vec<Problem>> {
        let (listing, roster) = (self.list_orders(turn)?, &self.head().roster);
        let gone = roster
            .ids()
            .filter(|id| stamp.orders.contains_key(id) && !listing.files.contains_key(id));
        let mut paths: Vec<_> = gone
            .map(|id| in_orders(turn, &format!("{}.yaml", roster[id].file)))
            .collect();
        if let Some(obeyed) = &stamp.obeyed {
            paths.extend(RefereeFiles::of(self.dir(), turn)?.missing(obeyed));
        }
        let lost = |path| {
            Problem::new(format!(
                "turn {turn} was played from this file, which is gone"
            ))
            .mend("restore it; without it, that turn would not come out the same after an undo")
            .in_file(path)
        };
        Ok(paths.into_iter().map(lost).collect())
    }

    fn edited_scenario(&self) -> Option<Problem> {
        let text = input::read(&self.dir().join(layout::SCENARIO), yaml::MAX_BYTES).ok()?;
        (digest(&text) != self.vault.charter.scenario).then(|| {
            Problem::new(
                "this has been edited since the game began, and the game does not follow it",
            )
            .mend("use `rulings.yaml` to change a game, or start a new one")
            .in_file(layout::SCENARIO)
        })
    }

    /// Rulings, dice and forms in the game's own folder, in `referee/` itself, or in `referee/1/`.
    fn misplaced_referee_files(&self) -> Result<Vec<Problem>> {
        let (mut folders, mut misplaced) = (vec![String::new(), "referee/".to_owned()], Vec::new());
        while let Some(folder) = folders.pop() {
            for name in layout::list(&self.dir().join(&folder))? {
                let path = format!("{folder}{name}");
                if layout::yaml_stem(&name).is_some_and(|stem| is_referees(&fold(stem))) {
                    let place = in_referee(self.head().next_turn(), "");
                    let unread = Problem::new("this is in no turn's folder, so it is not read");
                    misplaced.push(unread.mend(format!("move it into {place}")).in_file(path));
                } else if folder == "referee/"
                    && !layout::is_turn(&name)
                    && self.dir().join(&path).is_dir()
                {
                    folders.push(format!("{path}/"));
                }
            }
        }
        Ok(misplaced)
    }
}
