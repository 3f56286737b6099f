//! Twin worlds. Whatever differs between them is kept at least five cells from the observer's
//! forces, or is the strength of a band, the wording of a French mail, or the march of a corps
//! that he has given up.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::kit::{Folder, Twins, World};

const OBSERVERS: [&str; 4] = ["french", "allied", "Mina", "Suchet"];

/// What may differ between twins.
#[derive(Clone)]
struct Secrets {
    /// The men and losses of Mina's band, on the road at C7, and of Cura's, in view of I Corps.
    bands: [(u32, u32); 2],
    messenger_roll: u32,
    /// II Corps, far to the east.
    east_men: u32,
    east_goal: u32,
    /// Where Suchet marches III Corps, far to the south, once it has been handed to him.
    south_goal: u32,
    note: u32,
}

impl Secrets {
    fn new(random: &mut ChaCha8Rng, salt: u32) -> Self {
        Self {
            bands: [(); 2].map(|()| {
                (
                    random.random_range(20..90) * 10 + salt,
                    random.random_range(0..2) * 10,
                )
            }),
            messenger_roll: random.random_range(1..=6),
            east_men: random.random_range(100..300) * 10 + salt,
            east_goal: random.random_range(26..=30),
            south_goal: random.random_range(14..=15) + salt,
            note: random.random(),
        }
    }

    fn world(&self, grid: &str, knowledge: &str, march: u32) -> World {
        let [(mina, mina_lost), (cura, cura_lost)] = self.bands;
        let Self {
            east_men,
            east_goal,
            south_goal,
            note,
            ..
        } = self;
        let scenario = format!(
            "system: guerrilla
grid: {grid}
knowledge: {knowledge}
days: 3
map: |
  .............V......................
  ....^.......T.......................
  O................O.................O
  ....................................
  ......V.............................
  ....................................
  ....................................
  ....................................
  ....................................
  ....................................
  .........V..........................
roads: [C1 C36, K1 K36]
places: {{Osma: K10, Burgos: C1, Lerma: C18, Soria: C36, Roa: E7}}
sides:
  french:
    headquarters: Burgos
    garrisons: {{Burgos: {{depot: 4}}, Osma: {{depot: 4}}}}
    corps:
      I Corps: {{at: C14, brigades: {BRIGADES}}}
      II Corps: {{at: C28, commander: Suchet, brigades: [{{name: Foot, men: {east_men}}}]}}
      III Corps: {{at: K17, brigades: [{{name: Foot}}]}}
  allied:
    militia: {{Lerma: , Soria: }}
    bands:
      Mina: {{at: C7, commander: Mina, men: {mina}, losses: {mina_lost}}}
      Cura: {{at: A14, men: {cura}, losses: {cura_lost}}}
"
        );
        let supply = "Osma Garrison: send 1 day's supply to III Corps";
        let turns = vec![
            Inputs::new(&[
                (
                    "french",
                    &format!("I Corps: march to C{march}\n{supply}\nNote: my secret is {note}"),
                ),
                ("Suchet", &format!("II Corps: march to C{east_goal}")),
                ("Mina", "Mina: intercept messengers"),
                ("allied", "Cura: observe"),
            ])
            .dice(&format!("messenger Mina: {}", self.messenger_roll)),
            Inputs::new(&[
                ("french", &format!("I Corps: attack Lerma\n{supply}")),
                ("Mina", "Mina: resupply at Roa"),
            ])
            .rulings("hand over: {III Corps: Suchet}"),
            Inputs::new(&[(
                "Suchet",
                &format!("II Corps: march to A{east_goal}\nIII Corps: march to K{south_goal}"),
            )]),
        ];
        World { scenario, turns }
    }
}

pub fn twins(seed: u64) -> Twins {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let observer = OBSERVERS[seed as usize % OBSERVERS.len()];
    let (one, other) = (Secrets::new(random, 0), Secrets::new(random, 5));
    let are_orders_read = one.messenger_roll >= 5;
    let knowledge = if random.random() { "side" } else { "commander" };
    let other = match observer {
        "french" if knowledge == "commander" => Secrets {
            bands: other.bands,
            messenger_roll: other.messenger_roll,
            south_goal: other.south_goal,
            ..one
        },
        "french" | "Suchet" => Secrets {
            bands: other.bands,
            messenger_roll: other.messenger_roll,
            ..one
        },
        "allied" if are_orders_read => Secrets {
            east_men: other.east_men,
            note: other.note,
            ..one
        },
        _ => Secrets {
            bands: one.bands,
            messenger_roll: one.messenger_roll,
            ..other
        },
    };
    let grid = if random.random() { "hex" } else { "square" };

    let march = random.random_range(13..=16);
    Twins {
        observer: observer.into(),
        worlds: [one, other].map(|secrets| secrets.world(grid, knowledge, march)),
    }
}

#[test]
fn the_french_cannot_tell_whether_their_orders_were_read() {
    let dispatch = |allied: &str, roll: u32| {
        let mut table = game(&corps("C12"), &mina("C6"));
        table
            .play(&day("I Corps: march to Soria", allied).dice(&format!("messenger Mina: {roll}")));
        (table.dispatch("french"), table.text("french"))
    };
    let undisturbed = dispatch("Mina: observe", 1);
    (1..=6).for_each(|roll| assert_eq!(dispatch("Mina: intercept", roll), undisturbed));
}

#[test]
fn the_french_cannot_tell_how_strong_a_band_is_even_when_it_ambushes_them() {
    let dispatch = |strength: &str| {
        let mut table = game(&corps("C3"), &mina(&format!("B5, {strength}")));
        table.play(&day("I Corps: march to C6", "Mina: ambush").dice("ambush Mina: 5"));
        assert_eq!(seen_by(&table, "french"), ["B5"]);
        table.dispatch("french")
    };
    assert_eq!(
        dispatch("men: 2000"),
        dispatch("men: 90, losses: 60, supply: 1")
    );
}

#[test]
fn captured_orders_reach_the_commander_in_chief_alone() {
    let mut table = game(
        &corps("C12"),
        &format!("commander: Wellington, {}", mina("C6, commander: Mina")),
    );
    let orders = [
        ("french", "I Corps: march to Soria"),
        ("Mina", "Mina: intercept"),
    ];
    table.play(&Inputs::new(&orders).dice("messenger Mina: 6"));
    let is_told = |reader| table.dispatch(reader)["captured_orders"] != serde_json::json!([]);
    assert_eq!(
        ["Wellington", "Mina", "french"].map(is_told),
        [true, false, false]
    );
    assert_says(table.text("Mina"), "captured a messenger");
}

#[test]
fn captured_orders_carry_nothing_else_of_the_mail_they_came_in() {
    let captured = |mail: &str| {
        let game = Folder::new(&scenario(&corps("C12"), &mina("C6")));
        game.galloper(&[
            "submit",
            "--as",
            "french",
            &game.scratch("orders.eml", mail),
        ])
        .exits(0);
        game.submit("allied", "Mina: intercept").exits(0);
        game.write("referee/001/dice.yaml", "messenger Mina: 6");
        game.run(&[]).exits(0);
        [
            game.read("reports/001/allied.txt"),
            game.read("reports/001/allied.json"),
        ]
    };
    let head = "From: Jean <jean@example.org>\r\nTo: referee@example.org\r\nMessage-ID: <1@example.org>\r\n";
    let plain = captured(&format!(
        "{head}Subject: orders\r\n\r\nI Corps: march to Soria\r\n"
    ));
    let chatty = captured(&format!(
        "{head}Subject: Re: the password is swordfish\r\n\r\nHi Paul,\r\n\r\ni corps - please HURRY on to SORIA\r\n\
         Note: I plan a feint.\r\n\r\nCheers,\r\nJean\r\n"
    ));
    assert_says(&plain[0], "I Corps: March to Soria (C20).");
    assert_eq!(plain, chatty);
}

#[test]
fn a_corps_does_not_see_the_shaken_band_that_gives_way_to_it() {
    let dispatch = |at: &str| {
        let mut table = game(&corps("C3"), &mina(&format!("{at}, morale: rout")));
        table.play(&day("I Corps: march to C6", ""));
        table.dispatch("french")
    };
    assert_eq!(dispatch("C5"), dispatch("G20"));
}

#[test]
fn a_routed_brigades_name_does_not_depend_on_a_fellow_commanders_forces() {
    let played = |fellow: &str| {
        let army = format!(
            "corps: {{I Corps: {{at: C3, brigades: [{{name: Guard}}, {{name: Line}}]}}, \
             {fellow}: {{at: C18, commander: Soult, brigades: [{{name: Foot}}]}}}}"
        );
        let mut table = Table::new(&format!(
            "knowledge: commander\n{}",
            scenario(&army, &mina("B5"))
        ));
        table.play(
            &day("I Corps: march to C6", "Mina: ambush").dice("ambush Mina: 6\nbrigade Mina: 1"),
        );
        table
    };
    let mut table = played("Guard");
    assert_eq!(
        table.dispatch("french"),
        played("Reserve").dispatch("french")
    );
    table.play(&Inputs::new(&[
        ("french", "Guard: march to C1"),
        ("Soult", "Guard: march to C20"),
    ]));
    assert_eq!(french(&table, "corps", "Guard")["at"], "C1");
    assert_eq!(table.dispatch("Soult")["corps"][0]["at"], "C20");
}
