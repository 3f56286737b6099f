//! Refusing an impossible order, and saying what the others will do.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Desk;
use super::forecast::{Forecast, Prospect};
use crate::board::Cell;
use crate::engine::{Intent, ReadBack, Table};
use crate::orders::{ForceOrder, Objection};
use crate::prose::{count, list};
use crate::systems::guerrilla::fitness::Bar;
use crate::systems::guerrilla::order::{Action, Bound, Condition, Deed, Order, days_of_supply};
use crate::systems::guerrilla::tables::Raid;
use crate::systems::guerrilla::troops::{Force, Kind, Losses, Morale};

/// Each clause may cost a search of the map.
const MOST_PLACES: usize = 100;
/// A longer route is given by the places on it.
const MOST_CELLS_LISTED: usize = 8;
/// A refusal suggests no place that is further off than this.
const FURTHEST_ADVISED: u32 = 15;

pub fn check(desk: &Desk, force: &Force, order: &Order) -> Result<(), Objection> {
    if force.kind == Kind::Militia {
        let cause = format!(
            "{} takes no orders: militia never leave their town",
            force.name
        );
        return Err(Objection::new(
            cause,
            "leave it out until the town falls and it becomes a band",
        ));
    }
    if order
        .actions()
        .map(|action| action.go.len().max(1))
        .sum::<usize>()
        > MOST_PLACES
    {
        let cause = format!("this order has more than {MOST_PLACES} clauses and places");
        return Err(Objection::new(cause, "order a few days at a time"));
    }
    if let Some(corps) = joined_too_soon(order) {
        let cause = format!(
            "once {} has joined {corps} it follows that corps' orders, so the rest would never be done",
            force.name
        );
        let mend = format!("end with `join {corps}`, and give the rest to {corps}");
        return Err(Objection::new(cause, mend));
    }
    let most = desk.setting.tables.supply.train;
    for action in order.actions() {
        match action.deed {
            Deed::Send { days, .. } if !(1..=most).contains(&days) => {
                let cause = format!("a train carries from 1 to {}", days_of_supply(most));
                return Err(Objection::new(cause, "send more than one train"));
            }
            Deed::Resupply if !force.kind.carries_supply() => {
                let cause = format!("{} feeds itself, and carries no supply", force.name);
                return Err(Objection::new(cause, "write `hold`, or give it no order"));
            }
            _ => {}
        }
    }
    let forecast = Forecast::new(desk, force, order);
    let refusal = order
        .actions()
        .zip(&forecast.prospects)
        .find_map(|(action, prospect)| {
            let (bar, _) = prospect
                .bar
                .as_ref()
                .filter(|(_, is_certain)| *is_certain)?;
            let (deed, why) = (
                action.words(force.kind, desk.setting),
                bar.words(desk.setting),
            );
            Some(Objection::new(
                format!("{} cannot {deed}: {why}", force.name),
                mend(desk, bar, prospect.at),
            ))
        });
    refusal.map_or(Ok(()), Err)
}

/// The corps that an order is sure to join before its last clause.
fn joined_too_soon(order: &Order) -> Option<&str> {
    let plan = order.steps.iter().rev().skip(1);
    let rules = order.rules.iter();
    let mut followed = plan.chain(rules.flat_map(|rule| rule.steps.iter().rev().skip(1)));
    followed.find_map(|step| match &step.action.deed {
        Deed::Join(corps) if step.guard.is_none() => Some(corps.as_str()),
        _ => None,
    })
}

fn mend(desk: &Desk, bar: &Bar, at: Cell) -> String {
    let (setting, board) = (desk.setting, &desk.setting.board);
    let nearest = |lead: &str, wanted: &dyn Fn(Cell) -> bool| {
        let found = setting.nearest_within(FURTHEST_ADVISED, at, |cell| {
            wanted(cell) && !desk.knowledge.is_enemy_post(cell)
        });
        let advice = found.map(|cell| format!("begin with `{lead} {}`", setting.name(cell)));
        advice.unwrap_or_else(|| "give it another order".to_owned())
    };
    match bar {
        Bar::OutOfSupply => nearest("resupply at", &|cell| setting.is_settlement(cell)),
        Bar::Morale(_) => "begin with `rally`: each quiet day mends one step".to_owned(),
        Bar::OffRoad(_) => nearest("move to", &|cell| board.is_road(cell)),
        Bar::NoCover(_) => nearest("move to", &|cell| board.at(cell).is_cover()),
        Bar::NotAdjacent { town, .. } => {
            nearest("move to", &|cell| board.distance(cell, *town) == 1)
        }
        Bar::NoSettlement(place) if *place == at => {
            nearest("move to", &|cell| setting.is_settlement(cell))
        }
        Bar::NoSettlement(_) | Bar::NoGarrison(_) => {
            "name a town or village that the French hold".to_owned()
        }
        Bar::TiedToTown | Bar::NotACorps => "give this order to a corps".to_owned(),
        Bar::NoSuchBrigade(_) => "name one of its own brigades, or none".to_owned(),
        Bar::NoSuchCorps(_) => "name another of your corps".to_owned(),
        Bar::NoRoute(_) => "choose dry ground that a bridge leads to".to_owned(),
        Bar::NoRoad { .. } => "name a place on the same roads, or a corps".to_owned(),
        Bar::EnemyHolds(_) => "choose another place, or attack this one first".to_owned(),
        Bar::AlreadyGarrisoned(_) | Bar::AlreadyADepot(_) => "leave that clause out".to_owned(),
        Bar::NoDepot(_) | Bar::EmptyDepot(_) => {
            "write `from` and the name of one of your depots".to_owned()
        }
        Bar::NoDepotInReach(_) => {
            "march nearer to one, or `open a depot` in a town or village".to_owned()
        }
    }
}

pub fn read_back(desk: &Desk, orders: &[ForceOrder<Order>]) -> ReadBack {
    let given: FxHashMap<&str, &Order> = orders
        .iter()
        .map(|given| (given.force.as_str(), &given.order))
        .collect();
    let mut read_back = ReadBack::default();
    for force in desk.own_forces() {
        let new = given.get(force.name.as_str()).copied();
        let order = new.unwrap_or(&force.order);
        if order.is_empty() && !force.kind.carries_supply() {
            continue;
        }
        let forecast = Forecast::new(desk, force, order);
        let mut prospects = forecast.prospects.iter();
        let clause = |action: &Action| {
            let timing = prospects
                .next()
                .map(|prospect| timing(desk, action, prospect));
            action.words(force.kind, desk.setting) + &timing.unwrap_or_default()
        };
        let plan = order.describe(clause, Condition::words);
        let will = match new {
            _ if order.is_empty() => format!(
                "No orders: it stays {}.",
                desk.setting.whereabouts(force.at)
            ),
            None => format!("As before. {plan}"),
            Some(_) => plan,
        };
        read_back.forces.push(Intent {
            force: force.name.clone(),
            will,
        });
        let cautions = order.actions().zip(&forecast.prospects);
        let cautions =
            cautions.filter_map(|(action, prospect)| caution(desk, force, action, prospect));
        let warnings = cautions.chain(hunger(desk, force, &forecast)).unique();
        read_back
            .warnings
            .extend(warnings.map(|warning| format!("{} {warning}.", force.name)));
    }
    read_back
}

/// ", going by C5 and C6 and arriving on day 2"
fn timing(desk: &Desk, action: &Action, prospect: &Prospect) -> String {
    let setting = desk.setting;
    let on_the_way = prospect
        .route
        .split_last()
        .map_or(&[][..], |(_, before)| before);
    let stride = on_the_way.len().div_ceil(MOST_CELLS_LISTED).max(1);
    let landmarks = on_the_way.iter().enumerate().filter(|&(index, &cell)| {
        (index + 1) % stride == 0 || setting.places.name_at(cell).is_some()
    });
    let way = landmarks.map(|(_, &cell)| setting.name(cell)).join(", ");
    let way = (!way.is_empty()).then(|| format!("going by {way}"));
    let on = if prospect.is_latest {
        "no later than"
    } else {
        "on"
    };
    let waits_a_day =
        matches!(action.deed, Deed::Raid(_) | Deed::Resupply) && !prospect.route.is_empty();
    let when = prospect.day.and_then(|day| match &action.deed {
        _ if day + u32::from(waits_a_day) > setting.last_day && !prospect.is_latest => {
            Some("ending too late for the campaign".to_owned())
        }
        Deed::Send { from, to, .. } => {
            let days = haul(desk, from.unwrap_or(prospect.at), to)?;
            let proviso = match to {
                Bound::Place(_) => String::new(),
                Bound::Corps(name) => format!(" if {name} stays where it is"),
            };
            Some(format!(
                "the train arriving {on} day {}{proviso}",
                day + days - 1
            ))
        }
        Deed::Raid(_) if waits_a_day => {
            Some(format!("arriving {on} day {day} to attack the next day"))
        }
        _ if waits_a_day => Some(format!("arriving {on} day {day} to resupply the next day")),
        _ if !prospect.route.is_empty() => Some(format!("arriving {on} day {day}")),
        Deed::Raid(_) | Deed::Resupply => Some(format!("{on} day {day}")),
        _ => None,
    });
    let facts = list(way.into_iter().chain(when));
    if facts.is_empty() {
        facts
    } else {
        format!(", {facts}")
    }
}

/// The days that a train takes, if a corps that it is sent to stays where it is.
fn haul(desk: &Desk, from: Cell, to: &Bound) -> Option<u32> {
    let goal = match to {
        Bound::Place(place) => *place,
        Bound::Corps(name) => desk.setting.road_end(from, desk.own_force(name)?.at)?,
    };
    let road = desk
        .setting
        .road(from, goal, |cell| desk.knowledge.is_enemy_post(cell))?;
    Some(
        (road.len() as u32)
            .div_ceil(desk.setting.tables.rates.train)
            .max(1),
    )
}

/// What follows the force's name in a warning about one clause.
fn caution(desk: &Desk, force: &Force, action: &Action, prospect: &Prospect) -> Option<String> {
    let (setting, tables) = (desk.setting, &desk.setting.tables);
    let deed = || action.words(force.kind, setting);
    if let Some((bar, _)) = &prospect.bar {
        let is_hearsay = matches!(bar, Bar::NoDepot(_) | Bar::NoDepotInReach(_));
        let when = match is_hearsay && desk.has_unseen_friends() {
            true => "as far as you know",
            false => "by then",
        };
        let why = bar.words(setting);
        return Some(format!("may be unable to {}, because {when} {why}", deed()));
    }
    if let Some(town) = prospect.halts_before {
        let advice = if force.kind == Kind::Corps {
            "; only `attack` takes a town"
        } else {
            ""
        };
        return Some(format!(
            "will halt before {}, which the enemy holds{advice}",
            setting.describe(town)
        ));
    }
    let best = |table: &Table<Raid>| *table.read(6 - i64::from(force.losses().steps()));
    let hopeless = || {
        let (losses, penalty) = (force.losses(), force.losses().steps());
        format!(
            "has lost {losses} and rolls at -{penalty}, so it cannot succeed if it tries to {}",
            deed()
        )
    };
    match &action.deed {
        Deed::Intercept(_) if !best(&tables.messenger).captures => Some(hopeless()),
        Deed::Raid(town) => match best(&tables.garrison) {
            Raid {
                french_morale: Morale::Steady,
                french_lose: Losses::NONE,
                ..
            } => Some(hopeless()),
            _ if !desk.knowledge.is_enemy_post(*town) => Some(format!(
                "may find nobody to attack: no garrison is known in {}",
                setting.describe(*town)
            )),
            Raid {
                french_morale: Morale::Shaken,
                ..
            } => Some(format!(
                "has lost {}, so at best it can shake the garrison, not drive it out",
                force.losses()
            )),
            _ => None,
        },
        Deed::Observe(_) if prospect.day == Some(desk.turn + 1) => Some(format!(
            "will report nothing while {}",
            force.unfitness()?.words(setting)
        )),
        Deed::Send { days, from, .. } if prospect.day == Some(desk.turn + 1) => {
            let depot = desk.knowledge.post_at(from.unwrap_or(prospect.at))?;
            let stock = depot.depot.filter(|stock| stock < days)?;
            Some(format!(
                "can send only the {} at {}",
                days_of_supply(stock),
                setting.describe(depot.at)
            ))
        }
        Deed::Garrison(_) | Deed::OpenDepot(_)
            if force.kind == Kind::Corps && force.brigades.len() == 1 =>
        {
            let is_needed = desk.knowledge.post_at(prospect.at).is_none();
            is_needed.then(|| {
                "has only one brigade, so it will become the garrison and march no more".to_owned()
            })
        }
        _ => None,
    }
}

fn hunger(desk: &Desk, force: &Force, forecast: &Forecast) -> Option<String> {
    let penalty = match force.kind {
        Kind::Band => {
            "it can neither observe nor fight until it has spent a day in a town or village"
                .to_owned()
        }
        _ => format!(
            "one brigade loses {} a day until it draws on a train, or stands within {} of a depot",
            Losses::STEP,
            count(desk.setting.tables.ranges.depot, "cell", "cells")
        ),
    };
    Some(match forecast.last_meal? {
        day if force.supply == 0 && day == desk.turn + 1 => format!("is out of supply: {penalty}"),
        day => format!("will run out of supply at dusk on day {day}; after that {penalty}"),
    })
}
