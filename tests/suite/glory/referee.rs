//! The keys of `rulings.yaml`, through the binary.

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
