//! A tribe's strength account, and the bands that it sends out.

use serde::{Deserialize, Serialize};

use crate::systems::glory::men::{Man, ManId, Rank, those};
use crate::systems::glory::order::Posting;
use crate::systems::glory::tables::Activity;
use crate::systems::glory::warplan::Warplan;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tribe {
    pub leaders: Vec<Man>,
    pub warriors: u32,
    pub activity: Activity,
    pub presence: u8,
    /// The strength with which it ended last month.
    pub survivors: Option<u32>,
    /// For each warrior who awaits a follower's place, the report that cites him.
    pub candidates: Vec<String>,
    pub plan: Warplan,
}

/// Some of a side's men: those with names, and any warriors without.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Band {
    pub named: Vec<ManId>,
    pub warriors: u32,
}

impl Band {
    pub fn of(named: Vec<ManId>) -> Self {
        Self { named, warriors: 0 }
    }

    pub fn size(&self) -> u32 {
        self.named.len() as u32 + self.warriors
    }
}

impl Tribe {
    pub fn new(leaders: Vec<Man>) -> Self {
        Self {
            leaders,
            ..Self::default()
        }
    }

    fn fit_leaders(&self) -> u32 {
        self.leaders.iter().filter(|leader| leader.is_fit()).count() as u32
    }

    pub fn strength(&self) -> u32 {
        self.fit_leaders() + self.warriors
    }

    /// A total includes the leaders, and never sends any of them away.
    pub fn raise(&mut self, total: u32) {
        self.warriors = total.saturating_sub(self.fit_leaders());
    }

    pub fn whole(&self) -> Band {
        Band {
            named: those(&self.leaders, Man::is_fit),
            warriors: self.warriors,
        }
    }

    /// How many of those at `home` would go on this duty, were all asked.
    pub fn willing(&self, home: &Band, duty: Posting) -> u32 {
        home.warriors
            + home
                .named
                .iter()
                .filter(|&&leader| self.may_send(leader, duty))
                .count() as u32
    }

    fn may_send(&self, leader: ManId, duty: Posting) -> bool {
        match self.plan.men.posting(leader) {
            Some(Posting::Rest) => false,
            Some(Posting::Mission) => duty == Posting::Mission,
            _ => true,
        }
    }

    /// Takes up to `size` men from `home`: the leaders ordered on this duty, then others in
    /// proportion. Unless he is ordered to, the chief goes only with half the tribe or more.
    pub fn detach(&self, home: &mut Band, size: u32, duty: Posting) -> Band {
        let size = size.min(self.willing(home, duty));
        let posting = |leader: ManId| self.plan.men.posting(leader);
        let mut leaders: Vec<ManId> = home
            .named
            .iter()
            .copied()
            .filter(|&leader| self.may_send(leader, duty))
            .collect();
        let is_in_force = 2 * size >= self.strength();
        let stride = (leaders.len() as u32 * size).div_ceil(home.size().max(1));
        let every = leaders
            .len()
            .checked_div(stride as usize)
            .unwrap_or(1)
            .max(1);
        leaders.sort_by_key(|&leader| match posting(leader) {
            Some(own) if own == duty => 0,
            Some(_) => 5,
            None if self.leaders[leader].rank == Rank::Chief => {
                if is_in_force {
                    1
                } else {
                    4
                }
            }
            // Every few down the roster, so that a band has leaders of each rank.
            None if leader % every == 1 % every => 2,
            None => 3,
        });
        let ordered = leaders
            .iter()
            .filter(|&&leader| posting(leader) == Some(duty))
            .count() as u32;
        let unposted = leaders
            .iter()
            .filter(|&&leader| posting(leader).is_none())
            .count() as u32;
        let count = stride
            .clamp(ordered, ordered + unposted)
            .max(size.saturating_sub(home.warriors))
            .min(size);
        leaders.truncate(count as usize);
        leaders.sort_unstable();
        home.named.retain(|leader| !leaders.contains(leader));
        home.warriors -= size - count;
        Band {
            named: leaders,
            warriors: size - count,
        }
    }

    /// Makes the senior follower chief if there is none, a fit one before one who is laid up.
    pub fn succession(&mut self) -> Option<&Man> {
        let serving = self.leaders.iter_mut().filter(|leader| leader.is_serving());
        let heir = serving.min_by_key(|leader| (std::cmp::Reverse(leader.rank), leader.status))?;
        (heir.rank != Rank::Chief).then(|| {
            heir.rank = Rank::Chief;
            &*heir
        })
    }
}
