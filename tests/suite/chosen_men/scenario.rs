use super::*;

fn faults(scenario: &str) -> String {
    Table::opening(scenario).err().unwrap().to_string()
}

#[test]
fn every_fault_is_reported_at_once_with_its_line() {
    let scenario = TWO_FARMS
        .replace("days: 2", "days: 0")
        .replace("H6 H13", "H6 G13")
        .replace("at: C3", "at: Q3");
    let faults = faults(
        &scenario
            .replace("X: A6", "X: D1")
            .replace("men: 8", "men: 0"),
    );
    for words in [
        "line 3: 0 is out of range",
        "line 16: the road",
        "line 19: `Q3`",
        "line 24: D1 is stream",
        "line 31: 0 is",
    ] {
        assert_says(&faults, words);
    }
}

#[test]
fn loot_that_cannot_be_reached_draws_a_warning() {
    let scenario = TWO_FARMS.replace("~~~~~=~~~~....", "~~~~~~~~~~~~~~");
    assert_says(
        &Table::opening(&scenario).ok().unwrap().warnings.to_string(),
        "the loot at Hopeton cannot be reached",
    );
    assert!(
        Table::opening(crate::kit::bundled("chosen-men"))
            .ok()
            .unwrap()
            .warnings
            .is_empty()
    );
}

#[test]
fn a_house_rule_changes_one_figure_and_leaves_the_rest() {
    let rules = "rates: {infantry: {off road: 4, road: 4}}\nsight: {ground: 2}\nvictory: {0: rout, 1: LOOTER triumph}\n";
    let scenario = plain(
        &["Bleu infantry A1", "Blanc cavalry E1 wagons: 1"],
        &["Lion infantry E4"],
    ) + rules;
    let mut table = Table::new(&scenario);
    table.play(&orders("Bleu: march to A9. Blanc: deliver", "").rulings("end: true"));
    assert_eq!(
        (
            track(&table, "Bleu").as_str(),
            sightings(&table, "british").as_str()
        ),
        ("A5 A9", "")
    );
    assert_eq!(table.game.head().verdict(), Some("french triumph"));
}

#[test]
fn any_side_may_be_the_looter_but_one_must() {
    let scenario = TWO_FARMS.replace("french:", "austrian:");
    assert_says(&faults(&scenario), "nobody loots");
    let table = Table::new(&format!("{scenario}looter: british"));
    assert!(
        table
            .queries("british", "Lion: enter at B; loot Hopeton")
            .is_empty()
    );
}

#[test]
fn a_reinforcement_takes_orders_from_its_day() {
    let mut table = day(
        &plain(
            &["Bleu infantry -", "Vert infantry E5 arrives: 2"],
            &["Lion infantry E9"],
        ),
        "",
        "",
    );
    assert_eq!(sightings(&table, "british"), "");
    assert_says(&table.text("french"), "Vert has arrived");
    table.play(&orders("Vert: march to E3", ""));
    assert_eq!(track(&table, "Vert"), "E3");
}

#[test]
fn a_side_pools_its_sightings_unless_the_scenario_says_otherwise() {
    let scenario = plain(
        &["Bleu infantry E5", "Vert infantry - commander: Soult"],
        &["Lion infantry E9"],
    );
    assert_eq!(sightings(&day(&scenario, "", ""), "Soult"), "1:E9");
    assert_eq!(
        sightings(
            &day(&format!("{scenario}knowledge: commander"), "", ""),
            "Soult"
        ),
        ""
    );
}
