//! The headings, clauses and conditions of Glory's orders.

use serde::{Deserialize, Serialize};

use super::men::{Honour, Man, ManId, Rank};
use super::mission::Cargo;
use super::percent;
use super::setting::{SectorId, Side, TribeId};
use crate::input::fold;

pub type Order = crate::orders::Order<Clause, Condition>;

/// What an order can be headed, and so what one commander can be put in charge of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Heading {
    Fort,
    Patrols,
    Mission,
    Trap,
    Warband,
    Dispositions,
    /// Stands for every heading that is a man's name.
    Men,
}

/// Who an order is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Addressee {
    Heading(Heading),
    Man(ManId),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Clause {
    /// One phrase that says several things, such as "30 men under Lt Harcourt".
    Several(Vec<Clause>),
    /// Leave the matter to the staff.
    AsUsual,
    /// A number of men, or all that can be spared.
    Men(Option<u32>),
    Named(ManId, Option<SectorId>),
    Gun(bool),
    Guides(bool),
    Gunners(bool),
    WalkingWounded(bool),
    Carry(Cargo),
    Sortie(bool),
    Sectors(Vec<SectorId>),
    /// A man's own duty; `None` gives him back to the staff.
    Post(Option<Posting>),
    Honour(Honour),
    /// A promotion, with the rank that he expects it to bring.
    PromoteTo(Rank),
    Desert,
    /// Attack a convoy, or let it pass.
    Convoy(bool),
    /// Attack a convoy whose escort is under so many men.
    ConvoyUnder(u32),
    /// Names the patrol for an Ambush, and is a second attack on it in any other week.
    Ambush(Strike),
    Strike(Strike),
    /// The words "second attack": any patrol named before them is for an Ambush alone.
    SecondAttack,
    NoSecondAttack,
    LieLow,
    Dispose(Portion, SectorId),
}

/// How much of a tribe is placed in one sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Portion {
    Men(u32),
    Percent(u32),
    Rest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Posting {
    /// For a native leader, the first band that goes out.
    Mission,
    Patrol(Option<SectorId>),
    Fort,
    /// For a native leader, staying at home.
    Rest,
    SecondAttack,
}

/// A second attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strike {
    pub target: Target,
    /// The most men to take.
    pub men: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    /// The patrol in one sector, or any that can be found.
    Patrol(Option<SectorId>),
    Fort,
    Siege,
    Rival(TribeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Condition {
    EscortUnder(u32),
    EscortOver(u32),
    EscortOutnumbered,
    EscortHasGun,
    /// Of the men whom the clause would send.
    BandUnder(u32),
    BandOver(u32),
}

impl Clause {
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Several(parts) => parts,
            single => std::slice::from_ref(single),
        }
    }

    pub fn gives_a_number(&self) -> bool {
        matches!(self, Self::Men(_))
    }
}

impl Posting {
    /// The heading that a soldier so posted serves under.
    pub fn heading(self) -> Option<Heading> {
        match self {
            Self::Mission => Some(Heading::Mission),
            Self::Patrol(_) => Some(Heading::Patrols),
            Self::Fort => Some(Heading::Fort),
            Self::Rest | Self::SecondAttack => None,
        }
    }
}

impl Portion {
    /// Nothing for the rest, which is not known until the others are placed.
    pub fn of(self, strength: u32) -> Option<u64> {
        match self {
            Self::Men(men) => Some(men.into()),
            Self::Percent(share) => Some(percent(strength, share).into()),
            Self::Rest => None,
        }
    }
}

/// All that an order says, one thing at a time.
pub fn clauses(order: &Order) -> impl Iterator<Item = &Clause> {
    order.actions().flat_map(Clause::parts)
}

/// How many men an order names. Any number that it gives is of others.
pub fn men_named(order: &Order) -> u32 {
    clauses(order)
        .filter(|clause| matches!(clause, Clause::Named(..)))
        .count() as u32
}

impl Heading {
    pub fn of(side: Side) -> &'static [Self] {
        match side {
            Side::Garrison => &[
                Self::Mission,
                Self::Patrols,
                Self::Fort,
                Self::Trap,
                Self::Men,
            ],
            Side::Tribe(_) => &[Self::Warband, Self::Dispositions, Self::Men],
        }
    }

    pub fn name(self) -> &'static str {
        [
            "Fort",
            "Patrols",
            "Mission",
            "Trap",
            "Warband",
            "Dispositions",
            "Men",
        ][self as usize]
    }

    pub fn called(name: &str, side: Side) -> Option<Self> {
        Self::of(side)
            .iter()
            .copied()
            .find(|heading| fold(heading.name()) == fold(name))
    }
}

impl Addressee {
    /// `force` is spelt as the commander's language spells it.
    pub fn of(force: &str, side: Side, men: &[Man]) -> Option<Self> {
        let man = || {
            men.iter()
                .position(|man| force.ends_with(&man.name) && man.title() == force)
        };
        Heading::called(force, side)
            .map(Self::Heading)
            .or_else(|| man().map(Self::Man))
    }
}
