//! Finds positions for districts from their borders alone.
//!
//! Stress majorisation: each district is moved, again and again, to where its
//! distance from every other best matches the number of borders between them.

use std::collections::VecDeque;

use itertools::Itertools;

use crate::chart::draw::geometry::{ORIGIN, Point, Rect, point, scatter};

pub type Border = (usize, usize);

/// How many pairs of districts may be weighed in all, which bounds the time.
const EFFORT: usize = 400_000;
const ROUNDS: usize = 60;

/// A position for every district. Those that are `given` one keep it.
pub fn positions(given: &[Option<Point>], borders: &[Border]) -> Vec<Point> {
    let pinned = given.iter().flatten().copied().collect_vec();
    if pinned.len() == given.len() {
        return pinned;
    }
    let mut apart = crossings_between(given.len(), borders);
    if !pinned.is_empty() {
        return round_pinned(given, &apart, borders);
    }
    let straight = best(&apart, borders);
    let size = Rect::bounding(straight.iter().copied()).size();
    if given.len() < 6 || size.x < size.y * 3.5 {
        return straight;
    }
    // A long chain is curled up, by drawing its far ends together.
    apart
        .iter_mut()
        .flatten()
        .for_each(|steps| *steps = (*steps * steps.sqrt()).sqrt());
    best(&apart, borders)
}

/// The fewest borders between each two districts. Islands lie just beyond reach.
fn crossings_between(count: usize, borders: &[Border]) -> Vec<Vec<f64>> {
    let mut neighbours = vec![Vec::new(); count];
    for &(a, b) in borders {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let from = |start: usize| {
        let mut steps = vec![None; count];
        let mut queue = VecDeque::from([(start, 0_u32)]);
        steps[start] = Some(0);
        while let Some((at, so_far)) = queue.pop_front() {
            for &next in &neighbours[at] {
                if steps[next].is_none() {
                    steps[next] = Some(so_far + 1);
                    queue.push_back((next, so_far + 1));
                }
            }
        }
        steps
    };
    let steps = (0..count).map(from).collect_vec();
    let beyond = steps
        .iter()
        .flatten()
        .flatten()
        .max()
        .map_or(1.0, |&most| f64::from(most) * 0.6 + 1.5);
    steps
        .iter()
        .map(|row| {
            row.iter()
                .map(|steps| steps.map_or(beyond, f64::from))
                .collect()
        })
        .collect()
}

/// Of several starts, the one that ends with the fewest borders crossing.
fn best(apart: &[Vec<f64>], borders: &[Border]) -> Vec<Point> {
    let tries = (EFFORT / (apart.len().pow(2) * ROUNDS)).clamp(1, 6);
    let free = vec![None; apart.len()];
    let layouts = (0..tries).map(|attempt| relaxed(first_guess(apart, attempt), apart, &free));
    let fault = |layout: &Vec<Point>| {
        if tries > 1 {
            (tangles(layout, borders), stress(layout, apart) as u64)
        } else {
            (0, 0)
        }
    };
    levelled(&layouts.min_by_key(fault).unwrap_or_default())
}

/// Measures each district from two pairs of far-apart ones.
fn first_guess(apart: &[Vec<f64>], attempt: usize) -> Vec<Point> {
    let count = apart.len();
    let furthest = |by: &dyn Fn(usize) -> f64| {
        (0..count)
            .max_by(|&a, &b| by(a).total_cmp(&by(b)))
            .unwrap_or(0)
    };
    let west = furthest(&|n| apart[attempt * 7 % count][n]);
    let east = furthest(&|n| apart[west][n]);
    let north = furthest(&|n| apart[west][n].min(apart[east][n]));
    let south = furthest(&|n| apart[north][n] - (apart[west][n] - apart[east][n]).abs());
    let guess = |n: usize| {
        let measured = point(
            apart[west][n] - apart[east][n],
            apart[north][n] - apart[south][n],
        ) * 0.5;
        measured + scatter(n as i64, attempt as i64) * (0.2 + attempt as f64 * 0.4)
    };
    (0..count).map(guess).collect()
}

fn relaxed(mut layout: Vec<Point>, apart: &[Vec<f64>], pinned: &[Option<Point>]) -> Vec<Point> {
    for _ in 0..(EFFORT / layout.len().pow(2)).clamp(4, ROUNDS) {
        for n in (0..layout.len()).filter(|&n| pinned[n].is_none()) {
            let (at, mut sum, mut weights) = (layout[n], ORIGIN, 0.0);
            for (other, &wanted) in layout.iter().zip(&apart[n]) {
                if wanted > 0.0 {
                    let (weight, stretch) = (
                        1.0 / (wanted * wanted),
                        wanted / at.distance(*other).max(1e-9),
                    );
                    sum.x += (other.x + (at.x - other.x) * stretch) * weight;
                    sum.y += (other.y + (at.y - other.y) * stretch) * weight;
                    weights += weight;
                }
            }
            if weights > 0.0 {
                layout[n] = sum * (1.0 / weights);
            }
        }
    }
    layout
}

fn round_pinned(given: &[Option<Point>], apart: &[Vec<f64>], borders: &[Border]) -> Vec<Point> {
    // The author's unit is unknown, so it is found from the districts he placed.
    let pinned = given
        .iter()
        .enumerate()
        .filter_map(|(n, at)| Some((n, (*at)?)))
        .collect_vec();
    let pairs = pinned
        .iter()
        .cartesian_product(&pinned)
        .filter(|((a, _), (b, _))| a < b);
    let (length, steps) = pairs.fold((0.0, 0.0), |(length, steps), ((a, from), (b, to))| {
        (length + from.distance(*to), steps + apart[*a][*b])
    });
    let unit = if length > 0.0 { length / steps } else { 15.0 };
    let start = |n: usize| {
        let nearest = pinned
            .iter()
            .min_by(|(a, _), (b, _)| apart[n][*a].total_cmp(&apart[n][*b]));
        let (steps, near) = nearest.map_or((0.0, ORIGIN), |&(other, at)| (apart[n][other], at));
        near * (1.0 / unit) + scatter(n as i64, borders.len() as i64) * (steps * 0.5)
    };
    let layout = relaxed((0..given.len()).map(start).collect(), apart, given);
    layout
        .into_iter()
        .zip(given)
        .map(|(found, given)| given.unwrap_or(found * unit))
        .collect()
}

fn stress(layout: &[Point], apart: &[Vec<f64>]) -> f64 {
    let pairs = layout.iter().zip(apart).flat_map(|(a, row)| {
        layout
            .iter()
            .zip(row)
            .map(move |(b, &wanted)| (a.distance(*b), wanted))
    });
    pairs
        .filter(|&(_, wanted)| wanted > 0.0)
        .map(|(got, wanted)| 100.0 * (got / wanted - 1.0) * (got / wanted - 1.0))
        .sum()
}

/// How many pairs of borders cross.
fn tangles(layout: &[Point], borders: &[Border]) -> usize {
    let parts = |(a, b): Border, (c, d): Border| {
        let side = |n: usize| (layout[b] - layout[a]).across().dot(layout[n] - layout[a]);
        side(c) * side(d) < -1e-9
    };
    let pairs = borders
        .iter()
        .enumerate()
        .flat_map(|(n, &a)| borders[..n].iter().map(move |&b| (a, b)));
    pairs.filter(|&(a, b)| parts(a, b) && parts(b, a)).count()
}

/// Turned to lie along the page, with the first district towards the south-west.
fn levelled(layout: &[Point]) -> Vec<Point> {
    let middle = layout.iter().fold(ORIGIN, |sum, &at| sum + at) * (1.0 / layout.len() as f64);
    let mut along = point(0.8, 0.6);
    for _ in 0..20 {
        along = layout
            .iter()
            .fold(ORIGIN, |sum, &at| {
                sum + (at - middle) * (at - middle).dot(along)
            })
            .unit();
    }
    let turned = layout
        .iter()
        .map(|&at| point((at - middle).dot(along), (at - middle).dot(along.across())))
        .collect_vec();
    let flip = turned
        .first()
        .map_or(ORIGIN, |first| point(-first.x.signum(), first.y.signum()));
    turned
        .into_iter()
        .map(|at| point(at.x * flip.x, at.y * flip.y))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chequerboard_of_districts_is_laid_out_untangled() {
        let across = (0..24).filter(|n| n % 6 < 5).map(|n| (n, n + 1));
        let borders = across.chain((0..18).map(|n| (n, n + 6))).collect_vec();
        let layout = positions(&[None; 24], &borders);
        assert_eq!(tangles(&layout, &borders), 0);
        assert!(
            borders
                .iter()
                .all(|&(a, b)| (0.8..1.5).contains(&layout[a].distance(layout[b])))
        );
    }

    #[test]
    fn a_district_without_a_position_goes_between_its_neighbours() {
        let (west, east) = (point(0.0, 0.0), point(200.0, 0.0));
        let layout = positions(&[Some(west), None, Some(east)], &[(0, 1), (1, 2)]);
        assert_eq!((layout[0], layout[2]), (west, east));
        assert!(layout[1].distance(point(100.0, 0.0)) < 20.0);
    }
}
