//! Worlds that differ only in what one commander may not know.

use std::collections::BTreeMap;

use galloper::engine::Seed;
use itertools::Itertools;

use super::*;
use crate::kit::{Twins, World};

const WEEKS: u64 = 6;

/// Numbers that depend on nothing but the seed and what they are for.
struct Caprice(Seed);

impl Caprice {
    fn pick<T: Copy>(&self, purpose: String, choices: &[T]) -> T {
        choices[usize::from(self.0.derive(&purpose).bytes()[0]) % choices.len()]
    }
}

pub fn twins(seed: u64) -> Twins {
    match seed % 3 {
        2 => fellows(seed / 3, "commander"),
        nth => enemies(seed / 3 * 2 + nth),
    }
}

/// The crude rule: whatever brings no battle is hidden from the other side. So in both worlds
/// the natives keep out of the way, and everything else about the unobserved side differs.
fn enemies(seed: u64) -> Twins {
    let (caprice, cast) = (Caprice(Seed::from_text(&seed.to_string())), seed % 5);
    let (keys, observer, tribes): (_, _, &[&str]) = match cast {
        0 | 1 => ("", "native", &["native"]),
        2 => ("", "garrison", &["native"]),
        3 => (
            "tribes: {Afridi: {}, Mahsud: {}}",
            ["Afridi", "Mahsud"][(seed / 5 % 2) as usize],
            &["Afridi", "Mahsud"],
        ),
        _ => (
            "tribes: {Afridi: {}, Mahsud: {}}",
            "garrison",
            &["Afridi", "Mahsud"],
        ),
    };
    let world = |twin: u64| {
        // The observer's own affairs are the same in both worlds; all others' are not.
        let pick = |owner: &str, what: &str, week, choices: &[u32]| {
            let shift = if owner == observer { 0 } else { twin as usize };
            let at = caprice.pick(
                format!("{owner} {what} {week}"),
                &(0..choices.len()).collect_vec(),
            );
            choices[(at + shift) % choices.len()]
        };
        let turns = (1..=WEEKS).map(|week| {
            let mut dice = format!(
                "mission: {}\nsector: {}\ncargo: {}\ngarrison activity: {}\nsignificant \
                 event: {}\n",
                pick("garrison", "mission", week, &[6, 7]),
                pick("garrison", "sector", week, &[1, 2, 7, 8]),
                pick("garrison", "cargo", week, &[1, 3, 5, 6]),
                pick("garrison", "activity", week, &[1, 2, 3, 4, 5, 6]),
                pick("garrison", "event", week, &[1, 2, 3, 4, 5, 6])
            );
            let garrison = format!(
                "Mission: {} men\nPatrols: {} men\nTrap: sector {}",
                pick("garrison", "escort", week, &[20, 35]),
                pick("garrison", "patrols", week, &[5, 8]),
                pick("garrison", "trap", week, &[1, 9])
            );
            let mut orders = vec![("garrison".to_owned(), garrison)];
            for (tribe, hideouts) in tribes.iter().zip([[2, 3], [7, 8]]) {
                let suffix = if tribes.len() > 1 {
                    format!(" {tribe}")
                } else {
                    String::new()
                };
                dice += &format!(
                    "hostile activity{suffix}: {}\npresence{suffix}: {}\n",
                    pick(tribe, "activity", week, &[1, 2, 4, 5]),
                    pick(tribe, "presence", week, &[1, 4, 7, 10])
                );
                orders.push((
                    tribe.to_string(),
                    format!(
                        "Warband: attack the convoy if escort under {}\nDispositions: all in \
                         {}",
                        pick(tribe, "limit", week, &[5, 15]),
                        pick(tribe, "hideout", week, &hideouts)
                    ),
                ));
            }
            let wounded = if observer == "garrison" {
                "Daud"
            } else {
                "Miller"
            };
            let rulings = if (week, twin) == (2, 1) {
                format!("status: {{{wounded}: HS}}")
            } else {
                String::new()
            };
            Inputs {
                orders,
                dice,
                rulings,
                ..Inputs::default()
            }
        });
        let scenario =
            format!("system: glory\n{keys}\ntables: {{missions: {{2-6: trap, 7-12: escort}}}}\n");
        World {
            scenario,
            turns: turns.collect(),
        }
    };
    Twins {
        observer: observer.to_owned(),
        worlds: [world(0), world(1)],
    }
}

/// Every heading has its own commander: `garrison` and `elder` have the men's names.
const FELLOWS: [&str; 8] = [
    "column",
    "rounds",
    "castellan",
    "trapper",
    "garrison",
    "native",
    "scout",
    "elder",
];
const STAFFS: &str = "garrison: {deputies: {column: [Mission], rounds: [Patrols], castellan: [Fort], trapper: [Trap]}}
tribes: {native: {deputies: {scout: [Dispositions], elder: [Men]}}}";

/// A commander's heading, and the fellow to whom it can be handed over.
fn succession(commander: &str) -> (&'static str, &'static str) {
    match commander {
        "column" => ("Mission", "rounds"),
        "rounds" => ("Patrols", "column"),
        "castellan" => ("Fort", "column"),
        "trapper" => ("Trap", "column"),
        "garrison" => ("Men", "column"),
        "native" => ("Warband", "scout"),
        "scout" => ("Dispositions", "native"),
        _ => ("Men", "native"),
    }
}

/// The crude rule: an order, and any bloodless battle that it brings, is hidden from a commander
/// whose own men it does not touch. Every other such order differs between the worlds.
fn fellows(seed: u64, knowledge: &str) -> Twins {
    let caprice = Caprice(Seed::from_text(&seed.to_string()));
    let observer = FELLOWS[seed as usize % FELLOWS.len()];
    // In half the games he loses his heading in week 3, and after that nothing touches him.
    let succession = (seed as usize / FELLOWS.len() % 2 == 1).then(|| succession(observer));
    let week = |week: u64, twin: usize| {
        let heir = succession.filter(|_| week > 3).map(|(_, heir)| heir);
        let either = |choices: [&'static str; 2], touches: &[&str]| {
            let is_touched = touches.contains(&observer) && heir.is_none();
            let shift = if is_touched { 0 } else { twin };
            choices[(caprice.pick(format!("{} {week}", choices[0]), &[0, 1]) + shift) % 2]
        };
        let is_trap = week.is_multiple_of(2);
        let second_attack = match (is_trap, week) {
            (true, _) => "no second attack",
            (_, 1) => either(
                ["attack the patrol in 4", "no second attack"],
                &["native", "rounds"],
            ),
            _ => either(
                ["attack the fort", "no second attack"],
                &["native", "castellan"],
            ),
        };
        let in_the_trap = ["trapper", "rounds", "native", "scout"];
        // The men's own records show who was in action, once an honour cites it.
        let honour = |keeper, honours| {
            if observer == keeper {
                "No change"
            } else {
                either(honours, &[])
            }
        };
        let orders = [
            (
                "column",
                format!(
                    "Mission: {}; {}",
                    either(
                        ["20 men", "35 men and the gun"],
                        &["column", "castellan", "native"]
                    ),
                    either(["carry rifles", "carry a decoy"], &["column", "native"])
                ),
            ),
            (
                "rounds",
                either(["Patrols: 6 men", "Patrols: 9 men"], &["rounds"]).into(),
            ),
            (
                "castellan",
                either(["Fort: fit men only", "Fort: as usual"], &["castellan"]).into(),
            ),
            (
                "trapper",
                either(["Trap: sector 1", "Trap: sector 9"], &in_the_trap).into(),
            ),
            (
                "garrison",
                honour("garrison", ["Archer: medal", "Doyle: medal"]).into(),
            ),
            (
                "native",
                format!(
                    "Warband: {}; {second_attack}",
                    either(
                        ["attack the convoy", "let the convoy pass"],
                        &["native", "column"]
                    )
                ),
            ),
            (
                "scout",
                format!(
                    "Dispositions: {}, {}",
                    either(["10 in 1", "10 in 9"], &in_the_trap),
                    either(["the rest in 2", "the rest in 3"], &["scout"])
                ),
            ),
            (
                "elder",
                honour("elder", ["Daud: reward", "Akbar: reward"]).into(),
            ),
        ];
        let mut letters = BTreeMap::<String, String>::new();
        for (name, text) in orders.into_iter().filter(|(_, text)| text != "No change") {
            let writer = heir.filter(|_| name == observer).unwrap_or(name);
            *letters.entry(writer.to_owned()).or_default() += &(text + "\n");
        }
        let hand_over = |(heading, heir)| format!("hand over: {{{heading}: {heir}}}");
        Inputs {
            orders: letters.into_iter().collect(),
            rulings: succession
                .filter(|_| week == 3)
                .map(hand_over)
                .unwrap_or_default(),
            dice: format!("mission: {}\nsector: 3", if is_trap { 6 } else { 7 }),
            ..Inputs::default()
        }
    };
    // A winner has a man cited, which goes into those records too.
    let holds = if observer == "garrison" {
        "neither"
    } else {
        "first"
    };
    let scenario = scenario(&format!("knowledge: {knowledge}\n{STAFFS}"), &["missions"])
        + &format!("  settlement: {{2-12: {{holds: {holds}, hits: [0, 0], captured: 50}}}}\n");
    Twins {
        observer: observer.to_owned(),
        worlds: [0, 1].map(|twin| World {
            scenario: scenario.clone(),
            turns: (1..=4).map(|number| week(number, twin)).collect(),
        }),
    }
}

#[test]
fn a_fellows_doings_show_only_where_the_side_pools_them() {
    for (seed, knowledge) in (0..FELLOWS.len() as u64).cartesian_product(["side", "commander"]) {
        let Twins { observer, worlds } = fellows(seed, knowledge);
        let [one, other] = worlds.map(|world| {
            let mut table = Table::seeded(&world.scenario, "test", &world.turns[0].dice);
            let weeks = world
                .turns
                .iter()
                .circular_tuple_windows()
                .map(|(week, next)| {
                    table.next_dice.clone_from(&next.dice);
                    table.play(week);
                    desk(&table, &observer, "")
                });
            weeks.collect_vec()
        });
        assert_eq!(
            one == other,
            knowledge == "commander",
            "{observer}, {knowledge}"
        );
    }
}

/// All that a commander has before he orders, and in answer to `orders`.
fn desk(table: &Table, commander: &str, orders: &str) -> String {
    let id = table.id(commander);
    let dispatch = table.game.dispatch(id);
    let (is_awaited, proposal) = (
        table.game.head().in_the_field.contains(&id),
        table.game.propose(id),
    );
    format!(
        "{} {} {:?} {:?} {:?} {is_awaited} {proposal}",
        dispatch.data().unwrap(),
        table.text(commander),
        dispatch.chart(),
        table.read_back(commander, orders),
        table.queries(commander, orders)
    )
}

const EVERY_ANSWER: &str = "Warband: attack the convoy if escort under 25; besiege the fort, \
                            otherwise attack the fort; ambush the patrol in 4\nDispositions: \
                            40 in sector 2, 30 in 5, the rest in 9\nRamad: stay home\nSgt \
                            Millar: rest";

#[test]
fn ruling_9_the_natives_desk_is_the_same_whatever_the_mission_or_event() {
    let missions = (2..=12).map(|roll| {
        format!(
            "mission: {roll}\nsector: {}\ngarrison activity: 2",
            roll % 9 + 1
        )
    });
    let events = (1..=6).flat_map(|roll| {
        [
            format!("garrison activity: {roll}"),
            format!("garrison activity: 1\nsignificant event: {roll}"),
        ]
    });
    let tables = missions
        .chain(events)
        .map(|dice| rolled(&["garrison activity"], &dice))
        .collect_vec();
    assert!(
        tables
            .iter()
            .map(|table| desk(table, "native", EVERY_ANSWER))
            .all_equal()
    );
    assert!(
        tables
            .iter()
            .map(|table| table.text("garrison"))
            .unique()
            .count()
            > 18
    );
}

#[test]
fn a_trap_that_catches_nobody_looks_like_a_convoy_let_pass_or_a_depleted_week() {
    let weeks = [(6, ""), (7, ""), (3, "weaken: {garrison: 45}")].map(|(roll, rulings)| {
        let mut table = mission(roll);
        table.play(
            &orders(
                "Trap: sector 6",
                "Warband: let the convoy pass\nDispositions: all in 2",
            )
            .rulings(rulings),
        );
        desk(&table, "native", EVERY_ANSWER)
    });
    assert!(weeks.iter().all_equal());
}

#[test]
fn the_garrisons_desk_is_the_same_whatever_the_natives_strength() {
    let desks = [(1, 1), (4, 10), (5, 6)].map(|(activity, presence)| {
        let mut table = rolled(
            &["hostile activity", "presence"],
            &format!("mission: 7\nhostile activity: {activity}\npresence: {presence}"),
        );
        let before = desk(&table, "garrison", "Mission: 30 men\nRamad: rest");
        table.play(
            &orders("", "let the convoy pass").rulings(if activity == 4 {
                "status: {Ramad: K}"
            } else {
                ""
            }),
        );
        before + &desk(&table, "garrison", "")
    });
    assert!(desks.iter().all_equal());
}

#[test]
fn the_cargo_stays_secret_through_a_battle_unless_a_wagon_is_taken() {
    for (form, is_secret) in [("holds: garrison", true), ("holds: native", false)] {
        let seen = [1, 5].map(|cargo| {
            let mut table = rolled(&[], &format!("mission: 7\ncargo: {cargo}"));
            table.begin(&orders("", "attack the convoy"));
            let sheet = table.sheet(0, Some("native"));
            table.settle(&[form]).unwrap();
            sheet + &desk(&table, "native", "")
        });
        assert_eq!(seen[0] == seen[1], is_secret);
    }
}

#[test]
fn a_second_attack_has_the_same_men_in_a_trap_week_as_in_any_other() {
    let native =
        "Warband: let the convoy pass; attack the fort\nDispositions: all in 2\nDaud: lead";
    let sheets = [6, 7].map(|roll| {
        let mut table = mission(roll);
        table.begin(&orders("Trap: sector 6", native));
        table.sheet(0, Some("native"))
    });
    assert_eq!(sheets[0], sheets[1]);
}
