//! Each key of `rulings.yaml`, house rules and undo, through the binary.

use super::*;
use crate::kit::Folder;

fn ruling(game: &Folder, turn: u32, rulings: &str) {
    game.write(&format!("referee/{turn:03}/rulings.yaml"), rulings);
    game.write(
        &format!("referee/{turn:03}/dice.yaml"),
        "event: 1\nreinforcements british: 1",
    );
}

#[test]
fn columns_are_sent_moved_weakened_handed_over_and_removed() {
    let game =
        Folder::new(&(KHADALA.to_owned() + &second_column("Port Jaran", "commander: sultan,")));
    ruling(&game, 1, "\
reinforcements:
  Relief: {at: Port Jaran, orders: march to Ndulu, units: [{name: Marines, nation: british, arm: infantry}]}
move: {Second Column: Khadala}
weaken: {First Column: {Lancers: 2}, Second Column: 5}
hand over: {First Column: sultan}");
    game.run(&["--force"]).exits(0);
    let columns = &game.json("referee/001/report.json")["columns"];
    let gist = |name| {
        ["at", "men", "commander"]
            .map(|key| named(columns, name)[key].to_string())
            .join(" ")
    };
    assert_eq!(gist("Relief"), r#""Ndulu" 20 "british""#);
    assert_eq!(gist("Second Column"), r#""Khadala" 15 "sultan""#);
    assert_eq!(gist("First Column"), r#""Ndulu" 30 "sultan""#);
    ruling(&game, 2, "remove: [Relief]");
    game.run(&["--force"]).exits(0);
    holds(
        &game.read("referee/002/report.txt"),
        &["from 65 to 45, with 20 taken by ruling"],
    );
}

#[test]
fn indices_points_and_rebels_are_set() {
    let game = Folder::new(KHADALA);
    ruling(
        &game,
        1,
        "index: {Ndoboro: 12}\npoints: {british: 40}\nrebels: {Khadala: 4}\nweaken: {Khadala rebels: 1}\nmove: {Khadala rebels: Ndoboro}",
    );
    game.run(&["--force"]).exits(0);
    let dispatch = game.json("reports/001/british.json");
    assert_eq!(named(&dispatch["districts"], "Ndoboro")["index"], 13);
    assert_eq!(dispatch["points"]["british"], 41);
    let rebels = &dispatch["rebellions"][0];
    assert_eq!(
        (&rebels["at"], number(&rebels["warbands"])),
        (&"Ndoboro".into(), 3)
    );
}

#[test]
fn local_irregulars_are_brought_on() {
    let game = Folder::new(KHADALA);
    let unit = "{name: Spears, nation: jaranian, arm: infantry, irregular: guruub}";
    ruling(
        &game,
        1,
        &format!("reinforcements: {{Levy: {{at: Ndoboro, units: [{unit}]}}}}"),
    );
    game.run(&["--force"]).exits(0);
    holds(
        &game.read("reports/001/british.txt"),
        &[
            "Levy arrived in Ndoboro with 20 men.",
            "Guruub irregular infantry",
        ],
    );
}

#[test]
fn the_native_player_is_told_what_is_done_to_his_rebels() {
    let game = Folder::new(&format!(
        "{KHADALA}native: Mullah\nrebels: {{Khadala: 3, Ndoboro: 2}}"
    ));
    ruling(
        &game,
        1,
        "weaken: {khadala rebels: 1}\nremove: [ndoboro rebels]",
    );
    game.submit("Mullah", "All: hold").exits(0);
    game.run(&["--force"]).exits(0);
    let news = [
        "The Khadala rebels lost 1 warband.",
        "The Ndoboro rebels left the campaign.",
    ];
    holds(&game.read("reports/001/mullah.txt"), &news);
    assert_eq!(
        items(&game.json("reports/001/british.json")["rebellions"]).len(),
        1
    );
}

#[test]
fn neutrals_are_moved_weakened_and_removed() {
    let game = Folder::new(KHADALA);
    game.write(
        "referee/001/dice.yaml",
        "event: 16\nedge Trekkers: 2\nrebellion Ndoboro by Trekkers: 19",
    );
    game.run(&["--force"]).exits(0);
    ruling(
        &game,
        2,
        "move: {Trekkers: Khadala}\nweaken: {Trekkers: 15}",
    );
    game.run(&["--force", "--auto"]).exits(0);
    holds(
        &game.read("referee/002/report.txt"),
        &["The Trekkers went on from Khadala"],
    );
    assert_eq!(
        game.json("referee/002/report.json")["neutrals"][0]["men"],
        45
    );
    ruling(&game, 3, "remove: [Trekkers]");
    game.run(&["--force", "--auto"]).exits(0);
    assert!(items(&game.json("reports/003/british.json")["neutrals"]).is_empty());
}

#[test]
fn house_rules_change_tables_and_rates() {
    let game = Folder::new(&format!(
        "{KHADALA}nations: {{indian: {{dice: 0}}}}\ntables: {{index: {{rise: 3}}, events: {{1-20: fanaticism}}}}"
    ));
    game.run(&["--force"]).exits(0);
    let dispatch = game.json("reports/001/british.json");
    assert_eq!(named(&dispatch["districts"], "Khadala")["index"], 11);
    assert_eq!(dispatch["points"]["indian"], 0);
    assert_eq!(items(&dispatch["fanatics"]).len(), 1);
}

#[test]
fn a_pause_is_undone_with_its_rulings_and_form_kept() {
    let game = Folder::new(KHADALA);
    ruling(
        &game,
        1,
        "rebels: {Ndulu: 3}\nweaken: {First Column: {Buffs: 2}}",
    );
    game.run(&["--force"]).exits(3);
    game.write(
        "referee/001/battle-1.yaml",
        "holds: british\nlosses: {First Column: {Buffs: {dead: 4}}}",
    );
    game.galloper(&["undo"]).exits(0);
    assert_eq!(game.status()["phase"], "orders");
    game.run(&["--force"]).exits(0);
    assert_eq!(
        game.json("reports/001/british.json")["columns"][0]["units"][0]["men"],
        14
    );
    game.galloper(&["verify"]).exits(0);
}

#[test]
fn ruling_14_the_referee_issues_changes_and_withdraws_standing_orders() {
    let game = Folder::new(KHADALA);
    ruling(
        &game,
        1,
        "\
standing orders:
  capital: withdrawn
  alone: {units: 3}
  Expedition: {text: Avenge the envoy., occupy: Khadala, avoid: Ndoboro, by: 2}",
    );
    game.run(&["--force"]).exits(0);
    let warnings = game.json("reports/001/british.json")["warnings"].to_string();
    assert!(
        warnings.contains("only 2 units")
            && !warnings.contains("no full")
            && !warnings.contains("Khadala")
    );
    holds(
        &game.read("reports/001/british.txt"),
        &["Avenge the envoy. Occupy Khadala by month 2."],
    );
    game.submit("british", "First Column: march to Ndoboro")
        .exits(0)
        .says("Khadala is not occupied")
        .says("forbidden");
}

#[test]
fn faulty_rulings_are_refused_together_with_their_lines() {
    let game = Folder::new(KHADALA);
    ruling(
        &game,
        1,
        "index: {Kadala: 3}\nweaken: {First Column: 33}\nremove: Nobody\nstanding orders: {capitol: withdrawn}",
    );
    let refusal = game.run(&["--force"]).exits(1).text();
    holds(
        &refusal,
        &[
            "line 1",
            "`Khadala`",
            "line 2",
            "0 to 32",
            "line 3",
            "line 4",
            "`capital`",
        ],
    );
    assert_eq!(game.status()["turn"], 1);
}

#[test]
fn a_signed_figure_changes_a_number_and_a_bare_one_sets_it() {
    let scenario = KHADALA.to_owned() + "points: {british: 20}";
    for (figure, points, index) in [
        ("+5", 25, 13),
        ("'+ 5'", 25, 13),
        ("-5", 15, 3),
        ("5", 5, 5),
    ] {
        let mut table = Table::new(&scenario);
        let rulings = format!("points: {{british: {figure}}}\nindex: {{Khadala: {figure}}}");
        table.play(&month("No change", "reinforcements british: 1").rulings(&rulings));
        assert_eq!(
            (table.points()[0], table.index("Khadala")),
            (points + 1, index + 1)
        );
    }
    for (figure, cause) in [("-21", "from 20 to -1"), ("many", "not a whole number")] {
        let inputs = Inputs::default().rulings(&format!("points: {{british: {figure}}}"));
        holds(
            &Table::new(&scenario).try_begin(&inputs).unwrap_err(),
            &[cause],
        );
    }
}
