//! `status`

use anyhow::Result;
use serde_json::json;

use super::{Context, Exit, mail, output};
use crate::campaign::{Campaign, OpenBattle, Status};
use crate::engine::{CommanderId, Head, Phase};
use crate::prose;

pub(super) fn status(context: &Context, as_json: bool) -> Result<Exit> {
    let office = mail::open(context)?;
    let campaign = &office.campaign;
    let mut status = campaign.status()?;
    let post = mail::status(&office, &mut status)?;
    let next = post
        .next
        .clone()
        .unwrap_or_else(|| next_step(campaign.head(), &status));
    if as_json {
        let mut json = to_json(campaign, &status, &next);
        post.json
            .into_iter()
            .for_each(|(key, value)| json[key] = value);
        return output::document(&serde_json::to_string_pretty(&json)?);
    }
    let head = campaign.head();
    let turn = head.turn_name(head.next_turn());
    match &head.phase {
        Phase::Orders => output::headline(format_args!(
            "{}: {turn} (turn {}) is open for orders.",
            head.title,
            head.next_turn()
        )),
        Phase::Battles(_) => output::headline(format_args!(
            "{}: {turn} (turn {}) has stopped for battle.",
            head.title,
            head.next_turn()
        )),
        Phase::Over(_) => {
            let verdict = head.verdict_in_prose().unwrap_or_default();
            output::headline(format_args!("{} is over: {verdict}.", head.title))
        }
    }
    for (label, commanders) in [
        ("Orders in", &status.received),
        ("Awaited", &status.awaited),
    ] {
        if !commanders.is_empty() {
            output::say(format_args!("{label}: {}", names(head, commanders)));
        }
    }
    for (&commander, &open) in &status.queries {
        output::say(format_args!(
            "Queried: {} from {}",
            prose::count(open, "order", "orders"),
            head.roster[commander].name
        ));
    }
    status
        .battles
        .iter()
        .for_each(|open| output::say(battle(context, campaign, open)));
    if campaign.is_suspended() {
        output::say(
            "Since the undo, `tick` runs nothing and no deadline holds, until you run by hand.",
        );
    }
    post.lines.iter().for_each(output::say);
    status
        .remarks
        .into_iter()
        .for_each(|remark| output::warning(campaign.veiled(remark)));
    output::say(format_args!("Next: {next}"));
    Ok(Exit::Done)
}

fn to_json(campaign: &Campaign, status: &Status, next: &str) -> serde_json::Value {
    let head = campaign.head();
    let name = |commander: &CommanderId| &head.roster[*commander].name;
    let battle = |battle: &OpenBattle| match campaign.may_see_all() {
        true => json!(battle),
        false => {
            json!({"number": battle.number, "form": battle.form, "filled_in": battle.filled_in})
        }
    };
    json!({
        "campaign": head.title,
        "system": head.system,
        "turn": head.next_turn(),
        "phase": match head.phase { Phase::Orders => "orders", Phase::Battles(_) => "battles", Phase::Over(_) => "over" },
        "suspended": campaign.is_suspended(),
        "verdict": head.verdict(),
        "awaited": status.awaited.iter().map(name).collect::<Vec<_>>(),
        "received": status.received.iter().map(name).collect::<Vec<_>>(),
        "queries": status.queries.iter().map(|(commander, open)| json!({"commander": name(commander), "count": open})).collect::<Vec<_>>(),
        "battles": status.battles.iter().map(battle).collect::<Vec<_>>(),
        "warnings": status.remarks.iter().map(|remark| campaign.veiled(remark.clone()).to_string()).collect::<Vec<_>>(),
        "next": next,
    })
}

fn next_step(head: &Head, status: &Status) -> String {
    match head.phase {
        Phase::Over(_) => "`galloper replay` tells the story, and `galloper reveal` publishes the dice.",
        _ if status.is_ready() => "`galloper run`.",
        Phase::Battles(_) => "fill in each form and `galloper run`, or let the dice decide with `galloper run --auto`.",
        Phase::Orders if status.awaited.is_empty() => "have the queried orders corrected (`galloper run` lists them), or go on with `galloper run --force`.",
        Phase::Orders => "take in their orders with `galloper submit` or `galloper fetch`, or go on with `galloper run --force`.",
    }
    .to_owned()
}

pub(super) fn names(head: &Head, commanders: &[CommanderId]) -> String {
    prose::list(
        commanders
            .iter()
            .map(|&commander| &head.roster[commander].name),
    )
}

/// A referee who plays is not told where a battle is, since it may be none of his.
pub(super) fn battle(context: &Context, campaign: &Campaign, battle: &OpenBattle) -> String {
    let place = if campaign.may_see_all() {
        format!(", {} ({})", battle.place, battle.time)
    } else {
        String::new()
    };
    let state = if battle.filled_in {
        "filled in"
    } else {
        "to fill in"
    };
    format!(
        "Battle {}{place}: {} is {state}.",
        battle.number,
        context.path(&battle.form).display()
    )
}
