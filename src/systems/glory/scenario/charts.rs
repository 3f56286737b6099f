//! The charts as a scenario writes them, laid over the printed ones.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::engine::Table;
use crate::input::{At, Named, Problem, Problems, fold, yaml};
use crate::systems::glory::calendar::{Calendar, Climate, Season, Weather};
use crate::systems::glory::men::Status;
use crate::systems::glory::mission::{Cargo, Mission};
use crate::systems::glory::score::{Deed, Worth};
use crate::systems::glory::tables::{
    Activity, Decision, Event, Muster, Numbers, Prognosis, Seasonal, Tables, Termination,
};

const PRINTED: &str = include_str!("../../../../scenarios/glory/tables.yaml");
const LONGEST_TOUR: u16 = 520;

type Rows<T> = Option<At<Named<T>>>;
type BySeason<T> = BTreeMap<Season, At<Named<T>>>;

/// Each chart given here takes the place of the printed one.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Charts {
    /// The last week of each of the twelve months, from March.
    calendar: Option<At<Vec<u16>>>,
    /// By climate, then season; one die.
    weather: BTreeMap<Climate, BySeason<Weather>>,
    /// One die a month.
    garrison_activity: Rows<Event>,
    /// One die, when garrison activity calls for it.
    significant_events: Rows<Event>,
    /// One die a man: whether the blast catches him.
    explosion: Rows<bool>,
    /// One die for each man caught.
    explosion_injury: Rows<Status>,
    /// By season; one die.
    hostile_activity: BySeason<Activity>,
    /// What each level of activity raises.
    hostile_strength: BTreeMap<Activity, Muster>,
    /// One ten-sided die, giving a percentage.
    presence: Rows<u8>,
    /// Two dice.
    missions: Rows<Mission>,
    /// One die.
    cargo: Rows<Cargo>,
    /// Rolls from 1 to 7, giving `disabled`, `dies` or a number of months.
    #[schemars(with = "Rows<crate::input::Either<u8, String>>")]
    serious_injury: Rows<At<String>>,
    /// One die.
    termination: Rows<Termination>,
    /// What each deed is worth to each side.
    points: BTreeMap<Deed, Worth>,
    /// The figures that are in no chart.
    numbers: At<Figures>,
    /// Two dice, for a battle that is not fought on the table.
    settlement: Rows<Decision>,
    /// One die for each man hit in such a battle.
    wounds: Rows<Status>,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
struct Figures {
    detail: Option<u8>,
    smallest_patrol: Option<u8>,
    largest_patrol: Option<u8>,
    reduced_below: Option<u16>,
    confined_below: Option<u16>,
    siege_weeks: Option<u8>,
    escort_wagons: Option<u8>,
    rescue_wagons: Option<u8>,
    soldier: Option<u8>,
    gun: Option<u8>,
    walls: Option<u8>,
}

#[derive(Deserialize)]
struct Printed {
    tables: Charts,
}

impl Charts {
    pub fn over_the_printed(mut self, climate: Climate) -> Result<Tables, Problems> {
        let Printed {
            tables: mut printed,
        } = yaml::read(PRINTED)?;
        let mut problems = Problems::default();
        let p = &mut problems;
        let weather = laid_over(
            printed.weather.remove(&climate).unwrap_or_default(),
            self.weather.remove(&climate).unwrap_or_default(),
        );
        for rows in self.weather.into_values().flat_map(BTreeMap::into_values) {
            table(p, Some(rows), 1..=6);
        }
        let presence = self.presence.or(printed.presence);
        let too_many = presence
            .iter()
            .flat_map(|rows| rows.iter())
            .filter(|(_, share)| *share > 100);
        p.extend(too_many.map(|(roll, _)| {
            roll.problem("more men are present than there are")
                .mend("give a percentage, up to 100")
        }));
        let injuries = self
            .serious_injury
            .or(printed.serious_injury)
            .map(|rows| prognoses(p, rows));
        let calendar = self
            .calendar
            .or(printed.calendar)
            .and_then(|ends| p.note(calendar(&ends)));
        let numbers = numbers(p, &self.numbers, &printed.numbers);
        let weather = seasonal(p, weather);
        let garrison_activity = table(
            p,
            self.garrison_activity.or(printed.garrison_activity),
            1..=6,
        );
        let significant_events = table(
            p,
            self.significant_events.or(printed.significant_events),
            1..=6,
        );
        let explosion = table(p, self.explosion.or(printed.explosion), 1..=6);
        let explosion_injury = table(p, self.explosion_injury.or(printed.explosion_injury), 1..=6);
        let hostile_activity = seasonal(
            p,
            laid_over(printed.hostile_activity, self.hostile_activity),
        );
        let presence = table(p, presence, 1..=10);
        let missions = table(p, self.missions.or(printed.missions), 2..=12);
        let cargo = table(p, self.cargo.or(printed.cargo), 1..=6);
        let serious_injury = table(p, injuries, 1..=7);
        let termination = table(p, self.termination.or(printed.termination), 1..=6);
        let settlement = table(p, self.settlement.or(printed.settlement), 2..=12);
        let wounds = table(p, self.wounds.or(printed.wounds), 1..=6);
        let tables = || {
            Some(Tables {
                calendar: calendar?,
                weather: weather?,
                garrison_activity: garrison_activity?,
                significant_events: significant_events?,
                explosion: explosion?,
                explosion_injury: explosion_injury?,
                hostile_activity: hostile_activity?,
                hostile_strength: laid_over(printed.hostile_strength, self.hostile_strength),
                presence: presence?,
                missions: missions?,
                cargo: cargo?,
                serious_injury: serious_injury?,
                termination: termination?,
                points: laid_over(printed.points, self.points),
                numbers: numbers?,
                settlement: settlement?,
                wounds: wounds?,
            })
        };
        problems
            .or(tables())?
            .ok_or_else(|| Problem::new("a chart is missing").into())
    }
}

fn laid_over<K: Ord, V>(mut printed: BTreeMap<K, V>, own: BTreeMap<K, V>) -> BTreeMap<K, V> {
    printed.extend(own);
    printed
}

fn table<T>(
    problems: &mut Problems,
    rows: Rows<T>,
    rolls: RangeInclusive<i32>,
) -> Option<Table<T>> {
    problems.note(Table::new(rows?, rolls))
}

fn seasonal<T>(problems: &mut Problems, mut rows: BySeason<T>) -> Option<Seasonal<T>> {
    let [spring, summer, fall, winter] =
        Season::ALL.map(|season| table(problems, rows.remove(&season), 1..=6));
    Some(Seasonal([spring?, summer?, fall?, winter?]))
}

fn prognoses(problems: &mut Problems, rows: At<Named<At<String>>>) -> At<Named<Prognosis>> {
    let mut read = |written: At<String>| match fold(&written).as_str() {
        "disabled" => Prognosis::Disabled,
        "dies" => Prognosis::Dies,
        months => {
            let months = months
                .trim_end_matches("months")
                .trim_end_matches("month")
                .trim()
                .parse();
            let unclear = |_| {
                written
                    .problem(format!("`{written}` is not what becomes of a wounded man"))
                    .mend("write `disabled`, `dies` or a number of months")
            };
            problems
                .note(months.map_err(unclear))
                .map_or(Prognosis::Dies, Prognosis::Months)
        }
    };
    At {
        line: rows.line,
        value: Named(
            rows.value
                .into_iter()
                .map(|(roll, result)| (roll, read(result)))
                .collect(),
        ),
    }
}

fn calendar(ends: &At<Vec<u16>>) -> Result<Calendar, Problem> {
    let rises =
        ends.is_sorted_by(|a, b| a < b) && ends.iter().all(|end| (1..=LONGEST_TOUR).contains(end));
    let months = <[u16; 12]>::try_from(ends.as_slice())
        .ok()
        .filter(|_| rises);
    months
        .map(|ends| Calendar(ends.map(u32::from)))
        .ok_or_else(|| {
            ends.problem("this is not a calendar").mend(format!(
                "list the last week of each of twelve months, each later than the one before, \
                 from 1 to {LONGEST_TOUR}"
            ))
        })
}

fn numbers(problems: &mut Problems, own: &At<Figures>, printed: &Figures) -> Option<Numbers> {
    let numbers = Numbers {
        detail: own.detail.or(printed.detail)?,
        smallest_patrol: own.smallest_patrol.or(printed.smallest_patrol)?,
        largest_patrol: own.largest_patrol.or(printed.largest_patrol)?,
        reduced_below: own.reduced_below.or(printed.reduced_below)?,
        confined_below: own.confined_below.or(printed.confined_below)?,
        siege_weeks: own.siege_weeks.or(printed.siege_weeks)?,
        escort_wagons: own.escort_wagons.or(printed.escort_wagons)?,
        rescue_wagons: own.rescue_wagons.or(printed.rescue_wagons)?,
        soldier: own.soldier.or(printed.soldier)?,
        gun: own.gun.or(printed.gun)?,
        walls: own.walls.or(printed.walls)?,
    };
    if !(1..=numbers.largest_patrol).contains(&numbers.smallest_patrol) {
        problems.push(
            own.problem("no patrol could be of these sizes")
                .mend("make `smallest patrol` at least 1, and no more than `largest patrol`"),
        );
    }
    if numbers.siege_weeks == 0 {
        problems.push(
            own.problem("a siege cannot take no time")
                .mend("make `siege weeks` at least 1"),
        );
    }
    Some(numbers)
}
