//! What the garrison's orders come to in the coming week, in words.

use itertools::Itertools;

use crate::engine::Intent;
use crate::prose::{capitalised, count, list};
use crate::systems::glory::duty::{Duties, Post};
use crate::systems::glory::headcount;
use crate::systems::glory::men::{Corps, Man, ManId, Rank, titles};
use crate::systems::glory::mission::{Mission, Outlook, Task};
use crate::systems::glory::notice::GarrisonReturn;
use crate::systems::glory::order::{Addressee, Heading, Order, Posting};
use crate::systems::glory::setting::{Setting, numbered};
use crate::systems::glory::standing::Standing;

/// The coming week as it would be under some orders.
pub struct Forecast<'a> {
    pub setting: &'a Setting,
    pub men: Vec<Man>,
    pub standing: Standing,
    pub outlook: Outlook,
    pub duties: Duties,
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

    /// "Lt Harcourt, 30 men and the gun with 4 gunners"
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
                .map(headcount),
        );
        parts.extend(
            (gunners > 0).then(|| format!("the gun with {}", count(gunners, "gunner", "gunners"))),
        );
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
                    (number > 0).then(|| headcount(number as usize))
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
                    headcount(*most)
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
        will.extend(
            order
                .men
                .filter(|&size| {
                    patrols.values().any(|&men| men != size as usize) || patrols.is_empty()
                })
                .map(|size| {
                    format!(
                        " They will be {size} strong in a week with no mission, if the men \
                         can be found."
                    )
                }),
        );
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
        let number =
            |test: fn(&Man) -> bool| detail.iter().filter(|&&id| test(&self.men[id])).count();
        let senior = detail
            .iter()
            .copied()
            .min_by_key(|&id| std::cmp::Reverse(self.men[id].rank));
        let is_named = |id: &&ManId| {
            Some(**id) != senior && self.standing.men.posting(**id) == Some(Posting::Fort)
        };
        let mut among = titles(detail.iter().filter(is_named).map(|&id| &self.men[id]));
        let (gunners, hurt) = (
            number(|man| man.corps == Corps::Artillery),
            number(|man| !man.is_fit()),
        );
        among.extend((gunners > 0).then(|| count(gunners, "gunner", "gunners")));
        let are_all_hurt = hurt > 1 && hurt == detail.len();
        among.extend((hurt > 0 && !are_all_hurt).then(|| format!("{hurt} lightly hurt")));
        let mut will = format!("The detail will be {}", headcount(detail.len()));
        will.extend(senior.map(|id| format!(" under {}", self.men[id].title())));
        will.extend(are_all_hurt.then_some(", all lightly hurt"));
        will.extend((!among.is_empty()).then(|| format!(", including {}", list(&among))));
        let idle = self
            .duties
            .at(Post::Fort)
            .into_iter()
            .filter(|&id| self.men[id].corps == Corps::Company)
            .count();
        will.extend((idle > 0).then(|| format!(". {idle} more of the company will stay in")));
        let staying = detail.len() + idle;
        let wanted = self.standing.fort.men.filter(|&men| men as usize > staying);
        will.extend(
            wanted
                .map(|men| format!(". Not all of the {men} men ordered can be kept in this week")),
        );
        will + "."
    }

    fn trap(&self) -> String {
        match (self.outlook.trap(), self.standing.trap) {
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
}
