//! `check` names every slip in a scenario at once, and nothing that merely follows from one.

use std::collections::BTreeSet;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{SeedableRng, rngs::StdRng};
use rayon::prelude::*;

use super::{TWO_FARMS, systems};
use crate::kit::{Folder, Table, bundled};

const PAIRS: usize = 150;

/// A line of a scenario, counted from 1, and what is typed there instead.
type Slip = (u32, String);

/// Replaces the value of a line's last `key: value`, if that is what `fits`.
fn with_value(line: &str, fits: fn(char) -> bool, value: &str) -> Option<String> {
    let (key, rest) = line.rsplit_once(": ")?;
    let after = rest.trim_start_matches(char::is_alphanumeric);
    let is_whole = after.is_empty() || after.starts_with([',', '}']);
    (rest.starts_with(fits) && is_whole).then(|| format!("{key}: {value}{after}"))
}

/// Slips that reading finds: of a key, a type or a shape.
fn misreadings(line: &str) -> [Option<String>; 3] {
    let key = line.trim_start().split_once(':').map(|(key, _)| key);
    let key = key.filter(|key| key.len() > 3 && key.chars().all(char::is_lowercase));
    [
        key.map(|key| line.replacen(key, &format!("{key}x"), 1)),
        with_value(line, char::is_numeric, "ten"),
        with_value(line, char::is_alphanumeric, "{a: b}"),
    ]
}

/// Slips that only the rules find.
fn breaches(line: &str) -> [Option<String>; 2] {
    [
        with_value(line, char::is_numeric, "4000000"),
        with_value(line, char::is_uppercase, "Z999"),
    ]
}

fn typed(scenario: &str, slips: &[&Slip]) -> String {
    let retyped = |(line, number)| {
        let slip = slips.iter().find(|(at, _)| *at == number);
        slip.map_or(line, |(_, text)| text.as_str())
    };
    scenario.lines().zip(1..).map(retyped).join("\n")
}

fn lines_blamed(scenario: &str, slips: &[&Slip]) -> BTreeSet<u32> {
    let problems = Table::opening(&typed(scenario, slips)).err();
    let problems = problems.into_iter().flatten();
    problems.map(|problem| problem.line.unwrap_or(0)).collect()
}

/// Every slip of a kind that is refused, with the lines that it is blamed on.
fn refused<const N: usize>(
    scenario: &str,
    kind: fn(&str) -> [Option<String>; N],
) -> Vec<(Slip, BTreeSet<u32>)> {
    let written = scenario
        .lines()
        .zip(1..)
        .filter(|(line, _)| !line.contains('#') && !line.starts_with("system"));
    let slips =
        written.flat_map(|(line, at)| kind(line).into_iter().flatten().map(move |text| (at, text)));
    let blame = |slip: Slip| {
        let blamed = lines_blamed(scenario, &[&slip]);
        blamed.contains(&slip.0).then_some((slip, blamed))
    };
    slips
        .collect_vec()
        .into_par_iter()
        .filter_map(blame)
        .collect()
}

#[test]
fn a_slip_of_typing_hides_no_breach_of_the_rules_and_is_blamed_for_nothing_else() {
    let mut rng = StdRng::seed_from_u64(1);
    for system in systems() {
        let scenario = bundled(system);
        let (misread, broken) = (refused(scenario, misreadings), refused(scenario, breaches));
        assert!(misread.len() > 10, "{system}");
        for (slip, blamed) in &misread {
            assert_eq!(
                blamed.len(),
                1,
                "{system}: {slip:?} is blamed on {blamed:?}"
            );
        }
        let pair = |_| [&misread, &broken].map(|slips| &slips.choose(&mut rng).unwrap().0);
        (0..PAIRS)
            .map(pair)
            .collect_vec()
            .par_iter()
            .for_each(|pair| {
                let blamed = lines_blamed(scenario, pair);
                let is_told = |(line, _): &&Slip| blamed.contains(line);
                assert!(
                    pair.iter().all(is_told),
                    "{system}: {pair:?} gave {blamed:?}"
                );
            });
    }
}

#[test]
fn check_tells_of_every_kind_of_fault_together() {
    let scenario = TWO_FARMS
        .replace("system: chosen-men", "system: chosen-man")
        .replace("name: Two Farms", "knowledge: everyone\nscan: nowhere.png")
        .replace("days: 2", "dayz: two")
        .replace("at: C3", "at: Z99")
        .replacen("arm: cavalry, ", "", 1);
    let desk = Folder::empty();
    let told = desk
        .galloper(&["check", &desk.scratch("bad.yaml", scenario)])
        .exits(1);
    assert_eq!(
        told.stderr.matches("bad.yaml, line").count(),
        7,
        "{}",
        told.stderr
    );
    told.says("did you mean `chosen-men`")
        .says("`everyone` is not a word")
        .says("the scan cannot be used")
        .says("did you mean `days`")
        .says("found `two`")
        .says("Z99")
        .says("`arm` is missing");
}
