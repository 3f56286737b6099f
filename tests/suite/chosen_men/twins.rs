//! Twin worlds, and the random orders that they and the other random tests play with.

use galloper::board::Cell;
use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::kit::{Inputs, Twins, World};

const COMMANDERS: [(&str, &str); 4] = [
    ("Ney", "french"),
    ("Hill", "british"),
    ("Soult", "french"),
    ("Picton", "british"),
];
const VALLEY: [&str; 7] = [
    "..T.....F.",
    ".F...^....",
    "....-.....",
    ".T..=..V..",
    "....-...T.",
    ".^..-.....",
    "..V.......",
];
/// Three valleys lie side by side, each this many columns from the last, so that whatever is in
/// another is always more than ten squares away.
const SPACING: u16 = 21;

/// A commander's detachments in one valley, with their orders for each day.
pub struct Band {
    pub commander: usize,
    yaml: String,
    pub orders: [String; 2],
}

impl Band {
    pub fn new(dice: &mut ChaCha8Rng, commander: usize, valley: u16, prefix: &str) -> Self {
        let (mut yaml, mut orders) = (String::new(), [String::new(), String::new()]);
        let names = (0..dice.random_range(1..=3))
            .map(|number| format!("{prefix} {number}"))
            .collect_vec();
        let reserve = format!("{prefix} reserve");
        for name in names.iter().chain([&reserve]) {
            let arrives = 1 + u32::from(*name == reserve);
            let arm = ["infantry", "cavalry", "artillery"].choose(dice).unwrap();
            let (men, wagons) = (
                dice.random_range(4..30),
                dice.random_range(0..5) / 3 * (2 - arrives),
            );
            let units = format!(
                "[{{name: Main body, arm: {arm}, men: {men}}}, {{name: Scouts, arm: dragoons, men: 3}}]"
            );
            let (at, his) = (square(dice, valley), COMMANDERS[commander].0);
            yaml += &format!(
                "      {name}: {{commander: {his}, at: {at}, arrives: {arrives}, wagons: {wagons}, units: {units}}}\n"
            );
        }
        for (day, orders) in orders.iter_mut().enumerate() {
            // A detachment may be gone by the second day, so its orders go to all that are left.
            let headings = if day == 0 {
                names.clone()
            } else {
                vec!["All".to_owned()]
            };
            for heading in headings {
                let other = names.iter().find(|name| day == 0 && **name != heading);
                *orders += &format!(
                    "{heading}: {}\n",
                    order(dice, commander, valley, &heading, other)
                );
            }
        }
        Self {
            commander,
            yaml,
            orders,
        }
    }
}

fn square(dice: &mut ChaCha8Rng, valley: u16) -> Cell {
    Cell::new(
        dice.random_range(0..7),
        valley * SPACING + dice.random_range(0..10),
    )
}

fn order(
    dice: &mut ChaCha8Rng,
    commander: usize,
    valley: u16,
    name: &str,
    other: Option<&String>,
) -> String {
    let (one, two) = (square(dice, valley), Cell::new(3, valley * SPACING + 4));
    let mut clauses = vec![
        format!("march to {one}"),
        format!("march to {two} via {one}"),
        format!("hold {one} until turn {}", dice.random_range(1..=12)),
        "march to the guns".to_owned(),
        "take the wagons".to_owned(),
        "leave the wagons".to_owned(),
    ];
    clauses.extend((one != two).then(|| format!("patrol {one} and {two}")));
    clauses.extend(other.into_iter().flat_map(|other| {
        [
            format!("follow {other}"),
            format!("join {other}"),
            format!("detach Scouts as Eyes of {name}"),
        ]
    }));
    if COMMANDERS[commander].1 == "french" {
        clauses.extend(["loot nearest"; 3].map(String::from));
        // The total delivered is no secret at the end, so only the first valley has an entry.
        clauses.extend((valley == 0).then(|| "loot nearest, deliver".to_owned()));
    }
    let stance = ["", "", "attack on sight; ", "avoid battle; ", "shadow; "]
        .choose(dice)
        .unwrap();
    let held = format!("{two} is held");
    let condition = [
        "enemy seen",
        "enemy within 3",
        "enemy stronger",
        "gunfire",
        "carrying loot",
        &held,
    ]
    .choose(dice)
    .unwrap()
    .to_owned();
    let [first, second, third] = [(); 3].map(|()| clauses.choose(dice).unwrap().clone());
    format!("{stance}{first}; {second}. If {condition}, {third}.")
}

/// With `is_reversed`, the sides and their detachments are written in the other order.
pub fn world(bands: &[&Band], knowledge: &str, is_reversed: bool) -> World {
    let gap = "~".repeat(usize::from(SPACING) - 10);
    let map = VALLEY
        .iter()
        .map(|row| format!("  {}\n", [*row; 3].join(&gap)))
        .join("");
    let farms = (0..3).flat_map(|valley| {
        [(0, 8), (1, 1), (3, 7), (6, 2)]
            .map(|(row, column)| Cell::new(row, valley * SPACING + column))
    });
    let places = farms
        .map(|at| format!("  Farm of {at}: {{at: {at}, loot: 2}}\n"))
        .join("");
    let mut sides = [("french", "X: A4"), ("british", "A: G9")].map(|(side, entry)| {
        let own = bands
            .iter()
            .filter(|band| COMMANDERS[band.commander].1 == side);
        let mut lines = own
            .flat_map(|band| band.yaml.split_inclusive('\n'))
            .collect_vec();
        if is_reversed {
            lines.reverse();
        }
        let commanders = COMMANDERS
            .iter()
            .filter(|commander| commander.1 == side)
            .map(|commander| commander.0);
        format!(
            "  {side}:\n    entries: {{{entry}}}\n    commanders: [{}]\n    detachments:\n{}",
            commanders.format(", "),
            lines.concat()
        )
    });
    sides.rotate_left(is_reversed.into());
    let day = |day: usize| Inputs {
        orders: bands
            .iter()
            .map(|band| {
                (
                    COMMANDERS[band.commander].0.to_owned(),
                    band.orders[day].clone(),
                )
            })
            .collect(),
        ..Inputs::default()
    };
    World {
        scenario: format!(
            "system: chosen-men\nknowledge: {knowledge}\ndays: 2\nmap: |\n{map}roads: [A4 D4 D9 G9]\nplaces:\n{places}sides:\n{}",
            sides.concat()
        ),
        turns: vec![day(0), day(1)],
    }
}

/// At the first dawn he gives up a detachment in his fellow's valley, which another of his is to follow.
fn hand_over(world: &mut World, from: usize, to: usize) {
    let [from, to] = [from, to].map(|seat| COMMANDERS[seat].0);
    let detachment = |name: &str, valley: u16| {
        let at = Cell::new(0, valley * SPACING);
        format!(
            "      {name}: {{commander: {from}, at: {at}, units: [{{name: Foot, arm: infantry, men: 9}}]}}\n"
        )
    };
    let more = detachment("Lent", 2) + &detachment("Page", 0) + "      Own 0:";
    world.scenario = world.scenario.replacen("      Own 0:", &more, 1);
    let first = &mut world.turns[0];
    first.rulings = format!("hand over: {{Lent: {to}}}");
    first.orders[0].1 += "Page: follow Lent\n";
}

/// The observer and one enemy commander share the first valley, where only the enemy's names
/// differ. The other enemy has the second to himself, and the observer's fellow the third.
pub fn twins(seed: u64) -> Twins {
    let dice = &mut ChaCha8Rng::seed_from_u64(seed);
    let seat = |along: u64| ((seed % 4 + along) % 4) as usize;
    let is_pooled = (seed / 4).is_multiple_of(2);
    let (own, fellow) = (
        Band::new(dice, seat(0), 0, "Own"),
        Band::new(dice, seat(2), 2, "Fellow"),
    );
    let foe_seed = dice.random();
    let worlds = [("Alpha", "Zulu"), ("Delta", "Able")].map(|(near, far)| {
        let foe = Band::new(&mut ChaCha8Rng::seed_from_u64(foe_seed), seat(1), 0, near);
        let (hidden, private) = (
            Band::new(dice, seat(3), 1, far),
            Band::new(dice, seat(2), 2, far),
        );
        let (fellow, knowledge) = if is_pooled {
            (&fellow, "side")
        } else {
            (&private, "commander")
        };
        let mut world = world(&[&own, &foe, &hidden, fellow], knowledge, false);
        if seed % 3 == 2 {
            hand_over(&mut world, seat(0), seat(2));
        }
        world
    });
    Twins {
        observer: COMMANDERS[seat(0)].0.to_owned(),
        worlds,
    }
}
