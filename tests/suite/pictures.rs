//! Maps, pages and the replay, through the real binary.

use std::fs;

use galloper::chart::{Allegiance, Arm, Cell, Chart, Counter, Grid, Shape, Terrain};
use galloper::report::replay::{self, Turn, View};
use mail_parser::{MessageParser, MimeHeaders};
use serde_json::Value;

use crate::kit::{Folder, Outcome, galloper};

const AWKWARD: &str = "King's <i>Own</i> {{turn}}";

/// One French detachment, and one British that it cannot see.
fn far_apart(french: &str, more: &str) -> String {
    let map = format!("  {}\n", ".".repeat(30)).repeat(4);
    let units = "units: [{name: Foot, arm: infantry, men: 10}]";
    format!(
        "system: chosen-men\nname: Far Apart\ndays: 2\n{more}\nmap: |\n{map}sides:
  french: {{entries: {{X: A1}}, detachments: {{\"{french}\": {{at: B2, {units}}}}}}}
  british: {{entries: {{Y: D30}}, detachments: {{Lurker: {{at: C29, {units}}}}}}}\n"
    )
}

fn bytes(game: &Folder, path: &str) -> Vec<u8> {
    fs::read(game.dir.join(path)).unwrap()
}

fn replay_of(game: &Folder, arguments: &[&str]) -> String {
    let out = game.scratch("replay.html", "");
    game.galloper(&[&["replay", "--out", &out], arguments].concat())
        .exits(0);
    fs::read_to_string(out).unwrap()
}

/// The data in a replay, cut out where a browser would cut it.
fn reel(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script").unwrap().0).unwrap()
}

fn whole(reel: &Value, numbers: &Value) -> String {
    let piece = |number: &Value| {
        reel["pieces"][number.as_u64().unwrap() as usize]
            .as_str()
            .unwrap()
    };
    numbers.as_array().unwrap().iter().map(piece).collect()
}

/// The names of a page's elements, and its text as a browser shows it.
fn parsed(page: &str) -> (Vec<String>, String) {
    let (mut tags, mut text) = (Vec::new(), String::new());
    for token in html5gum::Tokenizer::new(page).flatten() {
        match token {
            html5gum::Token::StartTag(tag) => {
                tags.push(String::from_utf8_lossy(&tag.name).into_owned())
            }
            html5gum::Token::String(words) => text += &String::from_utf8_lossy(&words),
            _ => {}
        }
    }
    (tags, text)
}

#[test]
fn an_awkward_name_arrives_as_typed_in_text_page_picture_and_replay() {
    let game = Folder::new(&far_apart(AWKWARD, ""));
    game.galloper(&["run", "--force"]).exits(0);
    assert!(game.read("reports/001/french.txt").contains(AWKWARD));
    for page in ["reports/001/french.html", "referee/001/report.html"] {
        assert!(parsed(&game.read(page)).1.contains(AWKWARD), "{page}");
    }
    let reel = reel(&replay_of(&game, &["--as", "french"]));
    let turn = &reel["views"][0]["turns"][1];
    assert!(whole(&reel, &turn["text"]).contains(AWKWARD));
    assert!(
        parsed(&whole(&reel, &turn["frames"][0]))
            .1
            .contains(AWKWARD)
    );
}

#[test]
fn a_commanders_replay_holds_nothing_that_he_did_not_know() {
    let replays = ["Lurker: march to A25", "Lurker: hold"].map(|orders| {
        let game = Folder::new(&far_apart("Bleu", ""));
        game.submit("british", orders).exits(0);
        game.run(&["--force"]).exits(0);
        (replay_of(&game, &["--as", "french"]), replay_of(&game, &[]))
    });
    let [(his, truth), (his_twin, truths_twin)] = replays;
    assert!(his == his_twin && !his.contains("Lurker"));
    assert!(truth != truths_twin && truth.contains("Lurker"));
}

#[test]
fn every_mail_of_every_demo_is_light_and_needs_nothing_from_outside() {
    for system in ["chosen-men", "jarania", "glory", "guerrilla"] {
        let game = Folder::empty();
        Outcome::of(galloper().args(["demo", system, "--out"]).arg(&game.dir)).exits(0);
        let mut mails = game.files("reports");
        mails.retain(|path, _| path.ends_with(".eml"));
        assert!(mails.len() >= 2, "{system}");
        for (path, eml) in mails {
            assert!(
                eml.len() < 300_000,
                "{system} {path} is {} bytes",
                eml.len()
            );
            let mail = MessageParser::new().parse(&eml).unwrap();
            let page = mail.body_html(0).unwrap();
            let (tags, _) = parsed(&page);
            assert!(
                !tags
                    .iter()
                    .any(|tag| ["style", "link", "script"].contains(&&**tag)),
                "{system} {path}"
            );
            assert!(!page.contains("http"), "{system} {path}");
            let map = mail
                .parts
                .iter()
                .find(|part| part.content_id() == Some("map"));
            assert_eq!(map.is_some(), page.contains("cid:map"), "{system} {path}");
            assert!(map.is_none_or(|map| map.contents().starts_with(b"\x89PNG")));
        }
    }
}

#[test]
fn the_pictures_in_the_docs_are_those_that_the_demos_draw() {
    for (system, map) in [("chosen-men", "001/french"), ("jarania", "008/british")] {
        let demo = Folder::empty();
        demo.galloper(&["demo", system, "--out", ".", "--formats", "png"])
            .exits(0);
        let drawn = bytes(&demo, &format!("reports/{map}.png"));
        let kept = format!("{}/docs/images/{system}.png", env!("CARGO_MANIFEST_DIR"));
        if std::env::var("UPDATE_REPORTS").is_ok_and(|wanted| wanted == system || wanted == "all") {
            fs::write(&kept, &drawn).unwrap();
        }
        assert!(
            fs::read(&kept).unwrap() == drawn,
            "docs/images/{system}.png is stale; UPDATE_REPORTS={system} rewrites it"
        );
    }
}

#[test]
fn a_page_says_whatever_the_text_says_round_the_systems_own_part() {
    let game = Folder::new(&far_apart("Bleu", ""));
    game.submit(
        "french",
        "Bleu: dance a jig\nNote: Away on Monday.\nMessage to british: Surrender.",
    );
    game.galloper(&["run", "--force"]).exits(0);
    let text = |path| parsed(&game.read(path)).1;
    let french = text("reports/001/french.html");
    let fingerprint = &game.json("reports/001/french.json")["fingerprints"][0]["fingerprint"];
    for words in [
        "dance a jig",
        "Your orders for day 2",
        "Bleu:",
        fingerprint.as_str().unwrap(),
    ] {
        assert!(french.contains(words), "{words}");
    }
    assert!(text("referee/001/report.html").contains("Away on Monday."));
    assert!(text("referee/001/report.html").contains("Surrender."));
}

#[test]
fn a_scan_lies_under_every_map_and_is_in_the_replay_once() {
    let folder = Folder::empty();
    let scan = Chart::new(
        "A scan",
        "",
        Grid::new(Shape::Hex, 2, 9, |_| Terrain::Trees),
    );
    let scan = folder.scratch("valley.png", scan.png(None).unwrap());
    let scanned = Folder::new(&far_apart("Bleu", &format!("scan: '{scan}'")));
    let plain = Folder::new(&far_apart("Bleu", ""));
    for map in ["reports/000/french.png", "referee/000/report.png"] {
        assert!(bytes(&scanned, map) != bytes(&plain, map), "{map}");
    }
    let page = replay_of(&scanned, &[]);
    assert_eq!(page.matches("data:image/png").count(), 1);
    assert!(page.contains("#scan"));
}

fn a_week(week: u32, text: &str) -> Turn {
    let terrain = |cell: Cell| {
        if (cell.row + cell.column).is_multiple_of(3) {
            Terrain::Trees
        } else {
            Terrain::Open
        }
    };
    let mut chart = Chart::new(
        "A Year",
        format!("Week {week}"),
        Grid::new(Shape::Square, 11, 30, terrain),
    );
    chart.counters.push(Counter::new(
        "Bleu",
        Allegiance::Own,
        Arm::Infantry,
        Cell::new(week % 11, week % 30),
    ));
    Turn {
        label: format!("Week {week}"),
        chart,
        text: text.to_owned(),
    }
}

#[test]
fn a_year_of_replay_keeps_its_ground_once() {
    let size = |weeks| {
        let turns = (0..weeks).map(|week| a_week(week, "All quiet.")).collect();
        replay::page(
            "A Year",
            &[View {
                name: "Truth".into(),
                turns,
            }],
            None,
        )
        .unwrap()
        .len()
    };
    let one_map = a_week(0, "").chart.svg(None).len();
    let each_week = (size(52) - size(1)) / 51;
    assert!(
        each_week < one_map / 5,
        "{each_week} bytes a week, for a map of {one_map}"
    );
}

#[test]
fn no_text_can_break_out_of_the_replays_data() {
    let text = "</script><!--<script>alert(1)</SCRIPT> \\</ \u{2028}";
    let page = replay::page(
        text,
        &[View {
            name: text.into(),
            turns: vec![a_week(1, text)],
        }],
        None,
    )
    .unwrap();
    assert_eq!(page.to_lowercase().matches("</script").count(), 2);
    assert!(!page.contains("<!--"));
    let reel = reel(&page);
    assert_eq!(reel["views"][0]["name"], text);
    assert_eq!(whole(&reel, &reel["views"][0]["turns"][0]["text"]), text);
}
