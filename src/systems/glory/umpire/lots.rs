//! Picking the men when a result gives only counts.

use super::fight::Force;
use super::settle::{Fate, Toll};
use super::{Frontier, Turn};
use crate::input::{At, Problem};
use crate::systems::glory::men::ManId;

/// How many of each fate are left for the umpire to pick.
pub fn unnamed(
    name: &At<String>,
    counts: [u32; 4],
    force: &Force,
    toll: &Toll,
) -> Result<[u32; 4], Problem> {
    let mut unnamed = [0; 4];
    for (fate, count) in Fate::ALL
        .into_iter()
        .zip(counts)
        .filter(|(_, count)| *count > 0)
    {
        unnamed[fate as usize] = count.checked_sub(toll.count(fate)).ok_or_else(|| {
            name.problem(format!(
                "{name} has {count} {}, but `fates` names {}",
                fate.status().words(),
                toll.count(fate)
            ))
            .mend("make the count include the named men, or leave it at 0")
        })?;
    }
    let total =
        unnamed.iter().map(|&count| u64::from(count)).sum::<u64>() + toll.named.len() as u64;
    if total > force.band.size().into() {
        return Err(name
            .problem(format!(
                "{name} cannot lose {total} men: it has only {}",
                force.band.size()
            ))
            .mend("lower the losses"));
    }
    Ok(unnamed)
}

impl Frontier {
    /// The table would have noticed an officer fall, so unnamed losses are drawn from the bottom
    /// up: the worst fates among the warriors or privates, by lot.
    pub(super) fn pick_men(
        &self,
        unnamed: [u32; 4],
        force: &Force,
        toll: &mut Toll,
        code: &str,
        turn: &mut Turn,
    ) {
        let men = self.roster(force.side);
        let is_unnamed = |id: &ManId| toll.named.iter().all(|(named, _)| named != id);
        let candidates: Vec<ManId> = force
            .band
            .named
            .iter()
            .copied()
            .filter(is_unnamed)
            .collect();
        let needed = unnamed.iter().sum::<u32>() > force.band.warriors;
        let mut lot = turn.dice.draw(
            format!("losses {code} {}", force.name),
            if needed { candidates.len() } else { 0 },
            &candidates,
        );
        lot.sort_by_key(|&&id| (men[id].rank, men[id].corps));
        let (mut warriors, mut lot) = (force.band.warriors, lot.into_iter());
        for fate in [
            Fate::Killed,
            Fate::Missing,
            Fate::SeriouslyWounded,
            Fate::LightlyWounded,
        ] {
            let count = unnamed[fate as usize];
            let of_warriors = count.min(warriors);
            (toll.warriors[fate as usize], warriors) = (of_warriors, warriors - of_warriors);
            let picked = lot.by_ref().take((count - of_warriors) as usize);
            toll.named.extend(picked.map(|&id| (id, fate.status())));
        }
    }
}
