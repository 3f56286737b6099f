//! What can be ordered, what is refused and why, and the read-back.

use super::*;

const LERMA: &str = "garrisons: {Lerma: {depot: 2}}";

#[track_caller]
fn will(table: &Table, commander: &str, force: &str, order: &str) -> String {
    let order = format!("{force}: {order}");
    assert_eq!(table.queries(commander, &order), []);
    let read_back = table.read_back(commander, &order);
    read_back
        .forces
        .into_iter()
        .find(|intent| intent.force == force)
        .unwrap()
        .will
}

#[test]
fn supply_and_morale_refuse_each_kind_of_attack() {
    let states = [
        ("supply: 0", "out of supply"),
        ("morale: shaken", "is shaken"),
        ("morale: rout", "in rout"),
    ];
    for (state, reason) in states {
        for (at, order) in [
            ("C8", "intercept"),
            ("C8", "attack Lerma"),
            ("B8", "ambush"),
        ] {
            let table = game(LERMA, &mina(&format!("{at}, {state}")));
            assert_says(refusal(&table, "allied", &format!("Mina: {order}")), reason);
            assert_says(warnings(&table, "allied", "Mina: observe"), reason);
        }
    }
}

#[test]
fn road_terrain_and_adjacency_refuse_an_order_and_say_where_to_go() {
    let table = game(LERMA, &mina("A8"));
    for (order, reason) in [
        ("intercept", "A8 is not on a road; begin with `move to C8`"),
        (
            "ambush",
            "needs hills or woods, and the terrain at A8 is open ground; begin with `move to B8`",
        ),
        ("attack Lerma", "A8 is not next to Lerma (C9)"),
        ("move to A9; ambush", "the terrain at A9 is open ground"),
        ("resupply", "A8 is not a town or village"),
    ] {
        assert_says(refusal(&table, "allied", &format!("Mina: {order}")), reason);
    }
}

#[test]
fn an_order_that_first_mends_the_band_is_accepted() {
    let mut table = game(LERMA, &mina("Silos, supply: 0, morale: shaken"));
    table.play(&day("", "Mina: resupply; move to D9; attack Lerma"));
    (0..2).for_each(|_| table.play(&day("", "")));
    assert_eq!(rolls(&table), ["garrison Mina"]);
}

#[test]
fn a_standing_order_that_can_no_longer_be_obeyed_is_dropped_with_its_reason() {
    let mut table = game("", &mina("B8, supply: 1"));
    table.play(&day("", "Mina: ambush"));
    table.play(&day("", ""));
    assert_says(
        table.text("allied"),
        "Mina could not lie in ambush: it is out of supply.",
    );
}

#[test]
fn the_read_back_gives_the_route_and_the_day_and_the_umpire_keeps_to_them() {
    let mut table = game(&corps("C2"), "");
    let plan = will(&table, "french", "I Corps", "march to Silos");
    assert_says(&plan, "Lerma");
    assert_says(&plan, "arriving on day 4");
    let mut orders = "I Corps: march to Silos";
    let is_there = [(); 4].map(|()| {
        table.play(&day(std::mem::take(&mut orders), ""));
        first_corps(&table)["at"] == "D10"
    });
    assert_eq!(is_there, [false, false, false, true]);
}

#[test]
fn the_read_back_warns_before_anyone_runs_out_of_supply() {
    let table = game(&corps("C12, supply: 2"), &mina("Roa"));
    assert_says(
        warnings(&table, "french", "No change"),
        "I Corps will run out of supply at dusk on day 2",
    );
    assert_says(
        warnings(&table, "allied", "Mina: move to A20"),
        "run out of supply at dusk on day 3",
    );
    assert_eq!(
        warnings(
            &table,
            "allied",
            "Mina: move to E5; return to Roa; resupply"
        ),
        ""
    );
}

#[test]
fn the_read_back_allows_for_a_wait_in_which_nothing_comes() {
    let table = game("", &mina("B5"));
    let order = "ambush; move to B4";
    assert_says(will(&table, "allied", "Mina", order), "no later than day 4");
    assert_says(
        warnings(&table, "allied", &format!("Mina: {order}")),
        "run out of supply at dusk on day 3",
    );
}

#[test]
fn a_force_answers_to_the_short_forms_of_its_name() {
    let table = game(&corps("C11"), "bands: {El Cura: {at: Roa}}");
    assert_eq!(
        table.read_back("french", "1st Corps: rally").forces[0].will,
        "Rally."
    );
    assert_eq!(
        table.read_back("allied", "Cura: rally").forces[0].will,
        "Rally."
    );
}

#[test]
fn each_condition_is_judged_by_what_the_force_knows() {
    let hussars = "corps: {I Corps: {at: C14, brigades: [{name: Hussards, arm: cavalry}]}}";
    let fires = |army: &str, band: &str, condition: &str| {
        let mut table = game(army, &mina(band));
        table.play(&day(
            "",
            &format!("Mina: observe. If {condition}, move to A20."),
        ));
        !super::band(&table, "Mina")["track"]
            .as_array()
            .unwrap()
            .is_empty()
    };
    assert!(fires("", "A14, supply: 1", "supply under 2"));
    assert!(!fires("", "A14, supply: 2", "supply under 2"));
    assert!(fires("", "A14, losses: 10", "casualties"));
    assert!(!fires("", "A14", "casualties"));
    assert!(!fires("", "A14, losses: 20", "casualties over 20%"));
    assert!(fires(hussars, "A14", "enemy has cavalry"));
    assert!(!fires(hussars, "A15", "enemy has cavalry"));
    assert!(!fires(&corps("C14"), "A14", "enemy has cavalry"));
}

#[test]
fn an_ambush_lets_a_column_with_cavalry_pass_if_so_ordered() {
    let hussars = "corps: {I Corps: {at: C1, brigades: [{name: Hussards, arm: cavalry}]}}";
    for (army, is_sprung) in [(hussars, false), (&corps("C2"), true)] {
        let mut table = game(army, &mina("B5"));
        table.play(&day(
            "I Corps: march to Lerma",
            "Mina: ambush unless enemy has cavalry",
        ));
        assert_eq!(rolls(&table).contains(&"ambush Mina".to_owned()), is_sprung);
    }
}

#[test]
fn ordinary_sentences_are_understood() {
    let table = game(&format!("{LERMA}, {}", corps("C11")), &mina("C6"));
    for (order, meaning) in [
        ("Go to the B8 and lay an ambush.", "then lie in ambush."),
        ("Ambush any French column", "Lie in ambush."),
        (
            "intercept messengers and supply trains",
            "Intercept messengers and supply trains.",
        ),
        (
            "Attack the couriers on the road at C7",
            "Intercept messengers at C7",
        ),
        ("set an ambush in the woods at B5", "Lie in ambush at B5"),
        (
            "move to B5 and ambush the next column that passes",
            "then lie in ambush.",
        ),
        (
            "move onto the road at C7 and intercept any messengers",
            "then intercept messengers.",
        ),
        ("hide in the hills at B5", "Hold at B5"),
        (
            "block the road at C7",
            "Intercept messengers and supply trains at C7",
        ),
        ("watch the road for couriers", "Intercept messengers."),
        ("keep an eye on the French", "Observe."),
        ("go to Silos for supplies", "Resupply at Silos"),
        (
            "observe. If supply is 1 or less, go home",
            "If supply is under 2 days",
        ),
        ("ambush convoys", "Intercept supply trains."),
        (
            "move to Lerma, attack the garrison of Lerma, then go home",
            "then attack Lerma (C9)",
        ),
        (
            "Observe and report for two days, then resupply in Roa (E3)",
            "Observe for 2 days, then resupply at Roa",
        ),
        ("lie low until day 3", "Hold until day 3."),
        (
            "intercept trains. If we take casualties, fall back to Roa",
            "If it has casualties, move to Roa",
        ),
        (
            "ambush; when out of supply, resupply at Roa",
            "If supply is under 1 day",
        ),
    ] {
        assert_says(will(&table, "allied", "Mina", order), meaning);
    }
    for (order, meaning) in [
        (
            "Advance on Soria via Silos",
            "March to Soria (C20) via Silos (D10)",
        ),
        (
            "take Soria and leave a brigade as garrison",
            "then leave a garrison.",
        ),
        ("march east to Soria and attack it", "Attack Soria (C20)"),
        (
            "advance on Soria, take the town and leave a garrison",
            "Attack Soria (C20)",
        ),
        ("march to Silos and attack Soria", "then attack Soria (C20)"),
        (
            "march to Silos, then attack the garrison of Soria",
            "then attack Soria (C20)",
        ),
        ("march along the road to C14", "March to C14"),
        ("attack the guerrillas in the woods at B13", "Attack B13"),
        (
            "attack Soria; garrison it with 1er Ligne",
            "then leave a garrison with 1er Ligne",
        ),
        ("rest and resupply", "Resupply, on day 1."),
        ("garrison Silos with 1er Ligne", "with 1er Ligne"),
        (
            "leave the 1er Ligne at Silos",
            "Garrison Silos (D10) with 1er Ligne",
        ),
        ("establish a supply depot at Silos", "Open a depot at Silos"),
        (
            "send 1 day's supply from Lerma to Soria",
            "Send 1 day's supply from Lerma (C9) to Soria (C20)",
        ),
        ("rally, then resupply", "Rally, then resupply"),
    ] {
        assert_says(will(&table, "french", "I Corps", order), meaning);
    }
}

#[test]
fn a_sentence_that_says_too_little_or_too_much_is_told_what_to_write() {
    let table = game(LERMA, &mina("B5"));
    for (order, mend) in [
        ("ambush for 2 days", "not for a set time"),
        (
            "intercept messengers at C5 until day 3",
            "not for a set time",
        ),
        ("stay in the woods", "`hold at PLACE`"),
        ("watch the road", "write `intercept`"),
        ("move next to Lerma", "name the cell"),
    ] {
        assert_says(refusal(&table, "allied", &format!("Mina: {order}")), mend);
    }
}

#[test]
fn the_read_back_says_that_an_attack_comes_the_day_after_the_march() {
    let table = game(LERMA, &mina("C6"));
    let plan = will(&table, "allied", "Mina", "attack Lerma from C8");
    assert_says(plan, "arriving on day 1 to attack the next day");
}

#[test]
fn clauses_after_a_join_are_refused_since_nobody_would_be_left_to_obey_them() {
    let table = game(TWO_CORPS, "");
    for order in ["join Foot; attack Lerma", "if shaken, join Foot and rally"] {
        assert_says(
            refusal(&table, "french", &format!("Horse: {order}")),
            "give the rest to Foot",
        );
    }
    assert_eq!(table.queries("french", "Horse: rally; join Foot"), []);
}

#[test]
fn a_depot_that_only_a_fellow_commander_knows_of_can_be_drawn_on() {
    let army = format!("{LERMA}, {}", corps("C11, supply: 1, commander: Ney"));
    let mut table = Table::new(&(scenario(&army, "") + "knowledge: commander\n"));
    assert_eq!(table.queries("Ney", "I Corps: resupply"), []);
    assert_says(
        warnings(&table, "Ney", "I Corps: resupply"),
        "as far as you know",
    );
    table.play(&Inputs::new(&[("Ney", "I Corps: resupply")]));
    assert_eq!(table.dispatch("Ney")["corps"][0]["supply"], 3);
}

#[test]
fn all_addresses_the_bands_and_passes_over_the_militia() {
    let table = game("", &format!("militia: {{Lerma: }}, {}", mina("Roa")));
    assert_eq!(
        will(&table, "allied", "Mina", "observe"),
        table.read_back("allied", "All: observe").forces[0].will
    );
    assert_eq!(table.queries("allied", "All: observe"), []);
}
