//! The keys of `rulings.yaml`, house rules and undo, through the binary.

use super::*;
use crate::kit::Folder;

fn ruled(rulings: &str) -> Folder {
    let game = Folder::new(&scenario("garrison: {deputies: {adjutant: []}}", &[]));
    game.write("referee/001/rulings.yaml", rulings);
    game
}

#[test]
fn every_ruling_takes_effect_and_is_logged() {
    let game = ruled(
        "reinforcements:\n  garrison: {sergeant: 1, private: 4}\n  native: 30\nweaken: \
         {Warband: 10, garrison: 2}\nremove: [Pte Adams]\nstatus: {Sgt Miller: HS}\nmission: \
         raid\nmove: {Mission: Black Rocks}\nhand over: {Patrols: adjutant}\npoints: {native: \
         7}\n",
    );
    game.run(&["--force"]).exits(3);
    has(&game.read("referee/001/battle-1.txt"), "Raid in sector 4");
    game.edit("referee/001/battle-1.yaml", "holds: ", "holds: garrison");
    game.run(&[]).exits(0);
    let (roster, report) = (
        game.json("reports/001/garrison.json")["roster"].clone(),
        game.json("referee/001/report.json"),
    );
    assert_eq!(roster.as_array().unwrap().len(), 118);
    assert_eq!(
        [
            &named(&roster, "Adams")["status"],
            &named(&roster, "Miller")["status"]
        ],
        ["M", "HS"]
    );
    assert_eq!(game.json("reports/001/native.json")["strength"], 120);
    assert_eq!(
        game.json("reports/001/adjutant.json")["form"]["headings"][0],
        "Patrols"
    );
    assert_eq!(
        (&report["mission"], &report["tribes"][0]["score"]["native"]),
        (&"raid".into(), &7.into())
    );
    assert_eq!(report["rulings"].as_array().unwrap().len(), 10);
}

#[test]
fn reinforcements_come_with_orders() {
    let game = ruled(
        "reinforcements:
  garrison: {sergeant: 1, men: 2, orders: join the mission}
  native: {warriors: 30, orders: let the convoy pass; attack the fort}",
    );
    game.submit("garrison", "Mission: 10 men").exits(0);
    game.run(&["--force"]).exits(3);
    has(&game.read("referee/001/battle-1.txt"), "Attack on Fort");
    game.edit("referee/001/battle-1.yaml", "holds: ", "holds: garrison");
    game.run(&[]).exits(0);
    let dispatch = game.json("reports/001/garrison.json");
    let (roster, column) = (&dispatch["roster"], &dispatch["posts"][0]["men"]);
    let column = column.as_array().unwrap();
    assert_eq!(column.len(), 13);
    assert!((113..116).all(|newcomer| column.contains(&roster[newcomer]["name"])));
    has(&game.read("reports/001/native.txt"), "came with orders");
}

#[test]
fn reinforcements_are_refused_orders_that_they_cannot_obey() {
    for (draft, cause) in [
        ("garrison: {guide: 1, orders: patrol sector 4}", "riflemen"),
        ("garrison: {private: 1, orders: dance a jig}", "dance a jig"),
        (
            "garrison: {private: 1, ordres: rest}",
            "did you mean `orders`",
        ),
        ("native: {sergeant: 1}", "no ranks"),
        ("native: {orders: attack the fort}", "at least one"),
    ] {
        let game = ruled(&format!("reinforcements:\n  {draft}"));
        game.run(&["--force"]).exits(1).says("line 2").says(cause);
    }
}

#[test]
fn a_cancelled_mission_leaves_nine_patrols_and_the_native_none_the_wiser() {
    let natives = ["mission: none", "remove: [Mission]", ""].map(|rulings| {
        let game = ruled(rulings);
        game.submit("native", "let the convoy pass").exits(0);
        game.run(&["--force"]).exits(0);
        if !rulings.is_empty() {
            let report = game.read("referee/001/report.txt");
            has(&report, "the mission took 0 and 9 patrols took 45");
            has(
                &game.read("reports/001/garrison.txt"),
                "cancelled the week's Escort",
            );
        }
        game.read("reports/001/native.json")
    });
    assert!(natives[0] == natives[2] && natives[1] == natives[2]);
    let twice = ruled("remove: [Mission]\nmission: none");
    twice
        .run(&["--force"])
        .exits(1)
        .says("no mission to cancel");
}

#[test]
fn house_rules_change_charts_numbers_and_points() {
    let house = "  numbers: {escort wagons: 2}\n  points: {wagon escorted: {garrison: 7}}\n";
    let game = Folder::new(&(scenario("hostile cap: 40", &[]) + house));
    game.run(&["--force"]).exits(0);
    let report = game.json("referee/001/report.json");
    assert_eq!(report["mission"], "escort");
    assert_eq!(report["tribes"][0]["strength"], 40);
    assert_eq!(report["tribes"][0]["score"]["garrison"], 14);
}

#[test]
fn a_pause_is_undone_with_its_rulings_and_form_kept() {
    let game = ruled("mission: raid\nreinforcements: {garrison: {men: 3, orders: rest}}");
    game.run(&["--force"]).exits(3);
    game.write(
        "referee/001/battle-1.yaml",
        "holds: native\nlosses: {Mission: 4}",
    );
    game.galloper(&["undo"]).exits(0);
    assert_eq!(game.status()["phase"], "orders");
    game.run(&["--force"]).exits(0);
    let dispatch = game.json("reports/001/garrison.json");
    assert_eq!(dispatch["roster"].as_array().unwrap().len(), 116);
    assert_eq!(dispatch["actions"][0]["forces"][0]["killed"], 4);
    game.galloper(&["verify"]).exits(0);
}

#[test]
fn a_man_struck_off_comes_back_for_no_points() {
    let mut table = calm();
    table.play(&orders("", "let the convoy pass").rulings("weaken: {garrison: 1}"));
    let gone = &those(&table, "status", "M")[0]["name"];
    table.play(&rulings(&format!("status: {{{gone}: D}}")));
    assert_eq!(score(&table), (60, 0));
}

#[test]
fn faulty_rulings_are_refused_together_with_their_lines() {
    let game = ruled(
        "status: {Sgt Millar: K}\nweaken: {native: 500}\nmove: {Mission: 10}\ntermination: 7\n",
    );
    game.run(&["--force"])
        .exits(1)
        .says("did you mean `Sgt Miller`")
        .says("line 2")
        .says("line 3")
        .says("line 4");
    assert_eq!(game.status()["turn"], 1);
}

#[test]
fn ruling_18_the_termination_table_ends_the_tour_as_it_stands() {
    for (result, news) in [
        (1, "expedition"),
        (2, "relieved"),
        (3, "murdered"),
        (4, "Cholera"),
        (6, "treaty"),
    ] {
        let mut table = calm();
        table.play(&rulings("termination: roll").dice(&format!("termination: {result}")));
        assert_eq!(table.game.head().verdict(), Some("stalemate"));
        has(&table.text("native"), news);
    }
}

#[test]
fn ruling_18_result_five_is_a_last_battle_at_equal_numbers() {
    let game = ruled("termination: 5");
    game.run(&["--force"]).exits(3);
    let sheet = game.read("referee/001/battle-1.txt");
    ["90 men", "20 men, with the gun", "110 men"]
        .iter()
        .for_each(|force| has(&sheet, force));
    game.edit("referee/001/battle-1.yaml", "holds: ", "holds: native");
    game.run(&[]).exits(0);
    assert_eq!(
        game.json("reports/001/garrison.json")["verdict"],
        "decisive native victory"
    );
}

#[test]
fn a_man_restored_gives_back_the_points_of_his_loss() {
    let mut table = calm();
    table.play(&orders("", "let the convoy pass").rulings("status: {Miller: K}\nremove: Jones"));
    table.play(&rulings("status: {Miller: D, Jones: D}"));
    assert_eq!(score(&table), (60, 0));
}

#[test]
fn a_chief_restored_takes_his_place_back() {
    let mut table = calm();
    table.play(&orders("", "lie low").rulings("status: {Ramad: M}"));
    assert_eq!(leader(&table, "Zaman")["rank"], "Chief");
    table.play(&rulings("status: {Ramad: D}"));
    assert_eq!(
        ["Ramad", "Zaman"].map(|name| leader(&table, name)["rank"].clone()),
        ["Chief", "Chieftain"]
    );
}

#[test]
fn a_mission_that_cannot_be_moved_is_refused_with_its_own_cause() {
    for (mission, cause) in [
        ("trap", "the garrison chooses"),
        ("ambush", "the native chooses"),
        ("none", "another ruling cancels"),
        ("trapp", "trapp"),
    ] {
        let ruling = rulings(&format!("mission: {mission}\nmove: {{Mission: 4}}"));
        let refusal = calm().try_begin(&ruling).unwrap_err();
        has(&refusal, cause);
        assert!(!refusal.contains("name a mission"), "{refusal}");
    }
}
