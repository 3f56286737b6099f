//! A finished drawing, as SVG or as PNG.

use anyhow::{Context, Result};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use super::geometry::Point;
use super::ink::{BLACK, BLUE, GOLD, PAPER, RED, SEPIA, WHITE};
use super::lettering::{Embedded, FAMILIES};
use super::palette;

/// Pixels to a unit: twice the width of a mail's column, for sharp screens.
const SHARPNESS: f64 = 1.2;
const LONGEST_SIDE: f64 = 2000.0;
/// A mail sends four bytes for every three, and should stay under 300 kB.
const WEIGHT: usize = 150_000;

/// The tag that opens a drawing of this size.
pub fn svg_tag(size: Point) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size}" preserveAspectRatio="xMidYMin" font-family="{FAMILIES}" fill="none" stroke-linecap="round" stroke-linejoin="round">"#
    )
}

/// Bare paper, and the pixels to a unit on it.
pub fn paper(size: Point) -> Result<(Pixmap, f32)> {
    let scale = SHARPNESS.min(LONGEST_SIDE / size.x.max(size.y));
    let mut paper = Pixmap::new((size.x * scale) as u32, (size.y * scale) as u32)
        .context("the picture has no size")?;
    paper.fill(Color::from_rgba8(PAPER.0, PAPER.1, PAPER.2, 255));
    Ok((paper, scale as f32))
}

pub fn paint(svg: &str, scale: f32, paper: &mut Pixmap) -> Result<()> {
    let resolvers = Resolvers {
        font: &Embedded,
        ..Resolvers::default()
    };
    let tree =
        Tree::from_str(svg, &Options::default(), &resolvers).context("cannot draw the picture")?;
    resvg::render(
        &tree,
        Transform::from_scale(scale, scale),
        &mut paper.as_mut(),
    );
    Ok(())
}

/// Gives up colours and the grain of a scan, if it must, to stay light enough to mail.
pub fn png(picture: &Pixmap) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for (colours, grain) in [(80, 0), (48, 7), (32, 14)] {
        let indexed = palette::reduce(
            picture.data(),
            colours,
            &[PAPER, WHITE, BLACK, SEPIA, BLUE, RED, GOLD],
            grain,
        );
        bytes.clear();
        let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(indexed.palette);
        encoder.set_deflate_compression(png::DeflateCompression::Level(3));
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&indexed.pixels)?;
        writer.finish()?;
        if bytes.len() <= WEIGHT {
            break;
        }
    }
    Ok(bytes)
}
