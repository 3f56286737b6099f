//! The words that orders may be given in.

use std::sync::LazyLock;

use super::order::{Action, Bound, Condition, Deed, Quarry, Term};
use super::setting::Setting;
use super::troops::{Force, Kind};
use crate::board::Cell;
use crate::orders::{Language, Name, Names, Phrasebook, Said};

type Book = Phrasebook<Action, Condition>;

/// Joins the pieces that several patterns share.
macro_rules! phrase {
    ($($piece:tt)+) => { concat!($(piece!($piece), " "),+) };
}

macro_rules! piece {
    (BACK) => {
        "return|fall back|retire|withdraw|retreat|pull back|get|slip"
    };
    (VIA) => {
        "[via {via:place...}]"
    };
    (AT) => {
        "[at {place}]"
    };
    (TERM) => {
        "[until day {until:#}|for {length:#} days|for a day|today|until further orders]"
    };
    (FOE) => {
        "[any|all] [french|enemy]"
    };
    (WAYLAY) => {
        "(intercept|waylay|capture|catch|stop|attack|ambush|raid|watch for|wait for)"
    };
    (RIDERS) => {
        "(messengers|messenger|couriers|courier|dispatches|despatches|orders)"
    };
    (TRAINS) => {
        "([supply] (trains|train|convoys|convoy|wagons)|supplies)"
    };
    (ROADSIDE) => {
        "[on [this] road] [at {place}]"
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

static BANDS: LazyLock<Book> = LazyLock::new(|| {
    let book = Book::new()
        .action(phrase!("(move|" BACK ") [back] [to|on] {place}" VIA), march)
        .action(
            phrase!("(observe|watch|scout|keep watch|report) [and report] [on]" FOE
                "[from {place}|at {place}]" TERM),
            |said| Some(Deed::Observe(term(said)).at(place(said))),
        )
        .action(phrase!("intercept" ROADSIDE), |said| intercept(said, Quarry::Both))
        .action(phrase!(WAYLAY FOE RIDERS ROADSIDE), |said| intercept(said, Quarry::Messengers))
        .action(phrase!(WAYLAY FOE TRAINS ROADSIDE), |said| intercept(said, Quarry::Trains))
        .action(
            phrase!(WAYLAY FOE "(" RIDERS "(and|or|/)" TRAINS "|" TRAINS "(and|or|/)" RIDERS ")"
                ROADSIDE),
            |said| intercept(said, Quarry::Both),
        )
        .action(
            phrase!("(attack|raid)" FOE "[garrison (of|at)] {town:place} [garrison] [from {place}]"),
            |said| Some(Deed::Raid(cell(said, "town")?).at(place(said))),
        )
        .action(
            phrase!("(ambush|(lay|set [up]|prepare|lie in|wait in) ambush [for]|lie in wait [for])" FOE
                "[passing] [column|columns|corps] [(at|from) {place}]"),
            |said| Some(Deed::Ambush.at(place(said))),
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

static ARMY: LazyLock<Book> = LazyLock::new(|| {
    let book = Book::new()
        .action(phrase!("(march|" BACK ") [back] [to|on] {place}" VIA), march)
        .action(
            phrase!("(attack|take|capture|seize|retake) [(militia|enemy|garrison) (at|of)] {place}" VIA),
            |said| Some(Action { deed: Deed::Assault, ..march(said)? }),
        )
        .action(phrase!("garrison ({place}|[town|village])" WITH), garrison)
        .action(
            phrase!("(leave|drop [off]|put|place|detach) (garrison|[one] brigade|{brigade})
                [as garrison|to garrison [{place}]]" AT WITH),
            garrison,
        )
        .action(phrase!("(open|establish|set up|build|form) a [supply] depot" AT WITH), |said| {
            Some(Deed::OpenDepot(said.text("brigade")).at(place(said)))
        })
        .action(
            phrase!("(send|dispatch|despatch|forward) [[supply] train (of|with)] {#} (days supply|[days] [of] [" FOOD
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
            "attack",
            "this does not say what to attack",
            "write `attack PLACE`, which marches there too",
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
        phrase!("(resupply|re supply|restock|refill|forage|(draw|take on|get|gather)" FOOD ")
            [at {place}]"),
        |said| Some(Deed::Resupply.at(place(said))),
    )
    .action(phrase!("(rally|regroup|recover|reform)" AT), |said| {
        Some(Deed::Rally.at(place(said)))
    })
    .action(
        phrase!("(hold|rest|hide|lie low|defend|camp|do nothing) [position|where you are]
            [[at] {place}]" TERM),
        |said| Some(Deed::Hold(term(said)).at(place(said))),
    )
    .action(phrase!("[on|back] to {place}" VIA), march)
    .action(phrase!("(go|" BACK ") [back] home"), |_| {
        Some(Deed::GoHome.here())
    })
    .refusal(
        "(return|go back|fall back|retire|withdraw|retreat)",
        "this does not say where to",
        "write `return to PLACE`, or `go home`",
    )
    .condition(
        phrase!(FOOD "[falls|drops] under {#} [days]"),
        move |said| number(said).map(SupplyUnder),
    )
    .condition(phrase!("[have] under {#} days [of]" FOOD), move |said| {
        number(said).map(SupplyUnder)
    })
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
        "((enemy|french|they|column|corps) has cavalry|[enemy|french] cavalry [seen|near|present])",
        |_| Some(EnemyCavalry),
    )
    .condition(
        "((enemy|french) (seen|in sight|near|appear|appears)|see (enemy|french))",
        |_| Some(EnemySeen),
    )
    .condition("(shaken|routed|in rout)", |_| Some(Shaken))
}

fn cell(said: &Said, label: &str) -> Option<Cell> {
    said.id(label).map(Cell::from_id)
}

fn place(said: &Said) -> Option<Cell> {
    cell(said, "place")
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

fn intercept(said: &Said, quarry: Quarry) -> Option<Action> {
    Some(Deed::Intercept(quarry).at(place(said)))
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

/// The names that one commander can use.
pub struct Vocabulary<'a> {
    setting: &'a Setting,
    forces: Names,
    /// By the ids of `forces`.
    kinds: Vec<Kind>,
    corps: Names,
    brigades: Names,
}

impl<'a> Vocabulary<'a> {
    pub fn new<'f>(setting: &'a Setting, own: impl Iterator<Item = &'f Force>) -> Self {
        let (mut forces, mut corps, mut brigades) = (Names::new(), Names::new(), Names::new());
        let mut kinds = Vec::new();
        for (id, force) in own.enumerate() {
            forces.add(&force.name, id);
            kinds.push(force.kind);
            for alias in aliases(force, setting) {
                forces.alias(&alias, &force.name);
            }
            if force.kind == Kind::Corps {
                corps.add(&force.name, id);
                force
                    .brigades
                    .iter()
                    .for_each(|brigade| brigades.add(&brigade.name, id));
            }
        }
        Self {
            setting,
            forces,
            kinds,
            corps,
            brigades,
        }
    }
}

/// A corps' numeral, and how else players type it.
const CORPS_NUMBERS: [[&str; 4]; 6] = [
    ["I", "1", "1st", "First"],
    ["II", "2", "2nd", "Second"],
    ["III", "3", "3rd", "Third"],
    ["IV", "4", "4th", "Fourth"],
    ["V", "5", "5th", "Fifth"],
    ["VI", "6", "6th", "Sixth"],
];

fn aliases(force: &Force, setting: &Setting) -> Vec<String> {
    match force.kind {
        Kind::Headquarters => ["HQ", "Headquarters", "Supply", "Trains"]
            .map(str::to_owned)
            .into(),
        Kind::Garrison => {
            let town = setting.name(force.at);
            vec![format!("{town} Depot"), town]
        }
        _ => {
            let (first, rest) = force.name.split_once(' ').unwrap_or_default();
            let town = force.name.strip_suffix(" Militia").map(str::to_owned);
            let bare = matches!(first, "El" | "La" | "Los" | "Las").then(|| rest.to_owned());
            let numbered = CORPS_NUMBERS.iter().filter(|numbers| numbers[0] == first);
            let numbered = numbered
                .flat_map(|numbers| &numbers[1..])
                .map(|number| format!("{number} {rest}"));
            town.into_iter().chain(bare).chain(numbered).collect()
        }
    }
}

impl Language for Vocabulary<'_> {
    type Action = Action;
    type Condition = Condition;

    fn forces(&self) -> &Names {
        &self.forces
    }

    fn phrasebook(&self, force: Name) -> &Book {
        match self.kinds.get(force.id) {
            Some(Kind::Band | Kind::Militia) => &BANDS,
            _ => &ARMY,
        }
    }

    fn names(&self, kind: &str) -> Option<&Names> {
        match kind {
            "place" => Some(self.setting.names()),
            "corps" => Some(&self.corps),
            "brigade" => Some(&self.brigades),
            _ => None,
        }
    }

    fn computed(&self, kind: &str, word: &str) -> Option<usize> {
        self.setting
            .board
            .cell(word)
            .filter(|_| kind == "place")
            .map(Cell::id)
    }

    fn in_all(&self, force: Name) -> bool {
        matches!(self.kinds.get(force.id), Some(Kind::Band | Kind::Corps))
    }
}
