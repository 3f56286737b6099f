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
use super::draw::lettering::{Label, bold, italic};
use super::draw::pen::{Path, fill, line};
use super::draw::room::Room;
use super::model::{Approach, Chart, Mark, MarkKind, Spot};
use super::stage::Stage;

/// No page has room for more of one kind of thing, and it bounds the time taken.
const MOST: usize = 400;
const MOST_LABELS: usize = 250;
/// The most points in a track or route.
const LONGEST: usize = 400;

pub struct Overlay {
    pub pieces: Vec<String>,
    /// Owns up to whatever was left out.
    pub apology: Option<String>,
}

/// A label that waits for room: its wordings, best first, and what it names.
struct Wanted<'a> {
    labels: Vec<Label>,
    thing: Rect,
    home: &'a [Point],
}

struct Draughtsman<'a> {
    stage: &'a Stage,
    room: Room,
    /// Lines and marks, which counters may cover.
    under: Vec<String>,
    counters: Vec<String>,
    wanted: Vec<Wanted<'a>>,
    undrawn: usize,
}

pub fn overlay<'a>(chart: &'a Chart, stage: &'a Stage, moment: Moment) -> Overlay {
    let mut hand = Draughtsman {
        stage,
        room: stage.room.clone(),
        under: Vec::new(),
        counters: Vec::new(),
        wanted: Vec::new(),
        undrawn: 0,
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
    let names = stage.names.iter().map(|(label, thing)| Wanted {
        labels: vec![label.clone()],
        thing: *thing,
        home: &[],
    });
    hand.wanted.extend(names);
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
        self.room.is_free(space.grown(-2.5)).then(|| {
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
            self.wanted.push(Wanted {
                labels: pile.labels().into(),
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
        let label =
            bold(18.0, Livery::of(approach.allegiance, 0).text).wrapped(&approach.label, 170.0, 3);
        self.wanted.push(Wanted {
            labels: vec![Label::new(label)],
            thing: space,
            home: site.home,
        });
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
            MarkKind::Held(_) => self.under.push(sign),
            _ => self.under.insert(0, sign),
        }
        let label = Label::new(italic(16.0, BLACK).wrapped(&mark.label, 170.0, 2));
        self.wanted.push(Wanted {
            labels: vec![label],
            thing: space,
            home: site.home,
        });
    }

    fn finish(mut self) -> Overlay {
        let (mut texts, mut unlettered) = (Vec::new(), self.stage.unlettered);
        self.wanted
            .retain(|wanted| wanted.labels.iter().any(|label| !label.is_empty()));
        for (
            n,
            Wanted {
                labels,
                thing,
                home,
            },
        ) in self.wanted.iter().enumerate()
        {
            let mut wordings = labels
                .iter()
                .filter(|label| !label.is_empty() && n < MOST_LABELS);
            match wordings.find_map(|label| self.room.letter(label, *thing, home)) {
                Some(lettered) => {
                    self.under.push(lettered.leader);
                    texts.push(lettered.text);
                }
                None => unlettered += 1,
            }
        }
        let lost = [(self.undrawn, "counter"), (unlettered, "label")]
            .into_iter()
            .filter(|&(count, _)| count > 0);
        let lost = lost
            .map(|(count, noun)| format!("{count} {noun}{}", if count > 1 { "s" } else { "" }))
            .join(" and ");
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
                texts,
            ]
            .concat(),
            apology: (!lost.is_empty()).then(|| format!("The map has no room for {lost}.")),
        }
    }
}
