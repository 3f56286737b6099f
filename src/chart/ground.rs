//! The three kinds of ground: a grid, districts, and a table of map sheets.

use serde::Serialize;

use super::model::Allegiance;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Ground {
    Grid(Grid),
    Districts(Districts),
    Sheets(Sheets),
}

impl Default for Ground {
    fn default() -> Self {
        Self::Grid(Grid::default())
    }
}

impl From<Grid> for Ground {
    fn from(grid: Grid) -> Self {
        Self::Grid(grid)
    }
}

impl From<Districts> for Ground {
    fn from(districts: Districts) -> Self {
        Self::Districts(districts)
    }
}

impl From<Sheets> for Ground {
    fn from(sheets: Sheets) -> Self {
        Self::Sheets(sheets)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Terrain {
    #[default]
    Open,
    Trees,
    Hill,
    Farm,
    Village,
    Town,
    Fort,
    Swamp,
    /// Water that cannot be crossed; the legend says "Stream".
    Stream,
    /// The same, but the legend says "River".
    River,
    /// Water that can be waded.
    Creek,
    /// A bridge or ford; it joins the water on either side.
    Crossing,
    Savannah,
    Desert,
    Jungle,
    Mountain,
    /// Rocks and broken ground.
    Rough,
}

/// A square or hex of the whole map, counted from 0 at the north-west corner,
/// so `C20` is row 2, column 19.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Cell {
    pub row: u32,
    pub column: u32,
}

impl Cell {
    pub fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Shape {
    #[default]
    Square,
    /// Hexes in rows, points north. Rows B, D, F… lie half a hex to the east.
    Hex,
}

/// A map of cells, or a window on one. Every [`Cell`] in it is of the whole
/// map, and may lie outside the window.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Grid {
    pub shape: Shape,
    /// The size of the whole map, which a scan is stretched over.
    pub rows: u32,
    pub columns: u32,
    /// The window's north-west cell.
    pub corner: Cell,
    /// The window's cells, a row at a time.
    pub terrain: Vec<Vec<Terrain>>,
    /// Each road's cells in order; its turning points are enough.
    pub roads: Vec<Vec<Cell>>,
    /// Names of places. One on water or a hill is lettered in italics.
    pub names: Vec<Name>,
    pub entries: Vec<Entry>,
    /// The ground that was in view; the rest is veiled. Empty veils nothing.
    pub in_view: Vec<Cell>,
}

impl Grid {
    /// The whole of a map.
    pub fn new(shape: Shape, rows: u32, columns: u32, terrain: impl Fn(Cell) -> Terrain) -> Self {
        Self::window(
            shape,
            (rows, columns),
            Cell::default(),
            (rows, columns),
            terrain,
        )
    }

    /// Part of a map, from `corner`, cut short at the map's edges. Both sizes
    /// are rows, then columns.
    pub fn window(
        shape: Shape,
        (rows, columns): (u32, u32),
        corner: Cell,
        (high, wide): (u32, u32),
        terrain: impl Fn(Cell) -> Terrain,
    ) -> Self {
        let across = corner.column..corner.column.saturating_add(wide).min(columns);
        let terrain = (corner.row..corner.row.saturating_add(high).min(rows))
            .map(|row| {
                across
                    .clone()
                    .map(|column| terrain(Cell { row, column }))
                    .collect()
            })
            .collect();
        Self {
            shape,
            rows,
            columns,
            corner,
            terrain,
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Name {
    pub at: Cell,
    pub text: String,
    /// A smaller line beneath, such as "3 loot", or nothing.
    pub note: String,
}

/// An entry point, lettered in the margin beside its cell.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Entry {
    pub at: Cell,
    pub name: String,
    pub allegiance: Allegiance,
}

/// A country of named districts or sectors.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Districts {
    pub districts: Vec<District>,
    /// Pairs of names, each given once or both ways.
    pub borders: Vec<(String, String)>,
    /// A road is also a border.
    pub roads: Vec<(String, String)>,
    /// What the legend calls [`District::index`], such as "Rebellion index".
    pub index_name: String,
    /// Draw a country that fills its frame, as sectors do, not one with a coast.
    pub inland: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct District {
    pub name: String,
    /// A smaller line beneath the name, or nothing.
    pub note: String,
    /// The tribe or province; a heavier line parts one from the next.
    pub region: String,
    pub terrain: Terrain,
    pub seat: Option<Seat>,
    /// Printed, and shaded darker as it rises to 10 and over.
    pub index: Option<u32>,
    /// Its middle: x to the east and y to the south, in any unit. Districts
    /// without one are laid out from their borders. Over a scan, both are
    /// percentages of the scan's width and height.
    pub position: Option<(f32, f32)>,
    /// Its corners, in the unit of `position`; empty to have them drawn.
    pub outline: Vec<(f32, f32)>,
}

/// What is built in a district.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Seat {
    Capital,
    Town,
    Fort,
}

/// A battle board: map sheets in a line from west to east.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Sheets {
    pub sheets: Vec<Sheet>,
    pub joined: Joined,
    /// A road runs the length of the board.
    pub road: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Sheet {
    pub name: String,
    pub terrain: Terrain,
}

/// The sides by which sheets touch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Joined {
    #[default]
    LongSides,
    ShortSides,
}
