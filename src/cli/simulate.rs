//! `simulate`

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use indicatif::ProgressBar;

use super::{Exit, author, output};
use crate::campaign::{Scenario, disk};
use crate::engine::Seed;
use crate::simulate::{Share, Simulation};

const BAR_WIDTH: f64 = 30.0;

#[derive(Args)]
pub(super) struct Arguments {
    /// A scenario file, or a bundled scenario's name
    scenario: PathBuf,
    /// How many campaigns to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Leave a game unfinished after this many turns
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=10_000))]
    turns: u32,
    /// The same seed gives the same result
    #[arg(long, value_name = "TEXT", default_value = "simulate")]
    seed: String,
    /// Print the result for a script
    #[arg(long)]
    json: bool,
    /// Where to draw the chart [default: SCENARIO-simulated.png, or nowhere with --json]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(super) fn simulate(arguments: &Arguments) -> Result<Exit> {
    let scenario = Scenario::load(&arguments.scenario)?;
    let bar = ProgressBar::new(arguments.games.into());
    let simulation = crate::simulate::simulate(
        &scenario.opening,
        &Seed::from_text(&arguments.seed),
        arguments.games,
        arguments.turns,
        &|done| bar.inc(done.into()),
    );
    bar.finish_and_clear();
    let simulation = simulation?;
    let chart = arguments.out.clone().or_else(|| {
        (!arguments.json).then(|| author::picture_of(&arguments.scenario, "simulated"))
    });
    if let Some(path) = &chart {
        disk::write_loosely(path, &simulation.graph().png()?)?;
    }
    if arguments.json {
        return output::document(&serde_json::to_string_pretty(&simulation)?);
    }
    tell(&simulation);
    chart
        .iter()
        .for_each(|path| output::say(format_args!("The chart is in {}.", path.display())));
    Ok(Exit::Done)
}

fn tell(simulation: &Simulation) {
    output::headline(format_args!(
        "{}: {}, with 95% confidence intervals",
        simulation.campaign,
        crate::prose::count(simulation.games, "campaign", "campaigns")
    ));
    let width = simulation
        .shares
        .keys()
        .map(|verdict| verdict.chars().count())
        .max()
        .unwrap_or(0);
    for (verdict, &Share { share, low, high }) in &simulation.shares {
        let [percent, low, high] = [share, low, high].map(|share| 100.0 * share);
        output::say(format_args!(
            "  {verdict:width$} {percent:5.1}%  ({low:4.1} to {high:5.1})  {}",
            "#".repeat((share * BAR_WIDTH).round() as usize)
        ));
    }
    for (name, means) in &simulation.measures {
        if let (Some(first), Some(last)) = (means.first(), means.last()) {
            output::say(format_args!(
                "  Mean {name}: {first:.1} after turn 1, {last:.1} after turn {}",
                means.len()
            ));
        }
    }
}
