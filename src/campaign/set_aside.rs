//! What a turn that is played again has outdated: forms for other battles, and answers to other dispatches.

use std::fs;

use anyhow::Result;

use super::history::{History, SetAside};
use super::layout::{self, in_orders, in_referee};
use super::snapshot::Snapshot;
use super::{Campaign, Remark, disk};
use crate::engine::CommanderId;
use crate::input::Problem;

/// The folder that they go to, beside where they were.
pub(super) const SET_ASIDE: &str = "set-aside";

/// Why a form is not for the battle that has its number.
#[derive(Clone, Copy)]
pub(super) enum Stale {
    NoSuchBattle,
    SetUpOtherwise,
}

/// A commander whose dispatch came out differently, with its digests before and now.
struct Change<'a> {
    commander: CommanderId,
    /// The turn that his orders are for.
    turn: u32,
    before: &'a String,
    now: &'a String,
    /// The paths of his order files.
    files: &'a [String],
}

impl Campaign {
    /// The orders for the open turn that were set aside.
    pub fn set_aside(&self) -> impl Iterator<Item = &SetAside> {
        let all = self.vault.history.set_aside.iter();
        all.filter(|orders| orders.turn == self.head().next_turn())
    }

    pub(super) fn set_aside_form(&self, turn: u32, form: &str, why: Stale) -> Result<Problem> {
        let kept = disk::unused(|copy| {
            self.dir()
                .join(in_referee(turn, &format!("{SET_ASIDE}/form-{copy}.yaml")))
        });
        disk::shift(&self.dir().join(form), &kept)?;
        let kept = kept.strip_prefix(self.dir()).unwrap_or(&kept).display();
        let problem = match why {
            Stale::NoSuchBattle => Problem::new(format!("this was for a battle that does not happen, and is now {kept}")),
            Stale::SetUpOtherwise => Problem::new(format!(
                "this battle's set-up has changed since this form was written, so the form is now {kept}"
            ))
            .mend("to keep its result all the same, copy it over the new form while the battle is open"),
        };
        Ok(problem.in_file(form))
    }

    /// Sets aside the next turn's orders of each commander whose dispatch is not the one that he
    /// answered, and puts back those of one whose dispatch is that one again.
    pub(super) fn set_aside_stale_orders(
        &self,
        rerun: &Snapshot,
        history: &mut History,
    ) -> Result<Vec<Remark>> {
        let turn = rerun.head.turn;
        history.set_aside.retain(|orders| orders.turn > turn);
        let earlier = history
            .undone
            .iter()
            .rfind(|undone| undone.turn == turn && undone.was_finished);
        // A snapshot that cannot be read was undone for that reason, and the same inputs have been played again.
        let Some(Ok(Some(earlier))) =
            earlier.map(|earlier| Snapshot::load_unchecked(self.dir(), &earlier.snapshot))
        else {
            return Ok(Vec::new());
        };
        let (listing, mut remarks) = (self.list_orders(turn + 1)?, Vec::new());
        let digests = earlier.stamp.dispatches.iter().zip(&rerun.stamp.dispatches);
        for (commander, (before, now)) in rerun.head.roster.ids().zip(digests) {
            let change = Change {
                commander,
                turn: turn + 1,
                before,
                now,
                files: listing.files.get(&commander).map_or(&[], Vec::as_slice),
            };
            if before != now {
                remarks.extend(match self.put_back(&change, history)? {
                    None => self.put_aside(&change, history)?,
                    restored => restored,
                });
            }
        }
        Ok(remarks.into_iter().map(Remark::from).collect())
    }

    fn put_aside(&self, change: &Change, history: &mut History) -> Result<Option<Problem>> {
        let &Change {
            commander, turn, ..
        } = change;
        let named = &self.head().roster[commander];
        // Named for this undo, so that a run which is killed and given again finds what it moved.
        let folder = in_orders(
            turn,
            &format!("{SET_ASIDE}/{}-{}", history.undone.len(), named.file),
        );
        for path in change.files {
            let name = path.rsplit('/').next().unwrap_or(path);
            disk::shift(&self.dir().join(path), &self.dir().join(&folder).join(name))?;
        }
        let Some(name) = layout::list(&self.dir().join(&folder))?.pop() else {
            return Ok(None);
        };
        let moved = Problem::new(format!(
            "the dispatch of {} has changed, so his orders for turn {turn} are set aside as {folder}/{name}",
            named.name
        ));
        history.set_aside.push(SetAside {
            turn,
            commander,
            file: folder,
            answered: Some(change.before.clone()),
        });
        Ok(Some(moved.mend("he is told when dispatches are sent; to keep them after all, `galloper submit` that file")))
    }

    /// They are copied, not moved, so that a run which is killed and given again does the same.
    fn put_back(&self, change: &Change, history: &mut History) -> Result<Option<Problem>> {
        let is_his =
            |orders: &SetAside| (orders.turn, orders.commander) == (change.turn, change.commander);
        let last = history.set_aside.iter().rfind(|orders| is_his(orders));
        let Some(kept) = last.filter(|orders| orders.answered.as_ref() == Some(change.now)) else {
            return Ok(None);
        };
        let folder = self.dir().join(&kept.file);
        let Some(name) = layout::list(&folder)?.pop() else {
            return Ok(None);
        };
        let orders = fs::read(folder.join(&name))?;
        let is_newer =
            |path: &String| !fs::read(self.dir().join(path)).is_ok_and(|there| there == orders);
        if change.files.iter().any(is_newer) {
            return Ok(None);
        }
        disk::write(&self.dir().join(in_orders(change.turn, &name)), &orders)?;
        history.set_aside.retain(|orders| !is_his(orders));
        Ok(Some(Problem::new(format!(
            "the dispatch of {} is again the one that he answered, so his orders for turn {} are put back",
            self.head().roster[change.commander].name,
            change.turn
        ))))
    }
}
