//! Every row of the three printed tables at each level of losses, and the worked cases.

use super::*;

/// What a row does: the band's loss, its morale, and whether it gives ground.
type Cost = (u64, &'static str, bool);

const UNHURT: Cost = (0, "steady", false);
const MESSENGER: [Cost; 6] = [
    (10, "rout", true),
    (10, "shaken", true),
    (0, "steady", true),
    (0, "steady", true),
    UNHURT,
    UNHURT,
];
const GARRISON: [Cost; 6] = [
    (10, "rout", true),
    (10, "shaken", true),
    (0, "steady", true),
    (0, "shaken", true),
    UNHURT,
    UNHURT,
];
const AMBUSH: [Cost; 6] = [
    (10, "rout", true),
    (10, "shaken", true),
    (0, "rout", true),
    (0, "shaken", true),
    UNHURT,
    UNHURT,
];
const LERMA: &str = "garrisons: {Lerma: {brigade: 3e Ligne, depot: 2}}";
const DEPOT: &str = "garrisons: {Burgos: {depot: 9}}";

/// Plays each roll at each level of losses, checks the band, and hands on the row that was read.
fn every_row(
    (army, french_orders): (&str, &str),
    (at, order, roll_name): (&str, &str, &str),
    rows: [Cost; 6],
    is_modified: bool,
    check: impl Fn(&Table, u64),
) {
    for losses in (0..100).step_by(10) {
        let opening =
            Table::opening(&scenario(army, &mina(&format!("{at}, losses: {losses}")))).unwrap();
        for roll in 1..=6_u64 {
            let mut table = Table::start(&opening, "test", "");
            let dice = format!("{roll_name} Mina: {roll}\nbrigade Mina: 2");
            table.play(&day(french_orders, &format!("Mina: {order}")).dice(&dice));
            let row = if is_modified {
                roll.saturating_sub(losses / 10).max(1)
            } else {
                roll
            };
            let (loss, morale, gives_ground) = rows[row as usize - 1];
            if losses + loss == 100 {
                assert_eq!(table.dispatch("allied")["lost"][0]["name"], "Mina");
            } else {
                let mina = band(&table, "Mina");
                let found = (
                    mina["losses"].as_u64().unwrap(),
                    mina["morale"].as_str().unwrap(),
                    mina["at"] != at,
                );
                assert_eq!(
                    found,
                    (losses + loss, morale, gives_ground),
                    "roll {roll} at {losses}%"
                );
            }
            check(&table, row);
        }
    }
}

#[test]
fn every_row_against_a_messenger() {
    let attack = ("C5", "intercept messengers", "messenger");
    every_row(
        (&corps("C12"), ""),
        attack,
        MESSENGER,
        true,
        |table, row| {
            assert_eq!(are_orders_captured(table), row >= 5);
        },
    );
}

#[test]
fn every_row_against_a_train() {
    let army = (DEPOT, "Burgos: send 4 days' supply to Lerma");
    every_row(
        army,
        ("C3", "intercept trains", "train"),
        MESSENGER,
        true,
        |table, row| {
            assert_eq!(
                table.dispatch("french")["trains"][0]["at"].is_null(),
                row >= 5
            );
        },
    );
}

#[test]
fn every_row_against_a_garrison() {
    every_row(
        (LERMA, ""),
        ("B9", "attack Lerma", "garrison"),
        GARRISON,
        true,
        |table, row| {
            let (group, name, losses, morale) = match row {
                6 => ("corps", "3e Ligne", 10, "rout"),
                5 => ("garrisons", "Lerma Garrison", 0, "shaken"),
                _ => ("garrisons", "Lerma Garrison", 0, "steady"),
            };
            let garrison = french(table, group, name);
            assert_eq!(
                (&garrison["losses"], &garrison["morale"]),
                (&losses.into(), &morale.into())
            );
        },
    );
}

#[test]
fn every_row_of_an_ambush() {
    let army = (&*corps("C3"), "I Corps: march to C6");
    every_row(
        army,
        ("B5", "ambush", "ambush"),
        AMBUSH,
        false,
        |table, row| {
            let (corps, losses, morale) = match row {
                6 => ("2e Ligne", 10, "rout"),
                5 => ("I Corps", 10, "shaken"),
                _ => ("I Corps", 0, "steady"),
            };
            let corps = french(table, "corps", corps);
            let brigade = named(&corps["brigades"], "2e Ligne");
            assert_eq!(
                (&brigade["losses"], &brigade["morale"]),
                (&losses.into(), &morale.into())
            );
        },
    );
}

fn waylay(losses: u32, roll: u32) -> Table {
    let mut table = game(&corps("C12"), &mina(&format!("C5, losses: {losses}")));
    table.play(&day("", "Mina: intercept messengers").dice(&format!("messenger Mina: {roll}")));
    table
}

#[test]
fn a_five_takes_the_orders_unless_the_band_has_losses() {
    assert!(are_orders_captured(&waylay(0, 5)));
    let table = waylay(10, 5);
    assert!(!are_orders_captured(&table));
    assert_eq!(band(&table, "Mina")["track"].as_array().unwrap().len(), 2);
}

#[test]
fn a_one_at_twenty_percent_reads_as_one() {
    let mina = band(&waylay(20, 1), "Mina");
    assert_eq!(
        (&mina["losses"], &mina["morale"]),
        (&30.into(), &"rout".into())
    );
}

#[test]
fn move_attack_return_resupply_leaves_two_one_none_and_three() {
    let mut table = game(LERMA, &mina("Silos"));
    let mut orders = "Mina: move to D9; attack Lerma; return to Silos; resupply";
    let at_dusk = [(); 4].map(|()| {
        table.play(&day("", std::mem::take(&mut orders)).dice("garrison Mina: 5"));
        band(&table, "Mina")["supply"].as_u64().unwrap()
    });
    assert_eq!(at_dusk, [2, 1, 0, 3]);
}

#[test]
fn the_french_are_reported_at_two_cells_but_not_at_three_nor_by_a_shaken_band() {
    let reported = |band: &str| {
        let mut table = game(&corps("C14"), &mina(band));
        table.play(&day("", "Mina: observe"));
        seen_by(&table, "allied") == ["C14"]
    };
    assert_eq!(
        ["A14", "A15", "A14, morale: shaken"].map(reported),
        [true, false, false]
    );
}

#[test]
fn a_scenario_may_replace_one_table_or_one_figure() {
    let house = "tables: {messenger: {1-6: {captures: true}}, supply: {band: 5}}";
    let mut table = Table::new(&(scenario(&corps("C12"), &mina("C5")) + house));
    table.play(&day("", "Mina: intercept").dice("messenger Mina: 1"));
    assert!(are_orders_captured(&table));
    assert_eq!(band(&table, "Mina")["supply"], 4);
}
