//! Maps and graphs. A rule system describes a picture as a [`Chart`]; this
//! module draws it, and knows nothing of any rules.

pub mod graph;
mod ground;
mod model;

pub use ground::{
    Cell, District, Districts, Entry, Grid, Ground, Joined, Name, Seat, Shape, Sheet, Sheets,
    Terrain,
};
pub use model::{
    Allegiance, Approach, Arm, Chart, Compass, Counter, Mark, MarkKind, Route, Shown, Spot,
};

/// The referee's own scanned map, put under the grid or the districts.
#[derive(Clone, Debug)]
pub struct Backdrop {}

impl Backdrop {
    /// Reads a PNG, JPEG, GIF or WebP file's bytes.
    pub fn new(image: &[u8]) -> anyhow::Result<Self> {
        imagesize::blob_size(image)?;
        Ok(Self {})
    }
}

impl Chart {
    pub fn svg(&self, _backdrop: Option<&Backdrop>) -> String {
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>"#.to_owned()
    }

    pub fn png(&self, _backdrop: Option<&Backdrop>) -> anyhow::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut writer = png::Encoder::new(&mut bytes, 1, 1).write_header()?;
        writer.write_image_data(&[255])?;
        writer.finish()?;
        Ok(bytes)
    }
}
