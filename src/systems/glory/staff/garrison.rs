//! What the garrison's orders come to in the coming week, in words.

use itertools::Itertools;

use super::super::duty::{Duties, Post};
use super::super::men;
use super::super::men::{Corps, Man, ManId, Rank, titles};
use super::super::mission::{Mission, Outlook, Task};
use super::super::notice::GarrisonReturn;
use super::super::order::{Addressee, Clause, Heading, Order, Posting};
use super::super::setting::{Setting, numbered};
use super::super::standing::{Personal, Standing};
use super::Desk;
use crate::engine::{Intent, ReadBack};
use crate::prose::{capitalised, count, list};

/// The coming week as it would be under some orders.
pub struct Forecast<'a> {
    setting: &'a Setting,
    men: Vec<Man>,
    standing: Standing,
    outlook: Outlook,
    duties: Duties,
}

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
    ReadBack { forces, warnings }
}

/// What will come of the honours that wait for a man, if any do.
pub fn honours(man: &Man, id: ManId, personal: &Personal) -> Vec<String> {
    let waiting = personal
        .honours
        .iter()
        .filter(|(waiting, _)| *waiting == id);
    let lines = waiting.map(|&(_, honour)| {
        let what = match man.next_rank().filter(|_| honour == men::Honour::Promotion) {
            Some(rank) => format!("promoted to {}", Man { rank, ..man.clone() }.rank_name()),
            None => "decorated".to_owned(),
        };
        match man.grounds_for(honour) {
            Some(code) => format!("Will be {what} at the week's end, citing report {code} unless a later one names him."),
            None => format!("Will be {what} after his next action, since there is no battle report to cite for it yet."),
        }
    });
    lines.collect()
}

impl<'a> Forecast<'a> {
    pub fn new(
        own: &GarrisonReturn,
        orders: Vec<(Addressee, &Order)>,
        setting: &'a Setting,
    ) -> Self {
        let (mut men, mut standing, mut outlook) =
            (own.men.clone(), own.standing.clone(), own.outlook.clone());
        standing.take(orders, &mut men, &mut outlook);
        let duties = Duties::assign(&men, &standing, &outlook, setting);
        Self {
            setting,
            men,
            standing,
            outlook,
            duties,
        }
    }

    pub fn is_trap(&self) -> bool {
        self.duties.task == Task::Mission(Mission::Trap)
    }

    pub fn intents(&self, is_wanted: impl Fn(Heading) -> bool) -> Vec<Intent> {
        let intents = [
            (Heading::Mission, self.mission()),
            (Heading::Patrols, self.patrols()),
            (Heading::Fort, self.fort()),
            (Heading::Trap, self.trap()),
        ];
        intents
            .into_iter()
            .filter(|(heading, _)| is_wanted(*heading))
            .map(|(heading, will)| Intent {
                force: heading.name().to_owned(),
                will,
            })
            .collect()
    }

    /// "Lt Harcourt, 30 other men and the gun with 4 gunners"
    fn party(&self, post: Post) -> String {
        let party = self.duties.at(post);
        let of = |corps| {
            party
                .iter()
                .copied()
                .filter(|&id| self.men[id].corps == corps)
                .collect_vec()
        };
        let (riflemen, gunners, guides) = (
            of(Corps::Company),
            of(Corps::Artillery).len(),
            of(Corps::Guides).len(),
        );
        let senior = riflemen
            .iter()
            .copied()
            .min_by_key(|&id| std::cmp::Reverse(self.men[id].rank))
            .filter(|&id| self.men[id].rank > Rank::Private);
        let is_named = |id: &ManId| {
            Some(*id) == senior
                || self
                    .standing
                    .men
                    .posting(*id)
                    .is_some_and(|posting| posting != Posting::Rest)
        };
        let mut parts = titles(
            riflemen
                .iter()
                .filter(|id| is_named(id))
                .map(|&id| &self.men[id]),
        );
        parts.extend(
            Some(riflemen.len() - parts.len())
                .filter(|&others| others > 0)
                .map(men),
        );
        let gunners = (gunners > 0).then(|| count(gunners, "gunner", "gunners"));
        parts.extend(gunners.map(|gunners| {
            if post == Post::Mission {
                format!("the gun with {gunners}")
            } else {
                gunners
            }
        }));
        parts.extend((guides > 0).then(|| count(guides, "guide", "guides")));
        Some(list(parts))
            .filter(|party| !party.is_empty())
            .unwrap_or_else(|| "nobody".to_owned())
    }

    fn mission(&self) -> String {
        let party = capitalised(&self.party(Post::Mission));
        let place = self
            .outlook
            .sector
            .map(|sector| self.setting.place(sector))
            .unwrap_or_default();
        let will = match self.duties.task {
            Task::Mission(Mission::Assault) => format!("{party} will assault the base in {place}."),
            Task::Mission(Mission::Raid) => format!("{party} will raid the camp in {place}."),
            Task::Mission(Mission::Pursuit) => {
                format!("{party} will pursue the raiders in {place}.")
            }
            Task::Mission(Mission::Ambush) => {
                format!("{party} will stand ready to relieve the ambushed patrol.")
            }
            Task::Mission(Mission::Rescue) => format!("{party} will go to the rescue in {place}."),
            Task::Mission(Mission::Escort | Mission::SpecialEscort) => {
                format!(
                    "{party} will escort the convoy through {place}. It carries {}.",
                    self.outlook.cargo.map_or("", |cargo| cargo.words())
                )
            }
            Task::Mission(Mission::Trap) => format!(
                "The mission's men are shared among the patrols. The next mission will take {}.",
                self.next_mission()
            ),
            Task::Besieged if self.standing.sallies() => {
                return format!("{party} will make a sortie against the besiegers.");
            }
            Task::Besieged => format!(
                "No sortie will be made. The next mission will take {}.",
                self.next_mission()
            ),
            _ => format!(
                "None this week. The next will take {}.",
                self.next_mission()
            ),
        };
        if self.standing.sallies() {
            will + " If the fort is besieged, a sortie will be made."
        } else {
            will
        }
    }

    fn next_mission(&self) -> String {
        let (order, postings) = (&self.standing.mission, &self.standing.men.postings);
        let named = postings
            .iter()
            .filter(|(_, posting)| **posting == Posting::Mission)
            .map(|(&id, _)| &self.men[id]);
        let mut parts = titles(named.filter(|man| man.is_serving()));
        parts.extend(
            order
                .men
                .map_or(Some("all available men".to_owned()), |number| {
                    (number > 0).then(|| men(number as usize))
                }),
        );
        parts.extend(
            [(order.gun, "the gun"), (order.guides, "the guides")]
                .into_iter()
                .filter(|(goes, _)| *goes)
                .map(|(_, what)| what.to_owned()),
        );
        if parts.is_empty() {
            "one man".to_owned()
        } else {
            list(parts)
        }
    }

    fn patrols(&self) -> String {
        let (patrols, order) = (self.duties.patrols(), &self.standing.patrols);
        let sectors = patrols.keys().copied().collect_vec();
        let mut will = match patrols.values().minmax().into_option() {
            None => "None can go out this week.".to_owned(),
            Some((least, most)) => {
                let size = if least == most {
                    men(*most)
                } else {
                    format!("{least} or {most} men")
                };
                let place = if sectors.len() == self.setting.sectors.len() {
                    "every sector".to_owned()
                } else {
                    numbered(&sectors)
                };
                format!(
                    "{} of {size} will cover {place}.",
                    count(sectors.len(), "patrol", "patrols")
                )
            }
        };
        for (&id, _) in self
            .standing
            .men
            .postings
            .iter()
            .filter(|(_, posting)| matches!(posting, Posting::Patrol(_)))
        {
            if let Post::Patrol(sector) = self.duties.posts[id] {
                will += &format!(" {} goes to sector {}.", self.men[id].title(), sector + 1);
            }
        }
        will.extend(order.men.filter(|&size| patrols.values().any(|&men| men != size as usize) || patrols.is_empty()).map(|size| {
            format!(" They will be {size} strong in a week with no mission, if the men can be found.")
        }));
        if !order.sectors.is_empty() && order.sectors != sectors {
            will += &format!(
                " If not all can be kept up, the first choice is {}.",
                numbered(&order.sectors)
            );
        }
        will
    }

    fn fort(&self) -> String {
        let detail = self.duties.at(Post::Detail);
        let hurt = detail.iter().filter(|&&id| !self.men[id].is_fit()).count();
        let idle = self
            .duties
            .at(Post::Fort)
            .into_iter()
            .filter(|&id| self.men[id].corps == Corps::Company)
            .count();
        let mut will = format!("The detail will be {}", self.party(Post::Detail));
        will.extend((hurt > 0).then(|| format!(", {hurt} of them lightly hurt")));
        will.extend((idle > 0).then(|| format!(", and {idle} more of the company will stay in")));
        will + "."
    }

    fn trap(&self) -> String {
        match (
            self.outlook.sector.filter(|_| self.is_trap()),
            self.standing.trap,
        ) {
            (Some(sector), _) => format!(
                "{} will lie in wait in {}.",
                capitalised(&self.party(Post::Patrol(sector))),
                self.setting.place(sector)
            ),
            (None, Some(sector)) => format!(
                "None this week. The next will be set in {}.",
                self.setting.place(sector)
            ),
            (None, None) => {
                "None this week. The dice will choose the next one's sector.".to_owned()
            }
        }
    }

    fn man(&self, id: ManId, order: &Order) -> String {
        let this_week = match self.duties.posts[id] {
            Post::Gone => {
                return "Is posted as the deserter, and the man first named returns to duty."
                    .to_owned();
            }
            Post::Mission => "goes on the mission".to_owned(),
            Post::Patrol(sector) => format!("patrols {}", self.setting.place(sector)),
            Post::Detail => "is on the fort detail".to_owned(),
            Post::Fort => "stays in the fort".to_owned(),
            Post::Hospital => "is in hospital".to_owned(),
        };
        let duty = order.actions().find_map(|clause| match clause {
            Clause::Post(Some(Posting::Rest)) => Some("Will be kept out of the field, unless every man is needed, until told to return to duty."),
            Clause::Post(Some(_)) => Some("Will have this duty whenever he can, until given another."),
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
        let named = order.actions().filter_map(|clause| match *clause {
            Clause::Named(id, _) | Clause::Party(id, _) => Some(id),
            _ => None,
        });
        let is_elsewhere = |id: &ManId| match (heading, self.duties.posts[*id]) {
            (Heading::Mission, post) => {
                post != Post::Mission && self.duties.posts.contains(&Post::Mission)
            }
            (Heading::Patrols, post) => !matches!(post, Post::Patrol(_)),
            (_, post) => matches!(post, Post::Mission | Post::Patrol(_)),
        };
        let lines = named.filter(is_elsewhere).map(|id| format!("{} is named under {}, but has another duty this week, or there is no room for him.", self.men[id].title(), heading.name()));
        lines.collect()
    }
}
