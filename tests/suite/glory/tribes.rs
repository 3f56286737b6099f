//! The multi-player variant.

use super::*;

const TRIBES: &str = "tribes:\n  Mahsud: {sectors: [4, 5, 6]}\n  Afridi: {chief: Ramad, \
                      sectors: [1, 2, 3]}\n  Wazir: {commander: Pat}";

fn frontier(dice: &str) -> Table {
    Table::seeded(
        &scenario(TRIBES, &["missions", "presence", "hostile activity"]),
        "test",
        &format!(
            "{dice}\nhostile activity Afridi: 1\nhostile activity Mahsud: 2\nhostile activity \
             Wazir: 5\npresence Afridi: 1\npresence Mahsud: 4"
        ),
    )
}

#[test]
fn ruling_19_each_tribe_rolls_for_itself_and_meets_the_missions_in_its_sectors() {
    let mut table = frontier("mission: 3\nsector: 5");
    assert_eq!(
        ["Afridi", "Mahsud", "Pat"].map(|tribe| table.dispatch(tribe)["strength"].clone()),
        [100, 50, 150]
    );
    assert_eq!(those(&table, "corps", "company").len(), 200);
    has(
        &table.queries("Afridi", "ambush the patrol in 5")[0].mend,
        "sectors 1, 2 and 3",
    );
    table.begin(&Inputs::default());
    assert_eq!(battles(&table), ["sector 5: Mission 150, Mahsud 20"]);
    table
        .settle(&["holds: garrison\nlosses: {Mission: 1, Mahsud: 4}"])
        .unwrap();
    let scores = table.report()["tribes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|tribe| tribe["score"].to_string())
        .collect::<Vec<_>>();
    assert_eq!(
        scores,
        [
            r#"{"garrison":0,"native":0}"#,
            r#"{"garrison":2,"native":-3}"#,
            r#"{"garrison":0,"native":0}"#
        ]
    );
    assert_eq!(table.dispatch("Afridi")["log"], serde_json::json!([]));
}

#[test]
fn ruling_19_a_raid_wins_a_point_for_each_rival_killed_and_none_for_the_garrison() {
    let mut table = frontier("mission: 7\nsector: 1");
    table.begin(&Inputs::new(&[
        ("Afridi", "Warband: raid Mahsud with 30"),
        ("Pat", "raid the Mahsud"),
    ]));
    assert_eq!(battles(&table), ["sector 4: Afridi 30, Mahsud 50"]);
    table
        .settle(&["holds: Afridi\nlosses: {Afridi: 1, Mahsud: {killed: 7, lightly wounded: 3}}"])
        .unwrap();
    assert_eq!(battles(&table), ["sector 4: Wazir 150, Mahsud 40"]);
    table.settle(&["holds: draw"]).unwrap();
    assert_eq!(score(&table), (30, 6));
    assert_eq!(
        table.report()["tribes"][1]["score"],
        serde_json::json!({"garrison": 0, "native": -6})
    );
    assert_eq!(table.dispatch("garrison")["log"], serde_json::json!([]));
    table.play(&rulings("termination: 6"));
    assert_eq!(
        table.game.head().verdict(),
        Some(
            "against the Afridi, decisive garrison victory; against the Mahsud, stalemate; \
             against the Wazir, stalemate"
        )
    );
}
