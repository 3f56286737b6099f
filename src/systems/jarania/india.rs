//! The standing orders from India. A breach brings a warning and nothing worse.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Setting;
use super::army::{Army, Column, Unit};
use super::map::{Map, Place};
use super::tables::{Arm, Nation};
use crate::engine::CommanderId;
use crate::input::{At, Either, Problem, Problems, did_you_mean, fold};
use crate::prose::{count, list};

/// The orders in force, by folded name.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct StandingOrders(BTreeMap<String, Standing>);

#[derive(Clone, Serialize, Deserialize)]
enum Standing {
    /// So many full British units in the capital.
    Capital(u32),
    /// So many of the ruler's units in each home town.
    Towns(u32),
    /// No standing still for so many months outside the home districts.
    Garrisons(u32),
    FieldForce,
    /// No fewer than so many units together.
    Alone(u32),
    Special {
        text: String,
        occupy: Vec<Place>,
        avoid: Vec<Place>,
        from: u32,
    },
}

/// `withdrawn`, `in force`, the words of a new order, or its terms.
pub type Written = Either<String, Terms>;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Terms {
    /// For `capital`, `towns` and `alone`: how many units.
    units: Option<At<u32>>,
    /// For `garrisons`: how many turns standing still make one.
    turns: Option<At<u32>>,
    /// The words of an order of your own.
    text: Option<String>,
    /// Districts that must have troops in them.
    occupy: Vec<At<String>>,
    /// Districts that must not.
    avoid: Vec<At<String>>,
    /// The first turn at whose end it is checked.
    by: Option<u32>,
}

#[derive(PartialEq)]
pub struct Breach {
    /// The commander whose column is at fault, unless it is the army as a whole.
    pub commander: Option<CommanderId>,
    pub text: String,
}

const PRINTED: [(&str, Standing); 5] = [
    ("capital", Standing::Capital(1)),
    ("towns", Standing::Towns(1)),
    ("garrisons", Standing::Garrisons(2)),
    ("field force", Standing::FieldForce),
    ("alone", Standing::Alone(2)),
];

impl StandingOrders {
    pub fn printed() -> Self {
        Self(PRINTED.map(|(name, order)| (name.to_owned(), order)).into())
    }

    /// Issues, changes or withdraws one order, and says so.
    pub fn amend(
        &mut self,
        name: &At<String>,
        written: Written,
        setting: &Setting,
    ) -> Result<String, Problems> {
        let key = fold(name).replace(['_', '-'], " ");
        let printed = PRINTED.into_iter().find(|(own, _)| *own == key);
        let terms = match written {
            Either::Long(terms) => terms,
            Either::Short(word) => match fold(&word).as_str() {
                "withdrawn" | "withdraw" | "false" | "no" | "off" => {
                    let gone = self.0.remove(&key).ok_or_else(|| self.unknown(name))?;
                    return Ok(format!(
                        "India withdraws this order: {}",
                        gone.text(setting)
                    ));
                }
                "in force" | "true" | "yes" | "on" => Terms::default(),
                _ => Terms {
                    text: Some(word),
                    ..Terms::default()
                },
            },
        };
        let order = match printed {
            Some((_, order)) => order.changed(name, terms)?,
            None => Standing::special(name, terms, &setting.map)?,
        };
        let said = format!("India orders: {}", order.text(setting));
        self.0.insert(key, order);
        Ok(said)
    }

    fn unknown(&self, name: &At<String>) -> Problem {
        name.problem(format!("no standing order called `{name}` is in force"))
            .mend(did_you_mean(name, self.0.keys().map(String::as_str)))
    }

    pub fn texts(&self, setting: &Setting) -> Vec<String> {
        self.0.values().map(|order| order.text(setting)).collect()
    }

    /// What is amiss with the army as it stands at the end of `month`.
    pub fn breaches(&self, army: &Army, setting: &Setting, month: u32) -> Vec<Breach> {
        let mut posts = Posts::new();
        for column in army.columns() {
            posts.entry(column.at).or_default().push(column);
        }
        let inspection = Inspection { posts, setting };
        let orders = self.0.values();
        orders
            .flat_map(|order| inspection.against(order, month))
            .collect()
    }
}

impl Standing {
    fn changed(self, name: &At<String>, terms: Terms) -> Result<Self, Problems> {
        let mut problems = Problems::default();
        let is_special = terms.text.is_some()
            || terms.by.is_some()
            || !(terms.occupy.is_empty() && terms.avoid.is_empty());
        let mut number = |number: At<u32>| number.clamped(1..=1_000, &mut problems);
        let changed = match (self, terms.units, terms.turns) {
            _ if is_special => None,
            (order, None, None) => Some(order),
            (Self::Capital(_), Some(units), None) => Some(Self::Capital(number(units))),
            (Self::Towns(_), Some(units), None) => Some(Self::Towns(number(units))),
            (Self::Alone(_), Some(units), None) => Some(Self::Alone(number(units))),
            (Self::Garrisons(_), None, Some(turns)) => Some(Self::Garrisons(number(turns))),
            _ => None,
        };
        problems.or(changed.ok_or_else(|| {
            let mend = "write `withdrawn` or `in force`; give `units` for `capital`, `towns` and \
                        `alone`, or `turns` for `garrisons`; or give a new order its own name";
            name.problem(format!("the order `{name}` cannot be changed in that way"))
                .mend(mend)
        })?)
    }

    fn special(name: &At<String>, terms: Terms, map: &Map) -> Result<Self, Problems> {
        let mut problems = Problems::default();
        let is_empty = terms.text.is_none() && terms.occupy.is_empty() && terms.avoid.is_empty();
        if is_empty || terms.units.or(terms.turns).is_some() {
            let printed = did_you_mean(name, PRINTED.map(|(name, _)| name));
            let cause = name.problem(format!("`{name}` is not one of the printed orders"));
            problems.push(cause.mend(format!(
                "{printed} (a new order takes `text`, `occupy`, `avoid` and `by`)"
            )));
        }
        let [occupy, avoid] = [terms.occupy, terms.avoid].map(|names| -> Vec<Place> {
            let found = names.iter().map(|name| problems.note(map.require(name)));
            found.flatten().collect()
        });
        let demand = |verb: &str, places: &[Place]| {
            let names = list(places.iter().map(|&place| map.name(place)));
            let by = terms
                .by
                .map_or(String::new(), |by| format!(" by month {by}"));
            (!places.is_empty()).then(|| format!("{verb} {names}{by}."))
        };
        let demands = [demand("Occupy", &occupy), demand("Be clear of", &avoid)];
        let sentences: Vec<_> = [terms.text].into_iter().chain(demands).flatten().collect();
        problems.or(Self::Special {
            text: sentences.join(" "),
            occupy,
            avoid,
            from: terms.by.unwrap_or_default(),
        })
    }

    fn text(&self, setting: &Setting) -> String {
        let (map, ruler) = (&setting.map, &setting.ruler);
        let home = &setting.tables.tribe(map[map.capital].tribe).name;
        let british = &setting.tables.nation(Nation::British).name;
        match self {
            Self::Capital(units) => format!(
                "Keep {units} full {british} {} in {}.",
                if *units == 1 { "unit" } else { "units" },
                map.name(map.capital)
            ),
            Self::Towns(units) => format!(
                "Keep {} of the {ruler}'s in every {home} town.",
                count(*units, "unit", "units")
            ),
            Self::Garrisons(months) => format!(
                "Do not stand for {} outside {home} country.",
                count(*months, "month", "months")
            ),
            Self::FieldForce => "Keep up a field force of all three arms.".to_owned(),
            Self::Alone(2) => "Send no unit out by itself.".to_owned(),
            Self::Alone(units) => format!("Send out no fewer than {units} units together."),
            Self::Special { text, .. } => text.clone(),
        }
    }
}

type Posts<'a> = BTreeMap<Place, Vec<&'a Column>>;

struct Inspection<'a> {
    posts: Posts<'a>,
    setting: &'a Setting,
}

impl Inspection<'_> {
    fn against(&self, order: &Standing, month: u32) -> Vec<Breach> {
        let (map, ruler) = (&self.setting.map, &self.setting.ruler);
        let of_all = |text| Breach {
            commander: None,
            text,
        };
        let lacks = |place, wanted: u32, counts: fn(&Unit) -> bool| {
            self.units(place).filter(|unit| counts(unit)).count() < wanted as usize
        };
        match order {
            Standing::Capital(units) => {
                let is_fit = |unit: &Unit| unit.nation == Nation::British && unit.wanting() == 0;
                let british = &self.setting.tables.nation(Nation::British).name;
                let short = lacks(map.capital, *units, is_fit).then(|| match units {
                    1 => format!("no full {british} unit"),
                    _ => format!("fewer than {units} full {british} units"),
                });
                let capital = map.name(map.capital);
                Vec::from_iter(short.map(|short| of_all(format!("{capital} has {short}."))))
            }
            Standing::Towns(units) => {
                let towns = map
                    .places()
                    .filter(|&at| map[at].is_town && map.is_home(at));
                let bare = towns.filter(|&at| lacks(at, *units, |u| u.nation == Nation::Jaranian));
                bare.map(|at| of_all(format!("{} lacks its {ruler}'s garrison.", map.name(at))))
                    .collect()
            }
            Standing::Garrisons(months) => self.of_columns(|column| {
                (column.still >= *months && !map.is_home(column.at)).then(|| {
                    let tribe = &self.setting.tables.tribe(map[column.at].tribe).name;
                    let stood = count(column.still, "month", "months");
                    let place = map.name(column.at);
                    format!("a garrison in {tribe} lands, after {stood} in {place}")
                })
            }),
            Standing::FieldForce if self.posts.keys().any(|&at| self.has_all_arms(at)) => vec![],
            Standing::FieldForce => {
                let text = "there is no field force that combines foot, horse and guns.";
                vec![of_all(text.to_owned())]
            }
            Standing::Alone(units) => self.too_few(*units),
            Standing::Special { from, .. } if month < *from => Vec::new(),
            Standing::Special { occupy, avoid, .. } => {
                let empty = occupy.iter().filter(|at| !self.posts.contains_key(at));
                let empty = empty.map(|&at| of_all(format!("{} is not occupied.", map.name(at))));
                let trespass = self.of_columns(|column| {
                    let mut entered = column.track.iter().skip(1).chain([&column.at]);
                    let at = entered.find(|at| avoid.contains(at))?;
                    Some(format!(
                        "troops in {}, which is forbidden ground",
                        map.name(*at)
                    ))
                });
                empty.chain(trespass).collect()
            }
        }
    }

    /// Units keep company if they made the same march, or stand in the same district.
    fn too_few(&self, wanted: u32) -> Vec<Breach> {
        let map = &self.setting.map;
        let mut company: BTreeMap<(Place, &[Place]), usize> = BTreeMap::new();
        for column in self.posts.values().flatten() {
            *company.entry((column.at, &[])).or_default() += column.units.len();
            if !column.track.is_empty() {
                *company.entry((column.at, &column.track)).or_default() += column.units.len();
            }
        }
        self.of_columns(|column| {
            let district = &map[column.at];
            let units = *company.get(&(column.at, column.track.as_slice()))?;
            let is_garrison = (district.is_town || district.is_fort)
                && (column.track.is_empty() || column.is_repulsed);
            (units < wanted as usize && !is_garrison).then(|| match units {
                1 => format!("a single unit sent alone, in {}", district.name),
                _ => format!("only {units} units sent out, in {}", district.name),
            })
        })
    }

    fn of_columns(&self, fault: impl Fn(&Column) -> Option<String>) -> Vec<Breach> {
        let breach = |column: &&Column| {
            Some(Breach {
                text: format!("{} ({}).", fault(column)?, column.name),
                commander: Some(column.commander),
            })
        };
        self.posts.values().flatten().filter_map(breach).collect()
    }

    fn units(&self, place: Place) -> impl Iterator<Item = &Unit> {
        let columns = self.posts.get(&place).into_iter().flatten();
        columns.flat_map(|column| &column.units)
    }

    fn has_all_arms(&self, place: Place) -> bool {
        let has = |arm: fn(Arm) -> bool| self.units(place).any(|unit| arm(unit.arm));
        has(|arm| arm == Arm::Infantry) && has(|arm| arm == Arm::Cavalry) && has(Arm::is_guns)
    }
}
