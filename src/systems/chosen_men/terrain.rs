//! The kinds of ground, and what each does to marching and sight.

use crate::board::Legend;
use crate::chart::Terrain as Drawn;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Open,
    Trees,
    Hill,
    Farm,
    Village,
    Swamp,
    Stream,
    Creek,
    Crossing,
}

impl Legend for Terrain {
    const KINDS: &'static [(Self, char, &'static str, Drawn)] = &[
        (Self::Open, '.', "open", Drawn::Open),
        (Self::Trees, 'T', "trees", Drawn::Trees),
        (Self::Hill, '^', "hill", Drawn::Hill),
        (Self::Farm, 'F', "farm", Drawn::Farm),
        (Self::Village, 'V', "village", Drawn::Village),
        (Self::Swamp, '%', "swamp", Drawn::Swamp),
        (Self::Stream, '~', "stream", Drawn::Stream),
        (Self::Creek, '-', "creek", Drawn::Creek),
        (Self::Crossing, '=', "bridge or ford", Drawn::Crossing),
    ];
}

impl Terrain {
    pub fn is_impassable(self) -> bool {
        matches!(self, Self::Stream | Self::Swamp)
    }

    /// Two such squares that touch at a corner leave no way between them.
    pub fn is_wet(self) -> bool {
        matches!(
            self,
            Self::Stream | Self::Creek | Self::Crossing | Self::Swamp
        )
    }

    pub fn is_settlement(self) -> bool {
        matches!(self, Self::Farm | Self::Village)
    }

    pub fn blocks_sight_from(self, observer: Self) -> bool {
        match self {
            Self::Hill | Self::Village => true,
            Self::Trees | Self::Farm => observer != Self::Hill,
            _ => false,
        }
    }
}
