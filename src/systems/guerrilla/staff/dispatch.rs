//! A commander's dispatch, and his map.

use std::mem::discriminant;

use itertools::Itertools;
use serde::Serialize;

use super::Desk;
use crate::board::Cell;
use crate::chart::{Allegiance, Chart, Counter};
use crate::prose::{capitalised, count, list};
use crate::systems::guerrilla::drawing::{self, Sketch};
use crate::systems::guerrilla::notice::{CapturedOrder, Seen, Tenant};
use crate::systems::guerrilla::setting::Setting;
use crate::systems::guerrilla::tables::Pace;
use crate::systems::guerrilla::troops::{Force, Kind, Side};
use crate::systems::guerrilla::view::{Army, ForceView, Return, Town, news, objective};

/// A day's march by road, in cells.
const CLOSE_BY: u32 = 3;

#[derive(Serialize)]
pub struct Dispatch {
    situation: String,
    news: Vec<String>,
    warnings: Vec<String>,
    captured_orders: Vec<CapturedOrder>,
    /// Today's.
    sightings: Vec<Sighting>,
    earlier_sightings: Vec<Sighting>,
    #[serde(flatten)]
    army: Army,
    /// The forces of his fellow commanders, where knowledge is pooled.
    friends: Vec<ForceView>,
    /// All those forces again, in words.
    returns: Vec<Return>,
    towns: Vec<Town>,
    /// The rules in brief, in the opening briefing alone.
    primer: Vec<String>,
    #[serde(flatten)]
    sketch: Sketch,
    /// Where the enemy is believed to keep a garrison or militia that nobody saw today.
    enemy_posts: Vec<(Cell, Seen)>,
    #[serde(skip)]
    reader: (String, Side, u32),
}

#[derive(Serialize)]
struct Sighting {
    day: u32,
    at: Cell,
    troops: Vec<Seen>,
    by: Vec<String>,
    words: String,
}

impl Dispatch {
    pub fn new(desk: &Desk) -> Self {
        let (setting, knowledge, side) = (desk.setting, desk.knowledge, desk.side());
        let (own, friends): (Vec<&Force>, Vec<&Force>) = knowledge
            .forces
            .iter()
            .partition(|force| force.commander == desk.commander);
        let trains = || {
            knowledge
                .trains
                .iter()
                .filter(|train| train.commander == desk.commander)
        };
        let (sightings, mut earlier_sightings): (Vec<_>, Vec<_>) =
            sightings(desk).partition(|sighting| sighting.day == desk.turn);
        earlier_sightings.sort_by_key(|sighting| std::cmp::Reverse(sighting.day));
        let unseen = knowledge
            .places
            .keys()
            .filter(|&&cell| !knowledge.is_occupied(cell));
        let enemy_posts = unseen
            .filter_map(|&cell| Some((cell, knowledge.enemy_post(cell)?)))
            .collect_vec();
        let towns = towns(desk);

        let mut news = news(own.iter().copied(), trains(), setting);
        let handed_over = knowledge.handed_over.iter();
        news.extend(
            handed_over.map(|(force, to)| format!("{force} has passed to the command of {to}.")),
        );
        let friends = friends.into_iter().filter(|force| !force.today.gone);
        let friends = friends
            .map(|force| ForceView::new(force, setting, desk.roster))
            .collect_vec();
        let army = Army::new(own.into_iter(), trains(), setting, desk.roster);
        Self {
            situation: situation(desk, &towns),
            news,
            warnings: desk
                .own_forces()
                .filter_map(|force| hunger(force).filter(|_| !desk.is_over))
                .collect(),
            captured_orders: knowledge.captured.clone(),
            returns: army
                .returns("Your")
                .into_iter()
                .chain(Return::of_friends(&friends))
                .collect(),
            army,
            friends,
            primer: if desk.turn == 0 {
                primer(setting, side)
            } else {
                Vec::new()
            },
            sketch: sketch(desk, &sightings, &enemy_posts),
            reader: (desk.roster[desk.commander].name.clone(), side, desk.turn),
            sightings,
            earlier_sightings,
            towns,
            enemy_posts,
        }
    }

    pub fn chart(&self, setting: &Setting) -> Chart {
        let (name, side, day) = &self.reader;
        let window = drawing::window(setting, self.army.forces().map(|force| force.at));
        let mut chart = drawing::sheet(
            setting,
            window,
            *day,
            &format!("{}: the situation", capitalised(name)),
        );
        drawing::draw_army(&mut chart, &self.army, Allegiance::Own);
        self.friends
            .iter()
            .for_each(|force| drawing::draw_force(&mut chart, force, Allegiance::Friendly));
        for sighting in self.sightings.iter().chain(&self.earlier_sightings) {
            let age = day - sighting.day;
            let note = if age > 0 {
                format!("day {}", sighting.day)
            } else {
                String::new()
            };
            let counters = sighting.troops.iter().map(|seen| seen.counter(sighting.at));
            chart.counters.extend(counters.map(|counter| Counter {
                age,
                note: note.clone(),
                ..counter
            }));
        }
        let posts = self.enemy_posts.iter().map(|(at, post)| post.counter(*at));
        chart
            .counters
            .extend(posts.map(|counter| Counter { age: 1, ..counter }));
        let flag = if *side == Side::French {
            Allegiance::Own
        } else {
            Allegiance::Enemy
        };
        drawing::flag_french_towns(&mut chart, &self.towns, flag);
        chart
    }
}

/// Old word of a garrison or militia is left to the list of towns, and old word of other troops
/// is dropped once their like has been seen close by.
fn sightings<'a>(desk: &'a Desk) -> impl Iterator<Item = Sighting> + 'a {
    desk.knowledge.sightings.iter().filter_map(|(&at, known)| {
        let is_fresh = known.day == desk.turn;
        let troops = known.troops.iter().filter(|seen| {
            is_fresh || seen.tenant().post().is_none() && !is_superseded(desk, at, known.day, seen)
        });
        let troops = Some(troops.cloned().collect_vec()).filter(|troops| !troops.is_empty())?;
        let what = list(troops.iter().map(|seen| seen.words(desk.side().enemy())));
        let (place, by) = (desk.setting.whereabouts(at), list(&known.by));
        let words = match is_fresh {
            true => format!("{}: {what}, seen by {by}.", capitalised(&place)),
            false => format!("On day {}, {place}: {what}.", known.day),
        };
        Some(Sighting {
            day: known.day,
            at,
            troops,
            by: known.by.iter().cloned().collect(),
            words,
        })
    })
}

fn is_superseded(desk: &Desk, at: Cell, day: u32, old: &Seen) -> bool {
    let near = desk.setting.board.within(at, CLOSE_BY);
    let mut later = near
        .filter_map(|cell| desk.knowledge.sightings.get(&cell))
        .filter(|known| known.day > day);
    later.any(|known| {
        known
            .troops
            .iter()
            .any(|seen| discriminant(seen) == discriminant(old))
    })
}

fn towns(desk: &Desk) -> Vec<Town> {
    let (knowledge, enemy) = (desk.knowledge, desk.side().enemy());
    let town = |&at: &Cell| {
        let town = Town::held_by(at, knowledge.forces_at(at), desk.setting);
        let is_french = knowledge
            .reckoning
            .as_ref()
            .map(|french| french.binary_search(&at).is_ok());
        let (tenant, day) = knowledge
            .places
            .get(&at)
            .copied()
            .unwrap_or((Tenant::Nobody, 0));
        let when = match day {
            _ if day == desk.turn => String::new(),
            0 => ", at the outset".to_owned(),
            _ => format!(", on day {day}"),
        };
        let (holder, words) = match (tenant, is_french) {
            _ if town.holder.is_some() => return town,
            (_, Some(true)) => (Some(Side::French), "the French".to_owned()),
            (_, Some(false)) => (None, "no French troops".to_owned()),
            (Tenant::Militia, _) => (Some(enemy), format!("militia{when}")),
            (Tenant::Garrison, _) => (Some(enemy), format!("{enemy} garrison{when}")),
            (Tenant::Corps, _) => (Some(enemy), format!("{enemy} troops{when}")),
            (Tenant::Nobody, _) => (
                None,
                format!(
                    "no {enemy} troops known{}",
                    if day == 0 { "" } else { &when }
                ),
            ),
        };
        Town {
            holder,
            words,
            ..town
        }
    };
    desk.setting
        .towns()
        .iter()
        .map(town)
        .sorted_by(|a, b| a.name.cmp(&b.name))
        .collect()
}

fn situation(desk: &Desk, towns: &[Town]) -> String {
    let held = towns
        .iter()
        .filter(|town| town.holder == Some(Side::French))
        .count();
    let (towns, setting) = (count(held, "town", "towns"), desk.setting);
    match desk.side() {
        _ if desk.is_over => format!("The French hold {towns}, and needed {}.", setting.objective),
        Side::French => format!(
            "{} The returns show {towns} in your hands.",
            objective(setting)
        ),
        Side::Allied => format!(
            "{} As far as is known, they hold {towns}.",
            objective(setting)
        ),
    }
}

fn hunger(force: &Force) -> Option<String> {
    let plight = match (force.kind, force.supply) {
        (Kind::Band, 0) => "is out of supply, and can neither observe nor fight",
        (Kind::Corps, 0) => "is out of supply, and will lose men each day that it is not fed",
        (Kind::Band | Kind::Corps, 1) => "has food for one more day",
        _ => return None,
    };
    Some(format!("{} {plight}.", capitalised(&force.name)))
}

fn sketch(desk: &Desk, sightings: &[Sighting], enemy_posts: &[(Cell, Seen)]) -> Sketch {
    let (side, enemy) = (desk.side(), desk.side().enemy());
    let posts = enemy_posts
        .iter()
        .map(|(at, post)| (*at, post.initial(enemy)));
    let seen = sightings
        .iter()
        .filter_map(|sighting| Some((sighting.at, sighting.troops.first()?.initial(enemy))));
    let trains = desk
        .knowledge
        .trains
        .iter()
        .filter(|train| !train.today.gone);
    let trains = trains.map(|train| (train.at, Seen::Train.initial(side)));
    let forces = desk
        .knowledge
        .in_the_field()
        .sorted_by_key(|force| (force.kind.carries_supply(), force.kind));
    let forces = forces.map(|force| (force.at, drawing::initial(side, force.kind)));
    let window = drawing::window(desk.setting, desk.own_forces().map(|force| force.at));
    Sketch::new(
        desk.setting,
        window,
        posts.chain(seen).chain(trains).chain(forces).collect(),
    )
}

fn primer(setting: &Setting, side: Side) -> Vec<String> {
    let (rates, supply, ranges) = (
        &setting.tables.rates,
        &setting.tables.supply,
        &setting.tables.ranges,
    );
    let pace = |who: &str, pace: Pace| {
        format!(
            "{who} {} cells a day by road, {} off it and {} in hills or woods. Rivers are crossed only at bridges.",
            pace.road, pace.open, pace.rough
        )
    };
    let held = "A town is French only while a French corps or garrison stands in it.".to_owned();
    match side {
        Side::French => vec![
            format!("{held} To keep one, attack it and leave a garrison or a depot, at the cost of a brigade."),
            pace("A corps with infantry marches", rates.infantry),
            format!(
                "A corps carries {} days' supply, and refills by standing a day within {} cells of a depot. A depot gathers {} a day, and a train carries {}.",
                supply.corps, ranges.depot, supply.gathered, supply.train
            ),
            "Your orders ride from headquarters to each corps by the shortest road. They always arrive, but you will not know who else has read them.".to_owned(),
        ],
        Side::Allied => vec![
            format!("{held} Militia take no orders, but when their town falls they become a band."),
            pace("A band moves", rates.guerrillas),
            format!(
                "A band that is steady and in supply reports all French within {} cells, and they see where it is. Only such a band can fight.",
                ranges.observation
            ),
            format!("A band carries {} days' supply, and refills by a quiet day in a town or village.", supply.band),
            "Losses are never replaced. Each 10% is -1 against messengers, trains and garrisons, but not in an ambush.".to_owned(),
        ],
    }
}
