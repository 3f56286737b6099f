//! Kills a command at each of its writes, and fails each as a full disk would, by way of `strace`.

use std::process::Command;

use super::{Folder, Outcome};

/// Every call by which a command changes the disk. Not all exist on every processor.
const WRITES: [&str; 12] = [
    "openat",
    "write",
    "fsync",
    "fdatasync",
    "ftruncate",
    "rename",
    "renameat",
    "mkdir",
    "mkdirat",
    "unlink",
    "unlinkat",
    "rmdir",
];

/// For each write that `command` makes in a game from `prepare`, and each kind of fault: runs it
/// with that fault, has `finish` play on, and expects what an undisturbed command led to.
pub fn at_every_write<T: PartialEq>(
    prepare: impl Fn() -> Folder,
    command: &[&str],
    finish: impl Fn(&Folder) -> T,
) {
    let game = prepare();
    game.galloper(command);
    let undisturbed = finish(&game);
    let mut faults = 0;
    for call in WRITES {
        for nth in writes(&prepare(), command, call) {
            for fault in ["signal=KILL", "error=ENOSPC"] {
                let game = prepare();
                let outcome = traced(
                    &game,
                    command,
                    call,
                    &[format!("--inject=?{call}:{fault}:when={nth}")],
                );
                assert!(
                    !outcome.text().contains("panicked"),
                    "{fault} at {call} {nth}: {}",
                    outcome.text()
                );
                assert!(
                    finish(&game) == undisturbed,
                    "{fault} at {call} {nth} changed the outcome; it said: {}",
                    outcome.text()
                );
                faults += 1;
            }
        }
    }
    assert!(faults >= 8, "only {faults} faults were tried");
}

/// Which of the command's calls of this kind write. strace counts each thread's calls apart.
fn writes(game: &Folder, command: &[&str], call: &str) -> std::collections::BTreeSet<usize> {
    use itertools::Itertools;
    traced(game, command, call, &[]);
    let trace = std::fs::read_to_string(game.root.path().join("trace")).unwrap();
    let calls = trace
        .lines()
        .filter_map(|line| line.split_once(' '))
        .filter(|(_, line)| line.trim_start().starts_with(call));
    let by_thread = calls.into_group_map().into_values();
    let changes = |line: &str| call != "openat" || line.contains("O_CREAT");
    by_thread
        .flat_map(|calls| {
            calls
                .into_iter()
                .positions(changes)
                .map(|index| index + 1)
                .collect_vec()
        })
        .collect()
}

fn traced(game: &Folder, command: &[&str], call: &str, injection: &[String]) -> Outcome {
    let galloper = game.command(command);
    let mut strace = Command::new("strace");
    strace
        .args(["-f", "-o", "trace", &format!("--trace=?{call}")])
        .args(injection);
    strace
        .arg(galloper.get_program())
        .args(galloper.get_args())
        .current_dir(game.root.path());
    Outcome::of(strace.env("RAYON_NUM_THREADS", "1"))
}
