//! Scenarios and orders of any size.

use std::collections::BTreeMap;
use std::fmt::Write;

use galloper::board::Cell;
use itertools::iproduct;

/// How two armies share the map.
#[derive(Clone, Copy, Debug)]
pub enum Layout {
    /// Each holds its own half, so only the front ranks see the enemy.
    Fronts,
    /// Rank about, so every detachment has a dozen enemies in view.
    Mingled,
}

/// What the detachments are told to do.
#[derive(Clone, Copy)]
pub enum Task {
    /// March one square east.
    Step,
    /// March deep into the enemy's ground.
    Advance,
    /// One in sixteen marches up to the rank in front, and the rest take a step.
    Skirmish,
}

fn square(row: usize, column: usize) -> String {
    Cell::new(row as u16, column as u16).to_string()
}

fn map(rows: usize, columns: usize, terrain: impl Fn(usize, usize) -> char) -> String {
    let row = |row| {
        format!(
            "  {}\n",
            (0..columns)
                .map(|column| terrain(row, column))
                .collect::<String>()
        )
    };
    format!("map: |\n{}", (0..rows).map(row).collect::<String>())
}

/// Woods and hills on about one square in twelve, in no pattern.
fn scattered(row: usize, column: usize) -> char {
    match blake3::hash(&(row * 1_009 + column).to_le_bytes()).as_bytes()[0] {
        0..16 => 'T',
        16..22 => '^',
        _ => '.',
    }
}

/// Eight squares a detachment, and each commander's orders.
pub fn chosen_men(
    detachments: usize,
    commanders: usize,
    layout: Layout,
    task: Task,
) -> (String, BTreeMap<String, String>) {
    let abreast = (2 * detachments).isqrt();
    let ranks = detachments.div_ceil(abreast);
    let (rows, columns) = (4 * ranks, 2 * abreast);
    let (mut sides, mut orders) = (
        [String::new(), String::new()],
        BTreeMap::<String, String>::new(),
    );
    let mut mustered = [0, 0];
    for number in 0..detachments {
        let (rank, file) = (number / abreast, number % abreast);
        let side = match layout {
            Layout::Fronts => usize::from(2 * rank >= ranks),
            Layout::Mingled => rank % 2,
        };
        let commander = format!(
            "{}{}",
            ["marshal", "general"][side],
            (mustered[side] * commanders / detachments) % (commanders / 2)
        );
        mustered[side] += 1;
        let (row, column) = (4 * rank + 1, 2 * file);
        let is_skirmisher = side == 0 && file % 8 == 0 && number + abreast < detachments;
        let to = match (task, side) {
            (Task::Advance, 0) => square((row + 24).min(rows - 1), (column + 5).min(columns - 1)),
            (Task::Advance, _) => square(row.saturating_sub(24), column.saturating_sub(5)),
            (Task::Skirmish, _) if is_skirmisher => square(row + 3, column),
            _ => square(row, column + 1),
        };
        let (at, arm) = (
            square(row, column),
            ["infantry", "cavalry", "dragoons"][number % 3],
        );
        writeln!(sides[side], "      Force {number}: {{at: {at}, commander: {commander}, units: [{{name: Unit {number}, arm: {arm}, men: 10}}]}}").unwrap();
        writeln!(
            orders
                .entry(commander)
                .or_insert_with(|| "orders:\n".to_owned()),
            "  Force {number}: march to {to}"
        )
        .unwrap();
    }
    let ([french, british], south) = (sides, square(rows - 1, 0));
    let ground = map(rows, columns, |row, column| {
        if (row, column) == (3, 3) {
            'V'
        } else {
            scattered(row, column)
        }
    });
    let scenario = format!(
        "system: chosen-men\nname: Bench\ndays: 9\nknowledge: commander\n{ground}places:\n  Town: {{at: D4, loot: 20}}\nsides:\n  french:\n    entries: {{X: A1}}\n    detachments:\n{french}  british:\n    entries: {{A: {south}}}\n    detachments:\n{british}"
    );
    (scenario, orders)
}

/// A square colony of districts, with a column in every fourth.
pub fn jarania(side: usize) -> String {
    let (mut districts, mut columns) = (String::new(), String::new());
    for (row, column) in iproduct!(0..side, 0..side) {
        let tribe =
            ["nkwati", "jafrayni", "guruub", "ambeli"][2 * (2 * row / side) + 2 * column / side];
        let [west, north] = [
            (column > 0).then(|| square(row, column - 1)),
            (row > 0).then(|| square(row - 1, column)),
        ]
        .map(|name| name.map_or(String::new(), |name| format!("Land {name}")));
        let (name, town) = (square(row, column), (row + column) % 7 == 0);
        writeln!(
            districts,
            "  Land {name}: {{tribe: {tribe}, town: {town}, roads: [{west}], borders: [{north}]}}"
        )
        .unwrap();
        if row % 2 == 0 && column % 2 == 0 {
            writeln!(columns, "  Column {name}: {{at: Land {name}, units: [{{name: Foot {name}, nation: british, arm: infantry, men: 20}}, {{name: Horse {name}, nation: indian, arm: cavalry, men: 12}}]}}").unwrap();
        }
    }
    format!(
        "system: jarania\nname: Bench\ncapital: Land A1\ndistricts:\n{districts}columns:\n{columns}"
    )
}

pub fn glory(tribes: usize) -> String {
    let tribe = |number: usize| {
        format!("  Tribe {number}: {{commander: chief {number}, sectors: [{number}]}}\n")
    };
    format!(
        "system: glory\nname: Bench\ntribes:\n{}",
        (1..=tribes).map(tribe).collect::<String>()
    )
}

/// A lattice of towns and roads, French in the north and Spanish in the south, with a band beside each town.
pub fn guerrilla(side: usize) -> String {
    let last = 6 * (side - 1);
    let [
        mut places,
        mut roads,
        mut corps,
        mut garrisons,
        mut militia,
        mut bands,
    ] = [const { String::new() }; 6];
    for line in (0..=last).step_by(6) {
        writeln!(
            roads,
            "  - {} {}\n  - {} {}",
            square(line, 0),
            square(line, last),
            square(0, line),
            square(last, line)
        )
        .unwrap();
    }
    for (row, column) in iproduct!((0..=last).step_by(6), (0..=last).step_by(6)) {
        let at = square(row, column);
        writeln!(places, "  Town {at}: {at}").unwrap();
        writeln!(
            bands,
            "      Band {at}: {{at: {}, men: 500}}",
            square(row + 2, column + 2)
        )
        .unwrap();
        if 2 * row < last {
            writeln!(
                garrisons,
                "      Town {at}: {{brigade: Garrison {at}, men: 1000, depot: 4}}"
            )
            .unwrap();
            writeln!(corps, "      Corps {at}: {{at: Town {at}, brigades: [{{name: Line {at}, men: 1500}}, {{name: Light {at}, men: 1500}}]}}").unwrap();
        } else {
            writeln!(militia, "      Town {at}: {{men: 900}}").unwrap();
        }
    }
    let ground = map(last + 4, last + 4, |row, column| {
        if row % 6 == 0 && column % 6 == 0 {
            'O'
        } else {
            scattered(row, column)
        }
    });
    format!(
        "system: guerrilla\nname: Bench\ngrid: square\ndays: 14\nobjective: {}\n{ground}roads:\n{roads}places:\n{places}sides:\n  french:\n    headquarters: Town A1\n    garrisons:\n{garrisons}    corps:\n{corps}  allied:\n    militia:\n{militia}    bands:\n{bands}",
        side * side * 3 / 4
    )
}
