//! `new`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::arguments::{Formats, bundled};
use super::{Context, Exit, output};
use crate::campaign::{Campaign, NewGame, Scenario, in_orders, in_reports};
use crate::engine::Seed;
use crate::mail::{Office, first_envelope};
use crate::{prose, systems};

#[derive(Args)]
pub(super) struct Arguments {
    /// The folder to make
    #[arg(id = "folder", value_name = "DIR")]
    dir: PathBuf,
    #[arg(long, value_name = "NAME|FILE", default_value = systems::USUAL, help = bundled("A scenario file, or a bundled one"))]
    scenario: PathBuf,
    /// Fix the dice, for a test or a demonstration. Without it the seed is random and secret
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// The address that the game sends from
    #[arg(long, value_name = "ADDRESS")]
    from: Option<String>,
    /// A commander's mail address, or `built-in` for a computer player
    #[arg(long, value_name = "COMMANDER=ADDRESS", value_parser = player)]
    player: Vec<(String, String)>,
    #[command(flatten)]
    formats: Formats,
}

fn player(text: &str) -> Result<(String, String), &'static str> {
    let (commander, address) = text
        .split_once('=')
        .ok_or("write it as COMMANDER=ADDRESS")?;
    Ok((commander.trim().to_owned(), address.trim().to_owned()))
}

pub(super) fn new(context: &Context, arguments: &Arguments) -> Result<Exit> {
    let scenario = Scenario::load(&arguments.scenario)?;
    scenario.opening.warnings.iter().for_each(output::warning);
    let dir = context.path(&arguments.dir);
    let campaign = Campaign::create(
        &dir,
        &NewGame {
            scenario: &scenario,
            seed: arguments
                .seed
                .as_deref()
                .map_or_else(Seed::random, Seed::from_text),
            from: arguments.from.as_deref(),
            players: &arguments.player,
            formats: &arguments.formats.formats,
            envelope: Some(&first_envelope),
        },
    )?;
    let office = Office::within(campaign)?;
    let head = office.head();
    output::headline(format_args!(
        "{} has begun, in {}.",
        head.title,
        dir.display()
    ));
    output::say(format_args!(
        "Commanders: {}.",
        prose::list(head.roster.names())
    ));
    let (settings, briefings, orders) =
        (crate::settings::FILE, in_reports(0, ""), in_orders(1, ""));
    output::say(format_args!(
        "By mail: fill in {}, try it with `galloper check-mail`, then `galloper tick`.",
        dir.join(settings).display()
    ));
    output::say(format_args!(
        "By hand: send each his own briefing from {}; `galloper submit` their orders, or drop them in {}; then `galloper run`.",
        dir.join(briefings).display(),
        dir.join(orders).display()
    ));
    output::say(format_args!(
        "Give those commands inside the folder, or add `-C {}`.",
        dir.display()
    ));
    Ok(Exit::Done)
}
