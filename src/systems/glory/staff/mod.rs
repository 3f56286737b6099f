//! A commander's staff, who know only what he has been told.

mod bot;
mod check;
mod dispatch;
mod forecast;
mod garrison;
mod language;
mod phrases;
mod tribe;

use serde::{Deserialize, Serialize};

use self::language::{Directory, Vocabulary};
use super::Glory;
use super::action::{Action, Entry};
use super::men::{Man, Rank};
use super::notice::{GarrisonReturn, Notice, TribeReturn};
use super::order::{Addressee, Clause, Condition, Heading, Order, clauses};
use super::score::Score;
use super::setting::{Setting, Side};
use super::sheet::Briefing;
use crate::chart::Chart;
use crate::engine::{CommanderId, OrderForm, ReadBack, Roster, Sheet, Staff, Whim, written_order};
use crate::input::{At, Problem};
use crate::orders::{ForceOrder, Language, Objection};

type Desk<'a> = crate::engine::Desk<'a, Glory>;

#[derive(Default, Serialize, Deserialize)]
pub struct Knowledge {
    own: Own,
    headings: Vec<Heading>,
    news: Vec<String>,
    gazette: Vec<String>,
    omens: Vec<String>,
    actions: Vec<Action>,
    log: Vec<Entry>,
    reckoning: Vec<Score>,
    #[serde(skip)]
    directory: Directory,
}

/// His latest return.
#[derive(Default, Serialize, Deserialize)]
enum Own {
    #[default]
    Unknown,
    Garrison(Box<GarrisonReturn>),
    Tribe(Box<TribeReturn>),
}

impl Knowledge {
    fn side(&self) -> Side {
        match &self.own {
            Own::Tribe(own) => Side::Tribe(own.tribe),
            _ => Side::Garrison,
        }
    }

    fn men(&self) -> &[Man] {
        match &self.own {
            Own::Unknown => &[],
            Own::Garrison(own) => &own.men,
            Own::Tribe(own) => &own.leaders,
        }
    }

    fn commands(&self, heading: Heading) -> bool {
        self.headings.contains(&heading)
    }

    /// All that his directory of names is made from, since no man ever changes his name.
    fn cast(&self) -> (Vec<Heading>, Vec<Rank>) {
        (
            self.headings.clone(),
            self.men().iter().map(|man| man.rank).collect(),
        )
    }

    fn addressee(&self, force: &str) -> Option<Addressee> {
        Addressee::of(force, self.side(), self.men())
    }
}

/// Reads the one order that a ruling gives to each of `forces`, as a staff would that had the
/// side's `whole` return.
pub fn read_for_referee(
    whole: Notice,
    forces: impl IntoIterator<Item = String>,
    text: &At<String>,
    setting: &Setting,
    roster: &Roster,
) -> Result<Vec<Order>, Problem> {
    let (mut knowledge, commander) = (Knowledge::default(), CommanderId::default());
    Glory::learn(&mut knowledge, setting, commander, 0, [&whole].into_iter());
    knowledge.headings = Heading::of(knowledge.side()).to_vec();
    let desk = Desk {
        setting,
        roster,
        commander,
        knowledge: &knowledge,
        turn: 0,
        is_over: false,
    };
    let read = |force: String| {
        written_order(&force, text, &Glory::language(&desk), |order| {
            if clauses(order).any(|clause| *clause == Clause::Desert) {
                return Err(Objection::new(
                    "a newcomer cannot be the deserter",
                    "give him a duty",
                ));
            }
            check::order(&desk, &force, order)
        })
    };
    forces.into_iter().map(read).collect()
}

impl Staff for Glory {
    type Dispatch = dispatch::Dispatch;

    fn learn<'n>(
        knowledge: &mut Knowledge,
        _: &Setting,
        _: CommanderId,
        _: u32,
        notices: impl Iterator<Item = &'n Notice>,
    ) {
        (
            knowledge.news,
            knowledge.gazette,
            knowledge.omens,
            knowledge.actions,
        ) = Default::default();
        let before = knowledge.cast();
        for notice in notices {
            match notice {
                Notice::Garrison(own) => knowledge.own = Own::Garrison(own.clone()),
                Notice::Tribe(own) => knowledge.own = Own::Tribe(own.clone()),
                Notice::Command(headings) => knowledge.headings.clone_from(headings),
                Notice::News(text) => knowledge.news.push(text.clone()),
                Notice::Gazette(text) => knowledge.gazette.push(text.clone()),
                Notice::Omen(text) => knowledge.omens.push(text.clone()),
                Notice::Action(action) => {
                    knowledge.log.push(action.entry());
                    knowledge.actions.push(action.clone());
                }
                Notice::Reckoning(scores) => knowledge.reckoning.clone_from(scores),
            }
        }
        if knowledge.cast() != before {
            knowledge.directory = Directory::default();
        }
    }

    /// Even in a week with nothing to do, or his not being awaited would tell the other side.
    fn has_forces(desk: &Desk) -> bool {
        !desk.knowledge.headings.is_empty()
    }

    fn language<'a>(desk: &Desk<'a>) -> impl Language<Action = Clause, Condition = Condition> + 'a {
        Vocabulary {
            knowledge: desk.knowledge,
            setting: desk.setting,
        }
    }

    fn check(desk: &Desk, force: &str, order: &Order) -> Result<(), Objection> {
        check::order(desk, force, order)
    }

    fn read_back(desk: &Desk, orders: &[ForceOrder<Order>]) -> ReadBack {
        let orders = orders
            .iter()
            .filter_map(|given| Some((desk.knowledge.addressee(&given.force)?, &given.order)))
            .collect();
        match &desk.knowledge.own {
            Own::Unknown => ReadBack::default(),
            Own::Garrison(own) => garrison::read_back(desk, own, orders),
            Own::Tribe(own) => tribe::read_back(desk, own, orders),
        }
    }

    fn dispatch(desk: &Desk) -> Self::Dispatch {
        dispatch::Dispatch::of(desk)
    }

    fn order_form(desk: &Desk) -> OrderForm {
        let (knowledge, side) = (desk.knowledge, desk.knowledge.side());
        let held = Heading::of(side)
            .iter()
            .copied()
            .filter(|&heading| knowledge.commands(heading));
        let mut form = OrderForm::default();
        for heading in held {
            form.headings
                .extend((heading != Heading::Men).then(|| heading.name().to_owned()));
            form.help.extend(phrases::help(heading, side, desk.setting));
        }
        form
    }

    fn chart(setting: &Setting, dispatch: &Self::Dispatch) -> Chart {
        dispatch.map.chart(setting)
    }

    fn sheet(desk: &Desk, briefing: &Briefing) -> Sheet {
        briefing.sheet(desk.setting)
    }

    fn propose(desk: &Desk, whim: &mut Whim) -> String {
        bot::propose(desk, whim)
    }
}
