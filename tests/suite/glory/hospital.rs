//! Wounds, points, succession and honours.

use super::*;

/// A calm game in which the first week's Escort was fought out with this result.
fn after(garrison: &str, form: &str) -> Table {
    let mut table = calm();
    table.begin(&orders(
        garrison,
        "Warband: attack the convoy\nRamad: lead\nZaman: lead\nDaud: lead",
    ));
    table
        .settle(&[&format!(
            "holds: draw\nwagons: {{captured: 0, safe: 0}}\n{form}"
        )])
        .unwrap();
    table
}

fn close_march(table: &mut Table, dice: &str) {
    while table.game.head().next_turn() < 6 {
        table.play(&orders("Mission: all available", "Warband: let the convoy pass").dice(dice));
    }
}

#[test]
fn ruling_13_serious_wounds_are_rolled_at_the_months_end_and_natives_add_one() {
    let mut table = after(
        "Mission: Lt Harcourt, Sgt Miller, Cpl Jones, Cpl Cobb",
        "fates: {Harcourt: HS, Sgt Miller: HS, Jones: HS, Cobb: HW, Zaman: HS, Daud: HS}",
    );
    assert!(man(&table, "Miller")["status"] == "HS" && man(&table, "Miller")["due"].is_null());
    close_march(
        &mut table,
        "serious injury Harcourt: 1\nserious injury Miller: 3\nserious injury Jones: \
         6\nnative injury Zaman: 1\nnative injury Daud: 6",
    );
    has(&table.text("garrison"), "Lt Harcourt is disabled");
    assert_eq!(
        ["Harcourt", "Miller", "Jones", "Cobb"].map(|name| man(&table, name)["status"].clone()),
        ["K", "HS", "K", "D"]
    );
    assert_eq!(
        [
            &man(&table, "Miller")["due"],
            &leader(&table, "Zaman")["due"]
        ],
        [14, 10]
    );
    assert_eq!(leader(&table, "Daud")["status"], "K");
    advance(&mut table, 9, "");
    assert_eq!(leader(&table, "Zaman")["status"], "HS");
    advance(&mut table, 10, "");
    assert_eq!(
        [
            &leader(&table, "Zaman")["status"],
            &man(&table, "Miller")["status"]
        ],
        ["D", "HS"]
    );
}

#[test]
fn ruling_15_each_loss_is_worth_its_rank_and_corps() {
    for (name, (garrison, native)) in [
        ("Tibbs", (-2, 5)),
        ("Jones", (-2, 3)),
        ("Adams", (-2, 1)),
        ("Sher Gul", (-2, 3)),
        ("Ramad", (30, -1)),
        ("Daud", (3, -1)),
    ] {
        let mut table = calm();
        table.play(&orders("", "let the convoy pass").rulings(&format!("status: {{{name}: K}}")));
        assert_eq!(score(&table), (30 + garrison, native), "{name}");
    }
}

#[test]
fn wounded_warriors_leave_the_account_and_the_seriously_wounded_never_return() {
    let table = after(
        "",
        "losses: {Warband: {killed: 1, seriously wounded: 2, lightly wounded: 4}}",
    );
    assert_eq!(
        (score(&table), table.dispatch("native")["strength"].clone()),
        ((3, -3), 93.into())
    );
}

#[test]
fn ruling_16_only_points_from_the_field_are_shown_until_the_end() {
    let mut table = after("", "losses: {Mission: 2, Warband: 1}");
    table.play(&orders("", "let the convoy pass").rulings("status: {Tibbs: K, Ramad: K}"));
    let shown = |table: &Table, side| table.dispatch(side)["field_points"]["tour"].clone();
    assert_eq!(
        [shown(&table, "garrison"), shown(&table, "native")],
        [27, 1]
    );
    assert_eq!(table.dispatch("native")["scores"], serde_json::json!([]));
    table.play(&rulings("end: true"));
    has(
        &table.text("native"),
        "The garrison has 85 points and the natives have 5.",
    );
    assert_eq!(
        table.game.head().verdict(),
        Some("decisive garrison victory")
    );
}

#[test]
fn ruling_17_a_chieftain_succeeds_and_cited_men_fill_the_ranks() {
    let mut table = after("", "fates: {Ramad: killed}\nwarriors cited: 2");
    assert_eq!(leader(&table, "Zaman")["rank"], "Chief");
    let leaders = |table: &Table| {
        table.dispatch("native")["leaders"]
            .as_array()
            .unwrap()
            .clone()
    };
    assert_eq!(leaders(&table).len(), 21);
    close_march(&mut table, "");
    assert_eq!(
        (leaders(&table).len(), &leaders(&table)[21]["citations"]),
        (
            22,
            &table.dispatch("native")["log"]
                .as_array()
                .unwrap()
                .iter()
                .map(|entry| entry["code"].clone())
                .collect()
        )
    );
}

#[test]
fn ruling_17_honours_cite_a_battle_report_that_both_sides_read() {
    let mut table = after("Mission: Cpl Jones, 20 men", "citations: [Cpl Jones]");
    assert_eq!(
        table.dispatch("garrison")["actions"],
        table.dispatch("native")["actions"]
    );
    let code = table.dispatch("native")["log"][0]["code"].clone();
    assert_eq!(man(&table, "Jones")["citations"][0], code);
    table.play(&orders(
        "Cpl Jones: promote and medal\nTibbs: promote",
        "let the convoy pass",
    ));
    assert_eq!(
        [
            &man(&table, "Jones")["rank"],
            &man(&table, "Jones")["medals"][0]
        ],
        [&"Sergeant".into(), &code]
    );
    has(
        &table.text("garrison"),
        "Cpl Jones was promoted to Sergeant, citing report W1/",
    );
    assert!(table.queries("garrison", "Sgt Jones: rest").is_empty());
    assert_eq!(man(&table, "Tibbs")["rank"], "Quartermaster NCO");
    table.begin(&orders("", "attack the fort"));
    table.settle(&["holds: garrison"]).unwrap();
    assert_eq!(man(&table, "Tibbs")["rank"], "Senior NCO");
}

#[test]
fn an_explosion_does_not_call_a_man_in_hospital_lightly_injured() {
    let mut table = rolled(&["garrison activity"], "mission: 7\ngarrison activity: 2");
    table.play(&orders("", "lie low").rulings("status: {Miller: HS}"));
    advance(&mut table, 5, "");
    table.next_dice = "garrison activity: 1\nsignificant event: 1\nexplosion Miller: 1\n\
                       explosion injury Miller: 6"
        .to_owned();
    table.play(&Inputs::default().dice("serious injury Miller: 4"));
    let text = table.text("garrison");
    let news = text.lines().find(|line| line.contains("blown up")).unwrap();
    assert!(!news.contains("Miller"), "{news}");
    assert_eq!(man(&table, "Miller")["status"], "HS");
}
