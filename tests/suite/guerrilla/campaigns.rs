//! Whole campaigns, in which nothing impossible may happen whatever is ordered.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::kit::bundled;

const CLAUSES: [&str; 22] = [
    "move to @",
    "move to @ via @",
    "go home",
    "attack @",
    "attack @",
    "attack @ from @",
    "garrison @",
    "open a depot",
    "resupply",
    "resupply at @",
    "rally",
    "hold for 2 days",
    "hold until day 4294967295",
    "intercept",
    "intercept at @",
    "ambush",
    "ambush at @ unless enemy has cavalry",
    "join I Corps",
    "send 2 days' supply from Burgos to @",
    "send 4 days' supply to I Corps",
    "if supply under 2, resupply at @",
    "if casualties, attack @",
];
const PLACES: [&str; 12] = [
    "Burgos", "Lerma", "Soria", "Silos", "Roa", "B5", "B8", "C6", "C8", "C10", "B9", "G5",
];

/// Checks the truth after a day, against each band's losses the day before.
fn assert_is_possible(table: &Table, losses: &mut BTreeMap<String, u64>) {
    let report = table.report();
    let all = |side: &str, groups: &[&str]| {
        groups
            .iter()
            .flat_map(|group| report[side][group].as_array().unwrap())
            .collect_vec()
    };
    let french = all("french", &["corps", "garrisons"]);
    for allied in all("allied", &["corps", "garrisons", "militia", "bands"]) {
        assert!(
            french.iter().all(|force| force["at"] != allied["at"]),
            "{allied}"
        );
    }
    assert!(
        french
            .iter()
            .all(|force| force["men"] != 0 && force["supply"].as_u64() <= Some(4))
    );
    for band in all("allied", &["militia", "bands"]) {
        let now = band["losses"].as_u64().unwrap();
        assert!(losses.insert(band["name"].to_string(), now) <= Some(now));
        assert!(band["supply"].as_u64() <= Some(3));
    }
    assert!(rolls(table).iter().all_unique());
}

#[test]
fn between_built_in_commanders_either_side_can_win_on_either_grid() {
    let mut verdicts = BTreeSet::new();
    for grid in ["grid: hex", "grid: square"] {
        let opening = Table::opening(&bundled("guerrilla").replace("grid: hex", grid)).unwrap();
        for seed in 0..6 {
            let (mut table, mut losses) = (
                Table::start(&opening, &seed.to_string(), ""),
                BTreeMap::new(),
            );
            while table.game.head().verdict().is_none() {
                table.play_built_in();
                assert_is_possible(&table, &mut losses);
            }
            verdicts.insert(table.game.head().verdict().unwrap().to_owned());
        }
    }
    assert_eq!(verdicts.len(), 2);
}

fn random_orders(table: &Table, commander: &str, random: &mut ChaCha8Rng) -> String {
    let dispatch = table.dispatch(commander);
    let mut orders = String::new();
    for force in dispatch["form"]["headings"]
        .as_array()
        .into_iter()
        .flatten()
    {
        // Most are refused, so each force tries until one is not.
        let tries = (0..6).map(|_| {
            let length = random.random_range(1..=3);
            let mut order = CLAUSES.sample(random, length).join("; ");
            while order.contains('@') {
                order = order.replacen('@', PLACES.choose(random).unwrap(), 1);
            }
            format!("{}: {order}\n", force.as_str().unwrap())
        });
        orders.extend(
            tries
                .filter(|order| table.queries(commander, order).is_empty())
                .take(1),
        );
    }
    orders
}

#[test]
fn random_orders_never_break_the_world() {
    let french = format!(
        "garrisons: {{Burgos: {{depot: 9}}, Silos: }}, corps: {{I Corps: {{at: C7, brigades: {BRIGADES}}}, \
         II Corps: {{at: C5, brigades: {BRIGADES}}}}}"
    );
    let allied = "headquarters: C12, militia: {Lerma: , Soria: }, bands: {Mina: {at: B8}, Cura: {at: C6}}, \
        corps: {I Division: {at: C11, brigades: [{name: Foot, men: 3000}, {name: Horse, arm: cavalry}]}}";
    for seed in 0..8 {
        let grid = if seed % 2 == 0 { "hex" } else { "square" };
        let scenario = format!("grid: {grid}\n{}", scenario(&french, allied));
        let (mut table, mut losses) = (
            Table::seeded(&scenario, &seed.to_string(), ""),
            BTreeMap::new(),
        );
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        for _ in 0..10 {
            let [french, allied] =
                ["french", "allied"].map(|side| random_orders(&table, side, random));
            table.read_back("french", &french);
            table.read_back("allied", &allied);
            table.play(&day(&french, &allied));
            assert_is_possible(&table, &mut losses);
        }
    }
}
