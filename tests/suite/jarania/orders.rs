//! Orders and conditions, as they are read and as they are carried out.

use super::*;

const QUIET: &str =
    "rebellion Khadala: 19\nrebellion Ndulu: 19\nrebellion Ndoboro: 19\nrebellion Port Jaran: 19";

/// Where a column stands at the end of each of so many quiet months.
fn itinerary(scenario: &str, orders: &str, column: &str, months: usize) -> Vec<String> {
    let mut table = Table::new(scenario);
    let orders = std::iter::once(orders).chain(std::iter::repeat("No change"));
    let stops = orders.take(months).map(|orders| {
        table.play(&month(orders, QUIET));
        table.reload();
        table.at(column)
    });
    stops.collect()
}

#[test]
fn ordinary_sentences_are_understood() {
    let table = Table::new(&(KHADALA.to_owned() + &second_column("Port Jaran", "")));
    for (typed, meant) in [
        ("advance on Khadala", "March to Khadala"),
        (
            "go to Khadala and then Ndoboro",
            "to Ndoboro by way of Khadala",
        ),
        ("hold the fort", "Hold."),
        ("do nothing", "Hold."),
        (
            "march to Khadala unless it is in revolt",
            "unless Khadala is in revolt",
        ),
        ("march to Khadala if it's quiet", "if Khadala is quiet"),
        (
            "march to Khadala if it is not quiet",
            "unless Khadala is quiet",
        ),
        (
            "go to Khadala if its index is under 9",
            "if the index of Khadala is under 9",
        ),
        (
            "go to Khadala if it is quiet; go to Ndoboro if it is quiet",
            "if Ndoboro is quiet",
        ),
        (
            "go to Khadala if it is quiet, otherwise go to Ndoboro",
            "unless Khadala is quiet",
        ),
        (
            "if the index in Khadala hits 10, go to Khadala",
            "is over 9",
        ),
        (
            "march on Khadala and put down the rebellion",
            "March to Khadala",
        ),
        ("crush the rebels at Khadala", "March to Khadala"),
        ("take the road to Khadala", "March to Khadala"),
        ("march north to Khadala", "March to Khadala"),
        (
            "march to Khadala, Ndulu and Ndoboro",
            "Ndoboro by way of Khadala and Ndulu",
        ),
        (
            "wait in Khadala for Second Column",
            "Hold at Khadala until Second Column has arrived",
        ),
        ("hold Ndulu until month 4", "Hold at Ndulu until month 4"),
        (
            "leave the Buffs in Ndulu and march to Khadala",
            "Detach Buffs",
        ),
        (
            "detach Lancers to garrison Khadala",
            "Detach Lancers to march to Khadala",
        ),
        (
            "raise Sultan's infantry as Guards",
            "Jaranian infantry as Guards",
        ),
        ("bring the Buffs up to strength", "Refill Buffs"),
        ("replace losses", "Refill every unit"),
        ("march to Khadala and pacify it", "March to Khadala"),
        ("go to Khadala by road", "March to Khadala"),
        ("attack the rebels in Khadala", "March to Khadala"),
        ("show the flag in Ndoboro", "March to Ndoboro"),
        ("return to the capital", "March to Port Jaran"),
        (
            "march to Khadala via Ndoboro",
            "March to Khadala by way of Ndoboro (from Ndulu through Ndoboro and Ndulu, arriving at Khadala in month 3)",
        ),
        ("stay where you are", "Hold."),
        ("hold for two months, then march to Khadala", "in month 3"),
        ("garrison Port Jaran", "Hold at Port Jaran"),
        (
            "wait for Second Column",
            "Hold until Second Column has arrived",
        ),
        ("link up with the Second Column", "Join Second Column"),
        ("detach the Lancers as Scouts", "Detach Lancers as Scouts"),
        (
            "send the Lancers to Khadala",
            "Detach Lancers to march to Khadala",
        ),
        ("reinforce the Buffs", "Refill Buffs"),
        ("take on replacements", "Refill every unit"),
        (
            "raise cavalry of indian as Bengal Horse",
            "Raise a unit of Indian cavalry as Bengal Horse (24 Indian points",
        ),
        (
            "form a new British gatling called Naval Brigade",
            "British gatling as Naval Brigade",
        ),
        ("bank the points", "Bank the points"),
        ("patrol Khadala and Ndoboro", "Patrol Khadala and Ndoboro"),
        (
            "march to Khadala if Khadala is quiet",
            "if Khadala is quiet",
        ),
        (
            "if Khadala is in revolt, hold",
            "If Khadala is in revolt, hold",
        ),
        (
            "if the index of Khadala is over 9, march to Khadala",
            "index of Khadala is over 9",
        ),
        (
            "if the Khadala index is below 9, march to Khadala",
            "index of Khadala is under 9",
        ),
        (
            "march to Khadala. If we are driven back, fall back to Port Jaran",
            "If repulsed, march to Port Jaran",
        ),
        (
            "when Second Column arrives, march to Khadala",
            "If Second Column has arrived",
        ),
    ] {
        let order = format!("First Column: {typed}");
        assert_eq!(table.queries("british", &order), [], "{typed}");
        holds(&table.read_back("british", &order).forces[0].will, &[meant]);
    }
}

#[test]
fn what_plainly_cannot_be_done_is_queried() {
    let island = KHADALA.replace("columns:", "  Zanj: {tribe: guruub}\ncolumns:");
    let table = Table::new(&(island + &second_column("Port Jaran", "")));
    for (order, cause) in [
        ("march to Kadala", "Khadala"),
        ("march to Zanj", "no way leads"),
        ("join First Column", "itself"),
        ("detach Sikhs", "not with First Column"),
        ("detach Buffs and Lancers", "no units"),
        ("follow Second Column", "join"),
        ("go to Khadala and back", "come back to"),
        ("patrol Khadala", "two districts"),
        ("hold if it is quiet", "which district"),
        ("if it is quiet, march to Khadala", "which district"),
        (
            "join Second Column, then march to Khadala",
            "no orders of its own",
        ),
        ("patrol Khadala and Ndulu; reinforce", "never ends"),
        ("disband Sikhs", "not with First Column"),
    ] {
        holds(
            &format!(
                "{:?}",
                table.queries("british", &format!("First Column: {order}"))
            ),
            &[cause],
        );
    }
}

#[test]
fn a_patrol_goes_round_and_round() {
    let stops = itinerary(
        KHADALA,
        "First Column: patrol Ndulu and Khadala",
        "First Column",
        4,
    );
    assert_eq!(stops, ["Khadala", "Ndulu", "Khadala", "Ndulu"]);
}

#[test]
fn a_march_by_way_of_a_district_carries_on_from_month_to_month() {
    let stops = itinerary(
        KHADALA,
        "First Column: march to Port Jaran via Khadala; hold; march to Ndulu",
        "First Column",
        4,
    );
    assert_eq!(stops, ["Ndulu", "Port Jaran", "Port Jaran", "Ndulu"]);
}

#[test]
fn a_detachment_can_march_at_once_and_rejoin() {
    let mut table = begun(
        KHADALA,
        "First Column: detach Lancers as Scouts to Khadala",
        QUIET,
    );
    assert_eq!(
        (table.at("Scouts"), table.men("First Column")),
        ("Khadala".into(), vec![20])
    );
    table.play(&month(
        "Scouts: join First Column\nFirst Column: march to Port Jaran",
        QUIET,
    ));
    assert_eq!(
        (table.at("First Column"), table.men("First Column")),
        ("Port Jaran".into(), vec![20, 12])
    );
}

#[test]
fn two_columns_told_to_join_each_other_meet() {
    let scenario = KHADALA.to_owned() + &second_column("Port Jaran", "");
    let table = begun(
        &scenario,
        "First Column: join Second Column\nSecond Column: join First Column",
        QUIET,
    );
    assert_eq!(table.men("Second Column"), [20, 20, 12]);
    assert!(!table.british().contains("cannot"));
}

#[test]
fn an_index_condition_fires_when_it_is_passed() {
    let order = "First Column: hold; if the index of Khadala is over 9, march to Khadala";
    assert_eq!(
        itinerary(KHADALA, order, "First Column", 3),
        ["Ndulu", "Ndulu", "Khadala"]
    );
}

#[test]
fn a_column_waits_for_another_to_arrive_or_to_join_it() {
    let scenario = KHADALA.to_owned() + &second_column("Port Jaran", "");
    for second in ["march to Ndulu", "join First Column"] {
        let orders = format!(
            "First Column: if Second Column has arrived, march to Khadala\nSecond Column: {second}"
        );
        assert_eq!(
            itinerary(&scenario, &orders, "First Column", 2),
            ["Ndulu", "Khadala"]
        );
    }
}

#[test]
fn a_repulse_spares_only_what_was_ordered_for_it() {
    for order in [
        "if repulsed, march to Port Jaran",
        "march to Ndoboro; march to Port Jaran if repulsed",
    ] {
        let dice = "rebellion Khadala: 7\nskirmish Khadala: 1";
        let mut table = begun(KHADALA, &format!("{MARCH}; {order}"), dice);
        table.play(&month(
            "No change",
            &format!("{QUIET}\nrebel move Khadala: 1"),
        ));
        assert_eq!(table.at("First Column"), "Port Jaran");
    }
}

#[test]
fn a_march_can_turn_on_whether_a_district_is_in_revolt() {
    let order = "First Column: march to Khadala if Khadala is quiet, otherwise march to Ndoboro";
    assert_eq!(begun(KHADALA, order, QUIET).at("First Column"), "Khadala");
    let risen = KHADALA.to_owned() + "rebels: {Khadala: 2}";
    let dice = format!("{QUIET}\nrebel move Khadala: 1");
    assert_eq!(begun(&risen, order, &dice).at("First Column"), "Ndoboro");
}

#[test]
fn a_column_goes_to_the_place_where_it_is_to_wait() {
    let order = "First Column: wait in Khadala until month 3, then march to Ndulu";
    assert_eq!(
        itinerary(KHADALA, order, "First Column", 3),
        ["Khadala", "Khadala", "Ndulu"]
    );
}

#[test]
fn holding_and_refilling_take_one_month_together() {
    let scenario = starting_at("Port Jaran").replace("men: 20", "men: 18");
    let table = begun(
        &scenario,
        "First Column: hold and reinforce",
        "reinforcements british: 6",
    );
    assert_eq!(table.men("First Column"), [20, 12]);
}

#[test]
fn raising_twice_without_a_name_forms_two_units() {
    let order = "Depot: raise British infantry; raise British infantry";
    let mut table = Table::new(KHADALA);
    for _ in 0..2 {
        table.play(&month(order, ""));
        assert_eq!(items(&table.dispatch("british")["forming"]).len(), 2);
    }
}

#[test]
fn a_column_follows_its_host_into_a_third() {
    for at in ["Ndulu", "Port Jaran"] {
        let third = second_column(at, "").replace("Second", "Third");
        let table = begun(
            &(KHADALA.to_owned() + &second_column("Ndulu", "") + &third),
            "Second Column: join First Column\nThird Column: join Second Column",
            QUIET,
        );
        assert_eq!(table.men("First Column"), [20, 12, 20, 20]);
    }
}

#[test]
fn waiting_for_a_column_that_is_gone_is_reported() {
    let scenario = KHADALA.to_owned() + &second_column("Port Jaran", "");
    let mut table = begun(&scenario, "First Column: wait for Second Column", "");
    table.play(&month("Second Column: disband", ""));
    table.play(&month("No change", ""));
    holds(
        &table.british(),
        &["waits for Second Column, which is no more"],
    );
}

#[test]
fn disbanded_men_are_in_the_books() {
    let table = begun(KHADALA, "First Column: disband the Lancers", "");
    assert_eq!(table.men("First Column"), [20]);
    assert_eq!(table.report()["ledger"]["lost"]["disbanded"], 12);
}

#[test]
fn a_native_player_with_no_rebels_is_told_that_he_is_not_awaited() {
    let table = Table::new(&(KHADALA.to_owned() + "native: Mullah"));
    let warnings = table.read_back("Mullah", "No change").warnings.concat();
    for text in [warnings, table.text("Mullah")] {
        holds(&text, &["no orders are awaited"]);
    }
}
