//! Settles where each district lies on the page, and what shape it has.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::layout::{self, Border};
use super::regions;
use crate::chart::draw::geometry::{Point, Rect, point, scatter};
use crate::chart::ground::{District, Districts};
use crate::chart::legend::{HEADING, MARGIN};
use crate::chart::model::Spot;
use crate::chart::stage::{SMALL_PAGE, Site, Sites};

/// No page can show more.
const MOST_DISTRICTS: usize = 600;

pub struct Survey {
    numbers: BTreeMap<String, usize>,
    pub page: f64,
    pub frame: Rect,
    /// The usual distance between neighbours.
    pub spacing: f64,
    /// The middle of each district.
    pub hubs: Vec<Point>,
    /// Each district's outline, with any of its holes and islands after it.
    pub outlines: Vec<Vec<Vec<Point>>>,
    /// Where two districts touch, unless their outlines were given.
    pub frontiers: BTreeMap<Border, Vec<Vec<Point>>>,
    pub shores: Vec<Vec<Point>>,
    pub borders: BTreeSet<Border>,
    pub roads: BTreeSet<Border>,
    pub has_coast: bool,
}

impl Sites for Survey {
    fn site(&self, spot: &Spot) -> Option<Site<'_>> {
        let Spot::District(name) = spot else {
            return None;
        };
        let number = *self.numbers.get(name)?;
        let (at, home) = (self.hubs[number], self.home(number));
        Some(Site {
            at,
            home,
            bounds: Rect::square(at, self.spacing),
        })
    }
}

fn finite(&(x, y): &(f32, f32)) -> Option<Point> {
    (x.is_finite() && y.is_finite()).then(|| point(x.into(), y.into()))
}

fn given_outline(district: &District) -> Vec<Point> {
    let outline = district
        .outline
        .iter()
        .filter_map(finite)
        .take(2000)
        .collect_vec();
    if outline.len() < 3 {
        Vec::new()
    } else {
        outline
    }
}

fn given_position(district: &District) -> Option<Point> {
    let outline = given_outline(district);
    let middle = (!outline.is_empty()).then(|| Rect::bounding(outline).centre());
    district.position.as_ref().and_then(finite).or(middle)
}

/// The middling distance from a district to its nearest fellows.
fn spacing(hubs: &[Point]) -> Option<f64> {
    let near = |at: &Point| {
        let nearest = hubs
            .iter()
            .map(|other| other.distance(*at))
            .filter(|&apart| apart > 0.0)
            .k_smallest_by(2, f64::total_cmp);
        nearest.reduce(|first, second| (first + second.min(first * 1.5)) / 2.0)
    };
    let distances = hubs
        .iter()
        .filter_map(near)
        .sorted_by(f64::total_cmp)
        .collect_vec();
    distances.get(distances.len() / 2).copied()
}

impl Survey {
    /// `scan` is the size of the referee's own map, if he has one.
    pub fn new(country: &Districts, scan: Option<Point>) -> Self {
        let districts = &country.districts[..country.districts.len().min(MOST_DISTRICTS)];
        let numbers: BTreeMap<_, _> = districts
            .iter()
            .enumerate()
            .map(|(n, it)| (it.name.clone(), n))
            .collect();
        let pairs = |names: &[(String, String)]| -> BTreeSet<Border> {
            let known = names
                .iter()
                .filter_map(|(a, b)| numbers.get(a).zip(numbers.get(b)));
            known
                .filter(|(a, b)| a != b)
                .map(|(&a, &b)| (a.min(b), a.max(b)))
                .take(MOST_DISTRICTS * 10)
                .collect()
        };
        let roads = pairs(&country.roads);
        let borders = &pairs(&country.borders) | &roads;
        let links = borders.iter().copied().collect_vec();

        let given = districts.iter().map(given_position).collect_vec();
        let places = layout::positions(&given, &links);
        let outlines = districts.iter().map(given_outline).collect_vec();
        let all_outlined = outlines.iter().all(|outline| !outline.is_empty());
        let (area, shape) = match scan {
            Some(size) if given.iter().any(Option::is_some) => {
                (Rect::new(Point::default(), point(100.0, 100.0)), size)
            }
            _ => {
                let area =
                    surroundings(&places, &outlines, if country.inland { 0.5 } else { 0.78 });
                (area, scan.unwrap_or(area.size()))
            }
        };
        let (page, frame) = framed(shape, districts.len(), scan.is_none() && !all_outlined);
        let on_page = |at: &Point| {
            let share = point(
                (at.x - area.left) / area.size().x,
                (at.y - area.top) / area.size().y,
            );
            frame
                .nearest(frame.corner() + point(share.x * frame.size().x, share.y * frame.size().y))
        };
        // A hair's nudge parts districts that were given the same position.
        let hubs = places
            .iter()
            .enumerate()
            .map(|(n, at)| on_page(at) + scatter(n as i64, 0) * 0.3)
            .collect_vec();
        let spacing = spacing(&hubs).unwrap_or(400.0).max(20.0);

        let has_coast = !country.inland && scan.is_none();
        let edges = if all_outlined {
            Vec::new()
        } else {
            regions::edges(&hubs, &links, frame, spacing, has_coast)
        };
        let by_district = edges.iter().into_group_map_by(|edge| edge.district);
        let outline_of = |(n, given): (usize, &Vec<Point>)| match by_district.get(&n) {
            Some(edges) if given.is_empty() => {
                let mut outlines = regions::joined(edges.iter().map(|edge| &edge.course));
                outlines.sort_by_key(|outline| !hubs[n].inside(outline));
                outlines
            }
            _ => vec![given.iter().map(on_page).collect()],
        };
        let mut frontiers: BTreeMap<Border, Vec<Vec<Point>>> = BTreeMap::new();
        for edge in edges
            .iter()
            .filter(|edge| outlines[edge.district].is_empty())
        {
            if let Some(beyond) = edge
                .beyond
                .filter(|&beyond| edge.district < beyond && outlines[beyond].is_empty())
            {
                frontiers
                    .entry((edge.district, beyond))
                    .or_default()
                    .push(edge.course.clone());
            }
        }
        frontiers
            .values_mut()
            .for_each(|courses| *courses = regions::joined(&*courses));
        let shores = edges
            .iter()
            .filter(|edge| edge.beyond.is_none() && outlines[edge.district].is_empty());
        let shores = regions::joined(shores.map(|edge| &edge.course));
        let outlines = outlines.iter().enumerate().map(outline_of).collect();
        Self {
            numbers,
            page,
            frame,
            spacing,
            hubs,
            outlines,
            frontiers,
            shores,
            borders,
            roads,
            has_coast,
        }
    }

    pub fn home(&self, district: usize) -> &[Point] {
        self.outlines[district].first().map_or(&[], Vec::as_slice)
    }

    /// Whether two districts share enough of an edge to be seen to touch.
    pub fn touch(&self, pair: Border) -> bool {
        let courses = self.frontiers.get(&pair).into_iter().flatten();
        let length: f64 = courses
            .flat_map(|course| course.iter().tuple_windows())
            .map(|(a, b): (&Point, _)| a.distance(*b))
            .sum();
        length > self.spacing * 0.06
    }
}

/// The part of the author's plane that is shown: the districts, and a `rim`
/// of so many districts' widths.
fn surroundings(places: &[Point], outlines: &[Vec<Point>], rim: f64) -> Rect {
    let rim = spacing(places).unwrap_or(1.0) * rim;
    let corners = places
        .iter()
        .zip(outlines)
        .flat_map(|(&at, outline)| match outline[..] {
            [] => Rect::square(at, rim * 2.0).corners(),
            _ => Rect::bounding(outline.iter().copied().chain([at])).corners(),
        });
    let area = Rect::bounding(corners);
    let longest = area.size().x.max(area.size().y);
    let least = if longest > 0.0 { longest * 0.4 } else { 1.0 };
    let rim = if outlines.iter().all(Vec::is_empty) {
        0.0
    } else {
        longest * 0.03
    };
    Rect::around(
        area.centre(),
        point(area.size().x.max(least), area.size().y.max(least)),
    )
    .grown(rim)
}

/// The page's width and its frame, for a map of the given shape. One that may
/// be stretched is made deep enough for each district to hold its name.
fn framed(shape: Point, districts: usize, may_stretch: bool) -> (f64, Rect) {
    let page = ((districts as f64).sqrt() * 205.0)
        .clamp(SMALL_PAGE, 1700.0)
        .round();
    let width = page - 2.0 * MARGIN - 8.0;
    let mut height = width * shape.y / shape.x;
    if may_stretch {
        height = height.max((districts as f64 * 38_000.0 / width).min(height * 1.45));
    }
    let size = point(width, height.max(120.0)) * (width * 1.25 / height).clamp(0.3, 1.0);
    let size = point(size.x, size.y.min(width * 1.25));
    (
        page,
        Rect::new(point((page - size.x) / 2.0, HEADING + 10.0), size),
    )
}
