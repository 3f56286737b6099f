//! The whole truth of a week, for the referee.

use itertools::Itertools;
use serde::Serialize;

use super::Frontier;
use crate::chart::{Allegiance, Arm};
use crate::engine::Section;
use crate::prose::capitalised;
use crate::systems::glory::action::Action;
use crate::systems::glory::duty::Post;
use crate::systems::glory::headcount;
use crate::systems::glory::map::{Map, Token};
use crate::systems::glory::men::Line;
use crate::systems::glory::mission::Cargo;
use crate::systems::glory::percent;
use crate::systems::glory::returns::{self, Coming, Date};
use crate::systems::glory::score::{Deed, Score};
use crate::systems::glory::setting::{GARRISON, Setting, Side};
use crate::systems::glory::tables::Activity;

#[derive(Serialize)]
pub struct Report {
    /// These four are of the week just played.
    date: Option<Date>,
    mission: &'static str,
    sector: Option<usize>,
    cargo: Option<Cargo>,
    posts: Vec<returns::Posted>,
    actions: Vec<Action>,
    roster: Vec<Line>,
    tribes: Vec<TribeLine>,
    coming: Option<Coming>,
    pub map: Map,
    sections: Vec<Section>,
}

#[derive(Serialize)]
struct TribeLine {
    name: String,
    strength: u32,
    activity: Activity,
    presence: u8,
    leaders: Vec<Line>,
    /// Against the garrison, to the end of the week played.
    score: Score,
}

impl Report {
    pub(super) fn of(world: &Frontier, setting: &Setting) -> Self {
        let (week, next) = (&world.week, world.outlook(setting));
        let tribes = world
            .tribes
            .iter()
            .zip(&setting.tribes)
            .zip(world.scores())
            .map(|((tribe, name), score)| TribeLine {
                name: name.clone(),
                strength: tribe.strength(),
                activity: tribe.activity,
                presence: tribe.presence,
                leaders: tribe.leaders.iter().map(Line::from).collect(),
                score,
            });
        let map = world.map(setting);
        Self {
            date: (week.number > 0).then(|| Date::of(week.number, week.outlook.sky, setting)),
            mission: week.duties.task.name(),
            sector: week.outlook.sector.map(|sector| sector + 1),
            cargo: week.outlook.cargo,
            posts: returns::posts(&week.duties, &world.men),
            actions: week.actions.clone(),
            roster: world.men.iter().map(Line::from).collect(),
            tribes: tribes.collect(),
            coming: world.ending.is_none().then(|| Coming::of(&next, setting)),
            sections: world.sections(&map, setting),
            map,
        }
    }
}

impl Frontier {
    fn map(&self, setting: &Setting) -> Map {
        let week = &self.week;
        let mut map = returns::garrison_map(
            week.number,
            &week.duties,
            week.outlook.sector,
            &self.men,
            setting,
        );
        if let Some(((tribe, men), sector)) = week
            .meeting
            .filter(|(_, men)| *men > 0)
            .zip(week.outlook.sector)
        {
            map.tokens.push(Token::new(
                sector,
                setting.warband(tribe),
                men as usize,
                Allegiance::Enemy,
                Arm::Irregular,
            ));
        }
        map.add_battles(
            week.actions.iter().filter(|action| !action.is_mission),
            GARRISON,
        );
        map.battles = week.actions.iter().map(|action| action.sector).collect();
        map.objective = self.outlook(setting).sector.map(|sector| sector + 1);
        map.reader = "The truth".to_owned();
        map.sides = vec![
            (Allegiance::Own, "Garrison".to_owned()),
            (Allegiance::Enemy, "Natives".to_owned()),
        ];
        map
    }

    fn sections(&self, map: &Map, setting: &Setting) -> Vec<Section> {
        let mut sections = Vec::new();
        if self.week.number > 0 {
            sections.push(self.week_played(setting));
            sections.extend(self.week.actions.iter().map(Action::section));
            sections.push(self.points(setting));
        }
        if self.ending.is_none() {
            sections.push(self.week_to_come(setting));
        }
        sections.push(returns::garrison_state(&self.men, setting));
        sections.extend(self.tribes.iter().enumerate().map(|(id, tribe)| {
            Section::new(capitalised(&setting.people(Side::Tribe(id))))
                .paragraph(format!(
                    "Activity is {}, and the strength is {}.",
                    tribe.activity.words(),
                    tribe.strength()
                ))
                .items(returns::hospital(&tribe.leaders, setting))
        }));
        sections.push(map.sketch(setting));
        sections
    }

    fn week_played(&self, setting: &Setting) -> Section {
        let week = &self.week;
        let place = week
            .outlook
            .sector
            .map(|sector| format!(" in {}", setting.place(sector)))
            .unwrap_or_default();
        let mut task = match week.duties.task.mission() {
            Some(mission) => format!("The mission was {}{place}.", mission.in_a_sentence()),
            None => "There was no mission.".to_owned(),
        };
        task.extend(
            week.outlook
                .cargo
                .map(|cargo| format!(" The wagons carried {}.", cargo.words())),
        );
        task.extend(week.meeting.map(|(tribe, men)| {
            format!(
                " {} had {} there.",
                capitalised(&setting.people(Side::Tribe(tribe))),
                headcount(men as usize)
            )
        }));
        let at = |post| week.duties.at(post).len();
        let patrols = week.duties.patrols();
        Section::new(setting.date(week.number))
            .paragraph(task)
            .paragraph(format!(
                "The fort detail was {}, the mission took {} and {} took {}.",
                at(Post::Detail),
                at(Post::Mission),
                crate::prose::count(patrols.len(), "patrol", "patrols"),
                patrols.values().sum::<usize>()
            ))
            .items(week.news.iter().cloned())
    }

    fn week_to_come(&self, setting: &Setting) -> Section {
        let next = self.outlook(setting);
        let presence = self.tribes.iter().enumerate().map(|(id, tribe)| {
            format!(
                "{} have a presence of {}%, or {}.",
                capitalised(&setting.people(Side::Tribe(id))),
                tribe.presence,
                headcount(percent(tribe.strength(), tribe.presence) as usize)
            )
        });
        Section::new(format!("Next: {}", setting.date(next.week)))
            .paragraph(format!(
                "{} {}",
                next.sky.sentence(),
                next.describe(setting)
            ))
            .paragraph(presence.collect_vec().join(" "))
            .items(self.rolled.omens.iter().cloned())
    }

    fn points(&self, setting: &Setting) -> Section {
        let items = self.ledger.of_week(self.week.number).map(|item| {
            let what = item.deed.map_or("Your ruling".to_owned(), |deed: Deed| {
                format!("{}, {}", deed.words(), item.count)
            });
            let native = item.account.tribe.map_or(
                if setting.has_rival_tribes() {
                    "each tribe"
                } else {
                    &setting.tribes[0]
                },
                |tribe| &setting.tribes[tribe],
            );
            let occasion = item.account.occasion();
            format!(
                "{what} ({occasion}): garrison {:+}, {native} {:+}",
                item.points.garrison, item.points.native
            )
        });
        Section {
            paragraphs: returns::scores(&self.scores(), setting),
            ..Section::new("Victory points")
        }
        .items(items)
    }
}
