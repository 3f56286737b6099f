//! The ground once it is drawn, ready for forces to be put on it.

use super::draw::geometry::{Point, Rect};
use super::draw::lettering::Label;
use super::draw::room::Room;
use super::legend::{Key, Scale};
use super::model::Spot;
use super::scenery::Strewn;

/// The width of a page, unless its map is very large or very small. A phone
/// shows it at about two fifths of this, so lettering is 16 to 22 high.
pub const PAGE: f64 = 1000.0;
pub const SMALL_PAGE: f64 = 760.0;

pub struct Stage {
    /// The page's width, and where the legend may begin.
    pub extent: Point,
    pub frame: Rect,
    /// Where the whole of a scan lies, if one is shown.
    pub scan: Option<Rect>,
    /// Drawn first, and trimmed to the frame.
    pub ground: Vec<String>,
    /// Drawn after the trimming.
    pub margin: Vec<String>,
    /// Signs that are left out wherever they would lie under a counter or label.
    pub strewn: Vec<Strewn>,
    /// Drawn over tracks, which would otherwise run through them.
    pub landmarks: Vec<String>,
    pub room: Room,
    /// Names that give way to counters, each with the spots that it may stand beside.
    pub names: Vec<(Label, Vec<Rect>)>,
    pub keys: Vec<Key>,
    pub scale: Option<Scale>,
    /// How many names found no room.
    pub unlettered: usize,
    /// The width of a counter.
    pub counter: f64,
    pub sites: Box<dyn Sites>,
}

pub trait Sites {
    /// Where a spot is, unless it is off the picture.
    fn site(&self, spot: &Spot) -> Option<Site<'_>>;
}

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub at: Point,
    /// The outline of a district or sheet, anywhere in which a counter may
    /// stand. A cell has none: its counter belongs on `at`.
    pub home: &'a [Point],
    /// The box at whose edge a force comes on.
    pub bounds: Rect,
}
