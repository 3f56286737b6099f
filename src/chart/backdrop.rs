//! The referee's own scanned map.

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use imagesize::ImageType;
use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

use super::draw::geometry::{ORIGIN, Point, Rect, point};
use super::draw::ink::PAPER;
use super::draw::pen::{Path, Tenths, fill};
use super::draw::raster;

const MOST_PIXELS: usize = 50_000_000;
/// No picture shows it larger than this, in units of the page.
const LONGEST_SIDE: f64 = 1500.0;
const UNREADABLE: &str =
    "the scan is not a whole PNG, JPEG, GIF or WebP picture; save it again as one of those";

/// A scan, shrunk and paled so that counters and names stand out on it.
#[derive(Clone, Debug)]
pub struct Backdrop(Pixmap);

impl Backdrop {
    /// Reads the bytes of a PNG, JPEG, GIF or WebP file.
    pub fn new(image: &[u8]) -> Result<Self> {
        let kind = match imagesize::image_type(image) {
            Ok(ImageType::Png) => "png",
            Ok(ImageType::Jpeg) => "jpeg",
            Ok(ImageType::Gif) => "gif",
            Ok(ImageType::Webp) => "webp",
            _ => anyhow::bail!(UNREADABLE),
        };
        let imagesize::ImageSize { width, height } =
            imagesize::blob_size(image).ok().context(UNREADABLE)?;
        ensure!(
            width.saturating_mul(height) <= MOST_PIXELS,
            "the scan is {width} by {height} pixels, over the limit of 50 million; save it about 2,000 wide"
        );
        let size = point(width as f64, height as f64);
        let size = size * (LONGEST_SIDE / size.x.max(size.y)).min(1.0);
        let (mut scan, scale) = raster::paper(size).ok().context(UNREADABLE)?;
        let (bare, whole) = (scan.clone(), Rect::new(ORIGIN, size));
        let drawing = |inner: String| format!("{}{inner}</svg>", raster::svg_tag(size));
        raster::paint(&drawing(image_tag(whole, kind, image)), scale, &mut scan)?;
        // The rasteriser passes over a damaged picture without a word.
        ensure!(scan != bare, UNREADABLE);
        raster::paint(
            &drawing(Path::new().rect(whole).draw(fill(PAPER).sheer(0.3))),
            scale,
            &mut scan,
        )?;
        Ok(Self(scan))
    }

    pub(super) fn size(&self) -> Point {
        point(f64::from(self.0.width()), f64::from(self.0.height()))
    }

    /// An SVG element that shows the scan in a square of side 1.
    pub(crate) fn svg(&self) -> String {
        let unit = Rect::new(ORIGIN, point(1.0, 1.0));
        raster::png(&self.0)
            .map(|png| image_tag(unit, "png", &png))
            .unwrap_or_default()
    }

    /// Stretches the scan over `space`, at `scale` pixels to a unit.
    pub(super) fn paint(&self, space: Rect, scale: f32, paper: &mut Pixmap) {
        let (wide, high) = (
            space.size().x / self.size().x,
            space.size().y / self.size().y,
        );
        let place = Transform::from_row(
            wide as f32,
            0.0,
            0.0,
            high as f32,
            space.left as f32,
            space.top as f32,
        );
        let smooth = PixmapPaint {
            quality: FilterQuality::Bilinear,
            ..PixmapPaint::default()
        };
        paper.draw_pixmap(
            0,
            0,
            self.0.as_ref(),
            &smooth,
            place.post_scale(scale, scale),
            None,
        );
    }
}

fn image_tag(space: Rect, kind: &str, image: &[u8]) -> String {
    let (width, height) = (Tenths(space.size().x), Tenths(space.size().y));
    let data = BASE64_STANDARD.encode(image);
    format!(
        r#"<image id="scan" width="{width}" height="{height}" preserveAspectRatio="none" image-rendering="smooth" href="data:image/{kind};base64,{data}"/>"#
    )
}
