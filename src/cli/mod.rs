//! The command line: arguments, what is printed, and the exit status.

mod arguments;
mod audit;
mod author;
mod demo;
mod mail;
mod new;
mod output;
mod papers;
mod run;
mod simulate;
mod status;
mod submit;
mod undo;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use crate::campaign::Campaign;
use arguments::{Arguments, Command};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Done = 0,
    /// Wholly or in part. Wrong usage, which is 2, is clap's to report.
    Refused = 1,
    /// For orders, or for a battle result.
    Waiting = 3,
}

/// What every command is told.
struct Context {
    dir: PathBuf,
    show_secrets: bool,
}

impl Context {
    fn open(&self) -> Result<Campaign> {
        let mut campaign = Campaign::open(&self.dir)?;
        campaign.show_secrets = self.show_secrets;
        Ok(campaign)
    }

    /// A path within the game folder, as the referee would type it from where he is.
    fn path(&self, within: impl AsRef<std::path::Path>) -> PathBuf {
        self.dir.strip_prefix(".").unwrap_or(&self.dir).join(within)
    }
}

pub fn main() -> ExitCode {
    let Arguments {
        dir,
        show_secrets,
        command,
    } = Arguments::parse();
    let exit = obey(&Context { dir, show_secrets }, command).unwrap_or_else(|error| {
        output::error(format_args!("{error:#}"));
        Exit::Refused
    });
    ExitCode::from(exit as u8)
}

fn obey(context: &Context, command: Command) -> Result<Exit> {
    match command {
        Command::Demo(arguments) => demo::demo(context, &arguments),
        Command::New(arguments) => new::new(context, &arguments),
        Command::Status { json } => status::status(context, json),
        Command::Submit(arguments) => submit::submit(context, &arguments),
        Command::Run(arguments) => run::run(context, &arguments),
        Command::Undo { to } => undo::undo(context, to),
        Command::Reopen => undo::reopen(context),
        Command::Mail(command) => mail::obey(context, command),
        Command::Replay(arguments) => papers::replay(context, &arguments),
        Command::Reprint(arguments) => papers::reprint(context, &arguments),
        Command::Reveal(arguments) => audit::reveal(context, &arguments),
        Command::Verify(arguments) => audit::verify(context, &arguments),
        Command::Check(arguments) => author::check(&arguments),
        Command::Export(what) => author::export(context, what),
        Command::Simulate(arguments) => simulate::simulate(&arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "galloper", &mut script);
            output::document(&String::from_utf8_lossy(&script))
        }
    }
}
