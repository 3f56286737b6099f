//! Puts a chart together: ground, frame, forces, title and legend.

use anyhow::Result;
use itertools::Itertools;

use super::backdrop::Backdrop;
use super::draw::geometry::{ORIGIN, Point, Rect, point};
use super::draw::ink::{BLACK, PAPER};
use super::draw::lettering::{Align, bold};
use super::draw::pen::{Glyph, Path, fill, line, stamp};
use super::draw::raster;
use super::forces::{self, Moment};
use super::ground::Ground;
use super::legend::{self, MARGIN};
use super::model::{Chart, Shown};
use super::stage::Stage;
use super::{country, grid, table};

const MOST_NOTES: usize = 8;
const MOST_MOVES: u32 = 100;

impl Chart {
    /// The picture of the turn's end, with its lettering as text.
    pub fn svg(&self, backdrop: Option<&Backdrop>) -> String {
        let stage = self.stage(backdrop);
        let scan = backdrop.filter(|_| stage.scan.is_some());
        let defs = scan.map(|scan| format!("<defs>{}</defs>", scan.svg()));
        let (size, pieces) = self.pieces(&stage, Moment::End);
        [
            raster::svg_tag(size),
            defs.unwrap_or_default(),
            underlay(&stage, size),
            pieces.concat(),
            "</svg>".into(),
        ]
        .concat()
    }

    /// The picture of the turn's end, at most 2,000 pixels each way.
    pub fn png(&self, backdrop: Option<&Backdrop>) -> Result<Vec<u8>> {
        let stage = self.stage(backdrop);
        let (size, pieces) = self.pieces(&stage, Moment::End);
        let (mut paper, scale) = raster::paper(size)?;
        if let Some((backdrop, space)) = backdrop.zip(stage.scan) {
            backdrop.paint(space, scale, &mut paper);
        }
        raster::paint(
            &format!("{}{}</svg>", raster::svg_tag(size), pieces.concat()),
            scale,
            &mut paper,
        )?;
        raster::png(&paper)
    }

    /// A picture for the turn's start and one after each move; or just one, if
    /// nothing changes in the turn. Each is SVG in pieces, most of which recur. A
    /// scan is only referred to: the page must hold [`Backdrop::svg`] once.
    pub(crate) fn frames(&self, backdrop: Option<&Backdrop>) -> Vec<Vec<String>> {
        let stage = self.stage(backdrop);
        let changes = |shown: Shown| shown != Shown::default();
        let is_lively = self
            .counters
            .iter()
            .any(|it| changes(it.shown) || !it.track.iter().all_equal())
            || self.marks.iter().any(|mark| changes(mark.shown));
        let moves = if is_lively {
            self.moves.min(MOST_MOVES)
        } else {
            0
        };
        let moments = (0..moves).map(Moment::After).chain([Moment::End]);
        let frame = |moment| {
            let (size, pieces) = self.pieces(&stage, moment);
            [
                vec![raster::svg_tag(size), underlay(&stage, size)],
                pieces,
                vec!["</svg>".into()],
            ]
            .concat()
        };
        moments.map(frame).collect()
    }

    fn stage(&self, backdrop: Option<&Backdrop>) -> Stage {
        match &self.ground {
            Ground::Grid(ground) => grid::stage(ground, backdrop.is_some()),
            Ground::Districts(ground) => country::stage(ground, backdrop.map(Backdrop::size)),
            Ground::Sheets(ground) => table::stage(ground),
        }
    }

    /// The page's size, and all that is drawn on it, from the bottom up.
    fn pieces(&self, stage: &Stage, moment: Moment) -> (Point, Vec<String>) {
        let width = stage.extent.x;
        let overlay = forces::overlay(self, stage, moment);
        let keys = forces::keys(self, stage, moment)
            .into_iter()
            .chain(stage.keys.iter().cloned())
            .unique()
            .collect_vec();
        let (legend, bottom) = legend::legend(&keys, stage.extent.y, width);
        let (scale, bottom) = stage
            .scale
            .as_ref()
            .map_or((String::new(), bottom), |scale| scale.draw(bottom));
        let (notes, bottom) = legend::notes(
            self.notes.iter().take(MOST_NOTES).chain(&overlay.footnotes),
            bottom,
            width,
        );
        let size = point(width, (bottom + 16.0).ceil());

        let mut pieces = stage.ground.clone();
        pieces.push(trim(stage.frame, size));
        let subtitle = match moment {
            Moment::After(0) => "At the start".to_owned(),
            Moment::After(moves) => format!("After turn {moves} of {}", self.moves),
            Moment::End => self.subtitle.clone(),
        };
        pieces.push(legend::heading(
            &self.title,
            &subtitle,
            width - 2.0 * MARGIN - 60.0,
        ));
        pieces.push(north(point(width - MARGIN - 16.0, 58.0)));
        pieces.extend(
            stage
                .margin
                .iter()
                .cloned()
                .chain(overlay.pieces)
                .chain([legend, scale, notes]),
        );
        pieces.retain(|piece| !piece.is_empty());
        (size, pieces)
    }
}

/// The paper and the scan, which a PNG has without drawing them as SVG.
fn underlay(stage: &Stage, size: Point) -> String {
    let scan = stage.scan.map(|space| {
        format!(
            r##"<use href="#scan" transform="translate({}) scale({})"/>"##,
            space.corner(),
            space.size()
        )
    });
    Path::new().rect(Rect::new(ORIGIN, size)).draw(fill(PAPER)) + &scan.unwrap_or_default()
}

/// Papers over whatever ran past the frame, which is quicker than clipping it,
/// and rules the frame.
fn trim(frame: Rect, size: Point) -> String {
    let mut hole = frame.corners();
    hole.reverse();
    // A browser shows what lies off the page, if its window is another shape.
    Path::new()
        .rect(Rect::new(ORIGIN, size).grown(4000.0))
        .polygon(&hole)
        .draw(fill(PAPER))
        + &Path::new().rect(frame).draw(line(BLACK, 1.0))
        + &Path::new().rect(frame.grown(4.0)).draw(line(BLACK, 2.2))
}

fn north(at: Point) -> String {
    const NEEDLE: Glyph = &[
        ("m0-10l4.5 20-4.5-5-4.5 5z", line(BLACK, 0.6)),
        ("m0-10v15l-4.5 5z", fill(BLACK)),
    ];
    stamp(NEEDLE, &[at], 40.0)
        + &bold(17.0, BLACK)
            .line("N", 40.0)
            .draw(at - point(0.0, 32.0), Align::Centre)
}
