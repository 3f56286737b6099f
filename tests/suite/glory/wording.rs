//! Orders as players type them.

use super::orders::will;
use super::*;

/// Each line is an order, then `=` and the plain order that it must be read as.
#[track_caller]
fn mean_the_same(commander: &str, pairs: &str) {
    let table = mission(7);
    for (loose, plain) in pairs.lines().filter_map(|line| line.rsplit_once(" = ")) {
        let (heading, _) = loose.trim().split_once(':').unwrap();
        assert_eq!(
            will(&table, commander, loose.trim()),
            will(&table, commander, &format!("{heading}: {plain}")),
            "{loose}"
        );
    }
}

#[test]
fn the_garrison_may_write_in_ordinary_sentences() {
    mean_the_same(
        "garrison",
        "Mission: 30 men commanded by Lt Pemberton = Pemberton, 30 men
         Mission: Lt Pemberton will lead 30 men with the gun = Pemberton, 30 men, the gun
         Mission: 30 men including Sgt Miller = Miller, 29 men
         Mission: escort the convoy with 20 men. The gun stays at home = 20 men
         Mission: everyone who can be spared plus gun and 2 guides = all, the gun, the guides
         Mission: Sgts Miller and Doyle, 20 men, decoy convoy = Miller, Doyle, 20 men, a decoy
         Patrols: increase to 8 men = 8 men
         Patrols: Sgt Doyle leads the patrol in 8 = Doyle in 8
         Fort: 15 men under Sgt Miller = Miller, 15 men
         Fort: the wounded and the gunners stay behind = wounded, gunners
         Trap: sector 6 (Sarai Ford) = 6
         Cpl Jones: make him a sergeant = promote",
    );
}

#[test]
fn a_tribe_may_write_in_ordinary_sentences() {
    mean_the_same(
        "native",
        "Warband: attack the convoy if it has fewer than 25 men = attack convoy if escort under 25
         Warband: attack any convoy with under 25 guards = attack convoy if escort under 25
         Warband: attack all convoys if there are under 9 soldiers = attack convoy if escort under 9
         Warband: attack the convoy if we have 40 or more men = attack convoy if band over 39
         Warband: the rest attack Fort Talbot = attack the fort
         Warband: send 30 men to attack the patrol in 3 = attack patrol 3 with 30
         Warband: ambush the patrol in 4 or 5 = ambush patrol 4, otherwise ambush patrol 5
         Warband: attack patrol 3, fallback the fort = attack patrol 3, otherwise attack the fort
         Dispositions: half in 2, 25% in 5, remainder Reed Marsh = 50 in 2, 25 in 5, 25 in 9
         Dispositions: 20 each in 1, 2 and 3 = 20 in 1, 20 in 2, 20 in 3
         Dispositions: split between 2 and 5 = 50 in 2, 50 in 5
         Ramad: lead the attack on the fort = lead the second attack",
    );
}

#[test]
fn a_patrol_named_before_the_second_attack_is_for_an_ambush_alone() {
    has(
        &will(
            &calm(),
            "native",
            "Ambush: sector 4\nSecond attack: the fort",
        ),
        "on the patrol in sector 4 (Black Rocks). Those who do not meet the mission will attack \
         the fort.",
    );
}

#[test]
fn shares_of_the_tribe_follow_its_strength() {
    let mut table = calm();
    let halves = "Warband: lie low\nDispositions: half in 2, half in 5";
    table.play(&orders("", halves).rulings("weaken: {native: 39}"));
    has(
        &table.text("native"),
        "be 31 in sector 2 and 30 in sector 5.",
    );
}

#[test]
fn what_could_be_misread_or_pass_for_talk_is_queried() {
    let table = calm();
    for (commander, order, cause) in [
        (
            "garrison",
            "Mission: 30 men, promote Cpl Jones",
            "starts with his name",
        ),
        (
            "garrison",
            "Mission: everyone except Miller",
            "order of his own",
        ),
        (
            "native",
            "attack the fort if it has under 20 men",
            "condition",
        ),
    ] {
        has(&table.queries(commander, order)[0].cause, cause);
    }
}

#[test]
fn a_player_may_sign_with_his_leaders_name() {
    let table = calm();
    for (commander, order, name) in [
        ("native", "Daud: reward", "Ramad"),
        ("garrison", "Miller: rest", "Capt Ashworth"),
    ] {
        let signed = format!("{order}\n\n{name}");
        assert_eq!(
            will(&table, commander, &signed),
            will(&table, commander, order)
        );
    }
}
