//! The title above a picture and the legend below it.

use itertools::Itertools;

use super::draw::geometry::{ORIGIN, Rect, point};
use super::draw::ink::{BLACK, Ink, SEPIA};
use super::draw::lettering::{Align, bold, italic, roman};
use super::draw::pen::{Path, Style, fill, moved};

/// Bare paper round the edge of a picture.
pub const MARGIN: f64 = 22.0;
/// The depth of the title and subtitle.
pub const HEADING: f64 = 92.0;

/// The title and subtitle, in a line no longer than `measure`.
pub fn heading(title: &str, subtitle: &str, measure: f64) -> String {
    let natural = bold(34.0, BLACK).line(title, f64::INFINITY).width;
    let size = (34.0 * measure / natural.max(1.0))
        .floor()
        .clamp(22.0, 34.0);
    bold(size, BLACK)
        .line(title, measure)
        .draw(point(MARGIN, 36.0), Align::Left)
        + &italic(22.0, SEPIA)
            .line(subtitle, measure)
            .draw(point(MARGIN, 71.0), Align::Left)
}

/// One sign and its meaning.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    word: String,
    /// Drawn round the origin, 36 wide and 28 high.
    sign: String,
}

impl Key {
    pub fn new(word: impl Into<String>, sign: String) -> Self {
        Self {
            word: word.into(),
            sign,
        }
    }

    /// A sign for an area.
    pub fn patch(style: Style) -> String {
        Path::new()
            .rect(Rect::around(ORIGIN, point(34.0, 26.0)))
            .draw(style)
    }

    /// The course of a sign for a line.
    pub fn stroke() -> Path {
        let mut path = Path::new();
        path.through(&[point(-15.0, 0.0), point(15.0, 0.0)]);
        path
    }
}

/// Sets the keys out in columns from `top`; also gives where they end.
pub fn legend(keys: &[Key], top: f64, width: f64) -> (String, f64) {
    const ROW: f64 = 34.0;
    const SIGN: f64 = 44.0;
    let words = keys
        .iter()
        .map(|key| roman(20.0, BLACK).line(&key.word, 400.0))
        .collect_vec();
    let measure = width - 2.0 * MARGIN;
    // The fewest rows whose columns, each as wide as its longest word, fit the page.
    let columns = |rows: usize| {
        let widest = words
            .chunks(rows)
            .map(|column| column.iter().map(|word| word.width).fold(0.0, f64::max));
        widest.map(|word| SIGN + word + 16.0).collect_vec()
    };
    let Some(rows) =
        (1..=keys.len()).find(|&rows| columns(rows).iter().sum::<f64>() <= measure + 16.0)
    else {
        return (String::new(), top);
    };
    let widths = columns(rows);
    let spare = ((measure - widths.iter().sum::<f64>()) / widths.len() as f64).clamp(0.0, 40.0);
    let (mut drawing, mut left) = (String::new(), MARGIN);
    for ((keys, words), width) in keys.chunks(rows).zip(words.chunks(rows)).zip(widths) {
        for (row, (key, word)) in keys.iter().zip(words).enumerate() {
            let middle = top + (row as f64 + 0.5) * ROW;
            drawing += &moved(&key.sign, point(left + 18.0, middle));
            drawing += &word.draw(point(left + SIGN, middle), Align::Left);
        }
        left += width + spare;
    }
    (drawing, top + rows as f64 * ROW)
}

/// A row of shades, each with the figures that it stands for.
pub struct Scale {
    pub name: String,
    pub steps: Vec<(&'static str, Ink)>,
}

impl Scale {
    /// Draws from `top`; also gives where it ends.
    pub fn draw(&self, top: f64) -> (String, f64) {
        let name = roman(20.0, BLACK).line(&self.name, 300.0);
        let mut drawing = name.draw(point(MARGIN, top + 21.0), Align::Left);
        for (n, (figures, shade)) in self.steps.iter().enumerate() {
            let step = Rect::new(
                point(MARGIN + name.width + 14.0 + n as f64 * 72.0, top + 6.0),
                point(72.0, 30.0),
            );
            drawing += &Path::new().rect(step).draw(fill(*shade).edged(SEPIA, 1.0));
            drawing += &roman(19.0, BLACK)
                .line(figures, 70.0)
                .draw(step.centre(), Align::Centre);
        }
        (drawing, top + 40.0)
    }
}

/// Sets notes out from `top`; also gives where they end.
pub fn notes<'a>(notes: impl Iterator<Item = &'a String>, top: f64, width: f64) -> (String, f64) {
    let lines = notes.flat_map(|note| italic(19.0, SEPIA).wrapped(note, width - 2.0 * MARGIN, 3));
    let mut bottom = top;
    let drawn = lines.map(|line| {
        bottom += 26.0;
        line.draw(point(MARGIN, bottom - 10.0), Align::Left)
    });
    (drawn.collect(), bottom)
}
