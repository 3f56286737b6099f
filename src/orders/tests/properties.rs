//! What must hold of any order, and of any text.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const CLAUSES: &[&str] = &[
    "enter at A on turn 3",
    "march to Mill Bridge via the ford",
    "go to St. Mary's",
    "hold",
    "loot it",
    "hold Hopeton until turn 8",
    "loot the nearest farm",
    "fall back to the Rose and Crown",
    "follow Blanc",
    "patrol X and Y",
    "deliver to X",
    "don't fight",
    "loot unless gunfire",
    "head home once you have three points",
];
const LEADS: &[&str] = &[
    "",
    "",
    "",
    "if enemy seen, ",
    "if the Mill is not held then ",
];
const GAPS: &[&str] = &["; ", ". ", ", ", " and ", ", then "];
const SCRAPS: &[&str] = &[
    "Bleu",
    "Blanc",
    "Blue",
    "All",
    "Note",
    "Message to",
    "Ney",
    "Mission",
    "Lt.",
    "Harcourt",
    ":",
    ":",
    "-",
    ",",
    ".",
    ";",
    "\n",
    "\n",
    "\n",
    ">",
    "--",
    "#",
    "1",
    "30 men",
    "march",
    "to",
    "X",
    "a",
    "the",
    "loot",
    "hold",
    "if",
    "unless",
    "once",
    "not",
    "otherwise",
    "gunfire",
    "and",
    "then",
    "or",
    "no change",
    "Cheers",
    "detach Blanc as",
    "patrol",
    "turn",
    "orders",
    "commander",
    "messages",
    "é",
    "\u{200b}",
    "(",
    "\"",
    "Zebra",
    "hi",
    "it",
    "there",
    "same as",
    "except",
    "try again",
    "in case",
    "should",
];

fn orders() -> impl Strategy<Value = String> {
    let clause = (select(LEADS), select(CLAUSES), select(GAPS))
        .prop_map(|(lead, clause, gap)| [lead, clause, gap].concat());
    let order = || {
        prop::collection::vec(clause.clone(), 0..5).prop_map(|clauses| clauses.concat() + "hold")
    };
    (order(), order())
        .prop_map(|(first, second)| format!("Hello,\nBleu: {first}\n9e Léger - {second}\nRegards"))
}

/// Whole clauses and conditions in any order, with any marks between them.
fn shuffle() -> impl Strategy<Value = String> {
    let pieces = [
        "hold",
        "loot",
        "loot",
        "patrol X",
        "march to X",
        "Hopeton",
        "loot it",
        "if it is held",
        "if Mill is held",
        "try again",
        "if gunfire",
        "unless gunfire",
        "once gunfire",
        "otherwise",
        "if not",
    ];
    let marks = [
        " ", " ", ", ", ", ", " and ", " then ", "; ", "\n", ",\n", "\n- ",
    ];
    let piece = (select(pieces.to_vec()), select(marks.to_vec()))
        .prop_map(|(piece, mark)| [piece, mark].concat());
    prop::collection::vec(piece, 1..7).prop_map(|pieces| format!("Bleu: {}hold", pieces.concat()))
}

fn jumble() -> impl Strategy<Value = String> {
    prop::collection::vec(select(SCRAPS), 0..24)
        .prop_map(|scraps| format!("Bleu: {}", scraps.join(" ")))
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1813), failure_persistence: None, ..Config::default() })]

    #[test]
    fn wrapping_blank_lines_and_case_change_nothing(text in orders(), width in 20..90usize) {
        let expected = gist(&mail(&text));
        let wrapped = textwrap::fill(&text, width);
        // "once" at the start of a line leads the next clause, as it should.
        prop_assume!(!wrapped.contains("\nonce"));
        for damaged in [wrapped.replace('\n', "\r\n\r\n"), wrapped, text.to_uppercase(), text.to_lowercase()] {
            prop_assert_eq!(&gist(&mail(&damaged)), &expected, "{}", damaged);
        }
    }

    #[test]
    fn an_orders_text_reads_again_as_the_same_order(text in prop_oneof![orders(), shuffle(), jumble()]) {
        for given in mail(&text).orders {
            let again = mail(&format!("{}: {}", given.force, given.text));
            prop_assert_eq!(again.orders.first().map(|again| &again.order), Some(&given.order), "{}", given.text);
        }
    }

    #[test]
    fn no_word_is_dropped_in_silence(before in jumble(), after in jumble(), gap in select(SCRAPS)) {
        let text = format!("{before} Wombat {gap} {}", &after[6..]);
        let reading = mail(&text);
        prop_assert!(format!("{reading:?}").contains("Wombat"), "{:?}", text);
    }

    #[test]
    fn any_text_is_saved_and_loaded_unchanged(text in prop_oneof![jumble(), any::<String>()], note in "(?s).{1,40}") {
        let mut file = OrderFile::default();
        file.amend(&Reading { notes: vec![note], ..mail(&text).untyped() });
        let yaml = file.to_yaml("french", 1);
        let loaded = OrderFile::parse(&yaml).unwrap();
        prop_assert_eq!((&loaded.entries, &loaded.notes, &loaded.queried), (&file.entries, &file.notes, &file.queried));
        prop_assert_eq!(loaded.to_yaml("french", 1), yaml);
    }
}
