//! Victory points and the verdict.

use std::ops::Add;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::men::{Corps, Man, Rank};

/// Whatever is worth points.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    EnlistedMan,
    NcoOrOfficer,
    Specialist,
    Warrior,
    Follower,
    Chief,
    Replacement,
    WagonCaptured,
    WagonEscorted,
    SpecialEscortStopped,
    RivalKilled,
}

/// What one deed is worth to each side.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Worth {
    pub garrison: i16,
    pub native: i16,
}

/// The garrison's points and one tribe's, against each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub garrison: i64,
    pub native: i64,
}

impl Deed {
    /// What a man's elimination counts as.
    pub fn of_losing(man: &Man) -> &'static [Self] {
        match (man.corps, man.rank) {
            (Corps::Tribe, Rank::Chief) => &[Self::Chief],
            (Corps::Tribe, _) => &[Self::Follower],
            (Corps::Company, Rank::Private) => &[Self::EnlistedMan],
            (Corps::Company, _) => &[Self::NcoOrOfficer],
            (_, Rank::Private) => &[Self::EnlistedMan, Self::Specialist],
            _ => &[Self::NcoOrOfficer, Self::Specialist],
        }
    }

    pub fn words(self) -> &'static str {
        [
            "Enlisted men lost",
            "NCOs and officers lost",
            "Specialists among them",
            "Warriors lost",
            "Followers lost",
            "Chiefs lost",
            "Replacements",
            "Wagons captured",
            "Wagons escorted",
            "Special escorts stopped",
            "Rivals killed",
        ][self as usize]
    }
}

impl Worth {
    pub fn times(self, count: i64) -> Score {
        Score {
            garrison: i64::from(self.garrison) * count,
            native: i64::from(self.native) * count,
        }
    }
}

impl Add for Score {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            garrison: self.garrison + other.garrison,
            native: self.native + other.native,
        }
    }
}

impl Score {
    /// A ratio means nothing unless both totals are above zero; the same tests then make a
    /// lone positive total decisive.
    pub fn verdict(self, tribe: &str) -> String {
        let (high, low, winner) = if self.garrison > self.native {
            (self.garrison, self.native, "garrison")
        } else {
            (self.native, self.garrison, tribe)
        };
        if high <= 0 || 2 * high < 3 * low {
            "stalemate".to_owned()
        } else if high <= 2 * low {
            format!("marginal {winner} victory")
        } else {
            format!("decisive {winner} victory")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ruling_16_the_ratio_decides_and_its_bounds_are_marginal() {
        let verdict = |garrison, native| Score { garrison, native }.verdict("native");
        assert_eq!(verdict(149, 100), "stalemate");
        assert_eq!(verdict(150, 100), "marginal garrison victory");
        assert_eq!(verdict(100, 200), "marginal native victory");
        assert_eq!(verdict(201, 100), "decisive garrison victory");
        assert_eq!(verdict(20, -25), "decisive garrison victory");
        assert_eq!(verdict(0, 1), "decisive native victory");
        assert_eq!(verdict(0, -40), "stalemate");
        assert_eq!(verdict(-3, -40), "stalemate");
    }
}
