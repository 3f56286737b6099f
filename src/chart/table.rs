//! Draws a battle board of map sheets.

use std::collections::BTreeSet;

use super::draw::geometry::{Point, Rect, point, ripple};
use super::draw::ink::{BLACK, PAPER, SEPIA};
use super::draw::lettering::{Label, bold};
use super::draw::pen::{Path, fill, line, stamp};
use super::draw::room::Room;
use super::ground::{Joined, Sheet, Sheets, Terrain};
use super::legend::{HEADING, Key, MARGIN};
use super::model::Spot;
use super::scenery;
use super::stage::{PAGE, Site, Sites, Stage};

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
    let page = (width * count + 2.0 * MARGIN + 8.0).max(760.0).ceil();
    let frame = Rect::new(
        point((page - width * count) / 2.0, HEADING + 10.0),
        point(width * count, size.y),
    );

    let mut room = Room::new(frame.grown(-4.0));
    let (mut ground, mut names, mut joins, mut outlines) =
        (Vec::new(), Vec::new(), Path::new(), Vec::new());
    for (n, sheet) in board.sheets.iter().take(MOST_SHEETS).enumerate() {
        let area = Rect::new(frame.corner() + point(width * n as f64, 0.0), size);
        let name = Label::new(bold(20.0, BLACK).wrapped(&sheet.name, width - 16.0, 2));
        let space = Rect::around(
            point(area.centre().x, area.top + 8.0 + name.size().y / 2.0),
            name.size(),
        );
        if room.is_free(space) {
            room.take(space);
            names.push(name.draw(space, space));
        }
        ground.push(scenery_of(sheet, area, space, board.road));
        if n > 0 {
            joins.through(&[area.corner(), point(area.left, area.bottom)]);
        }
        outlines.push(area.corners());
    }

    let terrains: BTreeSet<Terrain> = board.sheets.iter().map(|sheet| sheet.terrain).collect();
    let mut keys: Vec<Key> = terrains
        .iter()
        .filter_map(|terrain| terrain.key(true).or_else(|| scenery::water_key(*terrain)))
        .collect();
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
        margin: Vec::new(),
        landmarks: names,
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

/// An impression of a sheet's terrain, clear of its name and the road.
fn scenery_of(sheet: &Sheet, area: Rect, name: Rect, road: bool) -> String {
    let (look, middle) = (sheet.terrain.look(), area.centre());
    if sheet.terrain.is_water() {
        let course = meander(point(middle.x, area.top), point(middle.x, area.bottom));
        let width = if sheet.terrain == Terrain::Creek {
            9.0
        } else {
            26.0
        };
        let crossed = road || sheet.terrain == Terrain::Crossing;
        let at = middle + point(-1.0, 1.0) * (ripple(middle, 130.0).x * 11.0);
        let bridge = crossed.then(|| scenery::bridge(at, point(1.0, 0.0), 66.0));
        return scenery::water(Path::new().winding(&course, 40.0), width).concat()
            + &bridge.unwrap_or_default();
    }
    if sheet.terrain.is_built() {
        let size = (area.size().x.min(area.size().y) * 0.28).min(96.0);
        return stamp(look.glyph, &[middle - point(0.0, size * 0.5 + 24.0)], size);
    }
    let verge = Rect::around(middle, point(area.size().x, if road { 40.0 } else { 0.0 }));
    let clear = |sign: Rect| {
        let on_sheet = sign
            .within(area.grown(-3.0))
            .centre()
            .distance(sign.centre())
            < 0.1;
        on_sheet && !sign.overlaps(&name) && !(road && sign.overlaps(&verge))
    };
    Path::new()
        .rect(area)
        .draw(fill(look.wash.unwrap_or(PAPER)))
        + &sheet.terrain.strewn(area, 52.0, 32.0, clear)
}
