//! A result from the table, by counts or by named men.

use itertools::Itertools;
use serde::Deserialize;

use super::fight::Fight;
use super::lots::unnamed;
use super::settle::{Settlement, Toll};
use super::{Frontier, Turn};
use crate::board::find_named;
use crate::engine::Holds;
use crate::input::{At, Either, Named, Problem, Problems, did_you_mean};
use crate::orders::Names;
use crate::systems::glory::men::{ManId, Status};
use crate::systems::glory::setting::{Setting, Side};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Outcome {
    losses: Named<Option<Either<u32, Counts>>>,
    fates: Named<Option<Status>>,
    wagons: At<Wagons>,
    stopped: Option<At<bool>>,
    citations: Vec<At<String>>,
    warriors_cited: Option<Either<At<u32>, Named<u32>>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Counts {
    #[serde(alias = "dead")]
    killed: u32,
    #[serde(alias = "serious")]
    seriously_wounded: u32,
    #[serde(alias = "light")]
    lightly_wounded: u32,
    #[serde(alias = "captured")]
    missing: u32,
}

#[derive(Default, Deserialize)]
struct Wagons {
    captured: Option<u32>,
    safe: Option<u32>,
}

/// The men in a battle, each with the index of his force.
struct Present {
    names: Names,
    men: Vec<(usize, ManId)>,
}

impl Present {
    fn find(&self, written: &At<String>) -> Result<(usize, ManId), Problem> {
        self.names
            .get(written)
            .map(|name| self.men[name.id])
            .ok_or_else(|| {
                let mend = did_you_mean(written, self.names.iter().map(|name| name.text));
                written
                    .problem(format!("nobody called `{written}` is in this battle"))
                    .mend(mend)
            })
    }
}

impl Outcome {
    pub(super) fn judge(
        self,
        holds: &Holds,
        fight: &Fight,
        world: &Frontier,
        turn: &mut Turn,
    ) -> Result<Settlement, Problems> {
        let mut problems = Problems::default();
        let holds = match holds {
            Holds::Side(name) => turn.setting.side_called(name),
            Holds::Draw => None,
        };
        let mut result = Settlement {
            holds,
            tolls: vec![Toll::default(); fight.forces.len()],
            ..Settlement::default()
        };
        self.name_men(fight, world, &mut result.tolls, &mut problems);
        let mut counted = Vec::new();
        for (name, counts) in self.losses.iter() {
            let Some(at) = problems.note(force_called(name, fight, turn.setting)) else {
                continue;
            };
            let counts = match counts {
                Some(Either::Short(killed)) => [*killed, 0, 0, 0],
                Some(Either::Long(counts)) => [
                    counts.killed,
                    counts.seriously_wounded,
                    counts.lightly_wounded,
                    counts.missing,
                ],
                None => continue,
            };
            if counted.contains(&at) {
                problems.push(
                    name.problem(format!(
                        "the losses of {} are given twice",
                        fight.forces[at].name
                    ))
                    .mend("keep one"),
                );
            } else if let Some(unnamed) =
                problems.note(unnamed(name, counts, &fight.forces[at], &result.tolls[at]))
            {
                world.pick_men(
                    unnamed,
                    &fight.forces[at],
                    &mut result.tolls[at],
                    &fight.code,
                    turn,
                );
            }
            counted.push(at);
        }
        self.cite_warriors(fight, turn.setting, &mut result.tolls, &mut problems);
        problems.note(self.count_wagons(fight, &mut result));
        problems.extend(self.nobody_standing(fight, &result, turn.setting));
        problems.or(result)
    }

    fn name_men(
        &self,
        fight: &Fight,
        world: &Frontier,
        tolls: &mut [Toll],
        problems: &mut Problems,
    ) {
        let mut present = Present {
            names: Names::new(),
            men: Vec::new(),
        };
        for (at, force) in fight.forces.iter().enumerate() {
            for (&id, man) in force.band.named.iter().zip(world.men_of(force)) {
                man.add_to(&mut present.names, present.men.len());
                present.men.push((at, id));
            }
        }
        for (name, status) in self
            .fates
            .iter()
            .filter_map(|(name, status)| Some((name, (*status)?)))
        {
            let Some((at, id)) = problems.note(present.find(name)) else {
                continue;
            };
            if tolls[at].named.iter().any(|(known, _)| *known == id) {
                problems.push(
                    name.problem(format!("`{name}` is given two fates"))
                        .mend("keep one"),
                );
            } else {
                tolls[at].named.push((id, status));
            }
        }
        // Without the brackets of a list, the names come as one line.
        let cited = self.citations.iter().flat_map(|names| {
            let parts = match present.names.get(names) {
                Some(_) => vec![names.as_str()],
                None => names.split(',').collect(),
            };
            parts.into_iter().map(|name| At {
                line: names.line,
                value: name.trim().to_owned(),
            })
        });
        for (at, id) in cited
            .filter_map(|name| problems.note(present.find(&name)))
            .unique()
        {
            tolls[at].cited.push(id);
        }
    }

    fn cite_warriors(
        &self,
        fight: &Fight,
        setting: &Setting,
        tolls: &mut [Toll],
        problems: &mut Problems,
    ) {
        let cited = match &self.warriors_cited {
            Some(Either::Short(number)) => vec![(fight.forces.len() - 1, *number)],
            Some(Either::Long(forces)) => {
                let found = forces.iter().filter_map(|(name, number)| {
                    Some((
                        problems.note(force_called(name, fight, setting))?,
                        At {
                            line: name.line,
                            value: *number,
                        },
                    ))
                });
                found.collect()
            }
            None => Vec::new(),
        };
        for (at, number) in cited {
            let [killed, serious, _, missing] = tolls[at].warriors;
            let left = fight.forces[at].band.warriors - killed - serious - missing;
            if *number > left {
                problems.push(
                    number
                        .problem(format!(
                            "{number} warriors are cited, but {} has only {left} left",
                            fight.forces[at].name
                        ))
                        .mend("cite fewer"),
                );
            }
            tolls[at].warriors_cited = number.min(left);
        }
    }

    fn count_wagons(&self, fight: &Fight, result: &mut Settlement) -> Result<(), Problem> {
        let Wagons { captured, safe } = self.wagons.value;
        if captured.unwrap_or(0).saturating_add(safe.unwrap_or(0)) > fight.wagons {
            return Err(self
                .wagons
                .problem(format!(
                    "there are only {} wagons in this battle",
                    fight.wagons
                ))
                .mend("make `captured` and `safe` add up to no more"));
        }
        let natives_prevail = result.holds == Some(fight.sides[1]) || result.is_overrun(fight);
        let unclaimed = fight.wagons - safe.unwrap_or(0);
        result.captured = captured.unwrap_or(if natives_prevail { unclaimed } else { 0 });
        let stopped = self.stopped.map(|stopped| stopped.value);
        let is_held_up = stopped.unwrap_or(natives_prevail && fight.is_special_escort());
        result.safe = safe.unwrap_or(if is_held_up {
            0
        } else {
            fight.wagons - result.captured
        });
        result.is_stopped = fight.is_special_escort() && stopped.unwrap_or(result.safe == 0);
        let Some(stopped) = self.stopped else {
            return Ok(());
        };
        let cause = match (*stopped, fight.is_special_escort()) {
            (true, false) => "only a Special Escort can be stopped",
            (true, true) if result.safe == fight.wagons => {
                "the convoy cannot have been stopped if every wagon is safe"
            }
            (false, true) if result.safe == 0 => {
                "the convoy cannot have left the board if no wagon is safe"
            }
            _ => return Ok(()),
        };
        Err(stopped
            .problem(cause)
            .mend("leave `stopped` blank, or correct it"))
    }

    fn nobody_standing(
        &self,
        fight: &Fight,
        result: &Settlement,
        setting: &Setting,
    ) -> Option<Problem> {
        let cause = match result.holds {
            Some(side) if !result.stands(side, fight) => format!(
                "{} cannot hold the field with nobody left standing",
                setting.people(side)
            ),
            None if fight.kind.is_for_the_fort() && result.is_overrun(fight) => {
                "the fort cannot hold with none of its defenders left standing".to_owned()
            }
            _ => return None,
        };
        let line = self.losses.first().map_or(0, |(name, _)| name.line);
        Some(Problem::at(line, cause).mend("change `holds`, or the losses"))
    }
}

impl Settlement {
    fn stands(&self, side: Side, fight: &Fight) -> bool {
        let tolls = fight.forces.iter().zip(&self.tolls);
        let down: u32 = tolls
            .filter(|(force, _)| force.side == side)
            .map(|(_, toll)| toll.down())
            .sum();
        down < fight.strength(side)
    }

    /// Only natives are left on their feet.
    fn is_overrun(&self, fight: &Fight) -> bool {
        !self.stands(fight.sides[0], fight) && self.stands(fight.sides[1], fight)
    }
}

/// A force by its name, or by its side's if it is the only one.
fn force_called(name: &At<String>, fight: &Fight, setting: &Setting) -> Result<usize, Problem> {
    let names = fight.forces.iter().map(|force| force.name.as_str());
    find_named(name, names, "this battle").or_else(|unknown| {
        let of_side = (fight.forces.iter()).positions(|force| setting.answers_to(force.side, name));
        of_side.exactly_one().map_err(|_| unknown)
    })
}
