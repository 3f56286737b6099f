//! The garrison's read-back, with its warnings.

use itertools::Itertools;

use super::Desk;
use super::forecast::Forecast;
use crate::engine::{Intent, ReadBack};
use crate::systems::glory::duty::Post;
use crate::systems::glory::men::{Corps, Honour, Man, ManId};
use crate::systems::glory::mission::Mission;
use crate::systems::glory::notice::GarrisonReturn;
use crate::systems::glory::order::{Addressee, Clause, Heading, Order, Posting, clauses};
use crate::systems::glory::standing::Personal;

pub fn read_back(desk: &Desk, own: &GarrisonReturn, orders: Vec<(Addressee, &Order)>) -> ReadBack {
    let forecast = Forecast::new(own, orders.clone(), desk.setting);
    let is_ordered = |heading| {
        orders
            .iter()
            .any(|(addressee, _)| *addressee == Addressee::Heading(heading))
    };
    let mut forces = forecast.intents(|heading| {
        desk.knowledge.commands(heading)
            && (heading != Heading::Trap || is_ordered(heading) || forecast.is_trap())
    });
    let mut warnings = forecast.warnings();
    for (addressee, order) in &orders {
        match *addressee {
            Addressee::Man(id) => forces.push(Intent {
                force: own.men[id].title(),
                will: forecast.man(id, order),
            }),
            Addressee::Heading(heading) => warnings.extend(forecast.overruled(heading, order)),
        }
    }
    warnings.extend(caveat(own).filter(|_| !forces.is_empty()));
    ReadBack { forces, warnings }
}

/// A forecast needs every heading's orders, and takes those that he is not told to be the usual.
pub fn caveat(own: &GarrisonReturn) -> Option<String> {
    own.is_partial.then(|| "You are not told what your fellow commanders order, and that may change which men you get, and how many.".to_owned())
}

/// What will come of the honours that wait for a man, if any do.
pub fn honours(man: &Man, id: ManId, personal: &Personal) -> Vec<String> {
    let waiting = personal
        .honours
        .iter()
        .filter(|(waiting, _)| *waiting == id);
    let lines = waiting.map(|&(_, honour)| {
        let what = match man.next_rank().filter(|_| honour == Honour::Promotion) {
            Some(rank) => format!(
                "promoted to {}",
                Man {
                    rank,
                    ..man.clone()
                }
                .rank_name()
            ),
            None => "decorated".to_owned(),
        };
        match man.grounds_for(honour) {
            Some(code) => format!(
                "Will be {what} at the week's end, citing report {code} unless a later one \
                 names him."
            ),
            None => format!(
                "Will be {what} after his next action, since there is no battle report to \
                 cite for it yet."
            ),
        }
    });
    lines.collect()
}

/// The same, for every man who awaits any.
pub fn honours_awaited(men: &[Man], personal: &Personal) -> Vec<Intent> {
    let waiting = personal.honours.iter().map(|(id, _)| *id).dedup();
    waiting
        .map(|id| Intent {
            force: men[id].title(),
            will: honours(&men[id], id, personal).join(" "),
        })
        .collect()
}

impl Forecast<'_> {
    fn man(&self, id: ManId, order: &Order) -> String {
        let this_week = match self.duties.posts[id] {
            Post::Gone | Post::Untold => {
                return "Is the man who deserted; nobody else is lost.".to_owned();
            }
            Post::Mission => "goes on the mission".to_owned(),
            Post::Patrol(sector) => format!("patrols {}", self.setting.place(sector)),
            Post::Detail => "is on the fort detail".to_owned(),
            Post::Fort => "stays in the fort".to_owned(),
            Post::Hospital => "is in hospital".to_owned(),
        };
        let duty = clauses(order).find_map(|clause| match clause {
            Clause::Post(Some(Posting::Rest)) => Some(
                "Will be kept out of the field, unless every man is needed, until told to \
                 return to duty.",
            ),
            Clause::Post(Some(_)) => {
                Some("Will have this duty whenever he can, until given another.")
            }
            Clause::Post(None) => Some("Will take his turn like any other."),
            _ => None,
        });
        let duty = duty.map(|duty| format!("{duty} This week he {this_week}."));
        duty.into_iter()
            .chain(honours(&self.men[id], id, &self.standing.men))
            .join(" ")
    }

    fn warnings(&self) -> Vec<String> {
        let (order, column) = (&self.standing.mission, self.duties.at(Post::Mission));
        let of = |corps| {
            column
                .iter()
                .filter(|&&id| self.men[id].corps == corps)
                .count()
        };
        let named = column
            .iter()
            .filter(|&&id| {
                self.men[id].corps == Corps::Company
                    && self.standing.men.posting(id) == Some(Posting::Mission)
            })
            .count();
        let mission = self
            .duties
            .task
            .mission()
            .filter(|&mission| mission != Mission::Trap);
        let mut warnings = Vec::new();
        if self.outlook.task != self.duties.task {
            warnings.push(
                "The detail and the patrols leave nobody for the mission, so it lapses.".to_owned(),
            );
        }
        match (mission, order.men, of(Corps::Company) - named) {
            (Some(mission), Some(asked), going)
                if mission.takes_every_man() && going != asked as usize =>
            {
                warnings.push(
                    "This mission takes every available man, whatever number is ordered."
                        .to_owned(),
                );
            }
            (Some(_), Some(asked), going) if going < asked as usize => warnings.push(format!(
                "Only {going} of the {asked} men ordered can be spared for the mission."
            )),
            _ => {}
        }
        if mission.is_some() && order.gun && of(Corps::Artillery) == 0 {
            warnings.push("No gunner can go, so the gun stays behind.".to_owned());
        }
        if of(Corps::Artillery) > 0 && self.standing.fort.gunners {
            warnings.push(
                "The gunners go with the gun, so others take their places on the detail."
                    .to_owned(),
            );
        }
        if mission.is_some_and(|mission| mission != Mission::Escort && self.outlook.cargo.is_some())
            && order.cargo.is_some()
        {
            warnings.push("Only an ordinary Escort's cargo can be chosen.".to_owned());
        }
        warnings
    }

    /// A warning for each man whom a heading names, and who will not be there.
    fn overruled(&self, heading: Heading, order: &Order) -> Vec<String> {
        let named = clauses(order).filter_map(|clause| match *clause {
            Clause::Named(id, _) => Some(id),
            _ => None,
        });
        let is_elsewhere = |id: &ManId| match (heading, self.duties.posts[*id]) {
            (Heading::Mission, post) => {
                post != Post::Mission && self.duties.posts.contains(&Post::Mission)
            }
            (Heading::Patrols, post) => !matches!(post, Post::Patrol(_)),
            (_, post) => matches!(post, Post::Mission | Post::Patrol(_)),
        };
        let lines = named.filter(is_elsewhere).map(|id| {
            format!(
                "{} is named under {}, but has another duty this week, or there is no room \
                 for him.",
                self.men[id].title(),
                heading.name()
            )
        });
        lines.collect()
    }
}
