//! All that one commander has been told.

use std::cmp::Reverse;
use std::mem::take;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::board::{Cell, Nearby};
use crate::engine::{CommanderId, is_default};
use crate::input::fold;
use crate::systems::chosen_men::detachment::Detachment;
use crate::systems::chosen_men::log::{DUSK, Glimpse, Look, findings};
use crate::systems::chosen_men::notice::{Gone, Gunfire, Notice};
use crate::systems::chosen_men::setting::{Setting, Stocks};

/// How many sightings from earlier days are kept.
const MOST_REMEMBERED: usize = 100;
/// More stale sightings than this would bury a map.
const MOST_STALE_DRAWN: usize = 8;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Knowledge {
    /// His detachments, those still to arrive among them, sorted by name.
    pub(super) own: Vec<Arc<Detachment>>,
    /// The day's reports from those that have joined another.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) merged: Vec<Arc<Detachment>>,
    /// The day's reports from his fellow commanders' detachments.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) allies: Vec<Arc<Detachment>>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) gone: Vec<Gone>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) gunfire: Vec<Gunfire>,
    /// The latest first.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) enemies: Vec<LastSeen>,
    #[serde(skip_serializing_if = "is_default")]
    stocks: Stocks,
    pub(super) delivered: Option<u32>,
    /// Those of `own`, folded.
    #[serde(skip)]
    names: OnceLock<FxHashSet<String>>,
    /// Places in `enemies`.
    #[serde(skip)]
    enemies_nearby: OnceLock<Nearby<usize>>,
}

/// Where an enemy force was when it was last in view: the day, the move or dusk, and what was seen.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LastSeen(pub u32, pub u8, pub Cell, pub Look);

impl LastSeen {
    pub fn was_at_dusk(&self, day: u32) -> bool {
        (self.0, self.1) == (day, DUSK)
    }
}

impl Knowledge {
    pub(super) fn learn<'n>(
        &mut self,
        commander: CommanderId,
        day: u32,
        notices: impl Iterator<Item = &'n Notice>,
    ) {
        *self = Self {
            enemies: take(&mut self.enemies),
            stocks: take(&mut self.stocks),
            ..Self::default()
        };
        for notice in notices {
            match notice {
                Notice::Report(report) if report.commander != commander => {
                    self.allies.push(report.clone())
                }
                Notice::Report(report) if report.log.host().is_some() => {
                    self.merged.push(report.clone())
                }
                Notice::Report(report) => self.own.push(report.clone()),
                Notice::Gone(gone) => self.gone.push(gone.clone()),
                Notice::Gunfire(heard) => self.gunfire.clone_from(heard),
                Notice::Delivered(total) => self.delivered = Some(*total),
            }
        }
        for reports in [&mut self.own, &mut self.merged, &mut self.allies] {
            reports.sort_by(|a, b| (a.commander, &a.name).cmp(&(b.commander, &b.name)));
        }
        self.gone.sort();
        let found = findings(self.reports().map(|report| &report.log)).collect_vec();
        self.stocks.extend(found);
        self.mark_enemies(day);
    }

    /// An old sighting stays as it was, unless the same force was seen on that square again today.
    fn mark_enemies(&mut self, day: u32) {
        let trails = self.reports().flat_map(|report| &report.log.trails);
        let ends = trails.clone().filter_map(|trail| {
            let &Glimpse(time, at, look) = trail.glimpses.last()?;
            // A force lost to view was last placed where it was last noted.
            Some(LastSeen(
                day,
                if trail.until == DUSK {
                    DUSK
                } else {
                    time.max(trail.until - 1)
                },
                at,
                look,
            ))
        });
        let mut latest = ends.collect_vec();
        latest.sort_unstable_by_key(|seen| (Reverse(seen.1), seen.2, seen.3));
        let mut known = FxHashSet::default();
        latest.retain(|seen| known.insert((seen.2, seen.3)));
        known.extend(
            trails
                .filter_map(|trail| trail.glimpses.first())
                .map(|glimpse| (glimpse.1, glimpse.2)),
        );
        let old = self
            .enemies
            .iter()
            .filter(|seen| !known.contains(&(seen.2, seen.3)));
        latest.extend(old.take(MOST_REMEMBERED));
        self.enemies = latest;
    }

    /// Every report that reached him today.
    pub(super) fn reports(&self) -> impl Iterator<Item = &Arc<Detachment>> + Clone {
        self.own.iter().chain(&self.merged).chain(&self.allies)
    }

    /// The detachments that he can give orders to for a day.
    pub(super) fn at_hand(&self, day: u32) -> impl Iterator<Item = &Detachment> {
        self.own
            .iter()
            .map(|own| &**own)
            .filter(move |own| own.arrives <= day)
    }

    pub(super) fn detachment(&self, name: &str) -> Option<&Detachment> {
        let index = self
            .own
            .binary_search_by(|own| own.name.as_str().cmp(name))
            .ok()?;
        Some(&self.own[index])
    }

    pub(super) fn has_one_called(&self, name: &str) -> bool {
        let all = || self.own.iter().map(|own| fold(&own.name)).collect();
        self.names.get_or_init(all).contains(&fold(name))
    }

    /// Where he knows the loot to differ from the map.
    pub fn stocks(&self) -> &Stocks {
        &self.stocks
    }

    pub fn was_held_at_dusk(&self, setting: &Setting, place: Cell, day: u32) -> bool {
        self.enemies_beside(setting, place)
            .any(|(_, seen)| seen.was_at_dusk(day))
    }

    /// The enemies last seen in contact with a square, each with its place among them all.
    pub(super) fn enemies_beside(
        &self,
        setting: &Setting,
        square: Cell,
    ) -> impl Iterator<Item = (usize, &LastSeen)> {
        let all = || self.enemies.iter().map(|seen| seen.2).zip(0..).collect();
        let near = self.enemies_nearby.get_or_init(all).around(square, 1);
        near.filter(move |&(at, _)| setting.touch(at, square))
            .map(|(_, &index)| (index, &self.enemies[index]))
    }

    /// The enemies that a map shows, the latest first. An earlier report that looks just like a
    /// later one is probably the same force, and is left off.
    pub(super) fn enemies_to_draw(&self, today: u32) -> impl Iterator<Item = &LastSeen> {
        let at_dusk = self.enemies.partition_point(|seen| seen.was_at_dusk(today));
        let (fresh, stale) = self.enemies.split_at(at_dusk);
        let mut looks: FxHashSet<Look> = fresh.iter().map(|seen| seen.3).collect();
        let stale = stale.iter().filter(move |seen| looks.insert(seen.3));
        fresh.iter().chain(stale.take(MOST_STALE_DRAWN))
    }
}
