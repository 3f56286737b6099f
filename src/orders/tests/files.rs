//! Order files, and how later submissions amend them.

use super::*;

fn filed(yaml: &str) -> Reading<Words> {
    Toy::new().read(Source::File(&OrderFile::parse(yaml).unwrap()))
}

/// What stands after these mails, with the file saved and loaded between them.
fn after(mails: &[&str]) -> Reading<Words> {
    let mut yaml = String::new();
    for text in mails {
        let mut file = OrderFile::parse(&yaml).unwrap();
        file.amend(&mail(text).untyped());
        yaml = file.to_yaml("french", 1);
    }
    filed(&yaml)
}

#[test]
fn nothing_in_a_file_passes_for_talk() {
    let reading = filed(
        "orders:\n  Bleu: |\n    loot\n    Cheers\n  Weather: fine\n  blanc: {march: X, loot: }\n",
    );
    assert_eq!(gist(&reading), "Blanc: March X, then loot. | Bleu? | ?");
    assert_eq!(
        reading.queries.iter().map(|query| query.line).collect_vec(),
        [Some(2), Some(5)]
    );
}

#[test]
fn a_file_may_say_no_change_or_list_its_orders() {
    assert!(filed("orders: Same as last time.").no_change);
    assert_eq!(
        gist(&filed("orders:\n- Bleu: loot\n- Blanc - hold")),
        "Bleu: Loot. | Blanc: Hold."
    );
    assert_eq!(filed("Message to ney: hello").messages[0].to, "Ney");
    assert!(filed("orders:\n  Bleu:\nnote:\n").is_empty());
}

#[test]
fn all_of_a_files_faults_come_at_once() {
    let problems =
        OrderFile::parse("turn: one\nnoet: hi\norders:\n  Bleu: loot\n  BLEU: hold\n").unwrap_err();
    assert_eq!(
        problems.iter().map(|problem| problem.line).collect_vec(),
        [Some(1), Some(2), Some(5)]
    );
}

#[test]
fn a_file_over_the_limit_is_refused() {
    assert!(OrderFile::parse(&format!("note: {}", "x".repeat(OrderFile::MAX_BYTES))).is_err());
}

#[test]
fn a_later_submission_replaces_orders_force_by_force() {
    assert_eq!(
        gist(&after(&["Bleu: hold\nBlanc: hold", "bleu: loot"])),
        "Bleu: Loot. | Blanc: Hold."
    );
}

#[test]
fn a_queried_force_keeps_its_order_and_its_query_until_corrected() {
    assert_eq!(
        gist(&after(&["Bleu: hold", "Bleu: dance", "Blanc: hold"])),
        "Bleu: Hold. | Blanc: Hold. | Bleu?"
    );
    assert_eq!(gist(&after(&["Bleu: dance", "Bleu: loot"])), "Bleu: Loot.");
    assert_eq!(
        gist(&after(&["Bleu: dance\nBlanc: dance", "Bleu: no change"])),
        "Blanc?"
    );
    assert_eq!(
        gist(&after(&["Bleu: hold", "Bleu: dance", "No change"])),
        "Bleu: Hold."
    );
}

#[test]
fn an_unknown_heading_is_queried_until_the_next_submission() {
    assert_eq!(gist(&after(&["Blue: hold"])), "?");
    assert_eq!(gist(&after(&["Blue: hold", "Blanc: hold"])), "Blanc: Hold.");
}

#[test]
fn notes_and_messages_are_added_once() {
    let text = "Note: away\nMessage to Ney: come";
    let reading = after(&[text, text, "Message to Ney: now"]);
    assert_eq!((reading.notes.len(), reading.messages.len()), (1, 2));
}
