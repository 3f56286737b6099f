use super::*;

fn stock(list: &Value, place: &str) -> u64 {
    named(&list["places"], place)["loot"].as_u64().unwrap()
}

#[test]
fn ruling_17_looting_takes_a_whole_move_and_empties_the_place() {
    let scenario = two_farms(&["Bleu infantry E6"], &["Lion infantry -"]);
    let mut table = day(&scenario, "Bleu: march to Hopeton; loot; march to E6", "");
    assert_eq!(track(&table, "Bleu"), "F6 F6 E6");
    assert_eq!(
        (
            &truth(&table, "Bleu")["loot"],
            stock(&table.report(), "Hopeton")
        ),
        (&3.into(), 0)
    );
    assert_eq!(stock(&table.dispatch("british"), "Hopeton"), 3);
    table.play(&orders(
        "Bleu: deliver",
        "Lion: enter at B on turn 9; march to Hopeton",
    ));
    assert_eq!(stock(&table.dispatch("british"), "Hopeton"), 0);
}

#[test]
fn ruling_17_a_force_in_contact_does_not_loot() {
    let scenario = two_farms(&["Bleu infantry F6"], &["Lion infantry I6"]);
    let mut table = day(&scenario, "Bleu: loot", "Lion: march to Hopeton");
    table.settle(&["holds: british"]).unwrap();
    assert_eq!(stock(&table.report(), "Hopeton"), 3);
}

/// Bleu is destroyed at A8 on move 1, and its two wagons make for Mill Farm or Hopeton.
fn scattered(french: &str, british: &str) -> Table {
    let (bleu, lion) = ("Bleu infantry A8 wagons: 2", "Lion cavalry A9");
    let mut table = day(
        &two_farms(&[bleu, "Blanc infantry C1"], &[lion]),
        french,
        british,
    );
    table
        .settle(&["holds: british\nlosses: {Bleu: 10}"])
        .unwrap();
    table
}

#[test]
fn ruling_18_unguarded_wagons_go_to_the_nearest_farm_and_can_be_looted_again() {
    assert_eq!(stock(&scattered("", "").report(), "Mill Farm"), 3);
    let table = scattered("Blanc: hold until turn 8; loot Mill Farm", "");
    assert_eq!(truth(&table, "Blanc")["loot"], 3);
}

#[test]
fn ruling_18_either_side_may_take_wagons_escort_them_and_lose_them() {
    let mut table = scattered("", "Lion: take the wagons; march to A3");
    assert_eq!(
        (&truth(&table, "Lion")["loot"], &truth(&table, "Lion")["at"]),
        (&2.into(), &"A3".into())
    );
    table.begin(&orders("Blanc: march to A3; deliver", ""));
    table
        .settle(&["holds: french\nlosses: {Lion: 10}\nwagons: {Lion: 0, Blanc: 2}"])
        .unwrap();
    assert_eq!(table.dispatch("french")["delivered"], 2);
}

#[test]
fn ruling_19_delivery_is_one_more_step_and_the_escort_returns_after_a_move() {
    let deliver = |bleu, order| track(&day(&two_farms(&[bleu], &[]), order, ""), "Bleu");
    assert_eq!(
        deliver("Bleu infantry B6 wagons: 1", "Bleu: deliver; march to C6"),
        "- - C6"
    );
    assert_eq!(
        deliver("Bleu infantry B13 wagons: 1", "Bleu: deliver to Y"),
        "A13 -"
    );
}

#[test]
fn ruling_20_the_verdict_follows_the_points_delivered() {
    for (points, verdict) in [
        ([0, 4], "total british victory"),
        ([5, 7], "partial british victory"),
        ([8, 9], "tie"),
        ([10, 12], "partial french victory"),
        ([13, 20], "total french victory"),
    ] {
        for wagons in points {
            let mut table = day(
                &two_farms(&[&format!("Bleu infantry A6 wagons: {wagons}")], &[]),
                "Bleu: deliver",
                "",
            );
            assert_eq!(table.game.head().verdict(), None);
            table.play(&orders("", ""));
            assert_eq!(table.game.head().verdict(), Some(verdict));
        }
    }
}

#[test]
fn ruling_17_of_two_looters_the_slower_has_the_wagons_whatever_their_names() {
    for (foot, horse) in [("Ajax", "Bleu"), ("Bleu", "Ajax")] {
        let french = [
            &*format!("{foot} infantry F6"),
            &format!("{horse} cavalry F6"),
        ]
        .map(str::to_owned);
        let table = day(&two_farms(&[&french[0], &french[1]], &[]), "All: loot", "");
        assert_eq!(truth(&table, foot)["loot"], 3);
    }
}

#[test]
fn ruling_18_loose_wagons_go_to_the_friend_sent_for_them_or_else_the_slowest() {
    let french = [
        "Ajax cavalry A9",
        "Bleu infantry A9 wagons: 2",
        "Coq dragoons A9",
        "Duc infantry A9",
    ];
    for (more, taker) in [("", "Duc"), ("Coq: take the wagons", "Coq")] {
        let table = day(
            &two_farms(&french, &[]),
            &format!("Bleu: leave the wagons\n{more}"),
            "",
        );
        assert_eq!(truth(&table, taker)["loot"], 2);
    }
}

#[test]
fn ruling_19_an_escort_told_to_wait_and_then_enter_waits_off_the_map() {
    let scenario = two_farms(&["Bleu infantry A6 wagons: 1"], &[]);
    let table = day(
        &scenario,
        "Bleu: deliver; hold until turn 5; enter at X",
        "",
    );
    assert_eq!(track(&table, "Bleu"), "- - - - A6");
}

#[test]
fn the_briefing_gives_each_verdict_its_range() {
    let briefing = Table::new(TWO_FARMS).text("french");
    assert_says(&briefing, "0 to 4, total British victory; 5 to 7,");
    assert_says(&briefing, "13 or more, total French victory.");
}
