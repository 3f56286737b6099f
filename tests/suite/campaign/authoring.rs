//! Scenarios, templates and schemas of the referee's own.

use galloper::bundle;

use super::{TWO_FARMS, ordered, quick, self_playing, systems};
use crate::kit::{Folder, bundled};

#[test]
fn an_exported_scenario_checks_and_is_drawn() {
    for system in systems() {
        let desk = Folder::empty();
        desk.galloper(&["export", "scenario", system, "--out", "mine.yaml"])
            .exits(0);
        desk.galloper(&["export", "scenario", system, "--out", "mine.yaml"])
            .exits(1);
        desk.galloper(&["check", "mine.yaml"])
            .exits(0)
            .omits("warning");
        assert!(
            std::fs::read(desk.root.path().join("mine-check.png"))
                .unwrap()
                .starts_with(b"\x89PNG")
        );
    }
}

#[test]
fn the_exported_tables_pasted_into_a_scenario_change_nothing() {
    for system in systems() {
        let tables = Folder::empty()
            .galloper(&["export", "tables", system])
            .exits(0)
            .stdout;
        assert!(tables.contains(':'), "{system}");
        let scenario = bundled(system);
        let [plain, pasted] =
            [scenario.to_owned(), format!("{scenario}\n{tables}")].map(|scenario| {
                crate::kit::Table::new(&scenario)
                    .game
                    .save_setting()
                    .unwrap()
            });
        assert_eq!(plain, pasted, "{system}");
    }
}

#[test]
fn check_reports_every_error_with_its_line() {
    let desk = Folder::empty();
    let scenario = TWO_FARMS
        .replace("at: C3", "at: Z99")
        .replace("A6 I6", "A6 Q6")
        .replace("X: A6", "X: A60");
    desk.galloper(&["check", &desk.scratch("bad.yaml", scenario)])
        .exits(1)
        .says("bad.yaml, line 15")
        .says("bad.yaml, line 19")
        .says("bad.yaml, line 24");
    desk.galloper(&[
        "check",
        &desk.scratch("typo.yaml", TWO_FARMS.replace("name: Two", "nmae: Two")),
    ])
    .exits(1)
    .says("did you mean `name`");
}

#[test]
fn schemas_describe_the_files_that_people_write() {
    let desk = Folder::empty();
    desk.galloper(&["export", "schemas", "--out", desk.dir.to_str().unwrap()])
        .exits(0);
    for system in systems() {
        assert!(
            desk.json(&format!("{system}-scenario.schema.json"))["properties"]["knowledge"]
                .is_object()
        );
        assert!(
            desk.json(&format!("{system}-rulings.schema.json"))["properties"]["remove"].is_object()
        );
    }
    assert!(desk.json("orders.schema.json")["properties"]["orders"].is_object());
    assert!(desk.json("game.schema.json")["properties"]["players"].is_object());
}

#[test]
fn an_editor_finds_no_fault_with_the_files_that_ship() {
    let desk = Folder::empty();
    desk.galloper(&["export", "schemas", "--out", desk.dir.to_str().unwrap()])
        .exits(0);
    let fault = |name: &str, text: &str| {
        let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
        let schema = desk.json(&format!("{name}.schema.json"));
        compiler.add_resource("urn:file", schema).unwrap();
        let schema = compiler.compile("urn:file", &mut schemas).unwrap();
        let file: serde_json::Value = serde_yaml::from_str(text).unwrap();
        let refusal = schemas.validate(&file, schema).err();
        refusal
            .filter(|_| !file.is_null())
            .map(|error| format!("{name}: {error:#}"))
    };
    let mut faults = Vec::new();
    for system in systems() {
        let (scenario, tables) = (bundled(system), bundle::tables(system).unwrap());
        faults.extend(fault(
            &format!("{system}-scenario"),
            &format!("{scenario}\n{tables}"),
        ));
        for (path, text) in (1..)
            .map_while(|turn| bundle::sample_turn(system, turn))
            .flatten()
        {
            faults.extend(match path {
                "referee/rulings.yaml" => fault(&format!("{system}-rulings"), text),
                _ if path.ends_with(".yaml") && !path.contains('/') => fault("orders", text),
                _ => None,
            });
        }
    }
    faults.extend(fault("game", &ordered().read("game.yaml")));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(
        fault(
            "chosen-men-scenario",
            &TWO_FARMS.replace("days: 2", "days: two")
        )
        .is_some()
    );
}

#[test]
fn a_template_is_overridden_file_by_file() {
    let game = ordered();
    game.write(
        "templates/chosen-men/dispatch.txt.hbs",
        "\u{feff}Loot so far: {{delivered}} <&>\r\n",
    );
    game.run(&[]).exits(0);
    let dispatch = game.read("reports/001/french.txt");
    assert!(
        dispatch.starts_with("Two Farms: Day 1") && dispatch.contains("\nLoot so far: 3 <&>\n"),
        "{dispatch}"
    );
}

#[test]
fn a_broken_template_names_its_file_and_line_and_loses_no_turn() {
    for system in systems() {
        let game = self_playing(system);
        let path = format!("templates/{system}/dispatch.txt.hbs");
        for (template, line) in [
            ("fine\n{{nonesuch}}\n".to_owned(), ", line 2"),
            ("\n\n{{#if}\n".to_owned(), ", line 3"),
            (format!("{{{{> {system}/dispatch.txt}}}}"), ""),
        ] {
            game.write(&path, template);
            let before = game.files("");
            game.run(&["--auto"])
                .exits(1)
                .says(&format!("{path}{line}"));
            assert_eq!(game.files(""), before);
        }
        std::fs::remove_file(game.dir.join(path)).unwrap();
        game.run(&["--auto"]).exits(0);
    }
}

#[test]
fn exported_templates_change_nothing_and_a_misnamed_one_is_refused() {
    let (game, plain) = (ordered(), ordered());
    game.galloper(&["export", "templates"]).exits(0);
    game.run(&[]).exits(0);
    plain.run(&[]).exits(0);
    assert_eq!(game.files("reports"), plain.files("reports"));
    game.write("templates/chosen-men/dispach.txt.hbs", "x");
    game.run(&["--force"])
        .exits(1)
        .says("chosen-men/dispatch.txt.hbs");
}

#[test]
fn no_name_in_a_scenario_writes_outside_the_game() {
    let game = quick(
        &TWO_FARMS
            .replace(
                "      Blanc:\n",
                "      Blanc:\n        commander: \"../../Con: <b>?\"\n",
            )
            .replace("      Rouge:\n", "      Rouge:\n        commander: NUL\n"),
    );
    let files: Vec<String> = game
        .files("reports")
        .into_keys()
        .filter(|path| path.ends_with(".txt"))
        .collect();
    assert_eq!(
        files,
        ["_nul", "british", "con-b", "french"].map(|stem| format!("reports/000/{stem}.txt"))
    );
    assert_eq!(std::fs::read_dir(game.root.path()).unwrap().count(), 2);
}
