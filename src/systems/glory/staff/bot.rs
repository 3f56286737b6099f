//! The built-in commanders.

use super::{Desk, Own};
use crate::engine::Whim;
use crate::systems::glory::men::{Honour, Rank};
use crate::systems::glory::mission::{Mission, Task, strength};
use crate::systems::glory::notice::{GarrisonReturn, TribeReturn};
use crate::systems::glory::order::Heading;
use crate::systems::glory::percent;

/// Each order, with the heading whose commander may give it.
type Orders = Vec<(Heading, String)>;

pub fn propose(desk: &Desk, whim: &mut Whim) -> String {
    let orders = match &desk.knowledge.own {
        Own::Unknown => Vec::new(),
        Own::Garrison(own) => garrison(desk, own, whim),
        Own::Tribe(own) => tribe(desk, own, whim),
    };
    let lines = orders
        .into_iter()
        .filter(|(heading, _)| desk.knowledge.commands(*heading))
        .map(|(heading, order)| match heading {
            Heading::Men => format!("{order}\n"),
            _ => format!("{}: {order}\n", heading.name()),
        });
    Some(lines.collect::<String>())
        .filter(|lines| !lines.is_empty())
        .unwrap_or_else(|| "No change\n".to_owned())
}

fn garrison(desk: &Desk, own: &GarrisonReturn, whim: &mut Whim) -> Orders {
    let (outlook, numbers) = (&own.outlook, &desk.setting.tables.numbers);
    let is_cautious = whim.temperament.is_multiple_of(2);
    // A weak company keeps the gun behind its walls.
    let is_weak = strength(&own.men).0
        < usize::from(numbers.reduced_below) + if is_cautious { 15 } else { 0 };
    let mission = match outlook.task {
        Task::Besieged if outlook.siege + 3 >= numbers.siege_weeks.into() => {
            "sortie, all available and the gun".to_owned()
        }
        Task::Mission(Mission::Escort) if !is_cautious && whim.below(3) == 0 => {
            format!("{} men and the gun", 20 + whim.below(15))
        }
        _ if is_weak => "all available and the guides".to_owned(),
        _ => "all available, the gun and the guides".to_owned(),
    };
    // Each further tribe is one more that may storm the fort while the column is away.
    let guard = usize::from(numbers.detail) + 15 * (desk.setting.tribes.len() - 1);
    let gunners = if is_weak { " and gunners" } else { "" };
    let mut orders = vec![
        (Heading::Mission, mission),
        (
            Heading::Fort,
            format!("{guard} men, walking wounded{gunners}"),
        ),
        (Heading::Patrols, format!("{} men", numbers.largest_patrol)),
    ];
    if outlook.task == Task::Mission(Mission::Trap) {
        orders.push((
            Heading::Trap,
            format!("sector {}", 1 + whim.below(desk.setting.sectors.len())),
        ));
    }
    let hero = own
        .men
        .iter()
        .find(|man| man.is_serving() && man.honours.is_empty() && !man.citations.is_empty());
    orders.extend(hero.map(|man| {
        let honour = if man.rank == Rank::Private && is_weak {
            Honour::Promotion
        } else {
            Honour::Medal
        };
        (
            Heading::Men,
            format!(
                "{}: {}",
                man.title(),
                if honour == Honour::Medal {
                    "medal"
                } else {
                    "promote"
                }
            ),
        )
    }));
    orders
}

fn tribe(desk: &Desk, own: &TribeReturn, whim: &mut Whim) -> Orders {
    let setting = desk.setting;
    let home = setting.home_of(own.tribe);
    let sector = |whim: &mut Whim| whim.choose(&home).map_or(1, |sector| sector + 1);
    let boldness = whim.temperament % 3;
    let present = percent(own.strength, own.presence);
    // Even a drawn fight takes some wagons, and a convoy let pass is all the garrison's gain.
    let mut warband = vec![
        format!(
            "attack the convoy if escort under {}",
            10 + present * (2 + boldness) / 3
        ),
        "besiege the fort".to_owned(),
    ];
    if own.strength - present > 200 - 30 * boldness {
        warband.push("attack the fort".to_owned());
    }
    let rival = whim.below(setting.tribes.len() * 3);
    if rival < setting.tribes.len() && rival != own.tribe && own.strength - present >= 50 {
        warband.push(format!("raid {}", setting.tribes[rival]));
    }
    warband.push(format!(
        "ambush the patrol in {} if band over {}",
        sector(whim),
        25 - 5 * boldness
    ));
    let mut orders = vec![
        (Heading::Warband, warband.join("; ")),
        (
            Heading::Dispositions,
            format!("all in sector {}", sector(whim)),
        ),
    ];
    let chief = own
        .leaders
        .iter()
        .find(|leader| leader.rank == Rank::Chief && leader.is_serving());
    orders.extend(chief.map(|chief| {
        (
            Heading::Men,
            format!(
                "{}: {}",
                chief.name,
                if boldness == 2 {
                    "lead the second attack"
                } else {
                    "stay home"
                }
            ),
        )
    }));
    orders
}
