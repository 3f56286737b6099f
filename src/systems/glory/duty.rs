//! Who goes where in a week: the fort detail, the patrols and the mission.
//!
//! The staff works this out for a read-back and the umpire for the week itself, so the two agree.

use std::collections::{BTreeMap, VecDeque};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::men::{Corps, Man, ManId, Rank, Status};
use super::mission::{Footing, Mission, Outlook, Task};
use super::order::Posting;
use super::setting::{SectorId, Setting};
use super::share;
use super::standing::Standing;

/// A reduced company forms this many equal groups: one for the mission, the rest for patrols.
const GROUPS: usize = 5;
/// A party picked by the staff has about one NCO in so many.
const MEN_TO_AN_NCO: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Post {
    Mission,
    Patrol(SectorId),
    Detail,
    /// In the fort, with no other duty.
    Fort,
    Hospital,
    Gone,
    /// Not under the reader of this return.
    Untold,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Duties {
    pub task: Task,
    /// One for each man on the roster.
    pub posts: Vec<Post>,
}

/// Where the staff looks for a man.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pool {
    Privates,
    Ncos,
    Officers,
    /// Named for some other duty in the field.
    Wanted,
    /// Resting, or named for the fort.
    Excused,
}

struct Adjutant<'a> {
    men: &'a [Man],
    orders: &'a Standing,
    outlook: &'a Outlook,
    setting: &'a Setting,
    posts: Vec<Post>,
    pools: BTreeMap<Pool, VecDeque<ManId>>,
}

impl Duties {
    /// The detail is found first, then the patrols; the mission lapses if nobody is left for it.
    pub fn assign(men: &[Man], orders: &Standing, outlook: &Outlook, setting: &Setting) -> Self {
        let idle = |man: &Man| match man.status {
            Status::Fit => Post::Fort,
            status if status.is_eliminated() => Post::Gone,
            _ => Post::Hospital,
        };
        let posts = men.iter().map(idle).collect();
        let mut adjutant = Adjutant {
            men,
            orders,
            outlook,
            setting,
            posts,
            pools: BTreeMap::new(),
        };
        if adjutant.has_a_column() {
            adjutant.attach_specialists();
        }
        adjutant.mount_detail();
        let marching = adjutant.take_the_field();
        match outlook.task {
            Task::Mission(mission) if marching == 0 && !mission.falls_on_a_patrol() => {
                let outlook = Outlook {
                    task: Task::Depleted,
                    sector: None,
                    ..outlook.clone()
                };
                Self::assign(men, orders, &outlook, setting)
            }
            task => Self {
                task,
                posts: adjutant.posts,
            },
        }
    }

    pub fn at(&self, post: Post) -> Vec<ManId> {
        self.posts.iter().positions(|at| *at == post).collect()
    }

    /// The size of each sector's patrol.
    pub fn patrols(&self) -> BTreeMap<SectorId, usize> {
        let mut sizes = BTreeMap::new();
        for post in &self.posts {
            if let Post::Patrol(sector) = post {
                *sizes.entry(*sector).or_default() += 1;
            }
        }
        sizes
    }

    /// Those who would defend the fort.
    pub fn defenders(&self, men: &[Man]) -> Vec<ManId> {
        let is_within = |post: &Post| matches!(post, Post::Detail | Post::Fort | Post::Hospital);
        self.posts
            .iter()
            .positions(is_within)
            .filter(|&id| men[id].can_man_the_walls())
            .collect()
    }
}

impl Adjutant<'_> {
    fn has_a_column(&self) -> bool {
        match self.outlook.task {
            Task::Mission(mission) => mission != Mission::Trap,
            Task::Besieged => self.orders.sallies(),
            _ => false,
        }
    }

    fn posting(&self, man: ManId) -> Option<Posting> {
        self.orders.men.posting(man)
    }

    /// The roster from a different man each week, so that the same men do not always go.
    fn by_turns(&self) -> impl Iterator<Item = ManId> + use<> {
        let count = self.men.len();
        let first = (self.outlook.week as usize).saturating_sub(1) * 11;
        (0..count).map(move |nth| (first + nth) % count)
    }

    fn attach_specialists(&mut self) {
        for (id, man) in self.men.iter().enumerate().filter(|(_, man)| man.is_fit()) {
            let is_ordered = match man.corps {
                Corps::Artillery => self.orders.mission.gun,
                Corps::Guides => self.orders.mission.guides,
                _ => continue,
            };
            if self
                .posting(id)
                .map_or(is_ordered, |posting| posting == Posting::Mission)
            {
                self.posts[id] = Post::Mission;
            }
        }
    }

    /// How readily a man is put on the detail, the lowest first.
    fn turn_for_detail(&self, id: ManId) -> Option<(u8, Rank)> {
        let (man, fort) = (&self.men[id], &self.orders.fort);
        let may_serve = matches!(man.corps, Corps::Company | Corps::Artillery)
            && man.can_man_the_walls()
            && self.posts[id] != Post::Mission;
        let turn = match self.posting(id) {
            _ if !may_serve => return None,
            Some(Posting::Fort) => 0,
            posting if !man.is_fit() => {
                (!fort.spares_the_wounded && posting != Some(Posting::Rest)).then_some(1)?
            }
            _ if man.corps == Corps::Artillery => fort.gunners.then_some(2)?,
            Some(Posting::Rest) => 3,
            None => 4,
            Some(_) => 5,
        };
        Some((turn, man.rank))
    }

    fn mount_detail(&mut self) {
        let turns = self
            .by_turns()
            .filter_map(|id| Some((self.turn_for_detail(id)?, id)));
        let mut rota: Vec<ManId> = turns
            .sorted_by_key(|(turn, _)| *turn)
            .map(|(_, id)| id)
            .collect();
        if let Some(nco) = rota
            .iter()
            .position(|&id| self.men[id].rank >= Rank::Corporal)
        {
            rota[..=nco].rotate_right(1);
        }
        for id in rota.into_iter().take(self.outlook.detail) {
            self.posts[id] = Post::Detail;
        }
    }

    fn fill_pools(&mut self) {
        for id in self.by_turns() {
            if !self.men[id].is_fit_rifleman() || self.posts[id] != Post::Fort {
                continue;
            }
            let pool = match (self.posting(id), self.men[id].rank) {
                (Some(Posting::Rest | Posting::Fort), _) => Pool::Excused,
                (Some(_), _) => Pool::Wanted,
                (None, Rank::Private) => Pool::Privates,
                (None, Rank::Corporal | Rank::Sergeant) => Pool::Ncos,
                (None, _) => Pool::Officers,
            };
            self.pools.entry(pool).or_default().push_back(id);
        }
        // Lieutenants lead before the captain does, and he before a senior NCO.
        if let Some(officers) = self.pools.get_mut(&Pool::Officers) {
            officers
                .make_contiguous()
                .sort_by_key(|&id| (self.men[id].rank < Rank::Lieutenant, self.men[id].rank));
        }
    }

    /// Sends out the patrols and the mission, and gives the number of riflemen in the latter.
    fn take_the_field(&mut self) -> usize {
        self.fill_pools();
        let available: usize = self.pools.values().map(VecDeque::len).sum();
        let excused = self.pools.get(&Pool::Excused).map_or(0, VecDeque::len);
        let extra_guard = self
            .orders
            .fort
            .men
            .map_or(0, |men| (men as usize).saturating_sub(self.outlook.detail));
        let kept_back = excused.max(extra_guard);
        let footing = Footing::of(self.men, &self.setting.tables.numbers);
        let patrols = self.patrols(footing, available, kept_back);
        let spare = available - patrols.iter().map(|(_, size)| size).sum::<usize>();
        let limit = match (footing, self.outlook.task) {
            (Footing::Reduced, Task::Mission(_)) => spare.min(available / GROUPS),
            _ => spare,
        };
        let named = self.named(|posting| posting == Posting::Mission).len();
        let marching = match self.outlook.task.mission() {
            _ if !self.has_a_column() => 0,
            Some(mission) if mission.takes_every_man() => limit,
            _ => {
                let asked = self
                    .orders
                    .mission
                    .men
                    .map_or(usize::MAX, |men| named.saturating_add(men as usize));
                asked.min(spare.saturating_sub(kept_back)).max(1).min(limit)
            }
        };
        let parties = patrols
            .iter()
            .map(|&(sector, size)| (Post::Patrol(sector), size));
        self.form(parties.chain([(Post::Mission, marching)]).collect());
        marching
    }

    /// The sectors to patrol, the most wanted first, and the men for each.
    fn patrols(
        &self,
        footing: Footing,
        available: usize,
        kept_back: usize,
    ) -> Vec<(SectorId, usize)> {
        let (numbers, mission) = (&self.setting.tables.numbers, self.outlook.task.mission());
        let on_a_patrol = mission.is_some_and(Mission::falls_on_a_patrol);
        let sectors = self
            .outlook
            .sector
            .into_iter()
            .chain(self.orders.patrols.sectors.iter().copied())
            .chain(0..self.setting.sectors.len());
        let mut sectors: Vec<SectorId> = sectors
            .unique()
            .filter(|&sector| on_a_patrol || Some(sector) != self.outlook.sector)
            .collect();
        let smallest = usize::from(numbers.smallest_patrol);
        let (most, size) = match footing {
            _ if matches!(self.outlook.task, Task::Besieged | Task::Nothing) => (0, 0),
            Footing::Confined => (0, 0),
            Footing::Reduced => (GROUPS - 1, available / GROUPS),
            Footing::Full if mission.is_some() => (available / smallest, smallest),
            Footing::Full => {
                let affordable = available.saturating_sub(kept_back) / sectors.len().max(1);
                let asked = self.orders.patrols.men.map_or(smallest, |men| men as usize);
                (available / smallest, asked.min(affordable).max(smallest))
            }
        };
        sectors.truncate(if size == 0 { 0 } else { most });
        let count = sectors.len();
        let size_of = |nth| {
            if mission == Some(Mission::Trap) {
                share(available, count, nth)
            } else {
                size
            }
        };
        sectors
            .into_iter()
            .enumerate()
            .map(|(nth, sector)| (sector, size_of(nth)))
            .collect()
    }

    /// The men still free whose posting answers a test.
    fn named(&self, test: impl Fn(Posting) -> bool) -> Vec<ManId> {
        let wanted = self.pools.get(&Pool::Wanted).into_iter().flatten().copied();
        wanted
            .filter(|&id| self.posts[id] == Post::Fort && self.posting(id).is_some_and(&test))
            .sorted()
            .collect()
    }

    /// Every named man is placed before the staff picks any.
    fn form(&mut self, parties: Vec<(Post, usize)>) {
        let trap = self.outlook.trap();
        let asks_for = |post: Post, posting: Posting, strictly: bool| match (post, posting) {
            (Post::Mission, Posting::Mission) => true,
            (Post::Patrol(sector), Posting::Mission) => trap == Some(sector),
            (Post::Patrol(sector), Posting::Patrol(own)) => !strictly || own == Some(sector),
            _ => false,
        };
        let mut members = vec![Vec::new(); parties.len()];
        for strictly in [true, false] {
            for (&(post, size), party) in parties.iter().zip(&mut members) {
                for id in self
                    .named(|posting| asks_for(post, posting, strictly))
                    .into_iter()
                    .take(size - party.len())
                {
                    self.posts[id] = post;
                    party.push(id);
                }
            }
        }
        for (&(post, size), party) in parties.iter().zip(&members) {
            let is_led = party.iter().any(|&id| self.men[id].rank >= Rank::Corporal);
            for nth in party.len()..size {
                let first_choice = match nth - party.len() {
                    0 if !is_led && post == Post::Mission => Pool::Officers,
                    0 if !is_led => Pool::Ncos,
                    _ if nth % MEN_TO_AN_NCO == MEN_TO_AN_NCO - 1 => Pool::Ncos,
                    _ => Pool::Privates,
                };
                self.pick(first_choice, post);
            }
        }
    }

    fn pick(&mut self, first_choice: Pool, post: Post) {
        for pool in [
            first_choice,
            Pool::Privates,
            Pool::Ncos,
            Pool::Officers,
            Pool::Wanted,
            Pool::Excused,
        ] {
            while let Some(id) = self.pools.get_mut(&pool).and_then(VecDeque::pop_front) {
                if self.posts[id] == Post::Fort {
                    self.posts[id] = post;
                    return;
                }
            }
        }
    }
}
