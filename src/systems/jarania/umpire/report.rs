//! The referee's report, with the books that account for every man and point.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::World;
use crate::engine::Roster;
use crate::prose::list;
use crate::systems::jarania::Setting;
use crate::systems::jarania::army::Army;
use crate::systems::jarania::tables::Nation;
use crate::systems::jarania::view::{Papers, View};

/// One month's gains and losses. Points are by nation.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Books {
    men_before: u64,
    pub drafted: u32,
    pub raised: u32,
    pub ruled_in: u32,
    pub dead: u32,
    pub invalided: u32,
    pub ran: u32,
    pub cut_off: u32,
    pub disbanded: u32,
    pub ruled_out: u32,
    points_before: [u32; 3],
    pub received: [u32; 3],
    pub spent: [u32; 3],
    pub points_ruled: [i64; 3],
    pub fights: u32,
    pub battles: u32,
}

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub(super) view: View,
    ledger: Ledger,
}

#[derive(Serialize)]
struct Ledger {
    men_before: u64,
    gained: BTreeMap<&'static str, u32>,
    lost: BTreeMap<&'static str, u32>,
    men_after: u64,
    points: BTreeMap<&'static str, Pool>,
    summary: String,
}

#[derive(Serialize)]
struct Pool {
    before: u32,
    ruled: i64,
    received: u32,
    spent: u32,
}

impl Books {
    pub(super) fn opening(army: &Army) -> Self {
        Self {
            men_before: army.men(),
            points_before: army.points,
            ..Self::default()
        }
    }

    fn ledger(&self, army: &Army) -> Ledger {
        let gained = [
            ("drafted", self.drafted),
            ("raised", self.raised),
            ("sent by ruling", self.ruled_in),
        ];
        let lost = [
            ("dead", self.dead),
            ("invalided", self.invalided),
            ("run away", self.ran),
            ("cut off", self.cut_off),
            ("disbanded", self.disbanded),
            ("taken by ruling", self.ruled_out),
        ];
        let changes = gained.iter().chain(&lost).filter(|(_, men)| *men > 0);
        let changes = list(changes.map(|(how, men)| format!("{men} {how}")));
        let (men_before, men_after) = (self.men_before, army.men());
        let pools = Nation::ALL.map(|nation| {
            let pool = Pool {
                before: self.points_before[nation as usize],
                ruled: self.points_ruled[nation as usize],
                received: self.received[nation as usize],
                spent: self.spent[nation as usize],
            };
            (nation.key(), pool)
        });
        Ledger {
            men_before,
            gained: gained.into(),
            lost: lost.into(),
            men_after,
            points: pools.into(),
            summary: if changes.is_empty() {
                format!("The army numbers {men_after}.")
            } else {
                format!("The army went from {men_before} to {men_after}, with {changes}.")
            },
        }
    }
}

impl World {
    pub(super) fn whole_truth(&self, setting: &Setting, roster: &Roster) -> Report {
        let papers = Papers {
            setting,
            roster,
            reader: None,
            month: self.month.number,
            country: &self.country(),
            army: &self.army,
            gatherings: &self.gatherings(),
            standing: &self.standing,
            news: &self.month.log,
        };
        Report {
            view: papers.view(),
            ledger: self.month.books.ledger(&self.army),
        }
    }

    pub(super) fn figures(&self) -> Vec<(&'static str, f64)> {
        let books = &self.month.books;
        let indices = || self.indices.iter().map(|&index| f64::from(index));
        let warbands = self
            .hosts
            .values()
            .map(|host| f64::from(host.revolt().size()));
        let lost = books.dead + books.invalided + books.ran + books.cut_off;
        vec![
            ("index", indices().sum::<f64>() / self.indices.len() as f64),
            ("highest index", indices().fold(0.0, f64::max)),
            (
                "warbands at large",
                warbands.fold(0.0, |sum, size| sum + size),
            ),
            ("battles", books.battles.into()),
            ("skirmishes", (books.fights - books.battles).into()),
            ("men lost", lost.into()),
            ("men serving", self.army.men() as f64),
        ]
    }
}
