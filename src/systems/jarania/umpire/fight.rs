//! Skirmishes and battles: how they open, how dice settle them, and what follows.

use std::collections::BTreeMap;
use std::mem::take;

use serde::{Deserialize, Serialize};

use super::casualties::{Toll, spread};
use super::herald::{Hearers, roll_name};
use super::{Turn, World};
use crate::prose::{count, list};
use crate::systems::jarania::army::{Column, Unit};
use crate::systems::jarania::map::Place;
use crate::systems::jarania::notice::{News, Topic};
use crate::systems::jarania::tables::{Arm, Fortune, Posture, Reconnaissance, Situation};

/// The skirmish table is written for this many units.
const SKIRMISH_UNITS: usize = 2;

/// The least odds, in hundredths, for each modifier to a battle's dice from +3 down.
const ODDS: [u64; 8] = [300, 200, 150, 100, 66, 50, 33, 25];

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Engagement {
    pub at: Place,
    pub columns: Vec<String>,
    /// The rebel force, if it is they who attack.
    by: Option<String>,
    /// `None` in a skirmish.
    pub situation: Option<Situation>,
}

pub(super) struct Verdict {
    pub is_victory: bool,
    /// For each unit of each column in turn.
    pub tolls: Vec<Toll>,
}

impl World {
    pub(super) fn attack_rebels(&mut self, turn: &mut Turn) {
        self.engage(false, turn);
    }

    pub(super) fn attack_garrisons(&mut self, turn: &mut Turn) {
        self.engage(true, turn);
    }

    /// Opens a fight wherever troops and rebels share a district.
    fn engage(&mut self, rebels_attack: bool, turn: &mut Turn) {
        let mut met = BTreeMap::<Place, Vec<String>>::new();
        for column in self
            .army
            .columns()
            .filter(|c| self.hosts.contains_key(&c.at))
        {
            met.entry(column.at).or_default().push(column.name.clone());
        }
        for (at, columns) in met {
            let revolt = self.hosts[&at].revolt();
            let mut fight = Engagement {
                at,
                columns,
                by: rebels_attack.then(|| revolt.name.clone()),
                situation: None,
            };
            if revolt.size() == 1 {
                let bonus = self.units(&fight).count().saturating_sub(SKIRMISH_UNITS);
                let roll = self.roll(&fight, "skirmish", (1, 6), turn);
                let fortune = turn.setting.tables.skirmish.read(roll + bonus as i64);
                self.suffer(&fight, *fortune, turn);
            } else {
                fight.situation = Some(self.situation(&fight, turn));
                self.month.open.push(fight);
            }
        }
    }

    pub(super) fn engaged<'a>(&'a self, fight: &'a Engagement) -> impl Iterator<Item = &'a Column> {
        fight
            .columns
            .iter()
            .filter_map(|name| self.army.column(name))
    }

    pub(super) fn units<'a>(&'a self, fight: &'a Engagement) -> impl Iterator<Item = &'a Unit> {
        self.engaged(fight).flat_map(|column| &column.units)
    }

    fn officers(&self, fight: &Engagement) -> Hearers {
        Hearers::Commanders(self.engaged(fight).map(|column| column.commander).collect())
    }

    fn roll(
        &self,
        fight: &Engagement,
        roll: &str,
        (dice, sides): (u32, u32),
        turn: &mut Turn,
    ) -> i64 {
        let name = roll_name(turn, roll, fight.at, fight.by.as_deref());
        let present = self.engaged(fight).map(|column| column.commander);
        let present = Hearers::Commanders(present.chain(turn.setting.native).collect());
        present.roll(turn, name, dice, sides).into()
    }

    /// A garrison always defends, so the table gives it only its reconnaissance.
    fn situation(&self, fight: &Engagement, turn: &mut Turn) -> Situation {
        let roll = self.roll(fight, "situation", (1, 20), turn);
        let mut situation = *turn.setting.tables.situation.read(roll);
        if fight.by.is_some() {
            situation.battle = Posture::Defend;
        }
        if !self.units(fight).any(|unit| unit.arm == Arm::Cavalry) {
            situation.reconnaissance = Reconnaissance::Poor;
        }
        situation
    }

    /// The kinds of warband play no part, so the result cannot betray concealed ones.
    pub(super) fn fight_by_dice(&mut self, fight: &Engagement, turn: &mut Turn) {
        let tables = &turn.setting.tables;
        let Some((host, situation)) = self.hosts.get(&fight.at).zip(fight.situation) else {
            return;
        };
        let revolt = host.revolt();
        let worth: u64 = self.units(fight).map(|unit| unit.worth(tables)).sum();
        let odds = worth / u64::from(revolt.size().max(1));
        let for_odds = 3 - ODDS.iter().take_while(|&&least| odds < least).count() as i64;
        let for_ground = match situation.battle {
            Posture::Defend => 1,
            Posture::ColumnAttacked => -1,
            Posture::Encounter | Posture::Attack => 0,
        };
        let is_blind = situation.reconnaissance == Reconnaissance::Poor;
        let has_fanatics = revolt
            .warbands
            .keys()
            .any(|tribe| self.fanatics.contains(tribe));
        let modifier = for_odds + for_ground - i64::from(is_blind) - i64::from(has_fanatics);
        let roll = self.roll(fight, "battle", (2, 6), turn);
        self.suffer(fight, *tables.battle.read(roll + modifier), turn);
    }

    fn suffer(&mut self, fight: &Engagement, fortune: Fortune, turn: &mut Turn) {
        let strengths = || self.units(fight).map(|unit| unit.men);
        let hits = spread(fortune.casualties.of(strengths().sum()), strengths());
        // Irregulars who have won by themselves have nobody to leave the field to.
        let has_regulars = self.units(fight).any(|unit| unit.irregular.is_none());
        let may_run = fortune.irregulars_run && (has_regulars || !fortune.is_victory);
        let tolls = self.units(fight).zip(hits).map(|(unit, hit)| Toll {
            has_run: may_run && unit.irregular.is_some(),
            ..Toll::of(hit, &turn.setting.tables)
        });
        let verdict = Verdict {
            is_victory: fortune.is_victory,
            tolls: tolls.collect(),
        };
        self.conclude(fight, &verdict, turn);
    }

    pub(super) fn conclude(&mut self, fight: &Engagement, verdict: &Verdict, turn: &mut Turn) {
        let (setting, officers) = (turn.setting, self.officers(fight));
        let Some(host) = self.hosts.get(&fight.at).cloned() else {
            return;
        };
        let revolt = host.revolt();
        let (place, columns) = (setting.map.name(fight.at), list(&fight.columns));
        let opening = |met: &str| match fight.situation {
            None => format!("Skirmish at {place}: {columns} met {met}."),
            Some(situation) => format!("Battle of {place} ({situation}): {columns} met {met}."),
        };
        let counted = opening(&revolt.describe(&setting.tables));
        let seen = opening(&list(
            host.bands.iter().map(|band| band.describe(&setting.tables)),
        ));
        let losses = self.take_losses(fight, verdict, turn);
        let issue = if verdict.is_victory {
            self.hosts.remove(&fight.at);
            self.fanatics
                .retain(|tribe| !revolt.warbands.contains_key(tribe));
            " The rebels were beaten, and have dispersed.".to_owned()
        } else if fight.by.is_some() {
            self.month.overrun.insert(fight.at);
            " The rebels carried the district.".to_owned()
        } else {
            self.repulse(fight, turn)
        };
        let topic = Topic::Fight(fight.at);
        let was_seen = (fight.situation).is_some_and(|s| s.reconnaissance == Reconnaissance::Good);
        let known = if was_seen { &seen } else { &counted };
        officers.hear(turn, topic, &format!("{known}{issue}{losses}"));
        if let Some(native) = setting.native {
            Hearers::only(native).hear(turn, topic, &format!("{seen}{issue}"));
        }
        let text = format!("{seen}{issue}{losses}");
        self.month.log.push(News { topic, text });
    }

    /// Takes off the dead, the wounded who do not return, and irregulars who ran, and says so.
    fn take_losses(&mut self, fight: &Engagement, verdict: &Verdict, turn: &Turn) -> String {
        let tables = &turn.setting.tables;
        let recovery = if verdict.is_victory {
            tables.return_if_held
        } else {
            tables.return_if_lost
        };
        let (books, mut tolls) = (&mut self.month.books, verdict.tolls.iter());
        let mut story = String::new();
        books.fights += 1;
        books.battles += u32::from(fight.situation.is_some());
        for name in &fight.columns {
            let units = self.army.column_mut(name).map(|column| &mut column.units);
            for (unit, toll) in units.into_iter().flatten().zip(&mut tolls) {
                let back = recovery.of(toll.wounded);
                unit.men -= toll.hit() - back;
                books.dead += toll.dead;
                books.invalided += toll.wounded - back;
                if toll.hit() > 0 {
                    story += &format!(
                        " {} had {}, leaving {}.",
                        unit.name,
                        toll.describe(back),
                        unit.men
                    );
                }
                if toll.has_run {
                    books.ran += take(&mut unit.men);
                    story += &format!(" {} ran, and will not be seen again.", unit.name);
                }
            }
            self.army.strike_off_empty(name);
            if self.army.column(name).is_none() {
                story += &format!(" Nothing is left of {name}.");
            }
        }
        if story.is_empty() {
            story += " There were no losses.";
        }
        story
    }

    /// Each column goes back to the district that it entered from.
    fn repulse(&mut self, fight: &Engagement, turn: &Turn) -> String {
        let mut story = " The rebels hold the district.".to_owned();
        for name in &fight.columns {
            if let Some(column) = self.army.column_mut(name)
                && let Some(&back) = column.track.last()
            {
                column.fall_back(back);
                story += &format!(" They repulsed {name} to {}.", turn.setting.map.name(back));
            }
        }
        story
    }

    /// Beaten garrisons make for the capital by any way that is free of rebels, but not through
    /// their attackers. They wait until every battle is settled, so that the order cannot matter.
    pub(super) fn retire_garrisons(&mut self, turn: &mut Turn) {
        let overrun = take(&mut self.month.overrun);
        if overrun.is_empty() {
            return;
        }
        let map = &turn.setting.map;
        let to_capital = map.distances([map.capital], |at| !self.hosts.contains_key(&at));
        let beaten = self
            .army
            .columns()
            .filter(|column| overrun.contains(&column.at));
        for name in Vec::from_iter(beaten.map(|column| column.name.clone())) {
            let Some(mut column) = self.army.remove(&name) else {
                continue;
            };
            let (at, hearer) = (column.at, Hearers::only(column.commander));
            let attackers = self.hosts.get(&at).map_or(&[][..], |host| &host.from);
            let ways = map[at].borders.iter();
            let ways = ways.filter(|to| !self.hosts.contains_key(to) && !attackers.contains(to));
            let text = match ways.filter_map(|&to| Some((to_capital[to.0]?, to))).min() {
                Some((_, to)) => {
                    column.fall_back(to);
                    self.army.add(column);
                    format!("{name} retired from {} to {}.", map.name(at), map.name(to))
                }
                None => {
                    self.month.books.cut_off += column.men();
                    let men = count(column.men(), "man", "men");
                    format!(
                        "The rebels cut off {name} in {}, with the loss of all {men}.",
                        map.name(at)
                    )
                }
            };
            self.announce(turn, &hearer, Topic::Fight(at), text);
        }
    }
}
