//! Routes and sight against slow versions that are plainly right.

use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::prelude::*;

use super::{Goal, Pace};
use crate::board::{Cell, Legend};
use crate::input::yaml;
use crate::systems::chosen_men::scenario::Scenario;
use crate::systems::chosen_men::setting::{Setting, distance};
use crate::systems::chosen_men::terrain::Terrain;

fn setting(map: &str) -> Setting {
    let text =
        format!("days: 1\nmap: |\n{map}roads: [B1 B9, A2 G8, A5 G5, G1 D4]\nsides: {{french: }}");
    yaml::read::<Scenario>(&text)
        .unwrap()
        .set_up()
        .unwrap()
        .setting
}

fn symbol(setting: &Setting, cell: Cell) -> char {
    setting.board.at(cell).symbol()
}

/// Whether these steps from `from` are one lawful move.
fn is_a_move(setting: &Setting, pace: Pace, from: Cell, steps: &[Cell]) -> bool {
    let is = |kinds: &str, cell| kinds.contains(symbol(setting, cell));
    let squares = || [from].into_iter().chain(steps.iter().copied());
    let can_step = |(a, b): (Cell, Cell)| {
        let beside = [Cell::new(a.row, b.column), Cell::new(b.row, a.column)];
        let is_barred =
            a.row != b.row && a.column != b.column && beside.iter().all(|&cell| is("~-=%", cell));
        distance(a, b) <= 1 && !is("~%", b) && !is_barred
    };
    let rate = if steps.iter().any(|&cell| is("-", cell)) {
        1
    } else if squares().all(|cell| setting.board.is_road(cell)) {
        pace.road
    } else {
        pace.off_road
    };
    steps.len() <= rate.into() && squares().tuple_windows().all(can_step)
}

/// Every lawful move from a square, by trying every step.
fn every_move(setting: &Setting, pace: Pace, from: Cell) -> Vec<Vec<Cell>> {
    let mut moves = vec![Vec::new()];
    let mut next = 0;
    while let Some(steps) = moves.get(next).cloned() {
        let onward = setting
            .board
            .neighbours(steps.last().copied().unwrap_or(from));
        moves.extend(
            onward
                .map(|cell| [&steps[..], &[cell]].concat())
                .filter(|steps| is_a_move(setting, pace, from, steps)),
        );
        next += 1;
    }
    moves
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_route_is_lawful_and_as_quick_as_trying_every_move(
        map in r"(  (\.|\.|\.|\.|~|~|-|-|=|%){9}\n){7}",
        pace in prop::sample::select(vec![(1, 2), (2, 3), (3, 5)]),
    ) {
        let (setting, pace) = (setting(&map), Pace { off_road: pace.0, road: pace.1 });
        let Some(from) = setting.board.cells().skip(20).find(|&cell| !setting.board.at(cell).is_impassable()) else { return Ok(()) };
        let (mut reached, mut latest, mut least) = (BTreeSet::from([from]), vec![from], Vec::new());
        for moves in 1..=setting.board.area() {
            for start in std::mem::take(&mut latest) {
                for steps in every_move(&setting, pace, start) {
                    let at = steps.last().copied().unwrap_or(start);
                    let can_leave = setting.board.at(at) != Terrain::Creek && is_a_move(&setting, pace, start, &[&steps[..], &[at]].concat());
                    least.push((Goal::from(at), moves));
                    least.extend(can_leave.then_some((Goal { at, is_exit: true }, moves)));
                    latest.extend(reached.insert(at).then_some(at));
                }
            }
        }
        for (at, is_exit) in setting.board.cells().cartesian_product([false, true]) {
            let goal = Goal { at, is_exit };
            if is_exit && setting.board.at(at) == Terrain::Creek {
                continue;
            }
            let route = setting.route(setting.march(from, pace, goal));
            let fewest = least.iter().find(|found| found.0 == goal).map(|found| found.1);
            prop_assert_eq!(route.as_ref().map(|route| route.0.len()), fewest, "{:?} to {:?}", from, goal);
            let mut here = from;
            for steps in route.iter().flat_map(|route| &route.0) {
                prop_assert!(is_a_move(&setting, pace, here, steps));
                here = steps.last().copied().unwrap_or(here);
            }
            prop_assert!(route.is_none() || here == at);
        }
    }

    #[test]
    fn sight_agrees_with_walking_the_line_in_tiny_steps(map in r"(  [.....T^FV~]{12}\n){7}", from in 0..84usize) {
        let setting = setting(&map);
        let from = setting.board.cells().nth(from).unwrap();
        let (range, blockers) = if symbol(&setting, from) == '^' { (10, "^V") } else { (6, "^VTF") };
        for to in setting.board.cells() {
            let (south, east) = from.towards(to);
            // A prime number of steps, so that none lands on a corner.
            let along = |start: u16, way: i32, step: i32| (f64::from(start) + f64::from(way * step) / 997.0).round() as u16;
            let mut line = (1..997).map(|step| Cell::new(along(from.row, south, step), along(from.column, east, step)));
            let is_blocked = line.any(|cell| cell != from && cell != to && blockers.contains(symbol(&setting, cell)));
            prop_assert_eq!(setting.sees(from, to), distance(from, to) <= range && !is_blocked, "{} to {}", from, to);
        }
    }
}

/// No force can stand on D9, which is stream, so this answer is asked of the map itself.
#[test]
fn a_hill_does_not_see_over_the_village_of_two_farms() {
    let mut file = yaml::parse(include_str!("../../../../tests/cases/two-farms.yaml")).unwrap();
    let _ = file.split_off(&["system", "name"]);
    let setting = file.read::<Scenario>().unwrap().set_up().unwrap().setting;
    assert!(!setting.sees(Cell::new(7, 2), Cell::new(3, 8)));
}
