//! The top of a dispatch: what matters most.

use itertools::Itertools;

use super::dispatch::{MOST_LISTED, first_few};
use super::{Desk, side};
use crate::prose::{capitalised, count, list};
use crate::systems::chosen_men::MOVES;
use crate::systems::chosen_men::detachment::Detachment;
use crate::systems::chosen_men::diary::points;
use crate::systems::chosen_men::log::Event;
use crate::systems::chosen_men::notice::{Gone, Parting};
use crate::systems::chosen_men::setting::Side;

pub fn headlines(desk: &Desk) -> Vec<String> {
    let (setting, known) = (desk.setting, desk.knowledge);
    let mut headlines = if desk.turn == 0 {
        mission(desk)
    } else {
        vec![score(desk)]
    };
    let fights = known
        .at_hand(desk.turn)
        .chain(known.merged.iter().map(|merged| &**merged))
        .flat_map(|own| {
            own.log
                .events
                .iter()
                .filter_map(move |(time, event)| match event {
                    Event::Fought(fight) => Some((*time, &own.name, fight)),
                    _ => None,
                })
        });
    let fights = fights.sorted_by_key(|fight| fight.0).collect_vec();
    let fought = fights.iter().map(|(time, name, fight)| {
        format!(
            "{name} fought at {} on turn {time} and {}, {}.",
            setting.describe(fight.at),
            fight.result(),
            fight.cost()
        )
    });
    let news = [
        first_few(
            known.gone.iter().map(|gone| parting(desk, gone)),
            known.gone.len(),
            "detachments lost",
        ),
        first_few(fought, fights.len(), "actions"),
        known
            .own
            .iter()
            .filter(|own| own.arrives > desk.turn && !desk.is_over)
            .map(|own| reinforcement(desk, own))
            .collect(),
    ];
    headlines.extend(
        news.iter()
            .filter(|sentences| !sentences.is_empty())
            .map(|sentences| sentences.join(" ")),
    );
    if desk.turn > 0 && known.reports().all(|report| report.log.trails.is_empty()) {
        headlines.push("No enemy was reported today.".to_owned());
    }
    headlines
}

fn mission(desk: &Desk) -> Vec<String> {
    let setting = desk.setting;
    let entries = |side| {
        list(
            setting
                .camp(side)
                .entries
                .iter()
                .take(MOST_LISTED)
                .map(|(name, at)| format!("{name} ({at})")),
        )
    };
    let looter = capitalised(&setting.camp(Side::Looter).name);
    let days = count(setting.days, "day", "days");
    let task = match side(desk) {
        Side::Looter => format!(
            "You have {days} of {MOVES} turns to loot the farms and villages, and to escort the wagons off the map by one of your entries."
        ),
        Side::Defender => format!(
            "The {looter} side has {days} of {MOVES} turns to loot the farms and villages, and to escort the wagons off the map by one of its entries. You are to stop it."
        ),
    };
    let gates = [
        ("Your entries", entries(side(desk))),
        ("The enemy's", entries(side(desk).enemy())),
    ];
    let gates = gates
        .iter()
        .filter(|(_, all)| !all.is_empty())
        .map(|(whose, all)| format!("{whose}: {all}."));
    let victory = &setting.tables.victory;
    let bands = victory.iter().enumerate().map(|(index, (least, verdict))| {
        let points = match victory
            .get(index + 1)
            .map(|(next, _)| next.saturating_sub(1))
        {
            None => format!("{least} or more"),
            Some(most) if most == *least => least.to_string(),
            Some(most) => format!("{least} to {most}"),
        };
        format!("{points}, {}", setting.in_prose(verdict))
    });
    let verdicts = format!(
        "The verdict goes by the points delivered: {}.",
        bands.format("; ")
    );
    let paragraphs = [task, gates.format(" ").to_string(), verdicts];
    paragraphs
        .into_iter()
        .filter(|paragraph| !paragraph.is_empty())
        .collect()
}

fn score(desk: &Desk) -> String {
    let (setting, known) = (desk.setting, desk.knowledge);
    let looter = capitalised(&setting.camp(Side::Looter).name);
    let escorted = known
        .own
        .iter()
        .fold(0, |sum: u32, own| sum.saturating_add(own.wagons));
    let delivered = known.delivered.map(|total| match (desk.is_over, total) {
        (true, _) => format!("The {looter} side delivered {} in all.", points(total)),
        (false, 0) => "Your side has delivered nothing yet.".to_owned(),
        (false, _) => format!("Your side has delivered {}.", points(total)),
    });
    let escorted = (escorted > 0).then(|| {
        format!(
            "You have {} under escort.",
            count(escorted, "wagon", "wagons")
        )
    });
    let left = (!desk.is_over).then(|| match setting.days.saturating_sub(desk.turn) {
        1 => "Tomorrow is the last day.".to_owned(),
        days => format!("{days} days are left."),
    });
    [delivered, escorted, left].into_iter().flatten().join(" ")
}

fn parting(
    desk: &Desk,
    Gone {
        commander,
        name,
        how,
    }: &Gone,
) -> String {
    let name = if *commander == desk.commander {
        name.clone()
    } else {
        format!("{name} ({})", desk.roster[*commander].name)
    };
    match how {
        Parting::Destroyed => {
            format!("No report has come from {name}, which must be given up for lost.")
        }
        Parting::Withdrawn => format!("{name} has been taken out of the campaign by the referee."),
        Parting::HandedTo(heir) => format!(
            "{name} has passed to the command of {}.",
            desk.roster[*heir].name
        ),
    }
}

fn reinforcement(desk: &Desk, own: &Detachment) -> String {
    if own.arrives == desk.turn + 1 {
        format!(
            "{} has arrived, and awaits your orders for day {}.",
            own.name, own.arrives
        )
    } else {
        format!(
            "{} will be at your orders on day {}: {}.",
            own.name,
            own.arrives,
            own.roll_call()
        )
    }
}
