//! `reveal` and `verify`

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use super::{Context, Exit, output};
use crate::campaign::{Revealed, Vault};
use crate::input::{self, Problem, Problems, yaml};
use crate::prose;

#[derive(Args)]
pub(super) struct Reveal {
    /// Publish only as far as this turn [default: the last one played]
    #[arg(long)]
    turn: Option<u32>,
    /// Go ahead although the campaign is not over
    #[arg(long)]
    yes: bool,
    /// Where to write it [default: reports/revealed.json]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Verify {
    /// The file that the referee published. Without it, the game folder is checked
    revealed: Option<PathBuf>,
    /// Your own dispatches, as .eml, .txt, .html or .json
    dispatches: Vec<PathBuf>,
}

pub(super) fn reveal(context: &Context, arguments: &Reveal) -> Result<Exit> {
    let mut campaign = context.open()?;
    let last = arguments.turn.unwrap_or(campaign.head().turn);
    if campaign.head().verdict().is_none() {
        let warning = Problem::new(format!(
            "the campaign is not over, and this shows everyone every roll and ruling up to turn {last}. Rolls are named for their places and forces, so they give away hidden moves, strengths and events. Later dice stay secret"
        ));
        if !arguments.yes {
            return Err(warning
                .mend("add `--yes` to publish them all the same")
                .into());
        }
        output::warning(warning);
    }
    let path = arguments
        .out
        .clone()
        .unwrap_or_else(|| context.path("reports/revealed.json"));
    campaign.reveal(last, &path)?;
    output::say(format_args!(
        "The seeds and rolls up to turn {last} are in {}. Send it to the players.",
        path.display()
    ));
    output::say(
        "Each can check it with `galloper verify revealed.json` followed by his own dispatches.",
    );
    Ok(Exit::Done)
}

pub(super) fn verify(context: &Context, arguments: &Verify) -> Result<Exit> {
    let Some(path) = &arguments.revealed else {
        let turns = Vault::verify(&context.dir, context.show_secrets)?;
        output::say(format_args!(
            "The record holds: {} played again from the recorded orders and seeds, with the same rolls and results.",
            prose::count(turns, "turn", "turns")
        ));
        return Ok(Exit::Done);
    };
    let revealed: Revealed = serde_json::from_str(&input::read(path, 8 * yaml::MAX_BYTES)?)
        .map_err(|error| {
            Problems::from(Problem::at(
                error.line() as u32,
                format!("this is not a file that `galloper reveal` wrote: {error}"),
            ))
            .in_file(path.display())
        })?;
    let mut problems = revealed.check_rolls().in_file(path.display());
    let mut pledged = BTreeSet::new();
    for dispatch in &arguments.dispatches {
        let proved = dispatch_text(dispatch).and_then(|text| revealed.check_dispatch(&text));
        pledged.extend(
            problems
                .note(proved.map_err(|problems| problems.in_file(dispatch.display())))
                .unwrap_or_default(),
        );
    }
    problems.or(())?;
    output::headline(format_args!(
        "{}: every roll follows from its seed, bar any real dice below.",
        revealed.campaign
    ));
    for turn in revealed.turns.iter().skip(1) {
        let pledge = if pledged.contains(&turn.turn) {
            "its seed is the one that your dispatches pledged"
        } else {
            "no dispatch given pledges its seed"
        };
        output::say(format_args!(
            "Turn {}: {}; {pledge}.",
            turn.turn,
            prose::count(turn.rolls.len(), "roll", "rolls")
        ));
        if turn.reruns > 0 {
            output::say(format_args!(
                "  Rerun: it was taken back {}.",
                prose::count(turn.reruns, "time", "times")
            ));
        }
        if turn.forms > 0 {
            output::say(format_args!(
                "  The referee filled in {}.",
                prose::count(turn.forms, "result form", "result forms")
            ));
        }
        turn.rolls.iter().filter(|roll| roll.real).for_each(|roll| {
            output::say(format_args!(
                "  Real dice: {}, {}.",
                roll.name,
                prose::list(&roll.result)
            ))
        });
        turn.rulings
            .iter()
            .for_each(|ruling| output::say(format_args!("  Ruling: {ruling}")));
    }
    Ok(Exit::Done)
}

fn dispatch_text(path: &Path) -> Result<String, Problems> {
    if !path
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("eml"))
    {
        return input::read(path, yaml::MAX_BYTES);
    }
    let bytes = input::read_bytes(path, yaml::MAX_BYTES)?;
    let message = mail_parser::MessageParser::default().parse(&bytes);
    Ok(message
        .and_then(|message| Some(message.body_text(0)?.into_owned()))
        .unwrap_or_default())
}
