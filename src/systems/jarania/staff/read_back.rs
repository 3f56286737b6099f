//! Read-backs. Warnings come from a rehearsal of the coming month on what the commander knows,
//! in which no district rises and every battle is won.

use std::collections::BTreeMap;

use super::{Desk, knows_whole_army};
use crate::engine::{CommanderId, Intent, Pooling, ReadBack};
use crate::orders::ForceOrder;
use crate::prose::{count, list};
use crate::systems::jarania::army::{Army, Column, DEPOT};
use crate::systems::jarania::drill::Drill;
use crate::systems::jarania::map::Place;
use crate::systems::jarania::naming::Fellows;
use crate::systems::jarania::order::{Action, Condition, Plan};
use crate::systems::jarania::view::NO_REBELS;

pub fn for_columns(desk: &Desk, orders: &[ForceOrder<Plan>]) -> ReadBack {
    let mut army = desk.knowledge.army.clone();
    let mut depots = Vec::new();
    for given in orders {
        match army.column_mut(&given.force) {
            Some(column) => column.give(given.order.clone()),
            None => depots.push((desk.commander, given.order.clone())),
        }
    }
    let columns = army.under(desk.commander).map(|column| Intent {
        force: column.name.clone(),
        will: intent(desk, column),
    });
    let depot = depots.iter().map(|(_, order)| Intent {
        force: DEPOT.to_owned(),
        will: order.describe(
            |action| action.describe(desk.setting) + &price(desk, action, None),
            |condition| condition.describe(desk.setting),
        ) + match order.conditions().next() {
            Some(_) => " The depot tests this once, in the coming month, and then forgets it.",
            None => "",
        },
    });
    ReadBack {
        forces: columns.chain(depot).collect(),
        warnings: rehearse(desk, army, depots),
    }
}

fn intent(desk: &Desk, column: &Column) -> String {
    let (map, order) = (&desk.setting.map, &column.order);
    // Where it will be, and at the end of which month, for as long as those can be foreseen.
    let (mut at, mut month) = (Some(column.at), Some(desk.turn));
    let mut steps = order.steps.iter();
    let mut begun = Some(column.route.clone()).filter(|route| !route.is_empty());
    let describe = |action: &Action| {
        if steps.next().is_none_or(|step| step.guard.is_some()) {
            (at, month) = (None, None);
        }
        let mut words = action.describe(desk.setting) + &price(desk, action, Some(column));
        let goals = match action {
            Action::Patrol(beat) => beat
                .iter()
                .find(|&&goal| Some(goal) != at)
                .map(std::slice::from_ref),
            _ => Some(action.goals()).filter(|goals| !goals.is_empty()),
        };
        let begun = begun.take();
        if let Some((from, goals)) = at.zip(goals) {
            let route = begun.or_else(|| map.route(from, goals)).unwrap_or_default();
            month = month.map(|month| month.saturating_add(map.months(from, &route)));
            words += &journey(desk, from, &route, month);
        }
        if let (Some(from), Action::Detach { to: Some(to), .. }) = (at, action) {
            let route = map.route(from, &[*to]).unwrap_or_default();
            let arrival = month.map(|month| month.saturating_add(map.months(from, &route)));
            words += &journey(desk, from, &route, arrival);
        }
        at = goals.and_then(|goals| goals.last().copied()).or(at);
        match action {
            Action::Hold { months, .. } => month = month.map(|month| month.saturating_add(*months)),
            Action::Await {
                until: Condition::Month(awaited),
                ..
            } => month = month.map(|month| month.max(awaited.saturating_sub(1))),
            Action::Await { .. } => month = None,
            Action::Join(_) | Action::Patrol(_) => (at, month) = (None, None),
            _ => {}
        }
        words
    };
    let words = order.describe(describe, |condition| condition.describe(desk.setting));
    if order.steps.is_empty() {
        let held = format!("Hold at {}. {words}", map.name(column.at));
        return held.trim_end().to_owned();
    }
    words
}

/// " (through Ndulu, arriving in month 3)"
fn journey(desk: &Desk, from: Place, route: &[Place], month: Option<u32>) -> String {
    let map = &desk.setting.map;
    let Some((goal, between)) = route.split_last() else {
        return " (it is there already)".to_owned();
    };
    let mut words = format!(" (from {}", map.name(from));
    if !between.is_empty() {
        words += &format!(" through {}", list(between.iter().map(|&at| map.name(at))));
    }
    match month {
        Some(month) => format!("{words}, arriving at {} in month {month})", map.name(*goal)),
        None => format!(
            "{words}, {} on the march)",
            count(map.months(from, route), "month", "months")
        ),
    }
}

/// " (20 British points)"
fn price(desk: &Desk, action: &Action, column: Option<&Column>) -> String {
    let tables = &desk.setting.tables;
    let mut points = BTreeMap::<&str, u64>::new();
    let mut charge = |nation, arm, men: u32| {
        *points.entry(&tables.nation(nation).name).or_default() +=
            u64::from(men * tables.cost(arm));
    };
    match (action, column) {
        (Action::Raise { arm, nation, .. }, _) => charge(*nation, *arm, tables.strength(*arm)),
        (Action::Reinforce(names), Some(column)) => {
            let wanted = column.units.iter().filter(|unit| unit.wants_men(names));
            wanted.for_each(|unit| charge(unit.nation, unit.arm, unit.wanting()));
        }
        _ => return String::new(),
    }
    if points.is_empty() {
        return " (none is short at present)".to_owned();
    }
    let sums = points.iter().map(|(nation, &points)| {
        count(
            points,
            &format!("{nation} point"),
            &format!("{nation} points"),
        )
    });
    format!(" ({} in all)", list(sums))
}

fn rehearse(desk: &Desk, mut army: Army, depots: Vec<(CommanderId, Plan)>) -> Vec<String> {
    let (setting, knowledge, month) = (desk.setting, desk.knowledge, desk.turn + 1);
    let (map, country) = (&setting.map, &knowledge.country);
    let garrisoned = army.occupied();
    let pooling = if knows_whole_army(desk) {
        Pooling::Side
    } else {
        Pooling::Commander
    };
    let fellows = Fellows {
        roster: desk.roster,
        pooling,
    };
    let plans = army.under(desk.commander).map(|column| &column.order);
    let forms_a_column = (plans.chain(depots.iter().map(|(_, order)| order)))
        .flat_map(Plan::actions)
        .any(|action| matches!(action, Action::Detach { .. } | Action::Raise { .. }));
    let mark = fellows.mark(desk.commander).filter(|_| forms_a_column);
    army.new_month();
    let before = Drill::new(setting, country, &mut army, month, fellows).before_marching(depots);
    let mut warnings = Vec::from_iter(mark.map(|mark| {
        format!("A new column's name will begin with \"{mark}\", to set it apart from your fellow commanders'.")
    }));
    for column in army.columns_mut() {
        let legs = map.month_of(column.at, &column.route).len();
        if column.commander == desk.commander {
            for (leg, &at) in column.route.iter().enumerate() {
                let (name, place) = (&column.name, map.name(at));
                if let Some(revolt) = country.revolts.get(&at) {
                    let strength = revolt.describe(&setting.tables);
                    warnings.push(format!("{name} will meet {strength} in {place}."));
                } else if leg < legs && !garrisoned.contains(&at) && country.chance(at) > 0 {
                    let (chance, index) = (country.chance(at), country.index(at));
                    warnings.push(format!(
                        "{place} (index {index}) has a {chance}% chance of rising against {name}."
                    ));
                }
            }
        }
        for _ in 0..legs {
            if !country.is_in_revolt(column.at) {
                column.advance();
            }
        }
    }
    let after = Drill::new(setting, country, &mut army, month, fellows).after_marching();
    let hitches = before.entries.into_iter().chain(after.entries);
    let hitches = hitches.filter(|entry| entry.is_hitch && entry.commander == desk.commander);
    warnings.extend(hitches.map(|entry| entry.text));
    if before.short_of_points.contains(&desk.commander) {
        warnings.push("The month's new points arrive first, and may cover more. A refill waits for points only if it is a column's last clause.".to_owned());
    }
    let paused = army
        .forming
        .iter()
        .filter(|new| new.is_paused && new.commander == desk.commander);
    warnings
        .extend(paused.map(|new| format!("{} will draw no points while you bank.", new.unit.name)));
    warnings.extend(breaches(desk, &army));
    warnings
}

/// A commander who sees only part of the army cannot tell whether the rest makes good what his own
/// part lacks. He is warned of what his orders would undo, and the chief of what India has cited.
fn breaches(desk: &Desk, army: &Army) -> Vec<String> {
    let (setting, knowledge) = (desk.setting, desk.knowledge);
    let is_sure = knows_whole_army(desk);
    let already = knowledge
        .standing
        .breaches(&knowledge.army, setting, desk.turn + 1);
    let is_cited = |text: &str| knowledge.news.iter().any(|news| news.text == text);
    let foreseen = knowledge.standing.breaches(army, setting, desk.turn + 1);
    let his = foreseen
        .into_iter()
        .filter(|breach| match breach.commander {
            Some(commander) => commander == desk.commander,
            None => is_sure || !already.contains(breach) || is_cited(&breach.text),
        });
    let caveat = if is_sure { "" } else { ", so far as you know" };
    his.map(|breach| format!("Against India's standing orders{caveat}: {}", breach.text))
        .collect()
}

pub fn for_rebels(desk: &Desk, orders: &[ForceOrder<Plan>]) -> ReadBack {
    let (setting, map) = (desk.setting, &desk.setting.map);
    let forces = desk.knowledge.gatherings.iter().map(|own| {
        let given = orders.iter().find(|given| given.force == own.name);
        let mut order = given.map_or(&own.order, |given| &given.order).clone();
        order.name_districts();
        if order.steps.is_empty() {
            order.steps = Plan::from_iter([Action::Raid]).steps;
        }
        let mut will = order.in_words(setting);
        let goal = order
            .steps
            .front()
            .and_then(|step| step.action.goals().first());
        let way = goal.and_then(|&goal| map.walk(own.at, goal));
        match way.as_deref() {
            Some([_, _]) => will += " It moves in the first month that the die allows.",
            Some([_, way @ ..]) if !way.is_empty() => {
                let way = list(way.iter().map(|&at| map.name(at)));
                will +=
                    &format!(" It enters {way} in turn, one in each month that the die allows.");
            }
            _ => {}
        }
        Intent {
            force: own.name.clone(),
            will,
        }
    });
    let is_idle = desk.knowledge.gatherings.is_empty();
    ReadBack {
        forces: forces.collect(),
        warnings: Vec::from_iter(is_idle.then(|| NO_REBELS.to_owned())),
    }
}
