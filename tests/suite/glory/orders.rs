//! The order language.

use super::*;

#[track_caller]
pub fn will(table: &Table, commander: &str, orders: &str) -> String {
    let queries = table.queries(commander, orders);
    assert!(queries.is_empty(), "{orders}: {queries:#?}");
    let read_back = table.read_back(commander, orders);
    let lines = read_back
        .forces
        .into_iter()
        .map(|intent| format!("{}: {}", intent.force, intent.will));
    lines
        .chain(read_back.warnings)
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn the_garrisons_orders_are_read_back_as_meant() {
    let table = mission(7);
    for (order, meaning) in [
        (
            "Mission: Lt Harcourt, 30 men and the gun",
            "Lt Harcourt, 30 men and the gun with 4 gunners will escort",
        ),
        (
            "Mission - Lieutenant Pemberton with twenty men, no gun",
            "Lt Pemberton and 20 men will",
        ),
        (
            "Mission: send 12 men under Sgt. Miller and take the guides",
            "Sgt Miller, 12 men and 2 guides",
        ),
        (
            "Mission: Cpl Jones, Adams and Pte Allen",
            "Cpl Jones, Pte Adams and Pte Allen will",
        ),
        (
            "Mission: Lt Harcourt and 30 men with the gun",
            "Lt Harcourt, 30 men and the gun",
        ),
        ("Mission: 30 men without the gun", "and 29 men will"),
        ("Fort: Cpl Jones and 9 men", "10 men under Cpl Jones."),
        ("Cpl Jones: promote to sergeant", "promoted to Sergeant"),
        ("Mission: 80 men", "Only 50 of the 80"),
        (
            "Mission: all available, carry settlers",
            "It carries settlers",
        ),
        ("Mission: sortie if besieged", "a sortie will be made"),
        ("Patrols: 7 men", "7 strong in a week with no mission"),
        (
            "Patrols: sectors 1, 2, five and Reed Marsh",
            "sectors 1, 2, 5 and 9",
        ),
        (
            "Patrols: sector 1, sector 4, 6 men each",
            "first choice is sectors 1 and 4",
        ),
        ("Fort: walking wounded and gunners", "4 gunners"),
        ("Fort: 20 men", "10 more of the company will stay in"),
        ("Trap: sector 6", "sector 6 (Sarai Ford)"),
        ("Trap: set it in Black Rocks", "sector 4"),
        ("Sgt Miller: rest", "kept out of the field"),
        (
            "Cpl Jones: promote",
            "promoted to Sergeant after his next action",
        ),
        ("Harcourt: lead the patrol in 2", "he patrols sector 2"),
    ] {
        has(&will(&table, "garrison", order), meaning);
    }
}

#[test]
fn the_natives_orders_are_read_back_as_meant() {
    let table = calm();
    for (order, meaning) in [
        (
            "Warband: attack the convoy if escort under 25",
            "attack a convoy if the escort is under 25 men.",
        ),
        (
            "Warband: if the escort is fewer than 25 men, attack the convoy",
            "attack a convoy if the escort is under 25 men.",
        ),
        (
            "Warband: attack the convoy unless the escort has the gun",
            "unless the escort has the gun",
        ),
        (
            "Warband: attack the convoy if we outnumber the escort, otherwise let it pass",
            "outnumbered, or else let a convoy pass",
        ),
        (
            "Warband: let the convoy pass if the escort is 30 or more",
            "over 29 men, and otherwise attack it",
        ),
        (
            "Warband: ambush the patrol in 4",
            "it will fall on the patrol in sector 4",
        ),
        ("attack the fort", "will attack the fort."),
        ("besiege the fort", "will besiege the fort."),
        (
            "Warband: besiege the fort, otherwise attack the fort if we have more than 80 \
             men, otherwise ambush a patrol",
            "besiege the fort; failing that, attack the fort if the band is over 80 men; \
             failing that, attack any patrol",
        ),
        (
            "Warband: attack the fort, otherwise lie low",
            "outnumbered. If the week brings an Ambush, the dice will choose the patrol. Those who",
        ),
        ("Warband: lie low", "Will let a convoy pass."),
        (
            "Dispositions: 40 in sector 2, 30 in 5, the rest in 9",
            "40 in sector 2, 30 in sector 5 and 30 in sector 9",
        ),
        (
            "Dispositions: 150 in 1 and 50 in 2",
            "75 in sector 1 and 25 in sector 2",
        ),
        (
            "Dispositions: sector 2: 70, sector 5: 30",
            "70 in sector 2 and 30 in sector 5",
        ),
        (
            "Warband: lay siege if possible, otherwise second attack on the fort",
            "besiege the fort; failing that, attack the fort.",
        ),
        ("Ramad: stay home", "Will stay at home"),
    ] {
        has(&will(&table, "native", order), meaning);
    }
}

#[test]
fn what_a_commander_can_see_is_impossible_is_queried() {
    let mut table = calm();
    table.play(&rulings("status: {Harcourt: HW, Miller: K}"));
    for (commander, order, cause) in [
        ("garrison", "Patrols: 11 men", "from 5 to 10"),
        ("garrison", "Patrols: Sgt Thorne", "riflemen"),
        ("garrison", "Mission: Lt Harcourt", "lightly wounded"),
        ("garrison", "Mission: Sgt Miller", "killed"),
        ("garrison", "Sgt Miller: promote", "killed"),
        ("garrison", "Mission: Mackenzie", "never leave"),
        ("garrison", "Cpl Jones: promote to captain", "by one rank"),
        ("garrison", "Mission: 0 men", "somebody must go"),
        ("garrison", "Fort: 4 men", "at least 10"),
        ("garrison", "Trap: sector 12", "sector"),
        ("garrison", "Capt Ashworth: promote", "no higher"),
        ("native", "Warband: raid native", "itself"),
        (
            "native",
            "Warband: if escort over 30, lie low",
            "only an attack",
        ),
    ] {
        has(&table.queries(commander, order)[0].cause, cause);
    }
}

#[test]
fn a_leader_who_stays_home_is_in_no_band() {
    for (order, is_there) in [("Ramad: stay home", false), ("Ramad: lead", true)] {
        let mut table = mission(3);
        table.begin(&orders("", &format!("Warband: attack the fort\n{order}")));
        assert_eq!(
            [0, 1].map(|battle| table.sheet(battle, None).contains("Ramad")),
            [is_there, false]
        );
    }
}

#[test]
fn a_dispatch_sent_back_whole_gives_no_orders() {
    let mut table = Table::new("system: glory");
    for _ in 0..6 {
        for commander in table.commanders() {
            let reading = table.game.read(
                table.id(&commander),
                galloper::orders::Source::Text(&table.text(&commander)),
            );
            assert!(reading.orders.is_empty(), "{:?}", reading.orders);
        }
        table.play_built_in();
    }
}

#[test]
fn a_mans_own_duty_outlasts_a_new_order_for_its_heading() {
    let mut table = calm();
    let mut marching = |text| {
        table.play(&orders(text, "let the convoy pass"));
        table.reload();
        let party = posts(&table, "mission").concat();
        (party.len(), party.iter().any(|man| man.contains("Miller")))
    };
    assert_eq!(
        marching("Sgt Miller: join the mission\nMission: 3 men"),
        (4, true)
    );
    assert_eq!(marching("Mission: 2 men"), (3, true));
    assert_eq!(marching("Fort: Sgt Miller"), (2, false));
    assert_eq!(marching("Mission: Sgt Miller and 1 man"), (2, true));
    assert_eq!(marching("Mission: 1 man"), (1, false));
}

#[test]
fn a_guard_that_cannot_be_found_is_read_back_as_short() {
    for (men, is_short) in [(20, false), (90, true)] {
        let read_back = calm().read_back("garrison", &format!("Fort: {men} men"));
        let said = format!("{:?}", read_back.forces);
        assert_eq!(
            said.contains(&format!("Not all of the {men} men")),
            is_short,
            "{said}"
        );
    }
}
