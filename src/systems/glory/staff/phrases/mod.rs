//! How each heading's orders can be worded.

mod garrison;
mod men;
mod tribe;

use std::sync::LazyLock;

use crate::orders::{Phrasebook, Said};

use crate::systems::glory::order::{Clause, Condition, Heading};
use crate::systems::glory::setting::{Setting, Side};

type Book = Phrasebook<Clause, Condition>;

pub fn book(heading: Heading, side: Side) -> &'static Book {
    static BOOKS: [LazyLock<Book>; 8] = [
        LazyLock::new(|| men_have_headings(garrison::fort())),
        LazyLock::new(|| men_have_headings(garrison::patrols())),
        LazyLock::new(|| men_have_headings(garrison::mission())),
        LazyLock::new(|| men_have_headings(garrison::trap())),
        LazyLock::new(|| men_have_headings(tribe::warband())),
        LazyLock::new(|| men_have_headings(tribe::dispositions())),
        LazyLock::new(men::soldier),
        LazyLock::new(men::leader),
    ];
    &BOOKS[heading as usize + usize::from(heading == Heading::Men && side != Side::Garrison)]
}

/// The order form's lines on a heading. They are the same in every week.
pub fn help(heading: Heading, side: Side, setting: &Setting) -> Vec<String> {
    let lines: &[&str] = match (heading, side) {
        (Heading::Mission, _) => &["For the mission, name any men, give a number or \"all \
                                    available\", and add \"the gun\" or \"the guides\". You \
                                    may choose an Escort's cargo (\"carry a decoy\"), or order \
                                    a \"sortie\" against a siege."],
        (Heading::Patrols, _) => &["For the patrols, give their size in weeks with no mission \
                                    (\"7 men\"), and those to keep up if the company is weak \
                                    (\"sectors 1, 2, 5 and 8\")."],
        (Heading::Fort, _) => &[
            "For the detail, write \"walking wounded and gunners\", \"fit men only\", names \
             or a number.",
        ],
        (Heading::Trap, _) => &["For a Trap, give the sector."],
        (Heading::Men, Side::Garrison) => &[
            "A man's name can be a heading too, with \"rest\", \"return to duty\", \
             \"promote\" or \"medal\".",
        ],
        (Heading::Warband, _) => &[
            "In one order for the warband, say when to attack a convoy (\"attack the convoy \
             if escort under 25\"), and which patrol to waylay (\"ambush the patrol in 4\").",
            "Add any second attack, with a fallback (\"besiege the fort, otherwise attack the \
             fort\"), or say \"no second attack\". A second order for the warband in one week replaces the first.",
        ],
        (Heading::Dispositions, _) => {
            &["Spread your men in case a trap is set (\"40 in sector 2, 30 in 5, the rest in 9\")."]
        }
        (Heading::Men, Side::Tribe(_)) => &[
            "A leader's name can be a heading too, with \"stay home\", \"lead\", \"lead the \
               second attack\" or \"reward\".",
        ],
    };
    let raid = (heading == Heading::Warband && setting.has_rival_tribes())
        .then_some("The second attack may fall on a rival instead (\"raid TRIBE with 30\").");
    lines
        .iter()
        .copied()
        .chain(raid)
        .map(str::to_owned)
        .collect()
}

fn just(clause: Clause) -> impl Fn(&Said) -> Option<Clause> + Send + Sync + 'static {
    move |_| Some(clause.clone())
}

fn as_usual(book: Book) -> Book {
    book.action(
        "(as usual|usual|default|normal|as normal|standard|as you see fit)",
        just(Clause::AsUsual),
    )
}

/// Without this, "Promote Cpl Jones" under another order would pass for talk.
fn men_have_headings(book: Book) -> Book {
    book.refusal(
        "(promote|decorate|reward|rest|medal for) {man}",
        "an order for one man starts with his name",
        "put it on a line of its own: his name, a colon, then \"promote\", \"medal\" or \"rest\"",
    )
}
