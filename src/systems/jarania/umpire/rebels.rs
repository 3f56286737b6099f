//! Rebel forces: how they rise, march, gather and take towns.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::herald::{Hearers, roll_name};
use super::{Turn, World};
use crate::prose::{capitalised, count, list};
use crate::systems::jarania::army::unique;
use crate::systems::jarania::briefing::Band;
use crate::systems::jarania::country::{Country, Revolt};
use crate::systems::jarania::map::{Map, Place};
use crate::systems::jarania::notice::Topic;
use crate::systems::jarania::order::{Action, Condition, Plan};
use crate::systems::jarania::scenario::Rising;
use crate::systems::jarania::tables::{Stir, TribeId, Warband};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Host {
    pub name: String,
    /// Sorted, with one entry for each kind, so that it stays small however many gather.
    pub bands: Vec<Band>,
    rose: u32,
    /// The index that its district goes back to when it leaves.
    pub outbreak: u32,
    /// The districts that it came from this month.
    pub from: Vec<Place>,
    pub order: Plan,
}

impl Host {
    pub(super) fn revolt(&self) -> Revolt {
        let mut warbands = BTreeMap::<TribeId, u32>::new();
        for band in &self.bands {
            let of_tribe = warbands.entry(band.tribe).or_default();
            *of_tribe = of_tribe.saturating_add(band.number);
        }
        Revolt {
            name: self.name.clone(),
            warbands,
            from: self.from.first().copied(),
        }
    }

    /// Rolls for the kinds of so many new warbands. No commander sees these dice.
    pub(super) fn muster(&mut self, tribe: TribeId, number: u32, roll: String, turn: &mut Turn) {
        let table = &turn.setting.tables.tribe(tribe).warbands;
        for face in turn.dice.each(roll, number, 20) {
            self.add(tribe, table.read(face), 1);
        }
    }

    fn add(&mut self, tribe: TribeId, kind: &Warband, number: u32) {
        match (self.bands).binary_search_by(|band| (band.tribe, &band.kind).cmp(&(tribe, kind))) {
            Ok(at) => self.bands[at].number = self.bands[at].number.saturating_add(number),
            Err(at) => {
                let kind = kind.clone();
                self.bands.insert(
                    at,
                    Band {
                        tribe,
                        kind,
                        number,
                    },
                );
            }
        }
    }

    /// Sends so many warbands home, a tribe at a time, so that the counts by tribe, which are
    /// public, do not depend on their kinds.
    pub(super) fn disband(&mut self, mut number: u32) {
        for band in &mut self.bands {
            let gone = band.number.min(number);
            (band.number, number) = (band.number - gone, number - gone);
        }
        self.bands.retain(|band| band.number > 0);
    }

    fn absorb(&mut self, other: Self) {
        for band in &other.bands {
            self.add(band.tribe, &band.kind, band.number);
        }
        self.from.extend(other.from);
    }

    /// Works through its order, and gives the clause that governs this month.
    fn intention(&mut self, at: Place, country: &Country, month: u32) -> Action {
        let holds = |test: &Condition| test.holds_in(country, month);
        self.order.fire(holds);
        let stay = Action::Hold {
            at: None,
            months: 1,
        };
        while self.order.current(holds).is_some() {
            // The last clause stands, lest rebels told to stay should wander off when it is done.
            let is_last = self.order.steps.len() == 1;
            match &mut self.order.steps[0].action {
                Action::March(goals) => {
                    while goals.len() > 1 && goals[0] == at {
                        goals.remove(0);
                    }
                    if is_last || goals.first() != Some(&at) {
                        return Action::March(goals.clone());
                    }
                }
                Action::Hold { at: Some(goal), .. } | Action::Await { at: Some(goal), .. }
                    if *goal != at =>
                {
                    return Action::March(vec![*goal]);
                }
                Action::Hold { months, .. } => {
                    if *months > 1 {
                        *months -= 1;
                    } else if !is_last {
                        self.order.finish();
                    }
                    return stay;
                }
                Action::Await { until, .. } if !holds(until) => return stay,
                Action::Await { .. } => {}
                _ => break,
            }
            self.order.finish();
        }
        Action::Raid
    }
}

impl World {
    pub(super) fn new_host(&self, name: &str, at: Place, turn: &Turn) -> Host {
        Host {
            name: unique(name, |name| {
                self.hosts.values().any(|host| host.name == name)
            }),
            bands: Vec::new(),
            rose: turn.number,
            outbreak: self.indices[at.0],
            from: Vec::new(),
            order: Plan::default(),
        }
    }

    fn local_host(&self, at: Place, turn: &Turn) -> Host {
        self.new_host(&format!("{} rebels", turn.setting.map.name(at)), at, turn)
    }

    /// Puts a force in a district, as part of any that is there already.
    pub(super) fn station(&mut self, mut host: Host, at: Place) {
        match self.hosts.get_mut(&at) {
            Some(sitting) => sitting.absorb(host),
            None => {
                host.outbreak = self.indices[at.0];
                self.hosts.insert(at, host);
            }
        }
    }

    /// Starts the rebellion that an entry roll calls for, if it calls for one.
    pub(super) fn rise_on(&mut self, roll: u32, at: Place, by: Option<&str>, turn: &mut Turn) {
        let (map, warbands) = (&turn.setting.map, self.warbands_on(roll, at));
        if warbands == 0 {
            return;
        }
        let mut host = self.local_host(at, turn);
        host.muster(
            map[at].tribe,
            warbands,
            roll_name(turn, "warbands", at, by),
            turn,
        );
        let against = by.map_or(String::new(), |force| format!(" against the {force}"));
        let strength = host.revolt().describe(&turn.setting.tables);
        self.spread_word(
            turn,
            format!("{} rose{against}, with {strength}.", map.name(at)),
        );
        self.station(host, at);
    }

    /// Starts a rebellion that the scenario or the referee has decreed.
    pub(super) fn stage_rising(&mut self, rising: Rising, turn: &mut Turn) -> String {
        let (map, at) = (&turn.setting.map, rising.at);
        let mut host = self.local_host(at, turn);
        for kind in &rising.chosen {
            host.add(map[at].tribe, kind, 1);
        }
        if rising.to_roll > 0 {
            let name = roll_name(turn, "warbands", at, Some("referee"));
            host.muster(map[at].tribe, rising.to_roll, name, turn);
        }
        let strength = host.revolt().describe(&turn.setting.tables);
        let text = format!("{} rose, with {strength}.", map.name(at));
        self.spread_word(turn, text.clone());
        self.station(host, at);
        text
    }

    fn spread_word(&mut self, turn: &mut Turn, text: String) {
        self.announce(turn, &Hearers::Everyone, Topic::Unrest, text);
    }

    /// All who march do so at once, so each sets out by how things stood before any moved.
    pub(super) fn march_rebels(&mut self, turn: &mut Turn) {
        if self.hosts.is_empty() {
            return;
        }
        let (setting, country) = (turn.setting, self.country());
        let map = &setting.map;
        let towns = map.places().filter(|&at| country.holds_town(map, at));
        let to_prey = map.distances(towns.chain(self.army.occupied()), |_| true);
        let mut moves = Vec::new();
        let month = turn.number;
        for (&at, host) in self.hosts.iter_mut().filter(|(_, host)| host.rose < month) {
            let intention = host.intention(at, &country, month);
            let name = roll_name(turn, "rebel move", at, None);
            let roll = Hearers::Everyone.roll(turn, name, 1, 6);
            if *setting.tables.rebel_move.read(roll) == Stir::March {
                moves.extend(next_step(map, at, &intention, &to_prey).map(|to| (at, to)));
            }
        }
        let mut arrivals = BTreeMap::<Place, Vec<Host>>::new();
        for (from, to) in moves {
            if let Some(mut host) = self.hosts.remove(&from) {
                self.indices[from.0] = host.outbreak;
                host.from = vec![from];
                arrivals.entry(to).or_default().push(host);
            }
        }
        for (at, hosts) in arrivals {
            self.arrive(hosts, at, turn);
        }
    }

    /// Forces that arrive together become one, and share one roll as columns do.
    fn arrive(&mut self, hosts: Vec<Host>, at: Place, turn: &mut Turn) {
        let map = &turn.setting.map;
        let marchers = list(hosts.iter().map(|host| {
            let from = list(host.from.iter().map(|&from| map.name(from)));
            format!("the {} marched from {from}", host.name)
        }));
        let mut hosts = hosts.into_iter();
        let Some(mut host) = hosts.next() else { return };
        hosts.for_each(|other| host.absorb(other));
        let name = roll_name(turn, "rebellion", at, Some(&host.name));
        let warbands = self.warbands_on(Hearers::Everyone.roll(turn, name, 1, 20), at);
        let mut text = format!("{} into {}.", capitalised(&marchers), map.name(at));
        if warbands > 0 {
            let name = roll_name(turn, "warbands", at, Some(&host.name));
            host.muster(map[at].tribe, warbands, name, turn);
            text += &format!(" {} joined them.", count(warbands, "warband", "warbands"));
        }
        if let Some(sitting) = self.hosts.get(&at) {
            text += &format!(" They are now one force with the {}.", sitting.name);
        }
        self.spread_word(turn, text);
        self.station(host, at);
    }

    /// A town falls to rebels with no troops beside them, and is won back by the reverse.
    pub(super) fn take_towns(&mut self, turn: &mut Turn) {
        if self.hosts.is_empty() && self.fallen.is_empty() {
            return;
        }
        let (map, occupied) = (&turn.setting.map, self.army.occupied());
        for at in Vec::from_iter(self.hosts.keys().copied()) {
            if map[at].is_town && !occupied.contains(&at) && self.fallen.insert(at) {
                self.spread_word(turn, format!("The town of {} has fallen.", map.name(at)));
            }
        }
        for at in occupied {
            if !self.hosts.contains_key(&at) {
                self.retake(at, turn);
            }
        }
    }

    pub(super) fn retake(&mut self, at: Place, turn: &mut Turn) {
        if self.fallen.remove(&at) {
            let town = turn.setting.map.name(at);
            self.spread_word(turn, format!("The town of {town} has been retaken."));
        }
    }
}

fn next_step(map: &Map, at: Place, intention: &Action, to_prey: &[Option<u32>]) -> Option<Place> {
    match intention {
        Action::March(goals) => map.walk(at, *goals.first()?)?.get(1).copied(),
        Action::Raid => {
            let ways = map[at].borders.iter();
            let nearest = ways
                .filter_map(|&next| Some((to_prey[next.0]?, next)))
                .min();
            nearest.map(|(_, next)| next)
        }
        _ => None,
    }
}
