//! Several commanders on the British side, through the binary.

use super::*;
use crate::kit::Folder;

/// A game under each `knowledge`, with whether the side pools what it learns.
fn games(keys: &str) -> [(Folder, bool); 2] {
    [("side", true), ("commander", false)].map(|(knowledge, is_pooled)| {
        let sultan = second_column("Port Jaran", "commander: sultan,");
        let scenario = format!("{KHADALA}{sultan}native: Mullah\nknowledge: {knowledge}\n{keys}");
        let game = Folder::with(&scenario, &["--formats", "txt,json"]);
        for month in 1..=2 {
            let dice = "event: 1\nrebellion Khadala: 5";
            game.write(&format!("referee/00{month}/dice.yaml"), dice);
        }
        (game, is_pooled)
    })
}

#[test]
fn a_fellows_march_and_battle_are_known_only_if_the_side_pools() {
    for (game, is_pooled) in games("") {
        game.submit("sultan", MARCH).exits(1);
        game.submit("sultan", "No change").exits(0);
        game.submit("british", MARCH).exits(0);
        game.run(&["--force"]).exits(3);
        assert!(game.has("reports/001/british-battle-1.txt"));
        assert!(!game.has("reports/001/sultan-battle-1.txt"));
        game.edit("referee/001/battle-1.yaml", "holds: ", "holds: british");
        game.run(&[]).exits(0);
        let dispatch = game.read("reports/001/sultan.txt");
        for secret in ["First Column", "Battle of Khadala", "rebellion Khadala 5"] {
            assert_eq!(dispatch.contains(secret), is_pooled, "{secret}: {dispatch}");
        }
    }
}

#[test]
fn a_message_reaches_one_fellow_when_the_courier_does() {
    for (game, _) in games("courier: 1") {
        game.submit("sultan", "Message to british: Guard my roads.")
            .exits(0);
        for (month, readers) in [(1, &[][..]), (2, &["british"])] {
            game.run(&["--force"]).exits(0);
            let reads = |commander: &&str| {
                (game.read(&format!("reports/00{month}/{commander}.txt"))).contains("my roads")
            };
            let all = ["british", "sultan", "mullah"].into_iter();
            assert_eq!(Vec::from_iter(all.filter(reads)), readers);
        }
    }
}

#[test]
fn a_column_is_handed_over_with_its_order_and_its_reports() {
    for (game, is_pooled) in games("") {
        game.submit("sultan", "Second Column: march to Ndulu")
            .exits(0);
        let rulings = "hand over: {Second Column: british}";
        game.write("referee/001/rulings.yaml", rulings);
        game.run(&["--force"]).exits(0);
        let [british, sultan] =
            ["british", "sultan"].map(|name| game.read(&format!("reports/001/{name}.txt")));
        holds(&british, &["handed over", "Second Column marched"]);
        holds(&sultan, &["handed over"]);
        assert_eq!(sultan.contains("Second Column marched"), is_pooled);
        assert_eq!(game.status()["awaited"], serde_json::json!(["british"]));
        game.submit("british", "Second Column: hold").exits(0);
    }
}

#[test]
fn a_commander_with_no_column_is_awaited_once_he_is_given_one() {
    for (game, _) in games("commanders: [Major Hale]") {
        let is_awaited = || game.status()["awaited"].to_string().contains("Hale");
        assert!(!is_awaited());
        let rulings = "hand over: {First Column: Major Hale}";
        game.write("referee/001/rulings.yaml", rulings);
        game.run(&["--force"]).exits(0);
        assert!(is_awaited());
        game.submit("Major Hale", MARCH).exits(0);
    }
}

#[test]
fn a_dispatch_names_its_readers_side() {
    let table = Table::new(&(KHADALA.to_owned() + "native: Mullah"));
    holds(&table.text("Mullah"), &["For Mullah (Rebels)\n"]);
}
