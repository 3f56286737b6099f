//! Scenarios, rulings, changes of command and house rules, through the binary.

use serde_json::json;

use super::*;
use crate::kit::Folder;

fn folder() -> Folder {
    let army = format!("garrisons: {{Burgos: {{depot: 2}}}}, {}", corps("C12"));
    let bands = "militia: {Soria: }, bands: {Mina: {at: A5}, Cura: {at: A9, commander: Merino}}";
    Folder::new(&scenario(&army, bands))
}

#[test]
fn each_ruling_takes_effect_and_is_logged() {
    let game = folder();
    game.write(
        "referee/001/rulings.yaml",
        "reinforcements:
  allied: {bands: {Manco: {at: E10, men: 400, orders: move to Silos}}}
move: {Mina: A18}
weaken: {Mina: 20%, I Corps: {1er Ligne: 200}}
supply: {Mina: 1, Burgos Garrison: 7}
morale: {Mina: rout}
hand over: {Cura: allied}
remove: [Soria Militia]
",
    );
    game.run(&["--force"]).exits(0);
    let (allied, french) = (
        game.json("reports/001/allied.json"),
        game.json("reports/001/french.json"),
    );
    let mina = named(&allied["bands"], "Mina");
    assert_eq!(
        json!([mina["at"], mina["losses"], mina["supply"], mina["morale"]]),
        json!(["A18", 20, 0, "shaken"])
    );
    assert_eq!(named(&allied["bands"], "Manco")["at"], "D10");
    assert_eq!(named(&allied["bands"], "Cura")["commander"], "allied");
    assert_eq!(allied["militia"], json!([]));
    assert_eq!(
        (&french["corps"][0]["men"], &french["garrisons"][0]["depot"]),
        (&json!(3300), &json!(8))
    );
    assert_says(
        game.read("reports/001/merino.txt"),
        "Cura has passed to the command of allied",
    );
    assert_says(game.read("referee/001/report.txt"), "Mina lost 200 men.");
}

#[test]
fn faulty_rulings_are_all_refused_with_their_lines() {
    let game = folder();
    let rulings = "move:\n  Minna: A1\n  Cura: F1\n  Soria Militia: A1\nsupply: {Cura: 4}\nhand over: {Cura: french}";
    game.write("referee/001/rulings.yaml", rulings);
    game.run(&["--force"])
        .exits(1)
        .says("line 2: there is no force called `Minna`")
        .says("line 3: F1 is in the river")
        .says("line 4: Soria Militia is tied to its town")
        .says("line 5: 4 is out of range")
        .says("line 6: `french` is not on the side of Cura");
}

#[test]
fn a_side_pools_what_its_bands_see_unless_the_scenario_says_not() {
    let bands = "bands: {Mina: {at: G20}, Cura: {at: A12, commander: Merino}}";
    for (knowledge, seen) in [("side", json!(["C12"])), ("commander", json!([]))] {
        let game = Folder::new(&format!(
            "knowledge: {knowledge}\n{}",
            scenario(&corps("C12"), bands)
        ));
        game.submit("allied", "Cura: move to A13").exits(1);
        game.run(&["--force"]).exits(0);
        let cells = |commander: &str| {
            let dispatch = game.json(&format!("reports/001/{commander}.json"));
            let sightings = dispatch["sightings"].as_array().unwrap().iter();
            Value::from_iter(sightings.map(|sighting| sighting["at"].clone()))
        };
        assert_eq!([cells("merino"), cells("allied")], [json!(["C12"]), seen]);
    }
}

#[test]
fn a_force_handed_over_keeps_its_order_and_then_obeys_its_new_commander_alone() {
    for knowledge in ["side", "commander"] {
        let allies = format!("commanders: [Merino], {}", mina("A1"));
        let game = Folder::new(&format!(
            "knowledge: {knowledge}\n{}",
            scenario("", &allies)
        ));
        game.submit("allied", "Mina: move to A3").exits(0);
        game.write("referee/001/rulings.yaml", "hand over: {Mina: Merino}");
        game.run(&["--force"]).exits(0);
        assert_eq!(game.json("reports/001/merino.json")["bands"][0]["at"], "A3");
        game.submit("allied", "Mina: move to A1").exits(1);
        game.submit("merino", "Mina: move to A5").exits(0);
        game.run(&["--force"]).exits(0);
        assert_eq!(game.json("reports/002/merino.json")["bands"][0]["at"], "A5");
    }
}

#[test]
fn a_pause_for_a_battle_can_be_undone_and_its_form_is_kept() {
    let game = Folder::new(&scenario(&corps("C8"), "militia: {Lerma: }"));
    game.submit("french", "I Corps: attack Lerma").exits(0);
    game.run(&["--force"]).exits(3);
    game.edit("referee/001/battle-1.yaml", "\nholds: ", "\nholds: french");
    game.galloper(&["undo"]).exits(0);
    assert_eq!(game.status()["phase"], "orders");
    game.run(&["--force"]).exits(0);
    assert_eq!(game.json("reports/001/french.json")["corps"][0]["at"], "C9");
}

#[test]
fn house_rules_last_from_one_command_to_the_next() {
    let tables = "tables:\n  rates: {guerrillas: {road: 9, open: 9, rough: 9}}\n  messenger: {1-6: {captures: true}}\n";
    let game = Folder::new(&(scenario(&corps("C12"), &mina("A1")) + tables));
    game.submit("allied", "Mina: intercept messengers at C7")
        .exits(0)
        .says("arriving on day 1");
    game.write("referee/001/dice.yaml", "messenger Mina: 1");
    game.run(&["--force"]).exits(0);
    assert_eq!(
        game.json("reports/001/allied.json")["captured_orders"][0]["force"],
        "I Corps"
    );
}

#[test]
fn a_scenarios_faults_come_at_once_with_their_lines() {
    let sides = "sides:
  french:
    garrisons: {A1: , Lerma: }
    bands: {Traitors: {at: A2}}
  allied:
    militia: {Silos: }
    bands:
      Mina: {at: Lerma, supply: 4}
      Cura: {at: Lermo, orders: dance}
      Manco: {at: A3, orders: dance}
tables: {rates: {train: 0}}";
    let problems = Table::opening(&format!("{COUNTRY}{sides}"))
        .err()
        .unwrap()
        .to_string();
    for cause in [
        "no headquarters",
        "line 16: A1 Garrison cannot stand at A1",
        "line 17: `Traitors` is under `french`",
        "line 19: Silos Militia cannot stand at Silos (D10): militia belong to a town",
        "line 21: Mina cannot stand at Lerma (C9): the enemy is there",
        "line 21: 4 is out of range",
        "did you mean `Lerma`?",
        "line 23: ",
        "line 24: 0 is out of range",
    ] {
        assert_says(&problems, cause);
    }
}

#[test]
fn a_town_that_cannot_be_reached_is_warned_of() {
    let marooned = scenario("", "")
        .replace("~~~~=", "~~~~~")
        .replace("~\n  .", "~\n  O");
    let warnings = Table::opening(&marooned).unwrap().warnings.to_string();
    assert_says(warnings, "G1 cannot be reached");
}

#[test]
fn the_demo_shows_the_whole_of_the_little_war() {
    let game = Folder::empty();
    game.galloper(&["demo", "guerrilla", "--out", game.dir.to_str().unwrap()])
        .exits(0);
    let story: String = (1..=8)
        .map(|day| game.read(&format!("reports/{day:03}/allied.txt")))
        .collect();
    for event in [
        "is now a guerrilla band in the hills",
        "CAPTURED ORDERS",
        "captured a supply train",
        "ambushed a column",
    ] {
        assert_says(&story, event);
    }
}
