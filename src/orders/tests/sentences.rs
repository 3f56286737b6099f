//! Orders as players write them before they have seen the grammar.

use super::*;

const BOTH: &str = "Bleu: Loot. | Blanc: Hold.";

#[test]
fn a_plain_sentence_that_starts_with_a_force_is_an_order() {
    for text in [
        "Bleu should loot. Blanc will hold.",
        "Hi Paul,\nBleu loots\nBlanc stays where it is",
        "Bleu to loot, Blanc to hold",
        "Bleu, loot; Blanc, wait for further orders",
        "Have Bleu loot. I want Blanc to hold.",
        "Bleu = loot\nTell Blanc to hold\nIs that right?",
        "Bleu detachment: loot :)\nCheers\nPS Blanc: hold ;-)",
        "No change except Bleu: loot\nOh and Blanc: hold",
    ] {
        reads(&[(text, BOTH)]);
    }
    reads(&[(
        "Bleu: loot. Everyone else stays where they are",
        "Bleu: Loot. | Blanc: Hold. | 9e Léger: Hold.",
    )]);
}

#[test]
fn a_sentence_that_could_be_a_remark_is_queried() {
    reads(&[
        ("Bleu should loot?", "Bleu?"),
        ("Bleu will deliver tomorrow", "Bleu?"),
        ("Bleu: hold\nBleu should loot", "Bleu: Hold. | Bleu?"),
        ("I do not believe that\nBleu should loot", "Bleu?"),
        ("Message to Ney: All is well.\nBleu marches to X", "Bleu?"),
        ("- [Bleu] Loot.", "Bleu?"),
        ("Everyone hold?", "?"),
        ("Bleu: if gunfire, hold and Blanc fall back to X", "Bleu?"),
    ]);
}

#[test]
fn an_order_that_is_only_hinted_at_is_queried() {
    reads(&[
        (
            "Bleu: loot\nOh and the same for Blanc",
            "Bleu: Loot. | Blanc?",
        ),
        (
            "Bleu: loot\nCancel my orders for Blanc",
            "Bleu: Loot. | Blanc?",
        ),
        ("Send Bleu to the mill. Blanc: hold", "Blanc: Hold. | Bleu?"),
    ]);
}

#[test]
fn an_order_is_not_obeyed_without_its_afterthought() {
    reads(&[
        ("Bleu: loot.\nActually, scratch that.", "Bleu?"),
        ("Bleu: loot.\n\nThey should scarper if they must.", "Bleu?"),
        ("Bleu: loot.\nActually, I am away next week.", "Bleu: Loot."),
    ]);
}

#[test]
fn a_reversed_condition_reads_back_in_plain_words() {
    let test = Test::Is("the enemy is seen").negated();
    assert_eq!(
        test.describe(&mut |said| said.to_string()),
        "the enemy is not seen"
    );
}

#[test]
fn a_place_with_no_verb_is_offered_one() {
    let reading = mail("Bleu: march to X, then Hopeton");
    assert!(reading.queries[0].mend.ends_with("\"march to Hopeton\""));
}
