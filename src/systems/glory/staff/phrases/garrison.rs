//! How the garrison's four headings can be worded.

use super::{Book, as_usual, just};
use crate::orders::Said;
use crate::systems::glory::mission::Cargo;
use crate::systems::glory::order::Clause;

/// A pattern for some of the mission's men, with the ways of sending them.
macro_rules! sent {
    ($($party:expr),+) => {
        concat!(
            "[send|take|bring|use|with|plus|go after (them|raiders) with|(escort|pursue|chase|raid|attack|rescue|relieve) \
             [convoy|wagons|raiders|camp|base|village|survivors|patrol] with] ",
            $($party),+,
            " [to (escort|pursue|chase|raid|attack|rescue|relieve) \
             [convoy|wagons|raiders|camp|base|village|survivors|patrol]]"
        )
    };
}

macro_rules! everyone {
    () => {
        "(all available [men]|all [the] [spare|remaining|fit] men|all|(everyone|everybody) \
         [else|available|left|we have|we can spare|who can be spared|who's fit]|every [available|spare] \
         man|as many [men] as (possible|we can [spare])|[the] rest|[the] whole \
         (force|company)|full strength|maximum)"
    };
}

macro_rules! gun {
    () => {
        "the ([field|mountain] gun|artillery|cannon|gunners)"
    };
}

/// "Sgts Miller and Doyle" is two clauses, of which the first has the plural.
macro_rules! man {
    () => {
        "[lts|lieutenants|sgts|sergeants|cpls|corporals|ptes|privates] {man}"
    };
}

fn number(said: &Said) -> Option<Clause> {
    Some(Clause::Men(Some(said.number("#")?)))
}

fn named(said: &Said) -> Option<Clause> {
    Some(Clause::Named(said.id("man")?, said.id("sector")))
}

/// A leader and his men, with the gun if it is mentioned. No number means all available.
fn party(said: &Said) -> Option<Clause> {
    let others = said
        .number("#")
        .map(|men| men.saturating_sub(said.has("including").into()));
    let gun = said
        .has("gun")
        .then(|| Clause::Gun(!said.has("without") && !said.has("not")));
    let clauses = named(said).into_iter().chain([Clause::Men(others)]);
    Some(Clause::Several(clauses.chain(gun).collect()))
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

pub fn mission() -> Book {
    let book = Book::new()
        .action(
            sent!("{#} [more|other] (men|riflemen|rifles|privates|others)"),
            number,
        )
        .action("[send|take|with] {#}", number)
        .action(
            concat!(
                "[send|take|with|plus|under|(led|commanded) by] ",
                man!(),
                " [[will|to] (lead|leads|command|commands|go)|in (command|charge)|commanding]"
            ),
            named,
        )
        .action(
            sent!(
                "{man} (with|[will|to] (take|takes|lead|leads|command|commands)) ({#} \
                 [men|riflemen]|",
                everyone!(),
                ") [(with|plus|without|but not) the gun]"
            ),
            party,
        )
        .action(
            sent!(
                "({#} [men|riflemen]|",
                everyone!(),
                ") ((under|with|including|(led|commanded) by) {man}|(with|plus|without|but not) \
                 the gun)"
            ),
            party,
        )
        .action("[send|take] {man} with {man}", |said| {
            let men = said.names("man").map(|man| Clause::Named(man.id, None));
            Some(Clause::Several(men.collect()))
        })
        .action(sent!(everyone!()), just(Clause::Men(None)))
        .action(sent!(gun!(), " [along|goes|[will|to] go]"), just(Clause::Gun(true)))
        .action(
            concat!(
                "((no|without|leave|dont take) ",
                gun!(),
                " [behind|at the fort|at home]|[keep] ",
                gun!(),
                " [stays|stay|remains] (behind|at the fort|at home))"
            ),
            just(Clause::Gun(false)),
        )
        .action(
            sent!("[both|two|2] the [native] (guides|guide|scouts) [along|[will|to] go]"),
            just(Clause::Guides(true)),
        )
        .action(
            "(no|without|leave|dont take) the (guides|guide|scouts) [behind]",
            just(Clause::Guides(false)),
        )
        .action("(nobody|no one) else", just(Clause::Men(Some(0))))
        .action(
            "[carry|carrying|cargo [is|of]|load|run|use] (a decoy [convoy]|settlers|[basic] \
             supplies|rifles|muskets)",
            cargo,
        )
        .refusal(
            "[send|take|with] (half|a third|a quarter|most|some|a few) [of] [the] [men|company|garrison]",
            "this does not say how many men",
            "give a number, as in \"30 men\", or write \"all available\"",
        )
        .refusal(
            "[send|take|with] {#} (officers|lieutenants|sergeants|corporals|ncos)",
            "men of rank are chosen by name",
            "name each, as the roster does",
        )
        .refusal(
            "(none|nobody|no mission|cancel [the mission])",
            "a mission cannot be declined",
            "send as few as one man, or leave the heading blank in a week with none",
        )
        .refusal(
            concat!("[send|take] ", everyone!(), " (except|but|without) {man}"),
            "a man is kept back by an order of his own",
            "write \"all available\" here, and \"rest\" under his name",
        );
    as_usual(sortie(book))
}

fn cargo(said: &Said) -> Option<Clause> {
    let cargoes = [
        ("decoy", Cargo::Decoy),
        ("settlers", Cargo::Settlers),
        ("supplies", Cargo::Supplies),
        ("rifles", Cargo::Rifles),
        ("muskets", Cargo::Rifles),
    ];
    let (_, cargo) = cargoes.into_iter().find(|(word, _)| said.has(word))?;
    Some(Clause::Carry(cargo))
}

pub fn patrols() -> Book {
    let book = Book::new()
        .action(
            "[send|of|use|(increase|reduce|raise|cut|strengthen) [them] to] {#} \
             (men|riflemen|rifles|strong) [patrols|each|apiece|per (patrol|sector)|in \
             (each|every) [sector|patrol]]",
            number,
        )
        .action(
            "[(increase|reduce|raise|cut) [them] to|keep [them] at] {#} [each|apiece|per (patrol|sector)]",
            number,
        )
        .action(
            "(sectors|sector|in [sectors]|(patrol|cover|keep up|watch) [sectors]) {sector...}",
            |said| {
                let sectors = said.names("sector").map(|sector| sector.id);
                Some(Clause::Sectors(sectors.collect()))
            },
        )
        .action(
            "[send] {man} [[will|to] (in|to|lead|leads|take|takes|patrols) [the patrol (in|of)] \
             {sector}]",
            named,
        )
        .action("minimum [size|strength]", just(Clause::Men(None)))
        .action(
            "[patrol|cover] (all [nine] sectors|every sector|everywhere)",
            just(Clause::Sectors(Vec::new())),
        );
    as_usual(book)
}

pub fn fort() -> Book {
    /// A pattern for some of the detail, with the ways of keeping them at home.
    macro_rules! kept {
        ($party:expr) => {
            concat!(
                "[use|keep|leave|plus] ",
                $party,
                " [[will|to] (stay|stays|remain|remains)] [behind|back|at the fort|at home|on \
                 guard|on the detail] [(where|if) possible]"
            )
        };
    }
    let book = Book::new()
        .action(
            kept!("[the] (walking wounded|lightly (wounded|hurt|injured)|wounded|sick) [men]"),
            just(Clause::WalkingWounded(true)),
        )
        .action(
            kept!("[the] (gunners|artillerymen|gun crew|artillery|gun)"),
            just(Clause::Gunners(true)),
        )
        .action(
            "(fit men only|only fit men|fit men|no [walking] wounded)",
            just(Clause::WalkingWounded(false)),
        )
        .action("no (gunners|artillerymen)", just(Clause::Gunners(false)))
        .action(kept!("{#} [men|riflemen]"), number)
        .action(
            kept!(concat!(man!(), " [in (command|charge)|commands]")),
            named,
        )
        .action(
            kept!(
                "({man} [in (command|charge)] with {#} [men]|{#} [men] (under|with|including|(led|commanded) by) {man})"
            ),
            party,
        )
        .action(
            "([bare] minimum [detail|guard]|usual (detail|guard)|hold)",
            just(Clause::Men(None)),
        );
    as_usual(sortie(book))
}

pub fn trap() -> Book {
    let book = Book::new()
        .action(
            "[(set|lay|spring) [it|the trap]|ambush|lie in wait] [at] {sector}",
            |said| Some(Clause::Sectors(vec![said.id("sector")?])),
        )
        .action("(none|anywhere|any sector|random)", just(Clause::AsUsual));
    as_usual(book)
}
