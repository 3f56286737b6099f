//! Secrets, and what is derived from them. A derived seed gives away neither its parent nor its kin.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha20Rng;
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Seed([u8; 32]);

impl Seed {
    pub fn random() -> Self {
        Self(rand::random())
    }

    pub fn from_text(text: &str) -> Self {
        Self(blake3::derive_key(
            "galloper campaign seed",
            text.as_bytes(),
        ))
    }

    #[must_use]
    pub fn derive(&self, purpose: &str) -> Self {
        Self(*blake3::keyed_hash(&self.0, purpose.as_bytes()).as_bytes())
    }

    /// The seed of one turn's dice.
    #[must_use]
    pub fn of_turn(&self, turn: u32) -> Self {
        self.derive(&format!("turn {turn}"))
    }

    /// Pins the seed without giving it away.
    pub fn fingerprint(&self) -> String {
        hex::encode(&blake3::hash(&self.0).as_bytes()[..16])
    }

    pub fn bytes(&self) -> &[u8; 32] {
        &self.0
    }

    pub(super) fn stream(&self) -> Stream {
        Stream(ChaCha20Rng::from_seed(self.0))
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> String {
        hex::encode(seed.0)
    }
}

impl TryFrom<String> for Seed {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        hex::FromHex::from_hex(text)
            .map(Self)
            .map_err(|_| "a seed is 64 hexadecimal digits")
    }
}

pub(super) struct Stream(ChaCha20Rng);

impl Stream {
    /// A number under `bound`, or 0 if there is none. It is mapped from raw words here, without
    /// bias, because `rand`'s own ranges have changed between versions.
    pub(super) fn below(&mut self, bound: u32) -> u32 {
        let bound = bound.max(1);
        let fair_words = u32::MAX - u32::MAX % bound;
        loop {
            let word = self.0.next_u32();
            if word < fair_words {
                return word % bound;
            }
        }
    }
}

/// A built-in commander's own caprice. It has nothing to do with the dice.
pub struct Whim {
    /// The same for him all through a campaign, so that he can keep to a plan.
    pub temperament: u32,
    stream: Stream,
}

impl Whim {
    pub(super) fn new(campaign: &Seed, commander: &str, turn: u32) -> Self {
        let own = campaign.derive(&format!("whim of {commander}"));
        let [a, b, c, d, ..] = own.0;
        Self {
            temperament: u32::from_le_bytes([a, b, c, d]),
            stream: own.of_turn(turn).stream(),
        }
    }

    /// A number under `bound`, or 0 if there is none.
    pub fn below(&mut self, bound: usize) -> usize {
        self.stream.below(u32::try_from(bound).unwrap_or(u32::MAX)) as usize
    }

    pub fn choose<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len()))
    }
}
