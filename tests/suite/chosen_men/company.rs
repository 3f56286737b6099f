//! Friends who follow and join one another.

use super::*;

#[test]
fn ruling_7_a_column_keeps_together_whatever_its_names() {
    for [van, main, rear] in [["Ajax", "Bleu", "Coq"], ["Coq", "Bleu", "Ajax"]] {
        let french = [van, main, rear].map(|name| format!("{name} infantry E5"));
        let table = day(
            &plain(&french.each_ref().map(String::as_str), &[]),
            &format!("{van}: march to E11\n{main}: follow {van}\n{rear}: follow {main}"),
            "",
        );
        assert_eq!(track(&table, rear), "E7 E9 E11");
    }
}

#[test]
fn a_force_joins_men_who_have_themselves_joined_another() {
    let french = ["Ajax infantry E5", "Bleu cavalry E5", "Coq dragoons E9"];
    let table = day(&plain(&french, &[]), "Bleu: join Ajax\nCoq: join Bleu", "");
    assert_eq!(truth(&table, "Ajax")["men"], 30);
}

#[test]
fn ruling_12_a_force_that_joined_one_since_destroyed_reports_nothing() {
    let scenario = plain(
        &["Ajax infantry E5", "Bleu cavalry E5"],
        &["Lion infantry E10"],
    );
    let mut table = day(&scenario, "Bleu: join Ajax", "Lion: march to E5");
    table
        .settle(&["holds: british\nlosses: {Ajax: {infantry: 10, cavalry: 10}}"])
        .unwrap();
    assert_eq!(sightings(&table, "french"), "");
    assert_says(&table.text("french"), "No report has come from Bleu");
}

#[test]
fn ruling_19_an_escort_hands_over_before_it_joins_a_force_off_the_map() {
    let scenario = two_farms(&["Bleu infantry A6 wagons: 1", "Coq infantry -"], &[]);
    let table = day(&scenario, "Bleu: deliver; join Coq", "");
    assert_says(&table.text("french"), "Turn 2: Was joined by Bleu");
}

#[test]
fn two_forces_told_to_join_each_other_meet_and_take_the_stronger_ones_name() {
    for (strong, weak) in [("Ajax", "Bleu"), ("Bleu", "Ajax")] {
        let french = [
            format!("{strong} infantry+cavalry E5"),
            format!("{weak} infantry E10"),
        ];
        let table = day(
            &plain(&[&french[0], &french[1]], &[]),
            "Ajax: join Bleu\nBleu: join Ajax",
            "",
        );
        assert_eq!(truth(&table, strong)["men"], 30);
    }
}

#[test]
fn a_new_detachments_diary_starts_with_its_forming() {
    let scenario = plain(&["Bleu infantry+cavalry E5"], &[]);
    let table = day(&scenario, "Bleu: detach cavalry as Picket to hold E7", "");
    assert_says(
        &table.text("french"),
        "Turn 1: Was detached from Bleu. Reached E7.",
    );
}

#[test]
fn an_order_to_follow_or_join_lapses_when_the_leader_is_handed_over() {
    let french = [
        "Ajax infantry E5",
        "Bleu infantry E3",
        "Coq infantry - commander: Soult",
    ];
    for order in ["follow", "join"] {
        let mut table = Table::new(&plain(&french, &[]));
        let written = format!("Ajax: march to E20\nBleu: {order} Ajax");
        table.play(&orders(&written, "").rulings("hand over: {Ajax: Soult}"));
        assert_eq!(track(&table, "Bleu"), "E3");
        assert_says(&table.text("french"), "Could not find Ajax.");
    }
}
