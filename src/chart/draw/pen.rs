//! Writes shapes as SVG.

use std::fmt::{self, Write};

use itertools::Itertools;

use super::geometry::{Point, Rect, point};
use super::ink::Ink;

/// A length, written to a tenth of a unit.
pub struct Tenths(pub f64);

impl fmt::Display for Tenths {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tenths = (self.0 * 10.0).round() as i32;
        let sign = if tenths < 0 { "-" } else { "" };
        match (tenths.unsigned_abs() / 10, tenths.unsigned_abs() % 10) {
            (whole, 0) => write!(f, "{sign}{whole}"),
            (whole, tenth) => write!(f, "{sign}{whole}.{tenth}"),
        }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", Tenths(self.x), Tenths(self.y))
    }
}

#[derive(Clone, Copy)]
pub struct Style {
    fill: Option<Ink>,
    line: Option<(Ink, f64)>,
    dashes: Option<(f64, f64)>,
    opacity: Option<f64>,
}

pub const fn fill(ink: Ink) -> Style {
    Style {
        fill: Some(ink),
        line: None,
        dashes: None,
        opacity: None,
    }
}

pub const fn line(ink: Ink, width: f64) -> Style {
    Style {
        fill: None,
        ..fill(ink).edged(ink, width)
    }
}

impl Style {
    pub const fn edged(self, ink: Ink, width: f64) -> Self {
        Self {
            line: Some((ink, width)),
            ..self
        }
    }

    /// Dashes of no length are round dots.
    pub const fn dashed(self, on: f64, off: f64) -> Self {
        Self {
            dashes: Some((on, off)),
            ..self
        }
    }

    /// Lets what is under the fill show through.
    pub const fn sheer(self, opacity: f64) -> Self {
        Self {
            opacity: Some(opacity),
            ..self
        }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(ink) = self.fill {
            write!(f, r#" fill="{ink}""#)?;
        }
        if let Some(opacity) = self.opacity {
            write!(f, r#" fill-opacity="{opacity}""#)?;
        }
        if let Some((ink, width)) = self.line {
            write!(f, r#" stroke="{ink}" stroke-width="{}""#, Tenths(width))?;
        }
        match self.dashes {
            Some((0.0, off)) => write!(f, r#" stroke-dasharray="0.1 {}""#, Tenths(off)),
            Some((on, off)) => write!(
                f,
                r#" stroke-dasharray="{}" stroke-linecap="butt""#,
                point(on, off)
            ),
            None => Ok(()),
        }
    }
}

/// Any number of shapes that are drawn alike. One long path is much quicker
/// to rasterise than many short ones.
#[derive(Clone, Default)]
pub struct Path(String);

impl Path {
    pub fn new() -> Self {
        Self::default()
    }

    fn put(&mut self, step: fmt::Arguments) -> &mut Self {
        // Writing to a string cannot fail.
        let _ = self.0.write_fmt(step);
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn through(&mut self, points: &[Point]) -> &mut Self {
        for (n, at) in points.iter().enumerate() {
            self.put(format_args!("{}{at}", if n == 0 { 'M' } else { ' ' }));
        }
        self
    }

    pub fn polygon(&mut self, corners: &[Point]) -> &mut Self {
        if corners.is_empty() {
            return self;
        }
        self.through(corners).put(format_args!("z"))
    }

    pub fn rect(&mut self, rect: Rect) -> &mut Self {
        self.polygon(&rect.corners())
    }

    pub fn circle(&mut self, centre: Point, radius: f64) -> &mut Self {
        let (west, east) = (centre - point(radius, 0.0), centre + point(radius, 0.0));
        let radii = point(radius, radius);
        self.put(format_args!(
            "M{west}A{radii} 0 0 1 {east}A{radii} 0 0 1 {west}z"
        ))
    }

    pub fn curve(&mut self, from: Point, bend: Point, to: Point) -> &mut Self {
        self.put(format_args!("M{from}Q{bend} {to}"))
    }

    /// A line through the points, with each corner cut by up to `radius`.
    pub fn winding(&mut self, points: &[Point], radius: f64) -> &mut Self {
        let [first, .., last] = points else {
            return self;
        };
        self.put(format_args!("M{first}"));
        for (&before, &at, &after) in points.iter().tuple_windows() {
            if (at - before).unit().dot((after - at).unit()) < 0.9999 {
                let cut = |to: Point| at + (to - at).unit() * radius.min(at.distance(to) / 2.0);
                self.put(format_args!("L{}Q{at} {}", cut(before), cut(after)));
            }
        }
        self.put(format_args!("L{last}"))
    }

    /// A closed curve through the middle of each side of a polygon.
    pub fn blob(&mut self, corners: &[Point]) -> &mut Self {
        let [first, .., last] = corners else {
            return self;
        };
        self.put(format_args!("M{}", last.towards(*first, 0.5)));
        for (at, after) in corners.iter().circular_tuple_windows() {
            self.put(format_args!("Q{at} {}", at.towards(*after, 0.5)));
        }
        self.put(format_args!("z"))
    }

    /// Relative path steps, starting from a point.
    fn steps(&mut self, from: Point, steps: &str) -> &mut Self {
        self.put(format_args!("M{from}{steps}"))
    }

    pub fn draw(&self, style: Style) -> String {
        if self.is_empty() {
            return String::new();
        }
        format!(r#"<path d="{}"{style}/>"#, self.0)
    }
}

/// A small drawing in layers, each of relative path steps from the middle of a
/// box 20 units wide.
pub type Glyph<'a> = &'a [(&'a str, Style)];

/// Copies of a glyph, each `size` wide.
pub fn stamp(glyph: Glyph, places: &[Point], size: f64) -> String {
    if glyph.is_empty() || places.is_empty() {
        return String::new();
    }
    let scale = (size * 50.0).round().max(1.0) / 1000.0;
    let layers = glyph.iter().map(|&(steps, style)| {
        let mut path = Path::new();
        for &at in places {
            path.steps(at * (1.0 / scale), steps);
        }
        path.draw(style)
    });
    format!(r#"<g transform="scale({scale})">{}</g>"#, layers.format(""))
}

/// Moves a drawing that was made round the origin.
pub fn moved(drawing: &str, to: Point) -> String {
    format!(r#"<g transform="translate({to})">{drawing}</g>"#)
}
