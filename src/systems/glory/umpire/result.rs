//! A result from the table, by counts or by named men.

use itertools::Itertools;
use serde::Deserialize;

use super::fight::{Fight, Force};
use super::settle::{FATES, Settlement, Toll};
use super::{Frontier, Turn};
use crate::engine::Holds;
use crate::input::{At, Either, Named, Problem, Problems, did_you_mean, fold};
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
        problems.extend(
            holds.and_then(|side| self.nobody_standing(side, fight, &result, turn.setting)),
        );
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
        for (at, id) in self
            .citations
            .iter()
            .filter_map(|name| problems.note(present.find(name)))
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
        let (Wagons { captured, safe }, stopped) = (
            &self.wagons.value,
            self.stopped.map(|stopped| stopped.value),
        );
        if let Some(stopped) = self
            .stopped
            .filter(|stopped| stopped.value && !fight.is_special_escort())
        {
            return Err(stopped
                .problem("only a Special Escort can be stopped")
                .mend("take the line out"));
        }
        if captured.unwrap_or(0).saturating_add(safe.unwrap_or(0)) > fight.wagons {
            return Err(self
                .wagons
                .problem(format!(
                    "there are only {} wagons in this battle",
                    fight.wagons
                ))
                .mend("make `captured` and `safe` add up to no more"));
        }
        let natives_hold = result.holds == Some(fight.sides[1]);
        result.captured = captured.unwrap_or(if natives_hold {
            fight.wagons - safe.unwrap_or(0)
        } else {
            0
        });
        let is_held_up = stopped.unwrap_or(natives_hold && fight.is_special_escort());
        result.safe = safe.unwrap_or(if is_held_up {
            0
        } else {
            fight.wagons - result.captured
        });
        result.is_stopped = fight.is_special_escort() && stopped.unwrap_or(result.safe == 0);
        Ok(())
    }

    fn nobody_standing(
        &self,
        side: Side,
        fight: &Fight,
        result: &Settlement,
        setting: &Setting,
    ) -> Option<Problem> {
        let tolls = fight
            .forces
            .iter()
            .zip(&result.tolls)
            .filter(|(force, _)| force.side == side);
        let down: u32 = tolls
            .map(|(_, toll)| toll.count(0) + toll.count(1) + toll.count(3))
            .sum();
        let line = self.losses.first().map_or(0, |(name, _)| name.line);
        (down >= fight.strength(side)).then(|| {
            Problem::at(
                line,
                format!(
                    "{} cannot hold the field with nobody left standing",
                    setting.people(side)
                ),
            )
            .mend("change `holds`, or the losses")
        })
    }
}

/// A force by its name, or by its side's if it is the only one.
fn force_called(name: &At<String>, fight: &Fight, setting: &Setting) -> Result<usize, Problem> {
    let folded = fold(name);
    let by_side = || {
        fight
            .forces
            .iter()
            .positions(|force| fold(setting.side_name(force.side)) == folded)
            .exactly_one()
            .ok()
    };
    fight
        .forces
        .iter()
        .position(|force| fold(&force.name) == folded)
        .or_else(by_side)
        .ok_or_else(|| {
            let mend = did_you_mean(name, fight.forces.iter().map(|force| force.name.as_str()));
            name.problem(format!("`{name}` is not a force in this battle"))
                .mend(mend)
        })
}

/// How many of each fate are left for the umpire to pick.
fn unnamed(
    name: &At<String>,
    counts: [u32; 4],
    force: &Force,
    toll: &Toll,
) -> Result<[u32; 4], Problem> {
    let mut unnamed = [0; 4];
    for (fate, count) in counts
        .into_iter()
        .enumerate()
        .filter(|(_, count)| *count > 0)
    {
        unnamed[fate] = count.checked_sub(toll.count(fate)).ok_or_else(|| {
            name.problem(format!(
                "{name} has {count} {}, but `fates` names {}",
                FATES[fate].words(),
                toll.count(fate)
            ))
            .mend("make the count include the named men, or leave it at 0")
        })?;
    }
    let total =
        unnamed.iter().map(|&count| u64::from(count)).sum::<u64>() + toll.named.len() as u64;
    if total > force.band.size().into() {
        return Err(name
            .problem(format!(
                "{name} cannot lose {total} men: it has only {}",
                force.band.size()
            ))
            .mend("lower the losses"));
    }
    Ok(unnamed)
}

impl Frontier {
    /// The table would have noticed an officer fall, so unnamed losses are drawn from the bottom
    /// up: the worst fates among the warriors or privates, by lot.
    fn pick_men(
        &self,
        unnamed: [u32; 4],
        force: &Force,
        toll: &mut Toll,
        code: &str,
        turn: &mut Turn,
    ) {
        let men = self.roster(force.side);
        let is_unnamed = |id: &ManId| toll.named.iter().all(|(named, _)| named != id);
        let candidates: Vec<ManId> = force
            .band
            .named
            .iter()
            .copied()
            .filter(is_unnamed)
            .collect();
        let needed = unnamed.iter().sum::<u32>() > force.band.warriors;
        let mut lot = turn.dice.draw(
            format!("losses {code} {}", force.name),
            if needed { candidates.len() } else { 0 },
            &candidates,
        );
        lot.sort_by_key(|&&id| (men[id].rank, men[id].corps));
        let (mut warriors, mut lot) = (force.band.warriors, lot.into_iter());
        for fate in [0, 3, 1, 2] {
            toll.warriors[fate] = unnamed[fate].min(warriors);
            warriors -= toll.warriors[fate];
            let picked = lot
                .by_ref()
                .take((unnamed[fate] - toll.warriors[fate]) as usize);
            toll.named.extend(picked.map(|&id| (id, FATES[fate])));
        }
    }
}
