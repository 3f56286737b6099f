//! `submit`

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use super::{Context, Exit, mail, output};
use crate::campaign::{Campaign, Filing, Receipt, Written};
use crate::engine::CommanderId;
use crate::input::{At, Problem, Problems};
use crate::mail::Office;

#[derive(Args)]
pub(super) struct Arguments {
    /// Whose orders these are. You vouch for it, whatever a mail's sender and key
    #[arg(long = "as", value_name = "COMMANDER")]
    commander: Option<String>,
    /// YAML, plain text, .eml, mbox or a Maildir
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub(super) fn submit(context: &Context, arguments: &Arguments) -> Result<Exit> {
    let mut office = mail::open(context)?;
    let vouched = arguments
        .commander
        .clone()
        .map(|name| office.head().roster.require(&At::nowhere(name)))
        .transpose()?;
    let mut worst = Exit::Done;
    for paths in arguments
        .paths
        .chunk_by(|a, b| mail::is_mail(a) && mail::is_mail(b))
    {
        let taken = match paths {
            [path] if !mail::is_mail(path) => submit_file(&mut office, vouched, path),
            _ => mail::submit(&mut office, vouched, paths),
        };
        worst = worst.max(taken.unwrap_or_else(|error| {
            output::error(format_args!("{error:#}"));
            Exit::Refused
        }));
    }
    Ok(worst)
}

fn submit_file(office: &mut Office, vouched: Option<CommanderId>, path: &Path) -> Result<Exit> {
    let (written, _) = Written::read(path).map_err(|problems| problems.in_file(path.display()))?;
    let commander = vouched
        .map_or_else(|| author(&office.campaign, path, &written), Ok)
        .map_err(|problem| Problems::from(problem).in_file(path.display()))?;
    let receipt = office.submit(
        commander,
        office.campaign.read(commander, written.source())?,
    )?;
    // A broken template must stop this before anything is filed.
    let text = office.campaign.receipt_text(&receipt)?;
    office.commit()?;
    output::headline(path.display());
    Ok(show(&office.campaign, commander, &receipt, &text))
}

/// Whose orders a file holds, by its name or its `commander:` line.
fn author(campaign: &Campaign, path: &Path, written: &Written) -> Result<CommanderId, Problem> {
    let roster = &campaign.head().roster;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let by_name = Written::stem(&name)
        .or(Some(&name))
        .and_then(|stem| roster.find(stem));
    let first = roster.ids().next();
    let by_line = || campaign.read(first?, written.source()).ok()?.commander;
    match (by_name, first.filter(|_| roster.len() == 1)) {
        (Some(commander), _) | (None, Some(commander)) => Ok(commander),
        (None, None) => roster.require(&by_line().ok_or_else(|| {
            Problem::new("nothing says whose orders these are")
                .mend("add `--as COMMANDER`, or a `commander:` line to the file")
        })?),
    }
}

/// Prints a receipt, or only its gist if the referee plays against its author.
fn show(campaign: &Campaign, commander: CommanderId, receipt: &Receipt, text: &str) -> Exit {
    if campaign.may_see(commander) {
        output::say(text);
    } else {
        let gist = match receipt.filing {
            Filing::Accepted => "are accepted",
            Filing::Queried => "are accepted in part, with queries",
            Filing::NotFound => "were not found",
            Filing::Late => "are late",
            Filing::Refused => "are refused",
        };
        output::say(format_args!(
            "The orders of {} {gist}. The read-back is hidden because you play; `--show-secrets` shows it.",
            receipt.commander
        ));
    }
    if receipt.filing == Filing::Accepted {
        Exit::Done
    } else {
        Exit::Refused
    }
}
