//! A game folder, worked through the real binary.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct Folder {
    /// Scratch space that holds the game, and is where commands are run from.
    pub root: TempDir,
    pub dir: PathBuf,
}

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The binary, ready for arguments.
pub fn galloper() -> Command {
    Command::new(env!("CARGO_BIN_EXE_galloper"))
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Everything printed.
    pub fn text(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}", self.text());
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.text().contains(words),
            "no {words:?} in:\n{}",
            self.text()
        );
        self
    }

    #[track_caller]
    pub fn omits(self, words: &str) -> Self {
        assert!(
            !self.text().contains(words),
            "{words:?} in:\n{}",
            self.text()
        );
        self
    }
}

impl Folder {
    /// A new game with the seed `test`, from a bundled scenario's name or a scenario's text.
    #[track_caller]
    pub fn new(scenario: &str) -> Self {
        Self::with(scenario, &[])
    }

    /// The same, with more arguments to `new`.
    #[track_caller]
    pub fn with(scenario: &str, arguments: &[&str]) -> Self {
        let folder = Self::empty();
        let scenario = if scenario.contains(':') {
            folder.scratch("mine.yaml", scenario)
        } else {
            scenario.to_owned()
        };
        let mut new = galloper();
        new.arg("new")
            .arg(&folder.dir)
            .args(["--scenario", &scenario, "--seed", "test"])
            .args(arguments);
        Outcome::of(&mut new).exits(0);
        folder
    }

    /// A place for a game, under a name with a space and an accent.
    pub fn empty() -> Self {
        let root = TempDir::new().unwrap();
        Self {
            dir: root.path().join("la campagne é"),
            root,
        }
    }

    /// The same game in another folder, with each file put through `convert`. Empty folders are left behind.
    pub fn copy_with(&self, convert: impl Fn(Vec<u8>) -> Vec<u8>) -> Self {
        let copy = Self::empty();
        for (path, bytes) in self.files("") {
            copy.write(&path, convert(bytes));
        }
        copy
    }

    pub fn copy(&self) -> Self {
        self.copy_with(|bytes| bytes)
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = galloper();
        command
            .current_dir(self.root.path())
            .arg("-C")
            .arg(&self.dir)
            .args(arguments);
        command
    }

    pub fn galloper(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    /// `run`, in the two quick formats.
    pub fn run(&self, flags: &[&str]) -> Outcome {
        self.galloper(&[&["run", "--formats", "txt,json"], flags].concat())
    }

    /// Submits plain text on the referee's word.
    pub fn submit(&self, commander: &str, orders: &str) -> Outcome {
        self.galloper(&[
            "submit",
            "--as",
            commander,
            &self.scratch("orders.txt", orders),
        ])
    }

    pub fn status(&self) -> Value {
        serde_json::from_str(&self.galloper(&["status", "--json"]).exits(0).stdout).unwrap()
    }

    /// Writes a file outside the game, and gives its path.
    pub fn scratch(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        let path = self.root.path().join(name);
        fs::write(&path, contents).unwrap();
        path.to_str().unwrap().to_owned()
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.dir.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.dir.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    #[track_caller]
    pub fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.read(path)).unwrap()
    }

    /// Replaces the first `from` in a file.
    #[track_caller]
    pub fn edit(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert!(text.contains(from), "no {from:?} in:\n{text}");
        self.write(path, text.replacen(from, to, 1));
    }

    pub fn has(&self, path: &str) -> bool {
        self.dir.join(path).exists()
    }

    /// Every file under a folder of the game, by its path within the game. `""` is the whole game.
    pub fn files(&self, under: &str) -> BTreeMap<String, Vec<u8>> {
        let mut files = BTreeMap::new();
        self.gather(&self.dir.join(under), &mut files);
        files
    }

    fn gather(&self, folder: &Path, files: &mut BTreeMap<String, Vec<u8>>) {
        for entry in fs::read_dir(folder).into_iter().flatten() {
            let path = entry.unwrap().path();
            if path.is_dir() {
                self.gather(&path, files);
            } else {
                let within = path
                    .strip_prefix(&self.dir)
                    .unwrap()
                    .to_str()
                    .unwrap()
                    .replace('\\', "/");
                files.insert(within, fs::read(&path).unwrap());
            }
        }
    }
}
