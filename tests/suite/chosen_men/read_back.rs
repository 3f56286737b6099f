//! What a read-back promises, and whether the day bears it out.

use super::*;

#[track_caller]
fn will(table: &Table, order: &str) -> String {
    assert!(
        table.queries("french", order).is_empty(),
        "{order}: {}",
        query(table, order)
    );
    table.read_back("french", order).forces.remove(0).will
}

#[test]
fn an_escort_that_waits_after_delivering_arrives_when_it_was_said_to() {
    let scenario = two_farms(&["Bleu infantry A6 wagons: 1"], &[]);
    for (wait, turn) in [
        ("hold until turn 6", 6),
        ("hold until turn 3", 4),
        ("hold for 2 turns", 6),
        ("hold for 2 turns; enter at X", 6),
        ("hold until turn 6; enter at X", 7),
    ] {
        let order = format!("Bleu: deliver; {wait}; march to D6");
        assert_says(
            &will(&Table::new(&scenario), &order),
            &format!("arriving on turn {turn})"),
        );
        assert_says(
            &day(&scenario, &order, "").text("french"),
            &format!("Turn {turn}: Reached Mill Bridge"),
        );
    }
}

#[test]
fn an_if_that_holds_from_the_start_draws_a_warning() {
    let table = Table::new(&two_farms(&["Bleu infantry A6"], &[]));
    let warnings = |order| table.read_back("french", order).warnings.concat();
    assert_says(
        &warnings("Bleu: March to Hopeton. If no enemy is in sight, loot it."),
        "may hold at dawn",
    );
    assert_eq!(
        warnings("Bleu: March to Hopeton. If enemy seen, fall back to X."),
        ""
    );
}

#[test]
fn loose_prose_reads_as_its_plain_form() {
    let table = Table::new(&two_farms(&["Bleu infantry A6", "Coq infantry A6"], &[]));
    for (loose, plain) in [
        (
            "Loot Hopeton and Mill Farm, then go home.",
            "loot Hopeton; loot Mill Farm; go home",
        ),
        (
            "Loot Hopeton, Far Farm and Mill Farm",
            "loot Hopeton; loot Far Farm; loot Mill Farm",
        ),
        (
            "March to Hopeton, avoiding battle.",
            "avoid battle; march to Hopeton",
        ),
        (
            "Go to Hopeton. Avoid the enemy if possible.",
            "avoid battle; march to Hopeton",
        ),
        (
            "Scout towards Far Farm but do not engage.",
            "avoid battle; march to Far Farm",
        ),
        (
            "Loot Hopeton then leave the map via X.",
            "loot Hopeton; deliver to X",
        ),
        ("Hold the bridge at all costs.", "hold Mill Bridge"),
        ("Head down the road to Hopeton", "march to Hopeton"),
        ("Run back to X", "fall back to X"),
        (
            "If there is an enemy about, run away",
            "if enemy seen, go home",
        ),
        (
            "Go to Hopeton and wait there for further orders",
            "march to Hopeton; hold",
        ),
        ("Support Coq", "follow Coq"),
        ("Shadow the British", "shadow"),
        ("Avoid the British", "avoid battle"),
        ("If you see the British, retreat.", "if enemy seen, go home"),
        (
            "If the British hold Hopeton, retreat.",
            "if Hopeton is held, go home",
        ),
        ("If attacked, retreat.", "if enemy within 3, go home"),
    ] {
        assert_eq!(
            will(&table, &format!("Bleu: {loose}")),
            will(&table, &format!("Bleu: {plain}"))
        );
    }
}

#[test]
fn an_escort_delivers_at_the_entry_that_it_is_to_come_back_by() {
    let scenario = two_farms(&["Bleu infantry A6 wagons: 1"], &[]);
    let order = "Bleu: deliver, enter at Y, march to C12";
    assert_says(&will(&Table::new(&scenario), order), "to entry Y");
    assert_says(
        &day(&scenario, order, "").text("french"),
        "Came on at entry Y",
    );
}

#[test]
fn a_last_deliver_with_no_wagons_is_read_back_as_the_march_that_it_is() {
    let (scenario, order) = (two_farms(&["Bleu infantry D6"], &[]), "Bleu: deliver to X");
    assert_says(&will(&Table::new(&scenario), order), "arriving on turn 1");
    assert_eq!(truth(&day(&scenario, order, ""), "Bleu")["at"], "A6");
}
