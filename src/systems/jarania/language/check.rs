//! The objections that can be made to an order before the turn is run.

use crate::orders::Objection;
use crate::prose::list;
use crate::systems::jarania::Setting;
use crate::systems::jarania::army::{Army, Column};
use crate::systems::jarania::map::Place;
use crate::systems::jarania::order::{Action, Plan};

const LONGEST_HOLD: u32 = 10_000;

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
