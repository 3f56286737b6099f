//! Who would come up if the open battles lasted until dark.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::Itertools;

use super::World;
use super::contact::{Battle, Decision, Member};
use super::force::Id;
use crate::engine::CommanderId;
use crate::systems::chosen_men::MOVES;
use crate::systems::chosen_men::log::findings;
use crate::systems::chosen_men::notice::{Arrival, tabletop_turns};
use crate::systems::chosen_men::setting::{Setting, Stocks};

/// For each open battle, everyone who is in it or would come into it, in order of arrival.
pub struct Forecast {
    truth: BTreeMap<usize, Vec<Arrival>>,
    /// The same as each commander in the battle would reckon it.
    reckonings: BTreeMap<(usize, CommanderId), Vec<Arrival>>,
}

impl Forecast {
    pub fn roll(&self, battle: usize) -> &[Arrival] {
        self.truth.get(&battle).map_or(&[], Vec::as_slice)
    }

    pub fn reckonings(&self, battle: usize) -> impl Iterator<Item = (CommanderId, &[Arrival])> {
        let onward = self.reckonings.range((battle, CommanderId::default())..);
        onward
            .take_while(move |((index, _), _)| *index == battle)
            .map(|(&(_, commander), roll)| (commander, roll.as_slice()))
    }
}

impl World {
    /// The day is played out once for the referee and once for each commander engaged, however
    /// many battles are open.
    pub(super) fn forecast(&self, setting: &Setting) -> &Arc<Forecast> {
        self.forecast.get_or_init(|| {
            let open = self.first_open..self.battles.len();
            let mut engaged: BTreeMap<CommanderId, BTreeSet<usize>> = BTreeMap::new();
            for index in open.clone() {
                for member in &self.battles[index].members {
                    engaged
                        .entry(self.forces[member.id].key().0)
                        .or_default()
                        .insert(index);
                }
            }
            let commands = self.ids().into_group_map_by(|&id| self.forces[id].key().0);
            let mut reckonings = BTreeMap::new();
            for (commander, battles) in engaged {
                let known = self.as_known_to(commander, &commands[&commander], &battles, setting);
                let evening = known.until_dark(setting);
                reckonings.extend(
                    battles
                        .into_iter()
                        .map(|index| ((index, commander), evening.arrivals(index))),
                );
            }
            let evening = self.clone().until_dark(setting);
            let truth = open.map(|index| (index, evening.arrivals(index))).collect();
            Arc::new(Forecast { truth, reckonings })
        })
    }

    fn until_dark(mut self, setting: &Setting) -> Self {
        self.list_the_formed();
        while self.clock < MOVES {
            self.end_battles(setting, None);
            self.make_move(setting);
        }
        self
    }

    fn arrivals(&self, index: usize) -> Vec<Arrival> {
        let battle = &self.battles[index];
        let arrival = |member: &Member| {
            let detachment = &self.forces[member.id].detachment;
            Some(Arrival {
                at: detachment.at?,
                detachment: detachment.clone(),
                from: member.from,
                turn: tabletop_turns(battle.began(), member.joined) - 1,
            })
        };
        battle.members.iter().filter_map(arrival).collect()
    }

    /// A world of nothing but his `own` forces and those that they can see in his `open` battles,
    /// so that neither a hidden enemy on a latecomer's road nor a farm emptied behind his back
    /// shows in his arrivals.
    fn as_known_to(
        &self,
        commander: CommanderId,
        own: &[Id],
        open: &BTreeSet<usize>,
        setting: &Setting,
    ) -> Self {
        let in_sight = open
            .iter()
            .flat_map(|&index| self.in_sight_of(commander, &self.battles[index], setting));
        let kept = own
            .iter()
            .copied()
            .chain(in_sight)
            .sorted_unstable()
            .dedup()
            .collect_vec();
        let renumber = |id: &mut Id| kept.binary_search(id).map(|place| *id = place).is_ok();
        let force = |&id: &Id| {
            let mut force = self.forces[id].clone();
            force
                .mind
                .views
                .retain_mut(|view| renumber(&mut view.enemy));
            force
        };
        let battle = |(index, battle): (usize, &Battle)| {
            let mut members = if open.contains(&index) {
                battle.members.clone()
            } else {
                Vec::new()
            };
            members.retain_mut(|member| renumber(&mut member.id));
            Battle {
                members,
                decision: Decision::Awaited,
                ends: MOVES,
                ..*battle
            }
        };
        let mut beliefs = vec![Stocks::new(); commander.index()];
        beliefs.push(
            self.beliefs
                .get(commander.index())
                .cloned()
                .unwrap_or_default(),
        );
        let mut stocks = beliefs[commander.index()].clone();
        let reporting = own
            .iter()
            .map(|&id| &self.forces[id])
            .filter(|force| force.exists());
        stocks.extend(findings(reporting.map(|force| &force.detachment.log)));
        Self {
            day: self.day,
            clock: self.clock,
            forces: kept.iter().map(force).collect(),
            mustered: kept.partition_point(|&id| id < self.mustered),
            stocks,
            beliefs,
            battles: self.battles.iter().enumerate().map(battle).collect(),
            ..Self::default()
        }
    }

    /// The forces in a battle that a commander's own in it can see.
    fn in_sight_of(&self, commander: CommanderId, battle: &Battle, setting: &Setting) -> Vec<Id> {
        let placed = battle
            .members
            .iter()
            .filter_map(|member| Some((member.id, self.forces[member.id].at()?)));
        let his = placed
            .clone()
            .filter(|&(id, _)| self.forces[id].key().0 == commander);
        let posts = his.map(|(_, at)| at).unique().collect_vec();
        let seen = placed.filter(|&(_, at)| posts.iter().any(|&post| setting.sees(post, at)));
        seen.map(|(id, _)| id).collect()
    }
}
