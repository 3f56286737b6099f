//! Grows an outline round each district.
//!
//! Every point of the page goes to its nearest seed (a Voronoi diagram). Each
//! district has a seed at its middle and one towards each neighbour, so that
//! districts which border do touch; a ring of seeds offshore makes the coast.

use itertools::{Itertools, iproduct};

use super::layout::Border;
use crate::chart::draw::geometry::{Point, Rect, point, ripple, scatter};

/// A stretch of a district's edge, clockwise.
pub struct Edge {
    pub district: usize,
    /// `None` for the sea, or the edge of the page.
    pub beyond: Option<usize>,
    pub course: Vec<Point>,
}

#[derive(Clone, Copy)]
struct Seed {
    at: Point,
    district: Option<usize>,
}

/// Every district's edges. `spacing` is the usual distance between neighbours.
pub fn edges(
    hubs: &[Point],
    borders: &[Border],
    frame: Rect,
    spacing: f64,
    coast: bool,
) -> Vec<Edge> {
    let mut seeds = land(hubs, borders);
    let bounds = frame.grown(spacing * 0.2);
    if coast {
        seeds.extend(sea(&seeds, bounds, spacing));
    }
    seeds.sort_by(|a, b| a.at.x.total_cmp(&b.at.x));
    let mut edges = Vec::new();
    for (n, district) in seeds
        .iter()
        .enumerate()
        .filter_map(|(n, seed)| Some((n, seed.district?)))
    {
        for (&(from, beyond), &(to, _)) in cell(&seeds, n, bounds).iter().circular_tuple_windows() {
            if beyond != Some(district) && from.distance(to) > 1e-6 {
                edges.push(Edge {
                    district,
                    beyond,
                    course: weathered(from, to, spacing),
                });
            }
        }
    }
    edges
}

fn land(hubs: &[Point], borders: &[Border]) -> Vec<Seed> {
    let mut seeds = hubs
        .iter()
        .enumerate()
        .map(|(n, &at)| Seed {
            at,
            district: Some(n),
        })
        .collect_vec();
    for &(a, b) in borders.iter().take(hubs.len() * 4) {
        let pair = [(a, b), (b, a)].map(|(own, other)| Seed {
            at: hubs[own].towards(hubs[other], 0.34),
            district: Some(own),
        });
        // A seed that fell in a third district would make an enclave there.
        let reach = hubs[a].distance(hubs[b]) * 0.339;
        if pair
            .iter()
            .all(|seed| hubs.iter().all(|hub| hub.distance(seed.at) > reach))
        {
            seeds.extend(pair);
        }
    }
    seeds
}

fn sea(land: &[Seed], bounds: Rect, spacing: f64) -> Vec<Seed> {
    let (bounds, step) = (
        bounds.grown(spacing),
        (spacing / 2.6).max(bounds.size().x.max(bounds.size().y) / 60.0),
    );
    let steps = |length: f64| 0..=(length / step) as i64;
    let places = iproduct!(steps(bounds.size().x), steps(bounds.size().y))
        .map(|(x, y)| bounds.corner() + (point(x as f64, y as f64) + scatter(x, y) * 0.3) * step);
    let offshore = |at: &Point| {
        let nearest = land
            .iter()
            .map(|seed| seed.at.distance(*at))
            .fold(f64::INFINITY, f64::min);
        (0.98..1.8).contains(&(nearest / spacing))
    };
    places
        .filter(offshore)
        .map(|at| Seed { at, district: None })
        .collect()
}

/// The corners of the ground nearest one seed, each with whatever lies beyond
/// the side that starts there. Seeds are in order from west to east.
fn cell(seeds: &[Seed], own: usize, bounds: Rect) -> Vec<(Point, Option<usize>)> {
    let at = seeds[own].at;
    let mut corners = bounds.corners().map(|corner| (corner, None)).to_vec();
    let (west, east) = (seeds[..own].iter().rev(), seeds[own + 1..].iter());
    let mut reach = f64::INFINITY;
    for other in west.merge_by(east, |a, b| (a.at.x - at.x).abs() < (b.at.x - at.x).abs()) {
        if (other.at.x - at.x).abs() > reach {
            break;
        }
        if at.distance(other.at) < reach {
            corners = cut(&corners, at, *other);
            reach = 2.0
                * corners
                    .iter()
                    .map(|(corner, _)| corner.distance(at))
                    .fold(0.0, f64::max);
        }
    }
    corners
}

/// Cuts away what is nearer to `other` than to `at`.
fn cut(corners: &[(Point, Option<usize>)], at: Point, other: Seed) -> Vec<(Point, Option<usize>)> {
    let (halfway, outward) = (at.towards(other.at, 0.5), other.at - at);
    let mut kept = Vec::with_capacity(corners.len() + 1);
    for (n, &(from, beyond)) in corners.iter().enumerate() {
        let to = corners[(n + 1) % corners.len()].0;
        let (start, end) = ((from - halfway).dot(outward), (to - halfway).dot(outward));
        if start <= 0.0 {
            kept.push((from, beyond));
        }
        if (start <= 0.0) != (end <= 0.0) {
            kept.push((
                from.towards(to, start / (start - end)),
                if start <= 0.0 { other.district } else { beyond },
            ));
        }
    }
    kept
}

/// Makes a straight line wander. How far a point strays depends only on where
/// it is, so both sides of a border stray together.
fn weathered(from: Point, to: Point, spacing: f64) -> Vec<Point> {
    let (steps, scale) = (
        (from.distance(to) / 7.0).ceil().max(1.0),
        spacing.min(230.0),
    );
    let stray = |at: Point| {
        let waves = [(1.1, 0.075), (0.42, 0.07), (0.11, 0.02)];
        waves.iter().fold(at, |to, (length, height)| {
            to + ripple(at, scale * length) * (scale * height)
        })
    };
    (0..=steps as u32)
        .map(|step| stray(from.towards(to, f64::from(step) / steps)))
        .collect()
}

/// Joins courses end to start, into as few as it can.
pub fn joined<'a>(courses: impl IntoIterator<Item = &'a Vec<Point>>) -> Vec<Vec<Point>> {
    let mut loose = courses.into_iter().collect_vec();
    let meet = |end: Option<&Point>, start: Option<&Point>| {
        end.zip(start).is_some_and(|(a, b)| a.distance(*b) < 1e-3)
    };
    let mut whole = Vec::new();
    while let Some(mut course) = loose.pop().cloned() {
        while let Some(next) = loose
            .iter()
            .position(|next| meet(course.last(), next.first()))
        {
            course.extend(loose.swap_remove(next).iter().skip(1));
        }
        while let Some(before) = loose
            .iter()
            .position(|before| meet(before.last(), course.first()))
        {
            course.splice(..1, loose.swap_remove(before).iter().copied());
        }
        whole.push(course);
    }
    whole
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_district_is_one_region_round_its_own_middle() {
        let hubs = [
            point(200.0, 200.0),
            point(400.0, 220.0),
            point(290.0, 380.0),
        ];
        let edges = edges(
            &hubs,
            &[(0, 1), (0, 2), (1, 2)],
            Rect::square(point(300.0, 300.0), 600.0),
            200.0,
            true,
        );
        for (district, hub) in hubs.iter().enumerate() {
            let outlines = joined(
                edges
                    .iter()
                    .filter(|edge| edge.district == district)
                    .map(|edge| &edge.course),
            );
            assert_eq!(outlines.len(), 1);
            assert_eq!(
                hubs.iter()
                    .filter(|at| at.inside(&outlines[0]))
                    .collect_vec(),
                [hub]
            );
        }
    }
}
