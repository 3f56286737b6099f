//! The scenario file, and its validation.

mod forces;
mod ground;

use schemars::JsonSchema;
use serde::Deserialize;

pub use forces::{Force, MOST_LOOT, firm_ground};

use super::ChosenMen;
use super::detachment::Detachment;
use super::setting::{Camp, Setting, Side};
use super::tables::{Rates, Sight, Tables, Toll, Written};
use super::umpire::World;
use crate::board::{Board, Topology};
use crate::engine::{MAX_FORCES, Roster, SetUp, check_side, too_many_forces};
use crate::input::{At, Either, Named, Problem, Problems, did_you_mean, fold};
use crate::orders::check_name;

const MOST_DAYS: u32 = 10_000;
const USUAL_LOOTER: &str = "french";
const USUAL_DEFENDER: &str = "british";

#[derive(Deserialize, JsonSchema)]
pub struct Scenario {
    /// How many days the campaign lasts.
    days: At<u32>,
    /// A line of characters for each row: `.` open, `T` trees, `^` hill, `F` farm, `V` village,
    /// `%` swamp, `~` stream, `-` creek, `=` bridge or ford.
    map: At<String>,
    /// Each road as squares joined by straight or diagonal runs, such as `A6 F6 H8`.
    #[serde(default)]
    roads: Vec<At<String>>,
    /// Named squares, for orders and for placing the sound of battle.
    #[serde(default)]
    places: Named<Either<At<String>, ground::Place>>,
    /// Names that are only lettered on the map, such as a stream's, each with a square.
    #[serde(default)]
    features: Named<At<String>>,
    /// The two sides, by name.
    sides: At<Named<Option<Army>>>,
    /// The side that loots, if it is not `french`.
    #[serde(alias = "loots")]
    looter: Option<At<String>>,
    /// House rule: steps a move for any arm, or for wagons.
    #[serde(default)]
    rates: Rates,
    /// House rule: how far an observer sees.
    #[serde(default)]
    sight: Sight,
    /// House rule: each verdict, by the least points delivered that earn it.
    victory: Option<At<Named<String>>>,
    /// House rule: the tabletop turns that a battle settled by dice lasts.
    battle_turns: Option<At<u32>>,
    /// House rule: the dice table, by the difference between the scores, from 0 to 8.
    battle: Option<At<Named<Toll>>>,
}

#[derive(Default, Deserialize, JsonSchema)]
struct Army {
    /// Where its forces come on and its loot goes off, each with a square.
    #[serde(default)]
    entries: Named<At<String>>,
    /// Its detachments, by name.
    #[serde(default)]
    detachments: Named<Force>,
    /// Commanders who start with no detachment.
    #[serde(default)]
    commanders: Vec<At<String>>,
}

/// The looter's army, then the defender's. A side that the file leaves out has a name alone.
type Armies = [(At<String>, Option<Army>); 2];

impl Scenario {
    pub fn set_up(self) -> Result<SetUp<ChosenMen>, Problems> {
        let mut problems = Problems::default();
        let days = problems
            .note(self.days.within(1..=MOST_DAYS))
            .unwrap_or(MOST_DAYS);
        let armies = armies(self.sides, self.looter, &mut problems);
        let roster = roster(&armies, &mut problems);
        let house = Written {
            rates: self.rates,
            sight: self.sight,
            victory: self.victory,
            battle_turns: self.battle_turns,
            battle: self.battle,
        };
        let tables = problems.note(Tables::new(house, &armies[0].0, &armies[1].0));
        let mut board = Board::parse(&self.map, Topology::Eight, &mut problems);
        let mut warnings = Problems::default();
        if let Some(board) = &mut board {
            warnings = ground::lay_roads(board, &self.roads, &mut problems);
        }
        // What can be checked without a sound map still is.
        let mut survey = ground::Survey::new(board.as_ref(), &mut problems);
        let (places, loot) = survey.places(&self.places);
        let features = survey.features(&self.features);
        let camps = armies.each_ref().map(|(name, army)| Camp {
            name: name.trim().to_owned(),
            entries: army
                .as_ref()
                .map(|army| survey.entries(&army.entries, &places))
                .unwrap_or_default(),
        });
        let named = [&places, &camps[0].entries, &camps[1].entries];
        let locate = |at: &_| Some(firm_ground(board.as_ref()?, at, &named));
        let mut detachments = Vec::new();
        for (side, name, force) in forces(&armies) {
            let commander = roster
                .as_ref()
                .and_then(|roster| roster.find(force.commander(side).value));
            let commander = commander.unwrap_or_default();
            detachments.extend(problems.note(force.muster(name, commander, locate, days)));
            problems.extend(force.orders.as_ref().map(|orders| {
                orders
                    .problem("a scenario gives no orders")
                    .mend("leave them to the player")
            }));
        }
        let (Some(board), Some(roster), Some(tables)) = (board, roster, tables) else {
            return Err(problems);
        };
        let side_of = |id| {
            if roster[id].side == camps[0].name {
                Side::Looter
            } else {
                Side::Defender
            }
        };
        let allegiances = roster.ids().map(side_of).collect();
        let setting = Setting {
            board,
            places,
            features,
            loot,
            days,
            tables,
            camps,
            allegiances,
            derived: Default::default(),
        };
        problems.or(())?;
        warnings.extend(ground::idle_loot(&setting, &self.places, &detachments));
        warnings.extend(stranded(&armies));
        Ok(SetUp {
            umpire: World::new(detachments),
            setting,
            roster,
            warnings,
        })
    }
}

fn armies(
    sides: At<Named<Option<Army>>>,
    looter: Option<At<String>>,
    problems: &mut Problems,
) -> Armies {
    let line = sides.line;
    let mut sides: Vec<_> = sides
        .value
        .into_iter()
        .map(|(name, army)| (name, Some(army.unwrap_or_default())))
        .collect();
    for (name, _) in sides.drain(sides.len().min(2)..) {
        problems.push(
            name.problem("Chosen Men has only two sides")
                .mend("give its detachments a `commander` on one of them"),
        );
    }
    for (name, _) in &sides {
        problems.note(check_name(name));
        problems.note(check_side(name));
    }
    let wanted = looter
        .as_ref()
        .map_or(USUAL_LOOTER.to_owned(), |name| fold(name));
    let looting = sides.iter().position(|(name, _)| fold(name) == wanted);
    match (&looter, looting) {
        (Some(name), None) => problems.push(
            name.problem(format!("there is no side called `{name}`"))
                .mend(did_you_mean(
                    name,
                    sides.iter().map(|(name, _)| name.as_str()),
                )),
        ),
        (None, None) if sides.len() == 2 => problems.push(
            Problem::at(line, "neither side is `french`, so nobody loots")
                .mend("add `looter:` and the name of the side that does"),
        ),
        _ => {}
    }
    let absent = |name: &str| (At::nowhere(name.to_owned()), None);
    let looting = looting.or((sides.len() == 2).then_some(0));
    let looter = looting.map_or_else(|| absent(USUAL_LOOTER), |index| sides.remove(index));
    let usual = if fold(&looter.0) == USUAL_DEFENDER {
        USUAL_LOOTER
    } else {
        USUAL_DEFENDER
    };
    [looter, sides.pop().unwrap_or_else(|| absent(usual))]
}

/// Every detachment, with its side's name and its own.
fn forces(armies: &Armies) -> impl Iterator<Item = (&At<String>, &At<String>, &Force)> {
    armies.iter().flat_map(|(side, army)| {
        let all = army.iter().flat_map(|army| army.detachments.iter());
        all.map(move |(name, force)| (side, name, force))
    })
}

fn roster(armies: &Armies, problems: &mut Problems) -> Option<Roster> {
    if let Some((_, name, _)) = forces(armies).nth(MAX_FORCES) {
        problems.push(too_many_forces(name.line));
        return None;
    }
    let mut mentions: Vec<_> = forces(armies)
        .map(|(side, _, force)| (force.commander(side), side.trim()))
        .collect();
    for (side, army) in armies {
        let Some(army) = army else { continue };
        let is_leaderless = army.detachments.is_empty() && army.commanders.is_empty();
        let idle = army.commanders.iter().chain(is_leaderless.then_some(side));
        mentions.extend(idle.map(|name| (name.borrowed(), side.trim())));
    }
    mentions.dedup();
    Roster::new(mentions, problems)
}

fn stranded(armies: &Armies) -> impl Iterator<Item = Problem> {
    let without_entries = armies
        .iter()
        .flat_map(|(_, army)| army)
        .filter(|army| army.entries.is_empty());
    let waiting = without_entries.filter_map(|army| {
        army.detachments
            .iter()
            .find(|(_, force)| force.at.is_none())
    });
    waiting.map(|(name, _)| {
        name.problem(format!(
            "{name} starts off the map, and its side has no entry to come on by"
        ))
        .mend("give the side `entries`, or the detachment `at`")
    })
}

/// The squares from which a side can set out.
fn footholds<'a>(
    setting: &'a Setting,
    side: Side,
    detachments: &'a [Detachment],
) -> impl Iterator<Item = crate::board::Cell> + 'a {
    let own = detachments
        .iter()
        .filter(move |detachment| setting.side_of(detachment.commander) == side);
    let entries = setting.camp(side).entries.iter().map(|(_, cell)| cell);
    entries.chain(own.filter_map(|detachment| detachment.at))
}
