//! The rule systems, one folder each.

mod chosen_men;
mod glory;
mod guerrilla;
mod jarania;

use crate::engine::{MAX_FORCES, System};
use crate::input::Problem;

pub static REGISTRY: &[System] = &[
    System::of::<chosen_men::ChosenMen>(),
    System::of::<jarania::Jarania>(),
    System::of::<glory::Glory>(),
    System::of::<guerrilla::Guerrilla>(),
];

/// Parsing YAML takes thirty times its size in memory, so a scenario that plainly holds too many
/// forces is refused from its text. Each system makes the exact count afterwards.
pub fn refuse_a_multitude(scenario: &str) -> Result<(), Problem> {
    let written = scenario.lines().filter_map(|line| line.split('#').next());
    let rolls = |line: &str| line.matches("units:").count() + line.matches("brigades:").count();
    if written.map(rolls).sum::<usize>() <= MAX_FORCES {
        return Ok(());
    }
    Err(Problem::new("there are more forces than the limit of 100,000").mend("put some together"))
}
