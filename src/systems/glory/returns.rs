//! The passages that dispatches and the referee's report have in common.

use itertools::Itertools;
use serde::Serialize;

use super::calendar::{Season, Sky};
use super::duty::{Duties, Post};
use super::headcount;
use super::map::{Map, Token};
use super::men::{Corps, Experience, Honour, Man, Rank, Status, titles};
use super::mission::{Cargo, Footing, Outlook, strength};
use super::score::Score;
use super::setting::{SectorId, Setting, Side};
use crate::chart::{Allegiance, Arm};
use crate::engine::Section;
use crate::prose::{capitalised, count, list};

#[derive(Serialize)]
pub struct Date {
    week: u32,
    month: &'static str,
    season: Season,
    weather: Sky,
}

impl Date {
    pub fn of(week: u32, weather: Sky, setting: &Setting) -> Self {
        Self {
            week,
            month: setting.tables.calendar.month_name(week),
            season: setting.season(week),
            weather,
        }
    }
}

/// What the charts bring the garrison in the week to come.
#[derive(Serialize)]
pub struct Coming {
    date: Date,
    mission: &'static str,
    sector: Option<usize>,
    cargo: Option<Cargo>,
    detail: usize,
}

impl Coming {
    pub fn of(next: &Outlook, setting: &Setting) -> Self {
        Self {
            date: Date::of(next.week, next.sky, setting),
            mission: next.task.name(),
            sector: next.sector.map(|sector| sector + 1),
            cargo: next.cargo,
            detail: next.detail,
        }
    }
}

/// The men who had one post for a week.
#[derive(Serialize)]
pub struct Posted {
    post: String,
    men: Vec<String>,
}

pub fn posts(duties: &Duties, men: &[Man]) -> Vec<Posted> {
    let posts = duties.posts.iter().copied().sorted().dedup();
    let posted = posts.filter_map(|post| {
        let name = match post {
            Post::Mission => "mission".to_owned(),
            Post::Patrol(sector) => format!("patrol {}", sector + 1),
            Post::Detail => "detail".to_owned(),
            Post::Fort => "fort".to_owned(),
            Post::Hospital => "hospital".to_owned(),
            Post::Gone | Post::Untold => return None,
        };
        Some(Posted {
            post: name,
            men: duties
                .at(post)
                .into_iter()
                .map(|id| men[id].name.clone())
                .collect(),
        })
    });
    posted.collect()
}

/// Where the garrison's men were in the week just played.
pub fn garrison_map(
    week: u32,
    duties: &Duties,
    sector: Option<SectorId>,
    men: &[Man],
    setting: &Setting,
) -> Map {
    let token = |sector, label, men, arm| Token::new(sector, label, men, Allegiance::Own, arm);
    let within = match week {
        0 => men.iter().filter(|man| man.is_serving()).count(),
        _ => duties
            .posts
            .iter()
            .filter(|post| matches!(post, Post::Detail | Post::Fort | Post::Hospital))
            .count(),
    };
    let column = Some(duties.at(Post::Mission).len()).filter(|&men| men > 0);
    let fort = (within > 0).then(|| token(setting.fort_sector, "Fort", within, Arm::Garrison));
    let tokens = fort
        .into_iter()
        .chain(column.map(|men| {
            token(
                sector.unwrap_or(setting.fort_sector),
                "Mission",
                men,
                Arm::Infantry,
            )
        }))
        .chain(
            duties
                .patrols()
                .into_iter()
                .map(|(sector, men)| token(sector, "Patrol", men, Arm::Patrol)),
        );
    Map {
        caption: caption(week, setting),
        tokens: tokens.collect(),
        ..Map::default()
    }
}

pub fn caption(week: u32, setting: &Setting) -> String {
    if week == 0 {
        "As the tour begins".to_owned()
    } else {
        setting.date(week)
    }
}

pub fn garrison_state(men: &[Man], setting: &Setting) -> Section {
    let numbers = &setting.tables.numbers;
    let (fit, lightly_hurt) = strength(men);
    let company = |test: fn(&Man) -> bool| {
        men.iter()
            .filter(|man| man.corps == Corps::Company && test(man))
            .count()
    };
    let others = [
        (lightly_hurt, "lightly hurt"),
        (
            company(|man| man.status == Status::SeriouslyWounded),
            "seriously hurt",
        ),
        (company(|man| !man.is_serving()), "lost"),
    ];
    let others = others
        .into_iter()
        .filter(|(number, _)| *number > 0)
        .map(|(number, state)| format!("{number} {state}"));
    let attached = || men.iter().filter(|man| man.corps != Corps::Company);
    let mut state = format!(
        "The company has {}.",
        list(
            [format!("{} fit", headcount(fit))]
                .into_iter()
                .chain(others)
        )
    );
    match (
        attached().filter(|man| man.is_fit()).count(),
        attached().count(),
    ) {
        (_, 0) => {}
        (fit, all) if fit == all => state += " The attached men are all fit.",
        (fit, all) => state += &format!(" The attached men have {fit} fit out of {all}."),
    }
    let senior = men
        .iter()
        .filter(|man| man.corps == Corps::Company && man.can_man_the_walls())
        .min_by_key(|man| std::cmp::Reverse(man.rank));
    state.extend(senior.map(|man| format!(" {} commands.", man.title())));
    let limit = match Footing::of(men, numbers) {
        Footing::Full => None,
        Footing::Reduced => Some(format!(
            "With fewer than {} fit, it keeps up only four patrols, and takes no mission but \
             an Escort or a Rescue.",
            numbers.reduced_below
        )),
        Footing::Confined => Some(format!(
            "With fewer than {} on their feet, it can neither patrol nor take a mission.",
            numbers.confined_below
        )),
    };
    Section {
        paragraphs: [state].into_iter().chain(limit).collect(),
        ..Section::new("State of the garrison")
    }
    .items(hospital(men, setting))
}

/// The sick list, a line for each date of return.
pub fn hospital(men: &[Man], setting: &Setting) -> Vec<String> {
    let when = |man: &Man| {
        (
            man.status == Status::SeriouslyWounded,
            man.due.unwrap_or(u32::MAX),
        )
    };
    let patients = men
        .iter()
        .filter(|man| man.is_serving() && !man.is_fit())
        .sorted_by_key(|man| when(man));
    let wards = patients.chunk_by(|man| when(man));
    let lines = wards.into_iter().map(|((is_serious, due), ward)| {
        let until = match due {
            u32::MAX => "to be seen at the month's end".to_owned(),
            due if due > setting.tables.calendar.last_week() => {
                "out for the rest of the tour".to_owned()
            }
            due => format!("back in week {due}"),
        };
        format!(
            "{} hurt, {until}: {}",
            if is_serious { "Seriously" } else { "Lightly" },
            list(titles(ward))
        )
    });
    lines.collect()
}

/// The serving men by rank, with their states and citations. A full roll has every private, and
/// ends with the men lost.
pub fn nominal_roll(men: &[Man], is_full: bool) -> Vec<String> {
    let is_listed = |man: &&Man| {
        man.is_serving() && (is_full || man.rank > Rank::Private || !man.citations.is_empty())
    };
    let listed = men
        .iter()
        .filter(is_listed)
        .sorted_by_key(|man| (man.corps, std::cmp::Reverse(man.rank)));
    let ranks = listed.chunk_by(|man| (man.corps, man.rank_name()));
    let lines = ranks.into_iter().map(|((corps, rank), men)| {
        let men: Vec<String> = men.map(|man| entry(man, is_full)).collect();
        let rank = match (corps, rank) {
            (Corps::Artillery, "Private") => "Gunner",
            (Corps::Quartermaster, "Private") => "Quartermaster's private",
            _ => rank,
        };
        match (men.len(), rank) {
            (1, _) => format!("{rank} {}", list(men)),
            (_, "Orderly") => format!("Orderlies {}", list(men)),
            _ => format!("{rank}s {}", list(men)),
        }
    });
    let lost = [Status::Killed, Status::Disabled, Status::Missing]
        .into_iter()
        .filter_map(|status| {
            let lost = titles(men.iter().filter(|man| is_full && man.status == status));
            (!lost.is_empty()).then(|| format!("{}: {}", capitalised(status.words()), list(lost)))
        });
    lines.chain(lost).collect()
}

/// "Miller (lightly wounded, veteran, cited W3/S4, decorated)". A tribe's leaders are all veterans.
fn entry(man: &Man, is_full: bool) -> String {
    let is_rated = is_full && man.corps != Corps::Tribe && man.experience != Experience::Regular;
    let is_decorated = man
        .honours
        .iter()
        .any(|(honour, _)| *honour == Honour::Medal);
    let notes = [
        (!man.is_fit()).then(|| man.status.words().to_owned()),
        is_rated.then(|| man.experience.name().to_owned()),
        (!man.citations.is_empty()).then(|| format!("cited {}", list(&man.citations))),
        is_decorated.then(|| "decorated".to_owned()),
    ];
    match notes.into_iter().flatten().join(", ") {
        notes if notes.is_empty() => man.name.clone(),
        notes => format!("{} ({notes})", man.name),
    }
}

/// The full score, a sentence for each tribe.
pub fn scores(scores: &[Score], setting: &Setting) -> Vec<String> {
    let lines = scores.iter().enumerate().map(|(tribe, score)| {
        format!(
            "The garrison has {} and {} have {}.",
            count(score.garrison, "point", "points"),
            setting.people(Side::Tribe(tribe)),
            score.native
        )
    });
    lines.collect()
}
