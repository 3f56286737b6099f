//! The commands, and their help.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use super::{audit, author, demo, mail, new, papers, run, simulate, submit};
use crate::report::Format;
use crate::systems;

/// Referees a play-by-email wargame campaign: orders in, one dispatch for each commander out.
#[derive(Parser)]
#[command(
    name = "galloper",
    version,
    max_term_width = 100,
    after_help = "\
Start with `galloper demo`. Each command has examples under its own --help.

Exit status: 0 done; 1 refused, wholly or in part; 2 wrong usage; 3 waiting for orders or a battle result."
)]
pub(super) struct Arguments {
    /// The game folder
    #[arg(
        short = 'C',
        value_name = "DIR",
        default_value = ".",
        global = true,
        help_heading = "Any command"
    )]
    pub dir: PathBuf,
    /// Show other commanders' orders and secrets, even though game.yaml says that you play
    #[arg(long, global = true, help_heading = "Any command")]
    pub show_secrets: bool,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Play a bundled campaign from its sample orders
    #[command(after_help = "Examples:\n  galloper demo\n  galloper demo jarania --out colony")]
    Demo(demo::Arguments),
    /// Start a game and write the opening briefings
    #[command(
        after_help = "Examples:\n  galloper new raid --scenario chosen-men\n  galloper new raid --scenario my-map.yaml --from referee@example.org \\\n      --player french=france@example.org --player british=built-in"
    )]
    New(new::Arguments),
    /// Say who and what the game is waiting for, and what to do next
    #[command(after_help = "Examples:\n  galloper status\n  galloper -C raid status --json")]
    Status {
        /// Print it for a script
        #[arg(long)]
        json: bool,
    },
    /// Take in orders from files or saved mail, and print what was understood
    #[command(
        after_help = "Examples:\n  galloper submit french.yaml\n  galloper submit --as british orders.txt\n  galloper submit reply.eml inbox.mbox"
    )]
    Submit(submit::Arguments),
    /// Adjudicate the open turn, or resume it after battles
    #[command(
        after_help = "Examples:\n  galloper run\n  galloper run --force --auto\n  galloper run --formats txt,json"
    )]
    Run(run::Arguments),
    /// Take back the last turn, or the part of one already run
    #[command(
        after_help = "Orders, result forms and dice stay, so running again gives the same turn unless you change them.\n\nExamples:\n  galloper undo\n  galloper undo --to 2"
    )]
    Undo {
        /// Go back until this turn is the open one
        #[arg(long, value_name = "TURN")]
        to: Option<u32>,
    },
    /// Let mail change the orders of a turn that was undone
    #[command(after_help = "Example:\n  galloper undo && galloper reopen")]
    Reopen,
    #[command(flatten)]
    Mail(mail::Command),
    /// Make one web page of the campaign so far
    #[command(
        after_help = "Examples:\n  galloper replay\n  galloper replay --as french --out for-the-french.html"
    )]
    Replay(papers::Replay),
    /// Write a turn's dispatches and report again, as after changing a template
    #[command(
        after_help = "Examples:\n  galloper reprint\n  galloper reprint --turn 2 --formats html"
    )]
    Reprint(papers::Reprint),
    /// Publish the dice seeds and rolls
    #[command(after_help = "Examples:\n  galloper reveal\n  galloper reveal --turn 3 --yes")]
    Reveal(audit::Reveal),
    /// Check a game folder, or check published dice against your own dispatches
    #[command(
        after_help = "Examples:\n  galloper verify\n  galloper verify revealed.json briefing.eml day-1.eml day-2.txt"
    )]
    Verify(audit::Verify),
    /// Validate a scenario and draw its map
    #[command(
        after_help = "Examples:\n  galloper check my-map.yaml\n  galloper check jarania --out colony.png"
    )]
    Check(author::Check),
    /// Write out a bundled scenario, rule tables, templates or schemas, to change or consult
    #[command(
        subcommand,
        after_help = "Examples:\n  galloper export scenario chosen-men --out my-map.yaml\n  galloper export tables jarania\n  galloper -C raid export templates\n  galloper export schemas"
    )]
    Export(author::Export),
    /// Play whole campaigns between built-in commanders, to see whether a scenario is fair
    #[command(
        after_help = "Examples:\n  galloper simulate my-map.yaml --games 1000\n  galloper simulate jarania --games 200 --turns 36 --json"
    )]
    Simulate(simulate::Arguments),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  galloper completions bash > ~/.local/share/bash-completion/completions/galloper"
    )]
    Completions { shell: clap_complete::Shell },
}

/// The help of an argument that names a bundled scenario.
pub(super) fn bundled(what: &str) -> String {
    format!("{what}: {}", systems::names().join(", "))
}

#[derive(Args)]
pub(super) struct Formats {
    /// Which files to write
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        ignore_case = true,
        default_value = "txt,json,html,png,eml"
    )]
    pub formats: Vec<Format>,
}
