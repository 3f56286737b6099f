//! The key in each subject line, by which a reply proves whose it is and for which turn.

use std::fmt;

/// No 0, 1, I or O, so that a key can be copied by eye.
const ALPHABET: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
const GAME_LETTERS: usize = 4;
const PROOF_LETTERS: usize = 8;

/// Written `[K7QF-3-XM49TZ2A]`. The first part lets games share a mailbox.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Key {
    game: String,
    pub turn: u32,
    proof: String,
}

/// Derives one game's keys and message ids from its mail secret.
pub struct Keys {
    secret: [u8; 32],
    game: String,
}

fn letters(hash: &blake3::Hash, count: usize) -> String {
    let letter = |byte: &u8| char::from(ALPHABET[usize::from(byte % 32)]);
    hash.as_bytes().iter().take(count).map(letter).collect()
}

/// Each part is hashed with its length, so that no two lists give one stream.
fn hash(mut hasher: blake3::Hasher, parts: &[&[u8]]) -> blake3::Hash {
    for part in parts {
        hasher
            .update(&(part.len() as u64).to_le_bytes())
            .update(part);
    }
    hasher.finalize()
}

/// A short name for some content, the same in every game.
pub fn digest(parts: &[&[u8]]) -> String {
    letters(&hash(blake3::Hasher::new(), parts), 20).to_lowercase()
}

impl Keys {
    pub fn new(secret: &[u8]) -> Keys {
        let secret = blake3::derive_key("galloper mail keys", secret);
        Keys {
            secret,
            game: letters(&blake3::keyed_hash(&secret, b"game"), GAME_LETTERS),
        }
    }

    fn hash(&self, parts: &[&[u8]]) -> blake3::Hash {
        hash(blake3::Hasher::new_keyed(&self.secret), parts)
    }

    /// `holder` changes whenever the seat changes hands, and takes the old keys with it.
    pub fn key(&self, commander: &str, holder: &str, turn: u32) -> Key {
        let proof = self.hash(&[
            b"key",
            commander.as_bytes(),
            holder.as_bytes(),
            &turn.to_le_bytes(),
        ]);
        Key {
            game: self.game.clone(),
            turn,
            proof: letters(&proof, PROOF_LETTERS),
        }
    }

    pub fn is_ours(&self, key: &Key) -> bool {
        key.game == self.game
    }

    /// The part of a Message-ID before its `@`: the same for the same mail, however often it is tried.
    pub fn message_id(&self, parts: &[&str]) -> String {
        let parts: Vec<&[u8]> = parts.iter().map(|part| part.as_bytes()).collect();
        self.id_prefix() + &letters(&self.hash(&parts), 20).to_lowercase()
    }

    /// This game's message ids, wherever they stand in `text`.
    pub fn message_ids<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let prefix = self.id_prefix();
        text.match_indices(&prefix)
            .filter_map(|(at, _)| text.get(at..at + prefix.len() + 20))
            .collect()
    }

    fn id_prefix(&self) -> String {
        format!("galloper.{}.", self.game.to_lowercase())
    }
}

impl Key {
    /// Every key in a subject, of any game. Mail programs fold subjects, and people retype them.
    pub fn all_in(subject: &str) -> Vec<Key> {
        let is_part = |part: &str, length| {
            part.len() == length && part.bytes().all(|b| ALPHABET.contains(&b))
        };
        let read = |text: &str| {
            let text = crate::input::fold(text).replace(' ', "").to_uppercase();
            let (game, rest) = text.split_once('-')?;
            let (turn, proof) = rest.split_once('-')?;
            let key = Key {
                game: game.into(),
                turn: turn.parse().ok()?,
                proof: proof.into(),
            };
            (is_part(game, GAME_LETTERS) && is_part(proof, PROOF_LETTERS)).then_some(key)
        };
        let bracketed = subject.split(['[', ']']).filter_map(read);
        let mut keys: Vec<Key> = bracketed.collect();
        if keys.is_empty() {
            keys.extend(subject.split(' ').filter_map(read));
        }
        keys
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}-{}-{}]", self.game, self.turn, self.proof)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_depends_on_game_commander_holder_and_turn() {
        let keys = Keys::new(b"one");
        let key = keys.key("french", "", 1);
        let others = [
            Keys::new(b"two").key("french", "", 1),
            keys.key("british", "", 1),
            keys.key("french", "1", 1),
            keys.key("french", "", 2),
        ];
        assert!(others.iter().all(|other| other.proof != key.proof));
        assert!(keys.is_ours(&key) && !keys.is_ours(&others[0]));
    }

    #[test]
    fn a_key_survives_folding_and_retyping() {
        let key = Keys::new(b"one").key("french", "", 12);
        let shown = key.to_string();
        for subject in [
            format!("AW: [EXTERNAL] Re: Two Farms {shown}"),
            shown.to_lowercase().replace('-', "– "),
            format!("my orders {}", shown.trim_matches(['[', ']'])),
        ] {
            assert_eq!(
                Key::all_in(&subject),
                std::slice::from_ref(&key),
                "{subject}"
            );
        }
        assert_eq!(Key::all_in("Re: [club-12-news] 2027-1-2"), []);
    }
}
