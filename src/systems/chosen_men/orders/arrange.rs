//! Putting clauses where their writer meant them to act.

use std::collections::VecDeque;
use std::mem::take;

use super::{Action, Kind, Order, Prize, Stance, Step};

/// The order as it will be carried out. Both the read-back and the umpire start from this.
pub fn arranged(mut order: Order) -> Order {
    order.steps = arrange(order.steps.into()).into();
    for rule in &mut order.rules {
        rule.steps = arrange(take(&mut rule.steps));
    }
    order
}

/// "Loot A and B" is two clauses, and a condition after it governs the last.
fn part_places(written: Vec<Step>) -> Vec<Step> {
    let mut steps = Vec::with_capacity(written.len());
    for step in written {
        let Action::LootEach(places) = step.action else {
            steps.push(step);
            continue;
        };
        steps.extend(places.into_iter().map(|place| Step {
            action: Action::Loot(Prize::At(place)),
            guard: None,
        }));
        if let Some(last) = steps.last_mut() {
            last.guard = step.guard;
        }
    }
    steps
}

fn arrange(written: Vec<Step>) -> Vec<Step> {
    let mut steps = part_places(written);
    let mut kind = Kind::Any;
    for index in 0..steps.len() {
        match steps[index].action {
            Action::Loot(Prize::Nearest(asked)) => kind = asked,
            Action::Loot(Prize::Next) => steps[index].action = Action::Loot(Prize::Nearest(kind)),
            // An escort comes back on where it delivers, so "deliver, then enter at Y" says where.
            Action::Deliver(None) => {
                let next = steps[index + 1..]
                    .iter()
                    .find(|step| !is_wait(&step.action));
                if let Some(&Action::Enter { at, .. }) = next.map(|step| &step.action) {
                    steps[index].action = Action::Deliver(Some(at));
                }
            }
            // "March to Hopeton. Go via the ford."
            Action::Via(_) if index > 0 && steps[index - 1].action.is_journey() => {
                let leads_on = steps
                    .get(index + 1)
                    .is_some_and(|next| matches!(next.action, Action::March { .. }));
                if !leads_on {
                    steps.swap(index - 1, index);
                }
            }
            Action::Adopt(stance) => {
                let start = start_of_stance(&steps, index, stance);
                steps[start..=index].rotate_right(1);
            }
            _ => {}
        }
    }
    steps
}

/// "March to C20 and watch. Don't fight" is wary all the way, so a lone stance written last
/// holds from the start. Nor is one left behind a clause that never ends.
fn start_of_stance(steps: &[Step], index: usize, stance: Stance) -> usize {
    let (before, after) = (&steps[..index], &steps[index + 1..]);
    let is_first = !before
        .iter()
        .any(|step| matches!(step.action, Action::Adopt(_)));
    let is_last = after.iter().all(|step| {
        matches!(
            step.action,
            Action::Hold {
                at: None,
                until: None
            }
        )
    });
    let is_ambush = stance != Stance::Avoid
        && before.last().is_some_and(|step| {
            matches!(
                step.action,
                Action::Hold { until: Some(_), .. } | Action::Pause(_)
            )
        });
    if is_first && is_last && !is_ambush && steps[index].guard.is_none() {
        return 0;
    }
    before
        .iter()
        .position(|step| step.action.is_endless())
        .unwrap_or(index)
}

/// `go via P` with no journey after it keeps the destination: what was left to do follows it.
pub fn keep_destination(steps: &mut VecDeque<Step>, mut left: VecDeque<Step>) {
    let Some(via) = steps
        .iter()
        .rposition(|step| matches!(step.action, Action::Via(_)))
    else {
        return;
    };
    if steps.iter().skip(via).any(|step| step.action.is_journey()) {
        return;
    }
    let journey = left.iter().position(|step| step.action.is_journey());
    left.drain(..journey.unwrap_or(left.len()));
    if let Some(Action::March { via, .. }) = left.front_mut().map(|step| &mut step.action) {
        via.clear();
    }
    let afterwards = steps.split_off(via + 1);
    if !afterwards.is_empty() {
        left.truncate(1);
    }
    steps.extend(left.into_iter().chain(afterwards));
}

/// Whether a new order brings an escort back on where it left the map. It does not if the escort
/// is only to wait, or is told where to enter.
pub fn brings_back(order: &Order) -> bool {
    !waits_to_enter(&order.steps) && !order.actions().all(is_wait)
}

/// Whether these clauses only wait, and then say where to come on.
pub fn waits_to_enter<'s>(steps: impl IntoIterator<Item = &'s Step>) -> bool {
    steps
        .into_iter()
        .find(|step| !is_wait(&step.action))
        .is_some_and(|step| step.guard.is_none() && matches!(step.action, Action::Enter { .. }))
}

fn is_wait(action: &Action) -> bool {
    matches!(
        action,
        Action::Hold { at: None, .. } | Action::Pause(_) | Action::Adopt(_)
    )
}
