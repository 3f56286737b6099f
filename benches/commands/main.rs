//! Times the real binary on generated games: `cargo bench`, or `cargo bench -- WORD` for the sections with that word.
//! `GALLOPER` names another build to time instead.

mod games;
mod stopwatch;

use std::fs;

use games::{Layout, Task};
use stopwatch::{Game, heading};

const SYSTEMS: [&str; 4] = ["chosen-men", "jarania", "glory", "guerrilla"];
const TURN: &[&str] = &["run", "--auto", "--formats", "txt,json"];
const MIB: usize = 1 << 20;

fn main() {
    if std::env::var_os(stopwatch::HOLDING).is_some() {
        return stopwatch::hold();
    }
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let sections: [(&str, fn()); 9] = [
        ("step", one_step),
        ("day", full_day),
        ("table", stop_for_the_table),
        ("bundled", bundled),
        ("large", large),
        ("long", long_game),
        ("simulate", simulate),
        ("mailbox", mailbox),
        ("limits", limits),
    ];
    for (name, section) in sections {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            heading(name);
            section();
        }
    }
}

fn chosen_men(detachments: usize, commanders: usize, layout: Layout, task: Task) -> Game {
    let (scenario, orders) = games::chosen_men(detachments, commanders, layout, task);
    let game = Game::new(&scenario, &[]);
    orders
        .iter()
        .for_each(|(commander, text)| game.write(&format!("orders/001/{commander}.yaml"), text));
    game
}

/// Every detachment marches one square: the work that Eressea was timed on.
fn one_step() {
    for layout in [Layout::Fronts, Layout::Mingled] {
        for (detachments, commanders) in [(40, 4), (1_000, 20), (5_000, 100), (50_000, 500)] {
            chosen_men(detachments, commanders, layout, Task::Step)
                .time(&format!("{detachments} / {commanders}, {layout:?}"), TURN);
        }
    }
}

/// Long marches into the enemy, with sightings and battles.
fn full_day() {
    for detachments in [500, 5_000, 50_000] {
        chosen_men(
            detachments,
            detachments / 100,
            Layout::Fronts,
            Task::Advance,
        )
        .time(&format!("{detachments} detachments"), TURN);
    }
}

/// A turn that stops with many battles open, and writes all their papers.
fn stop_for_the_table() {
    for detachments in [500, 5_000] {
        let game = chosen_men(detachments, 4, Layout::Mingled, Task::Skirmish);
        game.time_pause(
            &format!("{detachments} detachments"),
            &["run", "--formats", "txt,json"],
        );
    }
}

/// Every command and format, two turns into a game between built-in commanders.
fn every_command(label: &str, scenario: &str) {
    let game = Game::self_playing(scenario);
    (0..2).for_each(|_| game.must(TURN));
    for formats in ["json", "txt", "html", "png", "eml", "txt,json,html,png,eml"] {
        game.time(
            &format!("{label}: run, {formats}"),
            &["run", "--auto", "--formats", formats],
        );
    }
    let commands: [&[&str]; 7] = [
        &["status"],
        &["undo"],
        &["replay"],
        &["verify"],
        &["reveal", "--yes"],
        &["check", "game/scenario.yaml"],
        &["new", "other", "--scenario", "game/scenario.yaml"],
    ];
    for command in commands {
        game.time(&format!("{label}: {}", command[0]), command);
    }
}

fn bundled() {
    for system in SYSTEMS {
        every_command(system, system);
        let game = Game::by_mail(system);
        game.write("reply.eml", &game.reply(0, "No change"));
        game.time(
            &format!("{system}: submit one mail"),
            &["submit", "game/reply.eml"],
        );
    }
}

fn large() {
    every_command(
        "chosen-men, 1000 detachments",
        &games::chosen_men(1_000, 4, Layout::Fronts, Task::Step).0,
    );
    every_command("jarania, 400 districts", &games::jarania(20));
    every_command("glory, 9 tribes", &games::glory(9));
    every_command("guerrilla, 400 towns", &games::guerrilla(20));
    for (label, scenario) in [
        ("jarania, 1600 districts", games::jarania(40)),
        ("guerrilla, 1600 towns", games::guerrilla(40)),
        ("guerrilla, 6400 towns", games::guerrilla(80)),
    ] {
        let game = Game::self_playing(&scenario);
        (0..2).for_each(|_| game.must(TURN));
        game.time(&format!("{label}: run, txt,json"), TURN);
    }
}

fn long_game() {
    let game = Game::self_playing("jarania");
    for turn in 1..=500 {
        let before = [5, 50, 250, 500].contains(&turn).then(|| {
            game.time(&format!("Jarania, turn {turn}"), TURN);
            game.size()
        });
        game.must(TURN);
        before.inspect(|before| {
            println!(
                "| its folder grows by | {} kB | |",
                (game.size() - before) / 1000
            )
        });
    }
}

fn simulate() {
    let game = Game::new("chosen-men", &[]);
    for (system, games) in SYSTEMS.into_iter().zip(["10000", "500", "500", "1000"]) {
        game.time(
            &format!("{games} campaigns of {system}"),
            &["simulate", system, "--games", games, "--json"],
        );
    }
}

fn mailbox() {
    let game = Game::by_mail("chosen-men");
    let stranger = |number| {
        format!(
            "From: shop@example.com\nSubject: Offer {number}\nMessage-ID: <{number}@example.com>\n\n{}\n",
            "Buy now. ".repeat(200)
        )
    };
    for (label, every) in [("1 in 100 from a player", 100), ("all from a player", 1)] {
        let message = |number: usize| {
            if number.is_multiple_of(every) {
                game.reply(
                    number,
                    &format!("All: enter at Y on turn {}", number % 12 + 1),
                )
            } else {
                stranger(number)
            }
        };
        let mbox: String = (0..10_000)
            .map(|number| {
                format!(
                    "From x@example.org Mon Jan  4 18:00:00 2027\n{}\n",
                    message(number)
                )
            })
            .collect();
        game.write("inbox.mbox", &mbox);
        game.time(
            &format!("10,000 messages, {label}"),
            &["submit", "game/inbox.mbox"],
        );
    }
}

fn limits() {
    let game = Game::by_mail("chosen-men");
    let laughs: String = (1..9)
        .map(|level| {
            format!(
                "  F{level}: &a{level} [{}]\n",
                format!("*a{},", level - 1).repeat(9)
            )
        })
        .collect();
    const UNIT: &str = "{name: 9e Léger, nation: british, arm: infantry, men: 20}";
    let multitude = |force: &str| -> String {
        (0..=100_000)
            .map(|number| format!("  F{number}: {force}\n"))
            .collect()
    };
    let wide = format!(
        "system: chosen-men\nmap: |\n{}",
        format!("  {}\n", ".".repeat(1_001)).repeat(1_001)
    );
    let files = [
        (
            "a mail over 25 MiB",
            "big.eml",
            game.reply(0, &"All: hold\n".repeat(26 * MIB / 10)),
        ),
        (
            "orders over 1 MiB",
            "french.txt",
            "All: hold\n".repeat(MIB / 9),
        ),
        (
            "aliases over 1 MiB",
            "french.yaml",
            format!("orders:\n  F0: &a0 hold\n{laughs}"),
        ),
        (
            "a scenario over 32 MiB",
            "huge.yaml",
            "# padding\n".repeat(33 * MIB / 10),
        ),
        (
            "a map over 1,000 by 1,000",
            "wide.yaml",
            format!("{wide}sides:\n  french: {{}}\n  british: {{}}\n"),
        ),
        (
            "over 100,000 forces",
            "many.yaml",
            games::chosen_men(100_001, 100, Layout::Fronts, Task::Step).0,
        ),
        (
            "over 100,000 forces, as aliases",
            "aliases.yaml",
            format!(
                "system: jarania\ncolumns:\n  First: &a {{at: Port, units: [{UNIT}]}}\n{}",
                multitude("*a")
            ),
        ),
        (
            "over 100,000 forces, as guerrilla bands",
            "bands.yaml",
            format!(
                "system: guerrilla\nsides:\n allied:\n  bands:\n{}",
                multitude("{at: A1}").replace("  F", "   F")
            ),
        ),
        (
            "over 100,000 forces, in 30 MiB with CRLF",
            "long.yaml",
            format!(
                "system: jarania\ncolumns:\n{}",
                multitude(&format!(
                    "\n    at: Port\n    units:{}",
                    format!("\n      - {UNIT}").repeat(4)
                ))
            )
            .replace('\n', "\r\n"),
        ),
        (
            "over 1,000 commanders",
            "crowd.yaml",
            games::chosen_men(4_400, 1_100, Layout::Fronts, Task::Step).0,
        ),
    ];
    for (index, (label, name, text)) in files.iter().enumerate() {
        game.write(name, text);
        game.time_refusal(
            label,
            &[
                if index < 3 { "submit" } else { "check" },
                &format!("game/{name}"),
            ],
        );
        fs::remove_file(game.path(name)).unwrap();
    }
    for kilobytes in [100, 1_000] {
        game.write(
            "french.txt",
            &"All: enter at Y, march to F15 and hold\n".repeat(kilobytes * 25),
        );
        game.time(
            &format!("within the limit: {kilobytes} kB of orders"),
            &["submit", "game/french.txt"],
        );
    }
    for detachments in [10_000, 100_000] {
        game.write(
            "big.yaml",
            &games::chosen_men(detachments, 100, Layout::Fronts, Task::Step).0,
        );
        game.time(
            &format!("within the limit: check {detachments} detachments"),
            &["check", "game/big.yaml"],
        );
    }
}
