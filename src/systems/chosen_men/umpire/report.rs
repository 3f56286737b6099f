//! The whole truth of a day, for the referee.

use itertools::Itertools;
use serde::Serialize;

use super::World;
use super::contact::{Battle, Decision};
use super::force::{Duty, Force};
use crate::board::Cell;
use crate::chart::{Allegiance, Arm, Chart, Counter, Mark, MarkKind, Shown};
use crate::engine::Roster;
use crate::prose::{capitalised, count, list};
use crate::systems::chosen_men::account::Account;
use crate::systems::chosen_men::picture::{self, Sketch, Store};
use crate::systems::chosen_men::setting::{Setting, Side};

#[derive(Serialize)]
pub struct Report {
    /// The state of the campaign in a sentence or two.
    summary: String,
    delivered: u32,
    battles: Vec<Fought>,
    detachments: Vec<Account>,
    places: Vec<Store>,
    /// The same in a sentence.
    loot_left: String,
    loose_wagons: Vec<Loose>,
    map: Sketch,
    #[serde(skip)]
    sides: Vec<Side>,
    #[serde(skip)]
    day: u32,
}

#[derive(Serialize)]
struct Fought {
    r#move: u8,
    at: Cell,
    holds: String,
    text: String,
}

#[derive(Serialize)]
struct Loose {
    at: Cell,
    wagons: u32,
}

impl Report {
    pub fn new(world: &World, setting: &Setting, roster: &Roster) -> Self {
        let forces = world
            .forces
            .iter()
            .sorted_by_key(|force| (force.side, force.key()))
            .collect_vec();
        let account = |force: &&Force| {
            let spotted = force.spotted.iter().sorted().collect_vec();
            let spotted = spotted
                .chunk_by(|one, next| one.0 == next.0)
                .map(|same_move| {
                    let names = same_move
                        .iter()
                        .map(|(_, id)| &world.forces[*id].detachment.name);
                    (same_move[0].0, format!("Sighted {}.", list(names)))
                });
            let mut account = Account::new(&force.detachment, setting, roster, spotted);
            if force.duty == Duty::Destroyed {
                "Destroyed.".clone_into(&mut account.summary);
            }
            account
        };
        let placed = || {
            forces
                .iter()
                .filter_map(|force| Some((force.at()?, force.side)))
        };
        let window = setting
            .board
            .window_on(&placed().map(|(at, _)| at).collect_vec(), picture::MARGIN);
        let symbols = [('@', Side::Looter), ('*', Side::Defender)];
        let marks = placed().map(|(at, side)| (at, symbols[side as usize].0));
        let key = symbols.map(|(symbol, side)| format!("{symbol} {}", setting.camp(side).name));
        let places = picture::stores(setting, &world.stocks, setting.board.whole());
        let escorted: u64 = forces
            .iter()
            .map(|force| u64::from(force.detachment.wagons))
            .sum();
        Self {
            summary: format!(
                "The {} side has delivered {} in {} of {}, which as it stands is a {}. Wagons under escort: {escorted}.",
                capitalised(&setting.camp(Side::Looter).name),
                count(world.delivered, "point", "points"),
                world.day,
                count(setting.days, "day", "days"),
                setting.in_prose(setting.tables.verdict(world.delivered)),
            ),
            delivered: world.delivered,
            battles: world
                .battles
                .iter()
                .filter_map(|battle| Fought::new(world, battle, setting))
                .collect(),
            detachments: forces.iter().map(account).collect(),
            loot_left: picture::loot_left(&places),
            places,
            loose_wagons: world
                .strays
                .iter()
                .map(|stray| Loose {
                    at: stray.at,
                    wagons: stray.wagons,
                })
                .collect(),
            map: Sketch::new(setting, window, marks, key),
            sides: forces.iter().map(|force| force.side).collect(),
            day: world.day,
        }
    }

    pub fn chart(&self, setting: &Setting) -> Chart {
        let mut chart = picture::chart(
            setting,
            "The master map",
            picture::evening(self.day),
            setting.board.whole(),
            Side::Looter,
            &self.places,
        );
        chart.sides = picture::side_names(setting);
        let forces = self.detachments.iter().zip(&self.sides);
        chart
            .counters
            .extend(forces.map(|(account, &side)| account.counter(picture::colours(side))));
        chart
            .counters
            .extend(self.loose_wagons.iter().map(|loose| Counter {
                wagons: loose.wagons,
                ..Counter::new("Loose wagons", Allegiance::Neutral, Arm::Wagons, loose.at)
            }));
        chart.marks.extend(self.battles.iter().map(|battle| Mark {
            shown: Shown::since(battle.r#move.into()),
            ..Mark::new(
                MarkKind::Battle,
                battle.at,
                format!("turn {}", battle.r#move),
            )
        }));
        chart
    }
}

impl Fought {
    fn new(world: &World, battle: &Battle, setting: &Setting) -> Option<Self> {
        let Decision::Done(settlement) = &battle.decision else {
            return None;
        };
        let [looters, defenders] = Side::BOTH.map(|side| {
            let own = battle
                .members
                .iter()
                .map(|member| &world.forces[member.id])
                .filter(|force| force.side == side);
            list(own.map(|force| &force.detachment.name))
        });
        let holds = settlement
            .holder
            .map_or("draw", |side| &setting.camp(side).name);
        let result = settlement.holder.map_or("It was drawn".to_owned(), |_| {
            format!("The {} side held the field", capitalised(holds))
        });
        let losses = settlement
            .lots
            .iter()
            .filter(|lot| !lot.losses.is_empty())
            .map(|lot| {
                format!(
                    " {} lost {}.",
                    lot.name,
                    count(
                        lot.losses.iter().map(|loss| u64::from(loss.1)).sum::<u64>(),
                        "man",
                        "men"
                    )
                )
            });
        let (place, began) = (setting.describe(battle.at), battle.began());
        Some(Self {
            r#move: began,
            at: battle.at,
            holds: holds.to_owned(),
            text: format!(
                "Turn {began}, at {place}: {looters} against {defenders}. {result}.{}",
                losses.format("")
            ),
        })
    }
}
