//! The objections that can be made to an order before the turn is run.

use crate::orders::{Objection, Step};
use crate::prose::list;
use crate::systems::jarania::Setting;
use crate::systems::jarania::army::{Army, Column};
use crate::systems::jarania::map::Place;
use crate::systems::jarania::order::{Action, Condition, Plan};

const LONGEST_HOLD: u32 = 10_000;

pub fn check_districts_named(order: &Plan) -> Result<(), Objection> {
    let mut order = order.clone();
    order.name_districts();
    if order.conditions().any(Condition::is_vague) {
        return Err(Objection::new(
            "it is not clear which district the condition is about",
            "put the district's name in it",
        ));
    }
    Ok(())
}

/// Objects to a clause that comes after one from which a column never goes on.
fn check_reached<'a>(
    steps: impl IntoIterator<Item = &'a Step<Action, Condition>>,
) -> Result<(), Objection> {
    let mut steps = steps.into_iter();
    while let Some(step) = steps.next() {
        let (cause, mend) = match &step.action {
            _ if step.guard.is_some() => continue,
            Action::Join(host) => (
                format!("once it has joined {host} it has no orders of its own"),
                format!("give what follows to {host}, or put it before \"join\""),
            ),
            Action::Patrol(_) => (
                "a patrol never ends, so nothing can follow it".to_owned(),
                "put the patrol last, or write it out as marches".to_owned(),
            ),
            Action::Disband(units) if units.is_empty() => (
                "a disbanded column can do nothing more".to_owned(),
                "name the units to disband".to_owned(),
            ),
            _ => continue,
        };
        // A closing "hold" asks for nothing, and a guarded clause may be meant for a repulse.
        let is_lost = |step: &Step<Action, Condition>| {
            let mut tests = step.guard.iter().flat_map(|guard| guard.conditions());
            !matches!(step.action, Action::Hold { at: None, .. })
                && !tests.any(|test| *test == Condition::Repulsed)
        };
        if steps.any(is_lost) {
            return Err(Objection::new(cause, mend));
        }
    }
    Ok(())
}

/// Objects to what any force, standing at `from`, plainly cannot do.
pub fn check_way(setting: &Setting, from: Place, order: &Plan) -> Result<(), Objection> {
    check_districts_named(order)?;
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
    check_reached(&order.steps)?;
    (order.rules.iter()).try_for_each(|rule| check_reached(&rule.steps))?;
    // Another column may bring it more units, but only if that one is here or it marches or waits.
    let mut may_grow = !order.rules.is_empty();
    for action in order.actions() {
        let named = match action {
            Action::Patrol(beat) if beat.iter().all(|goal| Some(goal) == beat.first()) => {
                let mend = "write \"patrol\" and two districts, or \"hold\"";
                return Err(Objection::new("a patrol needs two districts", mend));
            }
            Action::Detach { units, .. } | Action::Reinforce(units) | Action::Disband(units) => {
                units
            }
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
