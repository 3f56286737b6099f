//! The numbered rulings on moving, rebels and India. Those on battles and events are beside this.

use super::*;

#[test]
fn ruling_1_a_roll_equal_to_the_index_is_quiet() {
    let table = begun(KHADALA, MARCH, "rebellion Khadala: 8");
    assert_eq!(table.at("First Column"), "Khadala");
    let indices = ["Khadala", "Ndulu", "Ndoboro"].map(|district| table.index(district));
    assert_eq!(indices, [8, 1, 3]);
    assert!(table.rebellions().is_empty());
}

#[test]
fn ruling_1_the_index_has_no_cap_but_a_twenty_never_rebels() {
    let high = KHADALA.replace("index: 8", "index: 30");
    let table = begun(&high, MARCH, "rebellion Khadala: 20");
    assert_eq!(table.at("First Column"), "Khadala");
    assert!(table.rebellions().is_empty());
    let table = begun(&high, MARCH, "rebellion Khadala: 19");
    holds(&table.sheet(0, None), &["11 Jafrayni warbands"]);
    assert_eq!(begun(&high, "No change", "").index("Khadala"), 31);
}

#[test]
fn ruling_2_there_is_no_roll_where_friends_began_the_turn() {
    let scenario = KHADALA.to_owned() + &second_column("Khadala", "commander: sultan,");
    let mut table = Table::new(&scenario);
    let orders = [
        ("british", MARCH),
        ("sultan", "Second Column: march to Ndulu"),
    ];
    table.play(&Inputs::new(&orders).dice("event: 1"));
    assert_eq!(table.at("First Column"), "Khadala");
    assert!(!table.rolled("rebellion Khadala") && !table.rolled("rebellion Ndulu"));
}

#[test]
fn ruling_2_columns_that_arrive_together_share_one_roll_and_one_battle() {
    let scenario = KHADALA.to_owned() + &second_column("Port Jaran", "");
    let mut table = begun(&scenario, "All: march to Khadala", "rebellion Khadala: 5");
    let battles = table.battles();
    assert_eq!(battles.len(), 1);
    assert_eq!(
        battles[0].form.forces,
        ["First Column", "Second Column", "Khadala rebels"]
    );
    table.settle(&["holds: rebels"]).unwrap();
    assert_eq!(
        [table.at("First Column"), table.at("Second Column")],
        ["Ndulu"; 2]
    );
    assert!(!table.rolled("rebellion Ndulu"));
}

#[test]
fn ruling_3_only_the_last_unit_to_leave_resets_the_index() {
    let scenario = KHADALA.to_owned() + &second_column("Ndulu", "");
    assert_eq!(
        begun(&scenario, MARCH, "rebellion Khadala: 9").index("Ndulu"),
        2
    );
}

#[test]
fn ruling_3_a_repulse_ends_the_order_and_resets_nothing() {
    let mut table = begun(KHADALA, MARCH, "rebellion Khadala: 7\nskirmish Khadala: 1");
    table.play(&month("No change", "rebel move Khadala: 1"));
    assert_eq!(table.at("First Column"), "Ndulu");
    assert_eq!(table.index("Khadala"), 10);
}

#[test]
fn ruling_4_two_districts_need_road_on_both_legs() {
    let dice = "rebellion Ndulu: 9\nrebellion Khadala: 9\nrebellion Ndoboro: 9";
    let table = begun(&starting_at("Port Jaran"), MARCH, dice);
    assert_eq!(table.at("First Column"), "Khadala");
    assert_eq!([table.index("Port Jaran"), table.index("Ndulu")], [1, 1]);
    let mut table = begun(
        &starting_at("Port Jaran"),
        "First Column: march to Ndoboro",
        dice,
    );
    assert_eq!(table.at("First Column"), "Ndulu");
    table.play(&month("No change", dice));
    assert_eq!(table.at("First Column"), "Ndoboro");
}

#[test]
fn ruling_4_a_rebellion_ends_the_move_and_a_repulse_goes_back_one_district() {
    let scenario = starting_at("Port Jaran");
    let mut table = begun(&scenario, MARCH, "rebellion Ndulu: 1\nskirmish Ndulu: 6");
    assert_eq!(table.at("First Column"), "Ndulu");
    table.play(&month("No change", "rebellion Khadala: 19"));
    assert_eq!(table.at("First Column"), "Khadala");
    let dice = "rebellion Ndulu: 9\nrebellion Khadala: 7\nskirmish Khadala: 2";
    assert_eq!(begun(&scenario, MARCH, dice).at("First Column"), "Ndulu");
}

#[test]
fn ruling_5_unbeaten_rebels_meet_the_next_force_as_they_were_and_beaten_ones_disperse() {
    let mut table = begun(
        KHADALA,
        MARCH,
        "rebellion Khadala: 5\nwarbands Khadala: [6, 19, 20]",
    );
    table.settle(&["holds: rebels"]).unwrap();
    table.begin(&month(MARCH, ""));
    assert!(!table.rolled("rebellion Khadala") && !table.rolled("warbands Khadala"));
    holds(
        &table.sheet(0, None),
        &["3 Jafrayni", "spears", "camel", "artillery piece"],
    );
    table.settle(&["holds: british"]).unwrap();
    assert!(table.rebellions().is_empty());
}

/// Three warbands hold Khadala, and First Column has been thrown back to Ndulu.
fn after_a_repulse(scenario: &str) -> Table {
    let mut table = begun(
        scenario,
        MARCH,
        "rebellion Khadala: 5\nrebel move Khadala: 6",
    );
    table.settle(&["holds: rebels"]).unwrap();
    assert_eq!(
        table.rebellions(),
        ["Khadala 3"],
        "they do not move in the turn they rise"
    );
    table
}

#[test]
fn ruling_6_rebels_march_on_a_five_and_gather_the_tribe_they_enter() {
    let mut table = after_a_repulse(KHADALA);
    let away = "First Column: march to Port Jaran";
    table.play(&month(
        away,
        "rebellion Port Jaran: 9\nrebel move Khadala: 4",
    ));
    assert_eq!(
        (table.rebellions(), table.index("Khadala")),
        (vec!["Khadala 3".into()], 10)
    );
    let dice = "rebel move Khadala: 5\nrebellion Ndulu by Khadala rebels: 4";
    table.play(&month("No change", dice).rulings("index: {Ndulu: 6}"));
    assert_eq!(table.rebellions(), ["Ndulu 5"]);
    assert_eq!(table.index("Khadala"), 8 + 1);
    holds(
        &table.british(),
        &["3 Jafrayni warbands and 2 Nkwati warbands"],
    );
}

#[test]
fn ruling_6_rebels_that_meet_merge_and_their_twenty_raises_nothing() {
    let scenario = starting_at("Port Jaran") + "rebels: {Khadala: 2, Ndulu: 3}";
    let dice = "rebel move Khadala: 6\nrebel move Ndulu: 1\nrebellion Ndulu by Khadala rebels: 20";
    let table = begun(&scenario, "No change", dice);
    assert_eq!(table.rebellions(), ["Ndulu 5"]);
    assert_eq!(items(&table.report()["columns"]).len(), 1);
}

#[test]
fn ruling_6_a_native_player_may_decline_or_choose() {
    let scenario = starting_at("Port Jaran") + "native: Mullah\nrebels: {Ndulu: 3}";
    let after = |order: &str, roll: u32| {
        let mut table = Table::new(&scenario);
        let dice =
            format!("event: 1\nrebel move Ndulu: {roll}\nrebellion Ndoboro by Ndulu rebels: 9");
        table.play(&Inputs::new(&[("mullah", order)]).dice(&dice));
        table.rebellions()
    };
    assert_eq!(after("Ndulu rebels: hold", 6), ["Ndulu 3"]);
    assert_eq!(after("Ndulu rebels: march to Ndoboro", 6), ["Ndoboro 3"]);
    assert_eq!(after("Ndulu rebels: march to Ndoboro", 4), ["Ndulu 3"]);
}

#[test]
fn ruling_7_an_attacked_garrison_defends_and_retires_on_the_capital() {
    let mut table = after_a_repulse(KHADALA);
    table.begin(&month(
        "No change",
        "rebel move Khadala: 5\nsituation Ndulu by Khadala rebels: 1",
    ));
    holds(
        &table.sheet(0, Some("british")),
        &["British Defend, good reconnaissance"],
    );
    table.settle(&["holds: draw"]).unwrap();
    assert_eq!(table.at("First Column"), "Port Jaran");
    assert!(!table.rolled("rebellion Port Jaran"));
}

#[test]
fn ruling_7_a_garrison_that_is_cut_off_is_lost() {
    let scenario = starting_at("Khadala") + "rebels: {Ndulu: 3}";
    let mut table = begun(&scenario, "No change", "rebel move Ndulu: 6");
    table.settle(&["holds: rebels"]).unwrap();
    assert!(items(&table.report()["columns"]).is_empty());
    assert_eq!(table.report()["ledger"]["lost"]["cut off"], 32);
    assert!(
        table
            .queries("british", "Depot: raise infantry of british as Buffs")
            .is_empty()
    );
    holds(&table.british(), &["Depot:"]);
}

#[test]
fn rulings_7_and_12_an_empty_town_falls_and_stays_lost_until_troops_enter() {
    let scenario =
        starting_at("Ndoboro").replace("index: 8", "town: true") + "rebels: {Khadala: 2}";
    let mut table = Table::new(&scenario);
    table.play(&month("No change", "").rulings("remove: Khadala rebels"));
    let is_fallen =
        |table: &Table| named(&table.report()["districts"], "Khadala")["fallen"] == true;
    assert!(is_fallen(&table));
    table.play(&month(MARCH, "rebellion Ndulu: 19"));
    table.play(&month("No change", "rebellion Khadala: 19"));
    assert!(!is_fallen(&table));
}

const DRAFTS: &str =
    "reinforcements british: 5\nreinforcements indian: 7\nreinforcements jaranian: 18";

fn worn(at: &str) -> String {
    let scenario = starting_at(at)
        .replace("men: 20", "men: 12")
        .replace("men: 12}\n ", "men: 17}\n ");
    scenario
        .replace("men: 12", "men: 6")
        .replace("index: 8", "town: true")
}

#[test]
fn ruling_11_each_pool_refills_its_own_nation_at_its_price() {
    let mut table = begun(&worn("Khadala"), "First Column: reinforce", DRAFTS);
    assert_eq!(
        (table.men("First Column"), table.points()),
        (vec![20, 9], [2, 1, 18])
    );
    table.play(&month("No change", DRAFTS));
    assert_eq!(
        (table.men("First Column"), table.points()),
        (vec![20, 12], [7, 2, 36])
    );
}

#[test]
fn ruling_11_refilling_needs_a_held_town_and_an_open_road() {
    let blocked = worn("Khadala") + "rebels: {Ndulu: 2}";
    let roadless = worn("Ndoboro").replace("guruub}", "guruub, town: true}");
    for scenario in [worn("Ndulu"), blocked, roadless] {
        let warnings = Table::new(&scenario)
            .read_back("british", "First Column: reinforce")
            .warnings;
        holds(&warnings.join("\n"), &["cannot be refilled"]);
        let dice = format!("{DRAFTS}\nrebel move Ndulu: 1");
        let table = begun(&scenario, "First Column: reinforce", &dice);
        assert_eq!(
            (table.men("First Column"), table.points()),
            (vec![17, 6], [5, 7, 18])
        );
    }
}

#[test]
fn ruling_11_a_new_unit_serves_only_when_full_and_banking_puts_it_off() {
    let order = "First Column: raise artillery of indian as Battery";
    let mut table = begun(KHADALA, order, DRAFTS);
    assert_eq!(items(&table.report()["columns"]).len(), 1);
    assert_eq!(table.points(), [5, 1, 18]);
    table.play(&month("Depot: bank points", DRAFTS));
    assert_eq!(table.points(), [10, 8, 36]);
    table.play(&month(order, DRAFTS));
    assert_eq!(
        (table.at("Battery"), table.men("Battery")),
        ("Port Jaran".into(), vec![4])
    );
    assert_eq!(table.points(), [15, 9, 54]);
}

#[test]
fn ruling_12_a_raised_unit_is_a_new_column_in_the_nearest_held_town() {
    let dice = "rebellion Khadala: 20\nraised Khadala: 11";
    let table = begun(KHADALA, MARCH, dice);
    let raised = "Khadala Regulars";
    assert_eq!(
        (table.at(raised), table.men(raised)),
        ("Port Jaran".into(), vec![20])
    );
    let nearer = KHADALA.replace("roads: [Khadala]", "town: true, roads: [Khadala]");
    assert_eq!(begun(&nearer, MARCH, dice).at(raised), "Ndulu");
}

#[test]
fn ruling_13_an_index_of_ten_brings_a_demand_from_the_press() {
    let mut table = begun(KHADALA, "No change", "");
    assert!(!table.british().contains("press"));
    table.play(&month("No change", ""));
    holds(
        &table.british(),
        &["The press demands an expedition to Khadala (10)."],
    );
}

#[test]
fn ruling_14_each_breach_is_a_warning_in_the_read_back_and_the_dispatch() {
    let mut table = Table::new(crate::kit::bundled("jarania"));
    let breaches =
        |warnings: Vec<String>| warnings.into_iter().filter(|w| w.contains("India")).count();
    assert_eq!(breaches(table.read_back("british", MARCH).warnings), 0);
    let british = "Port Guard: march to Ndulu\nFirst Column: detach Lancers; march to Kwemba\nSecond Column: march to Ambel Pass";
    let sultan = "Mbale Garrison: march to Port Jaran";
    let expected = [
        "Port Jaran has no full British unit",
        "a single unit sent alone, in Ndulu (Port Guard)",
        "no field force",
    ];
    holds(
        &table.read_back("british", british).warnings.join("\n"),
        &expected,
    );
    let bare = ["Mbale lacks its Sultan's garrison"];
    holds(
        &table.read_back("sultan", sultan).warnings.join("\n"),
        &bare,
    );
    let dice = "event: 1\nrebellion Kwemba: 9\nrebellion Ambel Pass: 9";
    table.play(&Inputs::new(&[("british", british), ("sultan", sultan)]).dice(dice));
    holds(&table.british(), &expected);
    holds(&table.text("sultan"), &bare);
    assert!(
        !table.british().contains("(Umbosa Garrison)"),
        "a fort's garrison may be alone"
    );

    let garrison = "a garrison in Ambeli lands";
    table.play(&month("No change", ""));
    assert!(!table.british().contains(garrison));
    holds(
        &table.read_back("british", "No change").warnings.join("\n"),
        &[garrison],
    );
    table.play(&month("No change", ""));
    holds(&table.british(), &[garrison]);
}
