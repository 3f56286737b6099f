//! Writes `game.yaml` for the referee, and changes one player in it.

use std::path::Path;

use anyhow::{Result, bail};

use super::{Address, Player, Settings, key};
use crate::input::{Problems, yaml};

const OPTIONS: &str = "\
# Your own address, if it is not the one above. The game writes to you there,
# and orders that you forward from it count as the player's own.
referee:

# If you play too, name your commander. Nobody else's orders or secrets are then shown to you.
seat:

# When orders are due, for `galloper tick`: `Sunday 20:00`, `Wed, Sun 20:00`, `daily 8pm`, or
# `3 days` after the dispatches go out. Left blank, a turn waits until all orders are in.
deadline:

# Dates for single turns, one an indented line, such as `4: 2027-02-01 20:00`.
deadline_for_turn:

# The time zone of those deadlines, such as Europe/London. Left blank, it is this computer's.
time_zone:

# How long before a deadline to remind those who owe orders.
remind: [24 hours]

# For a player who misses a deadline: `standing orders`, or `built-in` to have them given for him.
silent: standing orders

# Whether dispatches wait until you have read them and run `galloper approve`.
approve: false

# The mail account. Without one, send the .eml files in reports/ yourself.
# Fill in `provider` or the two hosts, then try it with `galloper check-mail`.
mail:
  # gmail, fastmail or outlook.
  provider:
  # Other servers. `security` is tls or starttls, and goes by the port if left blank.
  imap:
    host:
    port:
    security:
  smtp:
    host:
    port:
    security:
  # The name to log in with, if it is not the `from` address.
  user:
  # The password is never kept here. It is read from the variable GALLOPER_PASSWORD,
  # unless you name another variable, or a command that prints it.
  password_env:
  password_command:
  # The same for an OAuth2 token, which Outlook.com needs in place of a password.
  token_env:
  token_command:
  # The folder that orders arrive in, if it is not INBOX.
  folder:
  # A PEM file of certificate authorities to trust besides the usual ones.
  ca_file:
  # How long to wait for a server, if not 30 seconds.
  timeout:
";

fn written(player: &Player) -> String {
    match player {
        Player::Mail(address) => written_address(address),
        Player::BuiltIn => "built-in".to_owned(),
    }
}

fn written_address(address: &Address) -> String {
    let text = address.as_str();
    let plain = text.starts_with(char::is_alphanumeric)
        && text
            .chars()
            .all(|c| c.is_alphanumeric() || "@.-_+".contains(c));
    if plain {
        text.to_owned()
    } else {
        yaml::quote(text)
    }
}

fn entry(name: &str, value: Option<String>) -> String {
    format!("{}: {}", yaml::quote(name), value.unwrap_or_default())
        .trim_end()
        .to_owned()
}

impl Settings {
    /// The commented file for a new game. A player is an address or `built-in`.
    pub fn form(
        title: &str,
        from: Option<&str>,
        players: &[(&str, Option<&str>)],
    ) -> Result<String> {
        let mut problems = Problems::default();
        let from = from.and_then(|from| problems.note(Address::parse(from)));
        let mut lines = String::new();
        for (commander, player) in players {
            let player = player.and_then(|player| problems.note(Player::parse(player)));
            lines += &format!("  {}\n", entry(commander, player.as_ref().map(written)));
        }
        Ok(problems.or(format!(
            "# Settings for {}. Any of them may be left blank, or changed in mid-game.\n\n\
             # Each commander's mail address, or `built-in` for a computer player.\n\
             players:\n{lines}\n\
             # The address that the game sends from and players reply to.\n{}\n\n{OPTIONS}",
            title.replace(char::is_control, " "),
            entry("from", from.as_ref().map(written_address)),
        ))?)
    }

    /// The settings in `text` with another player for `commander`, and every other line kept.
    pub fn with_player(text: &str, commander: &str, player: &Player) -> Result<String> {
        let before = Settings::parse(text, Path::new(""))?;
        let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
        let own = before.players.get(&key(commander));
        let neighbour = own.or(before.players.values().next());
        if let Some(at) = neighbour.and_then(|(name, _)| (name.line as usize).checked_sub(1))
            && let Some(line) = lines.get_mut(at)
        {
            let indent: String = line.chars().take_while(|c| c.is_whitespace()).collect();
            let new = indent + &entry(commander, Some(written(player)));
            if own.is_some() {
                *line = new
            } else {
                lines.insert(at, new)
            }
        }
        let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let changed = lines.join(ending) + ending;
        let as_meant = |after: &Settings| {
            let kept = |(name, (_, was)): (&String, &(_, Option<Player>))| {
                *name == key(commander) || after.player(name) == was.as_ref()
            };
            after.player(commander) == Some(player) && before.players.iter().all(kept)
        };
        if !Settings::parse(&changed, Path::new("")).is_ok_and(|after| as_meant(&after)) {
            bail!(
                "`players:` in game.yaml does not have one commander a line\n  \
                 mend: change the address there yourself, which has the same effect"
            );
        }
        Ok(changed)
    }
}
