//! Where the mail meets the campaign.

use anyhow::Result;

use crate::campaign::{Campaign, Outgoing, Ran, RunOptions};

/// A dispatch or a battle sheet as a `.eml` file.
pub fn envelope(_campaign: &Campaign, _outgoing: &Outgoing) -> Result<Vec<u8>> {
    Ok(Vec::new())
}

/// Runs the turn, with held mail as queries.
pub fn run(campaign: &mut Campaign, options: RunOptions) -> Result<Ran> {
    campaign.run(RunOptions {
        envelope: Some(&envelope),
        ..options
    })
}
