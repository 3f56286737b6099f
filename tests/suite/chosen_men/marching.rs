use super::*;
use crate::kit::Folder;

/// The track of a lone detachment on Two Farms.
fn march(detachment: &str, order: &str) -> String {
    let scenario = two_farms(&[&format!("Bleu {detachment}")], &[]);
    track(&day(&scenario, &format!("Bleu: {order}"), ""), "Bleu")
}

fn moves(detachment: &str, to: &str) -> usize {
    let track = march(detachment, &format!("march to {to}"));
    assert!(track.ends_with(to), "{track}");
    track.split(' ').count()
}

#[test]
fn two_farms_plays_through_the_binary_as_worked_by_hand() {
    let game = Folder::new(TWO_FARMS);
    game.write(
        "orders/001/french.yaml",
        include_str!("../../cases/french.yaml"),
    );
    game.write(
        "orders/001/british.yaml",
        include_str!("../../cases/british.yaml"),
    );
    game.run(&[]).exits(0);
    let (french, british) = (
        game.json("reports/001/french.json"),
        game.json("reports/001/british.json"),
    );
    let track = |dispatch: &Value, name| {
        let squares = named(&dispatch["detachments"], name)["track"]
            .as_array()
            .unwrap();
        squares
            .iter()
            .map(|square| square.as_str().unwrap_or("-"))
            .join(" ")
    };
    assert_eq!(track(&french, "Bleu"), "C6 F6 F6 D6 B6 - - - - - - -");
    assert_eq!(track(&french, "Blanc"), format!("- -{}", " C12".repeat(10)));
    assert_eq!(track(&french, "Rouge"), ["-"; 12].join(" "));
    assert_eq!(track(&british, "Lion"), ["H3"; 12].join(" "));
    assert_eq!(
        (&french["delivered"], &british["delivered"]),
        (&3.into(), &Value::Null)
    );
    assert_eq!(british["sightings"][0]["by"], "Lion");
    assert!(!game.read("reports/001/british.txt").contains("Bleu"));
    game.run(&["--force"]).exits(0);
    let last = game.json("reports/002/british.json");
    assert_eq!(
        (&last["verdict"], &last["delivered"]),
        (&"total british victory".into(), &3.into())
    );
}

#[test]
fn the_marches_of_two_farms_take_the_moves_worked_by_hand() {
    assert_eq!(
        ["artillery A6", "infantry A6", "cavalry A6"].map(|force| moves(force, "I6")),
        [4, 3, 2]
    );
    assert_eq!(moves("infantry F9", "F11"), 2);
    assert_eq!(moves("infantry C2", "E2"), 4);
    assert_eq!(moves("cavalry A6", "H13"), 3);
}

#[test]
fn ruling_1_a_step_may_be_diagonal_and_the_slowest_part_sets_the_rate() {
    let forces = [
        "Bleu dragoons A1",
        "Blanc cavalry+artillery A10",
        "Rouge cavalry I1 wagons: 1",
    ];
    let table = day(
        &plain(&forces, &[]),
        "Bleu: march to G7. Blanc: march to C12. Rouge: march to I3",
        "",
    );
    assert_eq!(
        ["Bleu", "Blanc", "Rouge"].map(|name| track(&table, name)),
        ["D4 G7", "B11 C12", "I2 I3"]
    );
}

#[test]
fn ruling_2_the_road_rate_needs_the_whole_move_on_the_road() {
    assert_eq!(march("infantry E6", "march to H6"), "H6");
    assert_eq!(moves("infantry E5", "H6"), 2);
    assert_eq!(moves("infantry E6", "H5"), 2);
}

#[test]
fn ruling_3_entering_is_a_step_and_friends_may_share_a_square() {
    assert_eq!(march("infantry -", "enter at X; march to F6"), "C6 F6");
    assert_eq!(march("infantry -", "enter at Y; march to D13"), "B13 D13");
    let table = day(
        &two_farms(&["Bleu infantry -", "Blanc artillery -"], &[]),
        "All: enter at Y",
        "",
    );
    assert_eq!(
        [track(&table, "Bleu"), track(&table, "Blanc")],
        ["A13", "A13"]
    );
}

#[test]
fn ruling_4_a_creek_takes_a_whole_move_and_a_ford_none() {
    assert_eq!(march("cavalry F8", "march to F10"), "F9 F10");
    assert_eq!(march("infantry F9", "march to F11"), "F10 F11");
    assert_eq!(march("infantry H9", "march to H12"), "H12");
    let table = Table::new(&two_farms(&["Bleu infantry A1"], &[]));
    assert_says(&query(&table, "Bleu: march to D1"), "D1 is stream");
    assert_says(&query(&table, "Bleu: march to F12"), "F12 is swamp");
}

#[test]
fn ruling_5_no_diagonal_passes_between_two_wet_squares() {
    let across = |map| {
        Table::new(&country(map, "", ("", &["Bleu infantry A1"]), ("", &[])))
            .queries("french", "Bleu: march to B2")
    };
    assert_says(&across(".~ %.")[0].cause, "cannot be reached");
    assert!(across(".~ T.").is_empty());
    let creek = country(".- =.", "", ("", &["Bleu artillery A1"]), ("", &[]));
    assert_eq!(
        track(&day(&creek, "Bleu: march to B2", ""), "Bleu")
            .split(' ')
            .count(),
        2
    );
}

#[test]
fn ruling_6_a_march_is_quickest_straightest_and_carries_its_spare_steps() {
    let alone = |order| track(&day(&plain(&["Bleu cavalry E1"], &[]), order, ""), "Bleu");
    assert_eq!(alone("Bleu: march to E8"), "E4 E7 E8");
    assert_eq!(alone("Bleu: march to B10"), "D4 C7 B10");
    assert_eq!(alone("Bleu: march to E2; march to I2"), "G2 I2");
    assert_eq!(alone("Bleu: march to I2 via E2"), "G2 I2");
    assert_says(
        &query(&Table::new(TWO_FARMS), "Bleu: march to Hopeton"),
        "has not been told to enter: start with `enter at X`",
    );
}

#[test]
fn ruling_6_a_route_does_not_bend_round_an_unseen_enemy() {
    let scenario = country(
        "....... ..TT... .......",
        "",
        ("", &["Bleu cavalry B1"]),
        ("", &["Lion infantry B5"]),
    );
    assert_eq!(
        day(&scenario, "Bleu: avoid battle; march to B7", "").battles()[0]
            .form
            .time,
        "Day 1, turn 1"
    );
}

#[test]
fn ruling_7_steps_fall_at_their_times_and_nobody_passes_through() {
    // The horse step at 1/3 and 2/3 and the foot at 1/2, so they meet before either steps again.
    let scenario = plain(&["Bleu cavalry E10"], &["Lion infantry E14"]);
    let table = day(&scenario, "Bleu: march to E20", "Lion: march to E2");
    assert_says(
        &table.sheet(0, None),
        "Bleu has marched up to E12 from the west",
    );
    assert_says(
        &table.sheet(0, None),
        "Lion has marched up to E13 from the east",
    );
    let head_on = plain(&["Bleu infantry E10"], &["Lion infantry E12"]);
    let table = day(&head_on, "Bleu: march to E20", "Lion: march to E2");
    assert_eq!(table.sheet(0, None).matches("marched up to E11").count(), 2);
}

#[test]
fn an_escort_with_one_wagon_two_squares_from_its_entry_is_back_on_move_five() {
    let scenario = country(
        &vec![".".repeat(22); 4].join(" "),
        "",
        ("X: A20", &["Bleu infantry C20 wagons: 1"]),
        ("", &[]),
    );
    assert_eq!(
        track(
            &day(&scenario, "Bleu: deliver to X; march to B20", ""),
            "Bleu"
        ),
        "B20 A20 - - B20"
    );
}
