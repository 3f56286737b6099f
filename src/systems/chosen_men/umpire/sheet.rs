//! Handing a battle over to the table: who is there, who is coming, and what each may know of it.

use itertools::Itertools;

use super::World;
use crate::board;
use crate::engine::{Battle, CommanderId, Roster, Section};
use crate::prose::capitalised;
use crate::systems::chosen_men::layout::{Layout, time};
use crate::systems::chosen_men::notice::{Arrival, Briefing};
use crate::systems::chosen_men::picture;
use crate::systems::chosen_men::setting::{Setting, Side};

impl World {
    pub(super) fn lay_table(
        &self,
        index: usize,
        setting: &Setting,
        roster: &Roster,
    ) -> Option<Battle<Briefing>> {
        let battle = self.battles.get(index)?;
        let forecast = self.forecast(setting);
        let roll = forecast.roll(index);
        let labels = labels(roll, roster);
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
        let mut sheet = layout.sheet(sections.into());
        if let Some(chart) = &mut sheet.chart {
            chart.sides = picture::side_names(setting);
        }
        let brief = |(commander, reckoned)| {
            Some((commander, self.brief(index, commander, reckoned, setting)?))
        };
        Some(Battle {
            form: super::result::form(
                setting,
                battle,
                time(self.day, battle.began()),
                roll,
                &labels,
            ),
            sheet,
            briefings: forecast.reckonings(index).filter_map(brief).collect(),
        })
    }

    /// His side's forces as he `reckoned` on them, and the enemy that his own in the battle can see.
    fn brief(
        &self,
        index: usize,
        commander: CommanderId,
        reckoned: &[Arrival],
        setting: &Setting,
    ) -> Option<Briefing> {
        let (battle, side) = (&self.battles[index], setting.side_of(commander));
        let (own, friends): (Vec<_>, _) = reckoned
            .iter()
            .filter(|arrival| setting.side_of(arrival.detachment.commander) == side)
            .cloned()
            .partition(|arrival| arrival.detachment.commander == commander);
        let engaged = battle.members.iter().map(|member| &self.forces[member.id]);
        let views = engaged
            .filter(|force| force.key().0 == commander)
            .flat_map(|force| &force.mind.views);
        let enemies = views
            .map(|view| view.enemy)
            .unique()
            .map(|id| &self.forces[id].detachment)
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
}

pub fn labels(roll: &[Arrival], roster: &Roster) -> Vec<String> {
    board::labels(roll.iter().map(|Arrival { detachment, .. }| {
        (
            detachment.name.as_str(),
            roster[detachment.commander].name.as_str(),
        )
    }))
}
