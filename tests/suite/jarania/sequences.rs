//! Clauses in sequence: each waits for the one before, and the read-back says when.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

/// No district ever rises or raises a unit.
const CALM: &str =
    "rebellion Khadala: 19\nrebellion Ndulu: 19\nrebellion Ndoboro: 19\nrebellion Port Jaran: 19";

fn scenario(second_at: &str) -> String {
    KHADALA.replace(", index: 8", "") + &second_column(second_at, "")
}

/// Where First Column ends each month, for as long as it is a column.
fn stops(scenario: &str, order: &str, months: usize) -> Vec<String> {
    let mut table = Table::new(scenario);
    let order = format!("First Column: {order}");
    let orders = std::iter::once(order.as_str()).chain(std::iter::repeat("No change"));
    let stops = orders.take(months).map_while(|orders| {
        table.play(&month(orders, CALM));
        let dispatch = table.dispatch("british");
        let first = items(&dispatch["columns"])
            .iter()
            .find(|column| column["name"] == "First Column")?;
        first["at"].as_str().map(str::to_owned)
    });
    stops.collect()
}

#[test]
fn whatever_follows_a_hold_is_put_off_by_just_so_long() {
    let holds = [
        ("hold", 1),
        ("hold for 2 months", 2),
        ("hold at Ndulu", 1),
        ("hold until month 3", 2),
        ("hold, then reinforce", 1),
        ("hold, then bank points", 1),
    ];
    let sequels = [
        "join Second Column",
        "march to Khadala",
        "patrol Khadala and Ndoboro",
        "disband",
        "detach Lancers, then join Second Column",
        "hold at Ndoboro, then join Second Column",
    ];
    for (second_at, sequel) in ["Ndulu", "Khadala"].into_iter().cartesian_product(sequels) {
        let scenario = scenario(second_at);
        let at_once = stops(&scenario, sequel, 3);
        for (hold, months) in holds {
            let order = format!("{hold}, then {sequel}");
            let expected = [vec!["Ndulu".to_owned(); months], at_once.clone()].concat();
            assert_eq!(stops(&scenario, &order, months + 3), expected, "{order}");
        }
    }
}

#[test]
fn a_column_arrives_in_the_month_that_was_read_back() {
    let (scenario, mut checked) = (scenario("Port Jaran"), 0);
    let districts = ["Port Jaran", "Ndulu", "Ndoboro", "Khadala"];
    for seed in 0..60 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut clause = || {
            let [to, via] = [(); 2].map(|()| districts.choose(&mut rng).unwrap());
            let months = rng.random_range(1..=3);
            match rng.random_range(0..9) {
                0 => format!("hold for {months} months"),
                1 => format!("hold at {to} for {months} months"),
                2 => format!("hold until month {months}"),
                3 => format!("hold at {to} until month {months}"),
                4 => format!("march to {to} via {via}"),
                5 => "reinforce".to_owned(),
                6 => "bank points".to_owned(),
                _ => format!("march to {to}"),
            }
        };
        let order = (0..4).map(|_| clause()).join("; ");
        let read_back =
            Table::new(&scenario).read_back("british", &format!("First Column: {order}"));
        let will = &read_back.forces[0].will;
        let arrivals = will.split("arriving at ").skip(1).map(|words| {
            let (place, month) = words
                .split_once(')')
                .unwrap()
                .0
                .split_once(" in month ")
                .unwrap();
            (month.parse::<usize>().unwrap(), place)
        });
        let arrivals = arrivals.collect_vec();
        let stops = stops(
            &scenario,
            &order,
            arrivals.last().map_or(0, |(month, _)| *month),
        );
        for (month, place) in arrivals {
            assert_eq!(stops[month - 1], place, "month {month} of {will}");
            checked += 1;
        }
    }
    assert!(checked > 60, "{checked}");
}

#[test]
fn a_hold_after_being_driven_out_does_not_swallow_the_next_march() {
    let mut table = Table::new(&scenario("Khadala"));
    let order = "First Column: if repulsed, hold, then march to Ndoboro";
    let dice = format!("{CALM}\nskirmish Ndulu by Ndulu rebels: 1");
    table.play(&month(order, &dice).rulings("rebels: {Ndulu: 1}"));
    assert_eq!(table.at("First Column"), "Port Jaran");
    let dispatch = table.dispatch("british");
    assert_eq!(
        named(&dispatch["columns"], "First Column")["order"],
        "March to Ndoboro."
    );
}

#[test]
fn a_detachment_arrives_in_the_month_that_was_read_back() {
    for (first, arrival) in [("reinforce", 1), ("hold", 2), ("march to Khadala", 3)] {
        let mut table = Table::new(&scenario("Port Jaran"));
        let order = format!("First Column: {first}, then send Lancers to Ndoboro");
        let will = table.read_back("british", &order).forces.remove(0).will;
        holds(&will, &[&format!("arriving at Ndoboro in month {arrival}")]);
        table.play(&month(&order, CALM));
        for _ in 1..arrival {
            assert!(!table.british().contains("Lancers, in Ndoboro"));
            table.play(&month("No change", CALM));
        }
        assert_eq!(table.at("Lancers"), "Ndoboro");
    }
}

#[test]
fn banking_after_a_march_spares_the_unit_just_raised() {
    let mut table = Table::new(&(scenario("Port Jaran") + "points: {british: 24}"));
    let order = "First Column: march to Khadala; raise British cavalry as Hussars; bank points";
    for orders in [order, "No change"] {
        table.play(&month(orders, CALM));
    }
    assert_eq!(table.men("Hussars"), [12]);
}

#[test]
fn the_depot_tells_of_every_clause_that_it_leaves_undone() {
    for (rule, line) in [
        (
            "in month 2 raise Indian cavalry",
            "does not act on this in month 1, and forgets it: if month 2",
        ),
        (
            "if Khadala is quiet, bank points",
            "does not raise a unit of British infantry",
        ),
    ] {
        let mut table = Table::new(KHADALA);
        let order = format!("Depot: raise British infantry; {rule}");
        holds(
            &table.read_back("british", &order).warnings.concat(),
            &[line],
        );
        table.play(&month(&order, ""));
        holds(&table.british(), &[line]);
    }
}

#[test]
fn a_column_moved_by_a_ruling_does_not_go_back_to_a_waypoint() {
    let mut table = Table::new(&scenario("Port Jaran"));
    table.play(&month("First Column: march to Khadala via Ndoboro", CALM));
    table.play(&month("No change", CALM).rulings("move: {First Column: Port Jaran}"));
    assert_eq!(table.at("First Column"), "Khadala");
}

#[test]
fn a_refill_that_the_points_do_not_cover_is_foretold_and_reported() {
    let mut table = Table::new(&starting_at("Port Jaran").replace("men: 20", "men: 10"));
    let order = "First Column: reinforce, then march to Ndulu";
    let warnings = table.read_back("british", order).warnings.concat();
    holds(
        &warnings,
        &["still wants 10 men for Buffs", "may cover more"],
    );
    table.play(&month(order, &format!("{CALM}\nreinforcements british: 4")));
    holds(&table.british(), &["still wants 6 men for Buffs"]);
}

#[test]
fn otherwise_is_not_done_as_well_once_the_first_choice_has_changed_things() {
    let order = "march to Khadala if the index of Ndulu is over 1, otherwise march to Ndoboro";
    assert_eq!(stops(&scenario("Port Jaran"), order, 2), ["Khadala"; 2]);
}
