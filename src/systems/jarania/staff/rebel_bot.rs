//! The built-in native commander.

use std::collections::BTreeMap;

use super::Desk;
use crate::engine::Whim;
use crate::systems::jarania::map::Place;

/// Rebels fall on a neighbour that they outmatch, and otherwise go where more will join them.
pub fn lead_rebels(desk: &Desk, whim: &mut Whim) -> Vec<String> {
    let (map, knowledge) = (&desk.setting.map, desk.knowledge);
    let mut troops = BTreeMap::<Place, u64>::new();
    for column in knowledge.army.columns() {
        *troops.entry(column.at).or_default() += column.worth(&desk.setting.tables);
    }
    let orders = knowledge.country.revolts.iter().map(|(&at, revolt)| {
        let strength = 100 * u64::from(revolt.size());
        let ways = map[at].borders.iter().copied();
        let ways = ways.filter(|to| troops.get(to).is_none_or(|&worth| worth <= strength));
        let best = ways.max_by_key(|&to| {
            let is_prey = troops.contains_key(&to) || knowledge.country.holds_town(map, to);
            (
                is_prey,
                knowledge
                    .country
                    .index(to)
                    .saturating_add(whim.below(3) as u32),
            )
        });
        match best {
            Some(to) => format!("{}: march to {}", revolt.name, map.name(to)),
            None => format!("{}: hold", revolt.name),
        }
    });
    orders.collect()
}
