//! Every clause and condition. A query offers the first few of a book, so the plainest come first.

use std::sync::LazyLock;

use crate::orders::{Names, Phrasebook, Said};
use crate::systems::jarania::map::Place;
use crate::systems::jarania::order::{Action, Condition, State};
use crate::systems::jarania::tables::{Arm, Nation};

pub type Book = Phrasebook<Action, Condition>;

const STAND: Action = Action::Hold {
    at: None,
    months: 1,
};

pub static COLUMN: LazyLock<Book> = LazyLock::new(|| {
    let patrol = |said: &Said| Some(Action::Patrol(places(said, "district")));
    let book = marching(Book::new())
        .action(
            "patrol [back and forth|up and down|to and fro] [between] {district...}",
            patrol,
        )
        .action("(join|meet) [with|up with] {column}", |said| {
            said.text("column").map(Action::Join)
        })
        .action(
            "(detach|leave|drop off) {unit...} [behind|here|there] [(as|called|named) {new}] \
             [(to [march to|garrison|hold]|at) {district}]",
            detach,
        );
    let book = spending(book).action(
        "hold [[at] {post:district}] (until|for) {column} [has arrived|arrives|to arrive]",
        |said| wait(said, arrived(said)?),
    );
    of_country(other_ways_to_march(book))
        .action("patrol [from] {district} to {district}", patrol)
        .action("send {unit...} [as {new}] to {district} [as {new}]", detach)
        .action("(disband|dismiss|pay off) {unit...}|disband [column]", |said| {
            Some(Action::Disband(units(said)))
        })
        .refusal(
            "(join|meet) [with|up with] {column} at {district}",
            "a column joins another wherever that one is",
            "write \"march to\" and the district, then \"join\" and the column",
        )
        .refusal(
            "(march [back]|return) [to] {district} (to (refit|refill|reinforce)|for (reinforcements|replacements))",
            "this is two clauses in one",
            "write \"march to\" and the district, then \"and reinforce\"",
        )
        .refusal(
            "follow {column}",
            "a column cannot follow another and stay apart from it",
            "write \"join\" and its name, or give both the same march",
        )
        .refusal(
            "march [to] {district} and (back|return)",
            "this does not say where to come back to",
            "add \"then march to\" and that district, or write \"patrol\" and both",
        )
        .refusal(
            "(scout|reconnoitre) [out] {district}",
            "a column learns of a district only by entering it",
            "write \"march to\" and the district, or \"send\" one unit \"to\" it",
        )
        .refusal(
            "(avoid|avoiding) [any] (battle|contact|fighting|rebels)",
            "a column fights whatever rises against it",
            "leave this out, or add \"unless it is in revolt\" after the march",
        )
        .refusal(
            "(avoid|avoiding) {district}",
            "a route is chosen by where it goes, not by where it does not",
            "write \"march to DISTRICT via DISTRICT\"",
        )
        .condition(
            "repulsed|beaten [back]|defeated|(driven|thrown|forced|pushed) back|lose [battle]",
            |_| Some(Condition::Repulsed),
        )
        .condition(
            "{column} (has arrived|arrives|arrived) [here|at {district}]",
            arrived,
        )
        .condition(
            "{column} (is here|(is at|reaches|has reached) {district})",
            arrived,
        )
});

pub static DEPOT_ORDERS: LazyLock<Book> =
    LazyLock::new(|| of_country(spending(Book::new())).action("hold", |_| Some(Action::Bank)));

pub static REBEL: LazyLock<Book> = LazyLock::new(|| {
    of_country(other_ways_to_march(marching(Book::new())))
        .action(
            "raid|(attack|march [to|on]) nearest [force|column|town|enemy|force or town]",
            |_| Some(Action::Raid),
        )
        .action("decline [to march]|don't march|lie low", |_| Some(STAND))
});

pub static ARMS: LazyLock<Names> = LazyLock::new(|| {
    let mut names = Names::from_iter(Arm::ALL.map(Arm::name));
    let others: [&[&str]; 4] = [
        &["foot"],
        &["horse"],
        &["guns", "gun", "gunners", "battery"],
        &["gatlings", "gatling gun", "gatling guns"],
    ];
    for (arm, aliases) in Arm::ALL.into_iter().zip(others) {
        aliases
            .iter()
            .for_each(|alias| names.alias(alias, arm.name()));
    }
    names
});

fn marching(book: Book) -> Book {
    let hold = "(hold|rest|garrison|guard|defend|occupy|dig in) \
                [position|ground|fast|where you are|town|fort|as garrison|here|there] \
                [[at] {district}] [[for] [next] ({#} (months|month|turns|turn)|month|turn)]";
    book.action(
        "march [back] [to] {district} [by road] [via {via:district...}]",
        march,
    )
    .action(hold, |said| {
        Some(Action::Hold {
            at: place(said),
            months: said.number("#").unwrap_or(1),
        })
    })
}

fn other_ways_to_march(book: Book) -> Book {
    let marches = [
        "(return|retire|retreat|withdraw|fall back|pull back|[come|get] back|converge) [to|on] {district} \
         [via {via:district...}]",
        "(attack|enter|visit|pacify|relieve|retake|take|crush|subdue|put down|show flag at) \
         [(rebels|enemy|rebellion|revolt|rising) at] {district} [via {via:district...}]",
        "march [to] {district} and \
         (pacify [it]|show flag|keep peace|(attack|take|retake) it|\
         (attack|crush|put down) (rebels|rebellion|revolt|rising))",
        "[go and] put {district} down",
        "sweep through [{via:district...} and] {district}",
        "(march (along|by|down|up)|take|follow) road to {district}",
        "march (north|south) [east|west] to {district} [via {via:district...}]",
        "march (east|west) to {district} [via {via:district...}]",
        "march to {via:district...} and {district}",
        "march [back] from {from:district} to {district} [via {via:district...}]",
        "march [back] (via {via:district...}|by road) to {district}",
        "march [to] {via:district} ([and] then|and on) [on] [to] {district}",
    ];
    let book = book
        .action(
            "hold [[at] {post:district}] until (month|turn) {#}",
            |said| wait(said, Condition::Month(said.number("#")?)),
        )
        .action(
            "hold [[at] {post:district}] until {district} is quiet",
            |said| wait(said, Condition::Of(place(said), State::Quiet)),
        )
        .action(
            "hold [[at] {post:district}] until {district} (is in revolt|rises|revolts|rebels)",
            |said| wait(said, Condition::Of(place(said), State::InRevolt)),
        )
        .action(
            "do nothing|stand still|no (move|movement)|dont move",
            |_| Some(STAND),
        );
    marches
        .into_iter()
        .fold(book, |book, pattern| book.action(pattern, march))
}

fn spending(book: Book) -> Book {
    book.action(
        "(reinforce|refill|refit|replenish|top up) [{unit...}|all [units]|every unit|column] [to full strength]",
        |said| Some(Action::Reinforce(units(said))),
    )
    .action("(take|draw|take on) (reinforcements|replacements|drafts)|(replace|make good) [any|all] (losses|casualties)", |_| {
        Some(Action::Reinforce(Vec::new()))
    })
    .action("[spend points (on|to)] (bring|bringing) ({unit...}|all units|everyone|column) [back] [up] to [full] strength", |said| {
        Some(Action::Reinforce(units(said)))
    })
    .action(
        "(raise|form|recruit) [new] [(unit|battalion|regiment|squadron) of] {arm} [unit] (of|from) {nation} \
         [points|men] [(as|called|named) {new}]",
        raise,
    )
    .action(
        "(raise|form|recruit) [new] [(unit|battalion|regiment|squadron) of] {nation} {arm} \
         [unit|battalion|regiment|squadron] [(as|called|named) {new}]",
        raise,
    )
    .action(
        "(bank|save|store|keep|hold on to) [all|remaining|spare|any] (points|reinforcements|rest)|bank",
        |_| Some(Action::Bank),
    )
}

fn of_country(book: Book) -> Book {
    let is = |state| move |said: &Said| Some(Condition::Of(place(said), state));
    book.condition(
        "({district} is|it is|its) (quiet|peaceful|calm|at peace)",
        is(State::Quiet),
    )
    .condition(
        "({district}|it|its) (is in (revolt|rebellion)|has (risen|revolted|rebelled))",
        is(State::InRevolt),
    )
    .condition(
        "{district} (revolts|rebels|rises)|(rebels|revolt|rebellion) at {district}",
        is(State::InRevolt),
    )
    .condition(
        "([rebellion] index (of|at|for) {district}|[{district}] [rebellion] index) is (over|under) {#}",
        |said| {
            let state = if said.has("under") { State::IndexUnder } else { State::IndexOver };
            Some(Condition::Of(place(said), state(said.number("#")?)))
        },
    )
    .condition(
        "([rebellion] index (of|at|for) {district}|[{district}] [rebellion] index) \
         ((reaches|hits) {#}|is at least {#}|is {#} or (more|higher))",
        |said| {
            let state = State::IndexOver(said.number("#")?.checked_sub(1)?);
            Some(Condition::Of(place(said), state))
        },
    )
    .condition("month {#} [has come|comes]", |said| said.number("#").map(Condition::Month))
    .untestable(
        "trouble (at {district}|there)",
        "\"trouble\" may mean a revolt or a high index",
        "write \"DISTRICT is in revolt\" or \"the index of DISTRICT is over 5\"",
    )
}

fn wait(said: &Said, until: Condition) -> Option<Action> {
    let at = said.id("post").map(Place);
    Some(Action::Await { at, until })
}

fn place(said: &Said) -> Option<Place> {
    said.id("district").map(Place)
}

fn places(said: &Said, label: &str) -> Vec<Place> {
    said.names(label).map(|name| Place(name.id)).collect()
}

fn units(said: &Said) -> Vec<String> {
    said.names("unit")
        .map(|name| name.text.to_owned())
        .collect()
}

fn march(said: &Said) -> Option<Action> {
    let mut goals = places(said, "via");
    goals.push(place(said)?);
    Some(Action::March(goals))
}

fn detach(said: &Said) -> Option<Action> {
    Some(Action::Detach {
        units: units(said),
        name: said.text("new"),
        to: place(said),
    })
}

fn raise(said: &Said) -> Option<Action> {
    Some(Action::Raise {
        arm: *Arm::ALL.get(said.id("arm")?)?,
        nation: *Nation::ALL.get(said.id("nation")?)?,
        name: said.text("new"),
    })
}

fn arrived(said: &Said) -> Option<Condition> {
    Some(Condition::Arrived {
        column: said.text("column")?,
        at: place(said),
    })
}
