//! The sectors, and whose home each is.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Deserialize;

use super::muster::check_name;
use crate::input::{At, Problem, Problems, did_you_mean, fold, yaml};
use crate::systems::glory::setting::{MapSheet, Sector, SectorId, TribeId};

pub const MOST_SECTORS: usize = 36;
const SECTORS: RangeInclusive<usize> = 2..=MOST_SECTORS;
const MAPS: RangeInclusive<usize> = 2..=4;

#[derive(Deserialize)]
pub struct Province {
    pub sectors: At<Vec<WrittenSector>>,
    pub surnames: Vec<String>,
    pub guides: Vec<String>,
    pub native_names: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct WrittenSector {
    name: At<String>,
    /// Two to four terrain maps. The first is the sector's ground on the campaign map.
    maps: At<Vec<MapSheet>>,
    /// Its middle on the campaign map, east then south; over a scan, in percentages.
    position: Option<[f32; 2]>,
}

impl Province {
    pub fn printed() -> Result<Self, Problems> {
        yaml::read(include_str!("../../../../scenarios/glory/province.yaml"))
    }
}

/// `claims` has each tribe's name and the sectors that it asks for.
pub fn sectors(
    written: At<Vec<WrittenSector>>,
    claims: &[(&At<String>, &[At<String>])],
    problems: &mut Problems,
) -> Vec<Sector> {
    if !SECTORS.contains(&written.len()) {
        problems.push(
            written
                .problem(format!("the province has {} sectors", written.len()))
                .mend("give it from 2 to 36; the printed game has nine"),
        );
    }
    let is_placed = written.iter().any(|sector| sector.position.is_some());
    let mut sectors: Vec<Sector> = Vec::new();
    for WrittenSector {
        name,
        maps,
        position,
    } in written.value.into_iter().take(MOST_SECTORS)
    {
        problems.note(check_name(&name));
        if sectors.iter().any(|known| fold(&known.name) == fold(&name)) {
            problems.push(
                name.problem(format!("two sectors are called `{name}`"))
                    .mend("rename one of them"),
            );
        }
        if !MAPS.contains(&maps.len()) {
            problems.push(
                maps.problem(format!("`{name}` has the wrong number of terrain maps"))
                    .mend("give it two, three or four"),
            );
        }
        if is_placed && position.is_none() {
            problems.push(
                name.problem(format!(
                    "`{name}` has no position, though other sectors have"
                ))
                .mend("give every sector a position, or none"),
            );
        }
        sectors.push(Sector {
            name: name.trim().to_owned(),
            maps: maps.value,
            tribe: 0,
            position: position.map(Into::into),
        });
    }
    let homes = homes(&sectors, claims, problems);
    for (sector, tribe) in sectors.iter_mut().zip(homes) {
        sector.tribe = tribe;
    }
    sectors
}

/// Sectors that no tribe claims are shared among the tribes that claim none.
fn homes(
    sectors: &[Sector],
    claims: &[(&At<String>, &[At<String>])],
    problems: &mut Problems,
) -> Vec<TribeId> {
    let mut owners: Vec<Option<TribeId>> = vec![None; sectors.len()];
    for (tribe, claim) in claims
        .iter()
        .enumerate()
        .flat_map(|(tribe, (_, own))| own.iter().map(move |claim| (tribe, claim)))
    {
        if let Some(sector) = problems.note(find(sectors, claim))
            && owners[sector].replace(tribe).is_some()
        {
            problems.push(
                claim
                    .problem(format!("sector {} is claimed twice", sector + 1))
                    .mend("make it the home of one tribe"),
            );
        }
    }
    let landless: Vec<TribeId> = (0..claims.len())
        .filter(|&tribe| claims[tribe].1.is_empty())
        .collect();
    let free: Vec<SectorId> = (0..sectors.len())
        .filter(|&sector| owners[sector].is_none())
        .collect();
    for (nth, &sector) in free.iter().enumerate() {
        owners[sector] = landless.get(nth * landless.len() / free.len()).copied();
        if owners[sector].is_none() {
            let line = claims.first().map_or(0, |(name, _)| name.line);
            problems.push(
                Problem::at(
                    line,
                    format!(
                        "sector {} is no tribe's home, so a mission there would meet nobody",
                        sector + 1
                    ),
                )
                .mend("add it to a tribe's `sectors`"),
            );
        }
    }
    for &tribe in landless
        .iter()
        .filter(|&&tribe| !owners.contains(&Some(tribe)))
    {
        let name = claims[tribe].0;
        problems.push(
            name.problem(format!("no sector is left for `{name}`"))
                .mend("give each tribe at least one"),
        );
    }
    owners.into_iter().map(Option::unwrap_or_default).collect()
}

/// A sector by its number or its name.
pub fn find(sectors: &[Sector], written: &At<String>) -> Result<SectorId, Problem> {
    let folded = fold(written);
    let number = folded.trim_start_matches("sector ").parse::<usize>().ok();
    let found =
        (0..sectors.len()).find(|&id| number == Some(id + 1) || fold(&sectors[id].name) == folded);
    found.ok_or_else(|| {
        let mend = match number {
            Some(_) => format!("give a number from 1 to {}", sectors.len()),
            None => did_you_mean(written, sectors.iter().map(|sector| sector.name.as_str())),
        };
        written
            .problem(format!("there is no sector `{written}`"))
            .mend(mend)
    })
}
