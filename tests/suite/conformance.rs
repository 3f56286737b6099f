//! What every registered system must do, whatever its rules.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use galloper::engine::{RealDice, Rulings};
use galloper::input::fold;
use galloper::report::Format;
use galloper::systems::REGISTRY;
use itertools::Itertools;

use crate::kit::{Folder, Inputs, Table, bundled};

const TURNS: u32 = 8;

fn names() -> impl Iterator<Item = &'static str> {
    REGISTRY.iter().map(|system| system.name)
}

fn is_playing(table: &Table) -> bool {
    table.game.head().verdict().is_none() && table.game.head().turn < TURNS
}

fn report_text(table: &Table) -> String {
    let printed = table.press.report(&*table.game.report(), &[Format::Txt]);
    printed.unwrap().txt.unwrap()
}

fn everyone_built_in(table: &Table) -> Inputs {
    Inputs {
        built_in: table.commanders(),
        ..Inputs::default()
    }
}

#[test]
fn the_demo_gives_the_dispatches_in_reports() {
    for name in names() {
        let demo = Folder::empty();
        demo.galloper(&["demo", name, "--out", ".", "--formats", "txt,json"])
            .exits(0)
            .omits("warning");
        let mut played = demo.files("reports");
        played.retain(|path, _| path.ends_with(".txt"));
        let golden = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("reports")
            .join(name);
        if std::env::var("UPDATE_REPORTS").is_ok_and(|wanted| wanted == name || wanted == "all") {
            drop(fs::remove_dir_all(&golden));
            for (path, text) in &played {
                galloper::campaign::disk::write_loosely(
                    &golden.join(&path["reports/".len()..]),
                    text,
                )
                .unwrap();
            }
        }
        let kept = fs::read_dir(&golden)
            .unwrap()
            .flat_map(|turn| fs::read_dir(turn.unwrap().path()).unwrap())
            .count();
        assert_eq!(
            kept,
            played.len(),
            "reports/{name} is stale; UPDATE_REPORTS={name} rewrites it"
        );
        for (path, text) in played {
            let kept = fs::read_to_string(golden.join(&path["reports/".len()..]))
                .unwrap()
                .replace('\r', "");
            assert_eq!(
                kept,
                String::from_utf8(text).unwrap(),
                "{name}: {path} is stale; UPDATE_REPORTS={name} rewrites it"
            );
        }
        demo.galloper(&["verify"]).exits(0);
    }
}

#[test]
fn saving_and_loading_at_every_stop_changes_nothing() {
    for name in names() {
        let opening = Table::opening(bundled(name)).unwrap();
        for seed in ["a", "b", "c"] {
            let [mut steady, mut reloaded] = [(); 2].map(|()| Table::start(&opening, seed, ""));
            while is_playing(&steady) {
                steady.play_built_in();
                reloaded.reload();
                reloaded.begin(&everyone_built_in(&reloaded));
                while reloaded.game.head().open_battles() > 0 {
                    reloaded.reload();
                    reloaded.settle_by_dice();
                }
                reloaded.reload();
                assert_eq!(
                    steady.game.save().unwrap(),
                    reloaded.game.save().unwrap(),
                    "{name}, seed {seed}"
                );
                assert_eq!(steady.report(), reloaded.report(), "{name}, seed {seed}");
            }
        }
    }
}

#[test]
fn no_roll_is_named_twice_in_a_turn() {
    for name in names() {
        let opening = Table::opening(bundled(name)).unwrap();
        for seed in 0..10 {
            let mut table = Table::start(&opening, &seed.to_string(), "");
            while is_playing(&table) {
                table.play_built_in();
                let twice = table
                    .game
                    .record()
                    .rolls
                    .iter()
                    .map(|roll| fold(&roll.name))
                    .duplicates()
                    .collect_vec();
                assert!(twice.is_empty(), "{name}, seed {seed}: {twice:?}");
            }
        }
    }
}

#[test]
fn a_form_is_valid_with_only_holds_filled_in() {
    for name in names() {
        let (opening, mut fought) = (Table::opening(bundled(name)).unwrap(), 0);
        for seed in 0..12 {
            let mut table = Table::start(&opening, &seed.to_string(), "");
            while is_playing(&table) {
                table.begin(&everyone_built_in(&table));
                while table.game.head().open_battles() > 0 {
                    let fill = |battle: &galloper::engine::Tabled| {
                        fought += 1;
                        table
                            .press
                            .sheet(name, None, &battle.sheet, &[Format::Txt])
                            .unwrap();
                        let holds = battle
                            .form
                            .sides
                            .get(fought % 3)
                            .map_or("draw", String::as_str);
                        battle
                            .form
                            .to_yaml()
                            .replace("\nholds: ", &format!("\nholds: {holds}"))
                    };
                    let forms = table.battles().iter().map(fill).collect_vec();
                    table
                        .settle(&forms.iter().map(String::as_str).collect_vec())
                        .unwrap_or_else(|refusal| panic!("{name}: {refusal}\n{forms:?}"));
                }
            }
        }
        assert!(fought > 0, "no battles in {name}");
    }
}

#[test]
fn every_paper_renders_without_raw_data() {
    for name in names() {
        let mut table = Table::new(bundled(name));
        loop {
            let report = report_text(&table);
            table
                .press
                .templates
                .render(&format!("{name}/report.html"), &table.report())
                .unwrap();
            for text in table
                .commanders()
                .iter()
                .map(|commander| table.text(commander))
                .chain([report])
            {
                let raw = ["[object]", "Some(", "{", "null", "&#x", "&amp;", " ,"];
                let prose = text.lines().filter(|line| {
                    line.contains(char::is_lowercase) && line.split_whitespace().count() > 3
                });
                assert_eq!(
                    prose
                        .filter(|line| raw.iter().any(|raw| line.contains(raw)))
                        .collect_vec(),
                    [""; 0],
                    "{name}"
                );
            }
            if !is_playing(&table) {
                break;
            }
            table.play_built_in();
        }
    }
}

#[test]
fn text_is_the_same_from_the_whole_data_as_from_what_its_templates_mention() {
    for name in names() {
        let mut table = Table::new(bundled(name));
        while is_playing(&table) {
            table.play_built_in();
            let from_whole = |kind: &str, data: &serde_json::Value| {
                let parts = [
                    format!("shared/{kind}-head.txt"),
                    format!("{name}/{kind}.txt"),
                    format!("shared/{kind}-foot.txt"),
                ];
                parts
                    .iter()
                    .map(|part| table.press.templates.render(part, data).unwrap())
                    .join("\n")
            };
            let report = report_text(&table);
            let dispatches = table.commanders().into_iter().map(|commander| {
                (
                    table.text(&commander),
                    from_whole("dispatch", &table.dispatch(&commander)),
                )
            });
            for (text, whole) in dispatches.chain([(report, from_whole("report", &table.report()))])
            {
                assert!(
                    text.split_whitespace().eq(whole.split_whitespace()),
                    "{text}\n{whole}"
                );
            }
        }
    }
}

#[test]
fn a_pasted_dispatch_gives_no_orders() {
    for name in names() {
        let mut table = Table::new(bundled(name));
        while is_playing(&table) && table.game.head().turn < 3 {
            for commander in table.commanders() {
                let reading = table.game.read(
                    table.id(&commander),
                    galloper::orders::Source::Text(&table.text(&commander)),
                );
                assert!(
                    reading.orders.is_empty(),
                    "{name}, {commander}: {:?}",
                    reading.orders
                );
            }
            table.play_built_in();
        }
    }
}

#[test]
fn the_blank_rulings_and_dice_files_ask_for_nothing() {
    for system in REGISTRY.iter() {
        let table = Table::new(bundled(system.name));
        let blank = Rulings::parse(&system.rulings_form(), &table.game.head().roster).unwrap();
        assert!(
            blank.change_the_world_alike(&Rulings::default()),
            "{}",
            system.name
        );
        assert!(
            RealDice::parse(&system.dice_form())
                .unwrap()
                .unused(&[])
                .is_empty(),
            "{}",
            system.name
        );
    }
}

#[test]
fn a_simulation_is_the_same_at_any_thread_count() {
    for name in names() {
        let simulate = |threads: &str| {
            let mut command = crate::kit::galloper();
            command
                .args([
                    "simulate", name, "--games", "36", "--turns", "4", "--seed", "x", "--json",
                ])
                .env("RAYON_NUM_THREADS", threads);
            crate::kit::Outcome::of(&mut command).exits(0).stdout
        };
        let alone = simulate("1");
        assert_eq!(alone, simulate("3"), "{name}");
        let json: serde_json::Value = serde_json::from_str(&alone).unwrap();
        let verdicts: BTreeMap<String, u32> =
            serde_json::from_value(json["verdicts"].clone()).unwrap();
        assert_eq!(
            (json["games"].as_u64(), verdicts.values().sum()),
            (Some(36), 36),
            "{name}"
        );
    }
}
