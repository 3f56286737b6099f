//! The columns' moves, and the rolls made as they enter each district.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use super::herald::{Hearers, roll_name};
use super::{Turn, World};
use crate::engine::CommanderId;
use crate::prose::list;
use crate::systems::jarania::army::{Column, Unit, unique};
use crate::systems::jarania::country::Country;
use crate::systems::jarania::drill::{Drill, Log};
use crate::systems::jarania::map::Place;
use crate::systems::jarania::naming::Fellows;
use crate::systems::jarania::notice::{Rolled, Topic};
use crate::systems::jarania::tables::{Arm, Nation};

const FRIENDLY: u32 = 20;

/// The month's one entry roll in a district, shared by all who come there.
struct Reception {
    rolled: Rolled,
    index: u32,
    first_comer: CommanderId,
}

fn fellows<'a>(turn: &Turn<'a>) -> Fellows<'a> {
    Fellows {
        roster: turn.roster,
        pooling: turn.pooling,
    }
}

impl World {
    pub(super) fn march(&mut self, turn: &mut Turn) {
        let (setting, country) = (turn.setting, self.country());
        let drill = Drill::new(
            setting,
            &country,
            &mut self.army,
            turn.number,
            fellows(turn),
        );
        let log = drill.before_marching(take(&mut self.month.depots));
        self.record(log, turn);

        let map = &setting.map;
        let garrisoned = self.army.occupied();
        let legs = |column: &Column| map.month_of(column.at, &column.route).len();
        let legs: Vec<usize> = self.army.columns().map(legs).collect();
        let starts: Vec<usize> = self
            .army
            .columns()
            .map(|column| column.track.len())
            .collect();
        let mut receptions = BTreeMap::new();
        for leg in 0..2 {
            for (at, first_comer) in self.advance(leg, &legs) {
                let is_settled = garrisoned.contains(&at) || receptions.contains_key(&at);
                if !is_settled && !self.hosts.contains_key(&at) {
                    receptions.insert(at, self.enter(at, first_comer, turn));
                }
                if !self.hosts.contains_key(&at) {
                    self.retake(at, turn);
                }
            }
        }
        self.tell_marches(&starts, &receptions, turn);
        let country = self.country();
        for (&at, reception) in &receptions {
            if reception.rolled.result == FRIENDLY {
                self.raise_levy(at, reception.first_comer, &country, turn);
            }
        }
    }

    pub(super) fn regroup(&mut self, turn: &mut Turn) {
        let country = self.country();
        let log = Drill::new(
            turn.setting,
            &country,
            &mut self.army,
            turn.number,
            fellows(turn),
        )
        .after_marching();
        self.record(log, turn);
    }

    fn record(&mut self, log: Log, turn: &mut Turn) {
        let books = &mut self.month.books;
        books.drafted += log.drafted;
        books.disbanded += log.disbanded;
        (books.spent.iter_mut().zip(log.spent)).for_each(|(total, spent)| *total += spent);
        for entry in log.entries {
            self.announce(
                turn,
                &Hearers::only(entry.commander),
                Topic::Army,
                entry.text,
            );
        }
    }

    /// Moves every column that has this leg to make and no rebels to fight. Gives where they came.
    fn advance(&mut self, leg: usize, legs: &[usize]) -> BTreeMap<Place, CommanderId> {
        let (mut left, mut kept, mut entered) = (BTreeSet::new(), BTreeSet::new(), BTreeMap::new());
        for (column, &legs) in self.army.columns_mut().zip(legs) {
            if leg < legs && !self.hosts.contains_key(&column.at) {
                left.insert(column.at);
                column.advance();
                entered.entry(column.at).or_insert(column.commander);
            } else {
                kept.insert(column.at);
            }
        }
        for place in left.difference(&kept) {
            self.indices[place.0] = 0;
        }
        entered
    }

    fn enter(&mut self, at: Place, first_comer: CommanderId, turn: &mut Turn) -> Reception {
        let name = roll_name(turn, "rebellion", at, None);
        let (result, index) = (turn.dice.roll(&name, 20), self.indices[at.0]);
        self.rise_on(result, at, None, turn);
        Reception {
            rolled: Rolled { name, result },
            index,
            first_comer,
        }
    }

    /// How many warbands an entry roll brings out. A 20 never brings any, however high the index.
    pub(super) fn warbands_on(&self, roll: u32, at: Place) -> u32 {
        match roll {
            FRIENDLY => 0,
            _ => self.indices[at.0].saturating_sub(roll),
        }
    }

    /// `starts` holds the length of each column's track before it marched.
    fn tell_marches(
        &mut self,
        starts: &[usize],
        receptions: &BTreeMap<Place, Reception>,
        turn: &mut Turn,
    ) {
        let map = &turn.setting.map;
        let mut stories = Vec::new();
        for (column, &start) in self.army.columns().zip(starts) {
            let Some([from, through @ ..]) = column.track.get(start..) else {
                continue;
            };
            let hearer = Hearers::only(column.commander);
            let by_road = through
                .iter()
                .map(|&at| format!(" through {}", map.name(at)));
            let mut story = format!(
                "{} marched from {}{} to {}.",
                column.name,
                map.name(*from),
                String::from_iter(by_road),
                map.name(column.at)
            );
            let entered = through.iter().chain([&column.at]);
            let rolls = entered.filter_map(|&at| Some((at, receptions.get(&at)?)));
            let rolls = list(rolls.map(|(at, Reception { rolled, index, .. })| {
                hearer.see(turn, rolled);
                let mood = match rolled.result {
                    FRIENDLY => "welcomed it",
                    roll if roll < *index => "rose",
                    _ => "was quiet",
                };
                let roll = rolled.result;
                format!("{} {mood} (roll {roll}, index {index})", map.name(at))
            }));
            if !rolls.is_empty() {
                story += &format!(" {rolls}.");
            }
            stories.push((hearer, story));
        }
        for (hearer, story) in stories {
            self.announce(turn, &hearer, Topic::Army, story);
        }
    }

    fn raise_levy(
        &mut self,
        district: Place,
        commander: CommanderId,
        country: &Country,
        turn: &mut Turn,
    ) {
        let (map, tables) = (&turn.setting.map, &turn.setting.tables);
        let hearer = Hearers::only(commander);
        let home = map.name(district);
        let Some(town) = map
            .outward(district)
            .find(|&at| country.holds_town(map, at))
        else {
            let text = format!("{home} offered a unit, but we hold no town to form it in.");
            return self.announce(turn, &hearer, Topic::Army, text);
        };
        let name = roll_name(turn, "raised", district, None);
        let levy = tables.raised.read(hearer.roll(turn, name, 1, 20));
        let style = if levy.irregular {
            "Irregulars"
        } else {
            "Regulars"
        };
        let name = fellows(turn).own_name(commander, format!("{home} {style}"));
        let name = unique(&name, |name| self.army.is_taken(name));
        let men = tables.strength(Arm::Infantry);
        let unit = Unit {
            weapon: Some(levy.weapon.clone()),
            irregular: levy.irregular.then_some(map[district].tribe),
            ..Unit::new(name.clone(), Nation::Jaranian, Arm::Infantry, men, tables)
        };
        let text = format!(
            "{home} raised a unit for us: {name}, {men} {}, now in {}.",
            unit.kind(tables),
            map.name(town)
        );
        self.month.books.raised += men;
        self.army
            .add(Column::new(name, commander, town, vec![unit]));
        self.announce(turn, &hearer, Topic::Army, text);
    }
}
