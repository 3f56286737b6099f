//! Who is told what. Every notice leaves the umpire through this file.
//!
//! All the commanders of a side draw on one body of men, so each is told who is fit, and what
//! the charts bring. Orders, posts, battles and points go with the heading that they concern.

use std::collections::BTreeMap;

use super::{Frontier, Turn};
use crate::engine::{CommanderId, Pooling};
use crate::systems::glory::duty::{Duties, Post};
use crate::systems::glory::men::Man;
use crate::systems::glory::mission::{Mission, Outlook, Task};
use crate::systems::glory::notice::{GarrisonReturn, Notice, TribeReturn};
use crate::systems::glory::order::{Heading, Posting};
use crate::systems::glory::setting::{Side, TribeId};
use crate::systems::glory::standing::{Personal, Standing};
use crate::systems::glory::warplan::Warplan;

#[derive(Clone, Copy)]
pub enum Hearers<'a> {
    All(Side),
    /// Those of the side to whom any of these headings reports.
    Of(Side, &'a [Heading]),
}

impl Hearers<'_> {
    /// Whoever keeps the men's records.
    pub fn of_records(side: Side) -> Self {
        Self::Of(side, &[Heading::Men])
    }

    pub fn of_warband(tribe: TribeId) -> Self {
        Self::Of(Side::Tribe(tribe), &[Heading::Warband])
    }

    fn side(self) -> Side {
        let (Self::All(side) | Self::Of(side, _)) = self;
        side
    }
}

/// The headings that report to one commander.
#[derive(Clone, Copy)]
struct Remit<'a>(&'a [Heading]);

impl Remit<'_> {
    fn has(self, heading: Heading) -> bool {
        self.0.contains(&heading)
    }

    /// The thing if it is under this heading of his, and otherwise a blank.
    fn over<T: Clone + Default>(self, heading: Heading, thing: &T) -> T {
        if self.has(heading) {
            thing.clone()
        } else {
            T::default()
        }
    }

    /// Without the men's records he has only what a muster parade shows.
    fn roll(self, men: &[Man]) -> Vec<Man> {
        if self.has(Heading::Men) {
            return men.to_vec();
        }
        let on_parade = |man: &Man| Man {
            status: man.status,
            due: man.due,
            ..Man::new(man.name.clone(), man.rank, man.corps, man.experience)
        };
        men.iter().map(on_parade).collect()
    }

    /// A soldier posted to a duty reports to its commander too.
    fn postings(self, all: &Personal) -> Personal {
        let is_his = |(_, posting): &(_, Posting)| {
            self.has(Heading::Men) || posting.heading().is_some_and(|duty| self.has(duty))
        };
        let postings = all.postings.iter().map(|(&man, &posting)| (man, posting));
        let postings = BTreeMap::from_iter(postings.filter(is_his));
        let self_posted = all.self_posted.iter().copied();
        Personal {
            self_posted: self_posted
                .filter(|man| postings.contains_key(man))
                .collect(),
            postings,
            honours: self.over(Heading::Men, &all.honours),
        }
    }

    fn outlook(self, whole: Outlook) -> Outlook {
        let is_trap = whole.task == Task::Mission(Mission::Trap);
        Outlook {
            sector: whole.sector.filter(|_| !is_trap || self.has(Heading::Trap)),
            cargo: self.over(Heading::Mission, &whole.cargo),
            ..whole
        }
    }

    fn duties(self, whole: &Duties, outlook: &Outlook) -> Duties {
        let trap = outlook.trap().filter(|_| self.has(Heading::Trap));
        let is_his = |post: &Post| match *post {
            Post::Mission => self.has(Heading::Mission),
            Post::Patrol(sector) => self.has(Heading::Patrols) || trap == Some(sector),
            Post::Detail | Post::Fort | Post::Hospital => self.has(Heading::Fort),
            Post::Gone | Post::Untold => false,
        };
        let told = |post: &Post| Some(*post).filter(is_his).unwrap_or(Post::Untold);
        Duties {
            task: whole.task,
            posts: whole.posts.iter().map(told).collect(),
        }
    }
}

impl Frontier {
    /// What a commander learns of by the week's end: his own headings, or all his side's.
    fn remit(&self, commander: CommanderId, side: Side, turn: &Turn) -> &[Heading] {
        match turn.pooling {
            Pooling::Side => Heading::of(side),
            Pooling::Commander => &self.commands[commander.index()],
        }
    }

    pub(super) fn tell(&self, hearers: Hearers, notice: &Notice, turn: &mut Turn) {
        let (side, roster) = (hearers.side(), turn.roster);
        for commander in roster.on_side(turn.setting.side_name(side)) {
            let remit = Remit(self.remit(commander, side, turn));
            let hears = match hearers {
                Hearers::All(_) => true,
                Hearers::Of(_, headings) => headings.iter().any(|&heading| remit.has(heading)),
            };
            if hears {
                turn.post.confide(commander, notice.clone());
            }
        }
    }

    /// Tells them something, and notes it for the referee's report.
    pub(super) fn announce(
        &mut self,
        hearers: Hearers,
        notice: fn(String) -> Notice,
        text: String,
        turn: &mut Turn,
    ) {
        let is_ahead = turn.number > self.week.number;
        let record = if is_ahead {
            &mut self.rolled.omens
        } else {
            &mut self.week.news
        };
        let people = turn.setting.people(hearers.side());
        record.push(format!("To {people}: {text}"));
        self.tell(hearers, &notice(text), turn);
    }

    pub(super) fn announce_to_all(&mut self, text: String, turn: &mut Turn) {
        turn.post.tell_everyone(Notice::News(text.clone()));
        self.week.news.push(text);
    }

    /// Gives each commander the state of his own command, and nothing of any other's.
    pub(super) fn send_returns(&self, turn: &mut Turn) {
        let (setting, roster) = (turn.setting, turn.roster);
        for side in setting.sides() {
            for commander in roster.on_side(setting.side_name(side)) {
                let own = self.return_of(side, self.remit(commander, side, turn), turn);
                let headings = self.commands[commander.index()].clone();
                turn.post.confide(commander, own);
                turn.post.confide(commander, Notice::Command(headings));
            }
        }
    }

    pub(super) fn send_reckoning(&self, turn: &mut Turn) {
        self.send_returns(turn);
        turn.post.tell_everyone(Notice::Reckoning(self.scores()));
    }

    /// As much of a side's state as comes under these headings.
    pub(super) fn return_of(&self, side: Side, headings: &[Heading], turn: &Turn) -> Notice {
        let remit = Remit(headings);
        match side {
            Side::Garrison => Notice::Garrison(Box::new(self.garrison_return(remit, turn))),
            Side::Tribe(tribe) => Notice::Tribe(Box::new(self.tribe_return(tribe, remit))),
        }
    }

    fn garrison_return(&self, remit: Remit, turn: &Turn) -> GarrisonReturn {
        let (week, standing) = (&self.week, &self.standing);
        GarrisonReturn {
            men: remit.roll(&self.men),
            standing: Standing {
                mission: remit.over(Heading::Mission, &standing.mission),
                patrols: remit.over(Heading::Patrols, &standing.patrols),
                fort: remit.over(Heading::Fort, &standing.fort),
                trap: remit.over(Heading::Trap, &standing.trap),
                men: remit.postings(&standing.men),
            },
            outlook: remit.outlook(self.outlook(turn.setting)),
            duties: remit.duties(&week.duties, &week.outlook),
            sector: remit.over(Heading::Mission, &week.outlook.sector),
            field_points: (self.ledger).field_points(Side::Garrison, remit.0, week.number),
            is_partial: remit.0.len() < Heading::of(Side::Garrison).len(),
        }
    }

    fn tribe_return(&self, id: TribeId, remit: Remit) -> TribeReturn {
        let (tribe, plan) = (&self.tribes[id], &self.tribes[id].plan);
        let siege = self.siege.filter(|siege| siege.tribe == id);
        TribeReturn {
            tribe: id,
            leaders: remit.roll(&tribe.leaders),
            strength: tribe.strength(),
            activity: tribe.activity,
            sky: self.rolled.sky,
            presence: tribe.presence,
            candidates: remit.over(Heading::Men, &tribe.candidates.len()),
            siege: remit.over(Heading::Warband, &siege.map_or(0, |siege| siege.weeks)),
            plan: Warplan {
                convoy: remit.over(Heading::Warband, &plan.convoy),
                ambush: remit.over(Heading::Warband, &plan.ambush),
                strikes: remit.over(Heading::Warband, &plan.strikes),
                dispositions: remit.over(Heading::Dispositions, &plan.dispositions),
                men: remit.over(Heading::Men, &plan.men),
            },
            field_points: (self.ledger).field_points(Side::Tribe(id), remit.0, self.week.number),
        }
    }
}
