//! The victory points, week by week.

use serde::{Deserialize, Serialize};

use crate::systems::glory::action::Kind;
use crate::systems::glory::notice::FieldPoints;
use crate::systems::glory::order::Heading;
use crate::systems::glory::score::{Deed, Score};
use crate::systems::glory::setting::{Side, TribeId};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ledger(Vec<Item>);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Item {
    pub account: Account,
    /// Nothing, for points that the referee awarded.
    pub deed: Option<Deed>,
    pub count: i64,
    pub points: Score,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    week: u32,
    /// Whose contest with the garrison it counts in. What is no tribe's doing counts in all.
    pub tribe: Option<TribeId>,
    /// Both sides saw it, so each may be shown his points for it.
    is_on_the_field: bool,
    /// The occasion on the field, which decides who of a side saw it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    kind: Option<Kind>,
}

impl Account {
    pub fn new(week: u32, tribe: Option<TribeId>, kind: Option<Kind>) -> Self {
        Self {
            week,
            tribe,
            is_on_the_field: kind.is_some(),
            kind,
        }
    }

    /// "on patrol"
    pub fn occasion(self) -> &'static str {
        match self.kind {
            _ if !self.is_on_the_field => "off the field",
            None => "on the field",
            Some(Kind::Mission(_)) => "on the mission",
            Some(Kind::Patrol) => "on patrol",
            Some(Kind::Fort | Kind::Sortie | Kind::LastBattle) => "at the fort",
            Some(Kind::Feud) => "in a feud",
        }
    }

    fn was_seen_under(self, headings: &[Heading]) -> bool {
        self.is_on_the_field && self.kind.is_none_or(|kind| kind.involves(headings))
    }
}

impl Ledger {
    pub fn enter(&mut self, item: Item) {
        let mut this_week = self
            .0
            .iter_mut()
            .rev()
            .take_while(|known| known.account.week == item.account.week);
        match this_week.find(|known| (known.account, known.deed) == (item.account, item.deed)) {
            Some(known) => {
                (known.count, known.points) = (known.count + item.count, known.points + item.points)
            }
            None if item.count != 0 => self.0.push(item),
            None => {}
        }
    }

    pub fn of_week(&self, week: u32) -> impl Iterator<Item = &Item> {
        self.0.iter().filter(move |item| item.account.week == week)
    }

    /// The full score between the garrison and one tribe, at the end of a week.
    pub fn score(&self, tribe: TribeId, week: u32) -> Score {
        let counts = |item: &&Item| {
            item.account.week <= week && item.account.tribe.is_none_or(|own| own == tribe)
        };
        self.0
            .iter()
            .filter(counts)
            .fold(Score::default(), |score, item| score + item.points)
    }

    /// A side's points from what the men under these headings saw.
    pub fn field_points(&self, side: Side, headings: &[Heading], week: u32) -> FieldPoints {
        let mut total = FieldPoints::default();
        for item in self
            .0
            .iter()
            .filter(|item| item.account.was_seen_under(headings))
        {
            let points = match side {
                Side::Garrison => item.points.garrison,
                Side::Tribe(tribe) if item.account.tribe == Some(tribe) => item.points.native,
                Side::Tribe(_) => 0,
            };
            total.tour += points;
            total.week += if item.account.week == week { points } else { 0 };
        }
        total
    }
}
