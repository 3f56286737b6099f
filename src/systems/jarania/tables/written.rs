//! Tables as a scenario writes them, laid over the bundled ones entry by entry.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Arm, Contingent, Event, Fortune, Land, Levy, Share, Situation, Stir, Tables, Tribe, TribeId,
    Warband,
};
use crate::engine::Table;
use crate::input::{At, Either, Named, Problem, Problems, fold, yaml};

const BUNDLED: &str = include_str!("../../../../scenarios/jarania/tables.yaml");

type Rows<T> = Option<At<Named<T>>>;
type Number = Option<At<u32>>;

/// A scenario's house rules, or the bundled rules that they change.
#[derive(Deserialize)]
pub struct House {
    pub tribes: Named<WrittenTribe>,
    pub nations: Nations,
    pub tables: WrittenTables,
}

#[derive(Default, Deserialize, JsonSchema)]
pub struct WrittenTribe {
    /// As it reads in "3 Jafrayni warbands".
    name: Option<String>,
    /// Other spellings of its key.
    #[serde(default)]
    also: Vec<String>,
    /// Its troop class on the table.
    class: Option<String>,
    /// The ground of its districts, unless they say otherwise.
    terrain: Option<Land>,
    /// A d20 table of kinds of warband.
    warbands: Rows<Either<String, Warband>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Nations {
    british: WrittenNation,
    indian: WrittenNation,
    jaranian: WrittenNation,
}

#[derive(Default, Deserialize, JsonSchema)]
struct WrittenNation {
    /// What dispatches call it.
    name: Option<String>,
    /// Its troop class on the table.
    class: Option<String>,
    /// How many d6 of points arrive each turn.
    dice: Number,
    /// How many warbands a full unit matches in a battle settled by dice.
    worth: Number,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct WrittenTables {
    /// Random events, by d20.
    events: Rows<Event>,
    /// The unit raised on a 20, by d20.
    raised: Rows<Levy>,
    /// The tactical situation, by d20.
    situation: Rows<Situation>,
    /// A fight with one warband, by d6.
    skirmish: Rows<WrittenFortune>,
    /// A battle settled by dice, by 2d6.
    battle: Rows<WrittenFortune>,
    /// Whether rebels march, by d6.
    #[serde(rename = "rebel move")]
    rebel_move: Rows<Stir>,
    /// The men in a full unit or warband.
    strength: ByArm,
    /// The points that one man costs.
    cost: ByArm,
    index: IndexRates,
    casualties: CasualtyRates,
}

#[derive(Deserialize, JsonSchema)]
struct WrittenFortune {
    result: Issue,
    /// The percentage of the men who are hit.
    #[serde(default)]
    casualties: At<u32>,
    #[serde(default, rename = "irregulars run")]
    irregulars_run: bool,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Issue {
    Victory,
    Repulsed,
}

#[derive(Default, Deserialize, JsonSchema)]
struct ByArm {
    infantry: Number,
    cavalry: Number,
    artillery: Number,
    gatling: Number,
}

#[derive(Default, Deserialize, JsonSchema)]
struct IndexRates {
    /// A district's index unless it gives its own.
    start: Number,
    /// What an empty district gains each turn.
    rise: Number,
    /// The index at which the press makes its demand.
    press: Number,
    /// What pestilence takes off.
    pestilence: Number,
}

/// Each is a fraction, such as `2/3`.
#[derive(Default, Deserialize, JsonSchema)]
struct CasualtyRates {
    dead: Option<At<String>>,
    #[serde(rename = "return if held")]
    return_if_held: Option<At<String>>,
    #[serde(rename = "return if lost")]
    return_if_lost: Option<At<String>>,
}

/// Puts each house rule in the place of the bundled one. A faulty one is noted and passed over,
/// so that the rest of the scenario can still be checked.
struct Overlay<'a>(&'a mut Problems);

impl House {
    pub fn tables(self, problems: &mut Problems) -> Option<Tables> {
        let bundled: Self = problems.note(yaml::read(BUNDLED))?;
        let mut lay = Overlay(problems);
        let tribes = lay.tribes(self.tribes, bundled.tribes);
        let is_pirates = |tribe: &Tribe| tribe.spellings.iter().any(|key| key == "pirates");
        let (own, base) = (self.tables, bundled.tables);
        let (hits, base_hits) = (own.casualties, base.casualties);
        Some(Tables {
            pirates: TribeId(tribes.iter().position(is_pirates)?),
            tribes,
            nations: [
                lay.nation(self.nations.british, bundled.nations.british)?,
                lay.nation(self.nations.indian, bundled.nations.indian)?,
                lay.nation(self.nations.jaranian, bundled.nations.jaranian)?,
            ],
            events: lay.table([own.events, base.events], 1..=20)?,
            raised: lay.table([own.raised, base.raised], 1..=20)?,
            situation: lay.table([own.situation, base.situation], 1..=20)?,
            skirmish: lay.fortunes([own.skirmish, base.skirmish], 1..=6)?,
            battle: lay.fortunes([own.battle, base.battle], 2..=12)?,
            rebel_move: lay.table([own.rebel_move, base.rebel_move], 1..=6)?,
            strength: lay.by_arm(&own.strength, &base.strength),
            cost: lay.by_arm(&own.cost, &base.cost),
            opening_index: lay.number(own.index.start.or(base.index.start), 0..=1_000),
            rise: lay.number(own.index.rise.or(base.index.rise), 0..=20),
            press: lay.number(own.index.press.or(base.index.press), 1..=1_000),
            pestilence: lay.number(own.index.pestilence.or(base.index.pestilence), 0..=1_000),
            dead: lay.share([hits.dead, base_hits.dead])?,
            return_if_held: lay.share([hits.return_if_held, base_hits.return_if_held])?,
            return_if_lost: lay.share([hits.return_if_lost, base_hits.return_if_lost])?,
        })
    }
}

impl Overlay<'_> {
    fn table<T>(&mut self, rows: [Rows<T>; 2], rolls: RangeInclusive<i32>) -> Option<Table<T>> {
        let mut written = rows.into_iter().flatten();
        written.find_map(|rows| self.0.note(Table::new(rows, rolls.clone())))
    }

    fn fortunes(
        &mut self,
        rows: [Rows<WrittenFortune>; 2],
        rolls: RangeInclusive<i32>,
    ) -> Option<Table<Fortune>> {
        let rows = rows.map(|rows| {
            each_row(rows, |row| Fortune {
                is_victory: row.result == Issue::Victory,
                casualties: Share::percent(row.casualties.clamped(0..=100, self.0)),
                irregulars_run: row.irregulars_run,
            })
        });
        self.table(rows, rolls)
    }

    fn number(&mut self, number: Number, range: RangeInclusive<u32>) -> u32 {
        number.unwrap_or_default().clamped(range, self.0)
    }

    fn by_arm(&mut self, own: &ByArm, base: &ByArm) -> [u32; 4] {
        let all = |by: &ByArm| [by.infantry, by.cavalry, by.artillery, by.gatling];
        let (own, base) = (all(own), all(base));
        std::array::from_fn(|arm| self.number(own[arm].or(base[arm]), 1..=1_000))
    }

    fn share(&mut self, written: [Option<At<String>>; 2]) -> Option<Share> {
        let mut written = written.into_iter().flatten();
        written.find_map(|text| self.0.note(fraction(&text)))
    }

    fn nation(&mut self, own: WrittenNation, base: WrittenNation) -> Option<Contingent> {
        Some(Contingent {
            name: own.name.or(base.name)?,
            class: own.class.or(base.class)?,
            dice: self.number(own.dice.or(base.dice), 0..=100),
            worth: self.number(own.worth.or(base.worth), 1..=100),
        })
    }

    fn tribes(&mut self, own: Named<WrittenTribe>, base: Named<WrittenTribe>) -> Vec<Tribe> {
        let mut both: BTreeMap<String, (At<String>, [WrittenTribe; 2])> = BTreeMap::new();
        let mut keys = BTreeMap::new();
        for (key, tribe) in base {
            keys.extend(tribe.also.iter().map(|also| (fold(also), fold(&key))));
            both.insert(fold(&key), (key, [WrittenTribe::default(), tribe]));
        }
        for (key, tribe) in own {
            let folded = keys.get(&fold(&key)).cloned().unwrap_or(fold(&key));
            both.entry(folded).or_insert((key, Default::default())).1[0] = tribe;
        }
        let tribes = both.into_values();
        tribes
            .filter_map(|(key, [own, base])| self.tribe(&key, own, base))
            .collect()
    }

    fn tribe(&mut self, key: &At<String>, own: WrittenTribe, base: WrittenTribe) -> Option<Tribe> {
        if own.warbands.is_none() && base.warbands.is_none() {
            let cause = key.problem(format!("the tribe `{key}` has no table of warbands"));
            self.0
                .push(cause.mend("add `warbands:`, with rows such as `1-20: spears`"));
        }
        let rows = [own.warbands, base.warbands].map(|rows| {
            each_row(rows, |row| match row {
                Either::Long(warband) => warband,
                Either::Short(name) => Warband {
                    name,
                    arm: Arm::Infantry,
                },
            })
        });
        let name = own.name.or(base.name);
        let name = name.unwrap_or_else(|| crate::prose::capitalised(key));
        let spellings = [&key.value, &name].into_iter();
        Some(Tribe {
            spellings: (spellings.chain(&own.also).chain(&base.also))
                .map(|spelling| fold(spelling))
                .unique()
                .collect(),
            class: own.class.or(base.class).unwrap_or_else(|| name.clone()),
            name,
            terrain: own.terrain.or(base.terrain).unwrap_or_default(),
            warbands: self.table(rows, 1..=20).or_else(stand_in)?,
        })
    }
}

/// Keeps a tribe with a faulty table on the list, lest each of its districts be blamed too.
fn stand_in() -> Option<Table<Warband>> {
    Table::new(yaml::read("1: {name: none}").ok()?, 1..=1).ok()
}

fn each_row<T, U>(rows: Rows<T>, mut change: impl FnMut(T) -> U) -> Rows<U> {
    let At { line, value } = rows?;
    let changed = value.into_iter().map(|(key, row)| (key, change(row)));
    Some(At {
        line,
        value: Named(changed.collect()),
    })
}

fn fraction(text: &At<String>) -> Result<Share, Problem> {
    let (part, whole) = text.split_once('/').unwrap_or((text, "1"));
    match (part.trim().parse(), whole.trim().parse()) {
        (Ok(part), Ok(whole @ 1..=1_000)) if part <= whole => Ok(Share(part, whole)),
        _ => Err(text
            .problem(format!("`{text}` is not a fraction from 0 to 1"))
            .mend("write it like `2/3`")),
    }
}
