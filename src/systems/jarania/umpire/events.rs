//! The opening of a month: neutrals move, a random event befalls, and points arrive.

use std::collections::BTreeSet;
use std::mem::take;

use super::casualties::spread;
use super::herald::{Hearers, roll_name};
use super::{Turn, World};
use crate::prose::{count, list};
use crate::systems::jarania::army::unique;
use crate::systems::jarania::country::Neutral;
use crate::systems::jarania::notice::Topic;
use crate::systems::jarania::tables::{Arm, Event, Nation, Share, TribeId};

impl World {
    pub(super) fn random_event(&mut self, turn: &mut Turn) {
        let roll = Hearers::Everyone.roll(turn, "event".to_owned(), 1, 20);
        match turn.setting.tables.events.read(roll) {
            Event::None => {}
            Event::Trekkers => self.bring_neutrals(true, turn),
            Event::TaskForce => self.bring_neutrals(false, turn),
            Event::Pestilence => self.pestilence(turn),
            Event::Fanaticism => self.fanaticism(turn),
            Event::Pirates => self.pirates(turn),
        }
    }

    pub(super) fn land_reinforcements(&mut self, turn: &mut Turn) {
        let setting = turn.setting;
        let mut arrivals = Vec::new();
        for nation in Nation::ALL {
            let contingent = setting.tables.nation(nation);
            if contingent.dice > 0 {
                let name = format!("reinforcements {}", nation.key());
                let points = Hearers::BritishSide.roll(turn, name, contingent.dice, 6);
                let pool = &mut self.army.points[nation as usize];
                *pool = pool.saturating_add(points);
                self.month.books.received[nation as usize] = points;
                arrivals.push(format!("{points} {}", contingent.name));
            }
        }
        if !arrivals.is_empty() {
            let text = format!("Reinforcement points arrived: {}.", list(arrivals));
            self.announce(turn, &Hearers::BritishSide, Topic::Event, text);
        }
    }

    fn proclaim(&mut self, turn: &mut Turn, text: String) {
        self.announce(turn, &Hearers::Everyone, Topic::Event, text);
    }

    fn bring_neutrals(&mut self, is_trekkers: bool, turn: &mut Turn) {
        let (map, tables) = (&turn.setting.map, &turn.setting.tables);
        let men = |arm| tables.strength(arm);
        let (name, who, men) = if is_trekkers {
            (
                "Trekkers",
                "Trekkers and their families",
                5 * men(Arm::Cavalry),
            )
        } else {
            let men = 3 * men(Arm::Infantry) + men(Arm::Cavalry) + men(Arm::Artillery);
            ("Task force", "A European task force", men)
        };
        let Some(&at) = turn.dice.pick(format!("edge {name}"), &map.edges) else {
            return;
        };
        let edges = map
            .outward(at)
            .filter(|place| map.edges.binary_search(place).is_ok());
        let others = edges.skip(1).last();
        let bound_for = others.or_else(|| map.outward(at).last()).unwrap_or(at);
        let name = unique(name, |name| {
            self.neutrals.iter().any(|other| other.name == name)
        });
        let (from, to) = (map.name(at), map.name(bound_for));
        self.proclaim(
            turn,
            format!("{who} entered the country at {from}, bound for {to}."),
        );
        let neutral = Neutral {
            name,
            is_trekkers,
            men,
            at,
            bound_for,
        };
        self.disturb(&neutral, turn);
        self.neutrals.push(neutral);
    }

    pub(super) fn move_neutrals(&mut self, turn: &mut Turn) {
        let map = &turn.setting.map;
        for mut neutral in take(&mut self.neutrals) {
            let way = map.walk(neutral.at, neutral.bound_for).unwrap_or_default();
            let (name, from) = (&neutral.name, map.name(neutral.at));
            let Some(&next) = way.get(1) else {
                self.proclaim(turn, format!("The {name} left the country at {from}."));
                continue;
            };
            let text = format!("The {name} went on from {from} to {}.", map.name(next));
            self.proclaim(turn, text);
            neutral.at = next;
            self.disturb(&neutral, turn);
            self.neutrals.push(neutral);
        }
    }

    /// Neutrals cause the roll that a column would, and leave any rising for the British to face.
    fn disturb(&mut self, neutral: &Neutral, turn: &mut Turn) {
        let at = neutral.at;
        if self.hosts.contains_key(&at) || self.army.columns().any(|column| column.at == at) {
            return;
        }
        let name = roll_name(turn, "rebellion", at, Some(&neutral.name));
        let roll = Hearers::Everyone.roll(turn, name, 1, 20);
        self.rise_on(roll, at, Some(&neutral.name), turn);
    }

    fn pestilence(&mut self, turn: &mut Turn) {
        let (map, tables) = (&turn.setting.map, &turn.setting.tables);
        let Some(tribe) = pick_tribe("pestilence tribe", turn) else {
            return;
        };
        let percent = Hearers::Everyone.roll(turn, "pestilence".to_owned(), 1, 20);
        let toll = Share::percent(percent);
        let text = format!(
            "Pestilence struck the {} country. Every index there fell by {}, and {percent}% of any troops there died.",
            tables.tribe(tribe).name,
            tables.pestilence
        );
        self.proclaim(turn, text);
        for at in map.places().filter(|&at| map[at].tribe == tribe) {
            let outbreak = self.hosts.get_mut(&at).map(|host| &mut host.outbreak);
            for index in outbreak.into_iter().chain([&mut self.indices[at.0]]) {
                *index = index.saturating_sub(tables.pestilence);
            }
        }
        for neutral in self
            .neutrals
            .iter_mut()
            .filter(|n| map[n.at].tribe == tribe)
        {
            neutral.men -= toll.of(neutral.men);
        }
        let mut stricken = Vec::new();
        for column in self.army.columns_mut().filter(|c| map[c.at].tribe == tribe) {
            let dead = toll.of(column.men());
            let shares = spread(dead, column.units.iter().map(|unit| unit.men));
            (column.units.iter_mut().zip(shares)).for_each(|(unit, dead)| unit.men -= dead);
            stricken.extend((dead > 0).then(|| (column.name.clone(), column.commander, dead)));
        }
        for (name, commander, dead) in stricken {
            self.month.books.dead += dead;
            self.army.strike_off_empty(&name);
            let text = format!("{name} buried {}.", count(dead, "man", "men"));
            self.announce(turn, &Hearers::only(commander), Topic::Event, text);
        }
    }

    fn fanaticism(&mut self, turn: &mut Turn) {
        if let Some(tribe) = pick_tribe("fanaticism tribe", turn) {
            self.fanatics.insert(tribe);
            let name = &turn.setting.tables.tribe(tribe).name;
            self.proclaim(
                turn,
                format!("Religious fanaticism has seized the {name} people."),
            );
        }
    }

    fn pirates(&mut self, turn: &mut Turn) {
        let (map, tables) = (&turn.setting.map, &turn.setting.tables);
        let warbands = Hearers::Everyone.roll(turn, "pirates".to_owned(), 1, 6);
        let mut host = self.new_host("Pirates", map.capital, turn);
        let name = roll_name(turn, "warbands", map.capital, Some(&host.name));
        host.muster(tables.pirates, warbands, name, turn);
        let strength = count(warbands, "warband", "warbands");
        let text = format!(
            "Pirates landed at {}, {strength} strong.",
            map.name(map.capital)
        );
        self.announce(turn, &Hearers::Everyone, Topic::Unrest, text);
        self.station(host, map.capital);
    }
}

/// One of the tribes that have land on the map.
fn pick_tribe(roll: &str, turn: &mut Turn) -> Option<TribeId> {
    let districts = turn.setting.map.districts.iter();
    let tribes: BTreeSet<TribeId> = districts.map(|district| district.tribe).collect();
    turn.dice.pick(roll, &Vec::from_iter(tribes)).copied()
}
