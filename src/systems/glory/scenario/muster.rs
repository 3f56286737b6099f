//! The opening rosters, from the names that a scenario gives and the lists that supply the rest.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Deserialize;

use crate::input::{At, Either, Named, Problem, Problems, fold};
use crate::systems::glory::men::{Corps, Experience, Man, Rank};
use crate::systems::glory::tables::Place;

pub const MOST_MEN: usize = 2_000;
/// Headings of orders, which no man may share.
const RESERVED: [&str; 9] = [
    "mission",
    "patrols",
    "patrol",
    "fort",
    "trap",
    "warband",
    "dispositions",
    "men",
    "garrison",
];

/// The printed establishment, and what is added to it for each tribe after the first.
const ESTABLISHMENT: [(Place, usize, usize); 13] = [
    (Place::Captain, 1, 0),
    (Place::Lieutenant, 2, 1),
    (Place::SeniorNco, 2, 1),
    (Place::Sergeant, 9, 4),
    (Place::Corporal, 10, 5),
    (Place::Private, 76, 39),
    (Place::QuartermasterNco, 1, 0),
    (Place::Storeman, 3, 0),
    (Place::MedicalCaptain, 1, 0),
    (Place::Orderly, 2, 0),
    (Place::GunnerySergeant, 1, 0),
    (Place::Gunner, 3, 0),
    (Place::Guide, 2, 0),
];

const FOLLOWERS: [(Rank, usize); 3] = [
    (Rank::Chieftain, 2),
    (Rank::Lieutenant, 5),
    (Rank::LocalLeader, 13),
];

#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub struct Recruit {
    rank: Place,
    experience: Option<Experience>,
}

/// Hands out names, never the same one twice.
#[derive(Default)]
pub struct Register(BTreeSet<String>);

impl Register {
    pub fn of<'a>(men: impl IntoIterator<Item = &'a Man>) -> Self {
        Self(men.into_iter().map(|man| fold(&man.name)).collect())
    }

    /// Keeps a given name from being dealt to anyone else.
    pub fn reserve(&mut self, name: &At<String>) -> Result<(), Problem> {
        check_name(name)?;
        if self.0.insert(fold(name)) {
            return Ok(());
        }
        Err(name
            .problem(format!("two men are called `{name}`"))
            .mend("give one of them an initial"))
    }

    /// `count` free names. When the list runs out it is used again, with numbers: "Jones 2".
    pub fn deal(&mut self, names: &[String], count: usize) -> Vec<String> {
        let rounds = (1u32..)
            .take_while(|_| !names.is_empty())
            .flat_map(|round| {
                names.iter().map(move |name| {
                    if round == 1 {
                        name.clone()
                    } else {
                        format!("{name} {round}")
                    }
                })
            });
        rounds
            .filter(|name| self.0.insert(fold(name)))
            .take(count)
            .collect()
    }
}

/// A man keeps his name when his rank changes, so "Lt Harcourt" is filed as "Harcourt".
pub fn without_rank(name: &str) -> &str {
    const RANKS: [&str; 13] = [
        "pte",
        "pvt",
        "private",
        "cpl",
        "corporal",
        "sgt",
        "sergeant",
        "csgt",
        "lt",
        "lieut",
        "lieutenant",
        "capt",
        "captain",
    ];
    match name.trim().split_once(' ') {
        Some((rank, rest)) if RANKS.contains(&fold(rank).trim_end_matches('.')) => rest.trim(),
        _ => name,
    }
}

pub fn check_name(name: &At<String>) -> Result<(), Problem> {
    crate::orders::check_name(name)?;
    // A bare number would be read as a sector.
    if !name.contains(char::is_alphabetic) || RESERVED.contains(&fold(name).as_str()) {
        return Err(name
            .problem(format!("`{name}` already means something in orders"))
            .mend("choose another name"));
    }
    Ok(())
}

pub fn garrison(
    establishment: &At<BTreeMap<Place, u16>>,
    given: &Named<Either<Place, Recruit>>,
    extra_tribes: usize,
    (surnames, guides): (&[String], &[String]),
    register: &mut Register,
) -> Result<Vec<Man>, Problems> {
    let mut named: BTreeMap<Place, BTreeMap<String, (&str, Option<Experience>)>> = BTreeMap::new();
    for (name, recruit) in given.iter() {
        let (place, experience) = match *recruit {
            Either::Short(place) => (place, None),
            Either::Long(Recruit { rank, experience }) => (rank, experience),
        };
        named
            .entry(place)
            .or_default()
            .insert(fold(name), (name.trim(), experience));
    }
    let mut men = Vec::new();
    for (place, printed, more) in ESTABLISHMENT {
        let named = named.remove(&place).unwrap_or_default();
        let size = establishment
            .get(&place)
            .map_or(printed + more * extra_tribes, |&size| size.into());
        if men.len() + size.max(named.len()) > MOST_MEN {
            return Err(establishment
                .problem("the garrison is over the limit of 2,000 men")
                .mend("make it smaller")
                .into());
        }
        let (rank, corps) = place.rank_and_corps();
        let is_old_hand = matches!(rank, Rank::SeniorNco | Rank::Captain) || place == Place::Guide;
        let usual = if is_old_hand {
            Experience::Veteran
        } else {
            Experience::Regular
        };
        let dealt = register.deal(
            if place == Place::Guide {
                guides
            } else {
                surnames
            },
            size.saturating_sub(named.len()),
        );
        men.extend(named.into_values().map(|(name, experience)| {
            Man::new(name.to_owned(), rank, corps, experience.unwrap_or(usual))
        }));
        men.extend(
            dealt
                .into_iter()
                .map(|name| Man::new(name, rank, corps, usual)),
        );
    }
    Ok(men)
}

/// A chief and his twenty. `given` names them from the senior down.
pub fn leaders(
    chief: Option<&str>,
    given: &[At<String>],
    names: &[String],
    register: &mut Register,
) -> Vec<Man> {
    let ranks = FOLLOWERS
        .iter()
        .flat_map(|&(rank, count)| std::iter::repeat_n(rank, count));
    let given = given
        .iter()
        .map(|name| Some(name.as_str()))
        .chain(std::iter::repeat(None));
    let places = [(Rank::Chief, chief)].into_iter().chain(ranks.zip(given));
    places
        .filter_map(|(rank, name)| {
            let name = name
                .map(|name| name.trim().to_owned())
                .or_else(|| register.deal(names, 1).pop())?;
            Some(Man::new(name, rank, Corps::Tribe, Experience::Veteran))
        })
        .collect()
}

pub fn full_following() -> usize {
    FOLLOWERS.iter().map(|(_, count)| count).sum()
}
