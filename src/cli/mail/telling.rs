//! Says what became of mail.

use itertools::Itertools;

use crate::cli::output::{self, say};
use crate::engine::CommanderId;
use crate::mail::{Answered, Item, Office, Outcome, Posted};
use crate::prose::{capitalised, count};

pub(super) fn read_back(office: &Office, outcomes: &[Outcome]) -> bool {
    let may_see = |commander| office.campaign.may_see(commander);
    print(tell(office, outcomes, may_see));
    outcomes.iter().all(|outcome| match outcome {
        Outcome::Answered(answered) => answered.whole,
        Outcome::Again { obeyed } => *obeyed,
        Outcome::Anothers(_) => false,
        Outcome::Automatic | Outcome::Bounced(_) | Outcome::Nobodys | Outcome::TooLarge => true,
    })
}

/// In one piece, since a mailbox may give thousands.
pub(super) fn print(lines: impl IntoIterator<Item = String>) {
    let text = lines.into_iter().join("\n");
    if !text.is_empty() {
        say(text);
    }
}

pub(super) fn print_items(office: &Office, lead: &str, items: &[Item]) {
    print(
        items
            .iter()
            .map(|item| format!("{lead} {}", addressed(office, item))),
    );
}

/// A line for each player's mail, with its receipt if that may be shown, and a count of the rest.
pub(super) fn tell(
    office: &Office,
    outcomes: &[Outcome],
    shows: impl Fn(CommanderId) -> bool,
) -> Vec<String> {
    let name = |commander: &CommanderId| capitalised(office.name(*commander));
    let (mut lines, mut again, mut automatic, mut others) = (Vec::new(), 0, 0, 0);
    for outcome in outcomes {
        match outcome {
            Outcome::Answered(Answered {
                commander,
                gist,
                receipt,
                ..
            }) => {
                lines.push(format!("Mail for {}: {gist}.", name(commander)));
                lines.extend(shows(*commander).then(|| format!("\n{receipt}")));
            }
            Outcome::Bounced(commander) => {
                lines.push(format!("Mail to {} has bounced.", name(commander)))
            }
            Outcome::Anothers(commander) => {
                lines.push(format!(
                    "Not taken: this has the address and key of {}. Leave out `--as`.",
                    name(commander)
                ));
            }
            Outcome::TooLarge => {
                lines.push("Passed over a mail that is over the limit of 25 MiB.".to_owned())
            }
            Outcome::Again { .. } => again += 1,
            Outcome::Automatic => automatic += 1,
            Outcome::Nobodys => others += 1,
        }
    }
    let rest = [
        (again, "already taken in"),
        (automatic, "automatic"),
        (others, "not for this game"),
    ];
    let rest = rest.into_iter().filter(|&(number, _)| number > 0);
    lines.extend(
        rest.map(|(number, why)| format!("Passed over {}: {why}.", count(number, "mail", "mails"))),
    );
    lines
}

pub(super) fn addressed(office: &Office, item: &Item) -> String {
    let name = item
        .commander
        .map_or("the referee".to_owned(), |commander| {
            capitalised(office.name(commander))
        });
    format!("{name} <{}>: {}", item.address, item.what)
}

/// Says whether the server took everything that was tried.
pub(super) fn tell_posted(office: &Office, posted: &Posted) -> bool {
    print_items(office, "Sent to", &posted.sent);
    for (item, reason) in &posted.refused {
        output::error(format!(
            "not sent to {}\n  the server said: {reason}",
            addressed(office, item)
        ));
    }
    posted.refused.is_empty()
}
