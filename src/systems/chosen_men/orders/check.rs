//! Objections that a commander can make to his own order, from what he knows.

use itertools::Itertools;

use super::{Action, Condition, Order, Prize, Split, Step};
use crate::board::{Cell, Legend};
use crate::input::fold;
use crate::orders::Objection;
use crate::orders::unfit_name;
use crate::prose::list;
use crate::systems::chosen_men::MOVES;
use crate::systems::chosen_men::detachment::Detachment;
use crate::systems::chosen_men::setting::{Setting, Side};

/// Far more than a day has room for.
const MOST_CLAUSES: usize = 200;

/// A detachment about to be given an order.
pub struct Command<'a> {
    pub setting: &'a Setting,
    pub detachment: &'a Detachment,
    pub day: u32,
    /// Whether its commander has a detachment of some name.
    pub is_taken: &'a dyn Fn(&str) -> bool,
}

/// Where a force will be when it comes to a clause.
#[derive(Clone, Copy, PartialEq)]
enum Whereabouts {
    OffTheMap,
    /// Off the map, and due back at this entry.
    Returning(Cell),
    /// It has just delivered at this entry, and can come back by no other.
    HandingOver(Cell),
    At(Cell),
    /// Somewhere that can be reached from this square.
    Beyond(Cell),
}

use Whereabouts::{At, Beyond, HandingOver, OffTheMap, Returning};

fn object<T>(cause: impl Into<String>, mend: impl Into<String>) -> Result<T, Objection> {
    Err(Objection::new(cause, mend))
}

impl Command<'_> {
    pub fn check(&self, order: &Order) -> Result<(), Objection> {
        let Detachment {
            name,
            arrives,
            at,
            left_by,
            standing,
            ..
        } = self.detachment;
        if *arrives > self.day {
            return object(
                format!("{name} does not arrive until day {arrives}"),
                "give it its orders then",
            );
        }
        let clauses = order.actions().map(|action| match action {
            Action::LootEach(places) => places.len(),
            _ => 1,
        });
        if clauses.sum::<usize>() > MOST_CLAUSES {
            return object(
                format!("the order has over {MOST_CLAUSES} clauses"),
                "keep some for another day",
            );
        }
        for condition in order.conditions() {
            match *condition {
                Condition::Turn(turn) => check_turn(turn)?,
                Condition::Held(place) => self.on_the_map(place)?,
                _ => {}
            }
        }
        let has_destination = || {
            order
                .actions()
                .chain(standing.order.actions())
                .any(Action::is_journey)
        };
        if order
            .actions()
            .any(|action| matches!(action, Action::Via(_)))
            && !has_destination()
        {
            return object(
                "`go via` keeps a destination, and there is none",
                "write `march to PLACE via PLACE`",
            );
        }
        let start = at.map(At).or(left_by.map(Returning)).unwrap_or(OffTheMap);
        let end = self.follow(start, &order.steps)?;
        for rule in &order.rules {
            // A condition may fire anywhere along the way.
            let enters = rule
                .steps
                .iter()
                .any(|step| matches!(step.action, Action::Enter { .. }));
            let from = match end {
                At(cell) | Beyond(cell) | Returning(cell) | HandingOver(cell)
                    if !enters || at.is_some() =>
                {
                    Beyond(cell)
                }
                _ => OffTheMap,
            };
            self.follow(from, &rule.steps)?;
        }
        Ok(())
    }

    fn follow<'s>(
        &self,
        from: Whereabouts,
        steps: impl IntoIterator<Item = &'s Step>,
    ) -> Result<Whereabouts, Objection> {
        steps.into_iter().try_fold(from, |from, step| {
            Ok(match (self.after(from, &step.action)?, &step.guard) {
                // The clause may be passed over, so another way of entering may follow it.
                (At(cell), Some(_)) if from == OffTheMap => Returning(cell),
                (At(cell), Some(_)) => Beyond(cell),
                (after, _) => after,
            })
        })
    }

    fn after(&self, from: Whereabouts, action: &Action) -> Result<Whereabouts, Objection> {
        let name = &self.detachment.name;
        match action {
            Action::Enter { at, on } => {
                on.map_or(Ok(()), check_turn)?;
                self.own_entry(*at)?;
                return match from {
                    At(_) | Beyond(_) => object(
                        format!("{name} is already on the map by then"),
                        format!("leave out `enter`, or write `march to {at}`"),
                    ),
                    HandingOver(entry) if entry != *at => object(
                        format!(
                            "{name} comes back on where it delivers, at {}",
                            self.setting.describe(entry)
                        ),
                        format!("leave out `enter`, or write `march to {at}`"),
                    ),
                    _ => Ok(At(*at)),
                };
            }
            Action::Hold {
                until: Some(turn), ..
            } => check_turn(*turn)?,
            Action::Follow(other) | Action::Join(other) if other == name => {
                return object(
                    format!("{name} cannot follow or join itself"),
                    "name another detachment",
                );
            }
            Action::Patrol(beat) if beat.iter().all_equal() => {
                return object(
                    "a patrol needs two places",
                    "write `patrol PLACE and PLACE`, or `hold PLACE`",
                );
            }
            Action::Loot(_) | Action::Deliver(_) if self.side() != Side::Looter => {
                let looter = &self.setting.camp(Side::Looter).name;
                return object(
                    format!("only the {looter} side loots and delivers"),
                    "write `hold PLACE` to guard a place, or `leave the wagons` to send them back to one",
                );
            }
            Action::Deliver(Some(entry)) => self.own_entry(*entry)?,
            Action::Deliver(None) | Action::GoHome if self.entries().is_empty() => {
                return object(
                    "your side has no entry to make for",
                    "write `march to PLACE`",
                );
            }
            Action::LootEach(places) => {
                return places.iter().try_fold(from, |from, &place| {
                    self.after(from, &Action::Loot(Prize::At(place)))
                });
            }
            Action::Detach(split) => self.check_split(from, split)?,
            _ => {}
        }
        let (At(start) | Beyond(start) | Returning(start) | HandingOver(start)) = from else {
            if action.can_be_done_off_the_map() {
                return Ok(OffTheMap);
            }
            let mend = match self.entries().first() {
                Some(entry) => format!("start with `enter at {entry}`, or another of your entries"),
                None => "ask the referee to place it, as your side has no entries".to_owned(),
            };
            return object(
                format!("{name} is off the map, and has not been told to enter"),
                mend,
            );
        };
        action
            .squares()
            .try_for_each(|square| self.reachable(start, square))?;
        match (action, from) {
            (&Action::Loot(Prize::At(place)), _) | (Action::Loot(Prize::Here), At(place))
                if !self.setting.is_settlement(place) =>
            {
                object(
                    format!(
                        "there is no farm or village to loot at {}",
                        self.setting.describe(place)
                    ),
                    "name one, or write `loot nearest`",
                )
            }
            (Action::Deliver(entry), _) => Ok(entry.map_or(Returning(start), HandingOver)),
            (Action::GoHome, _) => Ok(Returning(start)),
            (Action::Loot(Prize::Here) | Action::LeaveWagons, _) => Ok(from),
            (Action::Patrol(_), _) => Ok(Beyond(start)),
            _ if action.can_be_done_off_the_map() => Ok(from),
            _ => Ok(action.destination().map_or(Beyond(start), At)),
        }
    }

    fn check_split(&self, from: Whereabouts, split: &Split) -> Result<(), Objection> {
        let Detachment { name, units, .. } = self.detachment;
        if let Some(stranger) = split
            .units
            .iter()
            .find(|wanted| !units.iter().any(|unit| fold(&unit.name) == fold(wanted)))
        {
            let own = list(units.iter().map(|unit| &unit.name));
            return object(
                format!("{stranger} is not part of {name}"),
                format!("choose from {own}"),
            );
        }
        if split.units.iter().unique().count() >= units.len() {
            return object(
                format!("that would leave nothing of {name}"),
                "keep at least one unit in it",
            );
        }
        if (self.is_taken)(&split.name) {
            return object(
                format!("you already have a detachment called {}", split.name),
                "choose another name",
            );
        }
        if let Some(unfit) = unfit_name(&split.name) {
            return object(unfit, "choose another name");
        }
        split
            .task
            .as_ref()
            .map_or(Ok(()), |task| self.after(from, task).map(drop))
    }

    fn side(&self) -> Side {
        self.setting.side_of(self.detachment.commander)
    }

    fn entries(&self) -> Vec<&str> {
        self.setting
            .camp(self.side())
            .entries
            .iter()
            .map(|(name, _)| name)
            .collect()
    }

    fn own_entry(&self, cell: Cell) -> Result<(), Objection> {
        if self
            .setting
            .camp(self.side())
            .entries
            .name_at(cell)
            .is_some()
        {
            return Ok(());
        }
        let mend = match self.entries().as_slice() {
            [] => "your side has none, so ask the referee".to_owned(),
            entries => format!("yours are {}", list(entries)),
        };
        object(
            format!("{} is not one of your entries", self.setting.describe(cell)),
            mend,
        )
    }

    fn on_the_map(&self, cell: Cell) -> Result<(), Objection> {
        if self.setting.board.contains(cell) {
            return Ok(());
        }
        let corner = self.setting.board.far_corner();
        object(
            format!("{cell} is not on the map"),
            format!("give a square from A1 to {corner}"),
        )
    }

    fn reachable(&self, from: Cell, to: Cell) -> Result<(), Objection> {
        self.on_the_map(to)?;
        let ground = self.setting.board.at(to);
        if ground.is_impassable() {
            object(
                format!("{to} is {}, which cannot be entered", ground.name()),
                "choose a square beside it",
            )
        } else if !self.setting.going().connects(from, to) {
            let (from, to) = (self.setting.describe(from), self.setting.describe(to));
            object(
                format!("{to} cannot be reached from {from}"),
                "choose a square that stream and swamp do not cut off",
            )
        } else {
            Ok(())
        }
    }
}

fn check_turn(turn: u32) -> Result<(), Objection> {
    if (1..=MOVES.into()).contains(&turn) {
        return Ok(());
    }
    object(
        format!("a day has no turn {turn}"),
        format!("give a turn from 1 to {MOVES}"),
    )
}
