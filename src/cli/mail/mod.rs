//! The commands that deal with mail.

mod arguments;
mod rounds;
mod telling;

use std::path::PathBuf;

use anyhow::Result;

use super::output::{self, say};
use super::{Context, Exit};
use crate::campaign::{Campaign, Status};
use crate::engine::CommanderId;
use crate::input::At;
pub(super) use crate::mail::is_mail;
use crate::mail::{Office, Outcome};
use crate::prose::{capitalised, count};
use crate::settings::Player;
use arguments::Choice;
pub(super) use arguments::Command;
use rounds::{approve, check, fetch, send, tick};
use telling::{print, read_back};

fn find(office: &Office, name: &str) -> Result<CommanderId> {
    Ok(office
        .head()
        .roster
        .require(&At::nowhere(name.to_owned()))?)
}

pub(super) fn open(context: &Context) -> Result<Office> {
    Office::within(context.open()?)
}

pub(super) fn obey(context: &Context, command: Command) -> Result<Exit> {
    let open = || open(context);
    let chosen = |office: &Office, choice: Choice| -> Result<_> {
        Ok(office.choose_held(find(office, &choice.commander)?, choice.number)?)
    };
    let went_well = match command {
        Command::Fetch => fetch(&mut open()?)?,
        Command::Send {
            dry_run,
            by_hand,
            again,
        } => send(&mut open()?, dry_run, by_hand, &again)?,
        Command::Tick { now } => tick(context, now.as_deref())?,
        Command::Held => held(&open()?)?,
        Command::Accept(choice) => {
            let mut office = open()?;
            let outcomes = office.accept(&chosen(&office, choice)?)?;
            read_back(&office, &outcomes)
        }
        Command::Discard(choice) => {
            let mut office = open()?;
            let chosen = chosen(&office, choice)?;
            office.discard(&chosen)?;
            say(format!(
                "Discarded {}.",
                count(chosen.len(), "mail", "mails")
            ));
            true
        }
        Command::Approve => approve(&mut open()?)?,
        Command::Replace { commander, player } => replace(&mut open()?, &commander, &player)?,
        Command::CheckMail => check(&open()?)?,
    };
    Ok(exit(went_well))
}

fn exit(went_well: bool) -> Exit {
    if went_well { Exit::Done } else { Exit::Refused }
}

/// What `status` says of the mail.
pub(super) struct PostStatus {
    pub lines: Vec<String>,
    /// Keys to add to `status --json`.
    pub json: serde_json::Map<String, serde_json::Value>,
    /// The next thing to do, where that concerns the mail.
    pub next: Option<String>,
}

/// Also adds held mail to the queries in `status`.
pub(super) fn status(office: &Office, status: &mut Status) -> Result<PostStatus> {
    let mail = office.status()?;
    mail.queries
        .iter()
        .for_each(|&commander| *status.queries.entry(commander).or_default() += 1);
    let json = serde_json::from_value(serde_json::to_value(&mail)?)?;
    Ok(PostStatus {
        lines: mail.lines(),
        json,
        next: mail.next_step().map(str::to_owned),
    })
}

/// What to warn of if dispatches or battle sheets from turn `first` on have gone out.
pub(super) fn already_sent(campaign: Campaign, first: u32) -> Result<Vec<String>> {
    let mut office = Office::within(campaign)?;
    let sent = [
        (
            "dispatches",
            office.sent_since(first),
            "any that change will be sent again, marked as corrections",
        ),
        (
            "battle sheets",
            office.withdraw_sheets(first)?,
            "any that change will be sent again, and the next dispatch says that the turn was taken back",
        ),
    ];
    let gone = sent.into_iter().filter(|(_, told, _)| !told.is_empty());
    let warn = |(papers, told, sequel): (_, Vec<_>, _)| {
        let names = super::status::names(office.head(), &told);
        format!("{papers} have gone out to {names}; {sequel}")
    };
    Ok(gone.map(warn).collect())
}

/// `submit`, for paths that hold mail.
pub(super) fn submit(
    office: &mut Office,
    vouched: Option<CommanderId>,
    paths: &[PathBuf],
) -> Result<Exit> {
    let outcomes = office.take_in(vouched, paths)?;
    let accepted = read_back(office, &outcomes);
    // Other mail in a mailbox is no fault, unless there is nothing else.
    let nothing = outcomes
        .iter()
        .all(|outcome| matches!(outcome, Outcome::Nobodys | Outcome::TooLarge));
    if nothing {
        output::error(
            "no mail for this game was found: none has its key, or orders from a player's address.\n  \
             mend: if you know whose it is, add `--as COMMANDER`",
        );
    }
    Ok(exit(accepted && !nothing))
}

fn held(office: &Office) -> Result<bool> {
    let held = office.held();
    if held.is_empty() {
        say("No mail is held.");
    }
    for mail in &held {
        say(format!(
            "{} {}: from {}; {}.",
            mail.commander, mail.number, mail.from, mail.reason
        ));
        if office.campaign.may_see(mail.who) {
            print(
                office
                    .held_text(mail)?
                    .lines()
                    .map(|line| format!("    {line}")),
            );
        } else {
            say("    Its text is hidden, because you play. `--show-secrets` shows it.");
        }
    }
    Ok(true)
}

fn replace(office: &mut Office, commander: &str, player: &str) -> Result<bool> {
    let (commander, player) = (find(office, commander)?, Player::parse(player)?);
    office.replace(commander, &player)?;
    let name = capitalised(office.name(commander));
    match player {
        Player::Mail(address) => say(format!(
            "{name} is now played by {address}. `galloper send` sends him the story so far."
        )),
        Player::BuiltIn => say(format!("{name} is now played by the built-in commander.")),
    }
    say(
        "The earlier player's keys no longer work, and he is not told. Orders that he has already given stand.",
    );
    Ok(true)
}
