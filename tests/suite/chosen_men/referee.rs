//! Rulings, changes of command and house rules, through the binary.

use super::*;
use crate::kit::Folder;

fn ruled(rulings: &str) -> Folder {
    let french = [
        "Bleu infantry+cavalry A6",
        "Vert cavalry A13 commander: Soult",
    ];
    let game = Folder::new(&format!(
        "knowledge: commander\n{}",
        two_farms(&french, &["Lion infantry -"])
    ));
    game.write("referee/001/rulings.yaml", rulings);
    game
}

fn after(rulings: &str, commander: &str) -> Value {
    let game = ruled(rulings);
    game.submit("french", "Bleu: march to C6").exits(0);
    game.run(&["--force"]).exits(0);
    game.json(&format!("reports/001/{commander}.json"))
}

#[test]
fn reinforcements_come_on_with_their_orders() {
    let rulings = "reinforcements:\n  french:\n    Jaune:\n      units: [{name: 2e, arm: dragoons, men: 8}]\n      orders: enter at X; loot Hopeton";
    assert_eq!(
        named(&after(rulings, "french")["detachments"], "Jaune")["loot"],
        3
    );
}

#[test]
fn a_reinforcement_may_follow_one_that_is_written_after_it() {
    let rulings = "reinforcements:\n  french:\n    \
        Jaune: {at: A13, units: [{name: a, arm: cavalry, men: 8}], orders: follow Noir}\n    \
        Noir: {at: A13, units: [{name: b, arm: infantry, men: 8}], orders: march to C13}";
    assert_eq!(
        named(&after(rulings, "french")["detachments"], "Jaune")["at"],
        "C13"
    );
}

#[test]
fn a_force_is_moved_weakened_and_given_wagons_before_it_marches() {
    let french = after(
        "move: {Bleu: Hopeton}\nweaken: {Bleu: {cavalry: 10, infantry: 1}}\nwagons: {Bleu: 2}",
        "french",
    );
    let bleu = named(&french["detachments"], "Bleu");
    assert_eq!(
        (&bleu["track"][0], &bleu["men"], &bleu["loot"]),
        (&"D6".into(), &9.into(), &2.into())
    );
}

#[test]
fn a_removed_force_is_gone_and_its_commander_told() {
    assert_eq!(
        after("remove: [Bleu]", "french")["lost"],
        serde_json::json!(["Bleu"])
    );
}

#[test]
fn a_force_handed_over_keeps_its_order_and_reports_to_its_new_commander() {
    assert_eq!(
        named(
            &after("hand over: {Bleu: Soult}", "soult")["detachments"],
            "Bleu"
        )["at"],
        "C6"
    );
}

#[test]
fn loot_is_set_in_secret_and_the_total_in_the_open() {
    let game = ruled("loot: {Hopeton: 7}\ndelivered: 5");
    game.run(&["--force"]).exits(0);
    let loot = |path| named(&game.json(path)["places"], "Hopeton")["loot"].clone();
    assert_eq!(
        [
            loot("referee/001/report.json"),
            loot("reports/001/french.json")
        ],
        [7, 3]
    );
    assert_eq!(game.json("reports/001/french.json")["delivered"], 5);
}

#[test]
fn faulty_rulings_are_all_refused_with_their_lines() {
    let rulings = "move: {Bleu: D1}\nremove: [Lyon]\nhand over: {Vert: british}\nloot: {C6: 1}\nweaken: {Vert: 11}\n\
        reinforcements: {french: {Jaune: {units: [{name: a, arm: cavalry, men: 1}], orders: march to C6}}}";
    let refusal = ruled(rulings).run(&["--force"]).exits(1);
    for words in [
        "line 1: D1 is stream",
        "did you mean `Lion`",
        "line 3",
        "line 4",
        "line 5",
        "line 6: Jaune is off the map",
    ] {
        assert_says(&refusal.text(), words);
    }
}

#[test]
fn a_force_handed_over_takes_its_next_orders_from_its_new_commander_alone() {
    let game = ruled("hand over: {Bleu: Soult}");
    game.run(&["--force"]).exits(0);
    assert_says(
        &game.read("reports/001/french.txt"),
        "Bleu has passed to the command of Soult",
    );
    game.submit("french", "Bleu: march to C6").exits(1);
    game.submit("soult", "Bleu: march to B6").exits(0);
    game.run(&["--force"]).exits(0);
    assert_eq!(
        named(&game.json("reports/002/soult.json")["detachments"], "Bleu")["at"],
        "B6"
    );
}

#[test]
fn a_ruling_reaches_a_reinforcement_that_is_still_to_come() {
    let french = [
        "Bleu infantry+cavalry - arrives: 2",
        "Jaune infantry E5 arrives: 3, wagons: 2",
        "Vert cavalry - commander: Soult",
    ];
    let game = Folder::new(&plain(&french, &["Lion infantry E9"]));
    let rulings = "hand over: {Bleu: Soult}\nmove: {Bleu: Cairn}\nweaken: {Bleu: {cavalry: 4}}\nremove: [Jaune]";
    game.write("referee/001/rulings.yaml", rulings);
    game.run(&["--force"]).exits(0);
    let soult = game.json("reports/001/soult.json");
    let bleu = named(&soult["detachments"], "Bleu");
    assert_eq!((&bleu["at"], &bleu["men"]), (&"A15".into(), &16.into()));
    let none = serde_json::json!([]);
    assert_eq!(
        game.json("reports/001/french.json")["lost"],
        serde_json::json!(["Bleu", "Jaune"])
    );
    assert_eq!(game.json("reports/001/british.json")["sightings"], none);
    assert_eq!(game.json("referee/001/report.json")["loose_wagons"], none);
}

#[test]
fn house_rules_last_from_one_command_to_the_next() {
    let rules = "rates: {infantry: {off road: 4, road: 4}}\nbattle turns: 8\n\
        battle: {0-8: {winner: 50, loser: 50, wagons: kept}}\n";
    let game = Folder::new(&(plain(&["Bleu infantry Cairn"], &["Lion infantry A20"]) + rules));
    game.submit("french", "Bleu: march to A19")
        .exits(0)
        .says("arriving on turn 1");
    game.run(&["--force", "--auto"]).exits(0);
    assert_eq!(
        named(&game.json("reports/001/french.json")["detachments"], "Bleu")["men"],
        5
    );
    assert_says(&game.read("reports/001/french.txt"), "at A19 until turn 4");
}

#[test]
fn a_force_cannot_be_handed_to_the_commander_who_has_it() {
    ruled("hand over: {Bleu: french}")
        .run(&["--force"])
        .exits(1)
        .says("Bleu is under french already");
}
