//! Whole-process times and peak memory of the binary, each from a fresh copy of a game.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use galloper::engine::{RealDice, Seed};
use tempfile::TempDir;
use wait4::Wait4;

const MOST_RUNS: usize = 21;
const FEWEST_RUNS: usize = 3;
/// A slow command is run fewer times.
const ENOUGH: Duration = Duration::from_secs(2);

/// A folder that holds a game, in `game/`.
pub struct Game(TempDir);

/// Set for a fresh copy of this program that only holds the stopwatch. A child is charged with the
/// peak memory of whatever started it, and the benchmark's own is large.
pub const HOLDING: &str = "GALLOPER_STOPWATCH";

pub fn hold() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdout(Stdio::null());
    let began = Instant::now();
    let used = command
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
        .wait4()
        .unwrap();
    println!(
        "{}",
        serde_json::json!([began.elapsed(), used.rusage.maxrss, used.status.code()])
    );
}

pub fn heading(section: &str) {
    println!("\n| {section} | median time | peak memory |\n| --- | ---: | ---: |");
}

/// Under `target/`, which is on a real disk, so that syncs cost what they do for a referee.
fn scratch() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

fn galloper(root: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(
        std::env::var("GALLOPER").unwrap_or(env!("CARGO_BIN_EXE_galloper").to_owned()),
    );
    command
        .current_dir(root)
        .args(["-C", "game"])
        .args(arguments);
    command
}

impl Game {
    /// From a bundled scenario's name, or a scenario's text.
    pub fn new(scenario: &str, arguments: &[String]) -> Self {
        let game = Self(scratch());
        fs::write(
            game.0.path().join("mine.yaml"),
            galloper::bundle::scenario(scenario).unwrap_or(scenario),
        )
        .unwrap();
        let new = ["new", ".", "--scenario", "mine.yaml", "--seed", "bench"];
        let formats: &[&str] = if arguments.iter().any(|argument| argument.contains('@')) {
            &[]
        } else {
            &["--formats", "json"]
        };
        game.must(
            &new.into_iter()
                .chain(formats.iter().copied())
                .chain(arguments.iter().map(String::as_str))
                .collect::<Vec<_>>(),
        );
        game
    }

    pub fn self_playing(scenario: &str) -> Self {
        let seats: Vec<_> = commanders(scenario)
            .iter()
            .map(|name| format!("--player={name}=built-in"))
            .collect();
        Self::new(scenario, &seats)
    }

    /// A game whose last commander plays by mail.
    pub fn by_mail(scenario: &str) -> Self {
        let player = format!(
            "--player={}=player@example.org",
            commanders(scenario).pop().unwrap()
        );
        Self::new(scenario, &[player, "--from=referee@example.org".to_owned()])
    }

    /// That player's reply to his briefing.
    pub fn reply(&self, number: usize, orders: &str) -> String {
        static SUBJECT: std::sync::Mutex<Option<(PathBuf, String)>> = std::sync::Mutex::new(None);
        let mut known = SUBJECT.lock().unwrap();
        known.take_if(|(root, _)| root != self.0.path());
        let (_, subject) = known.get_or_insert_with(|| (self.0.path().to_owned(), self.subject()));
        format!(
            "From: player@example.org\nTo: referee@example.org\nSubject: Re: {subject}\nMessage-ID: <{number}@example.org>\n\n{orders}\n\n> The briefing\n"
        )
    }

    fn subject(&self) -> String {
        let mails = files(&self.path("reports/000"))
            .into_iter()
            .filter(|path| path.extension().is_some_and(|ending| ending == "eml"));
        let mail = fs::read(mails.max().unwrap()).unwrap();
        mail_parser::MessageParser::default()
            .parse(&mail)
            .unwrap()
            .subject()
            .unwrap()
            .to_owned()
    }

    pub fn path(&self, within: &str) -> PathBuf {
        self.0.path().join("game").join(within)
    }

    pub fn write(&self, within: &str, text: &str) {
        fs::write(self.path(within), text).unwrap();
    }

    pub fn size(&self) -> u64 {
        files(self.0.path())
            .iter()
            .map(|path| path.metadata().unwrap().len())
            .sum()
    }

    pub fn must(&self, arguments: &[&str]) {
        let output = galloper(self.0.path(), arguments).output().unwrap();
        assert!(
            output.status.success(),
            "{arguments:?}: {:.2000}",
            String::from_utf8_lossy(&[output.stderr, output.stdout].concat())
        );
    }

    pub fn time(&self, label: &str, arguments: &[&str]) {
        self.measure(label, arguments, 0);
    }

    pub fn time_refusal(&self, label: &str, arguments: &[&str]) {
        self.measure(label, arguments, 1);
    }

    /// A turn that stops for its battles.
    pub fn time_pause(&self, label: &str, arguments: &[&str]) {
        self.measure(label, arguments, 3);
    }

    fn measure(&self, label: &str, arguments: &[&str], status: i32) {
        let (mut times, mut peak) = (Vec::new(), 0);
        while times.len() < FEWEST_RUNS
            || times.len() < MOST_RUNS && times.iter().sum::<Duration>() < ENOUGH
        {
            let copy = self.copy();
            let timed = galloper(copy.0.path(), arguments);
            let mut holder = Command::new(std::env::current_exe().unwrap());
            holder
                .env(HOLDING, "")
                .current_dir(copy.0.path())
                .arg(timed.get_program())
                .args(timed.get_args());
            let (time, memory, exit): (Duration, u64, Option<i32>) =
                serde_json::from_slice(&holder.output().unwrap().stdout).unwrap();
            times.push(time);
            peak = peak.max(memory);
            if exit != Some(status) {
                self.copy().must(arguments);
                panic!("{label} did not exit with {status}");
            }
        }
        times.sort();
        println!(
            "| {label} | {:.1} ms | {} MiB |",
            times[times.len() / 2].as_secs_f64() * 1e3,
            peak >> 20
        );
    }

    /// The copy is synced, so that the command does not pay for writing it out.
    fn copy(&self) -> Self {
        let copy = scratch();
        for from in files(self.0.path()) {
            let to = copy.path().join(from.strip_prefix(self.0.path()).unwrap());
            fs::create_dir_all(to.parent().unwrap()).unwrap();
            fs::copy(&from, &to).unwrap();
        }
        drop(Command::new("sync").status());
        Self(copy)
    }
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let within = |path: PathBuf| {
        if path.is_dir() {
            files(&path)
        } else {
            vec![path]
        }
    };
    fs::read_dir(folder)
        .unwrap()
        .flat_map(|entry| within(entry.unwrap().path()))
        .collect()
}

fn commanders(scenario: &str) -> Vec<String> {
    let tree =
        galloper::input::yaml::parse(galloper::bundle::scenario(scenario).unwrap_or(scenario))
            .unwrap();
    let opening = galloper::engine::Opening::new(tree, galloper::systems::REGISTRY)
        .unwrap_or_else(|problems| panic!("{problems}"));
    let game = opening
        .start(Seed::from_text("bench"), &RealDice::default())
        .unwrap();
    game.head().roster.names().map(str::to_owned).collect()
}
