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
        ("Bleu: loot\nOh and the same for Blanc", "Bleu: Loot. | ?"),
        ("Bleu: loot\nCancel my orders for Blanc", "Bleu: Loot. | ?"),
        ("Send Bleu to the mill. Blanc: hold", "Blanc: Hold. | ?"),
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
    let reading = mail("Bleu: enter at X, then Hopeton");
    assert!(reading.queries[0].mend.ends_with("\"march to Hopeton\""));
}

#[test]
fn then_carries_a_journeys_verb_to_the_next_place() {
    reads(&[
        (
            "Bleu: march to X, then Hopeton",
            "Bleu: March X, then march Hopeton.",
        ),
        (
            "Bleu: go to X -> the Mill\nCheers",
            "Bleu: March X, then march Mill.",
        ),
        (
            "Bleu: loot Mill then Hopeton unless gunfire",
            "Bleu: Loot Mill, then loot Hopeton unless gunfire.",
        ),
        ("Bleu: march to X and Hopeton", "Bleu?"),
        ("Bleu: hold X, then Hopeton", "Bleu?"),
        ("Bleu: march to X, loot, then Hopeton", "Bleu?"),
    ]);
}

#[test]
fn it_and_there_stand_for_a_name_only_when_there_is_just_one() {
    reads(&[
        (
            "Bleu: if the Mill is held, loot it",
            "Bleu: If held Mill, loot Mill.",
        ),
        (
            "Bleu: if the Mill is held, march there",
            "Bleu: If held Mill, march Mill.",
        ),
        (
            "Bleu: march to Mill. If it is held, loot it",
            "Bleu: March Mill. If held Mill, loot Mill.",
        ),
        ("Bleu: if Mill is held or X is held, march there", "Bleu?"),
        ("Bleu: march there", "Bleu?"),
    ]);
}

#[test]
fn try_again_repeats_an_order_of_one_journey() {
    reads(&[
        (
            "Bleu: march to X. If gunfire, try again",
            "Bleu: March X. If gunfire, march X.",
        ),
        ("Bleu: march to X, loot. If gunfire, try again", "Bleu?"),
    ]);
}

#[test]
fn a_copy_is_of_an_order_accepted_earlier_in_the_same_mail() {
    reads(&[
        (
            "Bleu: loot\nBlanc: same as Bleu",
            "Bleu: Loot. | Blanc: Loot.",
        ),
        ("Bleu: loot\nBlanc: ditto", "Bleu: Loot. | Blanc: Loot."),
        ("Bleu: loot\nBlanc: same", "Bleu: Loot. | Blanc?"),
        ("Bleu: lot\nBlanc: same as Bleu", "Bleu? | Blanc?"),
        ("Blanc: same as Bleu\nBleu: loot", "Bleu: Loot. | Blanc?"),
        (
            "Bleu: loot\nMission: same as Bleu",
            "Bleu: Loot. | Mission?",
        ),
    ]);
}

#[test]
fn a_file_may_leave_forces_out_of_all_and_copy_an_order() {
    let file = OrderFile::parse("orders:\n  Bleu: loot\n  All except Blanc: same as Bleu").unwrap();
    assert_eq!(
        gist(&Toy::new().read(Source::File(&file))),
        "Bleu: Loot. | 9e Léger: Loot."
    );
}

#[test]
fn a_message_ends_where_he_turns_to_somebody_else() {
    for aside in [
        "Paul - that is a bluff, I am going for Hopeton",
        "Paul, that is a bluff about Hopeton",
        "Hi Paul, ignore that about Hopeton",
        "PS that is a bluff about Hopeton",
        "Ref: a bluff, and Hopeton is next",
        "Bleu to Hopeton",
        "Bleu will sneak round to Hopeton",
    ] {
        let reading = mail(&format!("Message to Ney: Surrender!\n\n{aside}"));
        assert_eq!(reading.messages[0].text, "Surrender!", "{aside}");
        assert!(format!("{reading:?}").contains("Hopeton"), "{aside}");
    }
    let reading = mail("Message to Ney: Surrender!\n\nNey, be wise.\n\nAlso, it may rain.");
    assert!(reading.messages[0].text.ends_with("may rain."));
}

#[test]
fn a_later_clause_that_is_to_come_first_is_queried() {
    reads(&[
        ("Bleu: march to X, but first loot Mill", "Bleu?"),
        ("Bleu: loot Hopeton. Loot Mill first", "Bleu?"),
        (
            "Bleu: first loot Mill, then hold",
            "Bleu: Loot Mill, then hold.",
        ),
        (
            "Bleu: enter at X. First loot Mill",
            "Bleu: Enter X, then loot Mill.",
        ),
    ]);
}

#[test]
fn a_line_about_one_of_his_forces_does_not_pass_for_talk() {
    reads(&[
        ("Bleu up the road to Hopeton and sort them out.", "Bleu?"),
        ("Bleu: loot\nHe should avoid battle", "Bleu?"),
        ("Bleu: loot\nThey are not to fight", "Bleu?"),
        (
            "Bleu: loot\nPS Bleu should loot Mill too",
            "Bleu: Loot. | Bleu?",
        ),
    ]);
}
