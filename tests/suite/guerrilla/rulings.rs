//! The numbered rulings.

use serde_json::json;

use super::*;

const LERMA: &str = "garrisons: {Lerma: {brigade: 3e Ligne, depot: 2}}";
const DEPOT: &str = "garrisons: {Burgos: {depot: 9}}";

#[test]
fn ruling_1_rivers_are_crossed_at_bridges() {
    let mut table = game(&corps("E7"), "");
    assert_says(
        refusal(&table, "french", "I Corps: march to F7"),
        "only at bridges",
    );
    table.play(&day("I Corps: march to G7", ""));
    table.play(&day("", ""));
    assert_eq!(first_corps(&table)["track"], json!(["E5", "F5", "G5"]));
}

#[test]
fn ruling_1_a_corps_drops_a_brigade_as_a_garrison_or_to_open_a_depot() {
    for (order, depot) in [
        ("garrison Lerma", json!(null)),
        ("march to Lerma; open a depot", json!(1)),
    ] {
        let mut table = game(&corps("C7"), "");
        table.play(&day(&format!("I Corps: {order}"), ""));
        let garrison = french(&table, "garrisons", "Lerma Garrison");
        assert_eq!(
            (&garrison["brigades"][0]["name"], &garrison["depot"]),
            (&json!("2e Ligne"), &depot)
        );
        assert_eq!(first_corps(&table)["men"], 2000);
    }
}

#[test]
fn ruling_2_a_corps_refills_by_standing_a_day_within_three_cells_of_a_depot() {
    let supply = |at: &str, orders: &str| {
        let mut table = game(
            &format!("{DEPOT}, {}", corps(&format!("{at}, supply: 2"))),
            "",
        );
        table.play(&day(orders, ""));
        let depot = &french(&table, "garrisons", "Burgos Garrison")["depot"];
        (
            first_corps(&table)["supply"].as_u64().unwrap(),
            depot.as_u64().unwrap(),
        )
    };
    assert_eq!(supply("C4", "I Corps: resupply"), (4, 7));
    assert_eq!(supply("C5", ""), (1, 10));
    assert_eq!(supply("C4", "I Corps: march to C3"), (1, 10));
}

#[test]
fn ruling_2_without_supply_one_brigade_loses_a_tenth_each_day() {
    let mut table = game(&corps("C12, supply: 1"), "");
    let men = [(); 3].map(|()| {
        table.play(&day("", "").dice("hunger I Corps: 1"));
        first_corps(&table)["men"].as_u64().unwrap()
    });
    assert_eq!(men, [3500, 3300, 3100]);
}

#[test]
fn ruling_2_a_train_moves_up_to_four_days_by_road() {
    let mut table = game("garrisons: {Burgos: {depot: 9}, Lerma: {depot: 0}}", "");
    assert_says(
        refusal(
            &table,
            "french",
            "HQ: send 5 days' supply from Burgos to Lerma",
        ),
        "1 to 4",
    );
    assert_says(
        refusal(
            &table,
            "french",
            "HQ: send 2 days' supply from Burgos to Roa",
        ),
        "keep to the roads",
    );
    let mut orders = "Headquarters: send 4 days' supply from Burgos to Lerma";
    let stages = [(); 3].map(|()| {
        table.play(&day(std::mem::take(&mut orders), ""));
        table.dispatch("french")["trains"][0]["at"].clone()
    });
    assert_eq!(stages, [json!("C4"), json!("C7"), json!(null)]);
    assert_eq!(
        french(&table, "garrisons", "Lerma Garrison")["depot"],
        4 + 3
    );
    assert_eq!(
        french(&table, "garrisons", "Burgos Garrison")["depot"],
        9 - 4 + 3
    );
}

#[test]
fn ruling_3_militia_take_no_orders_and_turn_guerrilla_when_the_town_falls() {
    let mut table = game(&corps("C8"), "militia: {Lerma: {men: 1000, losses: 10}}");
    assert_says(
        refusal(&table, "allied", "Lerma Militia: move to Silos"),
        "takes no orders",
    );
    table.begin(&day("I Corps: attack Lerma", ""));
    assert_says(table.sheet(0, None), "conscript");
    table
        .settle(&["holds: french\nlosses: {Lerma Militia: 200}"])
        .unwrap();
    let band = band(&table, "Lerma Militia");
    assert_eq!((&band["losses"], &band["supply"]), (&json!(30), &json!(3)));
    assert!(["B9", "D9", "C10"].contains(&band["at"].as_str().unwrap()));

    table.play(&day("I Corps: march to Burgos", ""));
    table.play(&day("", "Lerma Militia: move to Lerma"));
    assert_eq!(super::band(&table, "Lerma Militia")["at"], "C9");
    assert_eq!(table.dispatch("allied")["militia"], json!([]));
}

#[test]
fn ruling_4_a_fit_band_reports_whatever_the_ground_and_is_seen() {
    let sight = |band: &str| {
        let mut table = game(&corps("C13"), &mina(band));
        table.play(&day("", ""));
        (seen_by(&table, "allied"), seen_by(&table, "french"))
    };
    assert_eq!(
        sight("A13, supply: 1"),
        (vec!["C13".into()], vec!["A13".into()])
    );
    for unfit in ["B13, supply: 0", "B13, morale: shaken", "B13, morale: rout"] {
        assert_eq!(sight(unfit), (vec![], vec![]), "{unfit}");
    }
}

#[test]
fn ruling_4_range_is_counted_in_the_scenarios_own_cells() {
    let is_seen = |grid: &str| {
        let table = Table::new(&format!(
            "grid: {grid}\n{}",
            scenario(&corps("C14"), &mina("A15"))
        ));
        !seen_by(&table, "allied").is_empty()
    };
    assert_eq!([is_seen("square"), is_seen("hex")], [false, true]);
}

#[test]
fn ruling_5_losses_are_never_replaced_and_a_hopeless_attack_is_warned_of() {
    let mut table = game(LERMA, &mina("C10, losses: 20"));
    for order in ["Mina: intercept", "Mina: attack Lerma"] {
        assert_says(warnings(&table, "allied", order), "cannot succeed");
    }
    assert!(!warnings(&table, "allied", "Mina: ambush at B8").contains("cannot succeed"));
    table.play(&day("", "Mina: resupply at Silos"));
    (0..4).for_each(|_| table.play(&day("", "")));
    assert_eq!(band(&table, "Mina")["losses"], 20);
}

#[test]
fn ruling_6_an_ambush_has_no_modifier() {
    let mut table = game(&corps("C3"), &mina("B5, losses: 50"));
    table.play(&day("I Corps: march to C6", "Mina: ambush").dice("ambush Mina: 5"));
    assert_eq!(first_corps(&table)["losses"], 10);
}

#[test]
fn ruling_7_only_a_band_on_the_messengers_road_can_attack_him() {
    let meets_him = |at: &str| {
        let mut table = game(&corps("D7"), &mina(at));
        table.play(&day("", "Mina: intercept messengers"));
        rolls(&table) == ["messenger Mina"]
    };
    assert_eq!(["C2", "C7", "C8"].map(meets_him), [true, true, false]);
}

#[test]
fn ruling_7_a_messenger_rides_twelve_cells_a_day_and_the_orders_arrive_regardless() {
    let mut table = game(&corps("C19"), &mina("C14"));
    table.play(&day("I Corps: march to A19", "Mina: intercept messengers"));
    assert_eq!(
        (rolls(&table).len(), &first_corps(&table)["at"]),
        (0, &json!("A19"))
    );
    table.play(&day("", ""));
    assert_eq!(rolls(&table), ["messenger Mina"]);
}

#[test]
fn ruling_7_a_captured_train_fills_the_band_and_the_rest_is_destroyed() {
    let mut table = game(DEPOT, &mina("C3, supply: 1"));
    table
        .play(&day("Burgos: send 4 days to Lerma", "Mina: intercept trains").dice("train Mina: 6"));
    assert_eq!(band(&table, "Mina")["supply"], 3);
    assert_says(
        table.text("french"),
        "was captured by guerrillas on the road at C3",
    );
    table.play(&day("", ""));
    assert_eq!(table.dispatch("french")["trains"], json!([]));
}

#[test]
fn ruling_8_captured_orders_are_that_days_and_the_french_still_obey_them() {
    let mut table = game(&corps("C12"), &mina("C5"));
    let orders = "I Corps: go to soria, then garrison it. If supply under 1, hold.";
    table.play(&day(orders, "Mina: intercept").dice("messenger Mina: 6"));
    let understood = "March to Soria (C20), then leave a garrison. If supply is under 1 day, hold.";
    assert_eq!(
        table.dispatch("allied")["captured_orders"],
        json!([{"force": "I Corps", "order": understood}])
    );
    assert_eq!(first_corps(&table)["at"], "C15");
    table.play(&day("", "").dice("messenger Mina: 3"));
    assert!(!are_orders_captured(&table));
}

#[test]
fn ruling_9_a_shaken_garrison_holds_and_a_routed_one_yields_town_and_depot() {
    let mut table = game(LERMA, &mina("B9"));
    table.play(&day("", "Mina: attack Lerma").dice("garrison Mina: 5"));
    assert_eq!(named(&table.report()["towns"], "Lerma")["holder"], "french");
    table.play(&day("", "Mina: attack Lerma").dice("garrison Mina: 6"));
    assert_eq!(
        named(&table.report()["towns"], "Lerma")["holder"],
        json!(null)
    );
    assert_eq!(table.dispatch("french")["garrisons"], json!([]));
    assert_eq!(french(&table, "corps", "3e Ligne")["at"], "C6");
}

#[test]
fn ruling_9_an_attack_takes_the_day_and_each_band_rolls_once() {
    let mut table = game(
        LERMA,
        "bands: {Mina: {at: B9}, Cura: {at: D9}, Manco: {at: A9}}",
    );
    let orders =
        "Mina: attack Lerma; attack Lerma\nCura: attack Lerma\nManco: move to B9; attack Lerma";
    table.play(&day("", orders).dice("garrison Mina: 5\ngarrison Cura: 5"));
    assert_eq!(rolls(&table), ["garrison Cura", "garrison Mina"]);
}

#[test]
fn ruling_10_an_ambush_is_on_or_beside_the_route_of_a_marching_column() {
    let is_sprung = |at: &str, french: &str| {
        let mut table = game(&corps("C4"), &mina(at));
        table.play(&day(french, "Mina: ambush").dice("ambush Mina: 3"));
        rolls(&table) == ["ambush Mina"]
    };
    assert!(is_sprung("B5", "I Corps: march to C7"));
    assert!(is_sprung("C6", "I Corps: march to C7"));
    assert!(!is_sprung("B8", "I Corps: march to C7"));
    assert!(!is_sprung("B5", "I Corps: hold"));
}

#[test]
fn ruling_10_an_ambush_hits_the_brigade_that_the_dice_choose() {
    for (roll, men) in [(1, 3300), (2, 3350)] {
        let mut table = game(&corps("C4"), &mina("B5"));
        let dice = format!("ambush Mina: 5\nbrigade Mina: {roll}");
        table.play(&day("I Corps: march to C7", "Mina: ambush").dice(&dice));
        assert_eq!(first_corps(&table)["men"], men);
    }
}

#[test]
fn ruling_11_a_rout_is_a_full_move_home_and_each_quiet_day_mends_a_step() {
    let mut table = game(&corps("C18"), &mina("C8"));
    table.play(&day("", "Mina: intercept").dice("messenger Mina: 1"));
    assert_eq!(
        band(&table, "Mina")["track"],
        json!(["C8", "C7", "C6", "C5"])
    );
    let morale = ["", "Mina: move to D5", ""].map(|orders| {
        table.play(&day("", orders));
        band(&table, "Mina")["morale"].clone()
    });
    assert_eq!(morale, ["shaken", "shaken", "steady"]);
}

#[test]
fn ruling_12_only_a_whole_quiet_day_in_a_free_town_or_village_refills_a_band() {
    let supply = |at: &str, orders: &str| {
        let mut table = game(LERMA, &mina(&format!("{at}, supply: 1")));
        table.play(&day("", orders));
        band(&table, "Mina")["supply"].as_u64().unwrap()
    };
    assert_eq!(supply("Silos", ""), 3);
    assert_eq!(supply("Soria", "Mina: resupply"), 3);
    assert_eq!(supply("D11", "Mina: resupply at Silos"), 0);
    assert_eq!(supply("B13", ""), 0);
    let table = game(LERMA, &mina("B9"));
    assert_says(
        refusal(&table, "allied", "Mina: resupply at Lerma"),
        "the enemy holds Lerma",
    );
}

#[test]
fn ruling_12_a_band_that_fights_from_a_village_is_not_refilled() {
    let beside_lerma =
        scenario(LERMA, &mina("Silos, supply: 2")).replace(".........V.", "........V..");
    let mut table = Table::new(&beside_lerma.replace("D10", "D9"));
    table.play(&day("", "Mina: attack Lerma").dice("garrison Mina: 5"));
    assert_eq!(band(&table, "Mina")["supply"], 1);
}

#[test]
fn ruling_13_a_band_gives_way_one_cell_before_a_corps() {
    let mut table = game(&corps("C11"), &mina("C13"));
    table.begin(&day("I Corps: march to C14", ""));
    assert_eq!(table.game.head().open_battles(), 0);
    assert_eq!(first_corps(&table)["at"], "C14");
    assert_eq!(band(&table, "Mina")["track"], json!(["C13", "B13"]));
}

#[test]
fn ruling_13_a_corps_that_meets_regulars_or_attacks_a_town_brings_a_battle() {
    let battles = |allied: &str, orders: &str| {
        let mut table = game(&corps("C7"), allied);
        table.begin(&day(orders, ""));
        table.game.head().open_battles()
    };
    let regulars = "corps: {Division: {at: C8, brigades: [{name: Foot}]}}";
    assert_eq!(battles(regulars, "I Corps: march to C12"), 1);
    assert_eq!(battles("militia: {Lerma: }", "I Corps: attack Lerma"), 1);
    assert_eq!(battles("militia: {Lerma: }", "I Corps: march to Lerma"), 0);
    assert_eq!(battles("", "I Corps: attack Lerma"), 0);
}
