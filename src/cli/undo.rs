//! `undo` and `reopen`

use anyhow::Result;

use super::{Context, Exit, mail, output};
use crate::campaign::{Campaign, Undid, Vault};

pub(super) fn undo(context: &Context, to: Option<u32>) -> Result<Exit> {
    let mut vault = Vault::open(&context.dir)?;
    let Undid {
        first,
        last,
        were_revealed,
    } = vault.undo(to)?;
    let taken = if first == last {
        format!("Turn {first} is")
    } else {
        format!("Turns {first} to {last} are")
    };
    output::headline(format_args!(
        "{taken} taken back, and turn {first} is open again."
    ));
    output::say(
        "Orders, result forms and dice are kept, and the old reports are in state/undone/. Change what you need to, then `galloper run`.",
    );
    output::say(
        "Until then `tick` runs nothing, and mail cannot change the turn's orders unless you `galloper reopen` it.",
    );
    if were_revealed {
        output::warning(
            "the seeds of what you took back have been revealed, so the players can know its dice",
        );
    }
    // The undo stands even if what it went back to cannot be opened.
    match Campaign::within(vault).and_then(|campaign| mail::already_sent(campaign, first)) {
        Ok(sent) => sent.into_iter().for_each(output::warning),
        Err(error) => output::warning(format_args!("{error:#}")),
    }
    Ok(Exit::Done)
}

pub(super) fn reopen(context: &Context) -> Result<Exit> {
    let mut campaign = context.open()?;
    let state = if campaign.reopen()? {
        "is open to mail again: take it in with `galloper fetch`, then `galloper run`"
    } else {
        "was not closed by an undo"
    };
    output::say(format_args!(
        "Turn {} {state}.",
        campaign.head().next_turn()
    ));
    Ok(Exit::Done)
}
