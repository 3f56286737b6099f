//! A scenario as it is written. Whatever it leaves out is as printed.

mod charts;
mod muster;
mod province;
mod staffs;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;

use self::charts::Charts;
pub use self::muster::{MOST_MEN, Register, full_following};
use self::muster::{Recruit, check_name, without_rank};
pub use self::province::find as find_sector;
use self::province::{MOST_SECTORS, Province, WrittenSector};
pub use self::staffs::heading;
use self::staffs::{Staffing, appoint};
use super::Glory;
use super::calendar::{Climate, Hemisphere};
use super::men::Man;
use super::mission::strength;
use super::setting::{GARRISON, Setting, Side};
use super::tables::Place;
use super::umpire::Frontier;
use crate::engine::{SetUp, check_side};
use crate::input::{At, Either, Named, Problem, Problems, fold};

pub const MOST_HOSTILES: u32 = 100_000;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Scenario {
    /// The fort's name.
    fort: Option<At<String>>,
    /// The sector that it stands in, by number or name; the middle one if this is left out.
    #[schemars(with = "Option<Either<u8, String>>")]
    fort_sector: Option<At<String>>,
    hemisphere: Hemisphere,
    /// The climate zone.
    #[serde(alias = "zone", alias = "climate_zone")]
    climate: Climate,
    /// In the order of their numbers, which run along the rows of a square.
    sectors: Option<At<Vec<WrittenSector>>>,
    garrison: WrittenGarrison,
    /// The tribes, by name. Two or more make the multi-player variant.
    tribes: Named<WrittenTribe>,
    /// House rule: the most men that a tribe can raise.
    hostile_cap: Option<At<u32>>,
    /// Surnames for the soldiers whom the scenario does not name, dealt from the captain down.
    surnames: Vec<At<String>>,
    /// The same, for the tribes' leaders.
    native_names: Vec<At<String>>,
    tables: Charts,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct WrittenGarrison {
    commander: Option<At<String>>,
    /// Other commanders, each with the headings that are his: Mission, Patrols, Fort, Trap, Men.
    deputies: Named<Vec<At<String>>>,
    /// How many men there are of any rank.
    establishment: At<BTreeMap<Place, u16>>,
    /// Men by surname, each with his rank. They take the places of men with dealt names.
    men: Named<Either<Place, Recruit>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct WrittenTribe {
    /// The tribe's own name if this is left out.
    commander: Option<At<String>>,
    /// Other commanders, each with the headings that are his: Warband, Dispositions, Men.
    deputies: Named<Vec<At<String>>>,
    chief: Option<At<String>>,
    /// Up to twenty names: two chieftains, five lieutenants, then local leaders.
    followers: Vec<At<String>>,
    /// Its home sectors, by number or name. Those that nobody claims are shared out.
    #[schemars(with = "Vec<Either<u8, String>>")]
    sectors: Vec<At<String>>,
}

impl Scenario {
    pub fn set_up(mut self) -> Result<SetUp<Glory>, Problems> {
        let mut problems = Problems::default();
        let printed = Province::printed()?;
        if let Some((extra, _)) = self.tribes.get(MOST_SECTORS) {
            return Err(extra
                .problem("there are more tribes than there can be sectors")
                .mend(format!("keep to {MOST_SECTORS}"))
                .into());
        }
        let tribes = self.sorted_tribes(&mut problems);
        for (name, _) in &mut self.garrison.men.0 {
            name.value = without_rank(name).to_owned();
        }
        let claims: Vec<_> = tribes
            .iter()
            .map(|(name, tribe)| (name, tribe.sectors.as_slice()))
            .collect();
        let sectors = province::sectors(
            self.sectors.unwrap_or(printed.sectors),
            &claims,
            &mut problems,
        );
        let fort_sector = self
            .fort_sector
            .and_then(|named| problems.note(province::find(&sectors, &named)));
        problems.extend(
            self.surnames
                .iter()
                .chain(&self.native_names)
                .chain(self.fort.iter().filter(|name| fold(name) != "fort"))
                .filter_map(|name| check_name(name).err()),
        );
        let or_printed = |own: Vec<At<String>>, printed| {
            if own.is_empty() {
                printed
            } else {
                own.iter().map(|name| name.trim().to_owned()).collect()
            }
        };
        let surnames: Vec<String> = or_printed(self.surnames, printed.surnames);
        let native_names: Vec<String> = or_printed(self.native_names, printed.native_names);

        let (men, leaders) = rosters(
            &self.garrison,
            &tribes,
            [&surnames, &printed.guides, &native_names],
            &mut problems,
        );
        let hostile_cap = self.hostile_cap.unwrap_or(At::nowhere(MOST_HOSTILES));
        let hostile_cap =
            hostile_cap.clamped(full_following() as u32 + 1..=MOST_HOSTILES, &mut problems);
        let tables = problems.note(self.tables.over_the_printed(self.climate));
        let appointed = appoint(&staffs(&self.garrison, &tribes), &mut problems);
        let Some((tables, (roster, commands))) = tables.zip(appointed) else {
            return Err(problems);
        };
        problems.or(())?;

        let setting = Setting {
            fort: self
                .fort
                .map_or_else(|| "Fort Talbot".to_owned(), |name| name.trim().to_owned()),
            fort_sector: fort_sector.unwrap_or(sectors.len() / 2),
            hemisphere: self.hemisphere,
            sectors,
            tribes: tribes
                .iter()
                .map(|(name, _)| name.trim().to_owned())
                .collect(),
            hostile_cap,
            tables,
            surnames,
            native_names,
        };
        let warnings = shortage(&setting, &men, self.garrison.establishment.line)
            .into_iter()
            .collect();
        Ok(SetUp {
            umpire: Frontier::new(men, leaders, commands),
            setting,
            roster,
            warnings,
        })
    }

    /// There is always a tribe, and a lone one is Ramad's unless it is given another chief.
    fn sorted_tribes(&mut self, problems: &mut Problems) -> Vec<(At<String>, WrittenTribe)> {
        let written = std::mem::take(&mut self.tribes).into_iter();
        let mut tribes: Vec<_> = written.sorted_by_key(|(name, _)| fold(name)).collect();
        problems.extend(tribes.iter().filter_map(|(name, _)| check_name(name).err()));
        problems.extend(tribes.iter().filter_map(|(name, _)| check_side(name).err()));
        if tribes.is_empty() {
            tribes.push((At::nowhere("native".to_owned()), WrittenTribe::default()));
        }
        if let [(_, only)] = tribes.as_mut_slice() {
            only.chief
                .get_or_insert_with(|| At::nowhere("Ramad".to_owned()));
        }
        tribes
    }
}

/// The garrison's men, and each tribe's leaders. Names that are given are never dealt to another.
fn rosters(
    garrison: &WrittenGarrison,
    tribes: &[(At<String>, WrittenTribe)],
    [surnames, guides, native_names]: [&[String]; 3],
    problems: &mut Problems,
) -> (Vec<Man>, Vec<Vec<Man>>) {
    let mut register = Register::default();
    let soldiers = garrison.men.iter().map(|(name, _)| name);
    let leaders = tribes
        .iter()
        .flat_map(|(_, tribe)| tribe.chief.iter().chain(&tribe.followers));
    for name in soldiers.chain(leaders) {
        problems.note(register.reserve(name));
    }
    let men = muster::garrison(
        &garrison.establishment,
        &garrison.men,
        tribes.len() - 1,
        (surnames, guides),
        &mut register,
    );
    let men = problems.note(men).unwrap_or_default();
    let leaders = tribes.iter().map(|(_, tribe)| {
        problems.extend(tribe.followers.get(full_following()).map(|extra| {
            let cause = extra.problem("a chief has only twenty followers");
            cause.mend("name no more than twenty")
        }));
        let chief = tribe.chief.as_ref().map(|name| name.as_str());
        muster::leaders(chief, &tribe.followers, native_names, &mut register)
    });
    (men, leaders.collect())
}

fn staffs<'a>(
    garrison: &'a WrittenGarrison,
    tribes: &'a [(At<String>, WrittenTribe)],
) -> Vec<Staffing<'a>> {
    let own = Staffing {
        side: Side::Garrison,
        name: At::nowhere(GARRISON),
        commander: &garrison.commander,
        deputies: &garrison.deputies,
    };
    let tribes = tribes
        .iter()
        .enumerate()
        .map(|(id, (name, tribe))| Staffing {
            side: Side::Tribe(id),
            name: name.borrowed(),
            commander: &tribe.commander,
            deputies: &tribe.deputies,
        });
    [own].into_iter().chain(tribes).collect()
}

fn shortage(setting: &Setting, men: &[Man], line: u32) -> Option<Problem> {
    let numbers = &setting.tables.numbers;
    let needed =
        usize::from(numbers.detail) + setting.sectors.len() * usize::from(numbers.smallest_patrol);
    let (needed, (fit, _)) = (needed.max(numbers.reduced_below.into()), strength(men));
    (fit < needed).then(|| {
        Problem::at(
            line,
            format!("a company of {fit} is too weak from the start for its patrols and missions"),
        )
        .mend(format!(
            "give it at least {needed} men, if that is not meant"
        ))
    })
}
