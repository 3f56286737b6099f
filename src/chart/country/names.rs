//! What is lettered in each district: its seat, index and name, and its province's.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Cartographer, shade};
use crate::chart::draw::geometry::{ORIGIN, Point, Rect, point};
use crate::chart::draw::ink::{BLACK, SEPIA, WHITE};
use crate::chart::draw::lettering::{Align, Label, bold, italic};
use crate::chart::draw::pen::{Path, fill, stamp};
use crate::chart::ground::District;
use crate::chart::legend::Key;

/// The width of the roundel that holds an index.
const ROUNDEL: f64 = 32.0;

impl Cartographer<'_> {
    /// The box round a district's seat and index, which stand side by side.
    fn badge(&self, district: &District, hub: Point) -> Rect {
        let signs = u8::from(district.seat.is_some()) + u8::from(district.index.is_some());
        let size = if signs == 0 {
            point(10.0, 10.0)
        } else {
            point(f64::from(signs), 1.0) * self.roundel()
        };
        Rect::around(hub, size)
    }

    fn is_marked(&self, n: usize, district: &District) -> bool {
        let has_road = || self.survey.roads.iter().any(|&(a, b)| a == n || b == n);
        district.seat.is_some() || district.index.is_some() || self.scanned || has_road()
    }

    fn roundel(&self) -> f64 {
        ROUNDEL.min(self.survey.spacing * 0.4)
    }

    pub(super) fn hubs(&mut self) -> Vec<String> {
        let (mut pieces, size) = (Vec::new(), self.roundel());
        let mut seats = BTreeMap::new();
        for (n, district, hub) in self.districts() {
            if !self.is_marked(n, district) {
                continue;
            }
            let badge = self.badge(district, hub);
            let is_clear = self.room.is_free(badge);
            self.room.take(badge);
            if let Some(seat) = district.seat {
                seats
                    .entry(seat)
                    .or_insert_with(Vec::new)
                    .push(point(badge.left + size / 2.0, hub.y));
            }
            match district.index {
                Some(index) if is_clear => {
                    pieces.push(roundel(index, point(badge.right - size / 2.0, hub.y), size))
                }
                Some(_) => self.unlettered += 1,
                None if district.seat.is_none() => {
                    pieces.push(
                        Path::new()
                            .circle(hub, 5.0)
                            .draw(fill(WHITE).edged(BLACK, 1.6)),
                    );
                }
                None => {}
            }
        }
        for (seat, places) in seats {
            let (word, glyph) = seat.sign();
            pieces.push(stamp(glyph, &places, size));
            self.keys
                .push(Key::new(word, stamp(glyph, &[ORIGIN], 26.0)));
        }
        pieces
    }

    /// Each district's name, over its middle if that can be; then the provinces' names.
    pub(super) fn names(&mut self) -> Vec<String> {
        let size = (self.survey.spacing * 0.115).clamp(14.0, 23.0).round();
        let mut pieces = Vec::new();
        for (n, district, hub) in self.districts() {
            let measure = self.survey.spacing * 0.85;
            let note = italic(size - 3.0, SEPIA).wrapped(&district.note, measure, 2);
            let label =
                Label::new([bold(size, BLACK).wrapped(&district.name, measure, 2), note].concat());
            let badge = self.badge(district, hub);
            // Where nothing else marks the middle, it is left for counters.
            let foot = if self.is_marked(n, district) {
                badge.top
            } else {
                hub.y - 24.0
            };
            let above = Rect::around(
                point(hub.x, foot - 1.0 - label.size().y / 2.0),
                label.size(),
            )
            .within(self.survey.frame.grown(-4.0));
            if self.room.is_free(above) {
                self.room.take(above);
                pieces.push(label.draw(above, badge));
            } else if let Some(lettered) = self.room.letter(&[label], badge, self.survey.home(n)) {
                pieces.extend([lettered.leader, lettered.text]);
            } else {
                self.unlettered += 1;
            }
        }
        let regions = self
            .districts()
            .map(|(_, district, _)| &district.region)
            .filter(|region| !region.is_empty());
        pieces.extend(
            regions
                .unique()
                .take(30)
                .filter_map(|region| self.province(region)),
        );
        pieces
    }

    /// Letters a province's name where it is furthest from the middles of its
    /// districts, which their counters need.
    fn province(&mut self, region: &str) -> Option<String> {
        let name = italic(21.0, SEPIA).line(region, 260.0);
        let members = self
            .districts()
            .filter(|(_, district, _)| district.region == region)
            .take(40)
            .collect_vec();
        let within = |at: &Point| {
            members
                .iter()
                .any(|&(n, ..)| at.inside(self.survey.home(n)))
        };
        let middle = Rect::bounding(members.iter().map(|&(.., hub)| hub)).centre();
        let steps = itertools::iproduct!(-8..=8, -8..=8)
            .map(|(x, y)| point(x.into(), y.into()) * (self.survey.spacing / 6.0));
        let merit = |space: &Rect| {
            let stands = members.iter().map(|&(.., hub)| hub + point(0.0, 40.0));
            let elbow_room = stands
                .map(|stand| space.nearest(stand).distance(stand))
                .fold(90.0, f64::min);
            elbow_room - space.centre().distance(middle) * 0.12
        };
        let spaces = steps
            .map(|step| Rect::around(middle + step, name.size()))
            .filter(|space| self.room.is_free(space.grown(5.0)));
        let ranked = spaces
            .map(|space| (merit(&space), space))
            .sorted_by(|a, b| b.0.total_cmp(&a.0));
        let frame = self.survey.frame;
        let space = ranked.map(|(_, space)| space).find(|space| {
            space
                .corners()
                .iter()
                .all(|at| within(at) && frame.holds(*at))
        })?;
        self.room.take(space);
        Some(name.haloed(space.centre(), Align::Centre))
    }
}

fn roundel(index: u32, at: Point, size: f64) -> String {
    let figure = index.to_string();
    let share = [0.66, 0.56, 0.42]
        .get(figure.len() - 1)
        .copied()
        .unwrap_or(0.3);
    Path::new()
        .circle(at, size / 2.0 - 1.0)
        .draw(fill(shade(index).mixed(WHITE, 0.45)).edged(BLACK, 1.4))
        + &bold(size * share, BLACK)
            .line(&figure, size * 1.2)
            .draw(at, Align::Centre)
}
