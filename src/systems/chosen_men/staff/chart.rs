//! A commander's map, drawn from his dispatch.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;

use super::dispatch::Dispatch;
use super::{Desk, side};
use crate::board::Cell;
use crate::chart::{Allegiance, Chart, Counter, Ground, Mark, MarkKind, Route, Shown};
use crate::prose::capitalised;
use crate::systems::chosen_men::detachment::Detachment;
use crate::systems::chosen_men::log::{DUSK, Event, Glimpse};
use crate::systems::chosen_men::picture;
use crate::systems::chosen_men::setting::{Setting, Side};

/// Older sightings than the latest few would bury the map.
const MOST_STALE: usize = 8;

/// What the picture needs of his reports, which the dispatch gives in words.
pub struct Overlay {
    commander: String,
    side: Side,
    day: u32,
    own: Vec<Arc<Detachment>>,
}

impl Overlay {
    pub fn new(desk: &Desk) -> Self {
        Self {
            commander: desk.roster[desk.commander].name.clone(),
            side: side(desk),
            day: desk.turn,
            own: desk.knowledge.own.clone(),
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
        },
        window,
    ) = (&dispatch.overlay, dispatch.map.window);
    let time = if *day == 0 {
        "At the start".to_owned()
    } else {
        format!("Day {day}, at dusk")
    };
    let title = format!("{}: the map at headquarters", capitalised(commander));
    let mut chart = picture::chart(setting, title, time, window, *side, &dispatch.places);
    chart.counters.extend(
        dispatch
            .detachments
            .iter()
            .map(|own| own.counter(Allegiance::Own)),
    );
    chart.counters.extend(enemies(dispatch));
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
    let is_his = |time, near| {
        fights
            .iter()
            .any(|fight| fight.0 == time && setting.landmark(fight.1).1 == near)
    };
    let heard = dispatch
        .gunfire
        .iter()
        .filter(|heard| window.contains(heard.at) && !is_his(heard.r#move, heard.at));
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

/// An earlier report that looks just like a later one is probably the same force, and is left off.
fn enemies(dispatch: &Dispatch) -> impl Iterator<Item = Counter> {
    let today = dispatch.overlay.day;
    let (fresh, stale): (Vec<_>, Vec<_>) = dispatch
        .enemies
        .iter()
        .partition(|enemy| enemy.day == today && enemy.at_dusk);
    let mut looks: BTreeSet<_> = fresh.iter().map(|enemy| enemy.force.look).collect();
    let stale = stale
        .into_iter()
        .filter(move |enemy| looks.insert(enemy.force.look))
        .take(MOST_STALE);
    fresh.into_iter().chain(stale).map(move |enemy| {
        let (age, note) = match (today.saturating_sub(enemy.day), enemy.at_dusk) {
            (0, true) => (0, String::new()),
            (0, false) => (1, format!("turn {}", enemy.r#move)),
            (days, _) => (days + 1, format!("day {}", enemy.day)),
        };
        let shown = Shown::since(if enemy.day == today {
            enemy.r#move.into()
        } else {
            0
        });
        Counter {
            age,
            note,
            shown,
            ..picture::enemy(enemy.at, enemy.force.look)
        }
    })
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
