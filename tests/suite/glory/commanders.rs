//! Several commanders on a side, through the binary.

use serde_json::json;

use super::*;
use crate::kit::Folder;

const DEPUTIES: &str = "garrison: {deputies: {adjutant: [Patrols, Fort]}}
tribes: {native: {deputies: {scout: [Dispositions]}}}";

/// A game under each `knowledge`, with whether a side pools what it learns.
fn games(keys: &str) -> [(Folder, bool); 2] {
    [("side", true), ("commander", false)].map(|(knowledge, is_pooled)| {
        let keys = format!("knowledge: {knowledge}\n{DEPUTIES}\n{keys}");
        let game = Folder::with(&scenario(&keys, &[]), &["--formats", "txt,json"]);
        (game, is_pooled)
    })
}

/// A week whose Escort is in sector 3.
fn run_week(game: &Folder, week: u32, rulings: &str, flags: &[&str]) -> i32 {
    let rulings = format!("move: {{Mission: 3}}\n{rulings}");
    game.write(&format!("referee/{week:03}/rulings.yaml"), rulings);
    game.run(&[&["--force"], flags].concat()).status
}

fn log(game: &Folder, week: u32, commander: &str) -> Vec<String> {
    let dispatch = game.json(&format!("reports/{week:03}/{commander}.json"));
    let entries = dispatch["log"].as_array().unwrap().iter();
    entries
        .map(|entry| entry["code"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn each_is_awaited_and_orders_only_his_own_headings() {
    for (game, _) in games("") {
        assert_eq!(
            game.status()["awaited"],
            json!(["adjutant", "garrison", "native", "scout"])
        );
        game.submit("adjutant", "Mission: 20 men").exits(1);
        game.submit("adjutant", "Fort: 20 men").exits(0);
        game.submit("native", "let the convoy pass").exits(0);
        assert_eq!(run_week(&game, 1, "", &[]), 0);
        has(&game.read("reports/001/garrison.txt"), "Mission 40");
    }
}

#[test]
fn a_battle_is_reported_to_those_whose_men_fought_unless_the_side_pools() {
    for (game, is_pooled) in games("") {
        game.submit("native", "attack the convoy; attack the patrol in 4")
            .exits(0);
        assert_eq!(run_week(&game, 1, "", &[]), 3);
        let sheets = game.files("reports/001").into_keys();
        assert_eq!(
            Vec::from_iter(sheets.filter(|path| path.ends_with(".txt"))),
            [
                "adjutant-battle-1",
                "garrison-battle-1",
                "native-battle-1",
                "native-battle-2"
            ]
            .map(|sheet| format!("reports/001/{sheet}.txt"))
        );
        for (battle, losses) in [(1, "Warband: 4"), (2, "Warband: 1")] {
            let form = format!("holds: garrison\nlosses: {{{losses}}}");
            game.write(&format!("referee/001/battle-{battle}.yaml"), form);
        }
        game.run(&[]).exits(0);
        let told = ["garrison", "adjutant", "scout"].map(|commander| {
            let dispatch = game.json(&format!("reports/001/{commander}.json"));
            let points = &dispatch["field_points"]["tour"];
            format!("{:?} {points}", log(&game, 1, commander))
        });
        let both = r#"["W1/S3", "W1/S4"]"#;
        let expected = if is_pooled {
            [35, 35, -5].map(|points| format!("{both} {points}"))
        } else {
            [r#"["W1/S3"] 34"#, r#"["W1/S4"] 1"#, "[] 0"].map(str::to_owned)
        };
        assert_eq!(told, expected);
    }
}

#[test]
fn a_fellows_orders_and_posts_are_known_only_if_the_side_pools() {
    for (game, is_pooled) in games("") {
        let orders = "Mission: 23 men; carry a decoy\nSgt Miller: rest";
        game.submit("garrison", orders).exits(0);
        game.submit("native", "let the convoy pass").exits(0);
        assert_eq!(run_week(&game, 1, "", &[]), 0);
        let dispatch = game.read("reports/001/adjutant.txt");
        for secret in ["Mission 23", "decoy", "[Resting]", "unmolested"] {
            assert_eq!(dispatch.contains(secret), is_pooled, "{secret}: {dispatch}");
        }
        has(&dispatch, "Patrol 5");
        let receipt = game.submit("adjutant", "Fort: gunners").exits(0).text();
        assert_eq!(receipt.contains("fellow commanders"), !is_pooled);
    }
}

#[test]
fn a_message_reaches_one_fellow_when_the_courier_does() {
    for (game, _) in games("courier: 1") {
        game.submit("adjutant", "Message to garrison: Send the gun back.")
            .exits(0);
        for (week, readers) in [(1, &[][..]), (2, &["garrison"])] {
            assert_eq!(run_week(&game, week, "", &["--auto"]), 0);
            let reads = |commander: &&str| {
                (game.read(&format!("reports/{week:03}/{commander}.txt"))).contains("Send the gun")
            };
            let all = ["garrison", "adjutant", "native", "scout"].into_iter();
            assert_eq!(Vec::from_iter(all.filter(reads)), readers);
        }
    }
}

#[test]
fn a_heading_is_handed_over_with_its_order_and_its_reports() {
    for (game, is_pooled) in games("") {
        game.submit("garrison", "Mission: 23 men").exits(0);
        game.submit("native", "attack the convoy").exits(0);
        let rulings = "hand over: {Mission: adjutant}";
        assert_eq!(run_week(&game, 1, rulings, &["--auto"]), 0);
        for commander in ["garrison", "adjutant"] {
            let dispatch = game.read(&format!("reports/001/{commander}.txt"));
            has(&dispatch, "headed Mission now come from adjutant");
        }
        has(&game.read("reports/001/adjutant.txt"), "detachment, 23 men");
        assert_eq!(log(&game, 1, "garrison").len(), usize::from(is_pooled));
        game.submit("garrison", "Mission: 30 men").exits(1);
        game.submit("adjutant", "No change")
            .exits(0)
            .says("and 22 men will escort");
    }
}
