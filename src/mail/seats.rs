//! Who plays each commander, and what follows when that changes.

use anyhow::Result;

use super::entry::{Entry, Seat};
use super::office::Office;
use crate::campaign::disk;
use crate::engine::CommanderId;
use crate::input::{self, MIB, Problem};
use crate::settings::{Player, Settings};

impl Office {
    /// Notes every seat that has changed hands in `game.yaml`, which kills its old keys.
    pub(super) fn seat_players(&mut self) {
        self.players.clear();
        for commander in self.head().roster.ids() {
            let player = match self.campaign.settings.player(self.name(commander)) {
                Some(Player::Mail(address)) => address.folded(),
                Some(Player::BuiltIn) => String::new(),
                None => continue,
            };
            if !player.is_empty() {
                self.players
                    .entry(player.clone())
                    .or_default()
                    .push(commander);
            }
            let predecessors = match self.ledger.seats.get(self.file(commander)) {
                Some(seat) if seat.player != player => seat.predecessors + 1,
                None if !player.is_empty() => 0,
                _ => continue,
            };
            self.ledger.record(Entry::Seat(
                self.file(commander).to_owned(),
                Seat {
                    player,
                    predecessors,
                },
            ));
        }
        if self.ledger.begun.is_none() && !self.players.is_empty() && self.head().turn == 0 {
            self.ledger.record(Entry::Begun(self.now));
        }
    }

    /// Gives a seat to another player, by changing his line in `game.yaml`.
    pub fn replace(&mut self, commander: CommanderId, player: &Player) -> Result<()> {
        let name = self.name(commander);
        if self.campaign.settings.player(name) == Some(player) {
            let same = Problem::new(format!("{name} already has that player"));
            return Err(same
                .mend(format!(
                    "`galloper send --again {}` repeats his dispatch",
                    self.file(commander)
                ))
                .into());
        }
        let path = Settings::path(self.campaign.dir());
        let changed = Settings::with_player(&input::read(&path, MIB)?, name, player)?;
        let file = self.file(commander).to_owned();
        // A first player who had no address still had keys, from the .eml files.
        if self.head().turn > 0 && !self.ledger.seats.contains_key(&file) {
            self.ledger.record(Entry::Seat(
                file,
                Seat {
                    player: "unknown".into(),
                    predecessors: 0,
                },
            ));
        }
        self.ledger.commit()?;
        disk::write(&path, changed.as_bytes())?;
        self.campaign.settings = Settings::load(self.campaign.dir())?;
        self.seat_players();
        self.ledger.commit()
    }
}
