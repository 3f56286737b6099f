//! Puts counters, tracks, marks and labels on the ground.

mod arrows;
mod keys;
mod livery;
mod marks;
mod moment;
mod piles;

use itertools::Itertools;

pub use self::keys::keys;
pub use self::livery::Livery;
pub use self::moment::Moment;
use self::piles::Pile;
use super::draw::geometry::{Point, Rect, point};
use super::draw::ink::{BLACK, PAPER};
use super::draw::lettering::{Label, bold, italic, roman};
use super::draw::pen::{Path, fill, line};
use super::draw::room::Room;
use super::model::{Approach, Chart, Mark, MarkKind, Spot};
use super::stage::Stage;
use crate::prose::{count, list};

/// No page has room for more of one kind of thing, and it bounds the time taken.
const MOST: usize = 400;
const MOST_LABELS: usize = 250;
const KEY_LETTERS: [&str; 8] = ["(a)", "(b)", "(c)", "(d)", "(e)", "(f)", "(g)", "(h)"];
/// The most points in a track or route.
const LONGEST: usize = 400;

pub struct Overlay {
    pub pieces: Vec<String>,
    /// Labels that found no room on the map, and a count of whatever was left out.
    pub footnotes: Vec<String>,
}

/// A label that waits for room: its wordings, best first, and what it names.
struct Wanted<'a> {
    labels: Vec<Label>,
    thing: Rect,
    home: &'a [Point],
    /// What to print under the legend, if there is room for only a key letter.
    footnote: String,
}

impl<'a> Wanted<'a> {
    fn new(label: Label, thing: Rect, home: &'a [Point]) -> Self {
        Self {
            labels: vec![label],
            thing,
            home,
            footnote: String::new(),
        }
    }
}

struct Draughtsman<'a> {
    stage: &'a Stage,
    room: Room,
    /// Lines and marks, which counters may cover.
    under: Vec<String>,
    counters: Vec<String>,
    wanted: Vec<Wanted<'a>>,
    /// Labels of old reports and marks, which give way to the names of places.
    lesser: Vec<Wanted<'a>>,
    texts: Vec<String>,
    footnotes: Vec<String>,
    undrawn: usize,
    unlettered: usize,
}

pub fn overlay<'a>(chart: &'a Chart, stage: &'a Stage, moment: Moment) -> Overlay {
    let mut hand = Draughtsman {
        stage,
        room: stage.room.clone(),
        under: Vec::new(),
        counters: Vec::new(),
        wanted: Vec::new(),
        lesser: Vec::new(),
        texts: Vec::new(),
        footnotes: Vec::new(),
        undrawn: 0,
        unlettered: stage.unlettered,
    };
    hand.marches(chart, moment);
    let approaches = chart.approaches.iter().take(MOST);
    // Counters have first claim on a cell, but arrows on the edge of a sheet.
    let (to_cells, to_areas): (Vec<_>, Vec<_>) =
        approaches.partition(|it| matches!(it.at, Spot::Cell(_)));
    to_areas
        .into_iter()
        .for_each(|approach| hand.approach(approach));
    hand.piles(&piles::piles(&chart.counters, stage, moment));
    to_cells
        .into_iter()
        .for_each(|approach| hand.approach(approach));
    let marks = chart
        .marks
        .iter()
        .filter(|mark| moment.shows(mark.shown) && stage.sites.site(&mark.at).is_some());
    marks.take(MOST).for_each(|mark| hand.mark(mark));
    hand.finish()
}

impl<'a> Draughtsman<'a> {
    /// The unbroken stretches of a course that are on the picture.
    fn courses<'s>(
        &self,
        spots: impl Iterator<Item = Option<&'s Spot>>,
        offset: Point,
    ) -> Vec<Vec<Point>> {
        let sites = spots
            .dedup()
            .take(LONGEST)
            .map(|spot| Some(self.stage.sites.site(spot?)?.at + offset))
            .collect_vec();
        let stretches = sites
            .split(Option::is_none)
            .filter(|stretch| stretch.len() > 1);
        stretches
            .map(|stretch| stretch.iter().flatten().copied().collect())
            .collect()
    }

    fn marches(&mut self, chart: &Chart, moment: Moment) {
        for route in moment.routes(chart).iter().take(MOST) {
            for course in self.courses(route.through.iter().map(Some), Point::default()) {
                self.under.push(arrows::route(
                    &course,
                    route.allegiance,
                    self.stage.counter * 0.4,
                ));
                self.keep_off(&course);
            }
        }
        for (n, counter) in chart.counters.iter().take(MOST).enumerate() {
            // Each has a lane, so that two on one road can both be followed.
            let lane = point(1.0, 0.6) * [0.0, 4.0, -4.0][n % 3];
            for course in self.courses(moment.track(counter).iter().map(Option::as_ref), lane) {
                self.under.push(arrows::track(
                    &course,
                    Livery::of(counter.allegiance, counter.age),
                ));
                self.keep_off(&course);
            }
        }
    }

    fn keep_off(&mut self, course: &[Point]) {
        for (&from, &to) in course.iter().tuple_windows() {
            self.room.shun_line(from, to, 5.0);
        }
    }

    /// Takes the space at a point if it is free.
    fn claim(&mut self, at: Point, size: Point) -> Option<Rect> {
        let space = Rect::around(at, size);
        self.room
            .is_free(Rect::square(
                at,
                size.x.min(size.y).min(self.stage.counter) * 0.6,
            ))
            .then(|| {
                self.room.take(space);
                space
            })
    }

    fn piles(&mut self, piles: &[Pile<'a>]) {
        let width = self.stage.counter;
        let (piles, surplus) = piles.split_at(piles.len().min(MOST));
        self.undrawn += surplus.iter().map(Pile::count).sum::<usize>();
        // Every pile that can stand on its spot does, before any is moved aside.
        let claims = piles
            .iter()
            .map(|pile| self.claim(pile.site.at, pile.size(width)))
            .collect_vec();
        for (pile, claim) in piles.iter().zip(claims) {
            let (at, home) = (pile.site.at, pile.site.home);
            let Some(space) = claim.or_else(|| {
                self.room
                    .beside(Rect::square(at, width), pile.size(width), home)
            }) else {
                self.undrawn += pile.count();
                continue;
            };
            if claim.is_none() && !space.centre().inside(home) {
                let ink = pile.livery().text;
                self.under.push(
                    Path::new()
                        .through(&[at, space.centre()])
                        .draw(line(ink, 2.4)),
                );
                self.under.push(
                    Path::new()
                        .circle(at, 3.5)
                        .draw(fill(ink).edged(PAPER, 1.0)),
                );
            }
            self.counters.push(pile.draw(space, width));
            let queue = if pile.is_stale() {
                &mut self.lesser
            } else {
                &mut self.wanted
            };
            queue.push(Wanted {
                labels: pile.labels(if home.is_empty() {
                    19.0
                } else {
                    (width * 0.45).clamp(16.5, 20.0)
                }),
                footnote: pile.footnote(),
                thing: space,
                home,
            });
        }
    }

    fn approach(&mut self, approach: &Approach) {
        let Some(site) = self.stage.sites.site(&approach.at) else {
            return;
        };
        let (step, length) = (approach.from.step(), (self.stage.counter * 1.4).max(44.0));
        let (way, reach) = (step.unit(), site.bounds.size() * 0.5);
        let edge = site.at + point(step.x * reach.x, step.y * reach.y);
        let middle = match approach.at {
            Spot::Cell(_) => edge + way * (length * 0.42),
            _ => edge - way * (length * 0.5 + 6.0),
        };
        // Arrows from one side lie abreast.
        let size =
            point(length, length) * 0.62 + point(step.x.abs(), step.y.abs()) * (length * 0.3);
        let abreast = [0.0, 1.0, -1.0, 2.0, -2.0].map(|n| {
            Rect::around(middle + way.across() * (n * length * 0.72), size)
                .within(self.stage.frame.grown(8.0))
        });
        let space = abreast
            .into_iter()
            .find(|space| self.room.is_free(space.grown(-length * 0.14)))
            .unwrap_or(abreast[0]);
        self.room.take(space);
        let half = way * (length / 2.0);
        self.under.push(arrows::approach(
            space.centre() + half,
            space.centre() - half,
            approach.allegiance,
        ));
        let ink = Livery::of(approach.allegiance, 0).text;
        let (name, detail) = approach
            .label
            .rsplit_once(", ")
            .unwrap_or((&approach.label, ""));
        let label = [
            bold(19.0, ink).wrapped(name, 190.0, 3),
            roman(16.5, ink).wrapped(detail, 190.0, 2),
        ]
        .concat();
        self.wanted
            .push(Wanted::new(Label::new(label), space, site.home));
    }

    fn mark(&mut self, mark: &Mark) {
        let Some(site) = self.stage.sites.site(&mark.at) else {
            return;
        };
        // In a district a mark stands in the open, and need not show round a counter.
        let counter = if site.home.is_empty() {
            self.stage.counter
        } else {
            self.stage.counter * 0.72
        };
        let size = point(1.0, 1.0) * mark.kind.width(counter);
        let space = if site.home.is_empty() {
            let space = Rect::around(mark.kind.on_cell(site.at, counter), size * 0.8);
            self.room.shun(space, 30.0);
            space
        } else {
            let free = self.claim(site.at, size).or_else(|| {
                self.room
                    .beside(Rect::square(site.at, counter), size, site.home)
            });
            free.unwrap_or(Rect::around(site.at, size))
        };
        let sign = mark.kind.draw(space.centre(), counter);
        match mark.kind {
            MarkKind::Held(_) => {
                self.room.take(space);
                self.counters.push(sign);
            }
            _ if site.home.is_empty() => self.under.insert(0, sign),
            _ => self.counters.insert(0, sign),
        }
        let label = Label::new(italic(16.0, BLACK).wrapped(&mark.label, 170.0, 2));
        self.lesser.push(Wanted::new(label, space, site.home));
    }

    fn letter_all(&mut self, mut wanted: Vec<Wanted>) {
        wanted.retain(|wanted| wanted.labels.iter().any(|label| !label.is_empty()));
        self.unlettered += wanted.len().saturating_sub(MOST_LABELS);
        for wanted in wanted.into_iter().take(MOST_LABELS) {
            self.letter(wanted);
        }
    }

    fn finish(mut self) -> Overlay {
        let [wanted, lesser] = [&mut self.wanted, &mut self.lesser].map(std::mem::take);
        self.letter_all(wanted);
        let names = self
            .stage
            .names
            .iter()
            .filter(|(label, _)| !label.is_empty());
        for (label, spots) in names.sorted_by_key(|(_, spots)| spots.len()) {
            let handiest = (spots.len() > 1)
                .then(|| self.room.handiest(spots, label.size()))
                .flatten();
            if let Some(thing) = handiest.or(spots.first().copied()) {
                self.letter(Wanted::new(label.clone(), thing, &[]));
            }
        }
        self.letter_all(lesser);
        let lost = [
            (self.undrawn, "counter", "counters"),
            (self.unlettered, "label", "labels"),
        ];
        let lost = lost.into_iter().filter(|&(number, ..)| number > 0);
        let lost = list(lost.map(|(number, one, many)| count(number, one, many)));
        self.footnotes
            .extend((!lost.is_empty()).then(|| format!("The map has no room for {lost}.")));
        let strewn = self
            .stage
            .strewn
            .iter()
            .map(|signs| signs.draw(&self.room))
            .collect();
        Overlay {
            pieces: [
                strewn,
                self.under,
                self.stage.landmarks.clone(),
                self.counters,
                self.texts,
            ]
            .concat(),
            footnotes: self.footnotes,
        }
    }

    fn letter(&mut self, mut wanted: Wanted) {
        let worded = wanted.labels.len();
        let key = KEY_LETTERS
            .get(self.footnotes.len())
            .filter(|_| !wanted.footnote.is_empty());
        if let Some((key, ink)) = key.zip(wanted.labels.first().map(Label::ink)) {
            wanted
                .labels
                .push(Label::new([bold(19.0, ink).line(key, 40.0)]));
        }
        let Some(lettered) = self.room.letter(&wanted.labels, wanted.thing, wanted.home) else {
            self.unlettered += 1;
            return;
        };
        if let Some(key) = key.filter(|_| lettered.wording == worded) {
            self.footnotes.push(format!("{key} {}", wanted.footnote));
        }
        self.under.push(lettered.leader);
        self.texts.push(lettered.text);
    }
}
