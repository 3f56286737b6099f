//! What must hold of any game, tried on random ones.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::twins::{Band, world};
use super::*;
use crate::kit::{World, bundled};

/// Everything that anyone is told in a game, with each battle's sheets.
fn papers(world: &World, is_reloaded: bool) -> Vec<String> {
    let mut table = Table::new(&world.scenario);
    let mut papers = Vec::new();
    for turn in &world.turns {
        table.begin(turn);
        while table.game.head().open_battles() > 0 {
            if is_reloaded {
                table.reload();
            }
            papers.extend(table.battles().iter().map(|battle| battle.form.to_yaml()));
            table.settle_by_dice();
        }
        if is_reloaded {
            table.reload();
        }
        papers.extend(
            table
                .commanders()
                .iter()
                .map(|commander| table.dispatch(commander).to_string()),
        );
        papers.push(table.report().to_string());
    }
    papers
}

/// All four commanders in one valley.
fn melee(seed: u64, is_reversed: bool) -> World {
    let dice = &mut ChaCha8Rng::seed_from_u64(seed);
    let bands = ["Red", "Blue", "Green", "Grey"]
        .iter()
        .enumerate()
        .map(|(seat, name)| Band::new(dice, seat, 0, name))
        .collect_vec();
    world(&bands.iter().collect_vec(), "side", is_reversed)
}

#[test]
fn swapping_the_sides_or_saving_at_every_pause_changes_nothing() {
    for seed in 0..12 {
        assert_eq!(
            papers(&melee(seed, false), false),
            papers(&melee(seed, true), true),
            "seed {seed}"
        );
    }
}

#[test]
fn no_loot_is_made_or_lost() {
    let total = |table: &Table| {
        let report = table.report();
        let sum = |list: &str, key: &str| {
            report[list]
                .as_array()
                .unwrap()
                .iter()
                .map(|item| item[key].as_u64().unwrap())
                .sum::<u64>()
        };
        sum("places", "loot")
            + sum("detachments", "loot")
            + sum("loose_wagons", "wagons")
            + report["delivered"].as_u64().unwrap()
    };
    for seed in 0..120 {
        let world = melee(seed, false);
        let mut table = Table::new(&world.scenario);
        let at_first = total(&table);
        for turn in &world.turns {
            table.play(turn);
            assert_eq!(total(&table), at_first, "seed {seed}");
        }
    }
}

#[test]
fn the_built_in_commanders_are_never_queried_and_no_verdict_takes_most_games() {
    let opening = Table::opening(bundled("chosen-men")).ok().unwrap();
    let verdict = |seed: u32| {
        let mut table = Table::start(&opening, &seed.to_string(), "");
        (0..3).for_each(|_| table.play_built_in());
        table.game.head().verdict().unwrap().to_owned()
    };
    let verdicts = (0..60).map(verdict).counts();
    assert!(
        verdicts.len() == 5 && verdicts.values().all(|&games| games < 30),
        "{verdicts:?}"
    );
}

#[test]
fn a_read_back_foretells_the_turn_of_each_looting_and_delivery() {
    let opening = Table::opening(bundled("chosen-men")).ok().unwrap();
    for (force, place) in ["Bleu", "Blanc", "Rouge"].iter().cartesian_product([
        "Abbey Farm",
        "Hopeton",
        "Carterville",
        "nearest",
    ]) {
        let mut table = Table::start(&opening, "test", "");
        let order =
            format!("{force}: enter at Y on turn 2; loot {place}; deliver to Y; loot Abbey Farm");
        let read_back = table.read_back("french", &order);
        let will = &read_back
            .forces
            .iter()
            .find(|intent| intent.force == *force)
            .unwrap()
            .will;
        table.play(&orders(&order, ""));
        for line in truth(&table, force)["diary"].as_array().unwrap() {
            let (turn, news) = line.as_str().unwrap().split_once(':').unwrap();
            for (done, foretold) in [("Looted", ""), ("Left the map", "leaving the map")] {
                if news.contains(done) {
                    assert_says(will, &format!("{foretold} on {})", turn.to_lowercase()));
                }
            }
        }
    }
}
