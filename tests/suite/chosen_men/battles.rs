use super::*;

/// Bleu walks into Lion on move 2, from E13.
fn clash(french: &[&str], more_orders: &str) -> Table {
    let french = [&["Bleu infantry E9"], french].concat();
    day(
        &plain(&french, &["Lion infantry E14"]),
        &format!("Bleu: march to E20\n{more_orders}"),
        "",
    )
}

#[test]
fn ruling_13_neighbours_fight_unless_a_barred_diagonal_parts_them() {
    let battles = |map| {
        day(
            &country(
                map,
                "",
                ("", &["Bleu infantry A1"]),
                ("", &["Lion infantry B2"]),
            ),
            "",
            "",
        )
        .battles()
        .len()
    };
    assert_eq!([battles(".~ .."), battles(".~ ~.")], [1, 0]);
}

#[test]
fn ruling_13_two_forces_avoiding_battle_each_retire_a_move_and_resume() {
    let scenario = country(
        "....TT.......",
        "",
        ("X: A1", &["Bleu infantry A3"]),
        ("A: A13", &["Lion infantry A7"]),
    );
    let table = day(
        &scenario,
        "Bleu: avoid battle; march to A5",
        "Lion: avoid battle; hold until turn 1; march to A6",
    );
    assert!(table.battles().is_empty());
    assert!(
        track(&table, "Bleu").starts_with("A5 A3 A5"),
        "{}",
        track(&table, "Bleu")
    );
    assert!(
        track(&table, "Lion").starts_with("A6 A8"),
        "{}",
        track(&table, "Lion")
    );
    assert_eq!(
        day(
            &scenario,
            "Bleu: march to A5",
            "Lion: avoid battle; march to A6"
        )
        .battles()
        .len(),
        1
    );
}

#[test]
fn ruling_14_a_force_keeps_to_its_orders_unless_told_to_attack() {
    let scenario = plain(
        &["Bleu infantry A10"],
        &["Lion infantry E14", "Unicorn infantry G16"],
    );
    assert_eq!(
        track(&day(&scenario, "Bleu: march to A16", ""), "Bleu"),
        "A12 A14 A16"
    );
    assert_eq!(
        day(&scenario, "Bleu: march to A16; attack on sight", "").battles()[0]
            .form
            .forces,
        ["Lion", "Bleu"]
    );
}

#[test]
fn ruling_14_avoiding_battle_goes_round_a_still_enemy_and_runs_from_a_moving_one() {
    let scenario = plain(&["Bleu infantry E9"], &["Lion infantry E14"]);
    assert!(
        track(
            &day(&scenario, "Bleu: march to E20. Don't fight.", ""),
            "Bleu"
        )
        .ends_with("E20")
    );
    let scenario = plain(&["Bleu cavalry E14"], &["Lion infantry E19"]);
    let table = day(&scenario, "Bleu: avoid battle", "Lion: march to E4");
    assert!(table.battles().is_empty());
    assert_ne!(track(&table, "Bleu"), "E14");
}

#[test]
fn ruling_14_a_shadower_keeps_his_enemy_in_view_and_out_of_contact() {
    let table = day(
        &plain(&["Bleu cavalry E1"], &["Lion infantry E6"]),
        "Bleu: shadow",
        "Lion: march to E30",
    );
    assert_eq!(
        sightings(&table, "french"),
        (0..=12)
            .map(|time| format!("{}:E{}", time.max(1), 6 + 2 * time))
            .join(" ")
    );
}

#[test]
fn ruling_15_the_referee_is_told_everything_and_a_player_what_he_can_see() {
    let map = "............%......... ...................... ......................";
    let (french, british) = (
        ["Bleu infantry B9 wagons: 2", "Blanc cavalry B1"],
        ["Lion infantry B12", "Unicorn artillery B21"],
    );
    let table = day(
        &country(map, "", ("", &french), ("", &british)),
        "All: march to B20",
        "Unicorn: march to B11",
    );
    let (referee, french) = (table.sheet(0, None), table.sheet(0, Some("french")));
    for words in [
        "Swamp: A13",
        "Lion stands at B12",
        "with 2 wagons",
        "22 tabletop turns until dark",
        "Unicorn comes up on tabletop turn 15",
    ] {
        assert_says(&referee, words);
    }
    assert_says(&french, "Blanc comes up on tabletop turn 5");
    assert_says(&french, "About 10 infantry at B12");
    assert_says(&french, "enemy infantry");
    assert!(
        ["Lion", "Unicorn", "artillery"]
            .iter()
            .all(|secret| !french.contains(secret)),
        "{french}"
    );
}

#[test]
fn ruling_15_a_hidden_enemy_on_a_latecomers_road_does_not_show_on_his_sheet() {
    let sheet = |unicorn| {
        let scenario = plain(
            &["Bleu infantry E25", "Blanc cavalry E1"],
            &["Lion infantry E26", unicorn],
        );
        day(&scenario, "Blanc: march to E25", "").sheet(0, Some("french"))
    };
    assert_eq!(sheet("Unicorn infantry E13"), sheet("Unicorn infantry -"));
}

#[test]
fn ruling_16_the_loser_retires_and_holds_and_the_winner_rests_and_resumes() {
    let mut table = clash(&[], "");
    table
        .settle(&["holds: french\nturns: 5\nlosses: {Bleu: {infantry: 3}}\nretreats: {Lion: C16}"])
        .unwrap();
    assert_eq!(track(&table, "Bleu"), "E11 E13 E13 E13 E13 E15 E17 E19 E20");
    assert_eq!(track(&table, "Lion"), "E14 E14 E14 E14 C16");
    table.play(&orders("", ""));
    assert_eq!(truth(&table, "Bleu")["men"], 7);
}

#[test]
fn ruling_16_in_a_draw_both_retire_towards_their_own_entries() {
    let mut table = clash(&[], "");
    table.settle(&["holds: draw"]).unwrap();
    assert_eq!(
        [track(&table, "Bleu"), track(&table, "Lion")],
        ["E11 E13 E11", "E14 E14 E16"]
    );
}

#[test]
fn ruling_16_latecomers_join_and_share_the_result_only_if_it_lasts() {
    let mut table = clash(&["Blanc infantry E5"], "Blanc: march to E20");
    assert_says(
        &table
            .settle(&["holds: british\nlosses: {Blanc: 4}"])
            .unwrap_err(),
        "Blanc comes up on tabletop turn 5",
    );
    table
        .settle(&["holds: british\nturns: 6\nlosses: {Blanc: 4}"])
        .unwrap();
    assert_eq!(track(&table, "Blanc"), "E7 E9 E11 E13 E11");
    assert_eq!(
        (
            &truth(&table, "Blanc")["men"],
            table.report()["battles"].as_array().unwrap().len()
        ),
        (&6.into(), 1)
    );
}

#[test]
fn ruling_16_nightfall_ends_a_battle_and_nobody_camps_in_contact() {
    let mut table = clash(&[], "");
    table.settle(&["holds: british\nturns: 40"]).unwrap();
    assert_eq!(truth(&table, "Bleu")["at"], "E11");
    table.begin(&orders("", ""));
    assert_eq!(table.game.head().turn, 2);
}

#[test]
fn an_impossible_result_is_refused_with_its_line() {
    let mut table = clash(&["Blanc infantry A1 wagons: 1"], "");
    for (form, cause) in [
        (
            "holds: draw\nlosses: {Bleu: {infantry: 11}}",
            "line 2: infantry cannot lose 11",
        ),
        (
            "holds: french\nlosses: {Bleu: 10}",
            "cannot hold the field with no men left",
        ),
        (
            "holds: draw\nlosses: {Blanc: 1}",
            "no `Blanc` in this battle",
        ),
        (
            "holds: draw\nwagons: {Lion: 1}",
            "more wagons than they brought",
        ),
        ("holds: french\nretreats: {Lion: E12}", "still in contact"),
        ("holds: french\nretreats: {Lion: E25}", "cannot reach E25"),
        ("holds: french\nretreats: {Bleu: E11}", "does not retire"),
        ("holds: french\nturns: 0", "out of range"),
    ] {
        assert_says(&table.settle(&[form]).unwrap_err(), cause);
    }
}

#[test]
fn several_battles_are_open_at_once_and_a_form_needs_only_its_holder() {
    let scenario = plain(
        &["Bleu infantry A3", "Guard infantry I20"],
        &["Lion infantry A4", "Guard infantry I21"],
    );
    let mut table = day(&scenario, "", "");
    let forms = table
        .battles()
        .iter()
        .map(|battle| battle.form.to_yaml().replace("holds: ", "holds: french"))
        .collect_vec();
    assert_says(&forms[1], "Guard (british)");
    table.settle(&[&forms[0], &forms[1]]).unwrap();
    assert_eq!(
        table.dispatch("british")["gunfire"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
}

#[test]
fn the_dice_table_gives_the_odds_their_due_and_the_wagons_to_a_clear_winner() {
    let scenario = plain(
        &["Bleu infantry E14 wagons: 3"],
        &["Lion infantry+cavalry E15"],
    );
    let mut table = Table::new(&scenario);
    table.play(&orders("", "").dice("battle E15 turn 1 french: 3\nbattle E15 turn 1 british: 4"));
    let (bleu, lion) = (truth(&table, "Bleu"), truth(&table, "Lion"));
    assert_eq!(
        [&bleu["men"], &bleu["loot"], &lion["men"], &lion["loot"]],
        [6, 0, 18, 3]
    );
}

#[test]
fn ruling_15_a_farm_emptied_unseen_does_not_show_in_a_latecomers_arrival() {
    let sheet = |rulings| {
        let french = ["Bleu infantry I8", "Blanc infantry A6"];
        let mut table = Table::new(&two_farms(&french, &["Lion infantry I7"]));
        table.begin(&orders("Blanc: loot Hopeton; march to I7", "").rulings(rulings));
        table.sheet(0, Some("french"))
    };
    assert_says(&sheet("loot: {Hopeton: 3}"), "with 3 wagons");
    assert_eq!(sheet("loot: {Hopeton: 3}"), sheet("loot: {Hopeton: 0}"));
}

#[test]
fn ruling_16_a_beaten_force_says_that_it_gave_up_its_orders() {
    let mut table = clash(&[], "");
    table.settle(&["holds: british"]).unwrap();
    assert_says(
        &table.text("french"),
        "Gave up its orders after the battle.",
    );
}

#[test]
fn ruling_16_two_retreats_may_not_end_in_contact() {
    let form = "holds: draw\nretreats: {Bleu: C13, Lion: C14}";
    assert_says(
        &clash(&[], "").settle(&[form]).unwrap_err(),
        "C14 is still in contact",
    );
}

#[test]
fn ruling_15_a_latecomer_is_reckoned_to_stop_at_the_first_of_his_commanders_battles() {
    let french = [
        "Bleu infantry E25",
        "Blanc cavalry E1",
        "Rouge infantry D12",
    ];
    let scenario = plain(&french, &["Lion infantry E26", "Unicorn infantry E13"]);
    let table = day(&scenario, "Blanc: march to E25", "");
    let sheets = [0, 1].map(|battle| table.sheet(battle, Some("french")));
    assert_says(&sheets[0], "Blanc comes up on tabletop turn 7");
    assert!(
        sheets[1].contains("Bleu") && !sheets[1].contains("Blanc"),
        "{}",
        sheets[1]
    );
}
