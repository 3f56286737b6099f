//! A square or hex, and its grid reference.

use std::fmt;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::chart;

/// Counted from 0 at the north-west corner; written and saved as `C20`, which is row 2, column 19.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    pub row: u16,
    pub column: u16,
}

impl Cell {
    pub const fn new(row: u16, column: u16) -> Self {
        Self { row, column }
    }

    /// Reads a grid reference in either case. It may lie off any given map.
    pub fn parse(reference: &str) -> Option<Self> {
        let reference = reference.trim();
        let (letters, digits) = reference.split_at(reference.find(|c: char| c.is_ascii_digit())?);
        let row = letters.trim_end().bytes().try_fold(0u16, |row, letter| {
            let letter = letter.is_ascii_alphabetic().then_some(letter)?;
            row.checked_mul(26)?
                .checked_add(u16::from(letter.to_ascii_uppercase() - b'A') + 1)
        })?;
        let column: u16 = digits.parse().ok()?;
        Some(Self::new(row.checked_sub(1)?, column.checked_sub(1)?))
    }

    /// A number that stands for it in the order language, whatever the map.
    pub fn id(self) -> usize {
        usize::from(self.row) << 16 | usize::from(self.column)
    }

    pub fn from_id(id: usize) -> Self {
        Self::new((id >> 16) as u16, id as u16)
    }

    /// So many rows south and columns east, unless that is off the northern or western edge.
    pub fn offset(self, south: i16, east: i16) -> Option<Self> {
        Some(Self::new(
            self.row.checked_add_signed(south)?,
            self.column.checked_add_signed(east)?,
        ))
    }

    /// The rows south and columns east from here to there.
    pub fn towards(self, other: Self) -> (i32, i32) {
        (
            i32::from(other.row) - i32::from(self.row),
            i32::from(other.column) - i32::from(self.column),
        )
    }

    /// The square of the distance between centres on a grid of squares.
    pub fn crow_flight(self, other: Self) -> u64 {
        let (south, east) = self.towards(other);
        u64::from(south.unsigned_abs()).pow(2) + u64::from(east.unsigned_abs()).pow(2)
    }
}

/// A row's letters, then a column's number if there is one, written from the right. Dispatches and
/// snapshots hold references by the ten thousand, so they are spelt without the formatter.
fn spell(row: u16, column: Option<u16>, text: &mut [u8; 9]) -> &str {
    let mut start = text.len();
    let mut prefix = |byte| {
        start -= 1;
        text[start] = byte;
    };
    let mut number = column.map_or(0, |column| u32::from(column) + 1);
    while number > 0 {
        prefix(b'0' + (number % 10) as u8);
        number /= 10;
    }
    let mut letters = u32::from(row) + 1;
    while letters > 0 {
        prefix(b'A' + ((letters - 1) % 26) as u8);
        letters = (letters - 1) / 26;
    }
    str::from_utf8(&text[start..]).unwrap_or_default()
}

/// A…Z, AA…
pub(super) fn row_letters(row: u16) -> String {
    spell(row, None, &mut [0; 9]).to_owned()
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(spell(self.row, Some(self.column), &mut [0; 9]))
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(spell(self.row, Some(self.column), &mut [0; 9]))
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Reference)
    }
}

struct Reference;

impl Visitor<'_> for Reference {
    type Value = Cell;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a grid reference such as C20")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Cell, E> {
        Cell::parse(text).ok_or_else(|| E::invalid_value(de::Unexpected::Str(text), &self))
    }
}

impl From<Cell> for chart::Cell {
    fn from(cell: Cell) -> Self {
        Self::new(cell.row.into(), cell.column.into())
    }
}

impl From<Cell> for chart::Spot {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell.into())
    }
}
