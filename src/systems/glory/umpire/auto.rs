//! Settling a battle by dice.

use super::fight::Fight;
use super::settle::{Fate, Settlement, Toll};
use super::{Frontier, Turn};
use crate::systems::glory::men::ManId;
use crate::systems::glory::percent;
use crate::systems::glory::setting::Side;
use crate::systems::glory::sheet::Role;
use crate::systems::glory::tables::{Holder, Numbers};

/// The odds, in halves, that move the roll by one, two and three.
const ODDS: [u64; 3] = [3, 4, 6];
/// A side's losses are reckoned on no more than this many of its men for each of the enemy's.
const MOST_ENGAGED: u32 = 3;

/// One man in a battle: his force, and his place on the roster if he has one.
type Figure = (usize, Option<ManId>);

impl Frontier {
    pub(super) fn decide(&self, fight: &Fight, turn: &mut Turn) -> Settlement {
        let tables = &turn.setting.tables;
        let [first, second] = fight
            .sides
            .map(|side| self.weight(fight, side, &tables.numbers));
        let edge = |more: u64, less: u64| {
            ODDS.iter().filter(|&&odds| 2 * more >= odds * less).count() as i64
        };
        let roll = i64::from(turn.dice.total(format!("battle {}", fight.code), 2, 6));
        let decision = tables
            .settlement
            .read(roll + edge(first, second) - edge(second, first));

        let holds = match decision.holds {
            Holder::First => Some(fight.sides[0]),
            Holder::Second if decision.rout || !fight.kind.is_for_the_fort() => {
                Some(fight.sides[1])
            }
            _ => None,
        };
        let mut tolls = vec![Toll::default(); fight.forces.len()];
        for (side, percentage) in fight.sides.into_iter().zip(decision.hits) {
            roll_hits(
                fight,
                side,
                percentage,
                holds == Some(side),
                &mut tolls,
                turn,
            );
        }
        let captured = percent(fight.wagons, decision.captured);
        let is_stopped = fight.is_special_escort() && holds == Some(fight.sides[1]);
        Settlement {
            holds,
            tolls,
            captured,
            safe: if is_stopped {
                0
            } else {
                fight.wagons - captured
            },
            is_stopped,
        }
    }

    fn weight(&self, fight: &Fight, side: Side, numbers: &Numbers) -> u64 {
        let weights = fight.forces_of(side).map(|force| {
            let men = u64::from(force.band.size());
            if side != Side::Garrison {
                return men;
            }
            let walls = if fight.kind.is_at_the_fort() && force.role == Role::Holds {
                numbers.walls
            } else {
                1
            };
            (men * u64::from(numbers.soldier)
                + u64::from(self.has_gun(force)) * u64::from(numbers.gun))
                * u64::from(walls)
        });
        weights.sum()
    }
}

/// Draws the men hit and, for the side that won, one more who is cited.
fn roll_hits(
    fight: &Fight,
    side: Side,
    percentage: u8,
    has_won: bool,
    tolls: &mut [Toll],
    turn: &mut Turn,
) {
    let forces = fight
        .forces
        .iter()
        .enumerate()
        .filter(|(_, force)| force.side == side);
    let figures: Vec<Figure> = forces
        .flat_map(|(at, force)| {
            let named = force.band.named.iter().map(move |&id| (at, Some(id)));
            named.chain(std::iter::repeat_n(
                (at, None),
                force.band.warriors as usize,
            ))
        })
        .collect();
    let engaged = fight
        .strength(side)
        .min(MOST_ENGAGED * fight.strength(fight.enemy_of(side)));
    let hits = ((engaged * u32::from(percentage) + 50) / 100)
        .min(fight.strength(side) - u32::from(has_won));
    let subject = format!("{} {}", fight.code, turn.setting.side_name(side));
    let drawn = turn.dice.draw(
        format!("hits {subject}"),
        hits as usize + usize::from(has_won),
        &figures,
    );
    let wounds = if hits == 0 {
        Vec::new()
    } else {
        turn.dice.each(format!("wounds {subject}"), hits, 6)
    };
    for (nth, &(force, man)) in drawn.into_iter().enumerate() {
        let toll = &mut tolls[force];
        match (
            wounds
                .get(nth)
                .map(|&roll| *turn.setting.tables.wounds.read(roll)),
            man,
        ) {
            (Some(status), Some(id)) => toll.named.push((id, status)),
            (Some(status), None) => Fate::of(status)
                .into_iter()
                .for_each(|fate| toll.warriors[fate as usize] += 1),
            (None, Some(id)) => toll.cited.push(id),
            (None, None) => toll.warriors_cited += 1,
        }
    }
}
