//! Moving the mail: `fetch`, `send`, `tick`, `approve` and `check-mail`.

use std::io::IsTerminal;

use anyhow::Result;

use super::find;
use super::telling::{addressed, print, print_items, tell, tell_posted};
use crate::campaign::Campaign;
use crate::cli::Context;
use crate::cli::output::{self, say};
use crate::input::Problems;
use crate::mail::{Item, Office, Outcome};
use crate::prose::capitalised;

pub(super) fn fetch(office: &mut Office) -> Result<bool> {
    let fetched = office.fetch(&office.access()?)?;
    print(tell(office, &fetched.outcomes, |_| false));
    fetched.failure.map_or(Ok(()), Err)?;
    let is_answered = |outcome: &Outcome| matches!(outcome, Outcome::Answered(_));
    if fetched.outcomes.iter().any(is_answered) {
        say("`galloper send` sends the receipts.");
    } else {
        say("No new orders.");
    }
    Ok(true)
}

pub(super) fn send(
    office: &mut Office,
    dry_run: bool,
    by_hand: bool,
    again: &[String],
) -> Result<bool> {
    for name in again {
        office.send_again(find(office, name)?)?;
    }
    let outbox = office.outbox()?.into_iter();
    let (waiting, due): (Vec<Item>, Vec<Item>) = outbox.partition(|item| item.awaits_approval);
    print_items(office, "Waiting for `galloper approve`, to", &waiting);
    let names = office.head().roster.names();
    let unseated = names.filter(|name| office.campaign.settings.player(name).is_none());
    print(
        unseated.map(|name| capitalised(name) + " has no address in game.yaml, and gets nothing."),
    );
    if due.is_empty() {
        say("Nothing to send.");
    } else if dry_run {
        print_items(office, "Would send to", &due);
    } else if by_hand {
        let paths = office.send_by_hand(&due)?;
        let written = paths.iter().zip(&due);
        print(
            written.map(|(path, item)| {
                format!("{} is for {}", path.display(), addressed(office, item))
            }),
        );
    } else {
        let posted = office.send(&office.access()?, due)?;
        let all_taken = tell_posted(office, &posted);
        if !all_taken {
            say(
                "Check the address in game.yaml. The next `galloper send` tries only what is unsent.",
            );
        }
        return posted.failure.map_or(Ok(all_taken), Err);
    }
    Ok(true)
}

/// Cron mails whatever is printed, so what is no news goes only to a terminal.
fn aside(words: &str) {
    if std::io::stdout().is_terminal() {
        say(words);
    }
}

pub(super) fn tick(context: &Context, now: Option<&str>) -> Result<bool> {
    let Some(campaign) = Campaign::open_if_free(&context.dir)? else {
        aside("Another command is at work on this game.");
        return Ok(true);
    };
    if campaign.is_suspended() {
        aside("Suspended since the undo, until you give `galloper run` yourself.");
        return Ok(true);
    }
    let mut office = Office::within(campaign)?;
    if let Some(now) = now {
        let schedule = &office.campaign.settings.schedule;
        office.now = schedule.moment(now).map_err(Problems::from)?;
    }
    let round = office.tick()?;
    let mut news = tell(&office, &round.outcomes, |_| false);
    news.extend(round.ran);
    let is_quiet = news.is_empty() && round.posted.iter().all(|posted| posted.sent.is_empty());
    print(news);
    let mut all_taken = true;
    for posted in &round.posted {
        all_taken &= tell_posted(&office, posted);
    }
    let matters = round.matters.iter().map(|matter| capitalised(matter));
    // With no account, the referee cannot have been told of them by mail.
    if !is_quiet || office.campaign.settings.account.is_none() {
        print(matters);
    } else if round.matters.is_empty() && round.failures.is_empty() {
        aside("Nothing to do.");
    } else {
        matters.for_each(|matter| aside(&matter));
    }
    for failure in &round.failures {
        output::error(format!("{failure:#}"));
    }
    Ok(all_taken && round.failures.is_empty())
}

pub(super) fn approve(office: &mut Office) -> Result<bool> {
    let approved = office.approve()?;
    print_items(office, "Approved for", &approved);
    match approved.len() {
        0 => say("Nothing waits for approval."),
        _ => say("They go with the next `galloper send` or `galloper tick`."),
    }
    Ok(true)
}

pub(super) fn check(office: &Office) -> Result<bool> {
    let findings = office.access()?.check();
    for finding in &findings {
        match finding {
            Ok(fine) => say(fine),
            Err(wrong) => output::error(format!("{wrong:#}")),
        }
    }
    Ok(findings.iter().all(Result::is_ok))
}
