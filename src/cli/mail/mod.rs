//! The commands that deal with mail.

mod telling;

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};

use super::output::{self, say};
use super::{Context, Exit};
use crate::campaign::{Campaign, Status};
use crate::engine::CommanderId;
use crate::input::{At, Problems};
pub(super) use crate::mail::is_mail;
use crate::mail::{Item, Office, Outcome};
use crate::prose::{capitalised, count};
use crate::settings::Player;
use telling::{addressed, print, read_back, tell, tell_posted};

#[derive(Subcommand)]
pub(super) enum Command {
    /// Take in new orders from the mailbox, and queue a receipt for each
    #[command(after_help = "Example:\n  galloper fetch")]
    Fetch,
    /// Send every dispatch, battle sheet and receipt that has not gone yet
    #[command(
        after_help = "Examples:\n  galloper send --dry-run\n  galloper send\n  galloper send --again french"
    )]
    Send {
        /// Show who would get what, and send nothing
        #[arg(long)]
        dry_run: bool,
        /// Write the mail into outbox/ for you to send yourself, and count it as sent
        #[arg(long, conflicts_with = "dry_run")]
        by_hand: bool,
        /// Send this commander his latest dispatch once more
        #[arg(long, value_name = "COMMANDER")]
        again: Vec<String>,
    },
    /// Do one unattended round: fetch, answer, remind, run when it is time, and send
    #[command(after_help = "Example:\n  galloper -C raid tick")]
    Tick {
        /// Act as if it were this time, such as "2027-02-01 20:00", in the game's time zone
        #[arg(long, value_name = "TIME")]
        now: Option<String>,
    },
    /// Show the mail that is held for you to decide on
    #[command(after_help = "Example:\n  galloper held")]
    Held,
    /// Obey held mail as that commander's orders
    #[command(after_help = "Example:\n  galloper accept french")]
    Accept(Choice),
    /// Let the turn go on without held mail; its original is kept
    #[command(after_help = "Example:\n  galloper discard french")]
    Discard(Choice),
    /// Release the dispatches and battle sheets that wait for approval
    #[command(after_help = "Example:\n  galloper send --dry-run && galloper approve")]
    Approve,
    /// Give a commander to another player, who is sent the story so far
    #[command(
        after_help = "Examples:\n  galloper replace french new@example.org\n  galloper replace british built-in"
    )]
    Replace {
        commander: String,
        /// The new player's address, or `built-in`
        player: String,
    },
    /// Log in to the mail servers, and say what is wrong with the settings
    #[command(after_help = "Example:\n  galloper check-mail")]
    CheckMail,
}

#[derive(Args)]
pub(super) struct Choice {
    commander: String,
    /// Which of his held mails, as `galloper held` numbers them; all by default
    number: Option<usize>,
}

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

/// What to warn of if dispatches from turn `first` on have gone out.
pub(super) fn already_sent(campaign: Campaign, first: u32) -> Result<Option<String>> {
    let office = Office::within(campaign)?;
    let told = office.sent_since(first);
    let names = super::status::names(office.head(), &told);
    Ok((!told.is_empty()).then(|| {
        format!("dispatches have gone out to {names}; any that change will be sent again, marked as corrections")
    }))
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

fn fetch(office: &mut Office) -> Result<bool> {
    let fetched = office.fetch(&office.access()?)?;
    print(tell(office, &fetched.outcomes, |_| false));
    fetched.failure.map_or(Ok(()), Err)?;
    if fetched
        .outcomes
        .iter()
        .any(|outcome| matches!(outcome, Outcome::Answered(_)))
    {
        say("`galloper send` sends the receipts.");
    } else {
        say("No new orders.");
    }
    Ok(true)
}

fn send(office: &mut Office, dry_run: bool, by_hand: bool, again: &[String]) -> Result<bool> {
    for name in again {
        office.send_again(find(office, name)?)?;
    }
    let (waiting, due): (Vec<Item>, Vec<Item>) = office
        .outbox()?
        .into_iter()
        .partition(|item| item.awaits_approval);
    print(
        waiting
            .iter()
            .map(|item| {
                format!(
                    "Waiting for `galloper approve`, to {}",
                    addressed(office, item)
                )
            })
            .collect(),
    );
    let unseated = office
        .head()
        .roster
        .names()
        .filter(|name| office.campaign.settings.player(name).is_none());
    print(
        unseated
            .map(|name| {
                format!(
                    "{} has no address in game.yaml, and gets nothing.",
                    capitalised(name)
                )
            })
            .collect(),
    );
    if due.is_empty() {
        say("Nothing to send.");
    } else if dry_run {
        print(
            due.iter()
                .map(|item| format!("Would send to {}", addressed(office, item)))
                .collect(),
        );
    } else if by_hand {
        let paths = office.send_by_hand(&due)?;
        print(
            paths
                .iter()
                .zip(&due)
                .map(|(path, item)| {
                    format!("{} is for {}", path.display(), addressed(office, item))
                })
                .collect(),
        );
    } else {
        let mut posted = office.send(&office.access()?, due)?;
        let all_taken = tell_posted(office, &posted);
        if !all_taken {
            say(
                "Check the address in game.yaml. The next `galloper send` tries only what is unsent.",
            );
        }
        return posted.failure.take().map_or(Ok(all_taken), Err);
    }
    Ok(true)
}

/// Cron mails whatever is printed, so a round with no news prints only to a terminal.
fn tick(context: &Context, now: Option<&str>) -> Result<bool> {
    let aside = |words: &str| {
        print(Vec::from_iter(
            std::io::stdout().is_terminal().then(|| words.to_owned()),
        ))
    };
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
        office.now = office
            .campaign
            .settings
            .schedule
            .moment(now)
            .map_err(Problems::from)?;
    }
    let round = office.tick()?;
    let mut news = tell(&office, &round.outcomes, |_| false);
    news.extend(round.ran);
    let quiet = news.is_empty() && round.posted.iter().all(|posted| posted.sent.is_empty());
    print(news);
    let refusals = round
        .posted
        .iter()
        .filter(|posted| !tell_posted(&office, posted))
        .count();
    let matters = round.matters.iter().map(|matter| capitalised(matter));
    match (
        quiet && office.campaign.settings.account.is_some(),
        round.matters.is_empty(),
    ) {
        (true, true) if round.failures.is_empty() => aside("Nothing to do."),
        (true, _) => matters.for_each(|matter| aside(&matter)),
        (false, _) => print(matters.collect()),
    }
    round
        .failures
        .iter()
        .for_each(|failure| output::error(format!("{failure:#}")));
    Ok(refusals == 0 && round.failures.is_empty())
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
                    .map(|line| format!("    {line}"))
                    .collect(),
            );
        } else {
            say("    Its text is hidden, because you play. `--show-secrets` shows it.");
        }
    }
    Ok(true)
}

fn approve(office: &mut Office) -> Result<bool> {
    let approved = office.approve()?;
    print(
        approved
            .iter()
            .map(|item| format!("Approved for {}", addressed(office, item)))
            .collect(),
    );
    match approved.len() {
        0 => say("Nothing waits for approval."),
        _ => say("They go with the next `galloper send` or `galloper tick`."),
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
    say("The earlier player's keys no longer work; orders that he has already given stand.");
    Ok(true)
}

fn check(office: &Office) -> Result<bool> {
    let findings = office.access()?.check();
    for finding in &findings {
        match finding {
            Ok(fine) => say(fine),
            Err(wrong) => output::error(format!("{wrong:#}")),
        }
    }
    Ok(findings.iter().all(Result::is_ok))
}
