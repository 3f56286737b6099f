//! Input past a stated limit. How quickly it is refused is a matter for the benchmark.

use super::{TWO_FARMS, ordered};
use crate::kit::Folder;

const MIB: usize = 1 << 20;

fn check(scenario: impl AsRef<[u8]>) -> crate::kit::Outcome {
    let desk = Folder::empty();
    desk.galloper(&["check", &desk.scratch("big.yaml", scenario)])
        .exits(1)
}

#[test]
fn orders_over_a_mebibyte_are_refused() {
    let game = ordered();
    game.submit("french", &"Bleu: hold\n".repeat(MIB / 10))
        .exits(1)
        .says("limit of 1 MiB");
    let laughs: String = (1..9)
        .map(|level| {
            format!(
                "  F{level}: &a{level} [{}]\n",
                format!("*a{},", level - 1).repeat(9)
            )
        })
        .collect();
    game.write(
        "orders/001/french.yaml",
        format!("orders:\n  F0: &a0 hold\n{laughs}"),
    );
    game.run(&[]).exits(1).says("limit of 1 MiB");
}

#[test]
fn a_scenario_over_32_mebibytes_is_refused() {
    check(vec![b'#'; 32 * MIB + 1]).says("limit of 32 MiB");
}

#[test]
fn a_map_over_1000_squares_a_side_is_refused() {
    check(TWO_FARMS.replace(
        "map: |\n",
        &format!("map: |\n{}", "  ..............\n".repeat(1000)),
    ))
    .says("1,000");
}

#[test]
fn over_1000_commanders_or_100000_forces_are_refused() {
    let more = |count: usize, commanders: usize| {
        (0..count)
            .map(|n| {
                format!(
                    "      D{n}: {{commander: c{}, units: [{{name: u, arm: infantry, men: 1}}]}}\n",
                    n % commanders
                )
            })
            .collect::<String>()
    };
    check(format!("{TWO_FARMS}{}", more(1000, 1000))).says("1,000");
    check(format!("{TWO_FARMS}{}", more(100_000, 1))).says("100,000");
}

#[test]
fn forces_are_counted_however_they_are_written() {
    let many = |first: &str| {
        let aliases: String = (0..100_000).map(|n| format!(", F{n}: *a")).collect();
        format!("{{First: &a {first}{aliases}}}")
    };
    let force = many("{at: A1, units: [{name: u, arm: infantry, men: 1}]}");
    for scenario in [
        format!("system: chosen-men\nsides: {{french: {{detachments: {force}}}}}"),
        format!("system: jarania\nCOLUMNS: {force}"),
        format!(
            "system: guerrilla\nsides: {{allied: {{bands: {}}}}}",
            many("{at: A1}")
        ),
    ] {
        check(scenario).says("line 2: there are more forces than the limit of 100,000");
    }
}

/// Each ends in broken YAML, which would be the complaint if it had been parsed.
#[test]
fn a_large_scenario_past_any_limit_is_refused_before_it_is_parsed() {
    let padding = "# padding\n".repeat(MIB / 10);
    let led: String = (0..=1000)
        .map(|n| format!("  F{n}: {{commander: c{n}}}\n"))
        .collect();
    let idle: String = (0..=1000).map(|n| format!("  - c{n}\n")).collect();
    for (part, words) in [
        (format!("columns:\n{led}"), "more commanders"),
        (format!("commanders:\n{idle}"), "more commanders"),
        (
            format!("map: |\n  {}\n", ".".repeat(1001)),
            "1,000 by 1,000",
        ),
        (
            format!("map: |\n{}", "  .\n".repeat(1001)),
            "1,000 by 1,000",
        ),
        (
            format!("map: |\n{}", "  .\n".repeat(1000)),
            "not valid YAML",
        ),
    ] {
        check(format!("{part}system: jarania\n{padding}name: a: b")).says(words);
    }
}

#[test]
fn brackets_left_open_are_refused_before_they_are_parsed() {
    check("[".repeat(MIB)).says("brackets");
}
