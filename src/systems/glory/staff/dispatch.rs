//! A commander's dispatch: the week just played, the week to come, and the state of his side.

use serde::Serialize;

use super::super::action::{Action, Entry};
use super::super::map::{Map, Token};
use super::super::men;
use super::super::men::{Line, Rank};
use super::super::mission::{Cargo, Task};
use super::super::notice::{FieldPoints, GarrisonReturn, TribeReturn, percent};
use super::super::order::{Heading, Posting};
use super::super::returns::{self, Date, Posted};
use super::super::score::Score;
use super::super::setting::{Side, numbered};
use super::super::tables::Activity;
use super::garrison::Forecast;
use super::{Desk, Own, tribe};
use crate::chart::{Allegiance, Arm};
use crate::engine::{Intent, Section};
use crate::prose::{capitalised, count, list};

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
    Garrison {
        roster: Vec<Line>,
        posts: Vec<Posted>,
        field_points: FieldPoints,
        coming: Option<Orders>,
    },
    Tribe {
        strength: u32,
        activity: Activity,
        leaders: Vec<Line>,
        field_points: FieldPoints,
        coming: Option<Prospect>,
    },
}

/// The week to come, as the garrison is told it.
#[derive(Serialize)]
struct Orders {
    date: Date,
    mission: &'static str,
    sector: Option<usize>,
    cargo: Option<Cargo>,
    detail: usize,
}

/// The same, as a tribe is.
#[derive(Serialize)]
struct Prospect {
    date: Date,
    presence: u8,
    present: u32,
}

/// One side's own part of a dispatch.
#[derive(Default)]
struct Part {
    data: Option<Return>,
    map: Map,
    /// What is said of a week in which nothing else is.
    quiet: String,
    coming: Vec<Section>,
    state: Vec<Section>,
    points: FieldPoints,
}

impl Dispatch {
    pub fn of(desk: &Desk) -> Self {
        let (knowledge, setting) = (desk.knowledge, desk.setting);
        let mut part = match &knowledge.own {
            Own::Unknown => Part::default(),
            Own::Garrison(own) => garrison(desk, own),
            Own::Tribe(own) => natives(desk, own),
        };
        part.map.add_battles(
            knowledge.actions.iter(),
            setting.side_name(knowledge.side()),
        );
        let mut sections = Vec::new();
        if desk.turn > 0 {
            let mut week = Section::new(setting.date(desk.turn));
            week.paragraphs.extend(match knowledge.actions.len() {
                0 => Some(part.quiet).filter(|quiet| !quiet.is_empty()),
                fought => Some(format!(
                    "Your men fought {}.",
                    count(fought, "action", "actions")
                )),
            });
            week.paragraphs.extend(knowledge.news.iter().cloned());
            week.paragraphs.extend(match desk.is_over {
                true => returns::scores(&knowledge.reckoning, setting),
                false => vec![format!(
                    "Your points from the field: {:+} this week, {} in all.",
                    part.points.week, part.points.tour
                )],
            });
            sections.push(week);
            sections.extend(knowledge.actions.iter().map(Action::section));
        }
        sections.extend(part.coming.into_iter().filter(|_| !desk.is_over));
        sections.extend(part.state);
        sections.extend(log(desk));
        sections.push(Section {
            sketch: part.map.sketch(setting),
            ..Section::new("")
        });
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
        .map(|intent| format!("({}) {}", intent.force, intent.will));
    Some(Section::new("If you change nothing").items(lines))
        .filter(|section| !section.items.is_empty())
}

fn is_muster_day(desk: &Desk) -> bool {
    desk.is_over || desk.setting.tables.calendar.opens_month(desk.turn + 1)
}

fn garrison(desk: &Desk, own: &GarrisonReturn) -> Part {
    let (setting, next) = (desk.setting, &own.outlook);
    let mut coming = Section::new(format!("Next: {}", setting.date(next.week))).paragraph(format!(
        "{} {}",
        next.describe(setting),
        next.sky.sentence()
    ));
    coming
        .paragraphs
        .extend(desk.knowledge.omens.iter().cloned());
    coming.paragraphs.extend(next.deserter.map(|_| "If it was really another private who ran, head an order with his name and write \"desert\".".to_owned()));
    let forecast = Forecast::new(own, Vec::new(), setting);
    let mut intents = forecast.intents(|heading| {
        desk.knowledge.commands(heading) && (heading != Heading::Trap || forecast.is_trap())
    });
    let resting = own
        .standing
        .men
        .postings
        .iter()
        .filter(|(id, posting)| **posting == Posting::Rest && own.men[**id].is_serving());
    let resting = list(resting.map(|(id, _)| own.men[*id].title()));
    intents.extend((!resting.is_empty()).then(|| Intent {
        force: "Resting".to_owned(),
        will: format!("{resting}."),
    }));
    let roll = returns::nominal_roll(&own.men, is_muster_day(desk));
    let mut map = returns::garrison_map(desk.turn, &own.duties, own.sector, &own.men, setting);
    map.objective = own
        .standing
        .trap
        .filter(|_| forecast.is_trap())
        .or(next.sector)
        .map(|sector| sector + 1);
    let reason = match own.duties.task {
        Task::Weather => "The weather allowed no mission, and there was no fighting.",
        Task::Explosion => "The explosion allowed no mission, and there was no fighting.",
        Task::Depleted => "The company was too weak for a mission, and there was no fighting.",
        _ => "",
    };
    let orders = Orders {
        date: Date::of(next.week, next.sky, setting),
        mission: next.task.name(),
        sector: map.objective,
        cargo: next.cargo,
        detail: next.detail,
    };
    Part {
        data: Some(Return::Garrison {
            roster: own.men.iter().map(Line::from).collect(),
            posts: returns::posts(&own.duties, &own.men),
            field_points: own.field_points,
            coming: (!desk.is_over).then_some(orders),
        }),
        map,
        quiet: reason.to_owned(),
        coming: garrison_preface(desk)
            .into_iter()
            .chain([coming])
            .chain(standing_orders(intents))
            .collect(),
        state: vec![
            returns::garrison_state(&own.men, setting),
            Section::new(if is_muster_day(desk) {
                "Roster"
            } else {
                "Officers and NCOs"
            })
            .items(roll),
        ],
        points: own.field_points,
    }
}

fn garrison_preface(desk: &Desk) -> Option<Section> {
    let setting = desk.setting;
    let enemies = list((0..setting.tribes.len()).map(|tribe| setting.people(Side::Tribe(tribe))));
    (desk.turn == 0).then(|| {
        Section::new("Your charge").paragraph(format!(
            "You are to hold {} in {} against {enemies} for {} weeks. Every week a detail must guard the fort and every sector must be patrolled; the men left over take the mission. Wagons brought through and enemies struck down win points, your own losses cost them, and losing the fort loses everything.",
            setting.fort, setting.place(setting.fort_sector), setting.tables.calendar.last_week()
        ))
    })
}

fn natives(desk: &Desk, own: &TribeReturn) -> Part {
    let (setting, week) = (desk.setting, desk.turn + 1);
    let present = percent(own.strength, own.presence);
    let mut coming = Section::new(format!("Next: {}", setting.date(week))).paragraph(format!(
        "{} Your presence is {}%: {} will be where any mission falls, and {} elsewhere.",
        own.sky.sentence(),
        own.presence,
        men(present as usize),
        own.strength - present
    ));
    coming.paragraphs.extend((own.siege > 0).then(|| {
        let left = u32::from(setting.tables.numbers.siege_weeks).saturating_sub(own.siege);
        format!(
            "The fort must surrender if you keep up the siege for {}.",
            count(left, "more week", "more weeks")
        )
    }));
    let mut intents = tribe::intents(desk, own, &own.plan);
    let posted = own
        .plan
        .men
        .postings
        .keys()
        .filter(|&&id| own.leaders[id].is_serving() && desk.knowledge.commands(Heading::Men));
    intents.extend(posted.map(|&id| Intent {
        force: own.leaders[id].title(),
        will: tribe::leader(own, &own.plan, id),
    }));
    let prospect = Prospect {
        date: Date::of(week, own.sky, setting),
        presence: own.presence,
        present,
    };
    Part {
        data: Some(Return::Tribe {
            strength: own.strength,
            activity: own.activity,
            leaders: own.leaders.iter().map(Line::from).collect(),
            field_points: own.field_points,
            coming: (!desk.is_over).then_some(prospect),
        }),
        map: tribe_map(desk, own),
        quiet: "Your men did no fighting.".to_owned(),
        coming: tribe_preface(desk, own)
            .into_iter()
            .chain([coming])
            .chain(standing_orders(intents))
            .collect(),
        state: vec![
            tribe_state(desk, own),
            Section::new("Leaders").items(returns::nominal_roll(&own.leaders, true)),
        ],
        points: own.field_points,
    }
}

fn tribe_preface(desk: &Desk, own: &TribeReturn) -> Option<Section> {
    let setting = desk.setting;
    let home = setting.has_rival_tribes().then(|| {
        format!(
            "Your home is {}, and every rival you kill is worth a point.",
            numbered(&setting.home_of(own.tribe))
        )
    });
    (desk.turn == 0).then(|| {
        let mut section = Section::new("Your charge").paragraph(format!(
            "Soldiers have come to {} in {} for {} weeks. You are never told their mission beforehand, so each week you answer for whatever may come. Wagons taken and soldiers struck down win points, your own losses cost them, and taking the fort wins outright.",
            setting.fort, setting.place(setting.fort_sector), setting.tables.calendar.last_week()
        ));
        section.paragraphs.extend(home);
        section
    })
}

fn tribe_state(desk: &Desk, own: &TribeReturn) -> Section {
    let leaders = own.leaders.iter().filter(|leader| leader.is_fit()).count();
    let month = desk
        .setting
        .tables
        .calendar
        .month_name(desk.turn + u32::from(!desk.is_over));
    let mut state = format!(
        "Activity in {month} is {}. You have {}, {leaders} of them leaders.",
        own.activity.words(),
        men(own.strength as usize)
    );
    let chief = own
        .leaders
        .iter()
        .find(|leader| leader.rank == Rank::Chief && leader.is_serving());
    state.extend(chief.map(|chief| format!(" {} is chief.", chief.name)));
    state.extend((own.candidates > 0).then(|| {
        format!(
            " {} for a follower's place.",
            capitalised(&count(
                own.candidates,
                "cited warrior waits",
                "cited warriors wait"
            ))
        )
    }));
    Section::new("State of the tribe")
        .paragraph(state)
        .items(returns::hospital(&own.leaders, desk.setting))
}

/// His own bands where they fought, the soldiers that they met, and the fort.
fn tribe_map(desk: &Desk, own: &TribeReturn) -> Map {
    let (setting, name) = (desk.setting, &desk.setting.tribes[own.tribe]);
    let fort = Token {
        men: None,
        ..Token::new(
            setting.fort_sector,
            "Fort",
            0,
            Allegiance::Enemy,
            Arm::Garrison,
        )
    };
    let bands = desk.knowledge.actions.iter().flat_map(|action| {
        let forces = action.forces.iter().filter(|force| force.side == *name);
        forces.map(|force| {
            Token::new(
                action.sector - 1,
                "Warband",
                force.men as usize,
                Allegiance::Own,
                Arm::Irregular,
            )
        })
    });
    Map {
        caption: returns::caption(desk.turn, setting),
        tokens: [fort].into_iter().chain(bands).collect(),
        ..Map::default()
    }
}
