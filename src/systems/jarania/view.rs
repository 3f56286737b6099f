//! The country and the army as templates see them, in a dispatch or the referee's report.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Setting;
use super::army::{Army, Column, Unit};
use super::country::{Country, Neutral};
use super::india::StandingOrders;
use super::map::Place;
use super::notice::{Gathering, News, Topic};
use super::tables::{Arm, Nation};
use crate::engine::{CommanderId, Roster};
use crate::prose::{count, list};

/// The most districts that a summary names.
const FEW: usize = 4;

pub const NO_REBELS: &str =
    "No rebels are out, so no orders are awaited from you until a district rises.";

#[derive(Serialize)]
pub struct View {
    pub month: u32,
    /// For the map's heading; `None` is the referee.
    #[serde(skip)]
    pub reader: Option<String>,
    /// The reader leads the rebels.
    pub native: bool,
    summary: String,
    unrest: Vec<String>,
    pub fighting: Vec<Fight>,
    events: Vec<String>,
    movements: Vec<String>,
    /// Breaches of the standing orders.
    warnings: Vec<String>,
    press: Vec<String>,
    pub columns: Vec<ColumnView>,
    pub rebellions: Vec<Rebellion>,
    pub neutrals: Vec<NeutralView>,
    fanatics: Vec<String>,
    points: BTreeMap<&'static str, u32>,
    /// The pools and the units forming, in sentences.
    depot: Vec<String>,
    forming: Vec<UnitView>,
    pub districts: Vec<DistrictView>,
    standing_orders: Vec<String>,
}

#[derive(Serialize)]
pub struct Fight {
    pub at: String,
    story: String,
}

#[derive(Serialize)]
pub struct DistrictView {
    pub name: String,
    pub tribe: String,
    pub index: u32,
    /// The percentage chance of meeting rebels on entering it next month.
    chance: u32,
    state: String,
    town: bool,
    pub fallen: bool,
    /// "Kwemba (road), Mbale and Umbosa (road)"
    neighbours: String,
}

#[derive(Serialize)]
pub struct ColumnView {
    pub name: String,
    pub at: String,
    pub men: u32,
    pub units: Vec<UnitView>,
    /// Nothing if it is the reader's own, or the enemy's.
    pub commander: Option<String>,
    order: Option<String>,
    pub track: Vec<String>,
    pub route: Vec<String>,
    /// Where it can go next, if it is one of the reader's field columns.
    neighbours: Option<String>,
}

#[derive(Serialize)]
pub struct UnitView {
    name: String,
    men: u32,
    full: u32,
    nation: Nation,
    pub arm: Arm,
    /// "Indian cavalry", and the same with its weapon if that is known.
    troops: String,
    kind: String,
}

#[derive(Serialize)]
pub struct Rebellion {
    pub name: String,
    pub at: String,
    pub warbands: u32,
    strength: String,
    pub from: Option<String>,
    /// These two are for the native player and the referee.
    kinds: Vec<String>,
    order: Option<String>,
}

#[derive(Serialize)]
pub struct NeutralView {
    pub name: String,
    pub at: String,
    bound_for: String,
    men: u32,
    units: &'static str,
}

/// What a view is made from. Whoever fills it in has already left out what is secret.
pub struct Papers<'a> {
    pub setting: &'a Setting,
    pub roster: &'a Roster,
    /// `None` is the referee.
    pub reader: Option<CommanderId>,
    pub month: u32,
    pub country: &'a Country,
    pub army: &'a Army,
    pub gatherings: &'a [Gathering],
    pub standing: &'a StandingOrders,
    pub news: &'a [News],
}

impl Papers<'_> {
    pub fn view(&self) -> View {
        let tables = &self.setting.tables;
        let on = |topic| {
            let news = self.news.iter().filter(|news| news.topic == topic);
            news.map(|news| news.text.clone()).collect()
        };
        let fighting = self.news.iter().filter_map(|news| match news.topic {
            Topic::Fight(at) => Some(Fight {
                at: self.name(at),
                story: news.text.clone(),
            }),
            _ => None,
        });
        let mut columns: Vec<_> = self.army.columns().map(|c| self.column(c)).collect();
        columns.sort_by_key(|column| column.commander.is_some());
        let pools = Nation::ALL.map(|nation| (nation.key(), self.army.points[nation as usize]));
        let fanatics = self.country.fanatics.iter();
        View {
            month: self.month,
            reader: self.reader.map(|id| self.roster[id].name.clone()),
            native: self.is_native(),
            summary: self.summary(),
            unrest: on(Topic::Unrest),
            fighting: fighting.collect(),
            events: on(Topic::Event),
            movements: on(Topic::Army),
            warnings: on(Topic::Breach),
            press: self.press().into_iter().collect(),
            columns,
            rebellions: self.rebellions(),
            neutrals: self
                .country
                .neutrals
                .iter()
                .map(|n| self.neutral(n))
                .collect(),
            fanatics: fanatics.map(|&id| tables.tribe(id).name.clone()).collect(),
            points: pools.into_iter().filter(|_| !self.is_native()).collect(),
            depot: self.depot(),
            forming: self
                .army
                .forming
                .iter()
                .map(|new| self.unit(&new.unit))
                .collect(),
            districts: self.districts(),
            standing_orders: self.standing.texts(self.setting),
        }
    }

    fn is_native(&self) -> bool {
        self.reader.is_some() && self.reader == self.setting.native
    }

    fn name(&self, place: Place) -> String {
        self.setting.map.name(place).to_owned()
    }

    fn neighbours(&self, place: Place) -> String {
        let map = &self.setting.map;
        list(map[place].borders.iter().map(|&next| {
            let road = if map.has_road(place, next) {
                " (road)"
            } else {
                ""
            };
            format!("{}{road}", map.name(next))
        }))
    }

    /// The state of the country in two sentences.
    fn summary(&self) -> String {
        let country = self.country;
        let revolts: Vec<_> = country.revolts.keys().map(|&at| self.name(at)).collect();
        let state = match revolts.len() {
            0 if self.is_native() => NO_REBELS.to_owned(),
            0 => "No district is in revolt.".to_owned(),
            1 => format!("{} is in revolt.", list(revolts)),
            2..=FEW => format!("{} are in revolt.", list(revolts)),
            many => format!("{many} districts are in revolt."),
        };
        let highest = country.indices.iter().max().copied().unwrap_or_default();
        let worst = self
            .setting
            .map
            .places()
            .filter(|&at| country.index(at) == highest);
        let worst: Vec<_> = worst.map(|at| self.name(at)).collect();
        let places = match worst.len() {
            all if all > FEW && all == country.indices.len() => "every district".to_owned(),
            ..=FEW => list(worst),
            many => format!("{many} districts"),
        };
        format!("{state} The highest rebellion index is {highest}, in {places}.")
    }

    fn press(&self) -> Option<String> {
        let places = self.setting.map.places();
        let ignored = places.filter(|&at| self.country.index(at) >= self.setting.tables.press);
        let named =
            list(ignored.map(|at| format!("{} ({})", self.name(at), self.country.index(at))));
        (!named.is_empty()).then(|| format!("The press demands an expedition to {named}."))
    }

    fn column(&self, column: &Column) -> ColumnView {
        let names = |places: &[Place]| places.iter().map(|&at| self.name(at)).collect();
        let is_another = !self.is_native() && self.reader != Some(column.commander);
        ColumnView {
            name: column.name.clone(),
            at: self.name(column.at),
            men: column.men(),
            units: column.units.iter().map(|unit| self.unit(unit)).collect(),
            commander: is_another.then(|| self.roster[column.commander].name.clone()),
            order: (!column.order.is_empty()).then(|| column.order.in_words(self.setting)),
            track: names(&column.track),
            route: names(&column.route),
            neighbours: (!is_another && !self.is_native() && column.units.len() > 1)
                .then(|| self.neighbours(column.at)),
        }
    }

    fn unit(&self, unit: &Unit) -> UnitView {
        UnitView {
            name: unit.name.clone(),
            men: unit.men,
            full: unit.full,
            nation: unit.nation,
            arm: unit.arm,
            troops: unit.troops(&self.setting.tables),
            kind: unit.kind(&self.setting.tables),
        }
    }

    fn rebellions(&self) -> Vec<Rebellion> {
        let tables = &self.setting.tables;
        let known: BTreeMap<_, _> = self.gatherings.iter().map(|own| (own.at, own)).collect();
        let revolts = self.country.revolts.iter().map(|(at, revolt)| {
            let own = known.get(at);
            let bands = own.iter().flat_map(|own| &own.bands);
            let order = own.map(|own| &own.order).filter(|order| !order.is_empty());
            Rebellion {
                name: revolt.name.clone(),
                at: self.name(*at),
                warbands: revolt.size(),
                strength: revolt.describe(tables),
                from: revolt.from.map(|from| self.name(from)),
                kinds: bands.map(|band| band.describe(tables)).collect(),
                order: order.map(|order| order.in_words(self.setting)),
            }
        });
        revolts.collect()
    }

    fn neutral(&self, neutral: &Neutral) -> NeutralView {
        NeutralView {
            name: neutral.name.clone(),
            at: self.name(neutral.at),
            bound_for: self.name(neutral.bound_for),
            men: neutral.men,
            units: if neutral.is_trekkers {
                "five units of horse"
            } else {
                "three units of foot, one of horse and a gun"
            },
        }
    }

    fn depot(&self) -> Vec<String> {
        if self.is_native() {
            return Vec::new();
        }
        let tables = &self.setting.tables;
        let pools = Nation::ALL.map(|nation| {
            let points = self.army.points[nation as usize];
            format!("{points} {}", tables.nation(nation).name)
        });
        let forming = self.army.forming.iter().map(|new| {
            let unit = &new.unit;
            let points = count(unit.wanting() * tables.cost(unit.arm), "point", "points");
            let pause = if new.is_paused {
                " It draws none until you order it raised again."
            } else {
                ""
            };
            format!(
                "Forming: {} ({}), with {} of {} men and {points} to find.{pause}",
                unit.name,
                unit.kind(tables),
                unit.men,
                unit.full
            )
        });
        let banked = format!("Points in hand: {}.", list(pools));
        std::iter::once(banked).chain(forming).collect()
    }

    fn districts(&self) -> Vec<DistrictView> {
        let (map, country) = (&self.setting.map, self.country);
        let occupied = self.army.occupied();
        let districts = map.places().map(|at| {
            let fallen = country.fallen.contains(&at);
            let (chance, state) = match (country.is_in_revolt(at), occupied.contains(&at)) {
                (true, _) => (100, Some("in revolt")),
                (_, true) => (0, Some("occupied")),
                _ => (country.chance(at), None),
            };
            let town = map[at]
                .is_town
                .then_some(if fallen { "town lost" } else { "town" });
            DistrictView {
                name: self.name(at),
                tribe: self.setting.tables.tribe(map[at].tribe).name.clone(),
                index: country.index(at),
                chance,
                state: Vec::from_iter(state.into_iter().chain(town)).join(", "),
                town: map[at].is_town,
                fallen,
                neighbours: self.neighbours(at),
            }
        });
        districts.collect()
    }
}
