//! Finds room for counters and labels, so that none lies on another.

use super::geometry::{Point, Rect, point};
use super::ink::PAPER;
use super::lettering::Label;
use super::pen::{Path, line};

/// How far from its thing a label may stand, nearest first.
const GAPS: [f64; 8] = [2.0, 9.0, 20.0, 36.0, 58.0, 86.0, 120.0, 165.0];
/// Any further off, and a line must lead to it.
const TOUCHING: f64 = 10.5;
/// The distance that is as bad as saying less.
const TERSER: f64 = 42.0;

/// The sides of a thing, best first; 1 is clear of it and 0 is centred on it.
const SIDES: [(f64, f64); 16] = [
    (0.0, 1.0),
    (1.0, 0.0),
    (0.0, -1.0),
    (-1.0, 0.0),
    (0.5, 1.0),
    (-0.5, 1.0),
    (0.5, -1.0),
    (-0.5, -1.0),
    (1.0, 0.55),
    (1.0, -0.55),
    (-1.0, 0.55),
    (-1.0, -0.55),
    (1.0, 1.0),
    (1.0, -1.0),
    (-1.0, 1.0),
    (-1.0, -1.0),
];

#[derive(Clone, Default)]
pub struct Room {
    bounds: Rect,
    taken: Vec<Rect>,
    /// Things better left in sight, each with the distance worth going to do so.
    shunned: Vec<(Rect, f64)>,
}

impl Room {
    pub fn new(bounds: Rect) -> Self {
        Self {
            bounds,
            ..Self::default()
        }
    }

    pub fn take(&mut self, space: Rect) {
        self.taken.push(space);
    }

    pub fn shun(&mut self, space: Rect, worth: f64) {
        // On a map so crowded, labels have no choice of ground anyway.
        if self.shunned.len() < 1500 {
            self.shunned.push((space, worth));
        }
    }

    pub fn shun_line(&mut self, from: Point, to: Point, worth: f64) {
        let steps = (from.distance(to) / 16.0).ceil().min(40.0);
        for step in 0..steps as u32 {
            self.shun(
                Rect::square(from.towards(to, (f64::from(step) + 0.5) / steps), 6.0),
                worth,
            );
        }
    }

    pub fn is_free(&self, space: Rect) -> bool {
        !self.taken.iter().any(|taken| taken.overlaps(&space))
    }

    /// Free, and with nothing on it that is better left in sight.
    pub fn is_bare(&self, space: Rect) -> bool {
        self.is_free(space) && !self.shunned.iter().any(|(it, _)| it.overlaps(&space))
    }

    /// Takes the best free space beside `thing`, inside `home` if it can.
    pub fn beside(&mut self, thing: Rect, size: Point, home: &[Point]) -> Option<Rect> {
        let (_, space) = self.best(thing, size, home)?;
        self.take(space);
        Some(space)
    }

    /// That space, and its cost: its distance, and whatever else is wrong with it.
    fn best(&self, thing: Rect, size: Point, home: &[Point]) -> Option<(f64, Rect)> {
        if size.x > self.bounds.size().x || size.y > self.bounds.size().y {
            return None;
        }
        let reach = (thing.size() + size) * 0.5;
        let mut best: Option<(f64, Rect)> = None;
        for gap in GAPS {
            for (rank, (x, y)) in SIDES.into_iter().enumerate() {
                let mut cost = gap + rank as f64 * 0.6 + if gap > TOUCHING { 12.0 } else { 0.0 };
                if best.is_some_and(|(least, _)| least <= cost) {
                    break;
                }
                let centre = thing.centre() + point(x * (reach.x + gap), y * (reach.y + gap));
                let space = Rect::around(centre, size).within(self.bounds);
                if space.overlaps(&thing) || !self.is_free(space.grown(1.5)) {
                    continue;
                }
                cost += self.harm(space, thing, home);
                if best.is_none_or(|(least, _)| cost < least) {
                    best = Some((cost, space));
                }
            }
        }
        best
    }

    /// What counts against a free space: hiding things, straying from home,
    /// and seeming to belong to something else.
    fn harm(&self, space: Rect, thing: Rect, home: &[Point]) -> f64 {
        let hidden = self.shunned.iter().filter(|(it, _)| it.overlaps(&space));
        let strayed = space
            .corners()
            .into_iter()
            .filter(|at| !home.is_empty() && !at.inside(home));
        let near = space.grown(7.0);
        let (from, to) = leader(thing, space);
        let crossed = |it: &Rect| {
            [0.25, 0.5, 0.75]
                .iter()
                .any(|&share| it.overlaps(&Rect::square(from.towards(to, share), 1.0)))
        };
        let others = self.taken.iter().filter(|it| **it != thing);
        hidden.map(|(_, worth)| worth).sum::<f64>()
            + strayed.count() as f64 * 9.0
            + others
                .map(|it| {
                    if crossed(it) {
                        40.0
                    } else if it.overlaps(&near) {
                        4.0
                    } else {
                        0.0
                    }
                })
                .sum::<f64>()
    }

    /// Which of several things a label would stand best beside; the first, if there is little in it.
    pub fn handiest(&self, things: &[Rect], size: Point) -> Option<Rect> {
        let cost = |n: usize, thing| Some(self.best(thing, size, &[])?.0 + n as f64 * 3.0);
        let costs = things
            .iter()
            .enumerate()
            .filter_map(|(n, &thing)| Some((cost(n, thing)?, thing)));
        costs
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, thing)| thing)
    }

    /// Letters one of a thing's `wordings` beside it, if there is room. They
    /// come fullest first, and a fuller one is worth a somewhat worse place.
    pub fn letter(&mut self, wordings: &[Label], thing: Rect, home: &[Point]) -> Option<Lettered> {
        // A counter that stands on the thing is now the thing to be beside.
        let cover = self
            .taken
            .iter()
            .find(|taken| taken.holds(thing.centre()) && taken.size().x < 60.0);
        let thing = cover
            .filter(|cover| cover.size().x > thing.size().x)
            .copied()
            .unwrap_or(thing);
        let mut best: Option<(f64, Rect, usize, &Label)> = None;
        for (wording, label) in wordings
            .iter()
            .enumerate()
            .filter(|(_, label)| !label.is_empty())
        {
            let loss = wording as f64 * TERSER;
            let is_better = |cost: f64| best.is_none_or(|(least, ..)| cost + loss < least);
            if is_better(0.0)
                && let Some((cost, space)) = self.best(thing, label.size(), home)
                && is_better(cost)
            {
                best = Some((cost + loss, space, wording, label));
            }
        }
        let (_, space, wording, label) = best?;
        self.take(space);
        let (from, to) = leader(thing, space);
        let mut lead = Path::new();
        if from.distance(to) > TOUCHING {
            lead.through(&[from, to]);
            self.shun_line(from, to, 20.0);
        }
        let leader = lead.draw(line(PAPER, 4.0)) + &lead.draw(line(label.ink(), 1.5));
        Some(Lettered {
            wording,
            leader,
            text: label.draw(space, thing),
        })
    }
}

pub struct Lettered {
    pub wording: usize,
    /// Goes under every counter and label.
    pub leader: String,
    pub text: String,
}

/// The shortest line from a thing to its label.
fn leader(thing: Rect, label: Rect) -> (Point, Point) {
    let to = label.nearest(thing.centre());
    (thing.nearest(to), to)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn spaces_round_one_thing_never_overlap_or_leave_the_map() {
        let bounds = Rect::new(point(0.0, 0.0), point(400.0, 300.0));
        let mut room = Room::new(bounds);
        let thing = Rect::square(point(20.0, 20.0), 30.0);
        let spaces = (0..99)
            .filter_map(|_| room.beside(thing, point(80.0, 20.0), &[]))
            .collect_vec();
        assert!((8..99).contains(&spaces.len()));
        assert!(spaces.iter().all(|space| space.within(bounds) == *space));
        assert!(
            spaces
                .iter()
                .enumerate()
                .all(|(n, a)| spaces[..n].iter().all(|b| !a.overlaps(b)))
        );
    }
}
