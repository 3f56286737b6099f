//! The order language, through the real binary.

use galloper::orders::{OrderFile, Query, Reading, Source};

use crate::kit::{Folder, Inputs, Table, bundled};

const TWO_FARMS: &str = include_str!("../cases/two-farms.yaml");
const PLAYERS_PAGE: &str = include_str!("../../docs/players.md");
const FILE: &str = "orders/001/french.yaml";

fn dispatch_after(orders: &str) -> String {
    let game = Folder::new(TWO_FARMS);
    game.submit("french", orders).exits(0);
    game.run(&["--force", "--auto"]).exits(0);
    game.read("reports/001/french.json")
}

#[test]
fn prose_and_pasted_yaml_give_the_same_turn() {
    let yaml = "commander: french\norders:\n  Bleu: enter at X; march to Hopeton; loot\n  \
                Blanc:\n    - enter at Y on turn 3\n    - march: C12\n";
    let prose = "Hi Paul,\n\nBLEU – Enter at x, head for\n\nhopeton and loot it. Blanc: enter at Y on turn\n\
                 three then go to c12\n\nCheers\nPierre\n";
    assert_eq!(dispatch_after(prose), dispatch_after(yaml));
    assert_ne!(dispatch_after(prose), dispatch_after("No change"));
}

#[test]
fn a_query_holds_the_turn_until_it_is_corrected() {
    let game = Folder::new(TWO_FARMS);
    game.submit("british", "No change").exits(0);
    game.submit(
        "french",
        "Bleu: enter at X; march to Hopetn\nBlanc: enter at Y\nLovely weather",
    )
    .exits(1)
    .says("\"Hopeton\"?")
    .says("Lovely weather");
    game.run(&[]).exits(3);
    game.submit("french", "Bleu: enter at X; march to Hopeton")
        .exits(0);
    assert!(game.read(FILE).contains("Blanc: enter at Y"));
    game.run(&[]).exits(0);
}

#[test]
fn an_enemys_name_is_never_suggested() {
    let game = Folder::new(TWO_FARMS);
    game.submit("french", "Lino: hold\nBleu: enter at X; follow Lino")
        .exits(1)
        .omits("Lion");
}

#[test]
fn every_example_on_the_players_page_is_accepted() {
    let game = Folder::new(TWO_FARMS);
    let blocks: Vec<_> = PLAYERS_PAGE.split("```").skip(1).step_by(2).collect();
    assert_eq!(blocks.len(), 2);
    for block in blocks {
        let (_language, orders) = block.split_once('\n').unwrap();
        game.submit("french", orders).exits(0);
    }
    let (headings, conditions) = PLAYERS_PAGE.split_once("## Conditions").unwrap();
    for (table, opening) in [(headings, ""), (conditions, "Bleu: enter at X; ")] {
        let rows = table
            .lines()
            .filter_map(|row| row.strip_prefix("| `")?.split_once('`'));
        for (example, _) in rows {
            // A copy needs an order above it.
            let model = if example.contains("same as") {
                "Bleu: hold\n"
            } else {
                opening
            };
            let orders = format!("{model}{}", example.replace("NAME", "british"));
            game.submit("french", &orders).exits(0);
        }
    }
}

#[test]
fn a_bare_order_goes_to_the_warband_and_a_list_to_the_mission() {
    let game = Folder::new("glory");
    game.submit(
        "native",
        "Hi Paul\nThanks for the report. We will attack the fort this week.",
    )
    .exits(0);
    assert!(
        game.read("orders/001/native.yaml")
            .contains("Warband: We will attack the fort")
    );
    game.submit(
        "garrison",
        "Mission: 30 men under Lt. Harcourt (take the gun)",
    )
    .exits(0)
    .says("Lt Harcourt, 30 men and the gun");
}

fn glory_orders(commander: &str, mail: &str) -> Reading<()> {
    let table = Table::new(bundled("glory"));
    let source = Source::Text(mail);
    let reading = table.game.read(table.id(commander), source);
    assert_eq!(reading.queries, []);
    reading
}

#[test]
fn a_signature_in_character_sends_nobody_on_the_mission() {
    let reading = glory_orders("garrison", "Mission: Harcourt, 20 men\n\nCapt Ashworth");
    assert!(!reading.orders[0].text.contains("Ashworth"));
    assert_eq!(reading.unread, ["Capt Ashworth"]);
}

#[test]
fn a_warbands_answers_on_two_lines_both_stand() {
    let mail = "Warband: attack the convoy if escort under 25\nWarband: ambush the patrol in 4";
    let text = &glory_orders("native", mail).orders[0].text;
    assert!(
        text.contains("convoy") && text.contains("patrol in 4"),
        "{text}"
    );
}

#[test]
fn same_and_not_applicable_are_no_change() {
    let reading = glory_orders("garrison", "Patrols: same\nTrap: n/a");
    assert_eq!(reading.unchanged, ["Patrols", "Trap"]);
}

/// Each case in the file is a mail in loose prose. After it comes either `=` and plain orders that
/// mean the same, or `?` and some words of its query. `@` names the commander of the cases below.
fn loose_orders(system: &str, cases: &str) {
    let table = Table::new(bundled(system));
    let cases = cases.replace('\r', "");
    let (mut commander, mut faults) = ("", Vec::new());
    for case in cases.trim_end().split("\n\n") {
        if let Some(name) = case.strip_prefix('@') {
            commander = name;
        } else if let Some((mail, plain)) = case.split_once("\n= ") {
            let [loose, plain] = [mail, plain].map(|text| {
                // What is obeyed is the file that `submit` makes of it.
                let mut file = OrderFile::default();
                file.amend(&table.game.read(table.id(commander), Source::Text(text)));
                let read_back = table
                    .game
                    .read_back(table.id(commander), Source::File(&file));
                (table.queries(commander, text), serde_json::json!(read_back))
            });
            if loose != plain || !loose.0.is_empty() {
                faults.push(format!("{case}\n  gave {loose:?}\n  not  {plain:?}"));
            }
        } else {
            let (mail, words) = case.split_once("\n? ").unwrap();
            let queries = table.queries(commander, mail);
            let says = |query: &Query| query.cause.contains(words) || query.mend.contains(words);
            if !queries.iter().any(says) {
                faults.push(format!("{case}\n  gave {queries:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn loose_orders_in_chosen_men_are_obeyed_as_meant_or_queried() {
    loose_orders("chosen-men", include_str!("../cases/loose/chosen-men.txt"));
}

#[test]
fn loose_orders_in_guerrilla_are_obeyed_as_meant_or_queried() {
    loose_orders("guerrilla", include_str!("../cases/loose/guerrilla.txt"));
}

#[test]
fn loose_orders_in_jarania_are_obeyed_as_meant_or_queried() {
    loose_orders("jarania", include_str!("../cases/loose/jarania.txt"));
}

#[test]
fn loose_orders_in_glory_are_obeyed_as_meant_or_queried() {
    loose_orders("glory", include_str!("../cases/loose/glory.txt"));
}

#[test]
fn a_rule_about_cavalry_fires_for_cavalry_alone() {
    let falls_back = |arm: &str| {
        let rifles = "95th Rifles, arm: infantry";
        let mut table = Table::new(&TWO_FARMS.replace(rifles, &format!("Picket, arm: {arm}")));
        let french = "Bleu: enter at X, march to G6. If you see cavalry, fall back to A1";
        let british = "Lion: enter at B";
        table.play(&Inputs::new(&[("french", french), ("british", british)]));
        table.dispatch("french")["detachments"]
            .as_array()
            .unwrap()
            .iter()
            .any(|own| own["at"] == "A1")
    };
    assert!(falls_back("cavalry") && !falls_back("infantry"));
}

#[test]
fn a_train_ordered_in_a_paragraph_of_its_own_is_not_left_to_the_corps_above() {
    let mail = "III Corps: attack Valladolid\n\nSend 4 days supply from Burgos to I Corps";
    let queries = Table::new(bundled("guerrilla")).queries("french", mail);
    assert!(queries[0].mend.contains("heading of its own"));
}

#[test]
fn the_query_of_an_order_with_no_heading_lapses_at_his_next_mail() {
    let game = Folder::new("glory");
    game.submit("garrison", "Send Lt Harcourt with 40 men on the escort")
        .exits(1);
    game.submit("garrison", "Mission: Harcourt, 40 men")
        .exits(0)
        .omits("queried");
}
