//! The built-in commander. He has his dispatch and nothing more, and writes ordinary orders.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{Desk, side};
use crate::board::{Cell, Topology};
use crate::engine::Whim;
use crate::systems::chosen_men::MOVES;
use crate::systems::chosen_men::detachment::Detachment;
use crate::systems::chosen_men::setting::{Setting, Side, distance};

/// How far he looks for something for a detachment to do.
const HORIZON: u32 = 16;
/// A second farm this close to the first is worth taking the wagons to.
const ON_THE_WAY: u32 = 3;

struct General<'a> {
    desk: &'a Desk<'a>,
    setting: &'a Setting,
    whim: &'a mut Whim,
    /// The places that he has already sent someone to.
    claimed: BTreeSet<Cell>,
}

pub fn propose<'a>(desk: &'a Desk<'a>, whim: &'a mut Whim) -> String {
    let mut general = General {
        desk,
        setting: desk.setting,
        whim,
        claimed: BTreeSet::new(),
    };
    let order =
        |detachment: &Detachment| format!("{}: {}.\n", detachment.name, general.order(detachment));
    desk.knowledge.at_hand(desk.turn + 1).map(order).collect()
}

impl General<'_> {
    fn order(&mut self, detachment: &Detachment) -> String {
        let side = side(self.desk);
        let entries = self
            .setting
            .camp(side)
            .entries
            .iter()
            .map(|(_, at)| at)
            .collect_vec();
        let placed = detachment.at.or(detachment.left_by);
        let Some(start) = placed.or_else(|| self.whim.choose(&entries).copied()) else {
            return "hold".to_owned();
        };
        let (first, plan) = match side {
            Side::Looter => self.raid(detachment, start),
            Side::Defender => self.defend(detachment, start),
        };
        if placed.is_some() {
            return plan;
        }
        let usable = entries
            .iter()
            .filter(|&&entry| self.setting.going().connects(entry, start));
        let entry = usable
            .min_by_key(|entry| entry.crow_flight(first))
            .unwrap_or(&start);
        format!("enter at {entry}; {plan}")
    }

    /// Each plan comes with the square that it first makes for.
    fn raid(&mut self, detachment: &Detachment, start: Cell) -> (Cell, String) {
        let setting = self.setting;
        if setting.steps_home(Side::Looter, start) == u32::MAX {
            return (start, "hold".to_owned());
        }
        let is_wary = self.whim.temperament % 4 > self.whim.below(3) as u32;
        let mut clauses = Vec::from_iter(is_wary.then(|| "avoid battle".to_owned()));
        let moves_left = setting.days.saturating_sub(self.desk.turn) * u32::from(MOVES);
        let (mut from, mut spent, mut first) = (start, 0, None);
        if detachment.wagons > 0 {
            clauses.push("deliver".to_owned());
            (from, spent) = (
                self.gate(start),
                setting.steps_home(Side::Looter, start) + 2,
            );
        }
        while spent < MOVES.into() {
            let rate = u32::from(detachment.pace(&setting.tables).road);
            let moves = |place| {
                distance(from, place) / rate + 2 + setting.steps_home(Side::Looter, place) * 3 / 4
            };
            let worth = |place, loot: u32| {
                if spent + moves(place) <= moves_left {
                    1000 * loot / (moves(place) + 2)
                } else {
                    0
                }
            };
            let Some(place) = self.choose(from, HORIZON, worth) else {
                break;
            };
            clauses.push(format!("loot {place}"));
            let neighbour = self.choose(place, ON_THE_WAY, |_, loot| {
                loot * u32::from(spent + moves(place) + ON_THE_WAY < moves_left)
            });
            clauses.extend(neighbour.map(|neighbour| format!("loot {neighbour}")));
            clauses.push("deliver".to_owned());
            (spent, from, first) = (
                spent + moves(place) + 2,
                self.gate(place),
                first.or(Some(place)),
            );
        }
        if first.is_none() {
            clauses.push(
                if detachment.wagons > 0 {
                    "march to the guns"
                } else {
                    "loot nearest; deliver"
                }
                .to_owned(),
            );
        }
        (first.unwrap_or(start), clauses.join("; "))
    }

    fn defend(&mut self, detachment: &Detachment, start: Cell) -> (Cell, String) {
        let setting = self.setting;
        let can_reach = |cell: &Cell| setting.going().connects(start, *cell);
        let today = self
            .desk
            .knowledge
            .enemies
            .iter()
            .take_while(|seen| seen.0 == self.desk.turn);
        let convoys = today
            .filter(|seen| seen.3.wagons() > 0)
            .map(|seen| self.gate(seen.2))
            .filter(can_reach);
        let gate = convoys
            .min_by_key(|&gate| distance(start, gate))
            .filter(|&gate| distance(start, gate) <= HORIZON);
        let near = |place, loot: u32| 1000 * loot / (distance(start, place) + 8);
        let post = gate
            .filter(|_| self.whim.below(3) > 0)
            .or_else(|| self.choose(start, HORIZON, near));
        let post =
            post.unwrap_or_else(|| Some(self.gate(start)).filter(can_reach).unwrap_or(start));
        let beat = self
            .choose(post, HORIZON / 2, |_, loot| loot)
            .filter(|&beat| beat != post && self.whim.below(2) == 0);
        let duty = beat.map_or(format!("hold {post}"), |beat| {
            format!("patrol {post} and {beat}")
        });
        let wagons = if detachment.wagons > 0 {
            "leave the wagons; "
        } else {
            ""
        };
        let plan = match (
            self.whim.temperament as usize % 2 + self.whim.below(3),
            wagons,
        ) {
            (0, _) => format!("{wagons}{duty}"),
            (1, _) => format!("{wagons}{duty}. If gunfire, attack on sight, march to the guns"),
            _ => format!("attack on sight; {wagons}{duty}"),
        };
        (post, plan)
    }

    /// Claims the best place that is thought to have loot, with a dash of caprice.
    fn choose(&mut self, from: Cell, range: u32, worth: impl Fn(Cell, u32) -> u32) -> Option<Cell> {
        let setting = self.setting;
        let places = setting
            .settlements()
            .around(from, range)
            .map(|(place, ())| place)
            .sorted_unstable();
        let open = places.filter(|place| {
            !self.claimed.contains(place) && setting.going().connects(from, *place)
        });
        let valued = open.map(|place| {
            (
                worth(
                    place,
                    setting.stock(self.desk.knowledge.stocks(), place).min(1000),
                ),
                place,
            )
        });
        let (_, place) = valued
            .filter(|&(worth, _)| worth > 0)
            .map(|(worth, place)| (worth * (4 + self.whim.below(4) as u32), place))
            .max()?;
        self.claimed.insert(place);
        Some(place)
    }

    /// The looter's entry nearest to a square.
    fn gate(&self, cell: Cell) -> Cell {
        let can_reach = |entry, _: &()| self.setting.going().connects(cell, entry);
        let nearest = self
            .setting
            .entries(Side::Looter)
            .nearest(Topology::Eight, cell, can_reach);
        nearest.map_or(cell, |(entry, ())| entry)
    }
}
