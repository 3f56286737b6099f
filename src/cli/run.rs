//! `run`

use std::mem::ManuallyDrop;

use anstyle::AnsiColor;
use anyhow::Result;
use clap::Args;
use itertools::Itertools;

use super::arguments::Formats;
use super::{Context, Exit, mail, output, status};
use crate::campaign::{Campaign, Ran, Remark, RunOptions, Stop, in_referee, in_reports};
use crate::input::Problems;

#[derive(Args)]
pub(super) struct Arguments {
    /// Go on without missing or queried orders
    #[arg(long)]
    force: bool,
    /// Settle by dice the battles whose forms are blank
    #[arg(long)]
    auto: bool,
    #[command(flatten)]
    formats: Formats,
}

pub(super) fn run(context: &Context, arguments: &Arguments) -> Result<Exit> {
    let mut office = mail::open(context)?;
    let options = RunOptions {
        force: arguments.force,
        auto: arguments.auto,
        formats: &arguments.formats.formats,
        held: &[],
        envelope: None,
    };
    let ran = office.run(options)?;
    // The process is about to end, and freeing a large game piece by piece takes a twentieth of the run.
    tell(context, &ManuallyDrop::new(office).campaign, ran)
}

/// Says how a run ended.
fn tell(context: &Context, campaign: &Campaign, ran: Ran) -> Result<Exit> {
    let veiled = |remarks: Vec<Remark>| {
        remarks
            .into_iter()
            .map(|remark| campaign.veiled(remark))
            .dedup()
            .collect::<Problems>()
    };
    let (head, turn) = (campaign.head(), campaign.head().turn_name(ran.turn));
    veiled(ran.remarks).iter().for_each(output::warning);
    match ran.stop {
        Stop::Unreadable(faults) => Err(veiled(faults).into()),
        Stop::Orders { awaited, queries } => {
            veiled(queries)
                .iter()
                .for_each(|query| output::labelled("query", AnsiColor::Cyan, query));
            match &awaited[..] {
                [] => output::headline(format_args!(
                    "{turn} waits for the queried orders to be corrected."
                )),
                _ => output::headline(format_args!(
                    "{turn} waits for orders from {}.",
                    status::names(head, &awaited)
                )),
            }
            output::say("`galloper run --force` goes on without them.");
            Ok(Exit::Waiting)
        }
        Stop::Battles(battles) => {
            output::headline(format_args!(
                "{turn} has stopped for {}.",
                crate::prose::count(battles.len(), "battle", "battles")
            ));
            battles
                .iter()
                .for_each(|battle| output::say(status::battle(context, campaign, battle)));
            output::say(format_args!(
                "The set-up sheets are beside the forms, and the players' own are in {}.",
                context.path(in_reports(ran.turn, "")).display()
            ));
            output::say(
                "Fill in each form and `galloper run` again, or let the dice decide with `galloper run --auto`.",
            );
            Ok(Exit::Waiting)
        }
        Stop::Finished => {
            output::headline(format_args!("{turn} is played."));
            output::say(format_args!(
                "Dispatches: {}",
                context.path(in_reports(ran.turn, "")).display()
            ));
            output::say(format_args!(
                "The whole truth: {}",
                context.path(in_referee(ran.turn, "")).display()
            ));
            match head.verdict_in_prose() {
                Some(verdict) => output::say(format_args!("The campaign is over: {verdict}.")),
                None => output::say(format_args!(
                    "{} is open for orders.",
                    head.turn_name(head.next_turn())
                )),
            }
            Ok(Exit::Done)
        }
    }
}
