//! `game.yaml`: who plays, how the game reaches its mailbox, and when orders are due.

mod account;
mod form;
mod schedule;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;

use crate::input::{self, At, MIB, Named, Problem, Problems, did_you_mean, fold, yaml};
use account::AccountFile;
pub use account::{Account, Login, SecretSource, Security, Server};
use schedule::Schedule;

pub const FILE: &str = "game.yaml";

/// The referee's settings for one game.
#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields)]
pub struct SettingsFile {
    /// Each commander's mail address, or `built-in` for a computer player.
    players: Named<Option<At<String>>>,
    /// The address that the game sends from and players reply to.
    from: Option<At<String>>,
    /// The referee's own address, if it is not `from`.
    referee: Option<At<String>>,
    /// The commander whom the referee plays himself.
    seat: Option<At<String>>,
    /// What a commander does when his player misses the deadline.
    silent: Silent,
    /// Whether dispatches wait for `galloper approve`.
    approve: bool,
    /// When orders are due: `Sunday 20:00`, `Wed, Sun 20:00`, `daily 20:00` or `3 days`.
    deadline: Option<At<String>>,
    /// A date and time for a single turn, such as `4: 2027-02-01 20:00`.
    deadline_for_turn: Named<At<String>>,
    /// A name such as `Europe/London`.
    time_zone: Option<At<String>>,
    /// How long before the deadline to remind those who owe orders, such as `24 hours`.
    remind: Vec<At<String>>,
    /// The mail account that `fetch`, `send` and `tick` use.
    mail: Option<At<AccountFile>>,
}

#[derive(Deserialize, JsonSchema, Default, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Silent {
    /// His forces carry on with the orders they have.
    #[default]
    #[serde(rename = "standing orders")]
    StandingOrders,
    /// A computer player gives his orders for that turn.
    #[serde(rename = "built-in")]
    BuiltIn,
}

/// A mail address, checked, and without any name beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address(lettre::Address);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    Mail(Address),
    BuiltIn,
}

#[derive(Clone, Debug)]
pub struct Settings {
    /// By [`key`] of the commander's name: the name as written, and who plays him.
    players: BTreeMap<String, (At<String>, Option<Player>)>,
    seat: Option<At<String>>,
    referee: Option<Address>,
    pub from: Option<Address>,
    pub silent: Silent,
    pub approve: bool,
    pub schedule: Schedule,
    pub account: Option<Account>,
}

/// A commander may be named as in the scenario, or as in his files.
fn key(commander: &str) -> String {
    fold(&commander.replace(['-', '_'], " "))
}

impl Settings {
    /// Where the settings of the game in `dir` are, under either usual ending.
    pub fn path(dir: &Path) -> PathBuf {
        let spellings = [FILE, "game.yml", "Game.yaml", "GAME.YAML", "game.yaml.txt"];
        let found = spellings
            .iter()
            .map(|name| dir.join(name))
            .find(|path| path.exists());
        found.unwrap_or_else(|| dir.join(FILE))
    }

    pub fn load(dir: &Path) -> Result<Settings, Problems> {
        let path = Settings::path(dir);
        let text = input::read(&path, MIB)?;
        Settings::parse(&text, dir).map_err(|problems| problems.in_file(path.display()))
    }

    /// Files that the settings name are looked for in `dir`.
    pub fn parse(text: &str, dir: &Path) -> Result<Settings, Problems> {
        yaml::parse(text)?.read_and(&[], |file| Settings::of(file, dir))
    }

    fn of(file: SettingsFile, dir: &Path) -> Result<Settings, Problems> {
        let mut problems = Problems::default();
        let mut address = |written: &Option<At<String>>| {
            problems.note(Address::parse(written.as_ref()?).map_err(|p| at(written.as_ref(), p)))
        };
        let (from, referee) = (address(&file.from), address(&file.referee));
        let schedule = Schedule::read(&file, &mut problems);
        let mail = file.mail.as_ref().filter(|mail| !mail.is_blank());
        let account = mail.and_then(|mail| {
            if file.from.is_none() {
                let missing = mail.problem("a mail account needs an address to send from");
                problems.push(missing.mend("fill in `from:`"));
            }
            Account::read(mail, from.as_ref(), dir, &mut problems)
        });
        let mut players = BTreeMap::new();
        for (name, written) in file.players {
            let player = written.as_ref().and_then(|text| {
                problems.note(Player::parse(text).map_err(|problem| at(Some(text), problem)))
            });
            if let Some((first, _)) = players.insert(key(&name), (name.clone(), player)) {
                problems.push(name.problem(format!("`{name}` is also on line {}", first.line)));
            }
        }
        let (seat, silent, approve) = (file.seat, file.silent, file.approve);
        problems.or(Settings {
            players,
            seat,
            referee,
            from,
            silent,
            approve,
            schedule,
            account,
        })
    }

    /// Refuses any name that is not one of the game's commanders.
    pub fn check_names<'a>(
        &self,
        commanders: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), Problems> {
        let known: BTreeMap<String, &str> = commanders.into_iter().map(|n| (key(n), n)).collect();
        let named = self
            .players
            .values()
            .map(|(name, _)| name)
            .chain(&self.seat);
        let unknown = named
            .filter(|name| !known.contains_key(&key(name)))
            .map(|name| {
                name.problem(format!("`{name}` is not a commander in this game"))
                    .mend(did_you_mean(name, known.values().copied()))
            });
        unknown.collect::<Problems>().in_file(FILE).or(())
    }

    pub fn player(&self, commander: &str) -> Option<&Player> {
        self.players.get(&key(commander))?.1.as_ref()
    }

    pub fn address(&self, commander: &str) -> Option<&Address> {
        match self.player(commander)? {
            Player::Mail(address) => Some(address),
            Player::BuiltIn => None,
        }
    }

    /// Where the game writes to the referee, and whose forwards it unwraps.
    pub fn referee(&self) -> Option<&Address> {
        self.referee.as_ref().or(self.from.as_ref())
    }

    /// The commander whom the referee plays, as he wrote the name.
    pub fn seat(&self) -> Option<&str> {
        self.seat.as_ref().map(|seat| seat.as_str())
    }

    /// Whether the referee may be shown this commander's orders and secrets unasked.
    pub fn may_see(&self, commander: &str) -> bool {
        self.seat().is_none_or(|seat| key(seat) == key(commander))
    }
}

fn at(written: Option<&At<String>>, problem: Problem) -> Problem {
    Problem {
        line: written.map(|text| text.line),
        ..problem
    }
}

impl Player {
    pub fn parse(text: &str) -> Result<Player, Problem> {
        match key(text).as_str() {
            "built in" | "builtin" => Ok(Player::BuiltIn),
            _ => Address::parse(text).map(Player::Mail),
        }
    }
}

impl Address {
    /// Takes `ann@example.org` or `Ann Lee <ann@example.org>`.
    fn parse(text: &str) -> Result<Address, Problem> {
        let text = text.trim();
        let bracketed = text.strip_suffix('>').and_then(|text| text.split_once('<'));
        let bare = bracketed.map_or(text, |(_, address)| address);
        let parsed = bare
            .parse()
            .ok()
            .filter(|_| !text.contains(char::is_control));
        parsed.map(Address).ok_or_else(|| {
            Problem::new(format!("`{}` is not a mail address", text.escape_debug()))
                .mend("write one address, such as ann@example.org")
        })
    }

    pub fn as_str(&self) -> &str {
        self.0.as_ref()
    }

    pub fn domain(&self) -> &str {
        self.0.domain()
    }

    /// The form in which addresses are compared.
    pub fn folded(&self) -> String {
        self.as_str().to_lowercase()
    }
}

impl From<&Address> for lettre::Address {
    fn from(address: &Address) -> Self {
        address.0.clone()
    }
}

impl std::fmt::Display for Address {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.as_str())
    }
}
