//! The mail commands, as they are typed.

use clap::{Args, Subcommand};

#[derive(Subcommand)]
pub enum Command {
    /// Take in new orders from the mailbox, and queue a receipt for each
    #[command(after_help = "Example:\n  galloper fetch")]
    Fetch,
    /// Send every dispatch, battle sheet and receipt that has not gone yet
    #[command(
        after_help = "Examples:\n  galloper send --dry-run\n  galloper send\n  galloper send --again french"
    )]
    Send {
        /// Show who would get what, and send nothing
        #[arg(long)]
        dry_run: bool,
        /// Write the mail into outbox/ for you to send yourself, and count it as sent
        #[arg(long, conflicts_with = "dry_run")]
        by_hand: bool,
        /// Send this commander his latest dispatch once more
        #[arg(long, value_name = "COMMANDER")]
        again: Vec<String>,
    },
    /// Do one unattended round: fetch, answer, remind, run when it is time, and send
    #[command(after_help = "Example:\n  galloper -C raid tick")]
    Tick {
        /// Act as if it were this time, such as "2027-02-01 20:00", in the game's time zone
        #[arg(long, value_name = "TIME")]
        now: Option<String>,
    },
    /// Show the mail that is held for you to decide on
    #[command(after_help = "Example:\n  galloper held")]
    Held,
    /// Obey held mail as that commander's orders
    #[command(after_help = "Example:\n  galloper accept french")]
    Accept(Choice),
    /// Let the turn go on without held mail; its original is kept
    #[command(after_help = "Example:\n  galloper discard french")]
    Discard(Choice),
    /// Release the dispatches and battle sheets that wait for approval
    #[command(after_help = "Example:\n  galloper send --dry-run && galloper approve")]
    Approve,
    /// Give a commander to another player, who is sent the story so far
    #[command(
        after_help = "Examples:\n  galloper replace french new@example.org\n  galloper replace british built-in"
    )]
    Replace {
        commander: String,
        /// The new player's address, or `built-in`
        player: String,
    },
    /// Log in to the mail servers, and say what is wrong with the settings
    #[command(after_help = "Example:\n  galloper check-mail")]
    CheckMail,
}

#[derive(Args)]
pub struct Choice {
    pub commander: String,
    /// Which of his held mails, as `galloper held` numbers them; all by default
    pub number: Option<usize>,
}
