//! Commands that are killed, find the disk full, or run at the same time.

use super::{TWO_FARMS, papers, quick, self_playing, systems};
use crate::kit::Outcome;

#[test]
fn commands_given_at_once_lose_nothing() {
    let game = quick(TWO_FARMS);
    let orders = ["Bleu: enter at X", "Blanc: enter at Y", "Rouge: enter at X"];
    let submit = |(index, order)| {
        game.command(&[
            "submit",
            "--as",
            "french",
            &game.scratch(&format!("{index}.txt"), order),
        ])
    };
    let mut commands: Vec<_> = orders.iter().enumerate().map(submit).collect();
    std::thread::scope(|scope| {
        commands
            .iter_mut()
            .for_each(|command| drop(scope.spawn(|| Outcome::of(command).exits(0))))
    });
    assert!(
        orders
            .iter()
            .all(|order| game.read("orders/001/french.yaml").contains(order))
    );

    game.submit("british", "No change").exits(0);
    let statuses: Vec<i32> = std::thread::scope(|scope| {
        [(); 4]
            .map(|()| scope.spawn(|| game.run(&[]).status))
            .map(|run| run.join().unwrap())
            .into()
    });
    assert_eq!(
        statuses.iter().filter(|&&status| status == 0).count(),
        1,
        "{statuses:?}"
    );
    assert_eq!(game.status()["turn"], 2);
    game.galloper(&["verify"]).exits(0);
    assert!(papers(&game).contains_key("reports/001/french.txt"));
}

#[test]
fn runs_and_undos_at_once_leave_a_game_that_plays_on_the_same() {
    for system in systems() {
        let [calm, busy] = [(); 2].map(|()| self_playing(system));
        let play_to = |game: &crate::kit::Folder, turn: u32| {
            while game.status()["turn"].as_u64() <= Some(turn.into())
                && game.run(&["--auto"]).status == 0
            {}
            game.galloper(&["verify"]).exits(0);
            game.files(&format!("reports/{turn:03}"))
        };
        play_to(&busy, 1);
        std::thread::scope(|scope| {
            for _ in 0..2 {
                scope.spawn(|| busy.run(&["--auto"]).omits("panicked"));
                scope.spawn(|| busy.galloper(&["undo"]).omits("panicked"));
            }
        });
        let expected = play_to(&calm, 3);
        assert!(
            !expected.is_empty() && play_to(&busy, 3) == expected,
            "{system}"
        );
    }
}

/// These need `strace`, so they run from `.ci/run`.
mod traced {
    use rayon::prelude::*;

    use super::super::{marching_to_battle, ordered, paused, systems};
    use super::papers;
    use crate::kit::{Folder, at_every_write};

    const RUN: &[&str] = &["run", "--formats", "txt,json"];

    /// Does what a referee would: looks at `status`, and gives the command again if it did not take.
    fn again_unless(game: &Folder, command: &[&str], took: bool) {
        if !took {
            let outcome = game.galloper(command);
            assert!([0, 3].contains(&outcome.status), "{}", outcome.text());
        }
    }

    fn whole(game: &Folder) -> impl PartialEq + use<> {
        game.galloper(&["verify"]).exits(0);
        let orders = game
            .files("orders")
            .into_iter()
            .filter(|(path, _)| !path.ends_with("/.draft"));
        (papers(game), orders.collect::<Vec<_>>())
    }

    #[test]
    #[ignore = "needs strace"]
    fn a_run_that_pauses() {
        at_every_write(marching_to_battle, RUN, |game| {
            again_unless(game, RUN, game.status()["phase"] == "battles");
            game.run(&["--auto"]).exits(0);
            whole(game)
        });
    }

    #[test]
    #[ignore = "needs strace"]
    fn a_run_that_finishes_in_any_system() {
        const FINISH: &[&str] = &["run", "--auto", "--formats", "txt"];
        systems().par_bridge().for_each(|system| {
            let (fought, turn) = paused(system);
            at_every_write(
                || fought.copy(),
                FINISH,
                |game| {
                    again_unless(game, FINISH, game.status()["turn"] == turn + 1);
                    whole(game)
                },
            );
        });
    }

    #[test]
    #[ignore = "needs strace"]
    fn a_submission() {
        let with_more = || {
            let game = ordered();
            game.scratch("more.txt", "Rouge: enter at X");
            game
        };
        let submit = &["submit", "--as", "french", "more.txt"];
        at_every_write(with_more, submit, |game| {
            again_unless(
                game,
                submit,
                game.read("orders/001/french.yaml").contains("Rouge"),
            );
            game.run(&[]).exits(0);
            whole(game)
        });
    }

    fn answered() -> Folder {
        let game = ordered();
        game.run(&[]).exits(0);
        game.submit("french", "Blanc: march to C11").exits(0);
        game.write("referee/001/rulings.yaml", "tell: {french: News.}");
        game
    }

    #[test]
    #[ignore = "needs strace"]
    fn an_undo() {
        at_every_write(answered, &["undo"], |game| {
            again_unless(game, &["undo"], game.status()["turn"] == 1);
            game.run(&[]).exits(0);
            whole(game)
        });
    }

    #[test]
    #[ignore = "needs strace"]
    fn a_rerun_that_sets_orders_aside() {
        let undone = || {
            let game = answered();
            game.galloper(&["undo"]).exits(0);
            game
        };
        at_every_write(undone, RUN, |game| {
            again_unless(game, RUN, game.status()["turn"] == 2);
            whole(game)
        });
    }
}
