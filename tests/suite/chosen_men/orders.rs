use super::*;

fn alone(bleu: &str, order: &str) -> Table {
    day(
        &two_farms(&[&format!("Bleu {bleu}")], &[]),
        &format!("Bleu: {order}"),
        "",
    )
}

#[test]
fn holding_until_a_turn_marches_on_that_move() {
    let table = alone(
        "infantry C6",
        "Hold Mill Bridge until turn 8, then fall back on Hopeton.",
    );
    assert_eq!(track(&table, "Bleu"), "D6 D6 D6 D6 D6 D6 D6 F6");
    assert_eq!(
        track(
            &alone("infantry C6", "hold for 2 turns; march to D6"),
            "Bleu"
        ),
        "C6 C6 D6"
    );
    assert_eq!(
        track(&alone("infantry C6", "if turn 3, march to D6"), "Bleu"),
        "C6 C6 D6"
    );
}

#[test]
fn a_time_belongs_to_the_day_it_was_ordered_for() {
    let mut table = day(
        &plain(&["Bleu artillery E1"], &[]),
        "Bleu: march to E14; hold until turn 8; march to E15",
        "",
    );
    table.play(&orders("", ""));
    assert_eq!(track(&table, "Bleu"), "E14 E15");
}

#[test]
fn a_stance_written_last_holds_from_the_start() {
    let table = Table::new(&two_farms(&["Bleu infantry A6"], &[]));
    let will = &table
        .read_back(
            "french",
            "Bleu: Get on the hill at C12 and watch. Don't fight.",
        )
        .forces[0]
        .will;
    assert!(
        will.starts_with("Avoid battle, then march to C12 ("),
        "{will}"
    );
}

#[test]
fn marching_to_the_guns_waits_for_gunfire_and_brings_a_force_into_the_battle() {
    let scenario = plain(
        &[
            "Bleu infantry C12",
            "Blanc cavalry I5",
            "Rouge cavalry I6 wagons: 1",
        ],
        &["Lion infantry C17"],
    );
    let mut table = day(
        &scenario,
        "Bleu: march to C17. All: March to the guns unless you have wagons.",
        "",
    );
    table
        .settle(&["holds: french\nturns: 12\nlosses: {Blanc: 1}"])
        .unwrap();
    assert!(
        track(&table, "Blanc").starts_with("I5 I5 G8"),
        "{}",
        track(&table, "Blanc")
    );
    assert_eq!(track(&table, "Rouge"), "I6");
}

#[test]
fn going_via_the_ford_keeps_the_destination() {
    let scenario = two_farms(&["Bleu cavalry A7"], &["Lion infantry D6"]);
    let table = day(
        &scenario,
        "Bleu: march to I8. If Mill Bridge is held, go via the ford.",
        "",
    );
    assert_eq!(
        table.battles().len(),
        1,
        "the quickest way to the ford is over the bridge"
    );
    let table = day(
        &two_farms(&["Bleu cavalry A11"], &["Lion infantry D6"]),
        "Bleu: march to I8. If Mill Bridge is held, go via the ford.",
        "",
    );
    assert!(track(&table, "Bleu").ends_with("I8"));
    assert_says(
        &table.text("french"),
        "Acted on the order \"if the enemy holds Mill Bridge (D6), go via H10\"",
    );
}

#[test]
fn a_forager_heads_home_once_he_has_enough() {
    let table = alone(
        "cavalry C4",
        "Loot the nearest farm, then the next, and head home once you have three points.",
    );
    assert_says(&table.text("french"), "Looted Mill Farm (C3) of 1 point.");
    assert_says(
        &table.text("french"),
        "Acted on the order \"if it has 3 or more points of loot",
    );
    let table = alone(
        "cavalry E6",
        "loot nearest; loot nearest. If carrying 3 loot, deliver.",
    );
    assert_eq!(table.dispatch("french")["delivered"], 3);
}

#[test]
fn a_condition_fires_once_from_the_next_move_and_the_others_stay() {
    let scenario = plain(&["Bleu cavalry E1"], &["Lion infantry+cavalry E11"]);
    let order = "Bleu: march to E20. If enemy stronger, fall back to E2. If enemy weaker, attack. If turn 9, march to A2.";
    assert_eq!(
        track(&day(&scenario, order, ""), "Bleu"),
        "E4 E7 E4 E2 E2 E2 E2 E2 B2 A2"
    );
    let order = "Bleu: march to E20. If enemy within 3, hold.";
    assert_eq!(
        track(
            &day(
                &plain(&["Bleu infantry E1"], &["Lion infantry E11"]),
                order,
                ""
            ),
            "Bleu"
        ),
        "E3 E5 E7 E9"
    );
}

#[test]
fn a_patrol_goes_to_and_fro_without_losing_a_step() {
    let table = day(
        &plain(&["Bleu infantry E1"], &[]),
        "Bleu: patrol E1 and E4",
        "",
    );
    assert!(track(&table, "Bleu").starts_with("E3 E3 E1 E3 E3 E1"));
}

#[test]
fn a_follower_keeps_up_and_a_joiner_finds_his_host_by_its_orders() {
    let scenario = plain(
        &["Bleu infantry E1", "Ailier cavalry E1", "Rouge cavalry A30"],
        &[],
    );
    let table = day(
        &scenario,
        "Bleu: march to E9. Ailier: follow Bleu. Rouge: join Bleu",
        "",
    );
    assert_eq!(track(&table, "Ailier"), "E3 E5 E7 E9");
    assert_eq!(truth(&table, "Bleu")["men"], 20);
    assert_eq!(
        table.dispatch("french")["form"]["headings"],
        serde_json::json!(["Ailier", "Bleu"])
    );
}

#[test]
fn a_detached_escort_takes_the_wagons_and_frees_the_rest() {
    let table = alone(
        "infantry+cavalry F6",
        "loot; detach infantry as Escort with the wagons to deliver; march to H9",
    );
    assert_eq!(
        [track(&table, "Bleu"), track(&table, "Escort")],
        ["F6 H9", "F6 D6 B6 -"]
    );
}

#[test]
fn a_dispatch_says_why_a_clause_failed() {
    let scenario = two_farms(&["Bleu infantry F6", "Blanc infantry A6"], &[]);
    let text = day(&scenario, "All: loot Hopeton; deliver", "").text("french");
    assert_says(
        &text,
        "Found Hopeton (F6) stripped bare. There was nothing to loot at Hopeton (F6).",
    );
}

#[test]
fn what_cannot_be_done_is_queried_with_its_mend() {
    let table = Table::new(&two_farms(
        &[
            "Bleu infantry A6",
            "Blanc cavalry -",
            "Vert cavalry - arrives: 2",
        ],
        &["Lion infantry I6"],
    ));
    for (order, words) in [
        (
            "Blanc: enter at A",
            "not one of your entries: yours are X and Y",
        ),
        ("Bleu: enter at X", "already on the map"),
        ("Bleu: march to Z99", "Z99 is not on the map"),
        ("Bleu: march to Hopton", "Hopeton"),
        ("Bleu: hold until turn 13", "no turn 13"),
        (
            "Bleu: march to C12; loot",
            "no farm or village to loot at C12",
        ),
        ("Bleu: follow Lion", "Lion"),
        ("Bleu: detach infantry as Picket", "would leave nothing"),
        (
            "Bleu: deliver to X; enter at Y",
            "comes back on where it delivers",
        ),
        ("Bleu: go via the ford", "there is none"),
        ("Vert: enter at X", "does not arrive until day 2"),
    ] {
        assert_says(&query(&table, order), words);
    }
    assert_says(
        &table.queries("british", "Lion: loot Hopeton")[0].cause,
        "only the french side loots",
    );
}

#[test]
fn a_read_back_gives_route_and_arrival_and_warns() {
    let read_back = Table::new(TWO_FARMS).read_back(
        "french",
        "Bleu: enter at X; loot Hopeton; hold; march to C3",
    );
    assert_says(
        &read_back.forces[1].will,
        "by C6 and Mill Bridge (D6), arriving on turn 2, taking 3 points on turn 3",
    );
    assert_says(
        &read_back.warnings.join(" "),
        "Bleu will never march to Mill Farm (C3)",
    );
    assert_says(&read_back.warnings.join(" "), "no order to deliver");
}

#[test]
fn of_two_battles_a_force_marches_to_the_later_and_then_to_the_nearer() {
    let marches_for = |lion: &str| {
        let scenario = country(
            &vec![".".repeat(40); 3].join(" "),
            "places: {West: B1, East: B40}",
            (
                "",
                &[
                    "Bleu infantry B1",
                    "Rouge infantry B40",
                    "Blanc infantry B18",
                ],
            ),
            ("", &["Lion infantry B38", "Unicorn infantry B2"]),
        );
        let mut table = Table::new(&scenario);
        table.play(&orders("Blanc: hold until turn 3; march to the guns", lion));
        table.text("french")
    };
    assert_says(
        &marches_for("Lion: march to B39"),
        "Turn 3: Marched for the gunfire near West",
    );
    assert_says(
        &marches_for("Lion: hold until turn 2; march to B39"),
        "Turn 3: Marched for the gunfire near East",
    );
}
