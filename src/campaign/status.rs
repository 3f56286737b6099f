//! `status`: who and what the game is waiting for. It names people and counts, never orders.

use std::collections::BTreeMap;

use anyhow::Result;
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use super::referee_files::RefereeFiles;
use super::{Campaign, Remark, layout};
use crate::engine::{Answer, CommanderId, Form, Letter, Phase};
use crate::input::Problem;
use crate::settings::Player;

#[derive(Default)]
pub struct Status {
    /// Those who owe orders.
    pub awaited: Vec<CommanderId>,
    /// Those whose orders are in, queried or not.
    pub received: Vec<CommanderId>,
    /// How many of each commander's orders are queried. A file that cannot be read counts as one.
    pub queries: BTreeMap<CommanderId, usize>,
    pub battles: Vec<OpenBattle>,
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Debug, Serialize)]
pub struct OpenBattle {
    pub number: u32,
    pub place: String,
    pub time: String,
    pub form: String,
    /// The form has been written on, rightly or wrongly.
    pub filled_in: bool,
}

impl OpenBattle {
    pub(super) fn new(turn: u32, number: u32, form: &Form, filled_in: bool) -> Self {
        Self {
            number,
            place: form.place.clone(),
            time: form.time.clone(),
            form: layout::form(turn, number),
            filled_in,
        }
    }
}

impl Status {
    /// Whether `run` would get anywhere without being forced.
    pub fn is_ready(&self) -> bool {
        self.awaited.is_empty()
            && self.queries.is_empty()
            && self.battles.iter().all(|battle| battle.filled_in)
    }
}

impl Campaign {
    pub fn status(&self) -> Result<Status> {
        let mut status = match self.head().phase {
            Phase::Orders => self.status_of_orders()?,
            Phase::Battles(_) => Status {
                battles: self.open_battles()?,
                ..Status::default()
            },
            Phase::Over(_) => Status::default(),
        };
        status.remarks.extend(self.idle_edits()?);
        Ok(status)
    }

    fn status_of_orders(&self) -> Result<Status> {
        let listing = self.list_orders(self.head().next_turn())?;
        let (filed, faults) = self.read_orders(&listing);
        let game = if filed.is_empty() {
            None
        } else {
            Some(self.game()?)
        };
        let letters: Vec<Letter> = filed
            .par_iter()
            .filter_map(|file| {
                Some(Letter::new(
                    file.commander,
                    &game?.read(file.commander, file.written.source()),
                ))
            })
            .collect();
        let mut status = Status {
            awaited: self.awaited(&letters),
            remarks: listing.strays,
            ..Status::default()
        };
        status.received = letters
            .iter()
            .filter(|letter| letter.answered)
            .map(|letter| letter.commander)
            .collect();
        status.queries = letters
            .iter()
            .map(|letter| (letter.commander, letter.queries.len()))
            .filter(|&(_, open)| open > 0)
            .collect();
        for (commander, file) in faults
            .into_iter()
            .filter_map(|fault| Some((fault.quotes?, fault.problem.file)))
            .unique()
        {
            status.queries.insert(commander, 1);
            status.awaited.retain(|&awaited| awaited != commander);
            let name = &self.head().roster[commander].name;
            status.remarks.push(
                Problem {
                    file,
                    ..Problem::new(format!("the orders of {name} cannot be read"))
                        .mend("`galloper run` says why")
                }
                .into(),
            );
        }
        status.remarks.extend(self.misplaced_orders()?);
        Ok(status)
    }

    /// Those who have forces, a player, and no orders among `letters`.
    pub(super) fn awaited(&self, letters: &[Letter]) -> Vec<CommanderId> {
        let answered: rustc_hash::FxHashSet<_> = letters
            .iter()
            .filter(|letter| letter.answered)
            .map(|letter| letter.commander)
            .collect();
        let owes = |commander: &CommanderId| {
            !answered.contains(commander) && !self.is_built_in(*commander)
        };
        self.head()
            .in_the_field
            .iter()
            .copied()
            .filter(owes)
            .collect()
    }

    pub(super) fn is_built_in(&self, commander: CommanderId) -> bool {
        self.settings.player(&self.head().roster[commander].name) == Some(&Player::BuiltIn)
    }

    fn open_battles(&self) -> Result<Vec<OpenBattle>> {
        let turn = self.head().next_turn();
        let files = RefereeFiles::of(self.dir(), turn)?;
        let open = |(number, form): (u32, Form)| {
            let is_blank = files.form(number, &form).is_ok_and(|returned| {
                returned.is_none_or(|returned| matches!(returned.answer, Answer::Blank))
            });
            OpenBattle::new(turn, number, &form, !is_blank)
        };
        Ok(self.game()?.forms().into_iter().map(open).collect())
    }
}
