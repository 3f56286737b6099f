//! Sheets and result forms.

use super::*;

fn open(roll: u32) -> Table {
    let mut table = rolled(&[], &format!("mission: {roll}\nsector: 1\ncargo: 6"));
    table.begin(&orders(
        "Mission: Lt Harcourt, 30 men and the gun",
        "Warband: attack the convoy\nRamad: lead",
    ));
    table
}

#[test]
fn a_sheet_gives_the_ground_that_its_mission_needs() {
    has(
        &open(7).sheet(0, None),
        "Lay 2 map sheets, joined by their short sides",
    );
    has(&open(9).sheet(0, None), "short sides");
    for roll in [2, 3, 4] {
        has(&open(roll).sheet(0, None), "and village.");
    }
}

#[test]
fn a_sheet_names_his_own_men_and_hides_the_cargo_from_the_native() {
    let table = open(7);
    let (own, theirs) = (
        table.sheet(0, Some("garrison")),
        table.sheet(0, Some("native")),
    );
    for words in [
        "rifles",
        "Private (regular)",
        "35 men, with the gun",
        "Ramad",
        "6 wagons",
        "west end",
    ] {
        has(&own, words);
    }
    assert!(
        theirs.contains("Lt Harcourt") && !theirs.contains("rifles") && !theirs.contains("Private")
    );
}

#[test]
fn the_form_as_printed_needs_only_holds() {
    for roll in 2..=12 {
        let mut table = open(roll);
        let form = table.battles()[0]
            .form
            .to_yaml()
            .replace("holds: ", "holds: garrison");
        table.settle(&[&form]).unwrap();
        assert_eq!(those(&table, "status", "D").len(), 113);
    }
}

#[test]
fn counts_fall_on_privates_and_include_the_men_named() {
    let mut table = open(3);
    table
        .settle(&[
            "holds: garrison\nlosses: {Mission: {killed: 3, lightly wounded: 2, \
                   missing: 1}}\nfates: {Lieutenant Harcourt: K}",
        ])
        .unwrap();
    assert_eq!(
        ["K", "HW", "M"].map(|status| those(&table, "status", status).len()),
        [3, 2, 1]
    );
    assert_eq!(score(&table), (-8, 6));
    let went = posts(&table, "mission").remove(0);
    assert!(
        those(&table, "status", "K")
            .iter()
            .all(|man| went.iter().any(|name| man["name"] == **name))
    );
}

#[test]
fn an_impossible_result_is_refused_and_changes_nothing() {
    let mut table = open(7);
    for (result, cause) in [
        ("losses: {Mission: 36}", "it has only 35"),
        (
            "losses: {Warband: {killed: 4294967295, missing: 2}}",
            "it has only 50",
        ),
        ("losses: {Mission: 35}", "nobody left standing"),
        ("losses: {Misson: 1}", "did you mean `Mission`"),
        ("fates: {Tibbs: killed}", "is in this battle"),
        ("fates: {Harcourt: K, Lt Harcourt: HW}", "two fates"),
        (
            "losses: {Mission: 1}\nfates: {Harcourt: K, Thorne: K}",
            "names 2",
        ),
        ("wagons: {captured: 4, safe: 3}", "only 6 wagons"),
        ("stopped: true", "only a Special Escort"),
        ("warriors cited: 99", "cite fewer"),
    ] {
        has(
            &table
                .settle(&[&format!("holds: garrison\n{result}")])
                .unwrap_err(),
            cause,
        );
    }
    table
        .settle(&["holds: native\nwagons: {captured: 1}"])
        .unwrap();
    assert_eq!(score(&table), (25, 10));
    has(&table.text("native"), "The wagons carried rifles.");
}

#[test]
fn dice_settle_a_battle_by_the_table() {
    for (roll, holds, captured) in [
        (2, "native".into(), 6),
        (5, Value::Null, 2),
        (12, "garrison".into(), 0),
    ] {
        let mut table = mission(7);
        table.play(
            &orders("Mission: 40 men", "attack the convoy").dice(&format!("battle W1/S3: {roll}")),
        );
        let action = table.report()["actions"][0].clone();
        assert_eq!(
            (&action["holds"], &action["wagons_captured"]),
            (&holds, &captured.into())
        );
    }
}

#[test]
fn built_in_commanders_play_whole_tours_and_saving_changes_nothing() {
    for scenario in [
        "system: glory",
        "system: glory\ntribes: {Afridi: {}, Mahsud: {}}",
    ] {
        let [mut straight, mut reloaded] = [Table::new(scenario), Table::new(scenario)];
        while straight.game.head().verdict().is_none() {
            straight.play_built_in();
            reloaded.begin(&Inputs {
                built_in: reloaded.commanders(),
                ..Inputs::default()
            });
            while reloaded.game.head().open_battles() > 0 {
                if reloaded.game.head().turn % 4 == 0 {
                    reloaded.reload();
                }
                reloaded.settle_by_dice();
            }
            let rolls = &straight.game.record().rolls;
            assert!(itertools::Itertools::all_unique(
                &mut rolls.iter().map(|roll| &roll.name)
            ));
        }
        assert_eq!(straight.report(), reloaded.report());
    }
}

#[test]
fn odd_scenarios_play_to_a_verdict() {
    for keys in [
        "garrison: {establishment: {captain: 0, lieutenant: 0, senior nco: 0, sergeant: 0, \
         corporal: 0, private: 0}}",
        "garrison: {establishment: {private: 38}}\nhostile cap: 21",
        "sectors: [{name: Up, maps: [fort, fort]}, {name: Down, maps: [river, \
         ford]}]\nsurnames: [Jones]\nnative names: [Ali]\ntribes: {A: {}, B: {}}",
        "tables: {numbers: {detail: 255, escort wagons: 0}, presence: {1-10: 0}}",
        "tables: {settlement: {2-12: {holds: neither, hits: [255, 255], captured: 255}}, \
         wounds: {1-3: fit, 4-6: disabled}}",
    ] {
        let mut table = Table::new(&format!("system: glory\n{keys}"));
        for _ in 0..52 {
            if table.game.head().verdict().is_none() {
                table.play_built_in();
            }
        }
        has(&table.text("garrison"), "The garrison has");
    }
}

#[test]
fn a_convoy_whose_escort_is_wiped_out_is_not_safe() {
    let mut table = mission(7);
    table.begin(&orders("Mission: 5 men", "attack the convoy"));
    table
        .settle(&["holds: draw\nlosses: {garrison: 5, natives: 1}"])
        .unwrap();
    assert_eq!(table.report()["actions"][0]["wagons_captured"], 6);
}

#[test]
fn a_result_that_contradicts_itself_is_refused() {
    let mut table = mission(12);
    table.begin(&orders("", "attack the fort"));
    let held = "holds: garrison";
    for (forms, cause) in [
        (
            ["holds: draw\nstopped: true\nwagons: {safe: 6}", held],
            "every wagon is safe",
        ),
        (
            ["holds: native\nstopped: false\nwagons: {captured: 6}", held],
            "no wagon is safe",
        ),
        (
            [held, "holds: draw\nlosses: {Fort: 20}"],
            "none of its defenders",
        ),
    ] {
        has(&table.settle(&forms).unwrap_err(), cause);
    }
}

#[test]
fn citations_may_be_written_on_one_line_without_brackets() {
    let mut table = mission(3);
    table.begin(&orders("Mission: Miller, Jones, 10 men", ""));
    table
        .settle(&["holds: draw\ncitations: Sgt Miller, Cpl Jones"])
        .unwrap();
    assert_eq!(
        ["Miller", "Jones"].map(|name| man(&table, name)["citations"][0].clone()),
        ["W1/S3"; 2]
    );
}

#[test]
fn each_band_has_leaders_of_every_rank() {
    let mut table = mission(3);
    table.begin(&orders("", "attack the fort"));
    for battle in 0..2 {
        let sheet = table.sheet(battle, Some("native"));
        for rank in ["Chieftain (", "Lieutenant (veteran", "Local Leader ("] {
            has(&sheet, rank);
        }
    }
}
