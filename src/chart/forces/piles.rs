//! Counters of one side that share a place are stacked under one label.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Livery, Moment};
use crate::chart::draw::geometry::{Point, Rect, point};
use crate::chart::draw::lettering::{Label, WIDEST_LABEL, bold, italic, roman};
use crate::chart::model::Counter;
use crate::chart::stage::{Site, Stage};
use crate::prose::count;

/// How far each counter of a stack shows behind the one before.
const STAGGER: Point = point(4.5, -4.5);
const MOST_NAMED: usize = 4;

pub struct Pile<'a> {
    pub site: Site<'a>,
    top: &'a Counter,
    under: Vec<&'a Counter>,
    moment: Moment,
}

/// The piles on the picture, fresh reports before stale ones.
pub fn piles<'a>(counters: &'a [Counter], stage: &'a Stage, moment: Moment) -> Vec<Pile<'a>> {
    let mut piles: Vec<Pile> = Vec::new();
    let mut found = BTreeMap::new();
    for counter in counters.iter().sorted_by_key(|counter| counter.age) {
        let Some(spot) = moment.place(counter) else {
            continue;
        };
        let Some(site) = stage.sites.site(spot) else {
            continue;
        };
        let pile = *found
            .entry((spot, counter.allegiance, counter.age > 0))
            .or_insert(piles.len());
        match piles.get_mut(pile) {
            Some(pile) => pile.under.push(counter),
            None => piles.push(Pile {
                site,
                top: counter,
                under: Vec::new(),
                moment,
            }),
        }
    }
    piles
}

impl Pile<'_> {
    pub fn count(&self) -> usize {
        1 + self.under.len()
    }

    pub fn is_stale(&self) -> bool {
        self.top.age > 0
    }

    pub fn livery(&self) -> Livery {
        Livery::of(self.top.allegiance, self.top.age)
    }

    pub fn size(&self, width: f64) -> Point {
        self.livery().size(width) + point(1.0, 1.0) * (STAGGER.x * f64::from(self.depth()))
    }

    /// How many counters show behind the top one.
    fn depth(&self) -> u8 {
        self.under.len().min(2) as u8
    }

    pub fn draw(&self, space: Rect, width: f64) -> String {
        let (livery, depth) = (self.livery(), self.depth());
        let at = space.centre() - STAGGER * (f64::from(depth) / 2.0);
        let behind = (1..=depth)
            .rev()
            .map(|n| livery.blank(at + STAGGER * f64::from(n), width));
        behind
            .chain([livery.counter(self.top.arm, at, width)])
            .collect()
    }

    /// Strength, wagons and note. They are as at the turn's end, so earlier in
    /// a march they are left unsaid.
    fn particulars(&self, counter: &Counter) -> [String; 2] {
        let marching = self.moment != Moment::End
            && counter.shown.until.is_none()
            && !counter.track.is_empty();
        if marching && !counter.label.is_empty() {
            return Default::default();
        }
        let wagons = match counter.wagons {
            0 => String::new(),
            wagons => count(wagons, "wagon", "wagons"),
        };
        [listed([&counter.strength, &wagons]), counter.note.clone()]
    }

    fn all(&self) -> impl Iterator<Item = &Counter> {
        [self.top].into_iter().chain(self.under.iter().copied())
    }

    /// The label in full, then one of names alone. `size` is that of the names.
    pub fn labels(&self, size: f64) -> Vec<Label> {
        let ink = self.livery().text;
        let named = if self.count() > MOST_NAMED {
            MOST_NAMED - 1
        } else {
            MOST_NAMED
        };
        let more = self.count().saturating_sub(named);
        let more = (more > 0)
            .then(|| italic(size - 2.5, ink).line(&format!("and {more} more"), WIDEST_LABEL));
        let name = |counter: &Counter| bold(size, ink).line(&counter.label, WIDEST_LABEL);
        let detail = |text: &str| roman(size - 2.5, ink).wrapped(text, 190.0, 2);
        let entry = |counter: &Counter| {
            let [strength, note] = self.particulars(counter);
            let lines = match self.count() {
                1 => [
                    detail(&strength),
                    italic(size - 3.5, ink).wrapped(&note, 190.0, 2),
                ]
                .concat(),
                2 => vec![roman(size - 2.5, ink).line(&listed([&strength, &note]), WIDEST_LABEL)],
                _ if counter.label.is_empty() => detail(&strength),
                _ => Vec::new(),
            };
            [name(counter)].into_iter().chain(lines)
        };
        vec![
            Label::new(self.all().take(named).flat_map(entry).chain(more.clone())),
            Label::new(self.all().take(named).map(name).chain(more)),
        ]
    }

    /// What the label says, as a footnote for where it will not fit.
    pub fn footnote(&self) -> String {
        let entry = |counter: &Counter| {
            let [strength, note] = self.particulars(counter);
            listed([&counter.label, &listed([&strength, &note])])
        };
        let more =
            (self.count() > MOST_NAMED).then(|| format!("and {} more", self.count() - MOST_NAMED));
        self.all()
            .take(MOST_NAMED)
            .map(entry)
            .filter(|entry| !entry.is_empty())
            .chain(more)
            .join("; ")
    }
}

fn listed(parts: [&String; 2]) -> String {
    parts.iter().filter(|part| !part.is_empty()).join(", ")
}
