//! Handing a battle over to the table: who is there, who is coming, and what each may know of it.

use std::sync::Arc;

use itertools::Itertools;

use super::World;
use super::contact::Member;
use super::force::Duty;
use crate::engine::{Battle, CommanderId, Roster, Section, Sheet};
use crate::input::fold;
use crate::prose::capitalised;
use crate::systems::chosen_men::MOVES;
use crate::systems::chosen_men::log::findings;
use crate::systems::chosen_men::notice::{Arrival, Briefing, tabletop_turns};
use crate::systems::chosen_men::picture;
use crate::systems::chosen_men::setting::{Setting, Side, Stocks};
use crate::systems::chosen_men::table::{Layout, time};

impl World {
    /// Everyone who is in an open battle or would come into it before dark, in order of arrival.
    pub(super) fn roll(&self, index: usize, setting: &Setting) -> Vec<Arrival> {
        let forecast = self
            .forecast
            .get_or_init(|| Arc::new(self.clone().until_dark(setting)));
        forecast.arrivals(index)
    }

    fn until_dark(mut self, setting: &Setting) -> Self {
        while self.clock < MOVES {
            self.end_battles(setting, None);
            self.make_move(setting);
        }
        self
    }

    fn arrivals(&self, index: usize) -> Vec<Arrival> {
        let Some(battle) = self.battles.get(index) else {
            return Vec::new();
        };
        let arrival = |member: &Member| {
            let detachment = self.forces[member.id].detachment.clone();
            let turn = tabletop_turns(battle.began(), member.joined) - 1;
            Some(Arrival {
                at: detachment.at?,
                detachment,
                from: member.from,
                turn,
            })
        };
        battle.members.iter().filter_map(arrival).collect()
    }

    pub(super) fn lay_table(
        &self,
        index: usize,
        setting: &Setting,
        roster: &Roster,
    ) -> Option<Battle<Briefing>> {
        let battle = self.battles.get(index)?;
        let roll = self.roll(index, setting);
        let labels = labels(&roll, roster);
        let mut layout = Layout::new(setting, self.day, battle.began(), battle.at);
        let sections = Side::BOTH.map(|side| {
            let own = roll
                .iter()
                .zip(&labels)
                .filter(|(arrival, _)| setting.side_of(arrival.detachment.commander) == side);
            let items =
                own.map(|(arrival, label)| layout.place(arrival, label, picture::colours(side)));
            Section::new(capitalised(&setting.camp(side).name)).items(items.collect_vec())
        });
        let mut sheet: Sheet = layout.sheet(sections.into());
        if let Some(chart) = &mut sheet.chart {
            chart.sides = picture::side_names(setting);
        }
        let commanders = battle
            .members
            .iter()
            .map(|member| self.forces[member.id].key().0)
            .sorted()
            .dedup();
        Some(Battle {
            form: super::result::form(
                setting,
                battle,
                time(self.day, battle.began()),
                &roll,
                &labels,
            ),
            sheet,
            briefings: commanders
                .filter_map(|commander| Some((commander, self.brief(index, commander, setting)?)))
                .collect(),
        })
    }

    /// His own arrivals are forecast in a world with nothing in it that he has not seen, so that
    /// neither a hidden enemy on their road nor a farm emptied behind his back shows in them.
    fn brief(&self, index: usize, commander: CommanderId, setting: &Setting) -> Option<Briefing> {
        let battle = &self.battles[index];
        let side = setting.side_of(commander);
        let is_his = |id: usize| self.forces[id].key().0 == commander;
        let his = || {
            battle
                .members
                .iter()
                .map(|member| member.id)
                .filter(|&id| is_his(id))
        };
        let seen = his()
            .flat_map(|id| &self.forces[id].mind.views)
            .map(|view| view.enemy)
            .sorted()
            .dedup()
            .collect_vec();
        let is_in_sight = |at| {
            his()
                .filter_map(|id| self.forces[id].at())
                .any(|from| setting.sees(from, at))
        };
        let mut known = Self {
            strays: Vec::new(),
            stocks: self.stocks_known_to(commander),
            first_open: 0,
            forecast: Default::default(),
            ..self.clone()
        };
        for (id, force) in known.forces.iter_mut().enumerate() {
            if !(is_his(id)
                || force.duty == Duty::Fighting(index) && force.at().is_some_and(is_in_sight))
            {
                (force.duty, force.detachment.at) = (Duty::Destroyed, None);
            }
        }
        known.review_views(setting);
        let friendly = known.until_dark(setting).arrivals(index).into_iter();
        let friendly =
            friendly.filter(|arrival| setting.side_of(arrival.detachment.commander) == side);
        let (own, friends): (Vec<_>, _) =
            friendly.partition(|arrival| arrival.detachment.commander == commander);
        let enemies = seen
            .iter()
            .map(|&id| &self.forces[id].detachment)
            .filter_map(|enemy| Some((enemy.at?, enemy.look())));
        Some(Briefing {
            day: self.day,
            began: battle.began(),
            at: own.first()?.at,
            own,
            friends,
            enemies: enemies.sorted().collect(),
        })
    }

    /// The loot as he knew it at dawn, and as his detachments have found it since.
    fn stocks_known_to(&self, commander: CommanderId) -> Stocks {
        let his = self
            .forces
            .iter()
            .filter(|force| force.exists() && force.key().0 == commander);
        let mut stocks = self
            .beliefs
            .get(commander.index())
            .cloned()
            .unwrap_or_default();
        stocks.extend(findings(his.map(|force| &force.detachment.log)));
        stocks
    }
}

/// Each force's name, with its commander's if another in the battle has the same.
pub fn labels(roll: &[Arrival], roster: &Roster) -> Vec<String> {
    let counts = roll
        .iter()
        .counts_by(|arrival| fold(&arrival.detachment.name));
    let label = |Arrival { detachment, .. }: &Arrival| match counts.get(&fold(&detachment.name)) {
        Some(1) => detachment.name.clone(),
        _ => format!(
            "{} ({})",
            detachment.name, roster[detachment.commander].name
        ),
    };
    roll.iter().map(label).collect()
}
