//! Twin tests: two worlds that differ only in what is hidden from a commander must look the same to him.

mod picket;
mod transcript;

use std::collections::BTreeSet;

use galloper::engine::System;
use galloper::systems::REGISTRY;
use rayon::prelude::*;

use crate::kit::Twins;
use picket::Leak;
pub use transcript::orders;
use transcript::{Detail, Transcript};

const PAIRS: u64 = 200;

type Maker = fn(u64) -> Twins;

/// A registered system that has no twins fails here.
pub fn twins_of(system: &str) -> Maker {
    match system {
        "chosen-men" => crate::chosen_men::twins,
        "guerrilla" => crate::guerrilla::twins,
        "glory" => crate::glory::twins,
        "jarania" => crate::jarania::twins,
        _ => panic!("{system} needs a maker of twins"),
    }
}

fn pairs() -> u64 {
    std::env::var("TWIN_PAIRS").map_or(PAIRS, |pairs| pairs.parse().unwrap())
}

/// What the observer was able to tell apart, if anything.
fn leak(twins: &Twins, systems: &[System], detail: Detail) -> Result<bool, String> {
    let [one, other] = twins
        .worlds
        .each_ref()
        .map(|world| Transcript::of(world, &twins.observer, systems, detail));
    one.first_difference(&other)
        .map_or(Ok(one.truth != other.truth), Err)
}

/// Every pair is played, so that a long run tells of all its leaks.
#[test]
fn no_commander_can_tell_twin_worlds_apart() {
    let only = std::env::var("TWIN_SYSTEM").ok();
    let mut leaks = Vec::new();
    for System { name, .. } in REGISTRY {
        if only.as_ref().is_some_and(|only| only != name) {
            continue;
        }
        let play = |seed| {
            let twins = twins_of(name)(seed);
            leak(&twins, REGISTRY, Detail::Everything)
                .map_err(|leak| format!("{name}, seed {seed}, seen by {}: {leak}", twins.observer))
        };
        let played: Vec<_> = (0..pairs()).into_par_iter().map(play).collect();
        let alike = played.iter().filter(|pair| **pair == Ok(false)).count() as u64;
        assert!(
            alike * 10 <= pairs(),
            "{alike} pairs of {name} twins do not really differ"
        );
        leaks.extend(played.into_iter().filter_map(Result::err));
    }
    assert!(leaks.is_empty(), "{}", leaks.join("\n\n"));
}

#[test]
fn a_hidden_march_does_not_change_when_wagons_are_taken_or_conditions_judged() {
    for seed in [7653, 9393, 9625, 9696] {
        let twins = crate::chosen_men::twins(seed);
        assert_eq!(leak(&twins, REGISTRY, Detail::Data), Ok(true), "{seed}");
    }
}

#[test]
fn every_commander_takes_a_turn_as_observer() {
    for system in REGISTRY.iter() {
        let all: Vec<Twins> = (0..PAIRS).map(twins_of(system.name)).collect();
        let observers: BTreeSet<String> = all
            .iter()
            .map(|twins| twins.observer.to_lowercase())
            .collect();
        for commander in crate::kit::Table::new(&all[0].worlds[0].scenario).commanders() {
            assert!(
                observers.contains(&commander.to_lowercase()),
                "{commander} never observes in {}",
                system.name
            );
        }
    }
}

#[test]
fn a_change_that_he_can_see_does_show() {
    for system in REGISTRY.iter() {
        let shows = |seed: &u64| {
            let Twins {
                observer,
                worlds: [world, _],
            } = twins_of(system.name)(*seed);
            let mut idle = world.clone();
            for turn in &mut idle.turns {
                turn.orders.clear();
                turn.built_in.clear();
            }
            let [busy, idle] = [world, idle]
                .map(|world| Transcript::of(&world, &observer, REGISTRY, Detail::Data));
            busy.dispatches() != idle.dispatches()
        };
        assert!(
            (0..20).filter(shows).count() >= 5,
            "orders make no difference to the dispatches of {}",
            system.name
        );
    }
}

fn is_caught(planted: Leak) -> bool {
    (0..PAIRS).any(|seed| {
        leak(
            &picket::twins(seed, planted),
            &[picket::SYSTEM],
            Detail::Data,
        )
        .is_err()
    })
}

#[test]
fn a_system_with_no_leak_passes() {
    assert!(!is_caught(Leak::None));
}

#[test]
fn every_planted_leak_is_caught() {
    for planted in [
        Leak::SharedDice,
        Leak::GlobalIds,
        Leak::Detour,
        Leak::CheckedAgainstTruth,
        Leak::LongSight,
    ] {
        assert!(is_caught(planted), "{planted:?} went unnoticed");
    }
}
