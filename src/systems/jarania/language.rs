//! The words of Jarania's orders, and the objections that can be made to them beforehand.

use std::sync::LazyLock;

use super::Setting;
use super::army::{Army, Column, DEPOT};
use super::map::Place;
use super::notice::Gathering;
use super::order::{Action, Condition, Plan};
use super::tables::{Arm, Nation};
use crate::engine::CommanderId;
use crate::orders::{Language, Name, Names, Objection, Phrasebook, Said};
use crate::prose::list;

type Book = Phrasebook<Action, Condition>;

const LONGEST_HOLD: u32 = 10_000;

static COLUMN: LazyLock<Book> = LazyLock::new(|| {
    let book = marching(Book::new())
        .action("hold (until|for) {column} [has arrived|arrives|to arrive]", |said| {
            arrived(said).map(Action::Await)
        })
        .action("(join|meet) [with|up with] {column}", |said| {
            said.text("column").map(Action::Join)
        })
        .action("patrol [between] {district...}", |said| {
            Some(Action::Patrol(places(said, "district")))
        })
        .action("patrol [from] {district} to {district}", |said| {
            Some(Action::Patrol(places(said, "district")))
        })
        .action(
            "(detach|leave|drop off) {unit...} [behind|here|there] [(as|called|named) {new}] [to [march to] {district}]",
            detach,
        )
        .action("send {unit...} [as {new}] to {district} [as {new}]", detach);
    of_country(spending(book))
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

static DEPOT_ORDERS: LazyLock<Book> =
    LazyLock::new(|| of_country(spending(Book::new())).action("hold", |_| Some(Action::Bank)));

static REBEL: LazyLock<Book> = LazyLock::new(|| {
    of_country(marching(Book::new()))
        .action(
            "raid|(attack|march [to|on]) nearest [force|column|town|enemy|force or town]",
            |_| Some(Action::Raid),
        )
        .action("decline [to march]|dont march|lie low", |_| {
            Some(Action::Hold {
                at: None,
                months: 1,
            })
        })
});

static ARMS: LazyLock<Names> = LazyLock::new(|| {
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
    book.action(
        "march [back] [to] {district} [by road] [via {via:district...}]",
        march,
    )
    .action("march [back] from {from:district} to {district} [via {via:district...}]", march)
    .action("march [back] (via {via:district...}|by road) to {district}", march)
    .action(
        "(return|retire|retreat|withdraw|fall back|pull back) [to|on] {district} [via {via:district...}]",
        march,
    )
    .action(
        "(attack|enter|visit|pacify|relieve|retake|take|show flag at) [(rebels|enemy) at] {district} [via {via:district...}]",
        march,
    )
    .action(
        "(hold|rest|garrison|guard|defend|occupy) [position|ground|fast|where you are|town] [[at] {district}] [[for] ({#} (months|month|turns|turn)|month|turn)]",
        |said| {
            Some(Action::Hold {
                at: place(said),
                months: said.number("#").unwrap_or(1),
            })
        },
    )
    .action("hold until (month|turn) {#}", |said| {
        Some(Action::Await(Condition::Month(said.number("#")?)))
    })
    .action("hold until {district} is quiet", |said| {
        Some(Action::Await(Condition::Quiet(place(said)?)))
    })
}

fn spending(book: Book) -> Book {
    book.action(
        "(reinforce|refill|refit|replenish|top up) [{unit...}|all [units]|every unit|column] [to full strength]",
        |said| Some(Action::Reinforce(units(said))),
    )
    .action("(take|draw|take on) (reinforcements|replacements|drafts)", |_| {
        Some(Action::Reinforce(Vec::new()))
    })
    .action(
        "(raise|form|recruit) [new] [unit of] {arm} [unit] (of|from) {nation} [points|men] [(as|called|named) {new}]",
        raise,
    )
    .action(
        "(raise|form|recruit) [new] [unit of] {nation} {arm} [unit] [(as|called|named) {new}]",
        raise,
    )
    .action(
        "(bank|save|store|keep) [all|remaining|spare|any] (points|reinforcements|rest)|bank",
        |_| Some(Action::Bank),
    )
}

fn of_country(book: Book) -> Book {
    book.condition("{district} is (quiet|peaceful|calm|at peace)", |said| {
        place(said).map(Condition::Quiet)
    })
    .condition(
        "{district} (is in (revolt|rebellion)|revolts|rebels|rises|has (risen|revolted|rebelled))",
        |said| place(said).map(Condition::InRevolt),
    )
    .condition("(rebels|revolt|rebellion) at {district}", |said| {
        place(said).map(Condition::InRevolt)
    })
    .condition(
        "([rebellion] index (of|at|for) {district}|{district} [rebellion] index) is (over|under) {#}",
        |said| {
            let (at, index) = (place(said)?, said.number("#")?);
            Some(if said.has("under") {
                Condition::IndexUnder(at, index)
            } else {
                Condition::IndexOver(at, index)
            })
        },
    )
    .condition(
        "([rebellion] index (of|at|for) {district}|{district} [rebellion] index) (reaches {#}|is at least {#}|is {#} or (more|higher))",
        |said| Some(Condition::IndexOver(place(said)?, said.number("#")?.checked_sub(1)?)),
    )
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

/// The names that one commander can use.
pub struct Vocabulary<'a> {
    districts: &'a Names,
    forces: Names,
    columns: Names,
    units: Names,
    nations: Names,
    is_native: bool,
    default_force: Option<&'a str>,
}

impl<'a> Vocabulary<'a> {
    pub fn british(setting: &'a Setting, army: &Army, commander: CommanderId) -> Self {
        let name = |column: &Column| column.name.clone();
        let mut forces: Names = army
            .under(commander)
            .map(name)
            .chain([DEPOT.into()])
            .collect();
        for alias in ["Reinforcements", "Points", "Headquarters", "HQ"] {
            forces.alias(alias, DEPOT);
        }
        let units = army.under(commander).flat_map(|column| &column.units);
        let mut nations = Names::from_iter(Nation::ALL.map(|n| &setting.tables.nation(n).name));
        for nation in Nation::ALL {
            let own = &setting.tables.nation(nation).name;
            nations.alias(nation.key(), own);
            nations.alias(&format!("{own}s"), own);
        }
        Self {
            districts: setting.map.names(),
            forces,
            columns: army.columns().map(name).collect(),
            units: units.map(|unit| &unit.name).collect(),
            nations,
            is_native: false,
            default_force: None,
        }
    }

    pub fn native(setting: &'a Setting, gatherings: &[Gathering]) -> Self {
        Self {
            districts: setting.map.names(),
            forces: gatherings.iter().map(|own| &own.name).collect(),
            columns: Names::new(),
            units: Names::new(),
            nations: Names::new(),
            is_native: true,
            default_force: None,
        }
    }

    /// For an order that is known to be this force's, and so has no heading.
    pub fn speaking_to(mut self, force: &'a str) -> Self {
        self.default_force = Some(force);
        self
    }
}

impl Language for Vocabulary<'_> {
    type Action = Action;
    type Condition = Condition;

    fn forces(&self) -> &Names {
        &self.forces
    }

    fn phrasebook(&self, force: Name) -> &Book {
        match force.text {
            _ if self.is_native => &REBEL,
            DEPOT => &DEPOT_ORDERS,
            _ => &COLUMN,
        }
    }

    fn names(&self, kind: &str) -> Option<&Names> {
        Some(match kind {
            "district" => self.districts,
            "column" => &self.columns,
            "unit" => &self.units,
            "nation" => &self.nations,
            _ => &ARMS,
        })
    }

    fn in_all(&self, force: Name) -> bool {
        force.text != DEPOT
    }

    fn default_force(&self) -> Option<&str> {
        self.default_force
    }
}

/// Objects to what any force, standing at `from`, plainly cannot do.
pub fn check_way(setting: &Setting, from: Place, order: &Plan) -> Result<(), Objection> {
    let map = &setting.map;
    for action in order.actions() {
        let to = match action {
            Action::Detach { to, .. } => to.as_slice(),
            Action::Hold { months, .. } if !(1..=LONGEST_HOLD).contains(months) => {
                let cause = format!("a force cannot hold for {months} months");
                return Err(Objection::new(
                    cause,
                    "write \"hold\" to stay until further orders",
                ));
            }
            _ => action.goals(),
        };
        if let Some(&goal) = to.iter().find(|&&goal| !map.connects(from, goal)) {
            let cause = format!("no way leads from {} to {}", map.name(from), map.name(goal));
            return Err(Objection::new(
                cause,
                "choose a district that can be reached",
            ));
        }
    }
    Ok(())
}

/// Objects to what a column plainly cannot do.
pub fn check_troops(army: &Army, column: &Column, order: &Plan) -> Result<(), Objection> {
    let own = &column.name;
    if order.awaits(own) {
        let cause = format!("{own} cannot join or wait for itself");
        return Err(Objection::new(cause, "name another column"));
    }
    // Another column may bring it more units, but only if that one is here or it marches or waits.
    let mut may_grow = !order.rules.is_empty();
    for action in order.actions() {
        let named = match action {
            Action::Patrol(beat) if beat.iter().all(|goal| Some(goal) == beat.first()) => {
                let mend = "write \"patrol\" and two districts, or \"hold\"";
                return Err(Objection::new("a patrol needs two districts", mend));
            }
            Action::Detach { units, .. } | Action::Reinforce(units) => units,
            Action::Raise { .. } | Action::Bank => continue,
            _ => {
                may_grow = true;
                continue;
            }
        };
        let stranger = named.iter().find(|name| column.unit(name).is_none());
        let is_all = matches!(action, Action::Detach { .. })
            && (column.units.iter()).all(|unit| named.iter().any(|name| unit.is_called(name)));
        let is_alone = || army.columns().all(|c| c.at != column.at || c.name == *own);
        if (stranger.is_some() || is_all) && !may_grow && is_alone() {
            let units = list(column.units.iter().map(|unit| &unit.name));
            return Err(match stranger {
                Some(name) => Objection::new(
                    format!("{name} is not with {own}"),
                    format!("name one of its units: {units}"),
                ),
                None => Objection::new(
                    format!("that would leave {own} with no units"),
                    "give the order to the column itself",
                ),
            });
        }
    }
    Ok(())
}
