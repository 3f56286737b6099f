//! Telling a commander what his orders will do.

use std::collections::BTreeMap;

use super::reckoning::Reckoning;
use super::{Desk, side};
use crate::engine::{Intent, ReadBack};
use crate::orders::ForceOrder;
use crate::systems::chosen_men::detachment::Detachment;
use crate::systems::chosen_men::orders::{
    Action, Condition, Order, Stance, Standing, Step, arranged, keep_destination,
};
use crate::systems::chosen_men::setting::Side;

pub fn read_back(desk: &Desk, orders: &[ForceOrder<Order>]) -> ReadBack {
    let given: BTreeMap<&str, &Order> = orders
        .iter()
        .map(|given| (given.force.as_str(), &given.order))
        .collect();
    let mut read_back = ReadBack::default();
    for detachment in desk.knowledge.at_hand(desk.turn + 1) {
        let name = &detachment.name;
        let (lead, standing) = match given.get(name.as_str()) {
            Some(&order) => ("", fresh(desk, detachment, order)),
            None if detachment.standing.is_blank() => ("No orders. ", Standing::default()),
            None => (
                "No new orders, so it carries on. ",
                detachment.standing.clone(),
            ),
        };
        let mut reckoning = Reckoning::new(desk, detachment, &standing);
        let mut steps = standing.order.steps.iter();
        let plan = standing.order.describe(
            |action| {
                action.words(desk.setting)
                    + &steps
                        .next()
                        .map(|step| reckoning.follow(step))
                        .unwrap_or_default()
            },
            |condition| condition.words(desk.setting),
        );
        let stance = match standing.stance {
            Stance::Steady => String::new(),
            stance => format!(" It will {}.", stance.words()),
        };
        let plan = match (plan.is_empty(), detachment.at) {
            (true, Some(at)) => format!("It holds {}.", desk.setting.describe(at)),
            (true, None) => "It stays off the map.".to_owned(),
            _ => plan,
        };
        read_back.forces.push(Intent {
            force: name.clone(),
            will: format!("{lead}{plan}{stance}"),
        });
        let warnings = doubts(desk, detachment, &standing.order, &reckoning)
            .into_iter()
            .chain(reckoning.warnings);
        read_back
            .warnings
            .extend(warnings.map(|warning| format!("{name} {warning}.")));
    }
    read_back
}

fn fresh(desk: &Desk, detachment: &Detachment, order: &Order) -> Standing {
    let mut order = arranged(order.clone());
    keep_destination(&mut order.steps, detachment.standing.order.steps.clone());
    Standing {
        order,
        stance: Stance::Steady,
        day: desk.turn + 1,
    }
}

/// What is legal in an order but probably not meant.
fn doubts(
    desk: &Desk,
    detachment: &Detachment,
    order: &Order,
    reckoning: &Reckoning,
) -> Vec<String> {
    let mut doubts = Vec::new();
    let mut from_endless = order
        .steps
        .iter()
        .skip_while(|step| step.guard.is_some() || !step.action.is_endless());
    if let (Some(endless), Some(next)) = (
        from_endless.next(),
        from_endless.find(|step| !matches!(step.action, Action::Hold { at: None, .. })),
    ) {
        let (endless, next) = (
            endless.action.words(desk.setting),
            next.action.words(desk.setting),
        );
        doubts.push(format!(
            "will never {next}, as it is first to {endless} with no end given"
        ));
    }
    let delivers = order.actions().any(|action| {
        matches!(
            action,
            Action::Deliver(_) | Action::GoHome | Action::Join(_)
        )
    });
    if side(desk) == Side::Looter && reckoning.has_wagons() && !delivers {
        doubts.push("will have wagons and no order to deliver them".to_owned());
    }
    let mut at_a_quiet_dawn = |condition: &Condition| matches!(*condition, Condition::Carrying(points) if detachment.wagons >= points);
    if !order.steps.is_empty()
        && order
            .rules
            .iter()
            .any(|rule| rule.test.holds(&mut at_a_quiet_dawn))
    {
        doubts.push("has an \"if\" that may hold at dawn and replace the rest of its order; written after a clause, it would be tested only on reaching that clause".to_owned());
    }
    let is_stance = |step: &Step| matches!(step.action, Action::Adopt(_));
    if order.steps.iter().any(|step| step.action.is_journey())
        && order
            .rules
            .iter()
            .any(|rule| rule.steps.iter().all(is_stance))
    {
        doubts.push("gives up the rest of its order when its condition fires; a stance without the \"if\" would keep it".to_owned());
    }
    doubts
}
