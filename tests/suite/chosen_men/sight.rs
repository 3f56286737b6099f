use super::*;

fn sees(from: &str, to: &str) -> bool {
    let scenario = two_farms(
        &[&format!("Bleu infantry {from}")],
        &[&format!("Lion infantry {to}")],
    );
    let mut table = Table::new(&scenario);
    table.play(&orders("", "").dice(&format!(
        "battle {from} turn 1 french: 6\nbattle {from} turn 1 british: 1"
    )));
    sightings(&table, "french").starts_with(&format!("1:{to}"))
}

#[test]
fn ruling_8_sight_reaches_six_squares_or_ten_from_a_hill() {
    assert!(sees("E1", "E7") && !sees("E1", "E8"));
    assert!(sees("H3", "H13") && !sees("H3", "H14") && !sees("H13", "H3"));
}

#[test]
fn ruling_9_what_blocks_sight_depends_on_where_the_observer_stands() {
    assert!(sees("H3", "A3") && !sees("E3", "A3"));
    assert!(!sees("H3", "E8"));
    assert!(sees("C12", "B4") && !sees("C12", "A12"));
    assert!(sees("E6", "F7") && !sees("E6", "G6"));
}

#[test]
fn ruling_10_a_sighting_is_dated_nameless_and_stays_put() {
    let scenario = plain(
        &["Bleu infantry+artillery E10 wagons: 2"],
        &["Lion infantry E5"],
    );
    let mut table = day(&scenario, "Bleu: march to E20", "");
    assert_eq!(sightings(&table, "british"), "1:E10 1:E11");
    let seen = serde_json::json!({"move": 1, "at": "E10", "by": "Lion", "arms": ["infantry", "artillery"], "strength": 20, "wagons": 2});
    assert_eq!(table.dispatch("british")["sightings"][0], seen);
    table.play(&orders("", ""));
    assert_eq!(sightings(&table, "british"), "");
    assert_says(
        &table.text("british"),
        "Day 1, turn 1 (yesterday): about 20 infantry and artillery with 2 wagons at E11",
    );
    assert!(!table.text("british").contains("Bleu"));
}

#[test]
fn ruling_10_nobody_is_told_that_he_was_seen() {
    let [watched, alone] = ["Lion infantry H3", "Lion infantry -"]
        .map(|lion| day(&two_farms(&["Bleu infantry H13"], &[lion]), "", ""));
    assert_eq!(sightings(&watched, "british"), "1:H13");
    assert_eq!(watched.text("french"), alone.text("french"));
}

#[test]
fn ruling_11_everyone_hears_a_battle_and_whether_it_is_large() {
    let heard = |bleu| {
        let mut table = Table::new(&two_farms(
            &[bleu, "Vert cavalry - commander: Soult"],
            &["Lion infantry+cavalry I6"],
        ));
        table.play(&orders("Bleu: march to H6", "").dice("battle G6 turn 1 french: 1"));
        table.dispatch("Soult")["gunfire"][0].to_string()
    };
    assert_eq!(
        heard("Bleu infantry+cavalry E6"),
        r#"{"move":1,"near":"Hopeton","size":"small"}"#
    );
    assert_says(&heard("Bleu infantry+cavalry+dragoons E6"), "large");
}

#[test]
fn ruling_12_a_detachment_acts_only_on_what_it_knows() {
    let scenario = plain(
        &["Bleu infantry E2", "Blanc infantry E20"],
        &["Lion infantry E25"],
    );
    let table = day(&scenario, "All: if enemy seen, march to A2", "");
    assert_eq!(track(&table, "Bleu"), "E2");
    assert!(track(&table, "Blanc").ends_with("A2"));
}

#[test]
fn ruling_12_it_knows_what_its_general_knew_at_dawn() {
    let scenario = plain(
        &["Bleu infantry E2", "Blanc infantry E20"],
        &["Lion infantry E25"],
    );
    let mut table = day(&scenario, "", "");
    table.play(&orders(
        "Bleu: march to E3 unless E25 is held; march to D2",
        "",
    ));
    assert_says(&table.text("french"), "Passed over this clause");
}

#[test]
fn ruling_12_a_destroyed_detachment_reports_nothing() {
    let mut table = day(
        &plain(&["Bleu infantry E2"], &["Lion infantry E8"]),
        "Bleu: march to E9",
        "",
    );
    table
        .settle(&["holds: british\nlosses: {Bleu: 10}"])
        .unwrap();
    assert_eq!(sightings(&table, "french"), "");
    assert_says(&table.text("french"), "No report has come from Bleu");
    assert_eq!(table.dispatch("french")["enemies"], serde_json::json!([]));
}

#[test]
fn ruling_10_a_diary_tells_where_an_enemy_was_and_for_how_long() {
    for (order, words) in [
        ("hold", "Turn 1: Saw about 10 infantry at E9 until dusk."),
        (
            "march to E8",
            "Saw about 10 infantry at E9, then at E8 until dusk.",
        ),
        (
            "hold until turn 3; march to E20",
            "at E9, then at E11 from turn 3 until turn 4.",
        ),
        (
            "march to E7; march to E9",
            "at E9, then at E7, and back again from turn 2 until dusk.",
        ),
        (
            "march to A9; march to A20",
            "at E9, then at A11 from turn 3 until turn 4.",
        ),
    ] {
        let scenario = plain(&["Bleu infantry E5"], &["Lion infantry E9"]);
        assert_says(
            &day(&scenario, "", &format!("Lion: {order}")).text("french"),
            words,
        );
    }
}

#[test]
fn sightings_that_are_just_alike_are_told_once_and_counted() {
    let scenario = plain(
        &["Bleu infantry E5"],
        &["Lion infantry E9", "Unicorn infantry E9"],
    );
    assert_says(
        &day(&scenario, "", "").text("french"),
        "Turn 1: Saw about 10 infantry at E9 until dusk. There were 2 such sightings.\n",
    );
}
