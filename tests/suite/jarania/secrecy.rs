//! What is hidden: the kinds of concealed warbands from the British, British plans and points
//! from the native player, and a commander's plans from fellows who pool nothing.

use super::*;
use crate::kit::{Twins, World};

const COMMANDERS: [&str; 4] = ["british", "sultan", "Major Hale", "Mullah"];

fn is_pooled(seed: u64) -> bool {
    (seed / 4).is_multiple_of(2)
}

/// No column has cavalry, so reconnaissance is always poor.
fn scenario(seed: u64) -> String {
    let knowledge = if is_pooled(seed) { "side" } else { "commander" };
    let sikhs = "      - {name: Punjabis, nation: indian, arm: infantry}\n";
    let third = second_column("Ndulu", "commander: Major Hale,").replace("Second", "Third");
    KHADALA.replace(LANCERS, sikhs)
        + &second_column("Port Jaran", "commander: sultan,")
        + &third
        + &format!("native: Mullah\nknowledge: {knowledge}\n")
}

pub fn twins(seed: u64) -> Twins {
    if seed % 5 == 4 {
        handed_over(seed / 5)
    } else {
        at_war(seed)
    }
}

/// A column that a British order names goes to the Sultan, who uses it differently in each world.
/// Wherever it may go has a garrison already, so no public index betrays it.
fn handed_over(seed: u64) -> Twins {
    const WATCHES: [&str; 5] = [
        "hold for 1 month, then join Second Column",
        "wait for Second Column, then march to Ndulu",
        "if Second Column has arrived at Khadala, march to Ndulu",
        "hold, then march to Ndulu unless Second Column has arrived",
        "join Second Column",
    ];
    const USES: [&str; 4] = [
        "march to Khadala",
        "march to Port Jaran",
        "disband",
        "join Ndulu Guard",
    ];
    let (watch, first_use) = (WATCHES[seed as usize % 5], seed as usize / 5);
    let guards = ["Port Jaran", "Ndulu", "Khadala"].map(|at| {
        second_column(at, "commander: sultan,").replace("Second Column", &format!("{at} Guard"))
    });
    let scenario = starting_at("Ndoboro")
        + &second_column("Ndulu", "")
        + &guards.concat()
        + "knowledge: commander\n";
    let worlds = [0, 1].map(|twin| {
        let used = format!("Second Column: {}", USES[(first_use + twin) % USES.len()]);
        let turns = vec![
            month(&format!("First Column: {watch}"), "")
                .rulings("hand over: {Second Column: sultan}"),
            Inputs::new(&[("sultan", &used)]).dice("event: 1"),
            month("No change", ""),
        ];
        World {
            scenario: scenario.clone(),
            turns,
        }
    });
    Twins {
        observer: "british".to_owned(),
        worlds,
    }
}

fn at_war(seed: u64) -> Twins {
    let observer = COMMANDERS[seed as usize % COMMANDERS.len()];
    let worlds = [0, 1].map(|twin: u64| {
        let (kinds, plans) = if observer == "Mullah" {
            (0, twin)
        } else {
            (twin, 0)
        };
        let warbands: Vec<u64> = (0..20)
            .map(|die| (seed + 7 * die + 10 * kinds) % 20 + 1)
            .collect();
        let rolls = ["Khadala", "Ndulu by Khadala rebels", "Ndoboro by referee"];
        let dice: String = rolls
            .map(|at| format!("warbands {at}: {warbands:?}\n"))
            .concat();
        // These rules never fire, so they differ only in what the British mean to do.
        let plan = [
            "if Port Jaran is in revolt, hold",
            "if the index of Ndulu is over 90, march to Ndoboro",
        ];
        let plan_of = |commander| {
            let is_hidden = observer == "Mullah" || observer != commander && !is_pooled(seed);
            plan[if is_hidden { twin as usize } else { 0 }]
        };
        let first = format!("{MARCH}; {}", plan_of("british"));
        let second = format!("Second Column: march to Ndulu; {}", plan_of("sultan"));
        let march = [
            ("british", first.as_str()),
            ("Major Hale", "Third Column: march to Khadala"),
        ];
        let dice = |more: &str| {
            format!(
                "event: 1\nreinforcements british: {}\n{dice}{more}",
                1 + plans
            )
        };
        let rising = format!(
            "rebellion Khadala: {}\nbattle Khadala: {}",
            seed % 5 + 1,
            seed / 8 % 11 + 2
        );
        let turns = vec![
            Inputs::new(&march).dice(&dice(&rising)),
            Inputs::new(&[("sultan", &second)])
                .dice(&dice(""))
                .rulings("rebels: {Ndoboro: 2}"),
            Inputs::default().dice(&dice("")),
        ];
        World {
            scenario: scenario(seed),
            turns,
        }
    });
    Twins {
        observer: observer.to_owned(),
        worlds,
    }
}

/// All that a commander is sent, and all that the referee is.
fn papers(world: &World, commander: &str) -> (String, String) {
    let mut table = Table::new(&world.scenario);
    let (mut his, mut truth) = (String::new(), String::new());
    for turn in &world.turns {
        table.begin(turn);
        while table.game.head().open_battles() > 0 {
            let sheets = table
                .battles()
                .into_iter()
                .flat_map(|battle| battle.player_sheets);
            for (_, number, sheet) in sheets.filter(|(to, ..)| *to == table.id(commander)) {
                his += &format!("{number} {:?} {:?}", sheet.sections, sheet.chart);
            }
            table.settle_by_dice();
        }
        let chart = table.game.dispatch(table.id(commander)).chart();
        his += &format!(
            "{} {chart:?} {}",
            table.dispatch(commander),
            table.game.propose(table.id(commander))
        );
        truth += &table.report().to_string();
    }
    (his, truth)
}

#[test]
fn twins_look_the_same_to_the_observer_and_not_to_the_other_side() {
    for seed in 0..40 {
        let Twins { observer, worlds } = at_war(seed);
        let [first, second] = worlds.each_ref().map(|world| papers(world, &observer));
        assert_eq!(first.0, second.0, "seed {seed}");
        assert_ne!(first.1, second.1, "seed {seed}");
        let enemy = if observer == "Mullah" {
            "british"
        } else {
            "Mullah"
        };
        assert_ne!(
            papers(&worlds[0], enemy).0,
            papers(&worlds[1], enemy).0,
            "seed {seed}"
        );
    }
}

#[test]
fn an_order_does_not_follow_a_column_that_was_handed_over() {
    for seed in 0..20 {
        let worlds = handed_over(seed).worlds;
        let [first, second] = worlds.each_ref().map(|world| papers(world, "british"));
        assert_eq!(first.0, second.0, "seed {seed}");
        assert_ne!(first.1, second.1, "seed {seed}");
        holds(
            &first.0,
            &["Second Column, which is not now under your command"],
        );
    }
}

#[test]
fn a_commander_who_pools_nothing_hears_of_no_column_but_his_own() {
    let mut table = Table::new(&scenario(4));
    table.play(&month(MARCH, "rebellion Khadala: 5"));
    let told = format!("{}{}", table.text("sultan"), table.dispatch("sultan"));
    assert!(
        !told.contains("First Column") && !told.contains("Third Column"),
        "{told}"
    );
    assert_eq!(
        table
            .queries("sultan", "Second Column: join First Column")
            .len(),
        1
    );
    let warnings = table
        .read_back("Major Hale", "No change")
        .warnings
        .join("\n");
    assert!(!warnings.contains("Sultan's garrison"), "{warnings}");
}

#[test]
fn a_new_columns_name_does_not_depend_on_a_fellows_names() {
    let his = "Depot: raise British infantry\nFirst Column: detach Punjabis as Flying";
    let told = [
        "No change",
        "Depot: raise British infantry; raise British cavalry as Flying",
    ]
    .map(|sultan| {
        let mut table = Table::new(&scenario(4));
        table.play(&Inputs::new(&[("sultan", sultan)]).dice("event: 1"));
        holds(
            &table.read_back("british", his).warnings.concat(),
            &["begin with \"British\""],
        );
        table.play(&month(his, ""));
        assert_eq!(table.queries("british", "British Flying: hold"), []);
        let dispatch = table.dispatch("british");
        let new = items(&dispatch["columns"])
            .iter()
            .chain(items(&dispatch["forming"]));
        Vec::from_iter(new.map(|column| column["name"].to_string()))
    });
    assert_eq!(told[0], told[1]);
    holds(
        &told[0].concat(),
        &["British Flying", "British New British Infantry"],
    );
}

#[test]
fn a_name_does_not_tell_what_became_of_a_column_that_was_handed_over() {
    let told = ["", "remove: [British Flying]"].map(|its_fate| {
        let mut table = Table::new(&(scenario(4) + "points: {british: 99}"));
        table.play(&month("First Column: detach Punjabis as Flying", ""));
        table.play(&month("No change", "").rulings("hand over: {British Flying: sultan}"));
        table.play(&month("No change", "").rulings(its_fate));
        table.play(&month("Depot: raise British cavalry as Flying", ""));
        table.text("british")
    });
    holds(&told[0], &["British Flying 2"]);
    assert_eq!(told[0], told[1]);
}

#[test]
fn a_column_that_bears_its_commanders_name_takes_orders() {
    let mut table = Table::new(&(scenario(4) + "points: {british: 24}"));
    let raise = "Depot: raise British cavalry as Flying";
    table.play(&Inputs::new(&[("sultan", raise)]).dice("event: 1"));
    let orders = "Sultan's Flying: hold\nSecond Column: join Sultan's Flying";
    assert_eq!(table.queries("sultan", orders), []);
}
