//! What a tribe's answers come to, in words. None of it hangs on the mission or the garrison.

use itertools::Itertools;

use super::Desk;
use super::garrison::honours;
use crate::engine::{Intent, ReadBack};
use crate::orders::{Step, Test};
use crate::prose::{capitalised, list};
use crate::systems::glory::headcount;
use crate::systems::glory::men::ManId;
use crate::systems::glory::notice::TribeReturn;
use crate::systems::glory::order::{Addressee, Condition, Heading, Order, Posting, Strike, Target};
use crate::systems::glory::percent;
use crate::systems::glory::setting::{Setting, Side};
use crate::systems::glory::warplan::Warplan;

pub fn read_back(desk: &Desk, own: &TribeReturn, orders: Vec<(Addressee, &Order)>) -> ReadBack {
    let mut plan = own.plan.clone();
    orders
        .iter()
        .for_each(|(addressee, order)| plan.take(*addressee, order));
    let mut forces = intents(desk, own, &plan);
    for (addressee, _) in orders {
        if let Addressee::Man(id) = addressee {
            forces.push(Intent {
                force: own.leaders[id].title(),
                will: leader(own, &plan, id),
            });
        }
    }
    ReadBack {
        forces,
        warnings: warnings(own, &plan),
    }
}

pub fn intents(desk: &Desk, own: &TribeReturn, plan: &Warplan) -> Vec<Intent> {
    let warband = [
        convoy(plan),
        ambush(plan, desk.setting),
        second_attack(plan, desk.setting),
    ]
    .join(" ");
    let intents = [
        (Heading::Warband, warband),
        (Heading::Dispositions, dispositions(own, plan, desk.setting)),
    ];
    let held = intents
        .into_iter()
        .filter(|(heading, _)| desk.knowledge.commands(*heading));
    held.map(|(heading, will)| Intent {
        force: heading.name().to_owned(),
        will,
    })
    .collect()
}

fn condition(condition: &Condition) -> String {
    match condition {
        Condition::EscortUnder(men) => format!("the escort is under {men} men"),
        Condition::EscortOver(men) => format!("the escort is over {men} men"),
        Condition::EscortOutnumbered => "the escort is outnumbered".to_owned(),
        Condition::EscortHasGun => "the escort has the gun".to_owned(),
        Condition::BandUnder(men) => format!("the band is under {men} men"),
        Condition::BandOver(men) => format!("the band is over {men} men"),
    }
}

fn guarded<A>(words: &str, step: &Step<A, Condition>) -> String {
    match &step.guard {
        None => words.to_owned(),
        Some(Test::Not(test)) => format!("{words} unless {}", test.describe(&mut condition)),
        Some(test) => format!("{words} if {}", test.describe(&mut condition)),
    }
}

fn convoy(plan: &Warplan) -> String {
    let Some(last) = plan.convoy.last() else {
        return "Will attack a convoy if its escort is outnumbered.".to_owned();
    };
    let words = |attacks| {
        if attacks {
            "attack a convoy"
        } else {
            "let a convoy pass"
        }
    };
    let mut choices = plan
        .convoy
        .iter()
        .take_while_inclusive(|step| step.guard.is_some())
        .map(|step| guarded(words(step.action), step));
    let unguarded = plan.convoy.iter().any(|step| step.guard.is_none());
    let otherwise = if unguarded || last.action {
        ""
    } else {
        ", and otherwise attack it"
    };
    format!("Will {}{otherwise}.", choices.join(", or else "))
}

fn ambush(plan: &Warplan, setting: &Setting) -> String {
    match plan.ambush_sector() {
        Some(sector) => format!(
            "If the week brings an Ambush, it will fall on the patrol in {}.",
            setting.place(sector)
        ),
        None => "If the week brings an Ambush, the dice will choose the patrol.".to_owned(),
    }
}

fn strike(strike: Strike, setting: &Setting) -> String {
    let what = match strike.target {
        Target::Patrol(Some(sector)) => format!("attack the patrol in {}", setting.place(sector)),
        Target::Patrol(None) => "attack any patrol they find".to_owned(),
        Target::Fort => "attack the fort".to_owned(),
        Target::Siege => "besiege the fort".to_owned(),
        Target::Rival(rival) => format!("raid {}", setting.people(Side::Tribe(rival))),
    };
    strike.men.map_or(what.clone(), |most| {
        format!("{what} with up to {}", headcount(most as usize))
    })
}

fn second_attack(plan: &Warplan, setting: &Setting) -> String {
    if plan.strikes.is_empty() {
        return "There will be no second attack.".to_owned();
    }
    let mut choices = plan
        .strikes
        .iter()
        .map(|step| guarded(&strike(step.action, setting), step));
    format!(
        "Those who do not meet the mission will {}.",
        choices.join("; failing that, ")
    )
}

fn dispositions(own: &TribeReturn, plan: &Warplan, setting: &Setting) -> String {
    if plan.dispositions.is_empty() {
        return format!(
            "In case of a trap, your {} will be spread evenly over your sectors.",
            headcount(own.strength as usize)
        );
    }
    let spread = plan.spread(own.strength, &setting.home_of(own.tribe));
    let held = spread
        .into_iter()
        .filter(|(_, men)| *men > 0)
        .map(|(sector, men)| format!("{men} in sector {}", sector + 1));
    match list(held) {
        held if held.is_empty() => "You have nobody to place.".to_owned(),
        held => format!("In case of a trap, there will be {held}."),
    }
}

fn leader(own: &TribeReturn, plan: &Warplan, id: ManId) -> String {
    let honours = honours(&own.leaders[id], id, &plan.men);
    [duty(own, plan, id)].into_iter().chain(honours).join(" ")
}

pub fn duty(own: &TribeReturn, plan: &Warplan, id: ManId) -> String {
    let duty = match plan.men.posting(id) {
        Some(Posting::Rest) => {
            "will stay at home until told otherwise, and fight only if his own village is attacked"
        }
        Some(Posting::SecondAttack) => "will go with the second attack",
        Some(_) => "will go with the first band that goes out",
        None => "will go where he is needed",
    };
    if own.leaders[id].is_fit() {
        format!("{}.", capitalised(duty))
    } else {
        format!("Once he is fit, he {duty}.")
    }
}

fn warnings(own: &TribeReturn, plan: &Warplan) -> Vec<String> {
    let aims_at =
        |test: fn(Target) -> bool| plan.strikes.iter().any(|step| test(step.action.target));
    let placed = plan.placed(own.strength);
    let is_all_present = percent(own.strength, own.presence) == own.strength
        && !own.sky.stops_missions()
        && own.siege == 0;
    let besieges = aims_at(|target| target == Target::Siege);
    // No patrol leaves a besieged fort, so an attack on one is passed over.
    let keeps_siege = plan
        .strikes
        .iter()
        .find(|step| !matches!(step.action.target, Target::Patrol(_)))
        .is_some_and(|step| step.action.target == Target::Siege && step.guard.is_none());
    let warnings = [
        (placed > own.strength.into()).then(|| {
            format!(
                "Your dispositions place {placed} men and you have {}, so each number is cut \
                 in proportion.",
                own.strength
            )
        }),
        (is_all_present && !plan.strikes.is_empty()).then(|| {
            "Your whole strength is present this week, so any mission in your sectors leaves \
             nobody for a second attack."
                .to_owned()
        }),
        (own.sky.stops_missions()
            && own.siege == 0
            && aims_at(|target| !matches!(target, Target::Patrol(_))))
        .then(|| "In this weather only a patrol can be attacked.".to_owned()),
        (besieges && own.siege == 0).then(|| {
            "A siege can begin only in a week when the garrison is too weak for a mission, \
             and you at least match its numbers."
                .to_owned()
        }),
        (own.siege > 0 && !keeps_siege).then(|| {
            "These orders may give up the siege. To keep it, put \"besiege the fort\" first."
                .to_owned()
        }),
    ];
    warnings.into_iter().flatten().collect()
}
