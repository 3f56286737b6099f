//! Whose a message is, going by its sender and the key in its subject.

use super::entry::Hold;
use super::key::Key;
use super::office::Office;
use super::read::Letter;
use crate::engine::CommanderId;

pub(super) enum Claim {
    /// It is from a stranger with no key, or for another game.
    Nobodys,
    /// His address, and one of his keys.
    Proved { commander: CommanderId, turn: u32 },
    /// One of his keys from another address.
    Borrowed(CommanderId),
    /// A player's address, but nobody's key.
    Keyless,
}

impl Office {
    pub(super) fn claim(&self, letter: &Letter) -> Claim {
        let (ours, others): (Vec<Key>, Vec<Key>) = Key::all_in(&letter.subject)
            .into_iter()
            .partition(|key| self.keys.is_ours(key));
        let senders = self.played_from(letter.from.as_deref());
        let open = self.head().next_turn();
        let owned = |commanders: &mut dyn Iterator<Item = CommanderId>| {
            let pairs = commanders.flat_map(|who| ours.iter().map(move |key| (who, key)));
            let owned = pairs.filter(|&(who, key)| self.key(who, key.turn) == *key);
            owned
                .map(|(who, key)| (who, key.turn))
                .max_by_key(|&(_, turn)| (turn == open, turn))
        };
        if let Some((commander, turn)) = owned(&mut senders.iter().copied()) {
            Claim::Proved { commander, turn }
        } else if let Some((commander, _)) = owned(&mut self.head().roster.ids()) {
            Claim::Borrowed(commander)
        } else if senders.is_empty() || (ours.is_empty() && !others.is_empty()) {
            Claim::Nobodys
        } else {
            Claim::Keyless
        }
    }

    /// What stands against a message that has its sender's key for `turn`.
    pub(super) fn doubt(&self, letter: &Letter, turn: u32) -> Option<Hold> {
        let answered = letter.references.last().map(|id| self.keys.message_ids(id));
        if turn != self.head().next_turn() {
            Some(Hold::OldKey)
        } else {
            let stale = answered?
                .iter()
                .any(|&id| self.ledger.corrected.contains(id));
            stale.then_some(Hold::Corrected)
        }
    }

    pub(super) fn is_referee(&self, letter: &Letter) -> bool {
        let own = [
            self.campaign.settings.referee(),
            self.campaign.settings.from.as_ref(),
        ];
        own.into_iter()
            .flatten()
            .any(|address| letter.from == Some(address.folded()))
    }

    /// The players' letters that `raw` passes on. A dispatch, or the sender's
    /// own earlier mail, is only a quote below whatever he has typed.
    pub(super) fn unwrapped(&self, outer: &Letter, raw: &[u8]) -> Vec<Letter> {
        let mut inner = Letter::forwarded(raw);
        inner.retain(|letter| !self.is_referee(letter) && letter.from != outer.from);
        inner
    }
}
