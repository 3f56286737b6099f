//! Draws a battle board of map sheets.

use std::collections::BTreeSet;

use super::draw::geometry::{Point, Rect, point, ripple};
use super::draw::ink::{BLACK, PAPER, SEPIA};
use super::draw::lettering::{Align, bold};
use super::draw::pen::{Path, fill, line, stamp};
use super::draw::room::Room;
use super::ground::{Joined, Sheet, Sheets, Terrain};
use super::legend::{HEADING, Key, MARGIN};
use super::model::Spot;
use super::scenery::{self, Strewn};
use super::stage::{PAGE, SMALL_PAGE, Site, Sites, Stage};

const MOST_SHEETS: usize = 12;

struct Table(Vec<[Point; 4]>);

impl Sites for Table {
    fn site(&self, spot: &Spot) -> Option<Site<'_>> {
        let Spot::Sheet(sheet) = spot else {
            return None;
        };
        let home = self.0.get(*sheet)?;
        let bounds = Rect::bounding(*home);
        Some(Site {
            at: bounds.centre(),
            home,
            bounds,
        })
    }
}

pub fn stage(board: &Sheets) -> Stage {
    let count = board.sheets.len().clamp(1, MOST_SHEETS) as f64;
    let depth = match board.joined {
        Joined::LongSides if count > 1.0 => 1.5,
        _ => 1.0 / 1.5,
    };
    // A long, thin board gets a wider page, to leave room for its labels.
    let width = ((PAGE - 2.0 * MARGIN - 8.0) / count)
        .min(560.0 / depth)
        .max((210.0 / depth).min(1300.0 / count));
    let size = point(width, width * depth);
    let page = (width * count + 2.0 * MARGIN + 8.0).max(SMALL_PAGE).ceil();
    let frame = Rect::new(
        point((page - width * count) / 2.0, HEADING + 38.0),
        point(width * count, size.y),
    );

    let mut room = Room::new(frame.grown(-4.0));
    let (mut ground, mut names, mut joins, mut outlines) =
        (Vec::new(), Vec::new(), Path::new(), Vec::new());
    let mut strewn = Vec::new();
    for (n, sheet) in board.sheets.iter().take(MOST_SHEETS).enumerate() {
        let area = Rect::new(frame.corner() + point(width * n as f64, 0.0), size);
        let name = bold(20.0, BLACK).line(&sheet.name, width - 12.0);
        names.push(name.draw(point(area.centre().x, area.top - 20.0), Align::Centre));
        let (drawing, signs) = scenery_of(sheet, area, board.road, &mut room);
        ground.push(drawing);
        strewn.extend(signs);
        if n > 0 {
            joins.through(&[area.corner(), point(area.left, area.bottom)]);
        }
        outlines.push(area.corners());
    }

    let terrains: BTreeSet<Terrain> = board.sheets.iter().map(|sheet| sheet.terrain).collect();
    let signs = |terrain: Terrain| match scenery::water_key(terrain) {
        Some(water) => [Some(water), None],
        None => [terrain.look().key(true), terrain.countryside().key(true)],
    };
    let mut keys: Vec<Key> = terrains.into_iter().flat_map(signs).flatten().collect();
    if board.road {
        let (west, east) = (
            point(frame.left, frame.centre().y),
            point(frame.right, frame.centre().y),
        );
        ground.push(scenery::road(
            Path::new().winding(&meander(west, east), 40.0),
            13.0,
        ));
        keys.push(scenery::road_key());
    }
    if !joins.is_empty() {
        let join = line(SEPIA, 1.8).dashed(9.0, 6.0);
        ground.push(joins.draw(join));
        keys.push(Key::new("Sheets join", Key::stroke().draw(join)));
    }
    Stage {
        extent: point(page, frame.bottom + 18.0),
        frame,
        scan: None,
        ground,
        margin: names,
        strewn,
        landmarks: Vec::new(),
        room,
        names: Vec::new(),
        keys,
        scale: None,
        unlettered: 0,
        counter: 46.0,
        sites: Box::new(Table(outlines)),
    }
}

fn meander(from: Point, to: Point) -> Vec<Point> {
    let across = (to - from).unit().across();
    let bend = |step: u8| {
        let at = from.towards(to, f64::from(step) / 8.0);
        at + across * (ripple(at, 130.0).x * 14.0)
    };
    (0..=8).map(bend).collect()
}

/// An impression of a sheet's terrain, clear of the road.
fn scenery_of(sheet: &Sheet, area: Rect, road: bool, room: &mut Room) -> (String, Option<Strewn>) {
    let (terrain, middle) = (sheet.terrain, area.centre());
    if terrain.is_water() {
        let course = meander(point(middle.x, area.top), point(middle.x, area.bottom));
        let mut drawing = match terrain {
            Terrain::Creek => scenery::creek(Path::new().winding(&course, 40.0), 7.0),
            _ => scenery::stream(Path::new().winding(&course, 40.0), 26.0),
        };
        if road || terrain == Terrain::Crossing {
            let at = middle + point(-1.0, 1.0) * (ripple(middle, 130.0).x * 11.0);
            drawing += &scenery::bridge(at, point(1.0, 0.0), 66.0);
            room.shun(Rect::square(at, 56.0), 50.0);
        }
        return (drawing, None);
    }
    let (mut building, mut kept_clear) = (String::new(), Vec::new());
    if terrain.is_built() {
        let size = (area.size().x.min(area.size().y) * 0.28).min(96.0);
        let at = middle - point(0.0, size * 0.5 + 24.0);
        building = stamp(terrain.look().glyph, &[at], size);
        kept_clear.push(Rect::square(at, size));
        room.shun(Rect::square(at, size), 50.0);
    }
    if road {
        kept_clear.push(Rect::around(middle, point(area.size().x, 40.0)));
    }
    let clear = |sign: Rect| {
        let on_sheet = sign.corners().iter().all(|&corner| area.holds(corner));
        on_sheet && !kept_clear.iter().any(|space| space.overlaps(&sign))
    };
    let look = terrain.countryside();
    let wash = Path::new()
        .rect(area)
        .draw(fill(look.wash.unwrap_or(PAPER)));
    (wash + &building, Some(look.strewn(area, 52.0, 30.0, clear)))
}
