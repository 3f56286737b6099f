//! The legend's lines for forces and marks: those on the picture, and no others.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::livery::{Livery, arm_key};
use super::{Moment, arrows};
use crate::chart::draw::geometry::{ORIGIN, point};
use crate::chart::legend::Key;
use crate::chart::model::{Allegiance, Chart, Counter, MarkKind, Spot};
use crate::chart::stage::Stage;

pub fn keys(chart: &Chart, stage: &Stage, moment: Moment) -> Vec<Key> {
    let is_on = |spot: &Spot| stage.sites.site(spot).is_some();
    let is_standing = |counter: &&Counter| moment.place(counter).is_some_and(is_on);
    let has_marched = |counter: &&Counter| {
        moment
            .track(counter)
            .iter()
            .flatten()
            .filter(|spot| is_on(spot))
            .dedup()
            .nth(1)
            .is_some()
    };
    let standing = chart.counters.iter().filter(is_standing).collect_vec();
    let marched = chart.counters.iter().find(has_marched);
    let approach = chart
        .approaches
        .iter()
        .filter(|approach| is_on(&approach.at));
    let (west, east) = (point(-16.0, 0.0), point(17.0, 0.0));

    let sides = standing
        .iter()
        .map(|counter| counter.allegiance)
        .chain(approach.clone().map(|it| it.allegiance));
    let mut keys = Vec::new();
    for side in BTreeSet::from_iter(sides) {
        keys.push(Key::new(
            word(chart, side),
            Livery::of(side, 0).blank(ORIGIN, 28.0),
        ));
    }
    if let Some(stale) = standing.iter().find(|counter| counter.age > 0) {
        keys.push(Key::new(
            "Older report",
            Livery::of(stale.allegiance, 2).blank(ORIGIN, 28.0),
        ));
    }
    for (word, sign) in BTreeSet::from_iter(standing.iter().map(|counter| counter.arm))
        .into_iter()
        .map(arm_key)
    {
        keys.push(Key::new(word, sign));
    }
    if let Some(counter) = marched {
        keys.push(Key::new(
            "Marched",
            arrows::track(&[west, east], Livery::of(counter.allegiance, 0)),
        ));
    }
    if let Some(route) = moment
        .routes(chart)
        .iter()
        .find(|route| route.through.iter().dedup().nth(1).is_some())
    {
        keys.push(Key::new(
            "Still to march",
            arrows::route(&[west, east], route.allegiance, 0.0),
        ));
    }
    if let Some(approach) = approach.clone().next() {
        keys.push(Key::new(
            "Comes on",
            arrows::approach(west, east, approach.allegiance),
        ));
    }
    let marks = chart
        .marks
        .iter()
        .filter(|mark| moment.shows(mark.shown) && is_on(&mark.at));
    for kind in BTreeSet::from_iter(marks.map(|mark| mark.kind)) {
        let word = match kind {
            MarkKind::Battle => "Battle".to_owned(),
            MarkKind::Gunfire => "Gunfire heard".to_owned(),
            MarkKind::Looted => "Looted".to_owned(),
            MarkKind::Objective => "Objective".to_owned(),
            MarkKind::Held(side) => format!("Held: {}", word(chart, side)),
        };
        keys.push(Key::new(word, kind.draw(ORIGIN, 28.0 / kind.width(1.0))));
    }
    keys
}

fn word(chart: &Chart, side: Allegiance) -> &str {
    let given = chart
        .sides
        .iter()
        .find(|(allegiance, _)| *allegiance == side);
    let usual = match side {
        Allegiance::Own => "Yours",
        Allegiance::Friendly => "Friendly",
        Allegiance::Enemy => "Enemy",
        Allegiance::Neutral => "Neutral",
    };
    given.map_or(usual, |(_, word)| word)
}
