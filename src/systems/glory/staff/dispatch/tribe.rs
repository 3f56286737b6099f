//! A tribe's part of a dispatch.

use serde::Serialize;

use super::{Desk, Part, standing_orders};
use crate::chart::{Allegiance, Arm};
use crate::engine::{Intent, Section};
use crate::prose::{capitalised, count};
use crate::systems::glory::headcount;
use crate::systems::glory::map::{Map, Token};
use crate::systems::glory::men::{Line, Rank};
use crate::systems::glory::notice::{FieldPoints, TribeReturn};
use crate::systems::glory::percent;
use crate::systems::glory::returns::{self, Date};
use crate::systems::glory::setting::numbered;
use crate::systems::glory::staff::garrison::honours_awaited;
use crate::systems::glory::staff::tribe::{duty, intents};
use crate::systems::glory::tables::Activity;

#[derive(Serialize)]
pub struct Return {
    strength: u32,
    activity: Activity,
    leaders: Vec<Line>,
    field_points: FieldPoints,
    coming: Option<Coming>,
}

#[derive(Serialize)]
struct Coming {
    date: Date,
    presence: u8,
    present: u32,
}

pub(super) fn part(desk: &Desk, own: &TribeReturn) -> Part {
    let coming = Coming {
        date: Date::of(desk.turn + 1, own.sky, desk.setting),
        presence: own.presence,
        present: percent(own.strength, own.presence),
    };
    let data = Return {
        strength: own.strength,
        activity: own.activity,
        leaders: own.leaders.iter().map(Line::from).collect(),
        field_points: own.field_points,
        coming: (!desk.is_over).then_some(coming),
    };
    let ahead = [
        charge(desk, own),
        Some(week_to_come(desk, own)),
        standing(desk, own),
    ];
    let leaders = Section::new("Leaders").items(returns::nominal_roll(&own.leaders, true));
    Part {
        data: Some(super::Return::Tribe(data)),
        map: map(desk, own),
        quiet: Some("Your men did no fighting."),
        coming: ahead.into_iter().flatten().collect(),
        state: vec![state(desk, own), leaders],
        points: own.field_points,
    }
}

fn week_to_come(desk: &Desk, own: &TribeReturn) -> Section {
    let (setting, presence) = (desk.setting, own.presence);
    let present = percent(own.strength, presence);
    let prospect = if own.siege > 0 {
        let left = u32::from(setting.tables.numbers.siege_weeks).saturating_sub(own.siege);
        format!(
            "The fort must surrender if you keep up the siege for {}.",
            count(left, "more week", "more weeks")
        )
    } else if own.sky.stops_missions() {
        format!(
            "No mission can go out, so your presence of {presence}% does not matter, and all \
             your men are free to fall on a patrol."
        )
    } else if present == own.strength {
        format!(
            "Your presence is {presence}%: the whole tribe will be at hand for any mission in your sectors."
        )
    } else {
        format!(
            "Your presence is {presence}%: {} will be at hand for any mission in your \
             sectors, and {} elsewhere.",
            headcount(present as usize),
            own.strength - present
        )
    };
    Section::new(format!("Next: {}", setting.date(desk.turn + 1)))
        .paragraph(format!("{} {prospect}", own.sky.sentence()))
}

fn standing(desk: &Desk, own: &TribeReturn) -> Option<Section> {
    let mut intents = intents(desk, own, &own.plan);
    let posted = own
        .plan
        .men
        .postings
        .keys()
        .filter(|&&id| own.leaders[id].is_serving());
    intents.extend(posted.map(|&id| Intent {
        force: own.leaders[id].title(),
        will: duty(own, &own.plan, id),
    }));
    intents.extend(honours_awaited(&own.leaders, &own.plan.men));
    standing_orders(intents)
}

fn charge(desk: &Desk, own: &TribeReturn) -> Option<Section> {
    let setting = desk.setting;
    let home = setting.has_rival_tribes().then(|| {
        format!(
            "Your home is {}, and every rival you kill is worth a point.",
            numbered(&setting.home_of(own.tribe))
        )
    });
    (desk.turn == 0).then(|| {
        let mut section = Section::new("Your charge").paragraph(format!(
            "Soldiers have come to {} in {} for {} weeks. You are never told their mission \
             beforehand, so each week you answer for whatever may come. Wagons taken and \
             soldiers struck down win points, your own losses cost them, and taking the fort \
             wins outright.",
            setting.fort,
            setting.place(setting.fort_sector),
            setting.tables.calendar.last_week()
        ));
        section.paragraphs.extend(home);
        section
    })
}

fn state(desk: &Desk, own: &TribeReturn) -> Section {
    let leaders = own.leaders.iter().filter(|leader| leader.is_fit()).count();
    let month = desk
        .setting
        .tables
        .calendar
        .month_name(desk.turn + u32::from(!desk.is_over));
    let mut state = format!(
        "Activity in {month} is {}. You have {}, {leaders} of them leaders.",
        own.activity.words(),
        headcount(own.strength as usize)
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
fn map(desk: &Desk, own: &TribeReturn) -> Map {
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
