//! Draws a country of districts or sectors.

mod layout;
mod names;
mod regions;
mod survey;

use std::collections::BTreeSet;

use itertools::Itertools;

use self::layout::Border;
use self::survey::Survey;
use super::draw::geometry::{Point, Rect, point, scatter};
use super::draw::ink::{BLACK, Ink, PAPER, SEA, SEPIA, SHORE};
use super::draw::pen::{Path, Style, fill, line};
use super::draw::room::Room;
use super::ground::{District, Districts};
use super::legend::{Key, Scale};
use super::scenery::{self, Strewn};
use super::stage::Stage;

/// For an index of 0–1, 2–3 … 10 and over; each is darker in grey too.
const SHADES: [Ink; 6] = [
    Ink(0xfd, 0xfa, 0xee),
    Ink(0xf8, 0xed, 0xc8),
    Ink(0xf3, 0xdb, 0xa0),
    Ink(0xec, 0xc2, 0x7c),
    Ink(0xe1, 0xa2, 0x60),
    Ink(0xcd, 0x7e, 0x50),
];
const PROVINCE: Style = line(SEPIA, 3.6);
const LINK: Style = line(SEPIA, 2.2).dashed(5.0, 5.0);

fn shade(index: u32) -> Ink {
    SHADES[(index as usize / 2).min(SHADES.len() - 1)]
}

struct Cartographer<'a> {
    country: &'a Districts,
    survey: &'a Survey,
    /// The scan shows the land, so only what the rules add is drawn on it.
    scanned: bool,
    room: Room,
    keys: Vec<Key>,
    unlettered: usize,
}

pub fn stage(country: &Districts, scan: Option<Point>) -> Stage {
    let survey = Survey::new(country, scan);
    let mut hand = Cartographer {
        country,
        survey: &survey,
        scanned: scan.is_some(),
        room: Room::new(survey.frame.grown(-4.0)),
        keys: Vec::new(),
        unlettered: country.districts.len() - survey.hubs.len(),
    };
    let (hubs, ways) = (hand.hubs(), hand.ways());
    let names = hand.names();
    let ground = [hand.land(), vec![hand.frontiers(), ways]].concat();
    let strewn = hand.terrain();
    let Cartographer {
        room,
        keys,
        unlettered,
        ..
    } = hand;
    Stage {
        extent: point(survey.page, survey.frame.bottom + 18.0),
        frame: survey.frame,
        scan: scan.map(|_| survey.frame),
        ground,
        margin: Vec::new(),
        strewn,
        landmarks: [hubs, names].concat(),
        room,
        names: Vec::new(),
        keys,
        scale: scale(country),
        unlettered,
        counter: (survey.spacing * 0.2).clamp(24.0, 44.0),
        sites: Box::new(survey),
    }
}

impl<'a> Cartographer<'a> {
    fn districts(&self) -> impl Iterator<Item = (usize, &'a District, Point)> + use<'a> {
        let both = self.country.districts.iter().zip(&self.survey.hubs);
        both.enumerate()
            .map(|(n, (district, &hub))| (n, district, hub))
    }

    fn shape(&self, district: usize) -> Path {
        let mut path = Path::new();
        self.survey.outlines[district]
            .iter()
            .for_each(|outline| _ = path.polygon(outline));
        path
    }

    /// The sea, then each district in its shade; those whose outlines were given lie on top.
    fn land(&self) -> Vec<String> {
        let mut pieces = Vec::new();
        if self.survey.has_coast {
            pieces.push(Path::new().rect(self.survey.frame).draw(fill(SEA)));
            let mut shores = Path::new();
            self.survey
                .shores
                .iter()
                .for_each(|shore| _ = shores.through(shore));
            pieces.push(
                shores.draw(line(SEA.mixed(SHORE, 0.13), 15.0)) + &shores.draw(line(SHORE, 3.6)),
            );
        }
        for (n, district, _) in self
            .districts()
            .sorted_by_key(|(_, district, _)| !district.outline.is_empty())
        {
            let wash = fill(
                district
                    .index
                    .map(shade)
                    .or(district.terrain.countryside().wash)
                    .unwrap_or(PAPER),
            );
            match (self.scanned, district.outline.is_empty()) {
                (false, _) => pieces.push(self.shape(n).draw(wash.edged(SEPIA, 1.0))),
                (true, false) => {
                    pieces.push(self.shape(n).draw(wash.sheer(0.45).edged(SEPIA, 1.6)))
                }
                (true, true) => {}
            }
        }
        pieces
    }

    fn terrain(&mut self) -> Vec<Strewn> {
        if self.scanned || self.survey.spacing < 70.0 {
            return Vec::new();
        }
        let shaded = self
            .districts()
            .any(|(_, district, _)| district.index.is_some());
        let terrains: BTreeSet<_> = self
            .districts()
            .map(|(_, district, _)| district.terrain)
            .collect();
        let (mut strewn, frame) = (Vec::new(), self.survey.frame);
        for terrain in terrains {
            self.keys.extend(terrain.countryside().key(!shaded));
            for (n, ..) in self
                .districts()
                .filter(|(_, district, _)| district.terrain == terrain)
            {
                let home = self.survey.home(n);
                let clear = |sign: Rect| {
                    self.room.is_bare(sign)
                        && sign
                            .corners()
                            .iter()
                            .all(|&at| frame.holds(at) && at.inside(home))
                };
                strewn.push(terrain.countryside().strewn(
                    Rect::bounding(home.iter().copied()),
                    (self.survey.spacing * 0.2).max(40.0),
                    21.0,
                    clear,
                ));
            }
        }
        strewn
    }

    /// Marks the edges of provinces, and of districts that touch but cannot be crossed between.
    fn frontiers(&mut self) -> String {
        let (survey, districts) = (self.survey, &self.country.districts);
        let (mut provinces, mut barriers) = (Path::new(), Path::new());
        for (&(a, b), courses) in survey.frontiers.iter().filter(|_| !self.scanned) {
            let is_barred = !survey.borders.is_empty()
                && !survey.borders.contains(&(a, b))
                && survey.touch((a, b));
            for course in courses {
                if is_barred {
                    barriers.through(course);
                } else if districts[a].region != districts[b].region {
                    provinces.through(course);
                }
            }
        }
        let barrier = |path: &Path| {
            path.draw(line(BLACK, 11.0).dashed(1.8, 3.4)) + &path.draw(line(BLACK, 2.4))
        };
        if !provinces.is_empty() {
            self.keys
                .push(Key::new("Frontier", Key::stroke().draw(PROVINCE)));
        }
        if !barriers.is_empty() {
            self.keys
                .push(Key::new("No way across", barrier(&Key::stroke())));
        }
        provinces.draw(PROVINCE) + &barrier(&barriers)
    }

    /// Roads, and dashes between districts that border though they are not seen to touch.
    fn ways(&mut self) -> String {
        let survey = self.survey;
        let outlined = |n: usize| !self.country.districts[n].outline.is_empty();
        let unseen = |&(a, b): &Border| {
            !(outlined(a) || outlined(b)) && (self.scanned || !survey.touch((a, b)))
        };
        let unseen = survey
            .borders
            .difference(&survey.roads)
            .copied()
            .filter(unseen)
            .collect_vec();
        let mut course = |pairs: &mut dyn Iterator<Item = Border>| {
            let mut path = Path::new();
            for (a, b) in pairs {
                let (from, to) = (survey.hubs[a], survey.hubs[b]);
                let bend = (to - from).across() * (scatter(a as i64, b as i64).x * 0.14);
                path.curve(from, from.towards(to, 0.5) + bend, to);
                self.room.shun_line(from, to, 2.5);
            }
            path
        };
        let (links, roads) = (
            course(&mut unseen.into_iter()),
            course(&mut survey.roads.iter().copied()),
        );
        if !roads.is_empty() {
            self.keys.push(scenery::road_key());
        }
        if !links.is_empty() {
            self.keys
                .push(Key::new("Way across", Key::stroke().draw(LINK)));
        }
        links.draw(LINK) + &scenery::road(&roads, 6.5)
    }
}

fn scale(country: &Districts) -> Option<Scale> {
    let name = if country.index_name.is_empty() {
        "Index"
    } else {
        &country.index_name
    };
    let steps = ["0–1", "2–3", "4–5", "6–7", "8–9", "10+"]
        .into_iter()
        .zip(SHADES)
        .collect();
    let is_shaded = country
        .districts
        .iter()
        .any(|district| district.index.is_some());
    is_shaded.then(|| Scale {
        name: name.to_owned(),
        steps,
    })
}
