//! The built-in commanders. The British one keeps the garrisons that India asks for, gathers the
//! rest into field columns, and sends those where the index is high and the odds are fair.

use std::collections::{BTreeMap, BTreeSet};

use super::Desk;
use crate::engine::Whim;
use crate::prose::capitalised;
use crate::systems::jarania::army::{Column, DEPOT};
use crate::systems::jarania::map::Place;
use crate::systems::jarania::tables::{Arm, Nation};

/// How many districts round it a column considers, so that a large map costs no more.
const HORIZON: usize = 30;
/// A column of fewer units looks for company, and one of more than twice as many splits.
const FIELD_UNITS: usize = 3;

/// He keeps no more than one field column to so many districts.
const BEAT: usize = 5;
/// Below this index a district is not worth leaving home for.
const RESTLESS: u32 = 4;

struct General<'a> {
    desk: &'a Desk<'a>,
    supplied: BTreeSet<Place>,
    /// The smallest fit column in each home town, for each nation that is wanted there.
    garrisons: BTreeMap<(Place, usize), &'a Column>,
    /// His largest field column in each district.
    field: BTreeMap<Place, &'a Column>,
    claimed: BTreeSet<Place>,
    /// The odds that he wants, in hundredths.
    caution: u64,
}

pub fn lead_columns(desk: &Desk, whim: &mut Whim) -> Vec<String> {
    let (map, army) = (&desk.setting.map, &desk.knowledge.army);
    let mut general = General {
        desk,
        supplied: desk.knowledge.country.supplied_towns(map),
        garrisons: BTreeMap::new(),
        field: BTreeMap::new(),
        claimed: BTreeSet::new(),
        caution: 100 + u64::from(whim.temperament % 60),
    };
    army.columns()
        .for_each(|column| general.consider_for_garrison(column));
    for column in army.under(desk.commander) {
        if !general.is_garrison(column) {
            let largest = general.field.entry(column.at).or_insert(column);
            *largest = std::cmp::max_by_key(*largest, column, |column| rank(column));
        }
    }
    let orders = army.under(desk.commander);
    let orders = orders.map(|column| format!("{}: {}", column.name, general.order(column, whim)));
    let mut orders: Vec<String> = orders.collect();
    let is_guarded = general
        .garrisons
        .contains_key(&(map.capital, Nation::British as usize));
    orders.extend(recruit(desk, is_guarded, whim));
    orders
}

fn rank(column: &Column) -> (usize, &str) {
    (column.units.len(), &column.name)
}

impl<'a> General<'a> {
    fn wanted_in(&self, at: Place) -> impl Iterator<Item = Nation> + use<> {
        let map = &self.desk.setting.map;
        let british = (at == map.capital).then_some(Nation::British);
        british
            .into_iter()
            .chain((map[at].is_town && map.is_home(at)).then_some(Nation::Jaranian))
    }

    fn consider_for_garrison(&mut self, column: &'a Column) {
        for nation in self.wanted_in(column.at) {
            if column.units.len() < FIELD_UNITS && column.units.iter().any(|u| u.nation == nation) {
                let posted = self
                    .garrisons
                    .entry((column.at, nation as usize))
                    .or_insert(column);
                *posted = std::cmp::max_by_key(*posted, column, |column| column.still);
            }
        }
    }

    fn is_garrison(&self, column: &Column) -> bool {
        let mut posted = self
            .garrisons
            .range((column.at, 0)..(column.at, Nation::ALL.len()));
        posted.any(|(_, garrison)| garrison.name == column.name)
    }

    fn order(&mut self, column: &'a Column, whim: &mut Whim) -> String {
        let map = &self.desk.setting.map;
        let near: Vec<Place> = map.outward(column.at).take(HORIZON).collect();
        let wanting: u32 = column.units.iter().map(|unit| unit.wanting()).sum();
        let can_refill = self.supplied.contains(&column.at);
        let refill = if wanting > 0 && can_refill {
            "reinforce; "
        } else {
            ""
        };
        let hold = format!("{refill}hold");
        let march = |to: Place| format!("{refill}march to {}", map.name(to));
        if self.is_garrison(column) {
            return hold;
        }
        if column.units.len() < FIELD_UNITS {
            if let Some(town) = self.post_for(column, &near) {
                return march(town);
            }
            let larger = near.iter().filter_map(|at| self.field.get(at));
            if let Some(host) = larger.into_iter().find(|host| rank(host) > rank(column)) {
                return format!("{refill}join {}", host.name);
            }
        }
        if wanting * 2 > column.men() {
            match near.iter().find(|at| self.supplied.contains(at)) {
                Some(_) if can_refill && whim.below(3) > 0 => return hold,
                Some(&town) if !can_refill && self.dares(column, town) => return march(town),
                _ => {}
            }
        }
        let country = &self.desk.knowledge.country;
        let has_crowd = column.units.len() > 2 * FIELD_UNITS + 1
            && self.field.len() < map.districts.len() / BEAT;
        match self.objective(column, &near, whim) {
            Some(_) if has_crowd && country.revolts.is_empty() => {
                let half = column.units.iter().skip(1).step_by(2).take(50);
                let names: Vec<&str> = half.map(|unit| unit.name.as_str()).collect();
                format!("{refill}detach {} as Flying Column", names.join(", "))
            }
            Some(goal) => march(goal),
            None => hold,
        }
    }

    /// A home town that lacks the garrison which this column could give it.
    fn post_for(&mut self, column: &'a Column, near: &[Place]) -> Option<Place> {
        let posts = near
            .iter()
            .flat_map(|&at| self.wanted_in(at).map(move |nation| (at, nation)));
        let (town, nation) = posts.into_iter().find(|&(at, nation)| {
            !self.garrisons.contains_key(&(at, nation as usize))
                && column.units.iter().any(|unit| unit.nation == nation)
                && self.dares(column, at)
        })?;
        self.garrisons.insert((town, nation as usize), column);
        Some(town)
    }

    /// The warbands to reckon with: those known, or a third of the index.
    fn danger(&self, at: Place) -> u64 {
        let country = &self.desk.knowledge.country;
        let revolt = country.revolts.get(&at).map(|revolt| revolt.size());
        revolt.unwrap_or(country.index(at) / 3).into()
    }

    fn dares(&self, column: &Column, goal: Place) -> bool {
        let setting = self.desk.setting;
        let worth: u64 = column
            .units
            .iter()
            .map(|unit| unit.worth(&setting.tables))
            .sum();
        let route = setting.map.route(column.at, &[goal]).unwrap_or_default();
        route
            .iter()
            .all(|&at| self.danger(at) * self.caution <= worth)
    }

    fn objective(&mut self, column: &Column, near: &[Place], whim: &mut Whim) -> Option<Place> {
        let country = &self.desk.knowledge.country;
        // Abroad it must keep moving, lest it become a garrison.
        let can_wait = column.still == 0 || self.desk.setting.map.is_home(column.at);
        let is_troubled = |at| country.is_in_revolt(at) || country.fallen.contains(&at);
        let worth_a_visit = near
            .iter()
            .enumerate()
            .skip(1)
            .filter(|&(_, &at)| !can_wait || is_troubled(at) || country.index(at) >= RESTLESS);
        let mut goals: Vec<(i64, Place)> = worth_a_visit
            .filter(|(_, at)| !self.claimed.contains(at))
            .map(|(remoteness, &at)| {
                let urgency = 8 * i64::from(is_troubled(at));
                let need = 3 * (i64::from(country.index(at)) + urgency) + whim.below(4) as i64;
                (2 * remoteness as i64 - need, at)
            })
            .collect();
        goals.sort_unstable();
        let (_, goal) = goals.into_iter().find(|&(_, at)| self.dares(column, at))?;
        self.claimed.insert(goal);
        Some(goal)
    }
}

/// Forms a unit from any pool that can spare one, until the army has one for every district.
/// A British one is formed regardless when the capital lacks its guard.
fn recruit(desk: &Desk, is_guarded: bool, whim: &mut Whim) -> Option<String> {
    let (tables, army) = (&desk.setting.tables, &desk.knowledge.army);
    let units: usize = army.columns().map(|column| column.units.len()).sum();
    let has_room = units < desk.setting.map.districts.len();
    if desk.commander != desk.setting.chief {
        return None;
    }
    let arms = [Arm::Infantry, Arm::Infantry, Arm::Cavalry, Arm::Artillery];
    let wanted = |&nation: &Nation| has_room || !is_guarded && nation == Nation::British;
    let raised = Nation::ALL.into_iter().filter(wanted).filter_map(|nation| {
        let arm = *whim.choose(&arms)?;
        let has_enough = army.points[nation as usize] > tables.strength(arm) * tables.cost(arm);
        let name = format!(
            "{} {} {}",
            capitalised(nation.key()),
            capitalised(arm.name()),
            desk.turn + 1
        );
        let nation = nation.key();
        has_enough.then(|| format!("raise {} of {nation} as {name}", arm.name()))
    });
    let raised: Vec<String> = raised.collect();
    (!raised.is_empty()).then(|| format!("{DEPOT}: {}", raised.join("; ")))
}

/// Rebels fall on a neighbour that they outmatch, and otherwise go where more will join them.
pub fn lead_rebels(desk: &Desk, whim: &mut Whim) -> Vec<String> {
    let (map, knowledge) = (&desk.setting.map, desk.knowledge);
    let mut troops = BTreeMap::<Place, u64>::new();
    for column in knowledge.army.columns() {
        let worth = column
            .units
            .iter()
            .map(|unit| unit.worth(&desk.setting.tables));
        *troops.entry(column.at).or_default() += worth.sum::<u64>();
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
