//! Whole campaigns between built-in commanders, in memory.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use rayon::prelude::*;
use serde::Serialize;

use crate::chart::graph::{Bar, Graph, Line, Panel};
use crate::engine::{Fault, Opening, Phase, Play, RealDice, Rulings, Seed, Settled};
use crate::orders::Source;
use crate::prose;

const UNFINISHED: &str = "unfinished";
/// Games are added up in batches of a fixed size, so that no sum depends on the number of threads.
const BATCH: u32 = 16;
/// The normal deviate of a 95% interval.
const Z: f64 = 1.959_964;

#[derive(Serialize)]
pub struct Simulation {
    pub campaign: String,
    pub games: u32,
    /// How many games came to each outcome, `unfinished` among them.
    verdicts: BTreeMap<String, u32>,
    pub shares: BTreeMap<String, Share>,
    /// The mean of each of the system's figures after each turn, over the games that got so far.
    pub measures: BTreeMap<&'static str, Vec<f64>>,
    #[serde(skip)]
    turn_word: String,
}

/// A share of the games, with its 95% Wilson interval.
#[derive(Clone, Copy, Serialize)]
pub struct Share {
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Default)]
struct Tally {
    verdicts: BTreeMap<String, u32>,
    /// For each turn, a sum and the number of games in it.
    measures: BTreeMap<&'static str, Vec<(f64, u32)>>,
}

/// Plays `games` campaigns of at most `turns` turns. `progress` hears how many more are done.
pub fn simulate(
    opening: &Opening,
    seed: &Seed,
    games: u32,
    turns: u32,
    progress: &(dyn Fn(u32) + Sync),
) -> Result<Simulation> {
    let batch = |batch: u32| {
        let (first, mut tally) = (batch * BATCH, Tally::default());
        let size = BATCH.min(games - first);
        (first..first + size).try_for_each(|number| {
            tally.play(opening, seed.derive(&format!("game {number}")), turns)
        })?;
        progress(size);
        Ok(tally)
    };
    let refused = |fault: Fault| anyhow!("a simulated game was refused: {fault:?}");
    let batches: Vec<Tally> = (0..games.div_ceil(BATCH))
        .into_par_iter()
        .map(batch)
        .collect::<Result<_, Fault>>()
        .map_err(refused)?;
    let Tally { verdicts, measures } = batches.into_iter().fold(Tally::default(), Tally::merged);
    let sample = opening
        .start(seed.clone(), &RealDice::default())
        .map_err(refused)?;
    let means = |sums: Vec<(f64, u32)>| {
        sums.into_iter()
            .map(|(sum, games)| sum / f64::from(games.max(1)))
            .collect()
    };
    Ok(Simulation {
        campaign: sample.head().title.clone(),
        games,
        shares: verdicts
            .iter()
            .map(|(verdict, &count)| (verdict.clone(), Share::of(count, games)))
            .collect(),
        verdicts,
        measures: measures
            .into_iter()
            .map(|(name, sums)| (name, means(sums)))
            .collect(),
        turn_word: sample.head().turn_word.clone(),
    })
}

fn play_turn(game: &mut dyn Play) -> Result<(), Fault> {
    let (rulings, dice) = (Rulings::default(), RealDice::default());
    let orders: Vec<_> = game
        .head()
        .in_the_field
        .iter()
        .map(|&commander| (commander, game.propose(commander)))
        .collect();
    game.close(
        &orders
            .iter()
            .map(|(commander, text)| (*commander, Source::Text(text)))
            .collect::<Vec<_>>(),
    );
    game.begin(&rulings, &dice)?;
    while let open @ 1.. = game.head().open_battles() {
        game.settle(vec![Settled::Auto; open], &dice)?;
    }
    game.finish(&rulings, &dice)
}

impl Tally {
    fn play(&mut self, opening: &Opening, seed: Seed, turns: u32) -> Result<(), Fault> {
        let mut game = opening.start(seed, &RealDice::default())?;
        while game.head().phase == Phase::Orders && game.head().turn < turns {
            play_turn(&mut *game)?;
            for (name, value) in game.measures() {
                self.add(name, game.head().turn as usize - 1, (value, 1));
            }
        }
        *self
            .verdicts
            .entry(game.head().verdict().unwrap_or(UNFINISHED).to_owned())
            .or_default() += 1;
        Ok(())
    }

    fn add(&mut self, name: &'static str, place: usize, (sum, games): (f64, u32)) {
        let sums = self.measures.entry(name).or_default();
        sums.resize(sums.len().max(place + 1), (0.0, 0));
        sums[place] = (sums[place].0 + sum, sums[place].1 + games);
    }

    fn merged(mut self, other: Self) -> Self {
        for (verdict, count) in other.verdicts {
            *self.verdicts.entry(verdict).or_default() += count;
        }
        for (name, sums) in other.measures {
            sums.into_iter()
                .enumerate()
                .for_each(|(place, sum)| self.add(name, place, sum));
        }
        self
    }
}

impl Share {
    fn of(count: u32, games: u32) -> Self {
        let games = f64::from(games);
        let (share, pull) = (f64::from(count) / games, Z * Z / games);
        let centre = (share + pull / 2.0) / (1.0 + pull);
        let reach =
            Z * (share * (1.0 - share) / games + pull / (4.0 * games)).sqrt() / (1.0 + pull);
        Self {
            share,
            low: (centre - reach).clamp(0.0, share),
            high: (centre + reach).clamp(share, 1.0),
        }
    }
}

impl Simulation {
    pub fn graph(&self) -> Graph {
        let bars = self
            .shares
            .iter()
            .map(|(verdict, &Share { share, low, high })| Bar {
                label: prose::capitalised(verdict),
                share,
                low,
                high,
            });
        let outcomes = Panel::Bars {
            heading: "Outcomes, with 95% confidence intervals".to_owned(),
            bars: bars.collect(),
        };
        let is_informative =
            self.measures.is_empty() || self.verdicts.keys().any(|verdict| verdict != UNFINISHED);
        let over_time = self.measures.iter().map(|(name, values)| Panel::Lines {
            heading: prose::capitalised(name),
            along: self.turn_word.clone(),
            lines: vec![Line {
                label: "Mean".to_owned(),
                values: values.clone(),
            }],
        });
        Graph {
            title: self.campaign.clone(),
            subtitle: prose::count(self.games, "simulated campaign", "simulated campaigns"),
            panels: is_informative
                .then_some(outcomes)
                .into_iter()
                .chain(over_time)
                .collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let Share { share, low, high } = Share::of(10, 100);
        assert_eq!(
            [share, low, high].map(|figure| (figure * 1e4).round()),
            [1000.0, 552.0, 1744.0]
        );
    }
}
