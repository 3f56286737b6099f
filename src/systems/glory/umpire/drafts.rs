//! Rulings on men: who joins a side, who leaves it, and in what state they are.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::events::places;
use super::herald::Hearers;
use super::hospital::Cause;
use super::named::side_called;
use super::rulings::Ruled;
use super::{Frontier, Turn};
use crate::input::{At, Either, Node, Problem, Problems};
use crate::prose::{count, list};
use crate::systems::glory::men::{Experience, Man, Status, those, titles};
use crate::systems::glory::order::{Addressee, Heading, Order};
use crate::systems::glory::scenario::{MOST_HOSTILES, MOST_MEN};
use crate::systems::glory::score::Deed;
use crate::systems::glory::setting::{Side, TribeId};
use crate::systems::glory::staff;
use crate::systems::glory::tables::Place;

#[derive(Default, Deserialize, JsonSchema)]
pub struct Draft {
    /// So many warriors for a tribe, or privates for the garrison.
    #[serde(alias = "warriors")]
    men: Option<u16>,
    /// An order for each soldier, as under his own name; for a tribe, one for the warband.
    orders: Option<At<String>>,
    #[serde(skip)]
    #[schemars(!skip, flatten)]
    ranks: BTreeMap<Place, u16>,
}

impl Draft {
    fn read(written: Either<u16, Node>) -> Result<Self, Problems> {
        const KEYS: [&str; 3] = ["men", "warriors", "orders"];
        match written {
            Either::Short(men) => Ok(Self {
                men: Some(men),
                ..Self::default()
            }),
            Either::Long(mut ranks) => {
                let draft = ranks.split_off(&KEYS).read()?;
                let ranks = ranks.read_and(&KEYS, Ok)?;
                Ok(Self { ranks, ..draft })
            }
        }
    }
}

impl Frontier {
    pub(super) fn reinforce(
        &mut self,
        name: &At<String>,
        written: Either<u16, Node>,
        turn: &mut Turn,
    ) -> Ruled {
        let (side, draft) = (side_called(name, turn)?, Draft::read(written)?);
        let news = match side {
            Side::Garrison => self.join_garrison(name, &draft, turn)?,
            Side::Tribe(tribe) => self.join_tribe(name, tribe, &draft, turn)?,
        };
        let news = self.proclaim(Hearers::All(side), news, turn);
        let Some(orders) = draft.orders else {
            return Ok(news);
        };
        let hearers = match side {
            Side::Garrison => Hearers::of_records(side),
            Side::Tribe(tribe) => Hearers::of_warband(tribe),
        };
        let orders = format!("They came with orders: \"{}\".", orders.trim());
        Ok(format!("{news} {}", self.proclaim(hearers, orders, turn)))
    }

    fn join_garrison(
        &mut self,
        name: &At<String>,
        draft: &Draft,
        turn: &Turn,
    ) -> Result<String, Problem> {
        let privates = draft.men.map(|men| (Place::Private, men));
        let ranks = draft.ranks.iter().map(|(&place, &men)| (place, men));
        let vacancies = places(ranks.chain(privates));
        let first = self.men.len();
        if vacancies.is_empty() || first + vacancies.len() > MOST_MEN {
            return Err(name
                .problem(format!("{} men cannot join the garrison", vacancies.len()))
                .mend("send at least one, and keep its roster within 2,000"));
        }
        let joined = list(self.enlist(&vacancies, Experience::Regular, turn));
        if let Some(text) = &draft.orders {
            let newcomers = self.men[first..].iter().map(Man::title);
            let orders = self.read_orders(Side::Garrison, newcomers, text, turn)?;
            self.week.newcomers_orders.extend((first..).zip(orders));
        }
        Ok(format!("Reinforcements joined the garrison: {joined}."))
    }

    fn join_tribe(
        &mut self,
        name: &At<String>,
        id: TribeId,
        draft: &Draft,
        turn: &Turn,
    ) -> Result<String, Problem> {
        if !draft.ranks.is_empty() {
            let cause = name.problem("a tribe's warriors have no ranks");
            return Err(cause.mend("give a number of `warriors`"));
        }
        let men = u32::from(draft.men.unwrap_or(0));
        if men == 0 || self.tribes[id].strength() + men > MOST_HOSTILES {
            return Err(name
                .problem(format!("{men} warriors cannot join the tribe"))
                .mend("send at least one, and keep its strength within 100,000"));
        }
        self.tribes[id].warriors += men;
        if let Some(text) = &draft.orders {
            let warband = [Heading::Warband.name().to_owned()];
            for order in self.read_orders(Side::Tribe(id), warband, text, turn)? {
                (self.tribes[id].plan).take(Addressee::Heading(Heading::Warband), &order);
            }
        }
        let warriors = count(men, "warrior", "warriors");
        Ok(format!("{warriors} joined the tribe."))
    }

    fn read_orders(
        &self,
        side: Side,
        forces: impl IntoIterator<Item = String>,
        text: &At<String>,
        turn: &Turn,
    ) -> Result<Vec<Order>, Problem> {
        let whole = self.return_of(side, Heading::of(side), turn);
        staff::read_for_referee(whole, forces, text, turn.setting, turn.roster)
    }

    pub(super) fn weaken(&mut self, name: &At<String>, number: u32, turn: &mut Turn) -> Ruled {
        let side = side_called(name, turn)?;
        let privates = those(&self.men, Man::is_fit_private);
        let (most, what) = match side {
            Side::Garrison => (privates.len() as u32, "fit privates"),
            Side::Tribe(tribe) => (self.tribes[tribe].warriors, "warriors"),
        };
        if number == 0 || number > most {
            let cause = format!("`{name}` has {most} {what}, and cannot lose {number}");
            let mend = "give from 1 up to that many, and use `status` or `remove` for named men";
            return Err(name.problem(cause).mend(mend).into());
        }
        let news = match side {
            Side::Tribe(tribe) => {
                self.tribes[tribe].warriors -= number;
                format!("{} left the tribe.", count(number, "warrior", "warriors"))
            }
            Side::Garrison => {
                let leaving = &privates[(most - number) as usize..];
                for &id in leaving {
                    self.set_status(side, id, Status::Missing, turn);
                    self.men[id].is_excused = true;
                }
                let leaving = list(titles(leaving.iter().map(|&id| &self.men[id])));
                format!("Struck off the strength: {leaving}.")
            }
        };
        Ok(self.proclaim(Hearers::All(side), news, turn))
    }

    /// With no `status` he is struck off, for no points.
    pub(super) fn rule_status(
        &mut self,
        name: &At<String>,
        status: Option<Status>,
        turn: &mut Turn,
    ) -> Ruled {
        let (side, id) = self.man_called(name, turn)?;
        let (is_scored, status) = (status.is_some(), status.unwrap_or(Status::Missing));
        let man = &self.roster(side)[id];
        let (title, deeds) = (man.title(), Deed::of_losing(man));
        // A man brought back gives back the points of his loss.
        let lost = i64::from(status.is_eliminated()) - i64::from(man.status.is_eliminated());
        if is_scored && (lost > 0 || !man.is_excused) {
            self.score_loss(side, deeds, lost, Cause::Mishap, turn);
        }
        if lost != 0 {
            self.roster_mut(side)[id].is_excused = !is_scored;
        }
        self.set_status(side, id, status, turn);
        (self.rolled.deserter).take_if(|deserter| (side, id) == (Side::Garrison, *deserter));
        let news = if is_scored {
            format!("{title} is {}.", status.words())
        } else {
            format!("{title} has been struck off the strength.")
        };
        Ok(self.proclaim(Hearers::All(side), news, turn))
    }
}
