//! Garrison activity and significant events.

use super::herald::Hearers;
use super::hospital::Cause;
use super::{Frontier, Turn};
use crate::prose::{count, list};
use crate::systems::glory::men::{Corps, Experience, Man, ManId, Rank, Status, those, titles};
use crate::systems::glory::notice::Notice;
use crate::systems::glory::scenario::{MOST_MEN, Register, full_following};
use crate::systems::glory::score::Deed;
use crate::systems::glory::setting::Side;
use crate::systems::glory::tables::{Event, Place};

impl Frontier {
    pub(super) fn roll_garrison_activity(&mut self, turn: &mut Turn) {
        let tables = &turn.setting.tables;
        let activity = tables
            .garrison_activity
            .read(turn.dice.roll("garrison activity", 6));
        self.befall(activity, "", turn);
        if activity.significant_event {
            let event = tables
                .significant_events
                .read(turn.dice.roll("significant event", 6));
            self.befall(event, "event ", turn);
        }
    }

    /// `chart` goes before the names of its rolls, to keep the two charts' apart.
    fn befall(&mut self, event: &Event, chart: &str, turn: &mut Turn) {
        let mut news: Vec<String> =
            Vec::from_iter((!event.news.is_empty()).then(|| event.news.clone()));
        if event.extra_detail > 0 || event.detail_doubled {
            self.month.detail = (self.month.detail + usize::from(event.extra_detail))
                * (1 + usize::from(event.detail_doubled));
            news.push(format!(
                "The fort detail is {} men this month.",
                self.month.detail
            ));
        }
        if event.animals_lost {
            self.month.is_on_foot = true;
            news.push("Everyone goes on foot this month.".to_owned());
        }
        for (number, status, words) in [
            (
                event.seriously_injured,
                Status::SeriouslyWounded,
                "seriously injured",
            ),
            (event.lightly_injured, Status::Ill, "lightly injured"),
            (event.ill, Status::Ill, "ill"),
        ] {
            let victims = self.victims(format!("{chart}{words}"), number.into(), turn);
            news.extend(self.strike_down(&victims, status, words, turn));
        }
        if event.deserter {
            let victims = self.victims(format!("{chart}deserter"), 1, turn);
            news.extend(self.strike_down(&victims, Status::Missing, "posted as missing", turn));
            self.rolled.deserter = victims.first().copied();
        }
        if event.explosion && !self.rolled.has_exploded {
            news.extend(self.explode(turn));
        }
        if event.hospital_fire {
            let bedridden = those(&self.men, |man| man.status == Status::SeriouslyWounded);
            news.push(
                self.strike_down(&bedridden, Status::Killed, "dead", turn)
                    .unwrap_or_else(|| "Everyone got out alive.".to_owned()),
            );
        }
        news.extend(self.receive_drafts(event, turn));
        if !news.is_empty() {
            self.announce(
                Hearers::All(Side::Garrison),
                Notice::Omen,
                news.join(" "),
                turn,
            );
        }
    }

    fn victims(&self, roll: String, number: usize, turn: &mut Turn) -> Vec<ManId> {
        let privates = those(&self.men, Man::is_fit_private);
        turn.dice
            .draw(roll, number, &privates)
            .into_iter()
            .copied()
            .collect()
    }

    fn strike_down(
        &mut self,
        victims: &[ManId],
        status: Status,
        words: &str,
        turn: &mut Turn,
    ) -> Option<String> {
        for &victim in victims {
            self.afflict(Side::Garrison, victim, status, Cause::Mishap, turn);
        }
        let verb = if victims.len() == 1 { "is" } else { "are" };
        (!victims.is_empty()).then(|| {
            format!(
                "{} {verb} {words}.",
                list(titles(victims.iter().map(|&id| &self.men[id])))
            )
        })
    }

    fn explode(&mut self, turn: &mut Turn) -> Vec<String> {
        self.rolled.has_exploded = true;
        let tables = &turn.setting.tables;
        let mut caught = Vec::new();
        for id in those(&self.men, Man::is_serving) {
            let name = &self.men[id].name;
            if *tables
                .explosion
                .read(turn.dice.roll(format!("explosion {name}"), 6))
            {
                caught.push((
                    id,
                    *tables
                        .explosion_injury
                        .read(turn.dice.roll(format!("explosion injury {name}"), 6)),
                ));
            }
        }
        let harms = [
            (Status::Killed, Status::Killed, "dead"),
            (Status::Disabled, Status::Disabled, "disabled"),
            (Status::Missing, Status::Missing, "missing"),
            (
                Status::SeriouslyWounded,
                Status::SeriouslyWounded,
                "seriously injured",
            ),
            (Status::LightlyWounded, Status::Ill, "lightly injured"),
            (Status::Ill, Status::Ill, "shaken"),
        ];
        let news = harms.into_iter().filter_map(|(rolled, status, words)| {
            let victims: Vec<ManId> = caught
                .iter()
                .filter(|&&(id, harm)| harm == rolled && status > self.men[id].status)
                .map(|(id, _)| *id)
                .collect();
            self.strike_down(&victims, status, words, turn)
        });
        news.collect()
    }

    fn receive_drafts(&mut self, event: &Event, turn: &mut Turn) -> Vec<String> {
        if event.replacements == 0 && !event.losses_replaced && event.reinforcements.is_empty() {
            return Vec::new();
        }
        if self.siege.is_some() {
            return vec!["Nobody can get through the siege.".to_owned()];
        }
        let mut vacancies = vec![(Rank::Private, Corps::Company); event.replacements.into()];
        for man in self.men.iter_mut().filter(|man| {
            event.losses_replaced && man.status >= Status::Disabled && !man.is_replaced
        }) {
            man.is_replaced = true;
            vacancies.push((Rank::Private, man.corps));
        }
        let recruits = self.enlist(&vacancies, Experience::Green, turn);
        self.credit(Deed::Replacement, recruits.len() as i64, None, None, turn);
        let sent = event.reinforcements.iter();
        let sent = places(sent.map(|(&place, &men)| (place, men.into())));
        let veterans = self.enlist(&sent, Experience::Veteran, turn);
        let news = [
            (recruits, "replacement has", "replacements have"),
            (veterans, "veteran has", "veterans have"),
        ]
        .into_iter()
        .filter(|(men, ..)| !men.is_empty())
        .map(|(men, one, many)| format!("{} joined: {}.", count(men.len(), one, many), list(men)));
        let news: Vec<String> = news.collect();
        if news.is_empty() {
            vec!["There is nobody to replace.".to_owned()]
        } else {
            news
        }
    }

    /// Adds a man to the roster for each vacancy, and gives their titles.
    pub(super) fn enlist(
        &mut self,
        vacancies: &[(Rank, Corps)],
        experience: Experience,
        turn: &Turn,
    ) -> Vec<String> {
        if vacancies.is_empty() {
            return Vec::new();
        }
        let first = self.men.len();
        let names = self.register(Side::Garrison).deal(
            &turn.setting.surnames,
            vacancies.len().min(MOST_MEN.saturating_sub(first)),
        );
        self.men.extend(
            names
                .into_iter()
                .zip(vacancies)
                .map(|(name, &(rank, corps))| Man::new(name, rank, corps, experience)),
        );
        titles(&self.men[first..])
    }

    /// The names that a side may not use. Of another side's, only those that it began with
    /// count, or a newcomer's name would hang on that side's secrets.
    pub(super) fn register(&self, side: Side) -> Register {
        let founders = self
            .tribes
            .iter()
            .flat_map(|tribe| tribe.leaders.iter().take(full_following() + 1));
        Register::of(self.roster(side).iter().chain(founders))
    }
}

/// So many of each place, one at a time.
pub fn places(numbers: impl Iterator<Item = (Place, u16)>) -> Vec<(Rank, Corps)> {
    numbers
        .flat_map(|(place, number)| std::iter::repeat_n(place.rank_and_corps(), number.into()))
        .collect()
}
