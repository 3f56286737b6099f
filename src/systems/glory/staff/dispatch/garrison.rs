//! The garrison's part of a dispatch.

use serde::Serialize;

use super::{Desk, Part, standing_orders};
use crate::engine::{Intent, Section};
use crate::prose::list;
use crate::systems::glory::men::Line;
use crate::systems::glory::mission::Task;
use crate::systems::glory::notice::{FieldPoints, GarrisonReturn};
use crate::systems::glory::order::{Heading, Posting};
use crate::systems::glory::returns::{self, Coming, Posted};
use crate::systems::glory::setting::Side;
use crate::systems::glory::staff::forecast::Forecast;
use crate::systems::glory::staff::garrison::{caveat, honours_awaited};

#[derive(Serialize)]
pub struct Return {
    roster: Vec<Line>,
    /// Those of the week just played.
    posts: Vec<Posted>,
    field_points: FieldPoints,
    coming: Option<Coming>,
}

pub(super) fn part(desk: &Desk, own: &GarrisonReturn) -> Part {
    let setting = desk.setting;
    let forecast = Forecast::new(own, Vec::new(), setting);
    let next = &forecast.outlook;
    let mut map = returns::garrison_map(desk.turn, &own.duties, own.sector, &own.men, setting);
    map.objective = next.sector.map(|sector| sector + 1);
    let data = Return {
        roster: own.men.iter().map(Line::from).collect(),
        posts: returns::posts(&own.duties, &own.men),
        field_points: own.field_points,
        coming: (!desk.is_over).then(|| Coming::of(next, setting)),
    };
    let quiet = match own.duties.task {
        Task::Weather => Some("The weather allowed no mission, and your men did no fighting."),
        Task::Explosion => Some("The explosion allowed no mission, and your men did no fighting."),
        Task::Depleted => Some("The company was too weak for a mission. Your men did no fighting."),
        Task::Mission(_) if !desk.knowledge.news.is_empty() => None,
        Task::Besieged | Task::Nothing => None,
        Task::Mission(_) | Task::Cancelled => Some("Your men did no fighting."),
    };
    let ahead = [
        charge(desk),
        Some(week_to_come(desk, &forecast)),
        standing(desk, own, &forecast),
    ];
    Part {
        data: Some(super::Return::Garrison(data)),
        map,
        quiet,
        coming: ahead.into_iter().flatten().collect(),
        state: vec![returns::garrison_state(&own.men, setting), roll(desk, own)],
        points: own.field_points,
    }
}

fn charge(desk: &Desk) -> Option<Section> {
    let setting = desk.setting;
    let enemies = list((0..setting.tribes.len()).map(|tribe| setting.people(Side::Tribe(tribe))));
    (desk.turn == 0).then(|| {
        Section::new("Your charge").paragraph(format!(
            "You are to hold {} in {} against {enemies} for {} weeks. Every week a detail \
             must guard the fort and every sector must be patrolled; the men left over take \
             the mission. Wagons brought through and enemies struck down win points, your own \
             losses cost them, and losing the fort loses everything.",
            setting.fort,
            setting.place(setting.fort_sector),
            setting.tables.calendar.last_week()
        ))
    })
}

fn week_to_come(desk: &Desk, forecast: &Forecast) -> Section {
    let (setting, next) = (desk.setting, &forecast.outlook);
    let mut paragraphs = vec![format!(
        "{} {}",
        next.describe(setting),
        next.sky.sentence()
    )];
    paragraphs.extend(desk.knowledge.omens.iter().cloned());
    if next.deserter.is_some() && desk.knowledge.commands(Heading::Men) {
        let choice = "To lose another private in his place, head an order with that man's \
                      name and write \"desert\".";
        paragraphs.push(choice.to_owned());
    }
    Section {
        paragraphs,
        ..Section::new(format!("Next: {}", setting.date(next.week)))
    }
}

fn standing(desk: &Desk, own: &GarrisonReturn, forecast: &Forecast) -> Option<Section> {
    let mut intents = forecast.intents(|heading| {
        desk.knowledge.commands(heading) && (heading != Heading::Trap || forecast.is_trap())
    });
    let postings = own.standing.men.postings.iter();
    let resting = postings
        .filter(|(_, posting)| **posting == Posting::Rest)
        .map(|(&id, _)| &own.men[id]);
    let resting = list(
        resting
            .filter(|man| man.is_serving())
            .map(|man| man.title()),
    );
    intents.extend((!resting.is_empty()).then(|| Intent {
        force: "Resting".to_owned(),
        will: format!("{resting}."),
    }));
    intents.extend(honours_awaited(&own.men, &own.standing.men));
    standing_orders(intents).map(|section| Section {
        paragraphs: Vec::from_iter(caveat(own)),
        ..section
    })
}

/// Every man as a month opens, and in other weeks those whom orders are likely to name.
fn roll(desk: &Desk, own: &GarrisonReturn) -> Section {
    let is_muster_day = desk.is_over || desk.setting.tables.calendar.opens_month(desk.turn + 1);
    let heading = if is_muster_day {
        "Roster"
    } else {
        "Officers and NCOs"
    };
    Section::new(heading).items(returns::nominal_roll(&own.men, is_muster_day))
}
