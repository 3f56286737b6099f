//! An undo after dispatches have gone out, in every system.

use galloper::systems::REGISTRY;

use super::*;
use crate::kit::{Table, bundled};

#[test]
fn only_what_an_undo_changed_is_sent_again_and_nothing_runs_unattended_meanwhile() {
    for system in REGISTRY.iter().map(|system| system.name) {
        let commanders = Table::new(bundled(system)).commanders();
        let [one, other] = ["one@example.org", "other@example.org"];
        let (first, second) = (&commanders[0], &commanders[1]);
        let settings = format!("from: {REFEREE}\nplayers: {{{first}: {one}, {second}: {other}}}\n");
        let game = Game::served(Folder::with(system, &["--formats=txt"]), "tls", &settings);
        let briefing = last_to(&game.send(), one);
        game.run(&["--force", "--auto"]).exits(0);
        let sent = game.send();
        for player in [one, other] {
            game.take(&last_to(&sent, player).reply("No change"))
                .exits(0);
        }
        game.send();

        game.galloper(&["undo"]).exits(0).says("have gone out");
        game.take(&briefing.reply("No change"))
            .exits(1)
            .says("taken a turn back");
        game.online(&["tick"]).exits(0);
        game.send();
        assert_eq!(game.status()["suspended"], true, "{system}");
        assert_eq!(game.status()["turn"], 1, "{system}");
        game.write(
            "referee/001/rulings.yaml",
            format!("tell: {{{first}: A second thought.}}"),
        );
        game.run(&["--force", "--auto"]).exits(0);

        let sent = game.send();
        let [correction] = &sent[..] else {
            panic!(
                "{system}: not one correction, but mail to {:?}",
                recipients(&sent)
            )
        };
        assert!(
            correction.to == one && correction.subject.starts_with("Correction: "),
            "{system}"
        );
        assert!(
            correction.text.contains("A second thought.") && correction.text.contains("set aside")
        );
        assert_eq!(
            game.status()["received"],
            serde_json::json!([second]),
            "{system}"
        );
    }
}
