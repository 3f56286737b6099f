//! The `losses:` of a result form, by force and then by unit.

use super::find_named;
use crate::engine::Field;
use crate::input::{At, Either, Named, Problems};

/// `losses:` as written. A force of one unit may be given a bare figure.
pub type Losses<L = u32> = Named<Option<Either<At<L>, Named<Option<At<L>>>>>>;

/// What a system lets the referee write against a unit.
pub trait Loss {
    /// How many it takes from the unit's strength.
    fn count(&self) -> u32;

    /// Whether it leaves the unit as it was.
    fn is_nothing(&self) -> bool {
        self.count() == 0
    }
}

impl Loss for u32 {
    fn count(&self) -> u32 {
        *self
    }
}

/// A plain count, or whatever more a system takes.
impl<L: Loss> Loss for Either<u32, L> {
    fn count(&self) -> u32 {
        match self {
            Self::Short(count) => *count,
            Self::Long(loss) => loss.count(),
        }
    }
}

/// A force as it went into battle.
#[derive(Clone, Debug)]
pub struct Muster {
    pub force: String,
    /// Each unit's name and strength.
    pub units: Vec<(String, u32)>,
}

/// One unit's loss. `force` and `unit` are places in the musters.
#[derive(Clone, Debug, PartialEq)]
pub struct Lost<L = u32> {
    pub force: usize,
    pub unit: usize,
    pub loss: At<L>,
}

/// The form's `losses:`, with a 0 against every unit.
pub fn losses_field(musters: &[Muster]) -> Field {
    let force = |muster: &Muster| {
        let unit = |(name, strength): &(String, u32)| {
            Field::number(name, 0).comment(format!("of {strength}"))
        };
        Field::group(&muster.force, muster.units.iter().map(unit))
    };
    Field::group("losses", musters.iter().map(force))
}

/// Checks what was written against who was there, and gives it in the musters' order.
pub fn read_losses<L: Loss>(
    written: Losses<L>,
    musters: &[Muster],
) -> Result<Vec<Lost<L>>, Problems> {
    let mut problems = Problems::default();
    let mut all = Vec::new();
    for (name, losses) in written {
        let forces = musters.iter().map(|muster| muster.force.as_str());
        let Some(force) = problems.note(find_named(&name, forces, "this battle")) else {
            continue;
        };
        let muster = &musters[force];
        let mut by_unit = Vec::new();
        match losses {
            None => {}
            Some(Either::Short(loss)) if muster.units.len() == 1 => by_unit.push((0, loss)),
            Some(Either::Short(loss)) if loss.is_nothing() => {}
            Some(Either::Short(_)) if muster.units.is_empty() => problems.push(
                name.problem(format!("{name} has no troops to lose"))
                    .mend("take it out"),
            ),
            Some(Either::Short(_)) => problems.push(
                name.problem(format!(
                    "{name} has several units, and this does not say which lost men"
                ))
                .mend("give each unit's name and its loss on a line beneath"),
            ),
            Some(Either::Long(units)) => {
                by_unit.extend(units.into_iter().filter_map(|(unit, loss)| {
                    let units = muster.units.iter().map(|unit| unit.0.as_str());
                    problems
                        .note(find_named(&unit, units, &muster.force))
                        .zip(loss)
                }))
            }
        }
        for (unit, loss) in by_unit {
            let (name, strength) = &muster.units[unit];
            if loss.count() > *strength {
                let cause = format!(
                    "{name} cannot lose {}, having only {strength}",
                    loss.count()
                );
                problems.push(
                    loss.problem(cause)
                        .mend(format!("give a number from 0 to {strength}")),
                );
            }
            all.push(Lost { force, unit, loss });
        }
    }
    all.sort_by_key(|lost| (lost.force, lost.unit));
    problems.or(all)
}
