//! The password or token. It has no `Debug` or `Display`, so it cannot be printed by accident.

use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::settings::{Account, Login, SecretSource};

const LONGEST: u64 = 64 << 10;

pub(super) struct Secret(String);

impl Secret {
    pub fn obtain(account: &Account) -> Result<Secret> {
        let what = if account.login == Login::Password {
            "password"
        } else {
            "token"
        };
        let text = match &account.secret {
            SecretSource::Variable(name) => std::env::var(name)
                .ok()
                .filter(|text| !text.is_empty())
                .with_context(|| {
                    format!(
                        "the variable {name} is not set\n  \
                         mend: put the mail {what} in it, or fill in `{what}_command:` in game.yaml"
                    )
                })?,
            SecretSource::Command(command) => output(command, account.timeout)
                .with_context(|| format!("`{what}_command` in game.yaml gave no {what}"))?,
        };
        // Password managers print notes below the password.
        Ok(Secret(text.lines().next().unwrap_or_default().to_owned()))
    }

    pub fn expose(&self) -> &str {
        &self.0
    }

    pub fn sasl_plain(&self, user: &str) -> String {
        format!("\0{user}\0{}", self.0)
    }

    pub fn xoauth2(&self, user: &str) -> String {
        format!("user={user}\x01auth=Bearer {}\x01\x01", self.0)
    }

    /// `text` without the secret in any form in which it is sent.
    pub fn hide(&self, user: &str, text: String) -> String {
        let sent = [self.xoauth2(user), self.sasl_plain(user), self.0.clone()];
        let quoted = self.0.replace('\\', "\\\\").replace('"', "\\\"");
        let forms = sent
            .iter()
            .map(|form| BASE64_STANDARD.encode(form))
            .chain([quoted, self.0.clone()]);
        forms
            .filter(|form| !form.is_empty())
            .fold(text, |text, form| text.replace(&form, "***"))
    }
}

fn output(command: &str, timeout: Duration) -> Result<String> {
    let (shell, flag) = if cfg!(windows) {
        ("cmd", "/C")
    } else {
        ("sh", "-c")
    };
    // What it says on failing is not shown: a shell's complaint can quote the secret.
    let mut child = Command::new(shell)
        .args([flag, command])
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let pipe = child.stdout.take().context("its output cannot be read")?;
    let started = std::time::Instant::now();
    let printed = super::within(timeout, move || std::io::read_to_string(pipe.take(LONGEST)));
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        if started.elapsed() >= timeout {
            child.kill()?;
            child.wait()?;
            bail!(
                "it did not finish within {timeout:?}\n  mend: make sure that it asks no questions"
            );
        }
        std::thread::sleep(Duration::from_millis(2));
    };
    match printed {
        Some(Ok(text)) if status.success() && !text.trim().is_empty() => Ok(text),
        _ => bail!("it failed or printed nothing ({status})\n  mend: run it yourself to see why"),
    }
}
