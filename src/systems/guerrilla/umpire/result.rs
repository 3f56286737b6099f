//! The hand-off to the table, and a battle's result from its form or from the dice.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;

use super::World;
use super::battle::{Decision, Engagement};
use super::day::Id;
use crate::board::{self, Loss, Muster, losses_field, read_losses};
use crate::engine::{Battle, Field, Form, Holds, Roster, Turn};
use crate::input::{At, Problem, Problems};
use crate::systems::guerrilla::Guerrilla;
use crate::systems::guerrilla::notice::Seen;
use crate::systems::guerrilla::setting::Setting;
use crate::systems::guerrilla::sheet::Briefing;
use crate::systems::guerrilla::tables::Victor;
use crate::systems::guerrilla::troops::{Brigade, Force, Losses, Morale, Quality, Side};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Outcome {
    losses: board::Losses<Casualties>,
    routed: Vec<At<String>>,
}

/// Men lost, or a share of the original strength such as `20%`.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "crate::input::Either<u32, String>")]
pub enum Casualties {
    Men(u32),
    Share(Losses),
}

impl TryFrom<String> for Casualties {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let figure = text.trim().trim_end_matches('%').trim().replace(',', "");
        let unread = |_| format!("`{text:.40}` is neither a number of men nor a share such as 20%");
        let figure: u32 = figure.parse().map_err(unread)?;
        match text.contains('%') {
            true => figure.try_into().map(Self::Share),
            false => Ok(Self::Men(figure)),
        }
    }
}

impl Loss for Casualties {
    fn count(&self) -> u32 {
        match self {
            Self::Men(men) => *men,
            Self::Share(_) => 0,
        }
    }

    fn is_nothing(&self) -> bool {
        matches!(self, Self::Men(0) | Self::Share(Losses::NONE))
    }
}

impl Casualties {
    /// To the nearest step, but any loss at all is one.
    fn of(self, brigade: &Brigade) -> Losses {
        match self {
            Self::Share(share) => share,
            Self::Men(0) => Losses::NONE,
            Self::Men(men) => {
                let steps = men.saturating_mul(10).saturating_add(brigade.raised / 2)
                    / brigade.raised.max(1);
                Losses::of_steps(steps.max(1).min(brigade.steps_left()))
            }
        }
    }
}

impl Force {
    pub(super) fn muster(&self, label: &str) -> Muster {
        let units = self
            .brigades
            .iter()
            .map(|unit| (unit.name.clone(), unit.men()));
        Muster {
            force: label.to_owned(),
            units: units.collect(),
        }
    }
}

impl World {
    fn musters(&self, battle: &Engagement, roster: &Roster) -> Vec<Muster> {
        let forces = battle.forces.iter().map(|&id| &self.forces[id]);
        let names = forces
            .clone()
            .map(|force| (force.name.as_str(), roster[force.commander].name.as_str()));
        forces
            .zip(board::labels(names))
            .map(|(force, label)| force.muster(&label))
            .collect()
    }

    pub(super) fn hand_off(
        &self,
        battle: &Engagement,
        setting: &Setting,
        roster: &Roster,
    ) -> Battle<Briefing> {
        let musters = self.musters(battle, roster);
        let forces = || battle.forces.iter().map(|&id| &self.forces[id]);
        let briefing = |reader: Option<Side>| {
            let is_known = |side| reader.is_none_or(|reader| reader == side);
            let strangers = forces().filter(|force| !is_known(force.side));
            Briefing {
                day: self.day,
                at: battle.at,
                attacker: battle.attacker,
                reader,
                known: forces()
                    .filter(|force| is_known(force.side))
                    .cloned()
                    .collect(),
                enemy: strangers
                    .map(|force| (force.at, Seen::of(force)))
                    .sorted()
                    .collect(),
            }
        };
        let commanders = forces()
            .map(|force| (force.commander, force.side))
            .sorted()
            .dedup();
        let losses = "What each brigade lost: men, or a share of its original strength such as 20%. \
            Men are rounded to the nearest step of 10%, and any loss is at least one step.";
        let routed =
            "The beaten forces that ran. They flee a full move; the others retreat one cell.";
        Battle {
            form: Form {
                place: setting.name(battle.at),
                time: format!("Day {}", self.day),
                forces: musters.iter().map(|muster| muster.force.clone()).collect(),
                sides: Side::BOTH.map(|side| side.key().to_owned()).into(),
                fields: vec![
                    losses_field(&musters).comment(losses),
                    Field::list("routed", &[]).comment(routed),
                ],
            },
            sheet: briefing(None).sheet(setting),
            briefings: commanders
                .map(|(commander, side)| (commander, briefing(Some(side))))
                .collect(),
        }
    }

    /// Losses as written against these forces, in steps.
    pub(super) fn read_losses(
        &self,
        written: board::Losses<Casualties>,
        forces: &[Id],
        musters: &[Muster],
    ) -> Result<Vec<(Id, usize, Losses)>, Problems> {
        let mut problems = Problems::default();
        let lost = problems
            .note(read_losses(written, musters))
            .unwrap_or_default();
        let mut losses = Vec::new();
        for lost in lost {
            let id = forces[lost.force];
            let brigade = &self.forces[id].brigades[lost.unit];
            let (loss, left) = (
                lost.loss.of(brigade),
                Losses::of_steps(brigade.steps_left()),
            );
            if loss > left {
                let cause = format!(
                    "{} cannot lose {loss}, having only {left} left",
                    brigade.name
                );
                problems.push(
                    lost.loss
                        .problem(cause)
                        .mend(format!("give {left} or less")),
                );
            }
            losses.push((id, lost.unit, loss));
        }
        problems.or(losses)
    }

    pub(super) fn read_result(
        &self,
        battle: &Engagement,
        holds: &Holds,
        outcome: Outcome,
        roster: &Roster,
    ) -> Result<Decision, Problems> {
        let musters = self.musters(battle, roster);
        let mut problems = Problems::default();
        let holder = match holds {
            Holds::Side(side) => Some(Side::of(side)),
            Holds::Draw => None,
        };
        let losses = problems
            .note(self.read_losses(outcome.losses, &battle.forces, &musters))
            .unwrap_or_default();
        let routed = outcome.routed.iter().filter_map(|name| {
            let labels = musters.iter().map(|muster| muster.force.as_str());
            let id =
                battle.forces[problems.note(board::find_named(name, labels, "this battle"))?];
            let is_beaten = holder == Some(self.forces[id].side.enemy());
            problems.extend((!is_beaten).then(|| {
                name.problem(format!("`{name}` is not a beaten force, so it cannot rout"))
                    .mend("take it out, or correct `holds`")
            }));
            Some(id)
        });
        let decision = Decision {
            holder,
            routed: routed.collect(),
            losses,
        };
        if let Some(side) = holder.filter(|&side| !self.survives(side, battle, &decision)) {
            let cause = format!("the {side} side cannot hold the field, having lost every man");
            problems.push(Problem::new(cause).mend("correct `holds` or `losses`"));
        }
        problems.or(decision)
    }

    fn brigades(
        &self,
        side: Side,
        battle: &Engagement,
    ) -> impl Iterator<Item = (Id, usize, &Brigade)> {
        let forces = battle
            .forces
            .iter()
            .filter(move |&&id| self.forces[id].side == side);
        forces.flat_map(|&id| {
            self.forces[id]
                .brigades
                .iter()
                .enumerate()
                .map(move |(unit, brigade)| (id, unit, brigade))
        })
    }

    fn survives(&self, side: Side, battle: &Engagement, decision: &Decision) -> bool {
        self.brigades(side, battle).any(|(id, unit, brigade)| {
            let own = decision
                .losses
                .iter()
                .filter(|loss| (loss.0, loss.1) == (id, unit));
            own.map(|loss| loss.2.steps()).sum::<u32>() < brigade.steps_left()
        })
    }

    pub(super) fn roll_result(&self, battle: &Engagement, turn: &mut Turn<Guerrilla>) -> Decision {
        let (attacker, defender) = (battle.attacker, battle.attacker.enemy());
        let weight = |side| {
            self.brigades(side, battle)
                .map(|(.., brigade)| weight(brigade))
                .sum::<u64>()
        };
        let ground = turn.setting.board.at(battle.at);
        let walls = if ground.is_cover() || ground.is_settlement() {
            3
        } else {
            2
        };
        let (attack, defence) = (weight(attacker) * 2, weight(defender) * walls);
        let roll = turn
            .dice
            .roll(format!("battle {}", turn.setting.name(battle.at)), 6);
        let odds = advantage(attack, defence) - advantage(defence, attack);
        let fortune = turn.setting.tables.battle.read(i64::from(roll) + odds);

        let mut losses = self.share_out(fortune.attacker_loses, attacker, battle);
        losses.extend(self.share_out(fortune.defender_loses, defender, battle));
        let holder = match fortune.holds {
            Victor::Attacker => Some(attacker),
            Victor::Defender => Some(defender),
            Victor::Draw => None,
        };
        let decision = Decision {
            holder,
            losses,
            routed: Vec::new(),
        };
        Decision {
            holder: holder.filter(|&side| self.survives(side, battle, &decision)),
            ..decision
        }
    }

    /// A step to each brigade in turn, the strongest first.
    fn share_out(&self, loss: Losses, side: Side, battle: &Engagement) -> Vec<(Id, usize, Losses)> {
        let brigades = self
            .brigades(side, battle)
            .sorted_by_key(|(.., brigade)| std::cmp::Reverse(brigade.men()));
        let steps = brigades
            .map(|(id, unit, _)| (id, unit, Losses::STEP))
            .collect_vec();
        steps
            .into_iter()
            .cycle()
            .take(loss.steps() as usize)
            .collect()
    }
}

fn weight(brigade: &Brigade) -> u64 {
    let quality = match brigade.quality {
        Quality::Conscript => 2,
        Quality::Regular => 3,
        Quality::Elite => 4,
    };
    let spirit = match brigade.morale {
        Morale::Steady => 2,
        Morale::Shaken => 1,
        Morale::Rout => 0,
    };
    u64::from(brigade.men()) * quality * spirit
}

/// +1 at three to two, +2 at three to one.
fn advantage(own: u64, other: u64) -> i64 {
    i64::from(2 * own >= 3 * other) + i64::from(own >= 3 * other)
}
