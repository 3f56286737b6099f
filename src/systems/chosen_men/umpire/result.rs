//! The result form: what it asks, and the checking of the answer.

use itertools::Itertools;
use serde::Deserialize;

use super::aftermath::{Lot, Settlement};
use super::contact::{Battle, Decision};
use super::sheet::labels;
use super::{Turn, World};
use crate::board::{Cell, Losses, Muster, find_named, losses_field, read_losses};
use crate::engine::{Field, Form, Holds};
use crate::input::{At, Named, Problem, Problems};
use crate::systems::chosen_men::MOVES;
use crate::systems::chosen_men::detachment::{Detachment, pace_of};
use crate::systems::chosen_men::march::Pace;
use crate::systems::chosen_men::notice::{Arrival, tabletop_turns};

use crate::systems::chosen_men::setting::{Setting, Side};

/// One move's worth, which nobody can come late to.
const SHORTEST: u32 = 2;
const LONGEST: u32 = 1_000;

#[derive(Deserialize)]
pub struct Outcome {
    turns: Option<At<u32>>,
    #[serde(default)]
    losses: Losses,
    #[serde(default)]
    retreats: Named<Option<At<String>>>,
    #[serde(default)]
    wagons: Named<Option<At<u32>>>,
}

pub fn muster(detachment: &Detachment, label: &str) -> Muster {
    let units = detachment
        .units
        .iter()
        .map(|unit| (unit.name.clone(), unit.men));
    Muster {
        force: label.to_owned(),
        units: units.collect(),
    }
}

fn musters(roll: &[Arrival], labels: &[String]) -> Vec<Muster> {
    roll.iter()
        .zip(labels)
        .map(|(arrival, label)| muster(&arrival.detachment, label))
        .collect()
}

pub fn form(
    setting: &Setting,
    battle: &Battle,
    time: String,
    roll: &[Arrival],
    labels: &[String],
) -> Form {
    let all = || roll.iter().zip(labels);
    let late = all().filter(|(arrival, _)| arrival.turn > 1);
    let late = late
        .map(|(arrival, label)| {
            format!(
                " {label} is there only if it lasts to turn {}.",
                arrival.turn
            )
        })
        .join("");
    let dark = tabletop_turns(battle.began(), MOVES);
    let mut fields = vec![
        Field::number("turns", SHORTEST).comment(format!("Tabletop turns played. Night falls after {dark}.{late}")),
        losses_field(&musters(roll, labels)).comment("Men lost by each unit. A detachment that loses them all is destroyed."),
        Field::group("retreats", labels.iter().map(Field::blank))
            .comment("The square that a force retires to. Left blank, it goes one move towards its own entries. A winner stays."),
    ];
    if roll.iter().any(|arrival| arrival.detachment.wagons > 0) {
        let wagons = all().map(|(arrival, label)| Field::number(label, arrival.detachment.wagons));
        fields.push(Field::group("wagons", wagons).comment(
            "The wagons that each force has at the end. Any left over, and those of a destroyed force, go loose.",
        ));
    }
    Form {
        place: setting.describe(battle.at).to_string(),
        time,
        forces: all()
            .filter(|(arrival, _)| arrival.turn == 1)
            .map(|(_, label)| label.clone())
            .collect(),
        sides: setting
            .camps
            .iter()
            .map(|camp| camp.name.clone())
            .sorted()
            .collect(),
        fields,
    }
}

/// A form being checked against the battle that it is for.
struct Inquest<'a> {
    setting: &'a Setting,
    roll: &'a [Arrival],
    labels: &'a [String],
    /// The last tabletop turn that the battle's moves cover.
    lasted: u32,
    settlement: Settlement,
    problems: Problems,
}

impl World {
    pub(super) fn take_result(
        &mut self,
        index: usize,
        holds: Holds,
        outcome: Outcome,
        turn: &Turn,
    ) -> Result<(), Problems> {
        let (setting, forecast) = (turn.setting, self.forecast(turn.setting).clone());
        let roll = forecast.roll(index);
        let battle = self
            .battles
            .get_mut(index)
            .ok_or_else(|| Problem::new("this battle is not open"))?;
        let mut problems = Problems::default();
        let turns = outcome
            .turns
            .and_then(|turns| problems.note(turns.within(1..=LONGEST)))
            .unwrap_or(SHORTEST);
        let holder = match holds {
            Holds::Side(name) => setting.side_named(&name),
            Holds::Draw => None,
        };
        let lot = |Arrival { detachment, .. }: &Arrival| Lot {
            commander: detachment.commander,
            name: detachment.name.clone(),
            ..Lot::default()
        };
        let mut inquest = Inquest {
            setting,
            roll,
            labels: &labels(roll, turn.roster),
            lasted: tabletop_turns(battle.began(), battle.last_move(turns)),
            settlement: Settlement {
                holder,
                lots: roll.iter().map(lot).collect(),
            },
            problems,
        };
        inquest.losses(outcome.losses);
        inquest.wagons(outcome.wagons);
        inquest.retreats(outcome.retreats);
        battle.decide(
            Decision::Table(inquest.problems.or(inquest.settlement)?),
            turns,
        );
        Ok(())
    }
}

impl Inquest<'_> {
    fn losses(&mut self, written: Losses) {
        let lost = self
            .problems
            .note(read_losses(written, &musters(self.roll, self.labels)));
        let mut last_line = 0;
        for lost in lost.into_iter().flatten().filter(|lost| *lost.loss > 0) {
            self.require_presence(lost.force, lost.loss.line);
            let unit = self.roll[lost.force].detachment.units[lost.unit]
                .name
                .clone();
            self.settlement.lots[lost.force]
                .losses
                .push((unit, *lost.loss));
            if self.settlement.holder == Some(self.side(lost.force)) {
                last_line = lost.loss.line;
            }
        }
        if let Some(holder) = self
            .settlement
            .holder
            .filter(|&holder| self.survivors(holder).next().is_none())
        {
            let cause = format!(
                "the {} side cannot hold the field with no men left",
                self.setting.camp(holder).name
            );
            self.problems
                .push(Problem::at(last_line, cause).mend("correct the losses, or `holds`"));
        }
    }

    fn wagons(&mut self, written: Named<Option<At<u32>>>) {
        let mut last_gain = 0;
        for (name, wagons) in written {
            let Some((force, wagons)) = self.find(&name).zip(wagons) else {
                continue;
            };
            let change = i64::from(*wagons) - i64::from(self.roll[force].detachment.wagons);
            self.settlement.lots[force].wagons = change;
            if change != 0 {
                self.require_presence(force, wagons.line);
            }
            if change > 0 {
                last_gain = wagons.line;
            }
        }
        // A destroyed escort gives up its wagons, whatever is written against it.
        for force in (0..self.roll.len())
            .filter(|&force| !self.survives(force))
            .collect_vec()
        {
            self.settlement.lots[force].wagons = -i64::from(self.roll[force].detachment.wagons);
        }
        let surplus: i64 = self.settlement.lots.iter().map(|lot| lot.wagons).sum();
        if surplus > 0 {
            let cause =
                format!("the forces end with more wagons than they brought: {surplus} too many");
            self.problems.push(
                Problem::at(last_gain, cause).mend("take from one force what you give to another"),
            );
        }
    }

    fn retreats(&mut self, written: Named<Option<At<String>>>) {
        for (name, square) in written {
            if let Some((force, square)) = self.find(&name).zip(square) {
                self.require_presence(force, square.line);
                self.settlement.lots[force].retreat =
                    self.problems.note(self.retreat(force, &square));
            }
        }
    }

    fn retreat(&self, force: usize, square: &At<String>) -> Result<Cell, Problem> {
        let (setting, Arrival { detachment, at, .. }) = (self.setting, &self.roll[force]);
        let to = setting.find_ground(square)?;
        // A rout is no orderly march, so even the slowest may go two squares.
        let pace = pace_of(
            detachment.units.iter().map(|unit| unit.arm),
            0,
            &setting.tables,
        );
        let pace = Pace {
            off_road: pace.off_road.max(2),
            road: pace.road.max(2),
        };
        let label = &self.labels[force];
        let cause = if self.settlement.holder == Some(self.side(force)) {
            format!("{label} holds the field, so it does not retire")
        } else if self
            .survivors(self.side(force).enemy())
            .flat_map(|enemy| {
                [
                    Some(self.roll[enemy].at),
                    self.settlement.lots[enemy].retreat,
                ]
            })
            .any(|enemy| enemy.is_some_and(|enemy| setting.touch(to, enemy)))
        {
            format!("{to} is still in contact with the enemy")
        } else if setting
            .route(setting.march(*at, pace, to))
            .is_none_or(|route| route.0.len() > 1)
        {
            format!("{label} cannot reach {to} from {at} in one move")
        } else {
            return Ok(to);
        };
        Err(square
            .problem(cause)
            .mend("leave it blank, or name another square"))
    }

    fn find(&mut self, name: &At<String>) -> Option<usize> {
        let labels = self.labels.iter().map(String::as_str);
        self.problems.note(find_named(name, labels, "this battle"))
    }

    fn require_presence(&mut self, force: usize, line: u32) {
        let turn = self.roll[force].turn;
        if turn > self.lasted {
            let cause = format!(
                "{} comes up on tabletop turn {turn}, after the battle has ended",
                self.labels[force]
            );
            self.problems.push(
                Problem::at(line, cause)
                    .mend("set `turns` to the number played, or leave this as it was"),
            );
        }
    }

    fn side(&self, force: usize) -> Side {
        self.setting.side_of(self.roll[force].detachment.commander)
    }

    fn survives(&self, force: usize) -> bool {
        let lost: u64 = self.settlement.lots[force]
            .losses
            .iter()
            .map(|loss| u64::from(loss.1))
            .sum();
        lost < self.roll[force].detachment.men().into()
    }

    fn survivors(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.roll.len()).filter(move |&force| {
            self.side(force) == side && self.roll[force].turn <= self.lasted && self.survives(force)
        })
    }
}
