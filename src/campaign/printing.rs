//! Dispatches, reports and battle sheets, from a snapshot to their files.

use anyhow::Result;
use rayon::prelude::*;

use super::Campaign;
use super::disk::Stage;
use super::layout::{in_referee, in_reports};
use super::snapshot::digest;
use crate::engine::{CommanderId, Head, Phase, Play, Tabled};
use crate::report::{Format, Press, Printed};

/// Something that is safe to send to one commander.
pub struct Outgoing {
    pub commander: CommanderId,
    /// The turn that it tells of.
    pub turn: u32,
    /// For a battle sheet, its number among his own that turn.
    pub sheet: Option<u32>,
    /// Whether he is asked for the next turn's orders.
    pub asks_orders: bool,
    /// Changes when, and only when, what he is told changes.
    pub digest: String,
    pub printed: Printed,
}

/// Wraps a paper as a `.eml` file.
pub type Envelope<'a> = &'a (dyn Fn(&Campaign, &Outgoing) -> Result<Vec<u8>> + Sync);

/// Prints into a stage.
pub(super) struct Printer<'a> {
    pub campaign: &'a Campaign,
    pub stage: &'a Stage,
    pub formats: &'a [Format],
    pub envelope: Option<Envelope<'a>>,
}

impl Printer<'_> {
    /// Every dispatch of a finished turn, and the referee's report. Gives the dispatches' digests.
    pub fn turn(&self, game: &dyn Play) -> Result<Vec<String>> {
        let press = self.campaign.press()?;
        let report = || {
            self.put(
                &in_referee(game.head().turn, "report"),
                press.report(&*game.report(), self.formats)?,
            )
        };
        let dispatch = |commander| {
            self.post(
                game.head(),
                Outgoing::dispatch(press, game, commander, self.formats)?,
            )
        };
        let commanders: Vec<_> = game.head().roster.ids().collect();
        let (reported, digests) = rayon::join(report, || {
            commanders.into_par_iter().map(dispatch).collect::<Vec<_>>()
        });
        digests
            .into_iter()
            .collect::<Result<_>>()
            .and_then(|digests| reported.map(|()| digests))
    }

    /// The referee's sheet for a battle, and each player's.
    pub fn sheets(&self, head: &Head, battle: &Tabled) -> Result<()> {
        // Whatever else is left out, there must be something to set the table up from.
        let formats = [self.formats, &[Format::Txt]].concat();
        let (press, printer) = (
            self.campaign.press()?,
            Printer {
                formats: &formats,
                ..*self
            },
        );
        let own = in_referee(head.next_turn(), &format!("battle-{}", battle.number));
        printer.put(
            &own,
            press.sheet(&head.title, None, &battle.sheet, &formats)?,
        )?;
        Outgoing::sheets(press, head, battle, &formats)?
            .into_iter()
            .try_for_each(|sheet| printer.post(head, sheet).map(drop))
    }

    fn post(&self, head: &Head, outgoing: Outgoing) -> Result<String> {
        let number = outgoing
            .sheet
            .map_or(String::new(), |number| format!("-battle-{number}"));
        let stem = in_reports(
            outgoing.turn,
            &format!("{}{number}", head.roster[outgoing.commander].file),
        );
        if let Some(envelope) = self
            .envelope
            .filter(|_| self.formats.contains(&Format::Eml))
        {
            self.stage
                .put(&format!("{stem}.eml"), &envelope(self.campaign, &outgoing)?)?;
        }
        self.put(&stem, outgoing.printed).map(|()| outgoing.digest)
    }

    fn put(&self, stem: &str, printed: Printed) -> Result<()> {
        printed
            .files(self.formats)
            .iter()
            .try_for_each(|(ending, bytes)| self.stage.put(&format!("{stem}.{ending}"), bytes))
    }
}

impl Outgoing {
    pub fn dispatch(
        press: &Press,
        game: &dyn Play,
        commander: CommanderId,
        formats: &[Format],
    ) -> Result<Outgoing> {
        let head = game.head();
        let printed = press.dispatch(
            &*game.dispatch(commander),
            &[formats, &[Format::Json]].concat(),
        )?;
        let digest = digest(printed.json.as_deref().unwrap_or_default());
        let asks_orders = head.phase == Phase::Orders && head.in_the_field.contains(&commander);
        Ok(Outgoing {
            commander,
            turn: head.turn,
            sheet: None,
            asks_orders,
            digest,
            printed,
        })
    }

    /// Each player's sheet for an open battle.
    pub fn sheets(
        press: &Press,
        head: &Head,
        battle: &Tabled,
        formats: &[Format],
    ) -> Result<Vec<Outgoing>> {
        let sheet = |&(commander, number, ref sheet): &(CommanderId, u32, _)| {
            let printed = press.sheet(
                &head.title,
                Some(&head.roster[commander].name),
                sheet,
                formats,
            )?;
            let digest = digest(&serde_json::to_string(sheet)?);
            Ok(Outgoing {
                commander,
                turn: head.next_turn(),
                sheet: Some(number),
                asks_orders: false,
                digest,
                printed,
            })
        };
        battle.player_sheets.iter().map(sheet).collect()
    }
}

impl Campaign {
    /// The digest of each commander's dispatch for a finished turn, in the roster's order. It prints nothing.
    pub fn digests(&self, turn: u32) -> Result<Vec<String>> {
        if turn == self.head().turn && self.head().open_battles() == 0 {
            return Ok(self.snapshot.stamp.dispatches.clone());
        }
        Ok(self.vault.snapshot_after(turn)?.stamp.dispatches)
    }

    /// Names one playing of a finished turn: it changes if the turn is undone and comes out otherwise.
    pub fn edition(&self, turn: u32) -> Option<&str> {
        self.vault
            .history
            .turns
            .get(turn as usize)
            .map(String::as_str)
    }

    /// Prints some commanders' dispatches for a finished turn, from its snapshot.
    pub fn dispatches(
        &self,
        turn: u32,
        commanders: &[CommanderId],
        formats: &[Format],
    ) -> Result<Vec<Outgoing>> {
        let (press, game) = (self.press()?, self.vault.game_after(turn)?);
        commanders
            .par_iter()
            .map(|&commander| Outgoing::dispatch(press, &*game, commander, formats))
            .collect()
    }

    /// Prints the players' sheets for the battles that are open. With no formats it gives their digests alone.
    pub fn open_sheets(&self, formats: &[Format]) -> Result<Vec<Outgoing>> {
        if self.head().open_battles() == 0 {
            return Ok(Vec::new());
        }
        let mut all = Vec::new();
        for battle in self.game()?.table(&|_| true) {
            all.extend(Outgoing::sheets(
                self.press()?,
                self.head(),
                &battle,
                formats,
            )?);
        }
        Ok(all)
    }

    /// Writes a finished turn's dispatches and report again, and the sheets of any open battles.
    pub fn reprint(&self, turn: u32, formats: &[Format], envelope: Option<Envelope>) -> Result<()> {
        let stage = Stage::new(self.dir());
        let printer = Printer {
            campaign: self,
            stage: &stage,
            formats,
            envelope,
        };
        printer.turn(&*self.vault.game_after(turn)?)?;
        if turn == self.head().turn {
            self.game()?
                .table(&|_| true)
                .iter()
                .try_for_each(|battle| printer.sheets(self.head(), battle))?;
        }
        stage.publish()
    }
}
