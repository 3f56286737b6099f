//! `run`: one turn, or as much of it as can be played, committed whole or not at all.

use std::sync::OnceLock;

use anyhow::Result;

use super::create::make_orders_folder;
use super::disk::Stage;
use super::printing::Envelope;
use super::set_aside::Stale;
use super::sitting::Sitting;
use super::snapshot::{Snapshot, Stamp};
use super::{Campaign, OpenBattle, Remark};
use crate::engine::{CommanderId, Phase};
use crate::input::Problem;
use crate::report::Format;

#[derive(Clone, Copy)]
pub struct RunOptions<'a> {
    /// Go on without missing or queried orders.
    pub force: bool,
    /// Settle by dice the battles whose forms are blank.
    pub auto: bool,
    pub formats: &'a [Format],
    /// Queries from outside the order files, such as held mail.
    pub held: &'a [Problem],
    pub envelope: Option<Envelope<'a>>,
}

pub struct Ran {
    pub turn: u32,
    pub stop: Stop,
    pub remarks: Vec<Remark>,
}

pub enum Stop {
    /// Nothing was changed, because order files cannot be read.
    Unreadable(Vec<Remark>),
    /// Nothing was changed.
    Orders {
        awaited: Vec<CommanderId>,
        queries: Vec<Remark>,
    },
    Battles(Vec<OpenBattle>),
    Finished,
}

impl Campaign {
    pub fn run(&mut self, options: RunOptions) -> Result<Ran> {
        self.vault.refuse_if_overtaken()?;
        if let Some(verdict) = self.head().verdict() {
            return Err(Problem::new(format!("the campaign is over: {verdict}"))
                .mend("`galloper undo` takes back its last turn")
                .into());
        }
        self.save_orders()?;
        let game = self
            .game
            .take()
            .map_or_else(|| self.vault.charter.game(&self.snapshot), Ok)?;
        let stage = Stage::new(self.dir());
        let mut sitting = Sitting::new(self, &stage, game, options)?;
        let stop = sitting.play()?;
        let (turn, is_finished) = (sitting.turn, matches!(stop, Stop::Finished));
        if !sitting.has_moved {
            let remarks = sitting.remarks;
            // Only a form that has gone missing is written again.
            return stage.publish().map(|()| Ran {
                turn,
                stop,
                remarks,
            });
        }
        let (printer, game) = (&sitting.printer, &*sitting.game);
        let print = || {
            if is_finished {
                printer.turn(game)
            } else {
                Ok(Vec::new())
            }
        };
        let (dispatches, lines) = rayon::join(print, || game.save());
        let Sitting {
            game,
            closed,
            obeyed,
            stale_forms,
            mut remarks,
            ..
        } = sitting;
        let stamp = Stamp::new(closed, dispatches?, obeyed);
        let snapshot = Snapshot::of(game.head(), lines?, stamp)?;
        remarks.extend(self.commit(turn, snapshot, stage, &stale_forms)?);
        self.game = OnceLock::from(game);
        Ok(Ran {
            turn,
            stop,
            remarks,
        })
    }

    /// Everything before the last step can be done again, so a kill loses nothing.
    fn commit(
        &mut self,
        turn: u32,
        snapshot: Snapshot,
        stage: Stage,
        stale_forms: &[(String, Stale)],
    ) -> Result<Vec<Remark>> {
        let name = snapshot.save(self.dir())?;
        let mut history = self.vault.history.clone();
        let mut remarks = Vec::new();
        if history.pause.take().is_none() {
            self.vault.put_away_reports(turn)?;
        }
        for (form, why) in stale_forms {
            remarks.push(self.set_aside_form(turn, form, *why)?.into());
        }
        if snapshot.head.open_battles() > 0 {
            history.pause = Some(name);
        } else {
            history.turns.push(name);
            remarks.extend(self.set_aside_stale_orders(&snapshot, &mut history)?);
        }
        if snapshot.head.phase == Phase::Orders {
            make_orders_folder(self.dir(), turn + 1)?;
        }
        history.suspended = false;
        stage.publish()?;
        history.save(self.dir())?;
        (self.vault.history, self.snapshot) = (history, snapshot);
        Ok(remarks)
    }
}
