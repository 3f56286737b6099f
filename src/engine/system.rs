//! A rule system's line in the registry, and the scenario keys that all systems share.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value as Json;

use super::game::Game;
use super::limits::Census;
use super::{Fault, Play, Pooling, RealDice, Seed, Staff, Umpire, rulings};
use crate::input::{
    At, KeyPath, Node, Problem, Problems, closest, did_you_mean, spaced_schema, spelling_of, yaml,
};

pub(super) const COMMON_KEYS: [&str; 5] = ["system", "name", "knowledge", "courier", "scan"];
const LONGEST_TITLE: usize = 200;
const LONGEST_COURIER: u32 = 1_000;

/// A rule system with its types put away.
#[derive(Clone, Copy)]
pub struct System {
    pub name: &'static str,
    rulings_form: &'static str,
    dice_form: &'static str,
    forces: &'static [KeyPath],
    set_up: fn(&Common, &Node) -> Result<Validated, Problems>,
    pub load: fn(Parts, Seed) -> anyhow::Result<Box<dyn Play>>,
    schemas: fn() -> [Json; 2],
}

/// A saved game, as [`Play::save_setting`] and [`Play::save`] wrote it.
pub struct Parts<'a> {
    pub setting: &'a str,
    pub lines: &'a [&'a str],
}

/// A scenario that has been validated. Any number of games can start from it.
pub struct Opening {
    pub system: System,
    pub warnings: Problems,
    start: Box<dyn Start>,
}

/// A game ready to start, and the warnings that its scenario drew.
pub(super) type Validated = (Box<dyn Start>, Problems);

pub(super) trait Start: Send + Sync {
    fn start(&self, seed: Seed, first_dice: &RealDice) -> Result<Box<dyn Play>, Fault>;
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Common {
    /// The rule system.
    system: Option<At<String>>,
    /// The campaign's title.
    pub name: Option<At<String>>,
    #[serde(default)]
    pub knowledge: Pooling,
    /// How many turns late a message between commanders arrives.
    #[serde(default)]
    pub courier: At<u32>,
    /// A picture to draw under the map, as a path from the scenario's folder.
    #[expect(dead_code, reason = "reading it is the game folder's business")]
    scan: Option<At<String>>,
}

impl System {
    pub const fn of<R: Staff>() -> Self {
        Self {
            name: R::NAME,
            rulings_form: R::RULINGS_FORM,
            dice_form: R::DICE_FORM,
            forces: R::FORCES,
            set_up: Game::<R>::set_up,
            load: |parts, seed| Ok(Box::new(Game::<R>::load(&parts, seed)?)),
            schemas: || {
                [
                    spaced_schema::<R::Scenario>(),
                    spaced_schema::<<R::Umpire as Umpire<R>>::Rulings>(),
                ]
            },
        }
    }

    /// A blank `rulings.yaml`.
    pub fn rulings_form(&self) -> String {
        format!("{}\n{}", rulings::FORM, self.rulings_form)
    }

    /// A blank `dice.yaml`.
    pub fn dice_form(&self) -> String {
        let preface = "# Real dice for this turn, by the name of the roll. Any roll left out is made for you.";
        format!("{preface}\n\n{}", self.dice_form)
    }

    pub fn scenario_schema(&self) -> Json {
        let [scenario, _] = (self.schemas)();
        joined(scenario, spaced_schema::<Common>())
    }

    pub fn rulings_schema(&self) -> Json {
        let [_, rulings] = (self.schemas)();
        joined(rulings, spaced_schema::<rulings::Common>())
    }
}

fn joined(mut own: Json, mut common: Json) -> Json {
    for part in ["properties", "$defs"] {
        if let Json::Object(shared) = common[part].take() {
            shared
                .into_iter()
                .for_each(|(key, schema)| own[part][key] = schema);
        }
    }
    own
}

impl Opening {
    /// Parses a scenario for any of `systems`.
    pub fn parse(text: &str, systems: &[System]) -> Result<Node, Problems> {
        let rolls = systems.iter().flat_map(|system| system.forces);
        let mut census = Census::new(rolls.copied().collect());
        yaml::parse_counting(text, |seen| census.count(&seen))
    }

    /// Validates a scenario under whichever of `systems` it names.
    pub fn new(mut scenario: Node, systems: &[System]) -> Result<Self, Problems> {
        let common = scenario.split_off(&COMMON_KEYS);
        common.read_and(&[], |common: Common| {
            let mut problems = common.problems();
            let Some(system) = common.system(systems, &mut problems) else {
                return Err(problems);
            };
            let set_up = (system.set_up)(&common, &scenario);
            let (start, warnings) = problems.and(set_up)?;
            Ok(Self {
                system,
                warnings,
                start,
            })
        })
    }

    /// The referee's own picture of the map, as a scenario names it.
    pub fn scan(scenario: &Node) -> Option<At<String>> {
        scenario.get("scan")?.read().ok()?
    }

    /// A new game, with its opening briefings ready. `first_dice` are those of turn 1.
    pub fn start(&self, seed: Seed, first_dice: &RealDice) -> Result<Box<dyn Play>, Fault> {
        self.start.start(seed, first_dice)
    }
}

impl Common {
    /// The system that is named or, once the slip is noted, the one most likely meant.
    fn system(&self, systems: &[System], problems: &mut Problems) -> Option<System> {
        let known: Vec<&str> = systems.iter().map(|system| system.name).collect();
        let names = || known.iter().copied();
        let Some(named) = &self.system else {
            let missing = Problem::at(1, "`system` is missing, so this is not a scenario");
            problems.push(missing.mend(format!("add `system:` and {}", did_you_mean("", names()))));
            return None;
        };
        let name = spelling_of(named, &known).or_else(|| {
            let unknown = named.problem(format!("there is no rule system called `{named}`"));
            problems.push(unknown.mend(did_you_mean(named, names())));
            closest(named, names())
        })?;
        systems.iter().find(|system| system.name == name).copied()
    }

    fn problems(&self) -> Problems {
        let title = self.name.as_ref().filter(|name| {
            name.chars().count() > LONGEST_TITLE || name.trim().contains(char::is_control)
        });
        let title = title.map(|name| {
            name.problem("this cannot be a title")
                .mend(format!("keep it to one line of {LONGEST_TITLE} characters"))
        });
        let courier = (*self.courier > LONGEST_COURIER).then(|| {
            self.courier
                .problem("the courier would never arrive")
                .mend("give a few turns")
        });
        title.into_iter().chain(courier).collect()
    }
}
