//! Long campaigns.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::kit::bundled;

fn name<'a>(list: &'a Value, rng: &mut ChaCha8Rng) -> &'a str {
    items(list)
        .choose(rng)
        .map_or("", |item| item["name"].as_str().unwrap())
}

fn random_order(column: &Value, dispatch: &Value, rng: &mut ChaCha8Rng) -> String {
    let [here, there] = [(); 2].map(|()| name(&dispatch["districts"], rng));
    let (other, unit) = (name(&dispatch["columns"], rng), name(&column["units"], rng));
    let arm = ["infantry", "cavalry", "artillery", "gatling"]
        .choose(rng)
        .unwrap();
    let nation = ["british", "indian", "jaranian"].choose(rng).unwrap();
    let order = match rng.random_range(0..10) {
        0 => format!("march to {here} via {there}"),
        1 => format!("patrol {here} and {there}"),
        2 | 3 => format!("join {other}"),
        4 => format!("detach {unit} to {here}"),
        5 => "march to Port Jaran; reinforce".to_owned(),
        6 => format!("reinforce {unit}; raise {arm} of {nation} as Volunteers"),
        7 if rng.random_bool(0.1) => format!("disband {unit}"),
        7 => "bank points; hold".to_owned(),
        _ => format!("march to {here}; if repulsed, march to {there}"),
    };
    format!("{}: {order}", column["name"].as_str().unwrap())
}

fn men_in(report: &Value) -> u64 {
    let units = items(&report["columns"])
        .iter()
        .flat_map(|column| items(&column["units"]));
    let units = units.chain(items(&report["forming"]));
    units
        .inspect(|unit| assert!(number(&unit["men"]) <= number(&unit["full"])))
        .map(|unit| number(&unit["men"]))
        .sum()
}

#[test]
fn five_hundred_turns_of_random_orders_account_for_every_man_and_point() {
    let mut table = Table::new(&bundled("jarania").replace("    commander: sultan\n", ""));
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut before = table.report();
    let (mut fights, mut spent) = (0, 0);
    for turn in 1..=500 {
        let columns = items(&before["columns"])
            .iter()
            .filter(|_| rng.random_bool(0.3))
            .collect_vec();
        let orders = columns
            .into_iter()
            .map(|column| random_order(column, &before, &mut rng));
        let orders = orders
            .filter(|order| table.queries("british", order).is_empty())
            .join("\n");
        // Random orders lose the country within a few years, so it is given back from time to time.
        let rebels = items(&before["rebellions"])
            .iter()
            .map(|force| &force["name"])
            .join(", ");
        let indices = items(&before["districts"])
            .iter()
            .map(|d| format!("{}: 2", d["name"]))
            .join(", ");
        let relief = format!(
            "remove: [{rebels}]\nindex: {{{indices}}}\nreinforcements:\n  Relief {turn}: {{at: Port Jaran, units: [{{name: Marines, nation: british, arm: infantry}}]}}"
        );
        table.play(
            &Inputs::new(&[("british", &orders)]).rulings(if turn % 25 == 0 {
                &relief
            } else {
                ""
            }),
        );
        let after = table.report();
        let ledger = &after["ledger"];
        let sum = |key: &str| {
            ledger[key]
                .as_object()
                .unwrap()
                .values()
                .map(number)
                .sum::<u64>()
        };
        assert_eq!(
            men_in(&before) + sum("gained"),
            men_in(&after) + sum("lost"),
            "turn {turn}"
        );
        let mut bought = 0;
        for nation in ["british", "indian", "jaranian"] {
            let rolled = named(&after["rolls"], &format!("reinforcements {nation}"));
            let paid = number(&ledger["points"][nation]["spent"]);
            let had = number(&before["points"][nation]) + number(&rolled["result"][0]);
            assert_eq!(had, number(&after["points"][nation]) + paid, "turn {turn}");
            bought += paid;
        }
        let drafted = number(&ledger["gained"]["drafted"]);
        assert!((drafted..=3 * drafted).contains(&bought), "turn {turn}");
        assert!(
            items(&after["rolls"])
                .iter()
                .map(|roll| &roll["name"])
                .all_unique(),
            "turn {turn}"
        );
        let is_in_revolt = |column: &Value| {
            items(&after["rebellions"])
                .iter()
                .any(|r| r["at"] == column["at"])
        };
        assert!(
            !items(&after["columns"]).iter().any(is_in_revolt),
            "turn {turn}"
        );
        (fights, spent) = (fights + items(&after["fighting"]).len(), spent + bought);
        before = after;
    }
    assert!(
        fights > 100 && spent > 1_000,
        "{fights} fights, {spent} points"
    );
}

#[test]
fn the_snapshot_does_not_grow_with_the_months() {
    let mut table = Table::new(KHADALA);
    let mut size_after = |months| {
        (0..months).for_each(|_| table.play(&month("No change", "")));
        table.game.save().unwrap().concat().len()
    };
    let (early, late) = (size_after(5), size_after(495));
    assert!(late < early + early / 20, "{early} bytes, then {late}");
}

#[test]
fn built_in_commanders_are_never_queried_and_saving_changes_nothing() {
    for knowledge in ["side", "commander"] {
        let scenario = format!(
            "{}native: Mullah\nknowledge: {knowledge}",
            bundled("jarania")
        );
        let [mut straight, mut saved] = [(); 2].map(|()| Table::seeded(&scenario, knowledge, ""));
        let built_in = Inputs::default().built_in(&["british", "sultan", "Mullah"]);
        for _ in 0..40 {
            straight.play(&built_in);
            saved.begin(&built_in);
            saved.reload();
            while saved.game.head().open_battles() > 0 {
                saved.settle_by_dice();
                saved.reload();
            }
        }
        assert_eq!(straight.report(), saved.report());
    }
}

#[test]
fn built_in_commanders_keep_the_country_with_an_army_of_steady_size() {
    let mut table = Table::new(bundled("jarania"));
    let built_in = Inputs::default().built_in(&["british", "sultan"]);
    (0..300).for_each(|_| table.play(&built_in));
    let report = table.report();
    let columns = items(&report["columns"]);
    let units: usize = columns
        .iter()
        .map(|column| items(&column["units"]).len())
        .sum();
    assert!(
        columns.len() <= 18 && units <= 40,
        "{} columns, {units} units",
        columns.len()
    );
    assert!(
        items(&report["districts"])
            .iter()
            .all(|d| number(&d["index"]) < 20)
    );
}
