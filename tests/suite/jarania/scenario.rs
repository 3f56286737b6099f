//! Scenarios and house rules.

use super::*;

fn refusal(scenario: &str) -> String {
    Table::opening(scenario)
        .err()
        .expect("it was accepted")
        .to_string()
}

#[test]
fn every_fault_is_refused_at_once_with_its_line() {
    let scenario = KHADALA
        .replace("roads: [Khadala]", "roads: [Kadala]")
        .replace("guruub", "gurub")
        .replace("men: 12", "men: 0")
        + "tables:\n  skirmish:\n    1-2: {result: repulsed}\n    4-6: {result: victory}\n"
        + "tribes:\n  ambeli:\n    warbands:\n      1-10: swords\n      10-20: spears\n";
    holds(
        &refusal(&scenario),
        &[
            "line 6: a road from Ndulu leads nowhere",
            "did you mean `Khadala`",
            "line 7: there is no tribe called `gurub`",
            "line 14: 0 is out of range",
            "line 18: the table has a gap",
            "line 23: the rows overlap",
        ],
    );
}

#[test]
fn a_district_that_cannot_be_reached_is_a_warning() {
    let opening = Table::opening(&KHADALA.replace(", borders: [Ndoboro]", "")).unwrap();
    holds(
        &opening.warnings.to_string(),
        &["line 7: Ndoboro cannot be reached"],
    );
}

#[test]
fn a_referee_can_bring_his_own_tribes_nations_and_rates() {
    let scenario = KHADALA.replace("jafrayni", "hillmen")
        + "tribes: {hillmen: {class: Afridis, warbands: {1-20: jezails}}}\n"
        + "nations: {indian: {name: Sudanese, dice: 0}}\n"
        + "tables: {index: {rise: 3}, strength: {infantry: 30}, casualties: {dead: 1}}";
    let mut table = begun(&scenario, MARCH, "rebellion Khadala: 5");
    holds(
        &table.sheet(0, None),
        &[
            "3 Hillmen warbands (jezails): 30 figures each",
            "Afridis",
            "Sudanese cavalry",
        ],
    );
    table
        .settle(&["holds: british\nlosses: {First Column: {Buffs: 6}}"])
        .unwrap();
    assert_eq!(
        (
            table.index("Ndoboro"),
            table.men("First Column"),
            table.points()[1]
        ),
        (5, vec![14, 12], 0)
    );
}

#[test]
fn the_order_of_a_scenarios_lines_changes_nothing() {
    let bundled = crate::kit::bundled("jarania");
    let (districts, rest): (Vec<_>, Vec<_>) =
        bundled.lines().partition(|line| line.contains("{tribe:"));
    let backwards: Vec<_> = districts.into_iter().rev().collect();
    let turned = rest.join("\n").replace(
        "\ndistricts:",
        &format!("\ndistricts:\n{}", backwards.join("\n")),
    );
    let [first, second] = [bundled, &turned].map(|scenario| {
        let mut table = Table::new(scenario);
        (0..12).for_each(|_| table.play_built_in());
        table.report()
    });
    assert_eq!(first, second);
}

#[test]
fn the_commented_examples_in_the_bundled_scenario_work() {
    let (scenario, examples) = crate::kit::bundled("jarania")
        .split_once("that you want.")
        .unwrap();
    let table = Table::new(&format!("{scenario}{}", examples.replace("\n# ", "\n")));
    assert_eq!(table.commanders(), ["british", "sultan", "The Mullah"]);
    assert_eq!(table.rebellions(), ["Zhara 3"]);
}

#[test]
fn a_name_that_no_order_could_use_is_refused() {
    for (name, other, cause) in [
        ("First Column", "'!!'", "is not a name"),
        ("First Column", "All", "already in use"),
        ("First Column", "Note", "already in use"),
        ("Ndoboro", "'??'", "is not a name"),
    ] {
        let problems = Table::opening(&KHADALA.replace(name, other)).err();
        holds(&problems.unwrap().to_string(), &[cause]);
    }
}
