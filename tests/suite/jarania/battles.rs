//! Skirmishes, sheets, result forms and casualties.

use super::*;
use crate::kit::Folder;

const BATTLE: &str = "rebellion Khadala: 5\nwarbands Khadala: [6, 19, 20]\nsituation Khadala: 6";
const LEVY: &str = "      - {name: Levy, nation: jaranian, arm: infantry, irregular: guruub}\n";

#[test]
fn the_texts_own_example_pauses_and_resumes_through_the_binary() {
    let game = Folder::new(KHADALA);
    game.submit("british", MARCH)
        .exits(0)
        .says("arriving at Khadala in month 1")
        .says("35%");
    game.write("referee/001/dice.yaml", format!("event: 1\n{BATTLE}"));
    game.run(&[]).exits(3);
    let expected = [
        "British Attack, good reconnaissance",
        "3 Jafrayni warbands",
        "Dervishes",
        "(spears): 20 figures",
        "(camel cavalry): 12 figures",
        "a gun and 4 gunners",
        "Buffs: 20 figures",
    ];
    holds(&game.read("referee/001/battle-1.txt"), &expected);
    holds(&game.read("reports/001/british-battle-1.txt"), &expected);
    game.edit("referee/001/battle-1.yaml", "holds: ", "holds: british");
    game.run(&[]).exits(0);
    for paper in ["reports/001/british.json", "referee/001/report.json"] {
        let paper = game.json(paper);
        assert_eq!(named(&paper["columns"], "First Column")["at"], "Khadala");
        assert_eq!(named(&paper["districts"], "Ndulu")["index"], 1);
        assert!(
            items(&paper["rebellions"]).is_empty() && number(&paper["points"]["jaranian"]) >= 3
        );
    }
}

#[test]
fn ruling_8_one_warband_is_a_skirmish_with_no_pause() {
    let table = begun(KHADALA, MARCH, "rebellion Khadala: 7\nskirmish Khadala: 4");
    assert_eq!(
        (table.at("First Column"), table.men("First Column")),
        ("Khadala".into(), vec![20, 12])
    );
    assert!(table.rebellions().is_empty());
}

#[test]
fn ruling_8_each_unit_over_two_adds_one() {
    let table = begun(
        &(KHADALA.to_owned() + LEVY),
        MARCH,
        "rebellion Khadala: 7\nskirmish Khadala: 2",
    );
    assert_eq!(table.at("First Column"), "Khadala");
    let alone = KHADALA.replace(LANCERS, "");
    let table = begun(&alone, MARCH, "rebellion Khadala: 7\nskirmish Khadala: 3");
    assert_eq!(
        table.at("First Column"),
        "Khadala",
        "one unit takes nothing off"
    );
}

#[test]
fn ruling_9_without_cavalry_the_natives_are_concealed() {
    let mut table = begun(&KHADALA.replace(LANCERS, ""), MARCH, BATTLE);
    holds(
        &table.sheet(0, None),
        &["British Attack, poor reconnaissance", "camel"],
    );
    let sheet = table.sheet(0, Some("british"));
    table.settle(&["holds: rebels"]).unwrap();
    let told = format!("{sheet}{}{}", table.british(), table.dispatch("british"));
    for secret in ["spear", "camel", "artillery", "warbands Khadala"] {
        assert!(!told.contains(secret), "{secret} in {told}");
    }
}

#[test]
fn ruling_10_a_repulse_in_a_skirmish_leaves_seventeen_and_ten() {
    let table = begun(KHADALA, MARCH, "rebellion Khadala: 7\nskirmish Khadala: 1");
    assert_eq!(
        (table.at("First Column"), table.men("First Column")),
        ("Ndulu".into(), vec![17, 10])
    );
    assert_eq!([table.index("Ndulu"), table.index("Khadala")], [0, 9]);
    assert_eq!(table.rebellions(), ["Khadala 1"]);
}

#[test]
fn ruling_10_two_thirds_of_the_wounded_return_to_the_victors_and_a_quarter_to_the_losers() {
    let losses = "losses: {First Column: {Buffs: {dead: 1, wounded: 6}, Lancers: 8}}";
    for (holder, men) in [("british", [17, 8]), ("rebels", [15, 6]), ("draw", [15, 6])] {
        let mut table = begun(KHADALA, MARCH, BATTLE);
        table
            .settle(&[&format!("holds: {holder}\n{losses}")])
            .unwrap();
        assert_eq!(table.men("First Column"), men);
    }
}

#[test]
fn ruling_12_irregulars_that_run_are_gone_even_after_a_victory() {
    for ran in [
        "ran: [levy]",
        "losses: {First Column: {Levy: {wounded: 3, ran: yes}}}",
    ] {
        let mut table = begun(&(KHADALA.to_owned() + LEVY), MARCH, BATTLE);
        holds(
            &table.sheet(0, None),
            &["Guruub irregular infantry, classed as Zulus"],
        );
        table.settle(&[&format!("holds: british\n{ran}")]).unwrap();
        assert_eq!(table.men("First Column"), [20, 12]);
    }
}

#[test]
fn an_impossible_result_is_refused() {
    let mut table = begun(KHADALA, MARCH, BATTLE);
    for (form, cause) in [
        (
            "losses: {First Column: {Buffs: {dead: 11, wounded: 10}}}",
            "cannot lose 21",
        ),
        ("losses: {First Column: {Bufs: 1}}", "did you mean `Buffs`"),
        (
            "losses: {First Column: {Buffs: 20, Lancers: 12}}",
            "no man standing",
        ),
        ("ran: [Buffs]", "regulars"),
        ("losses: {Khadala rebels: 30}", "not counted"),
    ] {
        holds(
            &table
                .settle(&[&format!("holds: british\n{form}")])
                .unwrap_err(),
            &[cause],
        );
    }
}

#[test]
fn dice_settle_a_battle_by_the_odds_and_the_situation() {
    // Four to three is no modifier; being blind in column of march is two off.
    for (situation, roll, ends_in) in [
        (6, 6, "Khadala"),
        (6, 5, "Ndulu"),
        (18, 7, "Ndulu"),
        (18, 8, "Khadala"),
    ] {
        let mut table = Table::new(KHADALA);
        let dice =
            format!("rebellion Khadala: 5\nsituation Khadala: {situation}\nbattle Khadala: {roll}");
        table.play(&month(MARCH, &dice));
        assert_eq!(table.at("First Column"), ends_in, "{dice}");
    }
}
