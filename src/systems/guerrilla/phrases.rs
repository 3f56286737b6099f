//! The words that orders may be given in.

use std::sync::LazyLock;

use super::order::{Action, Bound, Condition, Deed, Quarry, Term};
use crate::board::Cell;
use crate::orders::{Phrasebook, Said};

pub type Book = Phrasebook<Action, Condition>;

/// Joins the pieces that several patterns share.
macro_rules! phrase {
    ($($piece:tt)+) => { concat!($(piece!($piece), " "),+) };
}

macro_rules! piece {
    (BACK) => {
        "return|fall back|retire|withdraw|retreat|pull back|get|come|(slip|sneak) [down|up|over]"
    };
    (VIA) => {
        "[(by|along) road] [via {via:place...}]"
    };
    // Dispatches say "in the woods at E10", and players copy them.
    (GROUND) => {
        "[(road|woods|wood|hills|hill|village|town|bridge) (at|of)]"
    };
    (PLACE) => {
        phrase!(GROUND "{place}")
    };
    (AT) => {
        phrase!("[at" PLACE "]")
    };
    (TO) => {
        phrase!("[back|north|south|east|west] [(along|by|down|up) road] [to|on]" PLACE)
    };
    // "Stay at Roa and resupply" is one day's work, not two.
    (STAYING) => {
        phrase!("[(hold|hide) [hidden|position|here|there|where you are] [[at]" GROUND "{post:place}] and]")
    };
    (AND) => {
        "(and [then]|, [and] [then]|then)"
    };
    (STORM) => {
        "(attack|take|capture|seize|retake)"
    };
    (AMBUSH) => {
        phrase!("(ambush|(lay|set [up]|prepare|lie in|wait in) ambush [for]|lie in wait [for])
            [next|first]" FOE "[passing] [column|columns|corps] [that (pass|passes|come|comes) [by]]
            [(at|from)" PLACE "]")
    };
    (TERM) => {
        "[until day {until:#}|for {length:#} days|for a day|today|until further orders]"
    };
    (FOE) => {
        "[any|all] [french|enemy]"
    };
    (WAYLAY) => {
        "(intercept|waylay|capture|catch|grab|pick off|seize|stop|attack|ambush|raid|watch [road] for|wait for)"
    };
    (RIDERS) => {
        "(messengers|messenger|couriers|courier|dispatches|despatches|orders)"
    };
    (TRAINS) => {
        "([supply] (trains|train|convoys|convoy|wagons)|supplies)"
    };
    (ROADSIDE) => {
        phrase!("[only] [that (pass|passes|come|comes) [by|past|along]] [on [this] road]" AT)
    };
    (WITH) => {
        "[with {brigade}]"
    };
    (FOOD) => {
        "(supply|supplies|food|rations)"
    };
    (LOSSES) => {
        "(casualties|losses)"
    };
    (PERCENT) => {
        "{#} [%|percent|per cent]"
    };
    ($words:literal) => {
        $words
    };
}

pub static BANDS: LazyLock<Book> = LazyLock::new(|| {
    let book = Book::new()
        .action(phrase!("(move|" BACK ")" TO VIA), march)
        .action(
            phrase!(STAYING "(observe|watch|scout|keep watch|keep an eye [out]|report [(anything|what|all) you see]) [and report] [on]" FOE
                "[(from|at)" PLACE "]" TERM),
            |said| on_the_spot(said, Deed::Observe(term(said))),
        )
        .action(phrase!(STAYING AMBUSH), |said| on_the_spot(said, Deed::Ambush))
        .action(phrase!(STAYING "(intercept|(block|cut) road)" ROADSIDE), |said| intercept(said, Quarry::Both))
        .action(phrase!(STAYING WAYLAY FOE RIDERS ROADSIDE), |said| intercept(said, Quarry::Messengers))
        .action(phrase!(STAYING WAYLAY FOE TRAINS ROADSIDE), |said| intercept(said, Quarry::Trains))
        .action(
            phrase!(STAYING WAYLAY FOE "(" RIDERS "(and|or|/)" TRAINS "|" TRAINS "(and|or|/)" RIDERS ")"
                ROADSIDE),
            |said| intercept(said, Quarry::Both),
        )
        .action(
            phrase!("(attack|raid)" FOE "[garrison (of|at)] {town:place} [garrison] [from" PLACE "]"),
            |said| Some(Deed::Raid(cell(said, "town")?).at(place(said))),
        )
        .action(phrase!("(resupply|restock|(draw|get)" FOOD ") from" PLACE), |said| {
            Some(Deed::Resupply.at(place(said)))
        })
        .action(phrase!("(move|" BACK ")" TO "(for" FOOD "|to resupply)"), |said| {
            Some(Deed::Resupply.at(place(said)))
        })
        .refusal(
            phrase!("(" AMBUSH "|intercept [" RIDERS "|" TRAINS "]" ROADSIDE ")
                (until day {#}|for {#} days|for a day)"),
            "a band lies in wait until it fights or its food is gone, not for a set time",
            "leave the time out, and add `if supply under 2, resupply at PLACE` to call it off sooner",
        )
        .refusal(
            "(watch|guard|patrol) road [at {place}]",
            "this does not say whether to attack what comes along the road",
            "write `intercept` to attack messengers and trains, or `observe` only to report",
        )
        .refusal(
            "move (next to|beside|near|adjacent to) {place}",
            "this does not say which side of the place to go to",
            "name the cell, or write `move to TOWN`: a band halts next to a town that the French hold",
        )
        .refusal(
            phrase!("(attack|raid)" FOE "[garrison|town]"),
            "this does not say which town to attack",
            "write `attack TOWN`, or `ambush` for a column on the march",
        )
        .refusal(
            "(observe|watch|scout) {place}",
            "a band watches all the ground near where it stands, not one place",
            "write `observe from PLACE`, naming a cell within sight of it",
        )
        .refusal(
            "(garrison [{place}]|open a depot)",
            "guerrillas keep no garrisons or depots",
            "write `move to PLACE`, or `resupply at PLACE`",
        );
    shared(book)
});

pub static ARMY: LazyLock<Book> = LazyLock::new(|| {
    let book = Book::new()
        .action(phrase!("(march|" BACK ")" TO VIA), march)
        .action(
            phrase!(STORM "[(militia|enemy|garrison|guerrillas|band) (at|of)]" PLACE VIA),
            assault,
        )
        .action(phrase!("march (north|south|east|west)" AND STORM PLACE VIA), assault)
        .action(
            phrase!("(clear|drive) (guerrillas|militia|enemy|band) (out of|from)" PLACE),
            assault,
        )
        .action(phrase!("march" TO VIA AND STORM "[it|town]"), assault)
        .action(phrase!("garrison (" PLACE "|[it|town|village])" WITH), garrison)
        .action(
            phrase!("(leave|drop [off]|put|place|detach) (garrison|[one] brigade|{brigade})
                [as garrison|to (garrison|hold|guard) [{place}|it|town]]" AT WITH),
            garrison,
        )
        .action(phrase!("(open|establish|set up|build|form) a [supply] depot" AT WITH), |said| {
            Some(Deed::OpenDepot(said.text("brigade")).at(place(said)))
        })
        .action(
            phrase!("(send|dispatch|despatch|forward|get) [[supply] train (of|with)] {#} (days supply|[days] [of] [" FOOD
                "]) (from {from:place} to {to:place|corps}|to {to:place|corps} [from {from:place}])"),
            send,
        )
        .action("join {corps}", |said| Some(Deed::Join(said.text("corps")?).here()))
        .action(phrase!("(observe|watch|keep watch)" TERM), |said| {
            Some(Deed::Hold(term(said)).here())
        })
        .refusal(
            phrase!("send (" FOOD "|[supply] train) [from {place}] [to {place|corps}]"),
            "this does not say how much to send",
            "write `send 3 days' supply from PLACE to PLACE`",
        )
        .refusal(
            phrase!(STORM "[town|village]"),
            "this does not say what to attack",
            "write `attack PLACE`, which marches there too",
        )
        .refusal(
            phrase!("(resupply|restock|(draw|get)" FOOD ") from {place} [depot]"),
            "a corps draws on any depot in reach of where it stands, and cannot choose one",
            "write `resupply` to stand where it is, or `resupply at PLACE` to march there first",
        )
        .refusal(
            "(follow|support|escort|stay with|march with) {corps}",
            "a corps cannot follow another and stay apart from it",
            "write `join CORPS` to merge, or `same as CORPS` after that one's order",
        )
        .refusal(
            "hold [here|there|[at] {place}] (for|until) {corps} [arrives|has arrived|to arrive|comes [up]]",
            "a corps cannot wait for another",
            "write `hold until day 5`, by the arrival in the other's read-back",
        )
        .refusal(
            phrase!("(scout|reconnoitre) [out]" PLACE),
            "a corps has no scouts to send ahead",
            "write `march to PLACE`, which halts before a defended town",
        )
        .refusal(
            phrase!("(force|forced) march" TO),
            "there are no forced marches",
            "write `march to PLACE`",
        )
        .refusal(
            phrase!("(ambush|intercept [" RIDERS "|" TRAINS "])"),
            "only guerrilla bands intercept and ambush",
            "write `attack PLACE`, or `hold`",
        );
    shared(book)
});

fn shared(book: Book) -> Book {
    use Condition::{EnemyCavalry, EnemySeen, LossesOver, LossesUnder, Shaken};
    use Condition::{SupplyAtLeast, SupplyUnder};
    let number = |said: &Said| said.number("#");
    book.action(
        phrase!(STAYING "(resupply|rest and resupply|re supply|restock|stock up|refill|forage|
            (draw|take on|get|gather)" FOOD ") [from depot]" AT),
        |said| on_the_spot(said, Deed::Resupply),
    )
    .action(phrase!(STAYING "(rally|regroup|recover|reform)" AT), |said| {
        on_the_spot(said, Deed::Rally)
    })
    .action(
        phrase!("(hold|rest|hide|hold hidden|(lie|lay) low|defend|camp|do nothing) [position|where you are]
            [[at]" PLACE "]" TERM),
        |said| Some(Deed::Hold(term(said)).at(place(said))),
    )
    .action(phrase!("[on|back] to {place}" VIA), march)
    .action(phrase!("(go|" BACK ") [back] home"), |_| {
        Some(Deed::GoHome.here())
    })
    .refusal(
        "(hold|hide|defend) [at] (woods|hills|town|village)",
        "this does not say which one",
        "write `hold` to stay where it is, or `hold at PLACE`",
    )
    .refusal(
        "(avoid|avoiding) [any] (battle|contact|fighting|enemy|french)",
        "a force cannot be told to avoid battle",
        "leave this out, and add a sentence such as `If enemy seen, fall back to PLACE`",
    )
    .refusal(
        "[rest and] refit",
        "this may mean food or morale",
        "write `resupply`, `rally`, or both",
    )
    .refusal(
        "(return|go back|fall back|retire|withdraw|retreat)",
        "this does not say where to",
        "write `return to PLACE`, or `go home`",
    )
    .condition(
        phrase!(FOOD "under {#} [days]"),
        move |said| number(said).map(SupplyUnder),
    )
    .condition(phrase!("[have] under {#} days [of]" FOOD), move |said| {
        number(said).map(SupplyUnder)
    })
    .condition(
        phrase!(FOOD "{#} [days] or (less|fewer|under)"),
        move |said| Some(SupplyUnder(number(said)?.saturating_add(1))),
    )
    .condition(phrase!(FOOD "over {#} [days]"), move |said| {
        Some(SupplyAtLeast(number(said)?.saturating_add(1)))
    })
    .condition(phrase!(FOOD "at least {#} [days]"), move |said| {
        number(said).map(SupplyAtLeast)
    })
    .condition(
        phrase!("([run] out of" FOOD "|" FOOD "(runs|run) out|hungry)"),
        |_| Some(SupplyUnder(1)),
    )
    .condition(phrase!("(in supply|have" FOOD ")"), |_| {
        Some(SupplyAtLeast(1))
    })
    .condition(
        phrase!("[have] [take|taken|takes|suffer|suffered|suffers]" LOSSES "[taken|suffered]"),
        |_| Some(LossesOver(0)),
    )
    .condition(phrase!(LOSSES "over" PERCENT), move |said| {
        number(said).map(LossesOver)
    })
    .condition(phrase!(LOSSES "under" PERCENT), move |said| {
        number(said).map(LossesUnder)
    })
    .condition(
        phrase!("(" LOSSES "(reach|at least)" PERCENT "|[have|take|suffer]" PERCENT LOSSES ")"),
        move |said| Some(LossesOver(number(said)?.saturating_sub(1))),
    )
    .condition(
        "((enemy|french|they|column|corps) has cavalry|has cavalry|(see|spot) [enemy|french] cavalry|\
         [enemy|french] cavalry [seen|near|present|appears])",
        |_| Some(EnemyCavalry),
    )
    .condition(
        "((enemy|french) (seen|in sight|near|appears)|(see|spot|(sign|sight) of) (enemy|french))",
        |_| Some(EnemySeen),
    )
    .condition("(shaken|routed|in rout)", |_| Some(Shaken))
    .untestable(
        phrase!("(" FOOD "[runs|run|running|gets|get|getting] (low|short)|[run|running] (low on|short of)" FOOD ")"),
        "this does not say how low",
        "give the days, as in `if supply under 2`",
    )
    .untestable(
        phrase!("([have] [take|taken|takes|suffer|suffered] (heavy|serious|many)" LOSSES "|" LOSSES "(heavy|high))"),
        "this does not say how heavy",
        "give a figure, as in `if casualties over 20%`",
    )
}

fn cell(said: &Said, label: &str) -> Option<Cell> {
    said.id(label).map(Cell::from_id)
}

fn place(said: &Said) -> Option<Cell> {
    cell(said, "place")
}

/// A deed at the one place named, or else where the force stands.
fn on_the_spot(said: &Said, deed: Deed) -> Option<Action> {
    match (cell(said, "post"), place(said)) {
        (Some(post), Some(other)) if post != other => None,
        (post, place) => Some(deed.at(post.or(place))),
    }
}

fn term(said: &Said) -> Term {
    let is_one_day = said.has("today") || said.has("day");
    match (said.number("until"), said.number("length")) {
        (Some(day), _) => Term::Until(day),
        (_, Some(days)) => Term::Days(days),
        _ if is_one_day => Term::Days(1),
        _ => Term::Open,
    }
}

fn march(said: &Said) -> Option<Action> {
    let via = said.names("via").map(|name| Cell::from_id(name.id));
    Some(Action {
        go: via.chain([place(said)?]).collect(),
        deed: Deed::Arrive,
    })
}

fn assault(said: &Said) -> Option<Action> {
    Some(Action {
        deed: Deed::Assault,
        ..march(said)?
    })
}

fn intercept(said: &Said, quarry: Quarry) -> Option<Action> {
    on_the_spot(said, Deed::Intercept(quarry))
}

fn garrison(said: &Said) -> Option<Action> {
    Some(Deed::Garrison(said.text("brigade")).at(place(said)))
}

fn send(said: &Said) -> Option<Action> {
    let to = match said.kind("to")? {
        "corps" => Bound::Corps(said.text("to")?),
        _ => Bound::Place(cell(said, "to")?),
    };
    Some(
        Deed::Send {
            days: said.number("#")?,
            from: cell(said, "from"),
            to,
        }
        .here(),
    )
}
