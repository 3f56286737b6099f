//! The words in which orders are written.

use std::sync::{LazyLock, OnceLock};

use super::{Action, Condition, Kind, Prize, Split, Stance};
use crate::board::Cell;
use crate::input::fold;
use crate::orders::{Language, Name, Names, Phrasebook, Said};
use crate::systems::chosen_men::detachment::{Arm, Detachment, Unit};
use crate::systems::chosen_men::setting::{Setting, Side};

type Phrases = Phrasebook<Action, Condition>;

/// "If attacked" must fire while there is still time to act, so it means an enemy this close.
const THREATENING: u32 = 3;

static PHRASES: LazyLock<Phrases> = LazyLock::new(|| {
    conditions(refusals(company(looting(standing(marching(
        Phrasebook::new(),
    ))))))
});

/// The names that one commander knows.
pub struct Vocabulary<'a> {
    places: &'a Names,
    own: Vec<&'a Detachment>,
    forces: Names,
    /// The other side's name, which stands for "the enemy".
    enemy: Names,
    units: OnceLock<Names>,
    /// The day that the orders are for.
    day: u32,
}

impl<'a> Vocabulary<'a> {
    pub fn new(setting: &'a Setting, side: Side, own: Vec<&'a Detachment>, day: u32) -> Self {
        let forces = own.iter().map(|detachment| &detachment.name).collect();
        Self {
            places: setting.names(side),
            enemy: [&setting.camp(side.enemy()).name].into_iter().collect(),
            own,
            forces,
            units: OnceLock::new(),
            day,
        }
    }
}

impl Language for Vocabulary<'_> {
    type Action = Action;
    type Condition = Condition;

    fn forces(&self) -> &Names {
        &self.forces
    }

    fn phrasebook(&self, _force: Name) -> &Phrases {
        &PHRASES
    }

    fn names(&self, kind: &str) -> Option<&Names> {
        let units = self.own.iter().flat_map(|detachment| &detachment.units);
        match kind {
            "place" => Some(self.places),
            "detachment" => Some(&self.forces),
            "side" => Some(&self.enemy),
            "unit" => Some(
                self.units
                    .get_or_init(|| units.map(|unit| &unit.name).collect()),
            ),
            _ => None,
        }
    }

    /// A square off the map is read too, so that the query can say what is wrong with it.
    fn computed(&self, kind: &str, word: &str) -> Option<usize> {
        Cell::parse(word).filter(|_| kind == "place").map(Cell::id)
    }

    fn describes(&self, force: Name, remark: &str) -> bool {
        let remark = fold(remark);
        let fits = |unit: &Unit| unit.arm.name() == remark || fold(&unit.name) == remark;
        self.own
            .get(force.id)
            .is_some_and(|detachment| detachment.units.iter().all(fits))
    }

    fn in_all(&self, force: Name) -> bool {
        self.own
            .get(force.id)
            .is_some_and(|detachment| detachment.arrives <= self.day)
    }
}

fn square(said: &Said, label: &str) -> Option<Cell> {
    said.id(label).map(Cell::from_id)
}

fn squares(said: &Said, label: &str) -> Vec<Cell> {
    said.names(label)
        .map(|name| Cell::from_id(name.id))
        .collect()
}

fn march(said: &Said) -> Option<Action> {
    Some(Action::March {
        to: square(said, "place")?,
        via: squares(said, "via"),
    })
}

fn enter(said: &Said) -> Option<Action> {
    Some(Action::Enter {
        at: square(said, "place")?,
        on: said.number("#"),
    })
}

fn hold(said: &Said) -> Option<Action> {
    Some(Action::Hold {
        at: square(said, "place"),
        until: said.number("#"),
    })
}

fn marching(phrases: Phrases) -> Phrases {
    phrases
        .action("enter [map|table] [at|from|via] [entry] [point] {place} [[on|at] [start of] (turn|move) {#}]", enter)
        .action("(come [back] on|come in|on at|arrive|start|deploy|reenter|re enter) [at|from|via] [entry] [point] {place} [[on|at] [start of] (turn|move) {#}]", enter)
        .action("enter [map] (on|at) (turn|move) {#} (at|from|via) [entry] [point] {place}", enter)
        .action("march [back] [north|south|east|west] [to] [entry|square] {place} [via {via:place...}]", march)
        .action("march via {via:place...} to {place}", march)
        .action("(march [to]|get (on|to|up|onto)|climb|occupy) [top of] (hill|farm|village|wood|woods|trees|bridge|ford|crossroads) (at|on) {place} [via {via:place...}]", march)
        .action("(get (on|to|up|onto)|climb|occupy|take|seize|return to|cross [at]|(scout|reconnoitre) [ahead] [to]) {place} [via {via:place...}]", march)
        .action("attack {place} [via {via:place...}]", march)
        .action("march [to] {place} [via {via:place...}] (and [then]|[,] then) (attack|take|seize) it", march)
        .action("(march [along|by|down|up]|take|follow) road to {place} [via {via:place...}]", march)
        .action("march to {place} (by|along) road", march)
        .action("(fall back|retire|retreat|withdraw|pull back|run [back|away]|[get|come|leg it] back) (to|on|upon) [entry] {place}", |said| {
            square(said, "place").map(Action::FallBack)
        })
        .action("go [round|around] via {place}", |said| square(said, "place").map(Action::Via))
        .action("patrol [up and down|back and forth|to and fro] [between|from] {place} (and|to) {place...}", |said| Some(Action::Patrol(squares(said, "place"))))
        .action("patrol [between] {place...}", |said| Some(Action::Patrol(squares(said, "place"))))
        .action("march to [sound of] (guns|gunfire|firing|battle|fighting)", |_| Some(Action::MarchToGuns))
}

fn standing(phrases: Phrases) -> Phrases {
    let adopt = |stance| move |_: &Said| Some(Action::Adopt(stance));
    phrases
        .action("hold [position|ground|fast|here|there|where you are] [[at|on] {place}] [until (turn|move) {#}]", hold)
        .action("(hold|guard|defend|garrison|camp|watch from|observe from|stand|sit|dig in|take up a position) [at|on] [(hill|farm|village|bridge|ford) at] {place} [until (turn|move) {#}]", hold)
        .action("(hold|guard|defend) [position|{place}] at all costs", hold)
        .action("(watch|observe|keep watch|keep [a] lookout|keep an eye out|keep eyes open|rest|camp|make camp|dig in|stand|do nothing|hold in reserve|hold off (map|table)) [here|there] [until (turn|move) {#}]", hold)
        .action("hold [position|here|there] [[at|on] {place}] (until (dusk|dark|nightfall|further orders)|for [further] orders|all day|for [rest of] day)", hold)
        .action("(hold|rest|pause|spend) [here|there] [for] {#} (turns|turn|moves|move)", |said| said.number("#").map(Action::Pause))
        .action("attack [[any] enemy|anything|anyone|them] on sight", adopt(Stance::Attack))
        .action("(attack|charge) [them|him|[any] enemy [seen|you see]|(anything|anyone) you see]", adopt(Stance::Attack))
        .action("(avoid|avoiding|refuse|evade) [all|any] (battle|contact|combat|fighting|fight|action|enemy|them) [if possible|if you can|at all costs]", adopt(Stance::Avoid))
        .action("(don't (fight|engage|attack|get into a fight) [enemy|them]|no fighting|(keep|stay) (clear|away|out) [(of|from) (enemy|trouble|contact|them)]|evade)", adopt(Stance::Avoid))
        .action("(shadow|trail|tail) [them|him|[any] enemy [seen|you see]]", adopt(Stance::Shadow))
        .action("(attack|charge|avoid|shadow) {side}", |said| {
            let stance = match (said.has("avoid"), said.has("shadow")) {
                (true, _) => Stance::Avoid,
                (_, true) => Stance::Shadow,
                _ => Stance::Attack,
            };
            Some(Action::Adopt(stance))
        })
        .action("keep (them|enemy) in (view|sight)", adopt(Stance::Shadow))
        .action("(stand and fight|fight [[what|whatever] you meet|them]|accept battle)", adopt(Stance::Steady))
        .action("(fight|fighting|engaging) [any] (enemy|{side}) [that] (you|they) meet", adopt(Stance::Steady))
}

fn looting(phrases: Phrases) -> Phrases {
    let kind = |said: &Said| match (said.has("farm"), said.has("village")) {
        (true, false) => Kind::Farm,
        (false, true) => Kind::Village,
        _ => Kind::Any,
    };
    phrases
        .action("(loot|plunder|pillage|forage|raid|sack) [[at] [(farm|village) at] {place}]", |said| {
            Some(Action::Loot(square(said, "place").map_or(Prize::Here, Prize::At)))
        })
        .action("(loot|plunder|pillage|raid|sack) {place...}", |said| {
            Some(squares(said, "place")).filter(|places| places.len() > 1).map(Action::LootEach)
        })
        .action("(loot|plunder|pillage) (farm|village|place)|(grab|take) (whatever's there|whatever is there|what you can)", |_| Some(Action::Loot(Prize::Here)))
        .action("(loot|plunder|pillage|forage|raid) [next] nearest [farm [or village]|village [or farm]|place|one]", move |said| {
            Some(Action::Loot(Prize::Nearest(kind(said))))
        })
        .action("(loot (next|another)|next) [nearest] [one|farm|village]", move |said| {
            Some(Action::Loot(match kind(said) {
                Kind::Any => Prize::Next,
                named => Prize::Nearest(named),
            }))
        })
        .action("deliver [loot|wagons|wagon|it|them] [(to|at|via) ([entry] {place}|nearest entry)]", |said| {
            Some(Action::Deliver(square(said, "place")))
        })
        .action("(take|bring|escort|carry) (loot|wagons|wagon|it|them) (home|[back|home|off] (to|at|via) [entry] {place})", |said| {
            Some(Action::Deliver(square(said, "place")))
        })
        .action("(exit [map]|leave map) (at|via) [entry] {place}", |said| Some(Action::Deliver(square(said, "place"))))
        .action("((go|return|come|get) [back]|back) to [entry] {place} with (loot|wagons|wagon)", |said| {
            Some(Action::Deliver(square(said, "place")))
        })
        .action("(go|return|come|run|get) [back] home [with (loot|wagons)]|[back] home|go to exit", |_| Some(Action::GoHome))
        .action("(fall back|retire|retreat|withdraw|pull back|get back|run (away|back))", |_| Some(Action::GoHome))
        .action("(take|retake|capture|recapture|recover|seize|round up) [loose] (wagons|wagon)", |_| Some(Action::TakeWagons))
        .action("(leave|abandon|release|drop) (wagons|wagon|loot)", |_| Some(Action::LeaveWagons))
}

fn company(phrases: Phrases) -> Phrases {
    phrases
        .action("(follow|escort|support|stay with|go with) {detachment}", |said| said.text("detachment").map(Action::Follow))
        .action("join {detachment}", |said| said.text("detachment").map(Action::Join))
        .action(
            "detach {unit...} as {name:new} [with (wagons|wagon|loot)] [(to|and send (them|it) to) (deliver [to {place}]|hold [at] {place}|loot {prize:place}|[march to] {place})]",
            |said| {
                let task = match (square(said, "place"), square(said, "prize")) {
                    (entry, _) if said.has("deliver") => Some(Action::Deliver(entry)),
                    (Some(_), _) if said.has("hold") => hold(said),
                    (_, Some(prize)) => Some(Action::Loot(Prize::At(prize))),
                    _ => march(said),
                };
                Some(Action::Detach(Box::new(Split {
                    units: said.names("unit").map(|unit| unit.text.to_owned()).collect(),
                    name: said.text("name")?,
                    with_wagons: said.has("with"),
                    task,
                })))
            },
        )
}

fn refusals(phrases: Phrases) -> Phrases {
    phrases
        .refusal(
            "(go [round] via|go to|hold|cross [at]|go to {place} via) (ford|bridge|hill|farm|village)",
            "more than one place could be meant",
            "give its name or its square, as in `go via H10`",
        )
        .refusal(
            "march to {place} (on|at) (turn|move) {#}",
            "a march starts as soon as the clause before it ends",
            "write `hold until turn 5, then march to` the place",
        )
        .refusal(
            "(march|fall back|retire|retreat|withdraw) (north|south|east|west) [{#} (squares|square)]",
            "a march needs a destination",
            "name a place or a square, as in `march to C20`",
        )
        .refusal(
            "(watch|observe) {place}",
            "a detachment watches from wherever it stands",
            "say where to stand, as in `watch from C20`",
        )
        .refusal(
            "dont (loot|plunder|pillage) [{place}|anything]",
            "a detachment loots only where it is told to",
            "leave this out, and name the places that it is to loot",
        )
        .refusal(
            "(detach|send|leave) (half [of]|some [of]|{#}) (men|force|detachment)",
            "only whole units can be detached",
            "name them, as in `detach UNIT as Picket`",
        )
        .refusal(
            "hold [here|there|[at] {place}] (for|until) {detachment} [arrives|arrive|has arrived|to arrive|comes [up]|catches up]",
            "a detachment cannot wait for another",
            "write `hold until turn 5`, by the arrival in the other's read-back, or tell the other to `join` or `follow` this one",
        )
        .refusal(
            "meet [up] [with] {detachment} [at {place}]",
            "this does not say whether the two are to become one",
            "write `join` to merge, or `follow` to keep together",
        )
        .refusal(
            "(scout|reconnoitre) [out] {place} (and [then]|[,] then) (march|enter) (there|in|it)",
            "a detachment sees a place only by going within sight of it",
            "write `march to PLACE`, and add `If PLACE is held, hold`",
        )
        .refusal(
            "(avoid|avoiding|(keep|stay) (clear|away|out) (of|from)) ({place}|woods|trees|road|roads)",
            "a route is chosen by where it goes, not by where it does not",
            "write `march to PLACE via PLACE`",
        )
        .refusal(
            "march [to] nearest (farm|village|hill|wood|woods|bridge|ford|entry|exit)",
            "the nearest place is worked out only for `loot nearest` and `go home`",
            "name a place or a square, as in `march to C20`",
        )
        .refusal(
            "attack (anything|anyone|[any] enemy) (weaker|smaller) [than (you|us)]",
            "this is a condition and an order in one",
            "write `If enemy weaker, attack`",
        )
        .refusal(
            "(leave|drop off) {unit...} [behind|here|there] [at {place}]",
            "units that stay behind become a detachment, which needs a name",
            "write `detach UNIT as Picket to hold PLACE`",
        )
        .refusal("detach {unit...}", "the new detachment needs a name", "add one, as in `as Picket`")
}

fn arm_seen(said: &Said) -> Option<Condition> {
    let arm = Arm::ALL.into_iter().find(|arm| said.has(arm.name()));
    arm.map(Condition::ArmSeen)
}

fn conditions(phrases: Phrases) -> Phrases {
    let is = |condition| move |_: &Said| Some(condition);
    phrases
        .condition("enemy (seen|in sight|in view|appears|visible|about|around|nearby)|(sign|sight) of (enemy|{side})", is(Condition::EnemySeen))
        .condition("(see|sight|spot|meet) (enemy|anyone|anything|them)", is(Condition::EnemySeen))
        .condition("enemy [comes|come|gets|get|seen] within {#} [squares|square]", |said| {
            said.number("#").map(Condition::EnemyWithin)
        })
        .condition("[enemy|{side}] (cavalry|infantry|artillery|dragoons) (seen|in sight|in view|appears)", arm_seen)
        .condition("(see|sight|spot|meet) [enemy|{side}] (cavalry|infantry|artillery|dragoons)", arm_seen)
        .condition("(enemy|they) [looks|look] (stronger|larger|bigger) [than (you|us)]", is(Condition::EnemyStronger))
        .condition("(outnumbered|(see|meet) stronger (enemy|force))", is(Condition::EnemyStronger))
        .condition("(enemy|they) [looks|look] (weaker|smaller) [than (you|us)]", is(Condition::EnemyWeaker))
        .condition("(outnumber (enemy|them)|(see|meet) weaker (enemy|force))", is(Condition::EnemyWeaker))
        .condition("(gunfire [heard]|(hear|hears) (gunfire|guns|firing|shooting|shots|fighting|battle)|(guns|firing|shooting|shots|battle) heard)", is(Condition::Gunfire))
        .condition("(carrying|have|escorting) [at least] [{#} [or more]] (loot|wagons|wagon|points [of loot]) [or more]", |said| {
            Some(Condition::Carrying(said.number("#").unwrap_or(1)))
        })
        .condition("(carrying|have) {#}", |said| said.number("#").map(Condition::Carrying))
        .condition("{place} (held|occupied|guarded|defended|blocked) [by enemy]", |said| square(said, "place").map(Condition::Held))
        .opposite("{place} (clear|empty|free|undefended|unguarded|unoccupied) [of enemy]", |said| square(said, "place").map(Condition::Held))
        .condition("enemy (holds|hold|at) {place}", |said| square(said, "place").map(Condition::Held))
        .condition("((see|sight|spot|meet) {side}|{side} (seen|in sight|in view|appears))", is(Condition::EnemySeen))
        .condition("{side} [comes|come|get|seen] within {#} [squares|square]", |said| said.number("#").map(Condition::EnemyWithin))
        .condition("({side} (holds|hold|at) {place}|{place} held by {side})", |said| square(said, "place").map(Condition::Held))
        .condition("(attacked|threatened|of attack|(enemy|{side}) (approaches|approach|near|close))", is(Condition::EnemyWithin(THREATENING)))
        .condition("(turn|move) {#} [comes|or later]", |said| said.number("#").map(Condition::Turn))
}
