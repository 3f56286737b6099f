//! The map of the country, and the plan of a battle's table.

use super::Setting;
use super::briefing::Briefing;
use super::map::Place;
use super::tables::{self, Land, Posture};
use super::view::{ColumnView, View};
use crate::chart::{
    Allegiance, Approach, Arm, Chart, Compass, Counter, District, Districts, Mark, MarkKind, Route,
    Seat, Sheet, Sheets, Spot, Terrain,
};
use crate::prose::{capitalised, count};

/// Whose map it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Eye {
    British,
    Native,
    Referee,
}

pub fn country(setting: &Setting, view: &View, eye: Eye) -> Chart {
    let when = match view.month {
        0 => "at the outset".to_owned(),
        month => format!("end of month {month}"),
    };
    let whose = view
        .reader
        .as_deref()
        .map_or("The truth".to_owned(), capitalised);
    let when = format!("{whose}, {when}");
    let mut chart = Chart::new("The state of the country", when, ground(setting, view));
    let rebels = match eye {
        Eye::Native => Allegiance::Own,
        _ => Allegiance::Enemy,
    };
    if eye == Eye::Referee {
        chart.sides = sides();
    }
    for column in &view.columns {
        let allegiance = match (eye, &column.commander) {
            (Eye::Native, _) => Allegiance::Enemy,
            (Eye::British, Some(_)) => Allegiance::Friendly,
            _ => Allegiance::Own,
        };
        // The names of other people's garrisons would crowd out the columns that matter.
        let is_garrison = column.units.len() == 1 && column.track.is_empty();
        let (label, strength) = match allegiance {
            Allegiance::Friendly if is_garrison => Default::default(),
            _ => (column.name.as_str(), count(column.men, "man", "men")),
        };
        chart.counters.push(Counter {
            strength,
            track: track(&column.track, &column.at),
            ..Counter::new(label, allegiance, arm(column), column.at.as_str())
        });
        if !column.route.is_empty() {
            let through = [&column.at].into_iter().chain(&column.route);
            chart.routes.push(Route {
                allegiance,
                through: through.map(|name| name.as_str().into()).collect(),
            });
        }
    }
    chart
        .counters
        .extend(view.rebellions.iter().map(|force| Counter {
            strength: count(force.warbands, "warband", "warbands"),
            track: track(force.from.as_slice(), &force.at),
            ..Counter::new(&force.name, rebels, Arm::Irregular, force.at.as_str())
        }));
    chart.counters.extend(view.neutrals.iter().map(|party| {
        Counter::new(
            &party.name,
            Allegiance::Neutral,
            Arm::Mixed,
            party.at.as_str(),
        )
    }));
    let fights = view
        .fighting
        .iter()
        .map(|fight| (MarkKind::Battle, &fight.at));
    let fallen = view.districts.iter().filter(|district| district.fallen);
    let marks = fights.chain(fallen.map(|town| (MarkKind::Held(rebels), &town.name)));
    chart.marks = (marks.map(|(kind, at)| Mark::new(kind, at.as_str(), ""))).collect();
    chart.marks.dedup();
    chart
}

fn sides() -> Vec<(Allegiance, String)> {
    vec![
        (Allegiance::Own, "British".to_owned()),
        (Allegiance::Enemy, "Rebels".to_owned()),
    ]
}

fn track(left: &[String], at: &String) -> Vec<Option<Spot>> {
    let places = left.iter().chain((!left.is_empty()).then_some(at));
    places.map(|name| Some(name.as_str().into())).collect()
}

fn arm(column: &ColumnView) -> Arm {
    let mut arms = column.units.iter().map(|unit| match unit.arm {
        tables::Arm::Infantry => Arm::Infantry,
        tables::Arm::Cavalry => Arm::Cavalry,
        tables::Arm::Artillery | tables::Arm::Gatling => Arm::Artillery,
    });
    let first = arms.next().unwrap_or_default();
    if arms.all(|arm| arm == first) {
        first
    } else {
        Arm::Mixed
    }
}

fn terrain(land: Land) -> Terrain {
    match land {
        Land::Savannah => Terrain::Savannah,
        Land::Desert => Terrain::Desert,
        Land::Jungle => Terrain::Jungle,
        Land::Mountain => Terrain::Mountain,
        Land::Swamp => Terrain::Swamp,
    }
}

fn ground(setting: &Setting, view: &View) -> Districts {
    let map = &setting.map;
    let districts = map.places().zip(&view.districts).map(|(at, state)| {
        let seats = [
            (at == map.capital, Seat::Capital),
            (map[at].is_town, Seat::Town),
            (map[at].is_fort, Seat::Fort),
        ];
        District {
            name: state.name.clone(),
            region: state.tribe.clone(),
            terrain: terrain(map[at].terrain),
            seat: seats.into_iter().find_map(|(is, seat)| is.then_some(seat)),
            index: Some(state.index),
            position: map[at].position,
            outline: map[at].outline.clone(),
            ..District::default()
        }
    });
    let pairs = |links: fn(&super::map::District) -> &[Place]| {
        let from = |at: Place| {
            let later = links(&map[at]).iter().filter(move |&&other| at < other);
            later.map(move |&other| (map.name(at).to_owned(), map.name(other).to_owned()))
        };
        map.places().flat_map(from).collect()
    };
    Districts {
        districts: districts.collect(),
        borders: pairs(|district| &district.borders),
        roads: pairs(|district| &district.roads),
        index_name: "Rebellion index".to_owned(),
        inland: false,
    }
}

/// Who starts on the table and who comes on. Concealed natives are given no place on it.
pub fn table(setting: &Setting, briefing: &Briefing, title: &str) -> Chart {
    let district = &setting.map[briefing.at];
    let posture = briefing.situation.battle;
    let is_behind_walls = posture == Posture::Defend && (district.is_town || district.is_fort);
    let sheet = |name: &str, terrain| Sheet {
        name: name.to_owned(),
        terrain,
    };
    let open = terrain(district.terrain);
    let built = if district.is_fort {
        Terrain::Fort
    } else {
        Terrain::Town
    };
    let ground = Sheets {
        sheets: vec![
            sheet("British half", if is_behind_walls { built } else { open }),
            sheet("Native half", open),
        ],
        road: posture == Posture::ColumnAttacked,
        ..Sheets::default()
    };
    let mut chart = Chart::new(title, briefing.situation.to_string(), ground);
    chart.sides = sides();
    let mut deploy = |name: &str, strength: String, is_british: bool, is_on: bool| {
        let (allegiance, arm, half, from) = if is_british {
            (Allegiance::Own, Arm::Mixed, 0, Compass::West)
        } else {
            (Allegiance::Enemy, Arm::Irregular, 1, Compass::East)
        };
        if is_on {
            let counter = Counter::new(name, allegiance, arm, Spot::Sheet(half));
            chart.counters.push(Counter {
                strength,
                ..counter
            });
        } else {
            chart.approaches.push(Approach {
                at: Spot::Sheet(half),
                from,
                allegiance,
                label: format!("{name}, {strength}"),
            });
        }
    };
    for column in &briefing.columns {
        let is_on = matches!(posture, Posture::Defend | Posture::ColumnAttacked);
        deploy(&column.name, count(column.men(), "man", "men"), true, is_on);
    }
    if briefing.bands.is_some() {
        let strength = count(briefing.revolt.size(), "warband", "warbands");
        let is_on = matches!(posture, Posture::Attack | Posture::ColumnAttacked);
        deploy(&briefing.revolt.name, strength, false, is_on);
    } else {
        chart.notes.push("The natives are concealed.".to_owned());
    }
    chart
}
