//! Points and boxes on the page, with y running down it.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const ORIGIN: Point = point(0.0, 0.0);

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn distance(self, other: Self) -> f64 {
        let (x, y) = (self.x - other.x, self.y - other.y);
        (x * x + y * y).sqrt()
    }

    /// The same direction at length 1; east, if there is no direction.
    pub fn unit(self) -> Self {
        let length = self.distance(ORIGIN);
        if length > 0.0 {
            self * (1.0 / length)
        } else {
            point(1.0, 0.0)
        }
    }

    /// Turned a quarter clockwise.
    pub fn across(self) -> Self {
        point(-self.y, self.x)
    }

    pub fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    pub fn inside(self, polygon: &[Point]) -> bool {
        let Some(mut a) = polygon.last() else {
            return false;
        };
        let mut inside = false;
        for b in polygon {
            if (a.y > self.y) != (b.y > self.y) {
                inside ^= self.x < a.x + (self.y - a.y) / (b.y - a.y) * (b.x - a.x);
            }
            a = b;
        }
        inside
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            x: self.x + other.x,
            y: self.y + other.y,
        }
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self {
            x: self.x - other.x,
            y: self.y - other.y,
        }
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, by: f64) -> Self {
        Self {
            x: self.x * by,
            y: self.y * by,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn new(corner: Point, size: Point) -> Self {
        Self {
            left: corner.x,
            top: corner.y,
            right: corner.x + size.x,
            bottom: corner.y + size.y,
        }
    }

    pub fn around(centre: Point, size: Point) -> Self {
        Self::new(centre - size * 0.5, size)
    }

    pub fn square(centre: Point, side: f64) -> Self {
        Self::around(centre, point(side, side))
    }

    /// The least box that holds all the points.
    pub fn bounding(points: impl IntoIterator<Item = Point>) -> Self {
        let boxes = points.into_iter().map(|at| Self::new(at, ORIGIN));
        let both = |a: Self, b: Self| Self {
            left: a.left.min(b.left),
            top: a.top.min(b.top),
            right: a.right.max(b.right),
            bottom: a.bottom.max(b.bottom),
        };
        boxes.reduce(both).unwrap_or_default()
    }

    pub fn corner(self) -> Point {
        point(self.left, self.top)
    }

    pub fn size(self) -> Point {
        point(self.right - self.left, self.bottom - self.top)
    }

    pub fn centre(self) -> Point {
        self.corner() + self.size() * 0.5
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        let Self {
            left,
            top,
            right,
            bottom,
        } = self;
        [
            point(left, top),
            point(right, top),
            point(right, bottom),
            point(left, bottom),
        ]
    }

    pub fn grown(self, by: f64) -> Self {
        Self::around(self.centre(), self.size() + point(by, by) * 2.0)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    pub fn holds(self, at: Point) -> bool {
        self.nearest(at) == at
    }

    /// The point of the box that is nearest to `to`.
    pub fn nearest(self, to: Point) -> Point {
        point(
            to.x.max(self.left).min(self.right),
            to.y.max(self.top).min(self.bottom),
        )
    }

    /// Slid the shortest way into `bounds`.
    pub fn within(self, bounds: Self) -> Self {
        let slack = Self::around(bounds.centre(), bounds.size() - self.size());
        Self::around(slack.nearest(self.centre()), self.size())
    }
}

/// A fixed, patternless offset of up to 1 each way for a pair of numbers.
pub fn scatter(a: i64, b: i64) -> Point {
    let mut bits = (a as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ (b as u64).wrapping_add(77);
    for _ in 0..2 {
        bits = (bits ^ (bits >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    }
    let share = |bits: u64| f64::from(bits as u16) / 32768.0 - 1.0;
    point(share(bits >> 48), share(bits >> 32))
}

/// Like [`scatter`], but changing smoothly from place to place.
pub fn ripple(at: Point, wavelength: f64) -> Point {
    let (x, y) = (at.x / wavelength, at.y / wavelength);
    let (column, row) = (x.floor() as i32 as i64, y.floor() as i32 as i64);
    let ease = |t: f64| t * t * (3.0 - 2.0 * t);
    let along = |row| scatter(column, row).towards(scatter(column + 1, row), ease(x - x.floor()));
    along(row).towards(along(row + 1), ease(y - y.floor()))
}
