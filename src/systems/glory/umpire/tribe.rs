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

/// The order in which leaders are called on for a band.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Call {
    Ordered,
    First,
    Next,
    Last,
    WantedElsewhere,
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

    fn stays_home(&self, leader: ManId) -> bool {
        self.plan.men.posting(leader) == Some(Posting::Rest)
    }

    /// How many of those at `home` can be sent out.
    pub fn willing(&self, home: &Band) -> u32 {
        home.warriors
            + home
                .named
                .iter()
                .filter(|&&leader| !self.stays_home(leader))
                .count() as u32
    }

    /// Takes up to `size` men from `home`: the leaders ordered on this duty, then others in
    /// proportion. Unless he is ordered to, the chief goes only with half the tribe or more.
    pub fn detach(&self, home: &mut Band, size: u32, duty: Posting) -> Band {
        let size = size.min(self.willing(home));
        let fair_share = (home.named.len() as u32 * size).div_ceil(home.size().max(1));
        // Every few down the roster, so that a band has leaders of each rank.
        let at_home = home.named.len();
        let spaced: Vec<ManId> = (0..fair_share as usize)
            .filter_map(|nth| {
                home.named
                    .get((2 * nth + 1) * at_home / (2 * fair_share as usize))
                    .copied()
            })
            .collect();
        let call = |leader: ManId| match (self.plan.men.posting(leader), self.leaders[leader].rank)
        {
            (Some(posting), _) if posting == duty || posting == Posting::Mission => Call::Ordered,
            (Some(_), _) => Call::WantedElsewhere,
            (None, Rank::Chief) if 2 * size >= self.strength() => Call::First,
            (None, Rank::Chief) => Call::Last,
            (None, _) if spaced.contains(&leader) => Call::First,
            (None, _) => Call::Next,
        };
        let mut leaders = home.named.clone();
        leaders.retain(|&leader| !self.stays_home(leader));
        leaders.sort_by_key(|&leader| call(leader));
        let up_to = |last| {
            leaders
                .iter()
                .filter(|&&leader| call(leader) <= last)
                .count() as u32
        };
        let wanted = fair_share.clamp(up_to(Call::Ordered), up_to(Call::Last));
        let count = wanted.clamp(size.saturating_sub(home.warriors), size);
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
    /// If the referee brings a chief back, whoever succeeded him steps down.
    pub fn succession(&mut self) -> Option<&Man> {
        let chiefs = those(&self.leaders, |man| {
            man.rank == Rank::Chief && man.is_serving()
        });
        if let Some((&first, successors)) = chiefs.split_first() {
            for &id in successors {
                self.leaders[id].rank = Rank::Chieftain;
            }
            return (!successors.is_empty()).then(|| &self.leaders[first]);
        }
        let serving = self.leaders.iter_mut().filter(|leader| leader.is_serving());
        let heir = serving.min_by_key(|leader| (std::cmp::Reverse(leader.rank), leader.status))?;
        heir.rank = Rank::Chief;
        Some(heir)
    }
}
