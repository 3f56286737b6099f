//! Headings, notes, messages and talk in a mail.

use super::*;

const BOTH: &str = "Bleu: Loot. | Blanc: Hold.";

#[test]
fn a_whole_mail_is_sorted_into_orders_note_and_talk() {
    let reading = mail(
        "Hi Paul,\n\nBleu: enter at X, march to Hopeton, loot it, then deliver to X.\n\
         Blanc - enter at Y on turn 3; march to C12. If enemy seen, fall back\nto Y.\n\
         Note: I am away next week.\n\nCheers\n",
    );
    assert_eq!(
        gist(&reading),
        "Bleu: Enter X, then march Hopeton, then loot, then deliver X. | \
         Blanc: Enter Y 3, then march C12. If seen, retire Y."
    );
    assert_eq!(reading.notes, ["I am away next week."]);
    assert_eq!(reading.unread, ["Hi Paul,", "Cheers"]);
    assert_eq!(reading.orders[1].line, Some(4));
}

#[test]
fn a_heading_starts_a_line_or_sentence() {
    for text in [
        "Bleu: loot. Blanc: hold.",
        "Hello. Bleu — loot\r\n\r\nBlanc—hold",
        "Hello, Bleu: loot Blanc: hold Regards",
        "- Bleu: loot\n- Blanc: hold",
        "1. Bleu: loot\n2. Blanc: hold",
        "*Bleu*: loot;\n**Blanc:** hold;\nCheers",
        "Bleu\n- loot\nBlanc\nhold",
        "Bleu-loot\nOrders for Blanc: hold",
        "Turn 1 orders:\nBleu: loot\nand Blanc: hold",
    ] {
        reads(&[(text, BOTH)]);
    }
    reads(&[("Bleu and Blanc: hold", "Bleu: Hold. | Blanc: Hold.")]);
}

#[test]
fn all_addresses_the_forces_that_are_not_named() {
    reads(&[
        (
            "All: hold\nBleu: loot",
            "Bleu: Loot. | Blanc: Hold. | 9e Léger: Hold.",
        ),
        (
            "Bleu: dance\nBlanc: no change\nAll: hold",
            "9e Léger: Hold. | Bleu?",
        ),
        (
            "Bleu:\nBlanc:\nAll - hold",
            "Bleu: Hold. | Blanc: Hold. | 9e Léger: Hold.",
        ),
        ("All: dance", "?"),
    ]);
}

#[test]
fn a_line_break_inside_a_clause_is_a_wrap() {
    reads(&[
        ("Bleu: march to Mill\n\nBridge", "Bleu: March Mill Bridge."),
        ("Bleu: loot\nHopeton", "Bleu: Loot Hopeton."),
        (
            "Bleu: enter at Y on turn\n3. Hold",
            "Bleu: Enter Y 3, then hold.",
        ),
        (
            "Bleu: follow\nBlanc\n- hold",
            "Bleu: Follow Blanc, then hold.",
        ),
        ("Bleu: follow\nBlanc: hold", "Blanc: Hold. | Bleu?"),
    ]);
}

#[test]
fn a_quote_sign_off_lone_name_or_signature_ends_an_order() {
    for ending in [
        ">",
        "> Blanc: hold",
        "Best wishes,",
        "Pierre Dupont",
        "-- ",
        "Sent from my phone",
    ] {
        let reading = mail(&format!("Bleu: loot\n{ending}\nmarch to X"));
        assert_eq!(gist(&reading), "Bleu: Loot.", "{ending}");
        assert_eq!(reading.unread.last().unwrap(), "march to X");
        let reading = mail(&format!("Note: away\nnext week\n{ending}\nmore"));
        assert_eq!(reading.notes, ["away next week"], "{ending}");
    }
}

#[test]
fn other_talk_is_quoted_back_and_not_queried() {
    for talk in [
        "Hope you are well.",
        "Bleu did well yesterday",
        "PS: march is a busy month",
        "Weather here: dreadful",
        "I will wait for your reply",
        "On another matter, the club is shut",
        "When is the deadline?",
        "If that is wrong, let me know.",
        "Do you know the way?",
        "- Pierre",
        "🙂",
    ] {
        let reading = mail(&format!("Bleu: enter at X\n{talk}"));
        assert_eq!(gist(&reading), "Bleu: Enter X.", "{talk}");
        assert_eq!(reading.unread, [talk]);
    }
    assert!(mail("Thanks, Paul!").is_empty());
}

#[test]
fn an_order_goes_on_after_talk_unless_the_talk_runs_into_it() {
    reads(&[
        (
            "Bleu: loot\nI hope that is right.\nhold",
            "Bleu: Loot, then hold.",
        ),
        ("Bleu: loot\nI hope they do not\nmarch to X", "Bleu?"),
    ]);
}

#[test]
fn a_faulty_heading_is_queried_and_takes_its_clauses_with_it() {
    reads(&[
        ("Blanc: hold\nBlue: something\nloot", "Blanc: Hold. | ?"),
        ("Blanc: hold. Vert - march to X\nloot", "Blanc: Hold. | ?"),
        ("Blanc: loot\nHopeton: march to X", "Blanc: Loot. | ?"),
        ("Yesterday I told Bleu: march to X", "?"),
    ]);
    assert_eq!(mail("Blue: hold").queries[0].mend, "did you mean \"Bleu\"?");
}

#[test]
fn a_later_order_replaces_an_earlier_one_unless_it_is_queried() {
    reads(&[
        ("Bleu: hold\nBleu: dance", "Bleu: Hold. | Bleu?"),
        ("Bleu: dance\nBleu: hold", "Bleu: Hold."),
    ]);
    let reading = mail("Bleu: hold\nBleu: loot");
    assert_eq!(gist(&reading), "Bleu: Loot.");
    assert!(reading.unread[0].starts_with("Bleu: hold"));
}

#[test]
fn no_change_is_a_complete_set_of_orders() {
    for text in [
        "No change",
        "Hi Paul, same as last time. Cheers",
        "orders: no change",
        "All: carry on",
        "Bleu: carry on",
        "No change for Bleu",
    ] {
        let reading = mail(text);
        assert!(reading.no_change && gist(&reading).is_empty(), "{text}");
    }
    for text in ["Bleu:\nBlanc:", "No change?", "No change in the weather"] {
        assert!(mail(text).is_empty(), "{text}");
    }
}

#[test]
fn a_message_goes_to_a_known_commander_and_holds_no_stray_order() {
    let reading = mail(
        "Message to sir john: Hold on (if you can).\nWe march at dawn.\nBlue: loot\nMessage to Nay: hello",
    );
    let text = "Hold on (if you can). We march at dawn.".to_owned();
    assert_eq!(
        reading.messages,
        [Message {
            to: "Sir John".into(),
            text
        }]
    );
    assert_eq!(gist(&reading), "? | ?");
    assert_eq!(reading.queries[1].mend, "did you mean \"Ney\"?");
}

#[test]
fn pasted_yaml_reads_as_the_file_would() {
    let yaml = "commander: french  # me\nturn: 1\norders:\n  Bleu: \"enter at X; loot\"\n  Blanc:\n    - enter at Y on turn 3\n    \
                - march: C12  # a mapping\n    - if enemy seen: fall back to Y\n  9e Léger: [hold, loot]\n\
                note: \"Free text.\"\nmessages:\n  Ney: Come quickly\n";
    let file = Toy::new().read(Source::File(&OrderFile::parse(yaml).unwrap()));
    for text in [
        yaml.to_owned(),
        yaml.replace(' ', "\u{a0}").replace('-', "–"),
        yaml.replace("  ", " "),
    ] {
        let pasted = mail(&text);
        assert_eq!(gist(&pasted), gist(&file));
        assert_eq!(
            (&pasted.commander, pasted.turn),
            (&file.commander, file.turn)
        );
        assert_eq!(
            (&pasted.notes, &pasted.messages),
            (&file.notes, &file.messages)
        );
    }
    assert_eq!(file.orders.len(), 3);
}

#[test]
fn the_clauses_allowed_depend_on_the_heading() {
    let mission = "Mission: Led Lt Harcourt, then men 30, then gun.";
    reads(&[
        ("Mission: Lt. Harcourt, thirty men and the gun", mission),
        ("Mission:\n- Lt Harcourt\n- 30 men\n- gun", mission),
        (
            "Mission: 30 men\nLt Harcourt - rest",
            "Mission: Men 30. | Lt Harcourt: Rest.",
        ),
        ("Mission: 30 men\nLt Harcout", "Mission?"),
        ("Mission: hold\nBleu: rest", "Mission? | Bleu?"),
    ]);
}

#[test]
fn a_bare_order_belongs_to_the_default_heading() {
    let toy = Toy {
        default: Some("Bleu"),
        ..Toy::new()
    };
    for (text, expected) in [
        ("Hi Paul\nloot the mill\nCheers", "Bleu: Loot Mill."),
        ("Hi\nThanks for the map.\nLoot.", "Bleu: Loot."),
        ("Hi Paul, loot the mill", "Bleu: Loot Mill."),
        (
            "Lt Harcourt: rest\nloot",
            "Lt Harcourt: Rest. | Bleu: Loot.",
        ),
        ("loot the moon", "Bleu?"),
        ("If it rains, loot", "Bleu?"),
        ("I would rather not\nloot", ""),
    ] {
        assert_eq!(gist(&toy.read(Source::Text(text))), expected, "{text}");
    }
}
