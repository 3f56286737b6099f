//! Who goes where, and whom they meet.

use super::*;

fn opened(mut table: Table, inputs: &Inputs) -> Vec<String> {
    table.begin(inputs);
    battles(&table)
}

fn weakened(by: u32, garrison: &str, native: &str) -> Inputs {
    orders(garrison, native).rulings(&format!("weaken: {{garrison: {by}}}"))
}

#[test]
fn ruling_3_the_sector_is_rolled_but_for_an_ambush_or_a_trap() {
    let both = orders(
        "Trap: sector 6",
        "Warband: ambush the patrol in 4, no second attack\nDispositions: all in 6",
    );
    assert_eq!(
        opened(mission(3), &both),
        ["sector 3: Mission 50, Warband 50"]
    );
    assert_eq!(
        opened(mission(9), &both),
        ["sector 4: Mission 45, Patrol 4 5, Warband 50"]
    );
    assert_eq!(
        opened(mission(6), &both),
        ["sector 6: Patrol 6 10, Warband 100"]
    );
}

#[test]
fn ruling_4_presence_rounds_down_and_an_assault_meets_everyone() {
    let week = |mission| {
        rolled(
            &["presence", "hostile activity"],
            &format!("mission: {mission}\nsector: 3\npresence: 7\nhostile activity: 4"),
        )
    };
    assert_eq!(
        opened(week(4), &Inputs::default()),
        ["sector 3: Mission 50, Warband 14"]
    );
    assert_eq!(
        opened(week(2), &orders("Mission: 10 men", "Ramad: stay home")),
        ["sector 3: Mission 50, Warband 21"]
    );
}

#[test]
fn ruling_5_the_detail_and_eight_patrols_leave_fifty() {
    let mut table = calm();
    table.play(&orders("Patrols: 7 men", ""));
    assert_eq!(
        ["detail", "patrol", "mission"].map(|post| sizes(&table, post)),
        [vec![10], vec![5; 8], vec![50]]
    );
    assert!(
        posts(&table, "detail")[0]
            .iter()
            .any(|name| man(&table, name)["rank"] == "Corporal")
    );

    table.play(
        &orders("Fort: walking wounded and gunners", "").rulings("status: {Adams: HW, Allen: HI}"),
    );
    let detail = posts(&table, "detail").remove(0);
    assert!(
        ["Adams", "Allen", "Thorne", "Tucker"]
            .iter()
            .all(|name| detail.contains(&name.to_string()))
    );
    assert_eq!(sizes(&table, "mission"), [54]);

    let mut wet = rolled(&["weather"], "weather: 5\nweekly weather: 1");
    wet.play(&orders("Patrols: 7 men", ""));
    assert_eq!(sizes(&wet, "patrol"), [7; 9]);
}

#[test]
fn ruling_5_named_men_go_where_they_are_sent() {
    let mut table = mission(7);
    table.play(&orders(
        "Mission: Lt Pemberton, 30 men and the gun\nPatrols: Sgt Doyle in 8\nFort: Capt \
         Ashworth\nSgt Miller: rest",
        "let the convoy pass",
    ));
    let is_at = |post, name: &str| posts(&table, post).concat().contains(&name.to_owned());
    assert!(
        is_at("mission", "Pemberton")
            && is_at("mission", "Thorne")
            && is_at("patrol 8", "Doyle")
            && is_at("detail", "Ashworth")
            && is_at("detail", "Miller")
    );
    assert_eq!(sizes(&table, "mission"), [35]);
}

#[test]
fn ruling_6_below_sixty_only_escort_and_rescue_go_with_a_fifth() {
    for (roll, lost, expected) in [
        (9, 40, "ambush"),
        (9, 41, "none"),
        (12, 41, "none"),
        (7, 41, "escort"),
        (10, 41, "rescue"),
        (7, 70, "escort"),
        (7, 71, "none"),
    ] {
        let mut table = mission(roll);
        table.play(&weakened(lost, "", "let the convoy pass"));
        assert_eq!(
            table.report()["mission"],
            expected,
            "roll {roll}, {lost} lost"
        );
    }
    let mut table = mission(7);
    table.play(&weakened(
        41,
        "Patrols: sectors 9, 3, 7 and 5",
        "let the convoy pass",
    ));
    assert_eq!(
        ["patrol 1", "patrol 5", "patrol 7", "patrol 9", "mission"].map(|post| sizes(&table, post)),
        [[9]; 5]
    );
    assert_eq!(sizes(&table, "patrol").len(), 4);
}

#[test]
fn ruling_6_below_thirty_counts_the_lightly_hurt_and_forces_activity_a() {
    let mut table = calm();
    table.play(
        &orders("", "let the convoy pass").rulings("weaken: {garrison: 70}\nstatus: {Miller: HW}"),
    );
    assert_eq!(table.report()["mission"], "escort");
    table.play(&rulings("weaken: {garrison: 1}"));
    assert!(table.report()["mission"] == "none" && sizes(&table, "patrol").is_empty());
    assert_eq!(table.dispatch("native")["strength"], 100);
    advance(&mut table, 6, "");
    assert_eq!(table.dispatch("native")["strength"], 150);
}

#[test]
fn ruling_8_those_outside_the_sector_make_one_attack() {
    let native = |order| orders("", order);
    assert_eq!(
        opened(
            mission(3),
            &native("attack the fort; ambush the patrol in 4")
        )[1..],
        ["Fort Talbot: Fort 20, Warband 50"]
    );
    assert_eq!(
        opened(
            mission(3),
            &native("ambush the patrol in 3, otherwise attack the patrol in 4 with 20")
        )[1..],
        ["sector 4: Patrol 4 5, Warband 20"]
    );
    assert_eq!(opened(mission(2), &native("attack the fort")).len(), 1);
    let lost_weeks = [
        rolled(&["weather"], "weather: 5\nweekly weather: 1"),
        rolled(
            &["garrison activity"],
            "garrison activity: 1\nsignificant event: 1",
        ),
    ];
    for table in lost_weeks {
        assert_eq!(
            opened(
                table,
                &native("attack the fort, or else ambush the patrol in 4")
            ),
            ["sector 4: Patrol 4 5, Warband 100"]
        );
    }
}

#[test]
fn ruling_9_a_trap_shares_out_the_mission_and_may_catch_nobody() {
    let dispositions = "Dispositions: 40 in sector 2, 30 in 5, the rest in 9";
    assert_eq!(
        opened(mission(6), &orders("Trap: sector 9", dispositions)),
        ["sector 9: Patrol 9 10, Warband 30"]
    );
    let mut table = mission(6);
    table.begin(&orders("Trap: sector 6", dispositions));
    assert_eq!(
        (table.report()["mission"].clone(), sizes(&table, "patrol")),
        ("trap".into(), vec![10; 9])
    );
    has(&table.text("garrison"), "caught nobody");
}

#[test]
fn ruling_9_last_weeks_answers_stand() {
    let mut table = calm();
    table.play(&orders(
        "Mission: 25 men",
        "Warband: attack the convoy if escort under 25",
    ));
    assert_eq!(table.report()["actions"].as_array().unwrap().len(), 0);
    table.reload();
    table.begin(&orders("Mission: 24 men", "Dispositions: all in 1"));
    assert_eq!(battles(&table).len(), 1);
}

#[test]
fn ruling_10_a_special_escort_takes_everyone_and_must_be_attacked() {
    let mut table = mission(12);
    table.begin(&orders("Mission: 10 men", "let the convoy pass"));
    assert_eq!(battles(&table), ["sector 3: Mission 50, Warband 50"]);
    table.settle(&["holds: native"]).unwrap();
    assert_eq!(
        (score(&table), table.report()["mission"].clone()),
        ((0, 80), "special escort".into())
    );
}

#[test]
fn ruling_11_decoys_and_unmolested_convoys_score_but_a_raid_scores_only_casualties() {
    let mut table = mission(7);
    table.play(&orders("Mission: carry a decoy", "let the convoy pass"));
    assert_eq!(
        (score(&table), table.report()["cargo"].clone()),
        ((30, 0), "decoy".into())
    );
    for (roll, form, points) in [
        (7, "holds: draw\nwagons: {captured: 2}", (20, 20)),
        (10, "holds: garrison", (15, 0)),
        (3, "holds: garrison", (0, 0)),
        (4, "holds: native\nlosses: {Warband: 3}", (3, -3)),
    ] {
        let mut table = mission(roll);
        table.begin(&orders("Mission: carry a decoy", "attack the convoy"));
        table.settle(&[form]).unwrap();
        assert_eq!(score(&table), points);
    }
    for (roll, survivors) in [(1, "6 lightly"), (5, "10 lightly")] {
        let mut table = rolled(&[], &format!("mission: 11\nsurvivors: {roll}"));
        table.begin(&Inputs::default());
        has(&table.sheet(0, None), &format!("3 wagons and {survivors}"));
    }
}

fn besieged() -> Table {
    let mut table = rolled(&["garrison activity"], "mission: 3\ngarrison activity: 2");
    table.play(&weakened(45, "", "besiege the fort"));
    table
}

#[test]
fn ruling_12_a_siege_needs_a_depleted_week_and_equal_numbers() {
    for (roll, rulings, is_besieged) in [
        (3, "{garrison: 45, native: 35}", true),
        (3, "{garrison: 45, native: 36}", false),
        (7, "{garrison: 70}", false),
    ] {
        let mut table = mission(roll);
        table.play(
            &orders("", "let the convoy pass; besiege the fort")
                .rulings(&format!("weaken: {rulings}")),
        );
        assert_eq!(
            table.text("garrison").contains("laid siege"),
            is_besieged,
            "{rulings}"
        );
    }
}

#[test]
fn ruling_12_six_weeks_of_siege_stop_everything_and_bring_surrender() {
    let mut table = besieged();
    assert!(sizes(&table, "patrol").is_empty());
    advance(&mut table, 6, "garrison activity: 4\nmission: 7");
    assert!(
        those(&table, "experience", "green").is_empty() && table.game.head().verdict().is_none()
    );
    table.play(&Inputs::default());
    assert_eq!(
        (
            table.game.head().verdict(),
            table.report()["mission"].clone()
        ),
        (Some("decisive native victory"), "none".into())
    );
}

#[test]
fn ruling_12_a_sortie_can_raise_a_siege_and_losing_the_fort_is_decisive() {
    let mut table = besieged();
    table.next_dice = "mission: 7".into();
    table.begin(&orders("Mission: sortie", ""));
    assert_eq!(battles(&table), ["Fort Talbot: Mission 43, Warband 100"]);
    table.settle(&["holds: garrison"]).unwrap();
    assert_eq!(table.dispatch("garrison")["coming"]["mission"], "escort");

    let mut table = calm();
    table.begin(&orders("", "attack the fort"));
    table.settle(&["holds: native"]).unwrap();
    assert_eq!(table.game.head().verdict(), Some("decisive native victory"));
}

#[test]
fn a_besieger_is_warned_only_of_orders_that_may_end_the_siege() {
    let table = besieged();
    for (order, may_end) in [
        ("ambush the patrol in 4; besiege the fort", false),
        ("besiege the fort if band over 50", true),
        ("attack the fort", true),
    ] {
        let read_back = super::orders::will(&table, "native", order);
        assert_eq!(read_back.contains("give up the siege"), may_end, "{order}");
    }
}
