//! A commander's dispatch: the week just played, the week to come, and the state of his side.

mod garrison;
mod tribe;

use serde::Serialize;

use super::{Desk, Own};
use crate::engine::{Intent, Section};
use crate::prose::{capitalised, count, list};
use crate::systems::glory::action::{Action, Engaged, Entry};
use crate::systems::glory::map::Map;
use crate::systems::glory::notice::FieldPoints;
use crate::systems::glory::returns;
use crate::systems::glory::score::Score;

#[derive(Serialize)]
pub struct Dispatch {
    #[serde(flatten)]
    own: Option<Return>,
    actions: Vec<Action>,
    log: Vec<Entry>,
    /// Empty until the tour is over.
    scores: Vec<Score>,
    pub map: Map,
    /// All of it in words, as the templates print it.
    sections: Vec<Section>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Return {
    Garrison(garrison::Return),
    Tribe(tribe::Return),
}

/// One side's own part of a dispatch.
#[derive(Default)]
struct Part {
    data: Option<Return>,
    map: Map,
    /// What is said of a week with no battle, unless its news says it.
    quiet: Option<&'static str>,
    coming: Vec<Section>,
    state: Vec<Section>,
    points: FieldPoints,
}

impl Dispatch {
    pub fn of(desk: &Desk) -> Self {
        let (knowledge, setting) = (desk.knowledge, desk.setting);
        let mut part = match &knowledge.own {
            Own::Unknown => Part::default(),
            Own::Garrison(own) => garrison::part(desk, own),
            Own::Tribe(own) => tribe::part(desk, own),
        };
        let side = setting.side_name(knowledge.side());
        part.map.reader = capitalised(&desk.roster[desk.commander].name);
        part.map.add_battles(knowledge.actions.iter(), side);
        let mut sections = Vec::from_iter((desk.turn > 0).then(|| week_played(desk, &part)));
        sections.extend(knowledge.actions.iter().map(Action::section));
        sections.extend((!knowledge.gazette.is_empty()).then(|| Section {
            paragraphs: knowledge.gazette.clone(),
            ..Section::new("At the week's end")
        }));
        sections.extend(part.coming.into_iter().filter(|_| !desk.is_over));
        sections.extend(part.state);
        sections.extend(log(desk));
        sections.push(part.map.sketch(setting));
        Self {
            own: part.data,
            actions: knowledge.actions.clone(),
            log: knowledge.log.clone(),
            scores: knowledge.reckoning.clone(),
            map: part.map,
            sections,
        }
    }
}

fn week_played(desk: &Desk, part: &Part) -> Section {
    let knowledge = desk.knowledge;
    let mut paragraphs = knowledge.news.clone();
    paragraphs.extend(butchers_bill(desk).or(part.quiet.map(str::to_owned)));
    let FieldPoints { week, tour } = part.points;
    let points = |number: i64| count(number.abs(), "point", "points");
    paragraphs.extend(match week {
        _ if desk.is_over => returns::scores(&knowledge.reckoning, desk.setting),
        0 => vec![format!("Your score in the field stays at {tour}.")],
        1.. => vec![format!(
            "The week won you {}, and your score in the field is {tour}.",
            points(week)
        )],
        _ => vec![format!(
            "The week cost you {}, and your score in the field is {tour}.",
            points(week)
        )],
    });
    Section {
        paragraphs,
        ..Section::new(desk.setting.date(desk.turn))
    }
}

/// The week's fighting in two sentences, if there was any.
fn butchers_bill(desk: &Desk) -> Option<String> {
    let (actions, side) = (
        &desk.knowledge.actions,
        desk.setting.side_name(desk.knowledge.side()),
    );
    let losses = |is_own: bool| {
        let forces = actions
            .iter()
            .flat_map(|action| &action.forces)
            .filter(|force| (force.side == side) == is_own);
        let total = |toll: fn(&Engaged) -> u32| forces.clone().map(toll).sum::<u32>();
        let tolls = [
            (total(|force| force.killed), "killed"),
            (
                total(|force| force.seriously_wounded + force.lightly_wounded),
                "wounded",
            ),
            (total(|force| force.missing), "missing"),
        ];
        let tolls = tolls.into_iter().filter(|(men, _)| *men > 0);
        match list(tolls.map(|(men, fate)| format!("{men} {fate}"))) {
            none if none.is_empty() => "no losses".to_owned(),
            some => some,
        }
    };
    let fought = count(actions.len(), "action", "actions");
    (!actions.is_empty()).then(|| {
        format!(
            "Your men fought {fought} and had {}. The enemy had {}.",
            losses(true),
            losses(false)
        )
    })
}

/// The month's entries at its end, and the whole log at the tour's.
fn log(desk: &Desk) -> Option<Section> {
    let calendar = &desk.setting.tables.calendar;
    let is_due = |entry: &&Entry| {
        desk.is_over
            || calendar.closes_month(desk.turn)
                && calendar.month(entry.week) == calendar.month(desk.turn)
    };
    let lines = desk
        .knowledge
        .log
        .iter()
        .filter(is_due)
        .map(|entry| format!("{}, {}. {}", entry.code, entry.title, entry.summary));
    let heading = if desk.is_over {
        "Log of the tour".to_owned()
    } else {
        format!("Log for {}", calendar.month_name(desk.turn))
    };
    Some(Section::new(heading).items(lines)).filter(|section| !section.items.is_empty())
}

/// No line starts with a heading, lest a quoted dispatch be read as orders.
fn standing_orders(intents: Vec<Intent>) -> Option<Section> {
    let lines = intents
        .into_iter()
        .map(|intent| format!("[{}] {}", intent.force, intent.will));
    Some(Section::new("If you change nothing").items(lines))
        .filter(|section| !section.items.is_empty())
}
