//! Naming a force on a result form or in a ruling.

use itertools::Itertools;

use crate::input::{At, Problem, did_you_mean, fold};

/// The place among `names` of one that a file gives. `within` follows "there is no `Bleu` in".
pub fn find_named<'a>(
    name: &At<String>,
    names: impl Iterator<Item = &'a str> + Clone,
    within: &str,
) -> Result<usize, Problem> {
    let folded = fold(name);
    let found = names.clone().position(|known| fold(known) == folded);
    found.ok_or_else(|| {
        name.problem(format!("there is no `{name}` in {within}"))
            .mend(did_you_mean(name, names))
    })
}

/// Takes each force's name and its commander's. Gives the name alone, or `Guard (Soult)` where
/// another of them has it too.
pub fn labels<'a>(forces: impl Iterator<Item = (&'a str, &'a str)> + Clone) -> Vec<String> {
    let counts = forces.clone().counts_by(|(name, _)| fold(name));
    let label = |(name, commander): (&str, &str)| match counts.get(&fold(name)) {
        Some(1) => name.to_owned(),
        _ => format!("{name} ({commander})"),
    };
    forces.map(label).collect()
}

/// The force that a ruling names, as [`labels`] would. `called` gives those of a folded name, each
/// with its commander's; `all` the names to suggest.
pub fn find_force<'a, Id: Copy>(
    written: &At<String>,
    called: impl Fn(&str) -> Vec<(Id, &'a str)>,
    all: impl Iterator<Item = &'a str>,
) -> Result<Id, Problem> {
    let folded = fold(written);
    let qualified = folded
        .strip_suffix(')')
        .and_then(|text| text.rsplit_once(" ("));
    let his = qualified.and_then(|(name, his)| {
        let mut namesakes = called(name).into_iter();
        namesakes.find(|(_, commander)| fold(commander) == his)
    });
    match (called(&folded).as_slice(), his) {
        (&[(id, _)], _) | (_, Some((id, _))) => Ok(id),
        ([(_, commander), ..], None) => Err(written
            .problem(format!("more than one force is called `{written}`"))
            .mend(format!("add its commander: `{written} ({commander})`"))),
        ([], None) => Err(written
            .problem(format!("there is no force called `{written}`"))
            .mend(did_you_mean(written, all))),
    }
}
