//! How each heading's orders can be worded.

mod tribe;

use std::sync::LazyLock;

use crate::orders::{Phrasebook, Said};
use crate::systems::glory::men::{Honour, Rank};
use crate::systems::glory::mission::Cargo;
use crate::systems::glory::order::{Clause, Condition, Heading, Posting};
use crate::systems::glory::setting::{Setting, Side};

type Book = Phrasebook<Clause, Condition>;

pub fn book(heading: Heading, side: Side) -> &'static Book {
    static BOOKS: [LazyLock<Book>; 8] = [
        LazyLock::new(fort),
        LazyLock::new(patrols),
        LazyLock::new(mission),
        LazyLock::new(trap),
        LazyLock::new(tribe::warband),
        LazyLock::new(tribe::dispositions),
        LazyLock::new(soldier),
        LazyLock::new(tribe::leader),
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
             fort\"), or say \"no second attack\".",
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

fn number(said: &Said) -> Option<Clause> {
    Some(Clause::Men(Some(said.number("#")?)))
}

fn named(said: &Said) -> Option<Clause> {
    Some(Clause::Named(said.id("man")?, said.id("sector")))
}

fn sortie(book: Book) -> Book {
    book.action(
        "[make|mount] [a] (sortie|sally [out|forth]|break out) [(if|when) [we] [are] \
         (besieged|under siege)]",
        just(Clause::Sortie(true)),
    )
    .action(
        "(no|dont) (sortie|sorties|sally [out])",
        just(Clause::Sortie(false)),
    )
}

fn mission() -> Book {
    let book = Book::new()
        .action(
            "[send|take|with|plus] {#} [more|other] (men|riflemen|rifles|privates|others)",
            number,
        )
        .action("[send|take|with] {#}", number)
        .action(
            "[send|take|with|under|led by] {man} [leads|to lead|in command|commanding|commands]",
            named,
        )
        .action(
            "[send|take] {man} (with|takes|leads) {#} [men|riflemen]",
            |said| Some(Clause::Party(said.id("man")?, said.number("#")?)),
        )
        .action(
            "[send|take] {#} [men|riflemen] (under|with|led by) {man}",
            |said| Some(Clause::Party(said.id("man")?, said.number("#")?)),
        )
        .action(
            "[send|take|with] (all available [men]|all [the] men|all|everyone \
             [available]|everybody|every [available] man|[the] rest|[the] whole \
             (force|company)|full strength)",
            just(Clause::Men(None)),
        )
        .action(
            "[send|take|bring|with|plus] the (gun|artillery|cannon|gunners)",
            just(Clause::Gun(true)),
        )
        .action(
            "(no|without|leave|dont take) the (gun|artillery|cannon) [behind|at the fort|at home]",
            just(Clause::Gun(false)),
        )
        .action(
            "[send|take|bring|with|plus] [both] the [native] (guides|guide|scouts)",
            just(Clause::Guides(true)),
        )
        .action(
            "(no|without|leave|dont take) the (guides|guide|scouts) [behind]",
            just(Clause::Guides(false)),
        )
        .action(
            "[send|take] ({#} [men|riflemen]|all [available] [men]|everyone) \
             (with|without|but not) the gun",
            |said| Some(Clause::MenAndGun(said.number("#"), said.has("with"))),
        )
        .action("(nobody|no one) else", just(Clause::Men(Some(0))))
        .action(
            "[carry|carrying|cargo [is|of]|load] a decoy",
            just(Clause::Carry(Cargo::Decoy)),
        )
        .action(
            "[carry|carrying|cargo [is|of]|load] settlers",
            just(Clause::Carry(Cargo::Settlers)),
        )
        .action(
            "[carry|carrying|cargo [is|of]|load] [basic] supplies",
            just(Clause::Carry(Cargo::Supplies)),
        )
        .action(
            "[carry|carrying|cargo [is|of]|load] (rifles|muskets)",
            just(Clause::Carry(Cargo::Rifles)),
        );
    as_usual(sortie(book))
}

fn patrols() -> Book {
    let book = Book::new()
        .action(
            "[send|of] {#} (men|riflemen|rifles|strong) [each|apiece|per patrol|per sector|in \
             each [sector]]",
            number,
        )
        .action("{#} [each|apiece]", number)
        .action(
            "(sectors|sector|in [sectors]|(patrol|cover|keep up|watch) [sectors]) {sector...}",
            |said| {
                Some(Clause::Sectors(
                    said.names("sector").map(|sector| sector.id).collect(),
                ))
            },
        )
        .action("[send] {man} [(in|to|leads|takes) {sector}]", named);
    as_usual(book)
}

fn fort() -> Book {
    let book = Book::new()
        .action(
            "[use|keep] [the] (walking wounded|lightly (wounded|hurt|injured)|wounded|sick) [men]",
            just(Clause::WalkingWounded(true)),
        )
        .action(
            "[use|keep] [the] (gunners|artillerymen|gun crew|artillery|gun)",
            just(Clause::Gunners(true)),
        )
        .action(
            "(fit men only|only fit men|fit men|no [walking] wounded)",
            just(Clause::WalkingWounded(false)),
        )
        .action("no (gunners|artillerymen)", just(Clause::Gunners(false)))
        .action("[keep|leave] {#} [men|riflemen]", number)
        .action("[keep|leave] {man} [in command|commands]", named);
    as_usual(sortie(book))
}

fn trap() -> Book {
    let set = |said: &Said| Some(Clause::Sectors(vec![said.id("sector")?]));
    as_usual(Book::new().action(
        "[(set|lay|spring) [it|the trap]|ambush|lie in wait] [at] {sector}",
        set,
    ))
}

fn honours(book: Book) -> Book {
    let promote_to = |said: &Said| {
        let ranks = [
            ("corporal", Rank::Corporal),
            ("cpl", Rank::Corporal),
            ("colour", Rank::SeniorNco),
            ("senior", Rank::SeniorNco),
            ("sergeant", Rank::Sergeant),
            ("sgt", Rank::Sergeant),
            ("lieutenant", Rank::Lieutenant),
            ("captain", Rank::Captain),
            ("chieftain", Rank::Chieftain),
        ];
        let (_, rank) = ranks.into_iter().find(|(word, _)| said.has(word))?;
        Some(Clause::PromoteTo(rank))
    };
    book.action(
        "(promote|promoted) [him] to (corporal|cpl|[colour] sergeant|sgt|senior \
         nco|lieutenant|captain|chieftain)",
        promote_to,
    )
    .action(
        "(promote|promoted|promotion) [him] [for gallantry|for bravery]",
        just(Clause::Honour(Honour::Promotion)),
    )
    .action(
        "(medal|decorate [him]|reward [him]|(award|give) [him] a medal) [for gallantry|for \
         bravery]",
        just(Clause::Honour(Honour::Medal)),
    )
}

fn post(posting: Posting) -> impl Fn(&Said) -> Option<Clause> + Send + Sync + 'static {
    just(Clause::Post(Some(posting)))
}

fn soldier() -> Book {
    let book = Book::new()
        .action(
            "(rest|rests|stand down|stay home|stay behind|off duty) [this week]",
            post(Posting::Rest),
        )
        .action(
            "(return to duty|back to duty|resume [duty]|duty|as usual)",
            just(Clause::Post(None)),
        )
        .action(
            "(join|lead|command|go on|go with) the mission",
            post(Posting::Mission),
        )
        .action(
            "([go on|join|lead] [the] patrol) [[in|of] {sector}]",
            |said| Some(Clause::Post(Some(Posting::Patrol(said.id("sector"))))),
        )
        .action(
            "(guard the fort|hold at the fort|command the fort|[join the] [fort] detail)",
            post(Posting::Fort),
        )
        .action(
            "(desert|deserts|deserted|deserter|[goes|go] awol)",
            just(Clause::Desert),
        );
    honours(book)
}
