//! The mail commands, and the part that mail has in the others.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Subcommand;

use super::{Context, Exit};
use crate::campaign::{Campaign, Status};
use crate::engine::CommanderId;

#[derive(Subcommand)]
pub(super) enum Command {}

pub(super) fn obey(_context: &Context, command: Command) -> Result<Exit> {
    match command {}
}

/// What `status` says of the mail.
#[derive(Default)]
pub(super) struct PostStatus {
    pub lines: Vec<String>,
    /// Keys to add to `status --json`.
    pub json: serde_json::Map<String, serde_json::Value>,
    /// The next thing to do, where that concerns the mail.
    pub next: Option<String>,
}

/// Also adds held mail to the queries in `status`.
pub(super) fn status(_campaign: &Campaign, _status: &mut Status) -> Result<PostStatus> {
    Ok(PostStatus::default())
}

pub(super) fn is_mail(path: &Path) -> bool {
    path.is_dir() || path.extension().is_some_and(|ending| ending == "eml")
}

pub(super) fn submit(
    _campaign: &mut Campaign,
    _vouched: Option<CommanderId>,
    _paths: &[PathBuf],
) -> Result<Exit> {
    bail!("mail cannot be taken in yet")
}

/// What to warn of if dispatches from turn `first` on have gone out.
pub(super) fn already_sent(_campaign: &Campaign, _first: u32) -> Result<Option<String>> {
    Ok(None)
}
