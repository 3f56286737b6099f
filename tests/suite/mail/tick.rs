//! The game left to cron.

use super::*;

const TIMED: &str = "time_zone: Europe/Paris\ndeadline: Friday 20:00\nremind: [24 hours]";
pub(super) const CLASH: [&str; 2] = [
    "Bleu: enter at X; march to Hopeton; hold",
    "Lion: enter at B; march to Hopeton; hold",
];

impl Game {
    /// A round at a time in January 2030, when the 4th is a Friday.
    #[track_caller]
    fn tick(&self, time: &str) -> Vec<Mail> {
        self.sent_by(|| {
            self.online(&["tick", "--now", &format!("2030-01-{time}+01:00")])
                .exits(0)
                .omits("march to")
        })
    }

    fn opening(&self) -> (Mail, Mail) {
        let sent = self.tick("01T09:00");
        (last_to(&sent, FRENCH), last_to(&sent, BRITISH))
    }
}

#[test]
fn the_time_of_a_round_may_be_written_as_a_deadline_is() {
    let game = Game::with(
        "tls",
        "time_zone: Asia/Tokyo\ndeadline_for_turn: {1: 2030-01-04 20:00}",
    );
    let turn_after = |time| {
        game.online(&["tick", "--now", time]).exits(0);
        game.status()["turn"].clone()
    };
    assert_eq!(turn_after("2030-01-01 12:00"), 1);
    assert_eq!(turn_after("2030-01-04 19:59"), 1);
    assert_eq!(turn_after("2030-01-04 20:01"), 2);
    game.online(&["tick", "--now", "soon"])
        .exits(1)
        .says("2027-02-01 20:00");
}

#[test]
fn the_turn_is_run_as_soon_as_all_orders_are_in() {
    let game = Game::new();
    let (french, british) = game.opening();
    game.post(french.reply(BLEU));
    assert_eq!(recipients(&game.tick("01T10:00")), [FRENCH]);
    assert_eq!(game.online(&["tick"]).exits(0).text(), "");
    game.post(british.reply(LION));
    assert_eq!(
        recipients(&game.tick("01T11:00")),
        [BRITISH, BRITISH, FRENCH]
    );
    assert_eq!(game.status()["turn"], 2);
}

#[test]
fn a_silent_player_is_reminded_once_and_then_left_to_his_standing_orders() {
    let game = Game::with("tls", TIMED);
    let (french, british) = game.opening();
    assert!(
        french
            .text
            .starts_with("Orders for day 1 are due by Friday 4 January, 20:00 CET."),
        "{}",
        french.text
    );
    game.post(french.reply(BLEU));
    assert_eq!(recipients(&game.tick("03T19:59")), [FRENCH]);
    let reminder = game.tick("03T20:00");
    assert_eq!(
        (recipients(&reminder), reminder[0].answers.as_ref()),
        (vec![BRITISH], Some(&british.id))
    );
    assert!(game.tick("04T19:59").is_empty());
    assert!(
        last_to(&game.tick("04T20:00"), BRITISH)
            .text
            .contains("due by Friday 11 January")
    );
    assert!(game.tick("04T20:01").is_empty());
    assert_eq!(game.status()["turn"], 2);
}

#[test]
fn the_built_in_commander_can_stand_in_for_the_silent() {
    let [standing, built_in] = ["standing orders", "built-in"].map(|silent| {
        let game = Game::with("tls", &format!("{TIMED}\nsilent: {silent}"));
        game.post(game.opening().1.reply("No change"));
        game.tick("04T20:00");
        game.read("reports/001/french.json")
    });
    assert_ne!(standing, built_in);
}

#[test]
fn the_deadline_never_runs_past_a_query() {
    let game = Game::with("tls", TIMED);
    let (french, _) = game.opening();
    game.post(french.reply("Bleu: enter at X; march to Hopton"));
    let sent = game.tick("02T09:00");
    assert_eq!(recipients(&sent), [FRENCH, REFEREE]);
    assert!(!sent[1].text.contains("Hopton"));
    let reminders = game.tick("03T20:00");
    assert!(last_to(&reminders, FRENCH).text.contains("still queried"));
    assert!(!last_to(&reminders, BRITISH).text.contains("queried"));
    assert!(
        last_to(&game.tick("04T20:00"), REFEREE)
            .text
            .contains("deadline has passed")
    );
    assert!(game.tick("04T20:01").is_empty() && game.status()["turn"] == 1);
    game.post(sent[0].reply(BLEU));
    game.tick("04T21:00");
    assert_eq!(game.status()["turn"], 2);
}

#[test]
fn the_deadline_waits_while_the_mailbox_cannot_be_read() {
    let game = Game::with("tls", TIMED);
    game.post(game.opening().0.reply(BLEU));
    game.servers.state().cut_fetch_at = Some(0);
    game.online(&["tick", "--now", "2030-02-01T00:00Z"])
        .exits(1);
    assert_eq!(game.status()["turn"], 1);
}

#[test]
fn a_battle_sends_sheets_calls_the_referee_and_closes_the_turn() {
    let game = Game::new();
    let (french, british) = game.opening();
    game.post(french.reply(CLASH[0]));
    game.post(british.reply(CLASH[1]));
    let sent = game.tick("02T09:00");
    assert!(
        last_to(&sent, FRENCH).subject.contains("battle 1")
            && last_to(&sent, BRITISH).subject.contains("battle 1")
    );
    assert!(
        last_to(&sent, REFEREE)
            .text
            .contains("referee/001/battle-1.yaml")
    );

    game.post(french.reply("Bleu: enter at Y"));
    let late = game.tick("02T10:00");
    assert!(late.len() == 1 && late[0].text.contains("too late"));
    game.edit("referee/001/battle-1.yaml", "\nholds:", "\nholds: french");
    assert!(
        last_to(&game.tick("02T11:00"), FRENCH)
            .subject
            .contains("Day 1 for French")
    );
}

#[test]
fn dispatches_can_wait_for_approval() {
    let game = Game::with("tls", "approve: true");
    assert_eq!(recipients(&game.tick("01T09:00")), [REFEREE]);
    assert!(game.tick("01T09:01").is_empty() && game.send().is_empty());
    game.galloper(&["approve"]).exits(0);
    assert_eq!(game.tick("01T09:02").len(), 2);
    game.run(&["--force"]).exits(0);
    assert_eq!(recipients(&game.tick("01T09:03")), [REFEREE]);
}

#[test]
fn several_rounds_at_once_do_the_work_of_one() {
    let game = Game::new();
    let (french, british) = game.opening();
    game.post(french.reply(BLEU));
    game.post(british.reply(LION));
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| game.online(&["tick"]).exits(0));
        }
    });
    assert_eq!(game.servers.state().sent.len(), 6);
    assert_eq!(game.status()["turn"], 2);
}
