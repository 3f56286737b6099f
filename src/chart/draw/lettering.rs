//! Text: the embedded faces, its width in them, and labels of several lines.

use std::sync::LazyLock;

use resvg::usvg::{Font, FontData, FontKey, FontResolver, FontStyle};
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::{FontRef, MetadataProvider};

use super::geometry::{Point, Rect, point};
use super::ink::{Ink, PAPER};
use super::pen::Tenths;

/// For a browser, which has not the embedded faces. None of these runs wider.
pub const FAMILIES: &str = "DejaVu Serif Condensed,Times New Roman,Liberation Serif,Times,serif";

#[derive(Clone, Copy)]
pub enum Face {
    Roman,
    Bold,
    Italic,
}

/// In the order of [`Face`], and then a face with more alphabets.
const FILES: [fn() -> &'static [u8]; 4] = [
    dejavu::serif_condensed::regular,
    dejavu::serif_condensed::bold,
    dejavu::serif_condensed::italic,
    dejavu::sans_condensed::regular,
];
const SPARE: usize = 3;

/// Gives the rasteriser the embedded faces, and never the machine's own.
pub struct Embedded;

impl FontResolver for Embedded {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let face = match font.style() {
            FontStyle::Normal if font.weight() > 500 => Face::Bold,
            FontStyle::Normal => Face::Roman,
            _ => Face::Italic,
        };
        Some(FontKey(face as u64))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        Some(FontKey(SPARE as u64))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        FILES
            .get(key.0 as usize)
            .map(|file| FontData::new(file(), 0))
    }
}

/// A letter's width, as a share of the type's size.
fn advance(face: Face, letter: char) -> f64 {
    static WIDTHS: LazyLock<[Option<(Charmap, GlyphMetrics)>; 4]> = LazyLock::new(|| {
        FILES.map(|file| {
            let font = FontRef::new(file()).ok()?;
            Some((
                font.charmap(),
                font.glyph_metrics(Size::new(1000.0), LocationRef::default()),
            ))
        })
    });
    let in_file = |file: usize| {
        let (glyphs, metrics) = WIDTHS.get(file)?.as_ref()?;
        metrics.advance_width(glyphs.map(letter)?)
    };
    in_file(face as usize)
        .or_else(|| in_file(SPARE))
        .map_or(1.0, |width| f64::from(width) / 1000.0)
}

#[derive(Clone, Copy)]
pub struct Type {
    face: Face,
    size: f64,
    ink: Ink,
}

pub const fn roman(size: f64, ink: Ink) -> Type {
    Type {
        face: Face::Roman,
        size,
        ink,
    }
}

pub const fn bold(size: f64, ink: Ink) -> Type {
    Type {
        face: Face::Bold,
        size,
        ink,
    }
}

pub const fn italic(size: f64, ink: Ink) -> Type {
    Type {
        face: Face::Italic,
        size,
        ink,
    }
}

/// The words of a text, less the characters that XML cannot hold.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let blank =
        |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.split(blank).filter(|word| !word.is_empty())
}

impl Type {
    pub fn width(self, text: &str) -> f64 {
        text.chars()
            .map(|letter| advance(self.face, letter))
            .sum::<f64>()
            * self.size
    }

    /// One line, cut short with an ellipsis if it is wider than `most`.
    pub fn line(self, text: &str, most: f64) -> Line {
        // Accents take no width, so their number needs a limit of its own.
        const LETTERS: usize = 240;
        let spaced = words(text).flat_map(|word| std::iter::once(' ').chain(word.chars()));
        let mut text: String = spaced.skip(1).take(LETTERS).collect();
        let mut width = self.width(&text);
        if width > most {
            width += self.width("…");
            while width > most
                && let Some(letter) = text.pop()
            {
                width -= advance(self.face, letter) * self.size;
            }
            text.push('…');
        }
        Line {
            text,
            width,
            set_in: self,
        }
    }

    /// Up to `lines` lines, broken between words at `measure`.
    pub fn wrapped(self, text: &str, measure: f64, lines: usize) -> Vec<Line> {
        let mut rows: Vec<String> = Vec::new();
        for word in words(text).take(200) {
            let last = rows.len() >= lines;
            match rows.last_mut() {
                Some(row)
                    if last || self.width(row) + self.width(" ") + self.width(word) <= measure =>
                {
                    *row = format!("{row} {word}");
                }
                _ => rows.push(word.to_owned()),
            }
        }
        rows.iter()
            .map(|row| self.line(row, measure.max(WIDEST_LABEL)))
            .collect()
    }
}

/// No label on a map is wider than this.
pub const WIDEST_LABEL: f64 = 330.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone)]
pub struct Line {
    text: String,
    pub width: f64,
    set_in: Type,
}

impl Line {
    pub fn size(&self) -> Point {
        point(self.width, self.set_in.size * 1.14)
    }

    /// `at` is level with the middle of a capital letter.
    pub fn draw(&self, at: Point, align: Align) -> String {
        self.element(at, align, "")
    }

    /// With a rim of bare paper, to be read over anything.
    pub fn haloed(&self, at: Point, align: Align) -> String {
        self.element(
            at,
            align,
            &format!(r#" stroke="{PAPER}" stroke-width="4.5" paint-order="stroke""#),
        )
    }

    fn element(&self, at: Point, align: Align, halo: &str) -> String {
        if self.text.is_empty() {
            return String::new();
        }
        let Type { face, size, ink } = self.set_in;
        let face = match face {
            Face::Roman => "",
            Face::Bold => r#" font-weight="bold""#,
            Face::Italic => r#" font-style="italic""#,
        };
        let anchor = match align {
            Align::Left => "",
            Align::Centre => r#" text-anchor="middle""#,
            Align::Right => r#" text-anchor="end""#,
        };
        let (x, y, size) = (Tenths(at.x), Tenths(at.y + size * 0.35), Tenths(size));
        let text = self
            .text
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;");
        format!(
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{ink}"{face}{anchor}{halo}>{text}</text>"#
        )
    }
}

/// Lines that are placed together.
#[derive(Clone, Default)]
pub struct Label(Vec<Line>);

impl Label {
    pub fn new(lines: impl IntoIterator<Item = Line>) -> Self {
        Self(
            lines
                .into_iter()
                .filter(|line| !line.text.is_empty())
                .collect(),
        )
    }

    pub fn ink(&self) -> Ink {
        self.0.first().map_or(PAPER, |line| line.set_in.ink)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn size(&self) -> Point {
        let stack = |all: Point, line: &Line| point(all.x.max(line.width), all.y + line.size().y);
        self.0.iter().fold(Point::default(), stack)
    }

    /// Fills `space`, ranged towards the thing that it names.
    pub fn draw(&self, space: Rect, thing: Rect) -> String {
        let (x, align) = if space.left >= thing.right {
            (space.left, Align::Left)
        } else if space.right <= thing.left {
            (space.right, Align::Right)
        } else {
            (space.centre().x, Align::Centre)
        };
        let mut top = space.top;
        let each = self.0.iter().map(|line| {
            top += line.size().y;
            line.haloed(point(x, top - line.size().y / 2.0), align)
        });
        each.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_too_wide_ends_in_an_ellipsis_within_its_measure() {
        let line = bold(20.0, PAPER).line(&"Grenadiers ".repeat(99), 200.0);
        assert!(line.text.ends_with('…'));
        assert!((180.0..=200.0).contains(&line.width));
    }

    #[test]
    fn control_characters_become_spaces() {
        assert_eq!(
            roman(20.0, PAPER).line(" a\0\n b\u{ffff}", 200.0).text,
            "a b"
        );
    }
}
