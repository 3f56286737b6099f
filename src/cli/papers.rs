//! `replay` and `reprint`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::arguments::Formats;
use super::{Context, Exit, output};
use crate::campaign::{disk, in_reports};
use crate::input::At;

pub(super) const REPLAY: &str = "referee/replay.html";

#[derive(Args)]
pub(super) struct Replay {
    /// Hold only this commander's knowledge, so that the page is safe to send him
    #[arg(long = "as", value_name = "COMMANDER")]
    commander: Option<String>,
    /// Where to write it [default: referee/replay.html, or referee/replay-COMMANDER.html]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Reprint {
    /// The turn to write again [default: the last one played]
    #[arg(long)]
    turn: Option<u32>,
    #[command(flatten)]
    formats: Formats,
}

pub(super) fn replay(context: &Context, arguments: &Replay) -> Result<Exit> {
    let campaign = context.open()?;
    let roster = &campaign.head().roster;
    let only = arguments
        .commander
        .clone()
        .map(|name| roster.require(&At::nowhere(name)))
        .transpose()?;
    let usual = only.map_or(REPLAY.to_owned(), |commander| {
        format!("referee/replay-{}.html", roster[commander].file)
    });
    let path = arguments.out.clone().unwrap_or_else(|| context.path(usual));
    disk::write_loosely(&path, campaign.replay(only)?.as_bytes())?;
    match only {
        Some(commander) => output::say(format_args!(
            "{} holds only what {} knows, and is safe to send him.",
            path.display(),
            roster[commander].name
        )),
        None => output::say(format_args!(
            "{} holds the whole truth: keep it from anyone who is still playing.",
            path.display()
        )),
    }
    Ok(Exit::Done)
}

pub(super) fn reprint(context: &Context, arguments: &Reprint) -> Result<Exit> {
    let office = super::mail::open(context)?;
    let turn = arguments.turn.unwrap_or(office.head().turn);
    office.reprint(turn, &arguments.formats.formats)?;
    output::say(format_args!(
        "Written again: {}",
        context.path(in_reports(turn, "")).display()
    ));
    Ok(Exit::Done)
}
