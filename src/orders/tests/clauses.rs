//! Clauses, conditions and names within one order.

use super::*;

fn order(text: &str) -> Words {
    mail(&format!("Bleu: {text}")).orders.remove(0).order
}

#[test]
fn clauses_are_parted_by_marks_words_bullets_and_line_breaks() {
    for gap in [
        "; ",
        ". ",
        ", ",
        " and ",
        " then ",
        ", and then ",
        "\n- ",
        "\n• ",
        "\n* ",
        "\n",
        "\n\n",
        "\n2. ",
        "\n2) ",
        "—",
    ] {
        reads(&[(
            &format!("Bleu: march to X{gap}loot"),
            "Bleu: March X, then loot.",
        )]);
    }
}

#[test]
fn case_accents_articles_and_synonyms_make_no_difference() {
    reads(&[
        (
            "9E LEGER – Please advance towards the mill bridge",
            "9e Léger: March Mill Bridge.",
        ),
        (
            "bleu: head for hopeton by way of the ford, loot it",
            "Bleu: March Hopeton The Ford, then loot.",
        ),
        (
            "Bleu: go to Hopeton, via Ford; wait there. Don’t fight!",
            "Bleu: March Hopeton The Ford, then hold, then avoid.",
        ),
        (
            "Bleu: first fall-back on C12; do not fight",
            "Bleu: Retire C12, then avoid.",
        ),
        ("Bleu: stay until turn twenty-one", "Bleu: Hold 21."),
    ]);
}

#[test]
fn names_are_matched_first_and_may_hold_punctuation() {
    reads(&[
        ("Bleu: enter at A", "Bleu: Enter A."),
        ("Bleu: enter at a and hold", "Bleu: Enter A, then hold."),
        (
            "Bleu: go to St. Mary’s. Go to st marys",
            "Bleu: March St. Mary's, then march St. Mary's.",
        ),
        (
            "Bleu: go to the Rose & Crown and loot",
            "Bleu: March Rose and Crown, then loot.",
        ),
        (
            "Bleu: patrol X, Y and the Mill, and hold",
            "Bleu: Patrol X+Y+Mill, then hold.",
        ),
        (
            "Bleu: detach Blanc as Green Jackets with the wagons",
            "Bleu: Detach Green Jackets wagons.",
        ),
        ("Bleu: detach Blanc as Vert\nPierre", "Bleu: Detach Vert."),
    ]);
}

#[test]
fn an_alias_of_two_names_means_neither() {
    let mut men = Names::from_iter(["Sgt Miller", "Cpl Miller", "Cpl Jones"]);
    for (alias, name) in [
        ("Miller", "Sgt Miller"),
        ("Miller", "Cpl Miller"),
        ("Jones", "Cpl Jones"),
    ] {
        men.alias(alias, name);
    }
    assert_eq!(
        men.get("jones"),
        Some(Name {
            id: 2,
            text: "Cpl Jones"
        })
    );
    assert_eq!(men.get("Miller"), None);
    assert_eq!(men.get("Sgt. Miller").map(|man| man.id), Some(0));
}

#[test]
fn a_leading_if_governs_up_to_a_hard_break() {
    let ruled = "Bleu: Hold. If seen, retire Y, then loot.";
    reads(&[
        ("Bleu: if enemy seen, fall back to Y and loot; hold", ruled),
        (
            "Bleu: If the enemy is seen then fall back to Y, loot. Hold.",
            ruled,
        ),
        ("Bleu: if enemy seen\nfall back to Y,\nloot\nhold", ruled),
        (
            "Bleu:\n- if enemy seen: fall back to Y\nthen loot\n- hold",
            ruled,
        ),
        ("Bleu: hold, if enemy seen fall back to Y then loot", ruled),
        ("Bleu: hold\nif enemy seen, fall back to Y then loot", ruled),
        (
            "Bleu: if enemy seen, fall back to Y and loot, otherwise hold",
            ruled,
        ),
    ]);
}

#[test]
fn a_trailing_condition_governs_only_the_clause_before_it() {
    reads(&[
        (
            "Bleu: loot, march to X unless gunfire, hold",
            "Bleu: Loot, then march X unless gunfire, then hold.",
        ),
        (
            "Bleu: loot, if there is gunfire; hold",
            "Bleu: Loot if gunfire, then hold.",
        ),
        ("Bleu: loot\nif gunfire", "Bleu: Loot if gunfire."),
        (
            "Bleu: loot if gunfire and hold",
            "Bleu: Loot if gunfire, then hold.",
        ),
        (
            "Bleu: loot if gunfire, otherwise hold",
            "Bleu: Loot if gunfire, then hold unless gunfire.",
        ),
        (
            "Bleu: loot if the Mill is not held",
            "Bleu: Loot unless held Mill.",
        ),
        (
            "Bleu: loot if gunfire, else hold if enemy seen, else deliver",
            "Bleu: Loot if gunfire, then hold if seen and it is not the case that gunfire, then deliver unless gunfire or seen.",
        ),
        ("Bleu: loot if no gunfire", "Bleu: Loot unless gunfire."),
    ]);
}

#[test]
fn once_waits_for_its_moment_wherever_it_stands() {
    reads(&[(
        "Bleu: Loot the nearest farm, and head home once you have three points.",
        "Bleu: Loot nearest. If carrying 3, deliver.",
    )]);
}

#[test]
fn and_binds_conditions_before_or() {
    let order = order("if gunfire or enemy seen and X is held, loot");
    let fires = |facts: &[&str]| {
        order
            .clone()
            .fire(|condition| facts.contains(&condition.as_str()))
            .is_some()
    };
    assert!(fires(&["gunfire"]) && fires(&["seen", "held X"]));
    assert!(!fires(&["seen"]) && !fires(&["held X"]));
}

#[test]
fn a_rule_fires_once_and_the_others_stay() {
    let mut order = order("march to X; loot; if enemy seen, fall back to Y; if gunfire, hold");
    assert!(order.fire(|_| false).is_none());
    assert!(order.fire(|condition| condition == "seen").is_some());
    assert!(order.fire(|condition| condition == "seen").is_none());
    assert_eq!(
        order.describe(String::clone, String::clone),
        "Retire Y. If gunfire, hold."
    );
}

#[test]
fn a_guard_is_tested_only_when_its_clause_is_reached() {
    let mut order = order("loot if gunfire; hold if gunfire; deliver");
    assert_eq!(order.current(|_| true).unwrap(), "loot");
    assert_eq!(order.current(|_| false).unwrap(), "loot");
    order.finish();
    assert_eq!(order.current(|_| false).unwrap(), "deliver");
}

#[test]
fn only_one_of_a_row_of_choices_is_carried_out() {
    for text in [
        "loot if gunfire, otherwise hold",
        "loot unless enemy seen, otherwise hold",
        "loot if gunfire, otherwise hold if enemy seen, otherwise follow Blanc",
        "hold if enemy seen, otherwise loot if gunfire, otherwise follow Blanc",
        "loot unless enemy seen, otherwise hold if gunfire, otherwise follow Blanc",
        "hold unless gunfire, otherwise loot unless enemy seen, otherwise follow Blanc",
    ] {
        for afterwards in [true, false] {
            let mut order = order(&format!("{text}; deliver"));
            assert_eq!(
                order.current(|test| test == "gunfire").unwrap(),
                "loot",
                "{text}"
            );
            order.finish();
            assert_eq!(order.current(|_| afterwards).unwrap(), "deliver", "{text}");
        }
    }
}

#[test]
fn an_order_survives_being_saved() {
    let order = order("loot unless gunfire or enemy seen; hold; if X is held, deliver");
    let saved = serde_json::to_string(&order).unwrap();
    assert_eq!(serde_json::from_str::<Words>(&saved).unwrap(), order);
}

#[test]
fn an_order_with_one_bad_clause_is_queried_whole() {
    for bad in [
        "march to X; dance; hold",
        "march to X and",
        "march to X sneakily",
        "march to X; if enemy seen",
        "march to X if it rains",
        "march to X if gunfire loot",
        "march to X. Unless gunfire, loot",
        "march to X, otherwise loot",
        "march to X\nvia Mill Brige",
        "march to X\nif it rains",
        "march to X\nunless it rains",
        "march to X\nmrach to Y",
        "march to X\n- dance",
        "march to X,\nDance",
        "march to X;\nsneak past the guards",
        "march to X\nwithout being seen",
        "march to X\nloot everything in sight",
        "loot\nHopetn",
        "no change; loot",
        "hold until turn 2.5",
        "hold until turn 99999999999",
    ] {
        reads(&[(&format!("Bleu: {bad}\nBlanc: hold"), "Blanc: Hold. | Bleu?")]);
    }
}

#[test]
fn a_query_gives_the_cause_and_a_wording_that_works() {
    for (text, cause, mend) in [
        (
            "march to Hopetn",
            "\"Hopetn\" is not a place",
            "did you mean \"Hopeton\"?",
        ),
        (
            "march to Mill Brige",
            "\"Mill Brige\" is not a place",
            "did you mean \"Mill Bridge\"?",
        ),
        (
            "patrol X and Hopetn",
            "\"Hopetn\" is not a place",
            "did you mean \"Hopeton\"?",
        ),
        (
            "march to Paris",
            "\"Paris\" is not a place",
            "\"march to PLACE\"",
        ),
        (
            "march to",
            "\"march to\" is incomplete",
            "\"march to PLACE\"",
        ),
        (
            "mrach to X",
            "\"mrach to X\" is not an order",
            "did you mean \"march\"?",
        ),
        (
            "dance",
            "\"dance\" is not an order",
            "enter at PLACE; march to PLACE",
        ),
        (
            "loot if it rains",
            "\"it rains\" is not a condition",
            "enemy is seen; gunfire",
        ),
        ("dig in", "there are no spades", "write \"hold\""),
    ] {
        let query = mail(&format!("\nBleu: {text}")).queries.remove(0);
        assert!(
            query.cause.contains(cause) && query.mend.contains(mend),
            "{query:?}"
        );
        assert_eq!((query.text.as_str(), query.line), (text, Some(2)));
    }
}

#[test]
fn an_objection_turns_an_order_into_a_query() {
    let mut reading = mail("Bleu: loot\nBlanc: hold");
    reading.check(|force, _| {
        if force == "Bleu" {
            Err(Objection::new("no farm", "march"))
        } else {
            Ok(())
        }
    });
    assert_eq!(gist(&reading), "Blanc: Hold. | Bleu?");
}

#[test]
fn fallbacks_are_plain_steps_only_where_the_system_allows_them() {
    for or in [
        " or ",
        ", or else ",
        "; otherwise ",
        ". If not, ",
        ", failing that ",
        "\nor ",
    ] {
        reads(&[
            (
                &format!("Lt Harcourt: rest{or}drill"),
                "Lt Harcourt: Rest, then drill.",
            ),
            (&format!("Bleu: hold{or}loot"), "Bleu?"),
        ]);
    }
    reads(&[(
        "Lt Harcourt: rest if sick or drill",
        "Lt Harcourt: Rest if sick, then drill.",
    )]);
}

#[test]
fn but_and_brackets_part_clauses() {
    reads(&[
        (
            "Bleu: I'd like to march to X but don't fight",
            "Bleu: March X, then avoid.",
        ),
        (
            "Bleu: march to X (avoid battle)",
            "Bleu: March X, then avoid.",
        ),
        (
            "Bleu: hold but if gunfire, loot",
            "Bleu: Hold. If gunfire, loot.",
        ),
        ("Bleu: hold, but only if gunfire", "Bleu: Hold if gunfire."),
        (
            "Bleu: hold but not if gunfire",
            "Bleu: Hold unless gunfire.",
        ),
        ("Bleu: hold but not loot", "Bleu?"),
    ]);
}

#[test]
fn only_the_last_clause_may_say_today() {
    reads(&[
        (
            "Bleu: march to X today.\nBlanc: hold for now",
            "Bleu: March X. | Blanc: Hold.",
        ),
        ("Bleu: hold today, then march to X", "Bleu?"),
    ]);
}

#[test]
fn a_name_may_be_possessive_or_start_with_an_ordinal_in_figures() {
    let columns = Names::from_iter(["First Column", "2nd Foot"]);
    for (typed, id) in [
        ("1st Column", Some(0)),
        ("Second Foot", Some(1)),
        ("First Column’s", Some(0)),
        ("First Columns", None),
    ] {
        assert_eq!(columns.get(typed).map(|name| name.id), id, "{typed}");
    }
}
