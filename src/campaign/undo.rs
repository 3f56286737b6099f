//! `undo`: moving the pointer back. Orders, forms and dice stay, and nothing is destroyed.

use anyhow::Result;

use super::history::Undone;
use super::layout::{self, in_referee, in_reports};
use super::{Campaign, Vault, disk};
use crate::engine::CommanderId;
use crate::input::Problem;

pub struct Undid {
    /// The turn that is open again.
    pub first: u32,
    /// The latest turn that was taken back, whole or in part.
    pub last: u32,
    /// The seeds of some of those turns have been published.
    pub were_revealed: bool,
}

impl Vault {
    /// Takes back every turn from `first` on; by default, only the last or the part of one.
    pub fn undo(&mut self, first: Option<u32>) -> Result<Undid> {
        self.refuse_if_overtaken()?;
        let mut history = self.history.clone();
        let last = history.last_turn() + u32::from(history.pause.is_some());
        let first = first.unwrap_or(last);
        if last == 0 {
            return Err(Problem::new("there is nothing to undo: no turn has been run").into());
        } else if !(1..=last).contains(&first) {
            return Err(Problem::new(format!("turn {first} has not been run"))
                .mend(format!("name a turn from 1 to {last}"))
                .into());
        }
        let paused = history.pause.take().map(|snapshot| Undone {
            turn: last,
            snapshot,
            was_finished: false,
        });
        let finished = history
            .turns
            .split_off(first as usize)
            .into_iter()
            .zip(first..);
        history.undone.extend(
            finished
                .map(|(snapshot, turn)| Undone {
                    turn,
                    snapshot,
                    was_finished: true,
                })
                .chain(paused),
        );
        history.closed_to_mail.extend(first..=last);
        history.suspended = true;
        history.save(&self.dir)?;
        self.history = history;
        // The undo has taken effect. Reports that cannot be moved now are moved by the next run.
        drop((first..=last).try_for_each(|turn| self.put_away_reports(turn)));
        Ok(Undid {
            first,
            last,
            were_revealed: self
                .history
                .revealed
                .is_some_and(|revealed| revealed >= first),
        })
    }

    /// Moves whatever was printed for a turn that no longer stands to where it cannot be sent by mistake.
    pub(super) fn put_away_reports(&self, turn: u32) -> Result<()> {
        let is_printed = |name: &str| {
            (name.starts_with("report.") || name.starts_with("battle-"))
                && layout::yaml_stem(name).is_none()
        };
        let reports = layout::list(&self.dir.join(in_reports(turn, "")))?
            .into_iter()
            .map(|name| in_reports(turn, &name));
        let own = layout::list(&self.dir.join(in_referee(turn, "")))?
            .into_iter()
            .filter(|name| is_printed(name));
        let printed: Vec<String> = reports
            .chain(own.map(|name| in_referee(turn, &name)))
            .collect();
        if printed.is_empty() {
            return Ok(());
        }
        let attic = disk::unused(|copy| self.dir.join(format!("state/undone/{turn:03}-{copy}")));
        printed
            .iter()
            .try_for_each(|path| disk::shift(&self.dir.join(path), &attic.join(path)))?;
        // It stays if the referee keeps hidden files of his own in it.
        drop(std::fs::remove_dir(self.dir.join(in_reports(turn, ""))));
        Ok(())
    }
}

impl Campaign {
    /// After an undo, nothing should run unattended until the referee has run by hand.
    pub fn is_suspended(&self) -> bool {
        self.vault.history.suspended
    }

    /// A turn that was run and taken back stays closed to mail, except to replace orders that were set aside.
    pub fn is_closed_to_mail(&self, commander: CommanderId) -> bool {
        self.vault
            .history
            .closed_to_mail
            .contains(&self.head().next_turn())
            && !self.set_aside().any(|orders| orders.commander == commander)
    }

    /// Lets mail change the open turn's orders again. Says whether it was closed.
    pub fn reopen(&mut self) -> Result<bool> {
        let turn = self.head().next_turn();
        let was_closed = self.vault.history.closed_to_mail.remove(&turn);
        self.vault
            .history
            .save(&self.vault.dir)
            .map(|()| was_closed)
    }
}
