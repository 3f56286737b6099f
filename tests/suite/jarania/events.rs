//! The five random events.

use super::*;

#[test]
fn ruling_15_neutrals_cross_a_district_a_turn_and_reset_and_raise_nothing() {
    for (event, name) in [(16, "Trekkers"), (19, "Task force")] {
        let dice = format!("event: {event}\nedge {name}: 1\nrebellion Khadala by {name}: 20");
        let mut table = begun(KHADALA, "No change", &dice);
        let mut way = Vec::new();
        while let [party] = items(&table.dispatch("british")["neutrals"]) {
            way.push(party["at"].as_str().unwrap().to_owned());
            table.play(&month(
                "No change",
                &format!("rebellion Port Jaran by {name}: 19"),
            ));
        }
        assert_eq!(way, ["Khadala", "Ndulu", "Port Jaran"]);
        assert_eq!(
            (
                table.index("Khadala"),
                items(&table.report()["columns"]).len()
            ),
            (12, 1)
        );
    }
}

#[test]
fn ruling_15_neutrals_cause_rebellions() {
    let table = begun(
        KHADALA,
        "No change",
        "event: 16\nedge Trekkers: 1\nrebellion Khadala by Trekkers: 4",
    );
    assert_eq!(table.rebellions(), ["Khadala 4"]);
}

#[test]
fn ruling_16_pestilence_lowers_one_tribes_indices_and_kills_troops_there() {
    let scenario = KHADALA.replace("roads: [Khadala]", "index: 1, roads: [Khadala]")
        + &second_column("Khadala", "");
    let table = begun(
        &scenario,
        "No change",
        "event: 17\npestilence tribe: 3\npestilence: 20",
    );
    let indices =
        ["Ndulu", "Port Jaran", "Ndoboro", "Khadala"].map(|district| table.index(district));
    assert_eq!(indices, [0, 1, 3, 8]);
    assert_eq!(
        [table.men("First Column"), table.men("Second Column")],
        [vec![16, 10], vec![20]]
    );
}

#[test]
fn ruling_17_fanaticism_is_on_the_sheet_until_that_tribe_is_beaten() {
    let mut table = begun(
        KHADALA,
        MARCH,
        "event: 18\nfanaticism tribe: 2\nrebellion Khadala: 5",
    );
    table.settle(&["holds: rebels"]).unwrap();
    table.begin(&month(MARCH, ""));
    holds(&table.sheet(0, Some("british")), &["Fanaticism: Jafrayni"]);
    table.settle(&["holds: british"]).unwrap();
    assert!(items(&table.report()["fanatics"]).is_empty());
}

#[test]
fn ruling_18_pirates_attack_the_capitals_garrison_or_take_it_empty() {
    let dice = "event: 20\npirates: 4";
    let mut table = begun(&starting_at("Port Jaran"), "No change", dice);
    holds(
        &table.sheet(0, None),
        &["British Defend", "4 pirate warbands"],
    );
    table.settle(&["holds: rebels"]).unwrap();
    assert_eq!(table.at("First Column"), "Ndulu");
    let table = begun(KHADALA, "No change", dice);
    assert_eq!(table.rebellions(), ["Port Jaran 4"]);
    holds(&table.british(), &["The town of Port Jaran has fallen."]);
}
