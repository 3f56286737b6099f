//! Scenarios and `rulings.yaml`, through the binary.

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
