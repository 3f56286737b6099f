//! A commander's map, drawn from his dispatch.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;

use super::dispatch::Dispatch;
use super::knowledge::LastSeen;
use super::{Desk, side};
use crate::board::Cell;
use crate::chart::{Allegiance, Chart, Counter, Ground, Mark, MarkKind, Route, Shown};
use crate::prose::capitalised;
use crate::systems::chosen_men::MOVES;
use crate::systems::chosen_men::detachment::Detachment;
use crate::systems::chosen_men::log::{DUSK, Event, Glimpse};
use crate::systems::chosen_men::picture;
use crate::systems::chosen_men::setting::{Setting, Side};

/// What the picture needs of his reports, which the dispatch gives in words.
pub struct Overlay {
    commander: String,
    side: Side,
    day: u32,
    own: Vec<Arc<Detachment>>,
    enemies: Vec<LastSeen>,
}

impl Overlay {
    pub fn new(desk: &Desk) -> Self {
        Self {
            commander: desk.roster[desk.commander].name.clone(),
            side: side(desk),
            day: desk.turn,
            own: desk.knowledge.own.clone(),
            enemies: desk.knowledge.enemies_to_draw(desk.turn).copied().collect(),
        }
    }
}

pub fn chart(setting: &Setting, dispatch: &Dispatch) -> Chart {
    let (
        Overlay {
            commander,
            side,
            day,
            own,
            enemies,
        },
        window,
    ) = (&dispatch.overlay, dispatch.map.window);
    let title = format!("{}: the map at headquarters", capitalised(commander));
    let mut chart = picture::chart(
        setting,
        title,
        picture::evening(*day),
        window,
        *side,
        &dispatch.places,
    );
    chart.counters.extend(
        dispatch
            .detachments
            .iter()
            .map(|own| own.counter(Allegiance::Own)),
    );
    chart
        .counters
        .extend(enemies.iter().map(|seen| enemy(seen, *day)));
    chart.counters.extend(
        dispatch
            .allies
            .iter()
            .map(|ally| ally.counter(Allegiance::Friendly)),
    );
    let passing = own.iter().flat_map(|own| passing_enemies(own));
    let passing = passing.sorted().dedup_by(|a, b| a.0 == b.0);
    chart
        .counters
        .extend(passing.map(|(Glimpse(time, at, look), end)| Counter {
            shown: Shown::between(time.into(), u32::from(end) - 1),
            ..picture::enemy(at, look)
        }));
    let fights =
        own.iter()
            .flat_map(|own| &own.log.events)
            .filter_map(|(time, event)| match event {
                Event::Fought(fight) => Some((*time, fight.at)),
                _ => None,
            });
    let fights = fights.sorted().unique_by(|fight| fight.1).collect_vec();
    let own_guns: BTreeSet<_> = fights
        .iter()
        .map(|&(time, at)| (time, setting.landmark(at).1))
        .collect();
    let heard = dispatch
        .gunfire
        .iter()
        .filter(|heard| window.contains(heard.at) && !own_guns.contains(&(heard.r#move, heard.at)));
    let battles = fights
        .iter()
        .map(|&(time, at)| (MarkKind::Battle, time, at));
    for (kind, time, at) in
        battles.chain(heard.map(|heard| (MarkKind::Gunfire, heard.r#move, heard.at)))
    {
        chart.marks.push(Mark {
            shown: Shown::since(time.into()),
            ..Mark::new(kind, at, format!("turn {time}"))
        });
    }
    chart
        .routes
        .extend(own.iter().filter_map(|own| march_ahead(setting, own)));
    if let Ground::Grid(grid) = &mut chart.ground {
        let posts: BTreeSet<Cell> = dispatch
            .detachments
            .iter()
            .chain(&dispatch.allies)
            .flat_map(|account| account.squares())
            .collect();
        let mut in_view = BTreeSet::new();
        for &post in posts
            .iter()
            .filter(|&&post| *day > 0 && window.contains(post))
        {
            let around = setting.board.within(post, setting.sight_from(post));
            let fresh = around
                .filter(|cell| !in_view.contains(cell) && setting.sees(post, *cell))
                .collect_vec();
            in_view.extend(fresh);
        }
        grid.in_view = in_view.into_iter().map(Into::into).collect();
    }
    chart
}

fn enemy(&LastSeen(day, time, at, look): &LastSeen, today: u32) -> Counter {
    let (age, note, since) = match today.saturating_sub(day) {
        0 if time == DUSK => (0, String::new(), MOVES),
        0 => (1, format!("turn {time}"), time),
        days => (days + 1, format!("day {day}"), 0),
    };
    Counter {
        age,
        note,
        shown: Shown::since(since.into()),
        ..picture::enemy(at, look)
    }
}

/// The enemy as a detachment saw him, each glimpse with the move on which it ceased to be so.
/// Only the replay shows these.
fn passing_enemies(own: &Detachment) -> impl Iterator<Item = (Glimpse, u8)> {
    own.log.trails.iter().flat_map(|trail| {
        let ends = trail.glimpses.iter().skip(1).map(|next| next.0);
        let spans = trail
            .glimpses
            .iter()
            .copied()
            .zip(ends.chain([trail.until.min(DUSK - 1)]));
        spans.filter(|(glimpse, end)| glimpse.0 < *end)
    })
}

/// The march that it has still to make on the clause in hand.
fn march_ahead(setting: &Setting, own: &Detachment) -> Option<Route> {
    let (from, to) = (
        own.at?,
        own.standing.order.steps.front()?.action.squares().next()?,
    );
    let route = setting
        .route(setting.march(from, own.pace(&setting.tables), to))
        .filter(|_| from != to)?;
    let through = [from].into_iter().chain(route.0.iter().flatten().copied());
    Some(Route {
        allegiance: Allegiance::Own,
        through: through.map(Into::into).collect(),
    })
}
