//! Marching, trains and the verdict.

use serde_json::json;

use super::*;

#[test]
fn each_arm_covers_its_printed_cells_a_day() {
    let horse = |at: &str| {
        format!("corps: {{I Corps: {{at: {at}, brigades: [{{name: Hussards, arm: cavalry}}]}}}}")
    };
    let reaches = |army: &str, goal: &str| {
        let mut table = game(army, "");
        table.play(&day(&format!("I Corps: march to {goal}"), ""));
        first_corps(&table)["at"].clone()
    };
    assert_eq!(reaches(&corps("C2"), "Soria"), "C5");
    assert_eq!(reaches(&corps("G2"), "G20"), "G4");
    assert_eq!(reaches(&horse("C2"), "Soria"), "C8");
    assert_eq!(reaches(&horse("G2"), "G20"), "G5");
    assert_eq!(reaches(&horse("A5"), "B5, then to C5"), "B5");

    let mut table = game("", &mina("C10"));
    table.play(&day("HQ: move to Soria", "Mina: move to Soria"));
    assert_eq!(french(&table, "headquarters", "Headquarters")["at"], "C7");
    assert_eq!(band(&table, "Mina")["at"], "C13");
}

#[test]
fn a_march_goes_round_a_town_that_is_known_to_be_defended() {
    let mut table = game(&corps("C8"), "militia: {Lerma: }");
    table.play(&day("I Corps: march to C11", ""));
    (0..2).for_each(|_| table.play(&day("", "")));
    assert_eq!(first_corps(&table)["at"], "C11");
    assert_eq!(table.dispatch("allied")["militia"][0]["losses"], 0);
}

#[test]
fn a_train_follows_the_corps_that_it_is_sent_to() {
    let mut table = game(
        &format!(
            "garrisons: {{Burgos: {{depot: 9}}}}, {}",
            corps("D7, supply: 2")
        ),
        "",
    );
    table.play(&day(
        "Burgos depot: send three days of supply to I Corps",
        "",
    ));
    table.play(&day("", ""));
    assert_eq!(first_corps(&table)["supply"], 3);
}

#[test]
fn a_train_goes_on_to_the_corps_that_its_own_has_joined() {
    let mut table = game(
        &format!("garrisons: {{Burgos: {{depot: 9}}}}, {TWO_CORPS}"),
        "",
    );
    table.play(&day(
        "HQ: send 2 days' supply to Horse\nHorse: join Foot",
        "",
    ));
    table.play(&day("", ""));
    assert_eq!(table.dispatch("french")["trains"][0]["at"], "C7");
}

#[test]
fn a_countermanded_march_is_no_longer_on_the_map() {
    let mut table = game(&corps("C2"), "");
    table.play(&day("I Corps: march to C7", ""));
    assert_eq!(first_corps(&table)["route"], json!(["C6", "C7"]));
    table.play(&day("I Corps: hold", ""));
    assert_eq!(first_corps(&table)["route"], json!([]));
}

#[test]
fn a_brigade_routed_in_an_ambush_runs_home_rallies_and_rejoins() {
    let mut table = game(
        &format!("garrisons: {{Burgos: {{depot: 20}}}}, {}", corps("C3")),
        &mina("B5"),
    );
    table.play(
        &day("I Corps: march to C5; march to C4", "Mina: ambush; go home")
            .dice("ambush Mina: 6\nbrigade Mina: 2"),
    );
    assert_eq!(french(&table, "corps", "2e Ligne")["at"], "C1");
    (0..3).for_each(|_| table.play(&day("", "")));
    assert_eq!(
        table.dispatch("french")["corps"].as_array().unwrap().len(),
        1
    );
    assert_eq!(
        (&first_corps(&table)["men"], &first_corps(&table)["morale"]),
        (&json!(3350), &json!("steady"))
    );
}

#[test]
fn a_column_does_not_escape_an_ambush_by_ending_its_march_as_a_garrison() {
    let mut table = game(
        "corps: {Foot: {at: C7, brigades: [{name: Foot}]}}",
        &mina("B8"),
    );
    table.play(&day("Foot: garrison Lerma", "Mina: ambush").dice("ambush Mina: 6"));
    assert_eq!(table.dispatch("french")["garrisons"], json!([]));
    assert_eq!(french(&table, "corps", "Foot")["morale"], "rout");
}

#[test]
fn the_french_win_by_standing_in_enough_towns_on_the_last_day() {
    let verdict = |orders: &str| {
        let army = format!("garrisons: {{Burgos: }}, {}", corps("Lerma"));
        let mut table = Table::new(&scenario(&army, "").replace("days: 20", "days: 1"));
        table.play(&day(orders, ""));
        table.dispatch("allied")["verdict"].clone()
    };
    assert_eq!(verdict("I Corps: hold"), "french victory");
    assert_eq!(verdict("I Corps: march to C10"), "allied victory");
    assert_eq!(
        verdict("I Corps: garrison Lerma; march to C10"),
        "french victory"
    );
}

#[test]
fn the_order_of_a_scenarios_lines_changes_nothing() {
    let bands = ["Mina: {at: C5}", "Cura: {at: C5}", "Manco: {at: B8}"];
    let story = |bands: Vec<&str>| {
        let army = format!("garrisons: {{Burgos: {{depot: 9}}}}, {}", corps("C3"));
        let mut table = game(
            &army,
            &format!(
                "militia: {{Lerma: , Soria: }}, bands: {{{}}}",
                bands.join(", ")
            ),
        );
        (0..6).for_each(|_| table.play_built_in());
        table.report()
    };
    assert_eq!(
        story(bands.into()),
        story(bands.into_iter().rev().collect())
    );
}

#[test]
fn a_corps_does_not_go_a_very_long_way_round_a_defended_town() {
    // The river is bridged at the town in column 1, and again in the last column.
    let first_day = |columns: usize| {
        let (open, river) = (".".repeat(columns), "~".repeat(columns - 2));
        let mut table = Table::new(&format!(
            "system: guerrilla\ndays: 2\nmap: |\n  {open}\n  O{river}=\n  {open}\nsides:\n  \
             french: {{headquarters: A1, {}}}\n  allied: {{militia: {{B1: }}}}",
            corps("A1")
        ));
        table.play(&day("I Corps: march to C1", ""));
        first_corps(&table)["at"].clone()
    };
    assert_eq!([first_day(16), first_day(17)], ["A3", "A1"]);
}

#[test]
fn a_band_with_no_home_runs_for_the_nearest_place_that_the_french_do_not_hold() {
    let mut table = game("garrisons: {Lerma: , Silos: }", "bands: {Mina: {at: C8}}");
    table.play(&day("", "Mina: attack Lerma").dice("garrison Mina: 1"));
    assert_eq!(band(&table, "Mina")["at"], "C5");
}

#[test]
fn a_corps_handed_over_takes_its_trains_and_is_sent_no_more() {
    let army = format!(
        "commanders: [Soult], garrisons: {{Burgos: {{depot: 8}}}}, {}",
        corps("C12")
    );
    let mut table = game(&army, "");
    let supply = day("HQ: send 2 days' supply from Burgos to I Corps", "");
    table.play(&supply);
    table.play(&supply.rulings("hand over: {I Corps: Soult}"));
    assert_eq!(table.dispatch("Soult")["trains"][0]["at"], "C7");
    assert!(
        table.dispatch("french")["trains"]
            .as_array()
            .unwrap()
            .is_empty()
    );
    let told = table.text("french");
    assert_says(
        &told,
        "The train from Burgos to I Corps has passed to the command of Soult",
    );
    assert_says(&told, "its commander has no other corps called I Corps");
}

#[test]
fn a_train_says_why_it_turned_back() {
    let mut table = game(
        &format!("garrisons: {{Burgos: {{depot: 8}}}}, {}", corps("C12")),
        "",
    );
    table.play(&day("HQ: send 2 days' supply from Burgos to I Corps", ""));
    table.play(&day("", "").rulings("remove: [I Corps]"));
    assert_says(
        table.text("french"),
        "could not find I Corps, and turned back",
    );
}

#[test]
fn the_read_back_says_what_a_trains_day_assumes() {
    let table = game(
        &format!("garrisons: {{Burgos: {{depot: 8}}}}, {}", corps("C7")),
        "",
    );
    let read_back = table.read_back("french", "HQ: send 2 days' supply from Burgos to I Corps");
    assert_says(
        &read_back.forces[0].will,
        "arriving on day 2 if I Corps stays where it is",
    );
}

#[test]
fn the_read_back_allows_a_day_for_a_resupply_that_may_find_no_depot() {
    let army = format!("commanders: [Soult], {}", corps("C7"));
    let table = Table::new(&format!("knowledge: commander\n{}", scenario(&army, "")));
    let read_back = table.read_back("french", "I Corps: resupply, march to C8");
    assert_says(&read_back.forces[0].will, "arriving on day 2");
}
