//! Every row of every table, against the printed figures.

use super::*;

/// Each face of a die with its row's words, from the highest face of each row.
fn faces<'a>(rows: &[(u32, &'a str)]) -> Vec<(u32, &'a str)> {
    let row = |face| rows.iter().find(|(highest, _)| face <= *highest).unwrap().1;
    (1..=rows.last().unwrap().0)
        .map(|face| (face, row(face)))
        .collect()
}

fn play(opening: &galloper::engine::Opening, orders: &str, dice: &str) -> Table {
    let mut table = Table::start(opening, "test", "");
    table.begin(&month(orders, dice));
    table
}

#[test]
fn every_row_of_the_four_warband_tables() {
    let (muzzle, breech) = ("muzzle-loading rifles", "breech-loading rifles");
    let (horse, camel, gun) = ("horse cavalry", "camel cavalry", "artillery piece");
    let tribes: [(_, _, &[_]); 4] = [
        (
            "Nkawati",
            "Fuzzy Wuzzies",
            &[(12, "swords"), (15, muzzle), (18, horse), (20, camel)],
        ),
        (
            "jafrayni",
            "Dervishes",
            &[
                (4, "swords"),
                (8, "spears"),
                (14, muzzle),
                (15, breech),
                (17, horse),
                (19, camel),
                (20, gun),
            ],
        ),
        (
            "guruub",
            "Zulus",
            &[(9, "swords"), (18, "spears"), (20, muzzle)],
        ),
        (
            "ambeli",
            "Pathans",
            &[
                (5, "swords"),
                (10, "spears"),
                (16, muzzle),
                (18, breech),
                (19, horse),
                (20, gun),
            ],
        ),
    ];
    for (tribe, class, rows) in tribes {
        let opening = Table::opening(&KHADALA.replace("jafrayni", tribe)).unwrap();
        for (face, kind) in faces(rows) {
            let dice = format!("rebellion Khadala: 6\nwarbands Khadala: [{face}, {face}]");
            let sheet = &play(&opening, MARCH, &dice).battles()[0].sheet;
            holds(
                &format!("{:?}", sheet.sections),
                &[class, &format!("warbands ({kind})")],
            );
        }
    }
}

#[test]
fn every_row_of_the_raised_unit_table() {
    let opening = Table::opening(KHADALA).unwrap();
    for (face, kind) in faces(&[
        (5, "Jafrayni irregular infantry with swords"),
        (10, "Jafrayni irregular infantry with spears"),
        (15, "Jaranian infantry with muzzle-loading rifles"),
        (20, "Jaranian infantry with breech-loading rifles"),
    ]) {
        let table = play(
            &opening,
            MARCH,
            &format!("rebellion Khadala: 20\nraised Khadala: {face}"),
        );
        assert_eq!(table.report()["columns"][1]["units"][0]["kind"], kind);
    }
}

#[test]
fn every_row_of_the_situation_table() {
    let opening = Table::opening(KHADALA).unwrap();
    for (face, situation) in faces(&[
        (2, "Encounter, good"),
        (5, "Encounter, poor"),
        (7, "British Attack, good"),
        (10, "British Attack, poor"),
        (12, "British Defend, good"),
        (15, "British Defend, poor"),
        (17, "British Column Attacked, good"),
        (20, "British Column Attacked, poor"),
    ]) {
        let table = play(
            &opening,
            MARCH,
            &format!("rebellion Khadala: 5\nsituation Khadala: {face}"),
        );
        holds(
            &table.battles()[0].sheet.sections[0].paragraphs[0],
            &[situation],
        );
    }
}

#[test]
fn every_row_of_the_skirmish_table() {
    let opening = Table::opening(KHADALA).unwrap();
    let rows = [
        (1, "Ndulu [17, 10]"),
        (2, "Ndulu [18, 11]"),
        (3, "Khadala [19, 12]"),
        (6, "Khadala [20, 12]"),
    ];
    for (face, after) in faces(&rows) {
        let table = play(
            &opening,
            MARCH,
            &format!("rebellion Khadala: 7\nskirmish Khadala: {face}"),
        );
        assert_eq!(
            format!(
                "{} {:?}",
                table.at("First Column"),
                table.men("First Column")
            ),
            after
        );
    }
}

#[test]
fn every_row_of_the_table_for_battles_settled_by_dice() {
    let opening = Table::opening(KHADALA).unwrap();
    let rows = [
        (3, "Ndulu [14, 8]"),
        (5, "Ndulu [16, 10]"),
        (6, "Khadala [18, 10]"),
        (8, "Khadala [18, 11]"),
        (10, "Khadala [19, 12]"),
        (12, "Khadala [20, 12]"),
    ];
    for (roll, after) in faces(&rows).into_iter().skip(1) {
        let dice = format!("rebellion Khadala: 5\nsituation Khadala: 1\nbattle Khadala: {roll}");
        let mut table = play(&opening, MARCH, &dice);
        table.settle_by_dice();
        assert_eq!(
            format!(
                "{} {:?}",
                table.at("First Column"),
                table.men("First Column")
            ),
            after,
            "{roll}"
        );
    }
}

#[test]
fn every_row_of_the_event_table() {
    let opening = Table::opening(KHADALA).unwrap();
    let rows = [
        (15, "Reinforcement"),
        (16, "Trekkers"),
        (17, "Pestilence"),
        (18, "Religious"),
        (19, "A European"),
        (20, "Pirates"),
    ];
    for (face, word) in faces(&rows) {
        let report = play(&opening, "No change", &format!("event: {face}")).report();
        let first = &report[if face == 20 { "unrest" } else { "events" }][0];
        assert!(first.as_str().unwrap().starts_with(word), "{face}: {first}");
    }
}

#[test]
fn districts_rebel_as_often_as_their_index_says() {
    const GAMES: u32 = 600;
    for index in [1, 2, 8, 15, 20] {
        let opening =
            Table::opening(&KHADALA.replace("index: 8", &format!("index: {index}"))).unwrap();
        let risings = (0..GAMES).filter(|seed| {
            let mut table = Table::start(&opening, &format!("{index} {seed}"), "");
            table.begin(&month(MARCH, ""));
            table.rolled("warbands Khadala")
        });
        let (seen, chance) = (
            risings.count() as f64 / f64::from(GAMES),
            f64::from(index - 1) / 20.0,
        );
        let deviation = (chance * (1.0 - chance) / f64::from(GAMES)).sqrt();
        assert!(
            (seen - chance).abs() <= 3.5 * deviation,
            "index {index}: {seen}"
        );
    }
}
