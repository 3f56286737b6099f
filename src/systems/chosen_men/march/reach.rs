//! Everywhere that a force can get to in what is left of one move.

use super::{Pace, Stride};
use crate::board::Cell;
use crate::systems::chosen_men::setting::Setting;

pub struct Reach(Vec<Stop>);

/// A square where the move could end.
#[derive(Clone, Copy)]
pub struct Stop {
    pub at: Cell,
    pub stride: Stride,
    /// How far the way here strays from the line that the force would like to keep.
    pub straying: u64,
    previous: usize,
}

impl Reach {
    /// `stray` measures a square's distance from the wanted line, or bars the square.
    pub fn new(
        setting: &Setting,
        from: Cell,
        stride: Stride,
        pace: Pace,
        stray: impl Fn(Cell) -> Option<u64>,
    ) -> Self {
        let (board, going) = (&setting.board, setting.going());
        let radius = i32::from(pace.rate(stride).saturating_sub(stride.steps));
        let side = 2 * radius + 1;
        // A square has two stops, as reaching it by road may allow more steps. 0 marks none yet.
        let mut found = vec![0u16; (2 * side * side) as usize];
        let mut stops = Vec::with_capacity(found.len() / 2);
        stops.push(Stop {
            at: from,
            stride,
            straying: 0,
            previous: 0,
        });
        let mut previous = 0;
        while let Some(&here) = stops.get(previous) {
            let has_steps_left = here.stride.steps < pace.rate(here.stride);
            for at in going.onward(board, here.at).take_while(|_| has_steps_left) {
                let stride = here.stride.after(board, at);
                if at == from || !stride.fits(pace) {
                    continue;
                }
                let (south, east) = from.towards(at);
                let square = (south + radius) * side + east + radius;
                let slot = &mut found[2 * square as usize + usize::from(stride.by_road)];
                let rival: Option<&Stop> = stops.get(usize::from(*slot)).filter(|_| *slot > 0);
                if rival.is_some_and(|rival| rival.stride.steps < stride.steps) {
                    continue;
                }
                let Some(aside) = stray(at) else { continue };
                let stop = Stop {
                    at,
                    stride,
                    straying: here.straying + aside,
                    previous,
                };
                match rival {
                    Some(rival) if rival.straying <= stop.straying => {}
                    Some(_) => stops[usize::from(*slot)] = stop,
                    None => {
                        *slot = stops.len() as u16;
                        stops.push(stop);
                    }
                }
            }
            previous += 1;
        }
        Self(stops)
    }

    /// The stop with the least `rank`, standing still included, and the steps to it.
    pub fn best<K: Ord>(&self, rank: impl Fn(&Stop) -> K) -> (Stop, Vec<Cell>) {
        let best = self
            .0
            .iter()
            .min_by_key(|stop| rank(stop))
            .unwrap_or(&self.0[0]);
        let mut steps = Vec::new();
        let mut stop = best;
        while stop.stride.steps > self.0[0].stride.steps {
            steps.push(stop.at);
            stop = &self.0[stop.previous];
        }
        steps.reverse();
        (*best, steps)
    }
}
