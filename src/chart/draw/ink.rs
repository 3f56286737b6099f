//! Colours. The two sides are blue and vermilion, which the colour-blind can
//! tell apart; nothing is shown by colour alone.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink(pub u8, pub u8, pub u8);

pub const PAPER: Ink = Ink(0xfb, 0xf7, 0xea);
pub const WHITE: Ink = Ink(0xff, 0xff, 0xff);
pub const BLACK: Ink = Ink(0x2a, 0x24, 0x1e);
pub const SEPIA: Ink = Ink(0x66, 0x55, 0x40);
pub const RULE: Ink = Ink(0xcf, 0xc5, 0xab);
pub const BLUE: Ink = Ink(0x14, 0x3f, 0x86);
pub const SKY: Ink = Ink(0xc2, 0xdc, 0xf5);
pub const RED: Ink = Ink(0xbb, 0x32, 0x10);
pub const GOLD: Ink = Ink(0xf7, 0xcf, 0x4a);
pub const WATER: Ink = Ink(0xa9, 0xd0, 0xe2);
pub const SEA: Ink = Ink(0xdc, 0xea, 0xec);
pub const SHORE: Ink = Ink(0x35, 0x6c, 0x8c);
pub const LEAF: Ink = Ink(0xa3, 0xbf, 0x84);
pub const FOREST: Ink = Ink(0x48, 0x66, 0x3c);
pub const EARTH: Ink = Ink(0x8f, 0x68, 0x38);
pub const SAND: Ink = Ink(0xf2, 0xdb, 0xa4);

impl Ink {
    pub fn mixed(self, other: Self, share: f64) -> Self {
        let mix =
            |a: u8, b: u8| (f64::from(a) * (1.0 - share) + f64::from(b) * share).round() as u8;
        Self(
            mix(self.0, other.0),
            mix(self.1, other.1),
            mix(self.2, other.2),
        )
    }
}

impl fmt::Display for Ink {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}
