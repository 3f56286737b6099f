//! The examples in the README and the docs, run as they are written.
//!
//! A `yaml` block that starts with `system:` is a scenario. A `text orders COMMANDER` block is
//! his first orders in the page's first scenario or, with `bundled` after it, in the bundled one.

use std::fs;
use std::path::{Path, PathBuf};

use galloper::orders::Source;

use crate::kit::{Folder, Outcome, Table, bundled};

struct Block {
    fence: Vec<String>,
    text: String,
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(root().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([root().join("README.md")])
        .collect()
}

fn read(page: &Path) -> String {
    fs::read_to_string(page).unwrap().replace('\r', "")
}

fn blocks(page: &Path) -> Vec<Block> {
    let block = |fenced: &str| {
        let (fence, text) = fenced.split_once('\n').unwrap();
        Block {
            fence: fence.split_whitespace().map(str::to_owned).collect(),
            text: format!("{text}\n"),
        }
    };
    read(page)
        .split("\n```")
        .skip(1)
        .step_by(2)
        .map(block)
        .collect()
}

fn scenarios(page: &Path) -> Vec<String> {
    let whole = blocks(page)
        .into_iter()
        .filter(|block| block.fence == ["yaml"] && block.text.starts_with("system:"));
    whole.map(|block| block.text).collect()
}

#[test]
fn every_example_scenario_plays_a_turn() {
    let all: Vec<String> = pages().iter().flat_map(|page| scenarios(page)).collect();
    assert!(all.len() >= galloper::systems::REGISTRY.len());
    for scenario in all {
        Table::new(&scenario).play_built_in();
    }
}

#[test]
fn every_example_order_is_understood() {
    for system in galloper::systems::REGISTRY.iter() {
        let page = root().join(format!("docs/{}.md", system.name));
        let examples: Vec<Block> = blocks(&page)
            .into_iter()
            .filter(|block| block.fence.get(1).is_some_and(|word| word == "orders"))
            .collect();
        assert!(!examples.is_empty(), "{} shows no orders", page.display());
        for Block { fence, text } in examples {
            let (table, commander) = match &fence[2..] {
                [commander @ .., last] if last == "bundled" => {
                    (Table::new(bundled(system.name)), commander)
                }
                commander => (Table::new(&scenarios(&page)[0]), commander),
            };
            let reading = table
                .game
                .read(table.id(&commander.join(" ")), Source::Text(&text));
            assert!(
                !reading.orders.is_empty()
                    && reading.queries.is_empty()
                    && reading.unread.is_empty(),
                "{text}\n{reading:#?}"
            );
        }
    }
}

/// Runs a page's first block of commands, with its first scenario saved as `ford.yaml`.
#[cfg(unix)]
fn follow(page: &str) -> Outcome {
    let (page, desk) = (root().join(page), Folder::empty());
    scenarios(&page)
        .first()
        .map(|scenario| desk.scratch("ford.yaml", scenario));
    let commands = blocks(&page)
        .into_iter()
        .find(|block| block.fence == ["sh"] && block.text.contains("galloper new"))
        .unwrap()
        .text;
    let bin = Path::new(env!("CARGO_BIN_EXE_galloper")).parent().unwrap();
    let path = format!("{}:{}", bin.display(), std::env::var("PATH").unwrap());
    let mut shell = std::process::Command::new("sh");
    Outcome::of(
        shell
            .args(["-ec", &commands])
            .env("PATH", path)
            .current_dir(desk.root.path()),
    )
    .exits(0)
}

#[test]
#[cfg(unix)]
fn the_guides_lead_to_a_dispatch() {
    follow("docs/scenarios.md")
        .says("The Ford: Day 1")
        .omits("warning");
    follow("docs/referee.md").says("Day 1 is played");
    follow("README.md").says("Day 1 is played");
}

#[test]
fn the_readme_quotes_a_real_dispatch() {
    let excerpt = blocks(&root().join("README.md"))
        .into_iter()
        .find(|block| block.fence == ["text", "dispatch"])
        .unwrap();
    let dispatch = read(&root().join("reports/chosen-men/001/french.txt"))
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    for line in excerpt.text.lines().filter(|line| line.trim() != "...") {
        assert!(
            dispatch.contains(&line.split_whitespace().collect::<Vec<_>>().join(" ")),
            "{line}"
        );
    }
}

#[test]
fn every_link_leads_to_a_file() {
    for page in pages() {
        let text = read(&page);
        for link in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|link| !link.contains("://"))
        {
            assert!(
                page.parent().unwrap().join(link).exists(),
                "{link} in {}",
                page.display()
            );
        }
    }
}
