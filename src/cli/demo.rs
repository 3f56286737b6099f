//! `demo`

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::arguments::{Formats, bundled};
use super::{Context, Exit, output};
use crate::campaign::{
    Campaign, NewGame, RunOptions, Scenario, Stop, disk, in_orders, in_referee, in_reports,
};
use crate::engine::Seed;
use crate::mail::first_envelope;
use crate::report::Format;
use crate::{bundle, systems};

const DICE: &str = "dice.yaml";

#[derive(Args)]
pub(super) struct Arguments {
    #[arg(default_value = systems::USUAL, help = bundled("Which one"))]
    name: String,
    /// The folder to play it in [default: a new one under demo/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    formats: Formats,
}

pub(super) fn demo(context: &Context, arguments: &Arguments) -> Result<Exit> {
    let (scenario, formats) = (
        Scenario::bundled(&arguments.name)?,
        &arguments.formats.formats,
    );
    let system = scenario.opening.system.name;
    // An earlier demo may have been played on, so it is never replaced.
    let fresh = || {
        disk::unused(|copy| {
            context.path(if copy == 1 {
                format!("demo/{system}")
            } else {
                format!("demo/{system}-{copy}")
            })
        })
    };
    let dir = arguments
        .out
        .as_ref()
        .map_or_else(fresh, |out| context.path(out));
    let new = NewGame {
        scenario: &scenario,
        seed: Seed::from_text("demo"),
        from: None,
        players: &[],
        formats,
        envelope: Some(&first_envelope),
    };
    let mut campaign = Campaign::create(&dir, &new)?;
    while let Some(files) = bundle::sample_turn(system, campaign.head().next_turn())
        .filter(|_| campaign.head().verdict().is_none())
    {
        lay_out(&campaign, &files)?;
        let ran = campaign.run(RunOptions {
            force: false,
            auto: true,
            formats,
            held: &[],
            envelope: new.envelope,
        })?;
        if !matches!(ran.stop, Stop::Finished) {
            bail!(
                "the sample orders of turn {} do not play; `galloper -C {} run` says why",
                ran.turn,
                dir.display()
            );
        }
        ran.remarks
            .into_iter()
            .for_each(|remark| output::warning(remark.problem));
    }
    let head = campaign.head();
    let turns = crate::prose::count(head.turn, &head.turn_word, &format!("{}s", head.turn_word))
        .to_lowercase();
    output::headline(format_args!(
        "{}: {turns} played, in {}.",
        head.title,
        dir.display()
    ));
    if let Some(verdict) = head.verdict_in_prose() {
        output::say(format_args!("The verdict: {verdict}."));
    }
    let open = |what: &str, path: String| {
        output::say(format_args!("  {}  {what}", dir.join(path).display()))
    };
    output::say(
        "Open these first. Beside each are its page, its map and its data, and every turn has a folder.",
    );
    for commander in head.roster.ids() {
        open(
            &format!("what {} was told", head.roster[commander].name),
            in_reports(1, &format!("{}.txt", head.roster[commander].file)),
        );
    }
    open("what really happened", in_referee(1, "report.txt"));
    if formats.contains(&Format::Html) {
        disk::write_loosely(
            &dir.join(super::papers::REPLAY),
            campaign.replay(None)?.as_bytes(),
        )?;
        open(
            "the whole campaign, in a browser",
            super::papers::REPLAY.to_owned(),
        );
    }
    Ok(Exit::Done)
}

/// Puts one turn's sample files where players and referee would have.
fn lay_out(campaign: &Campaign, files: &[bundle::Bundled]) -> Result<()> {
    let (head, turn) = (campaign.head(), campaign.head().next_turn());
    let write =
        |path: String, text: &str| disk::write_loosely(&campaign.dir().join(path), text.as_bytes());
    for (path, text) in files {
        write(
            referees(path).map_or_else(|| in_orders(turn, path), |own| in_referee(turn, own)),
            text,
        )?;
    }
    // Some of the next turn's dice may be rolled when this one ends.
    let next = bundle::sample_turn(&head.system, turn + 1).unwrap_or_default();
    let mut dice = next.iter().filter(|(path, _)| referees(path) == Some(DICE));
    dice.try_for_each(|(_, text)| write(in_referee(turn + 1, DICE), text))
}

/// The name of a sample file that is the referee's, not a player's.
fn referees(path: &str) -> Option<&str> {
    path.split_once(['/', '\\']).map(|(_, name)| name)
}
