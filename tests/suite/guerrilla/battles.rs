//! The hand-off to the table.

use serde_json::json;

use super::*;

fn at_lerma() -> Table {
    let mut table = game(&corps("C8"), "militia: {Lerma: {men: 1230}}");
    table.begin(&day("I Corps: attack Lerma; garrison Lerma", ""));
    table
}

#[test]
fn the_form_is_a_result_once_holds_is_filled_in() {
    let mut table = at_lerma();
    let form = table.battles()[0]
        .form
        .to_yaml()
        .replace("holds: ", "holds: french");
    table.reload();
    table.settle(&[&form]).unwrap();
    assert_eq!(french(&table, "garrisons", "Lerma Garrison")["at"], "C9");
}

#[test]
fn losses_are_men_or_shares_and_come_to_whole_steps() {
    let mut table = at_lerma();
    let form =
        "holds: draw\nlosses:\n  I Corps: {1er Ligne: 30%, 2e Ligne: 5}\n  Lerma Militia: 260";
    table.settle(&[form]).unwrap();
    assert_eq!(first_corps(&table)["men"], 1400 + 1350);
    assert_eq!(table.dispatch("allied")["militia"][0]["losses"], 20);
    assert_eq!(first_corps(&table)["at"], "C8");
}

#[test]
fn an_impossible_result_is_refused() {
    for (form, cause) in [
        (
            "holds: french\nlosses: {Lerma Militia: 1231}",
            "having only 1230",
        ),
        ("holds: french\nlosses: {Lerma Militia: 15%}", "steps of 10"),
        (
            "holds: french\nlosses: {I Corps: 10%}",
            "does not say which",
        ),
        (
            "holds: allied\nlosses: {Lerma Militia: 100%}",
            "lost every man",
        ),
        ("holds: french\nrouted: [I Corps]", "not a beaten force"),
    ] {
        assert_says(at_lerma().settle(&[form]).unwrap_err(), cause);
    }
}

#[test]
fn a_beaten_corps_retreats_shaken_or_routs_and_forgets_its_order() {
    for (form, at, morale) in [
        ("holds: allied", "C7", "shaken"),
        ("holds: allied\nrouted: I Corps", "C5", "rout"),
    ] {
        let mut table = at_lerma();
        table.settle(&[form]).unwrap();
        let corps = first_corps(&table);
        assert_eq!(
            [&corps["at"], &corps["morale"], &corps["orders"]],
            [at, morale, "Rally."]
        );
        assert_says(
            refusal(&table, "french", "I Corps: attack Lerma"),
            "begin with `rally`",
        );
    }
}

#[test]
fn militia_that_lose_every_man_make_no_band() {
    let mut table = at_lerma();
    table
        .settle(&["holds: french\nlosses: {Lerma Militia: 1230}"])
        .unwrap();
    assert_eq!(table.dispatch("allied")["bands"], json!([]));
    assert_says(table.text("allied"), "has been destroyed");
    assert_eq!(
        named(&table.dispatch("allied")["towns"], "Lerma")["holder"],
        "french"
    );
}

#[test]
fn militia_routed_from_their_town_know_that_the_french_have_it() {
    let mut table = at_lerma();
    table
        .settle(&["holds: french\nrouted: [Lerma Militia]"])
        .unwrap();
    let dispatch = table.dispatch("allied");
    assert_eq!(named(&dispatch["towns"], "Lerma")["holder"], "french");
}

#[test]
fn a_players_sheet_gives_neither_the_names_nor_the_strength_of_the_enemy() {
    let table = at_lerma();
    let [allied, french] = ["allied", "french"].map(|reader| table.sheet(0, Some(reader)));
    assert_says(
        &allied,
        "A French column of 2 brigades (infantry), coming on from the west",
    );
    assert!(!allied.contains("Ligne") && !allied.contains("I Corps"));
    assert!(!french.contains("1,230"));
    assert_says(table.sheet(0, None), "1,230");
}

#[test]
fn the_dice_settle_a_battle_by_the_roll_and_the_odds() {
    let holder = |militia: u32, roll: u32| {
        let mut table = game(
            &corps("C8"),
            &format!("militia: {{Lerma: {{men: {militia}}}}}"),
        );
        table.play(&day("I Corps: attack Lerma", "").dice(&format!("battle Lerma: {roll}")));
        named(&table.report()["towns"], "Lerma")["holder"].clone()
    };
    assert_eq!([holder(3500, 3), holder(3500, 4)], ["allied", "french"]);
    assert_eq!([holder(1000, 1), holder(1000, 2)], ["allied", "french"]);
}

#[test]
fn two_corps_that_march_at_each_other_fight_one_battle() {
    let mut table = game(
        &corps("C11"),
        "corps: {Division: {at: C15, brigades: [{name: Foot}]}}",
    );
    table.begin(&day("I Corps: march to Soria", "Division: march to Lerma"));
    assert_eq!(table.battles().len(), 1);
    assert_eq!(table.battles()[0].form.forces, ["Division", "I Corps"]);
}

#[test]
fn two_forces_of_one_name_are_told_apart_by_their_commanders() {
    let mut table = game(
        "corps: {Guard: {at: C8, brigades: [{name: Grenadiers}]}}",
        "garrisons: {Lerma: {brigade: Guard}}",
    );
    table.begin(&day("Guard: attack Lerma", ""));
    table.settle(&["holds: french"]).unwrap();
    let rulings = "morale: {Guard (allied): steady}\nmove: {Guard (allied): C10}";
    table.begin(&day("Guard: march to Soria", "").rulings(rulings));
    assert_eq!(
        table.battles()[0].form.forces,
        ["Guard (allied)", "Guard (french)"]
    );
    table
        .settle(&["holds: french\nlosses: {Guard (french): 20%}\nrouted: [Guard (allied)]"])
        .unwrap();
    assert_eq!(french(&table, "corps", "Guard")["losses"], 20);
    assert_eq!(
        named(&table.dispatch("allied")["corps"], "Guard")["morale"],
        "rout"
    );
    let refusal = table
        .try_begin(&day("", "").rulings("remove: [Guard]"))
        .unwrap_err();
    assert_says(refusal, "add its commander: `Guard (allied)`");
}
