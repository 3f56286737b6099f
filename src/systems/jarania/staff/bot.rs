//! The built-in British commander. He keeps the garrisons that India asks for, and a few field
//! columns always on the move, since an index that is let climb soon outgrows any army. He keeps
//! no more troops than that takes.

use std::cmp::{Reverse, max_by_key};
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::Desk;
use crate::engine::Whim;
use crate::prose::capitalised;
use crate::systems::jarania::army::{Column, DEPOT, Unit};
use crate::systems::jarania::map::Place;
use crate::systems::jarania::tables::{Arm, Nation};

/// How many districts round it a column considers, so that a large map costs no more.
const HORIZON: usize = 30;
/// A column of fewer units is a party, and looks for company.
const FIELD_UNITS: usize = 3;
/// He wants a field column to so many districts.
const BEAT: usize = 4;
/// What rebels or a lost town add to a district's claim on him, as points of index.
const URGENCY: u64 = 5;

struct General<'a> {
    desk: &'a Desk<'a>,
    supplied: BTreeSet<Place>,
    /// The party that has stood longest in each home town, for each nation that is wanted there.
    garrisons: BTreeMap<(Place, usize), &'a Column>,
    /// His other columns, by district.
    mobile: BTreeMap<Place, Vec<&'a Column>>,
    /// How many more field columns the country needs.
    vacancies: usize,
    /// The army's Jaranian units, less those that he is disbanding.
    jaranians: usize,
    most_jaranians: usize,
    /// The least odds that he will take, in hundredths.
    caution: u64,
}

pub fn lead_columns(desk: &Desk, whim: &mut Whim) -> Vec<String> {
    let mut general = General::new(desk, whim);
    let columns = desk.knowledge.army.under(desk.commander);
    let peril = general.peril();
    let mut orders = BTreeMap::from_iter(general.concentrate(peril));
    let mut free = Vec::new();
    for column in columns.clone() {
        if !orders.contains_key(column.name.as_str()) {
            match general.duty(column, peril) {
                Some(duty) => _ = orders.insert(&column.name, duty),
                None => free.push(column),
            }
        }
    }
    orders.extend(general.show_the_flag(&free, whim));
    let orders = columns.map(|column| {
        let is_short = column.units.iter().any(|unit| unit.wanting() > 0);
        let can_refill = is_short && general.supplied.contains(&column.at);
        let refill = if can_refill { "reinforce; " } else { "" };
        let order = orders
            .get(column.name.as_str())
            .map_or("hold", |order| order);
        format!("{}: {refill}{order}", column.name)
    });
    orders.chain(general.recruit(whim)).collect()
}

fn is_party(column: &Column) -> bool {
    column.units.len() < FIELD_UNITS
}

fn is_jaranian(unit: &Unit) -> bool {
    unit.nation == Nation::Jaranian
}

fn rank(column: &Column) -> (usize, &str) {
    (column.units.len(), &column.name)
}

impl<'a> General<'a> {
    fn new(desk: &'a Desk<'a>, whim: &Whim) -> Self {
        let (map, army) = (&desk.setting.map, &desk.knowledge.army);
        let units = army.columns().flat_map(|column| &column.units);
        let beats = map.districts.len().div_ceil(BEAT);
        let towns = map
            .places()
            .filter(|&at| map[at].is_town && map.is_home(at));
        let in_field = army
            .under(desk.commander)
            .filter(|column| !is_party(column));
        let mut general = Self {
            desk,
            supplied: desk.knowledge.country.supplied_towns(map),
            garrisons: BTreeMap::new(),
            mobile: BTreeMap::new(),
            vacancies: beats.saturating_sub(in_field.count()),
            jaranians: units.filter(|unit| is_jaranian(unit)).count(),
            most_jaranians: towns.count() + 2 * beats,
            caution: 50 + u64::from(whim.temperament % 30),
        };
        for column in army.columns().filter(|column| is_party(column)) {
            for post in general.posts(column, column.at) {
                let posted = general.garrisons.entry(post).or_insert(column);
                *posted = max_by_key(column, *posted, |column| {
                    (column.still, Reverse(column.units.len()))
                });
            }
        }
        for column in army.under(desk.commander) {
            if !general.is_garrison(column) {
                general.mobile.entry(column.at).or_default().push(column);
            }
        }
        general
    }

    /// The garrisons that India wants in a district, and that this column could provide.
    fn posts(&self, column: &Column, at: Place) -> Vec<(Place, usize)> {
        let map = &self.desk.setting.map;
        let british = (at == map.capital).then_some(Nation::British);
        let jaranian = (map[at].is_town && map.is_home(at)).then_some(Nation::Jaranian);
        let wanted = british.into_iter().chain(jaranian);
        wanted
            .filter(|&nation| column.units.iter().any(|unit| unit.nation == nation))
            .map(|nation| (at, nation as usize))
            .collect()
    }

    fn is_garrison(&self, column: &Column) -> bool {
        let posts = (column.at, 0)..(column.at, Nation::ALL.len());
        (self.garrisons.range(posts)).any(|(_, garrison)| garrison.name == column.name)
    }

    fn worth(&self, column: &Column) -> u64 {
        column.worth(&self.desk.setting.tables)
    }

    /// The worth that he wants for entering a district, by the warbands known or likely there.
    fn danger(&self, at: Place) -> u64 {
        let country = &self.desk.knowledge.country;
        let likely = (country.index(at) / 2).max(country.index(at).saturating_sub(10));
        let known = country.revolts.get(&at).map(|revolt| revolt.size());
        u64::from(known.unwrap_or(likely)) * self.caution
    }

    fn dares(&self, column: &Column, goal: Place) -> bool {
        let route = self.desk.setting.map.route(column.at, &[goal]);
        let worth = self.worth(column);
        route.is_some_and(|route| route.iter().all(|&at| self.danger(at) <= worth))
    }

    fn field_columns(&self) -> impl Iterator<Item = &'a Column> {
        let mobile = self.mobile.values().flatten().copied();
        mobile.filter(|column| !is_party(column))
    }

    /// The worst danger in the country that his field columns could face together.
    fn peril(&self) -> u64 {
        let together: u64 = self.field_columns().map(|column| self.worth(column)).sum();
        let dangers = self.desk.setting.map.places().map(|at| self.danger(at));
        dangers
            .filter(|&danger| danger <= together)
            .max()
            .unwrap_or_default()
    }

    /// When his strongest column is no match for that, the next strongest joins it.
    fn concentrate(&self, peril: u64) -> Option<(&'a str, String)> {
        let by_worth = (self.field_columns()).sorted_by_key(|column| Reverse(self.worth(column)));
        let (first, second) = by_worth.into_iter().next_tuple()?;
        (self.worth(first) < peril && self.dares(second, first.at))
            .then(|| (second.name.as_str(), format!("join {}", first.name)))
    }

    /// What keeps a column from showing the flag this month, if anything does.
    fn duty(&mut self, column: &'a Column, peril: u64) -> Option<String> {
        if self.is_garrison(column) {
            return Some("hold".to_owned());
        }
        let map = &self.desk.setting.map;
        let near: Vec<Place> = map.outward(column.at).take(HORIZON).collect();
        if is_party(column)
            && let Some(duty) = self.place_party(column, &near)
        {
            return Some(duty);
        }
        let wanting: u32 = column.units.iter().map(|unit| unit.wanting()).sum();
        if wanting * 2 > column.men()
            && let Some(&town) = near.iter().find(|at| self.supplied.contains(at))
            && town != column.at
            && self.dares(column, town)
        {
            return Some(self.march(town));
        }
        let is_crowd = column.units.len() >= 2 * FIELD_UNITS && self.worth(column) >= 2 * peril;
        (is_crowd && self.vacancies > 0).then(|| {
            self.vacancies -= 1;
            let half = column.units.iter().skip(1).step_by(2).take(50);
            let names = half.map(|unit| &unit.name).join(", ");
            format!("detach {names} as Flying Column")
        })
    }

    /// A party fills an empty post, goes home if it is a levy too many, or finds company.
    fn place_party(&mut self, party: &'a Column, near: &[Place]) -> Option<String> {
        let posts = near.iter().flat_map(|&at| self.posts(party, at));
        let mut empty = posts.filter(|post| !self.garrisons.contains_key(post));
        if let Some(post) = empty.find(|&(at, _)| self.dares(party, at)) {
            self.garrisons.insert(post, party);
            return Some(self.march(post.0));
        }
        let is_lone = party.units.len() == 1;
        let is_levy = is_lone && party.units.iter().all(is_jaranian);
        if is_levy && self.jaranians > self.most_jaranians {
            self.jaranians -= 1;
            return Some("disband".to_owned());
        }
        // While he is short of field columns, parties gather into a new one.
        let others = near.iter().filter_map(|at| self.mobile.get(at));
        let larger = others.flat_map(|columns| columns.iter().take(HORIZON));
        let hosts = larger.filter(|host| rank(host) > rank(party));
        let mut hosts = hosts.filter(|host| is_party(host) == (self.vacancies > 0));
        let host = match self.vacancies {
            0 => hosts.min_by_key(|host| host.units.len()),
            _ => hosts.next(),
        };
        match host.filter(|host| self.dares(party, host.at)) {
            Some(host) => Some(format!("join {}", host.name)),
            None if is_lone && self.desk.setting.map.is_home(party.at) => Some("hold".to_owned()),
            None => None,
        }
    }

    /// Pairs columns with districts, the most pressing and nearest first.
    fn show_the_flag(&self, free: &[&'a Column], whim: &mut Whim) -> BTreeMap<&'a str, String> {
        let (map, country) = (&self.desk.setting.map, &self.desk.knowledge.country);
        let occupied = self.desk.knowledge.army.occupied();
        let mut errands = Vec::new();
        for &column in free {
            for (at, borders) in map.surroundings(column.at, HORIZON) {
                let is_troubled = country.is_in_revolt(at) || country.fallen.contains(&at);
                let need = u64::from(country.index(at)) + URGENCY * u64::from(is_troubled);
                let claim = need
                    .saturating_mul(need)
                    .saturating_mul(100 + whim.below(10) as u64);
                if !occupied.contains(&at) {
                    errands.push((claim / (borders + 1), column, at));
                }
            }
        }
        errands.sort_by_key(|&(claim, ..)| Reverse(claim));
        let (mut orders, mut claimed) = (BTreeMap::new(), BTreeSet::new());
        for (_, column, at) in errands {
            let is_open = !orders.contains_key(column.name.as_str()) && !claimed.contains(&at);
            if is_open && self.dares(column, at) {
                claimed.insert(at);
                orders.insert(column.name.as_str(), self.march(at));
            }
        }
        orders
    }

    fn march(&self, to: Place) -> String {
        format!("march to {}", self.desk.setting.map.name(to))
    }

    /// The chief raises units up to an establishment, and whoever leads Jaranians raises those too.
    /// Half of what refills would cost is kept back for them.
    fn recruit(&self, whim: &mut Whim) -> Option<String> {
        let (setting, army) = (self.desk.setting, &self.desk.knowledge.army);
        let (map, tables) = (&setting.map, &setting.tables);
        let units = || army.columns().flat_map(|column| &column.units);
        let regulars = units().count() - units().filter(|unit| is_jaranian(unit)).count();
        let most = (3 * map.districts.len().div_ceil(BEAT)).max(FIELD_UNITS + 1);
        let guard = (map.capital, Nation::British as usize);
        let mut own = army
            .under(self.desk.commander)
            .flat_map(|column| &column.units);
        let is_ally = own.any(is_jaranian);
        let is_chief = self.desk.commander == setting.chief;
        let is_wanted = |&nation: &Nation| match nation {
            _ if self.supplied.is_empty() => false,
            Nation::Jaranian if is_chief || is_ally => self.jaranians < self.most_jaranians,
            Nation::British if is_chief => {
                regulars < most + usize::from(!self.garrisons.contains_key(&guard))
            }
            Nation::Indian if is_chief => regulars < most,
            _ => false,
        };

        let raised = Nation::ALL
            .into_iter()
            .filter(is_wanted)
            .filter_map(|nation| {
                let (arm, points) = (*whim.choose(&Arm::ALL)?, army.points[nation as usize]);
                let refills = units().filter(|unit| unit.nation == nation);
                let refills = refills.map(|unit| u64::from(unit.wanting() * tables.cost(unit.arm)));
                let price = u64::from(tables.strength(arm) * tables.cost(arm));
                let has_enough = u64::from(points) >= price + refills.sum::<u64>() / 2;
                let (nation, arm, month) = (nation.key(), arm.name(), self.desk.turn + 1);
                let name = format!("{} {} {month}", capitalised(nation), capitalised(arm));
                has_enough.then(|| format!("raise {arm} of {nation} as {name}"))
            });
        let raised: Vec<String> = raised.collect();
        (!raised.is_empty()).then(|| format!("{DEPOT}: {}", raised.join("; ")))
    }
}
