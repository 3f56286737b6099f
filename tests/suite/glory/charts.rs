//! The roster, the calendar and the monthly charts.

use super::*;

fn event(activity: u32, significant: u32) -> Table {
    rolled(
        &["garrison activity"],
        &format!("mission: 7\ngarrison activity: {activity}\nsignificant event: {significant}"),
    )
}

#[test]
fn a_bare_scenario_has_the_printed_113_men() {
    let table = Table::seeded("system: glory", "test", "garrison activity: 2");
    let corps = ["company", "quartermaster", "medical", "artillery", "guides"];
    assert_eq!(
        corps.map(|corps| those(&table, "corps", corps).len()),
        [100, 4, 3, 4, 2]
    );
    let company = those(&table, "corps", "company");
    let ranks = [
        "Captain",
        "Lieutenant",
        "Senior NCO",
        "Sergeant",
        "Corporal",
        "Private",
    ];
    assert_eq!(
        ranks.map(|rank| company.iter().filter(|man| man["rank"] == rank).count()),
        [1, 2, 2, 9, 10, 76]
    );
    assert_eq!(those(&table, "status", "D").len(), 113);
    assert_eq!(table.commanders(), ["garrison", "native"]);
    let leaders = table.dispatch("native")["leaders"]
        .as_array()
        .unwrap()
        .clone();
    let ranks = ["Chief", "Chieftain", "Lieutenant", "Local Leader"];
    assert_eq!(
        ranks.map(|rank| leaders.iter().filter(|man| man["rank"] == rank).count()),
        [1, 2, 5, 13]
    );
    assert_eq!(leader(&table, "Ramad")["rank"], "Chief");
}

#[test]
fn week_22_is_july_in_summer_or_winter() {
    for (hemisphere, date) in [
        ("northern", "Week 22, July (summer)"),
        ("southern", "Week 22, July (winter)"),
    ] {
        let mut table = Table::new(&scenario(&format!("hemisphere: {hemisphere}"), &[]));
        advance(&mut table, 22, "");
        has(&table.text("garrison"), &date.to_uppercase());
    }
}

#[test]
fn ruling_1_a_harsh_spring_six_is_snow_and_a_tropical_summer_four_is_hot() {
    has(&rolled(&["weather"], "weather: 6").text("native"), "snow");
    let mut table = Table::new(&scenario("climate: tropical", &["weather"]));
    advance(&mut table, 14, "weather: 4");
    assert_eq!(
        table.dispatch("native")["coming"]["date"]["weather"],
        "heat"
    );
}

#[test]
fn ruling_2_rain_stops_a_mission_on_an_odd_roll_and_snow_on_an_even_one() {
    for (month, week, expected) in [
        (5, 1, "none"),
        (5, 2, "raid"),
        (6, 1, "raid"),
        (6, 2, "none"),
        (3, 1, "raid"),
        (3, 2, "raid"),
    ] {
        let mut table = rolled(
            &["weather"],
            &format!("mission: 3\nweather: {month}\nweekly weather: {week}"),
        );
        table.begin(&Inputs::default());
        if (month, week) == (3, 1) {
            has(&table.sheet(0, Some("native")), "showers");
        }
        if expected != "none" {
            table.settle_by_dice();
        }
        assert_eq!(table.report()["mission"], expected);
    }
    let mut winter = Table::new(&scenario("hemisphere: southern", &["weather"]));
    advance(&mut winter, 14, "weather: 3\nweekly weather: 5");
    has(&winter.text("garrison"), "flurries");
}

#[test]
fn ruling_7_totals_include_the_leaders_and_b_doubles_the_survivors() {
    let strength = |table: &Table| table.dispatch("native")["strength"].clone();
    assert_eq!(
        strength(&rolled(&["hostile activity"], "hostile activity: 6")),
        100
    );
    for (keys, left, expected) in [
        ("hemisphere: southern", 64, 21),
        ("", 64, 128),
        ("hostile cap: 120", 64, 120),
    ] {
        let mut table = Table::new(&scenario(keys, &["hostile activity"]));
        let roll = if expected == 21 { 3 } else { 5 };
        table.play(&orders("", "Warband: let the convoy pass"));
        advance(&mut table, 10, &format!("hostile activity: {roll}"));
        let lost = strength(&table).as_u64().unwrap() - left;
        table.play(&rulings(&format!("weaken: {{native: {lost}}}")));
        advance(&mut table, 14, "hostile activity: 2");
        assert_eq!(strength(&table), expected);
    }
}

#[test]
fn ruling_14_each_garrison_activity_lasts_its_month() {
    let mut guarded = event(2, 1);
    guarded.play(&Inputs::default());
    assert_eq!(
        (sizes(&guarded, "detail"), sizes(&guarded, "mission")),
        (vec![12], vec![48])
    );
    advance(&mut guarded, 6, "garrison activity: 4");
    assert_eq!(guarded.dispatch("garrison")["coming"]["detail"], 10);

    let ill = those(&event(3, 1), "status", "HI");
    assert!(
        ill.len() == 3
            && ill
                .iter()
                .all(|man| man["rank"] == "Private" && man["due"] == 6)
    );
    let recruits = those(&event(4, 1), "experience", "green");
    assert!(recruits.len() == 4 && recruits.iter().all(|man| man["rank"] == "Private"));
    assert_eq!(
        ["HS", "HI"].map(|status| those(&event(5, 1), "status", status).len()),
        [2, 3]
    );
}

#[test]
fn ruling_14_the_player_may_pick_the_deserter() {
    let mut table = event(6, 1);
    assert_eq!(those(&table, "status", "M").len(), 1);
    let other = if man(&table, "Adams")["status"] == "D" {
        "Adams"
    } else {
        "Allen"
    };
    assert_eq!(table.queries("garrison", "Sgt Miller: desert").len(), 1);
    table.play(&orders(
        &format!("Pte {other}: desert"),
        "let the convoy pass",
    ));
    assert_eq!(those(&table, "status", "M"), [man(&table, other)]);
    assert_eq!(score(&table), (30 - 2, 1));
    assert_eq!(table.queries("garrison", "Pte Atkins: desert").len(), 1);
}

#[test]
fn ruling_14_the_explosion_falls_in_the_first_week_only() {
    let dice = "mission: 3\ngarrison activity: 1\nsignificant event: 1\nexplosion Miller: \
                1\nexplosion injury Miller: 1\nexplosion Jones: 1\nexplosion injury Jones: \
                3\nexplosion Tibbs: 1\nexplosion injury Tibbs: 4\nexplosion Harcourt: 2";
    let mut table = rolled(&["garrison activity"], dice);
    assert_eq!(
        ["Miller", "Jones", "Tibbs", "Harcourt"].map(|name| man(&table, name)["status"].clone()),
        ["K", "HS", "HI", "D"]
    );
    table.next_dice = "mission: 3".into();
    table.play(&Inputs::default());
    assert_eq!(table.report()["mission"], "none");
    assert_eq!(table.dispatch("garrison")["coming"]["mission"], "raid");
}

#[test]
fn sabotage_doubles_the_detail_and_disease_dismounts_the_garrison() {
    assert_eq!(event(1, 2).dispatch("garrison")["coming"]["detail"], 20);
    let mut table = event(1, 4);
    table.begin(&orders("", "attack the convoy"));
    has(&table.sheet(0, Some("garrison")), "nobody is mounted");
}

#[test]
fn top_priority_replaces_the_dead_and_a_fire_kills_the_bedridden() {
    let after_losses = |significant: u32| {
        let mut table = event(2, 1);
        table.next_dice = "mission: 7".into();
        let losses = rulings("status: {Miller: K, Jones: disabled, Adams: M, Allen: HS}");
        table.play(&Inputs {
            orders: orders("", "let the convoy pass").orders,
            ..losses
        });
        while table.game.head().next_turn() < 6 {
            table.next_dice =
                format!("mission: 7\ngarrison activity: 1\nsignificant event: {significant}");
            table.play(&Inputs::default().dice("serious injury Allen: 4"));
        }
        table
    };
    assert_eq!(those(&after_losses(3), "experience", "green").len(), 2);
    assert_eq!(man(&after_losses(5), "Allen")["status"], "K");
}

#[test]
fn ruling_15_replacements_cost_points_and_reinforcements_do_not() {
    for (mut table, men, points) in [(event(4, 1), 117, (26, 4)), (event(1, 6), 123, (30, 0))] {
        table.play(&orders("", "let the convoy pass"));
        assert_eq!(
            (those(&table, "status", "D").len(), score(&table)),
            (men, points)
        );
    }
    assert_eq!(those(&event(1, 6), "rank", "Sergeant").len(), 10);
}

#[test]
fn a_scenario_is_told_all_its_faults_with_their_lines() {
    let faulty = "system: glory\nfort sector: 12\nhostile cap: 3\ngarrison:\n  men: {Fort: \
                  private}\n  deputies: {aide: [Warband]}\ntables:\n  missions: {2-11: \
                  raid}\n  calendar: [1, 2]\n  serious injury: {1-7: soon}\n";
    let faults = Table::opening(faulty).err().unwrap();
    assert_eq!(
        faults
            .iter()
            .map(|fault| fault.line.unwrap())
            .collect::<Vec<_>>(),
        [2, 3, 5, 6, 8, 9, 10]
    );
    let weak = Table::opening("system: glory\ngarrison: {establishment: {privates: 20}}").unwrap();
    has(&weak.warnings.to_string(), "too weak");
}

#[test]
fn given_names_take_their_places_in_any_order() {
    let roster = |men| {
        let keys = format!("garrison: {{men: {{{men}}}}}");
        Table::new(&scenario(&keys, &[])).dispatch("garrison")["roster"].clone()
    };
    let given = roster(
        "Bromhead: lieutenant, Chard: lieutenant, Hook: {rank: private, experience: veteran}",
    );
    assert_eq!(
        given,
        roster(
            "Hook: {rank: private, experience: veteran}, Lt Chard: lieutenant, Bromhead: lieutenant"
        )
    );
    assert_eq!(
        (
            given.as_array().unwrap().len(),
            &named(&given, "Hook")["experience"]
        ),
        (113, &"veteran".into())
    );
}
