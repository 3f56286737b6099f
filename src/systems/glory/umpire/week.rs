//! A week from orders to its close, and the mission that is its chief business.

use serde::{Deserialize, Serialize};

use super::attack::{Attack, Scouted};
use super::fight::{Fight, Force};
use super::herald::Hearers;
use super::tribe::Band;
use super::{Ending, Frontier, Turn, side_of};
use crate::engine::Given;
use crate::systems::glory::Glory;
use crate::systems::glory::action::{Action, Kind};
use crate::systems::glory::duty::{Duties, Post};
use crate::systems::glory::men::{Corps, Man, ManId, those};
use crate::systems::glory::mission::{Mission, Outlook, Task};
use crate::systems::glory::notice::Notice;
use crate::systems::glory::order::{Addressee, Order, Posting};
use crate::systems::glory::percent;
use crate::systems::glory::score::Deed;
use crate::systems::glory::setting::{SectorId, Side, TribeId};
use crate::systems::glory::sheet::Role;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Week {
    pub number: u32,
    pub outlook: Outlook,
    pub duties: Duties,
    pub is_last_battle: bool,
    /// What a ruling told the men that it sent, until the week's orders are taken with it.
    #[serde(skip)]
    pub newcomers_orders: Vec<(ManId, Order)>,
    /// Each tribe's men who have not gone out.
    pub homes: Vec<Band>,
    /// The tribe whose sector the mission fell in, and how many of it were there.
    pub meeting: Option<(TribeId, u32)>,
    /// Battles that wait for nothing, and attacks whose defenders may be busy with another.
    pub ready: Vec<Fight>,
    pub attacks: Vec<Attack>,
    pub open: Vec<Fight>,
    pub actions: Vec<Action>,
    /// What the sides were told, for the referee's report.
    pub news: Vec<String>,
}

impl Frontier {
    pub(super) fn take_orders(&mut self, orders: &[Given<Glory>], turn: &Turn) {
        let ruled = std::mem::take(&mut self.week.newcomers_orders);
        let mut own = Vec::from_iter(
            ruled
                .iter()
                .map(|(man, order)| (Addressee::Man(*man), order)),
        );
        for given in orders {
            let Some(side) = side_of(given.commander, turn) else {
                continue;
            };
            match (side, Addressee::of(&given.force, side, self.roster(side))) {
                (Side::Garrison, Some(addressee)) => own.push((addressee, &given.order)),
                (Side::Tribe(tribe), Some(addressee)) => {
                    self.tribes[tribe].plan.take(addressee, &given.order)
                }
                (_, None) => {}
            }
        }
        self.week.outlook = self.outlook(turn.setting);
        self.standing
            .take(own, &mut self.men, &mut self.week.outlook);
    }

    pub(super) fn assign_duties(&mut self, task: Task, turn: &Turn) {
        let week = &mut self.week;
        week.outlook.task = task;
        week.duties = Duties::assign(&self.men, &self.standing, &week.outlook, turn.setting);
        if week.duties.task.mission().is_none() {
            week.outlook = Outlook {
                task: week.duties.task,
                sector: None,
                cargo: None,
                ..week.outlook.clone()
            };
        }
    }

    pub(super) fn take_the_field(&mut self, turn: &mut Turn) {
        self.week.homes = self.tribes.iter().map(|tribe| tribe.whole()).collect();
        if self.ending.is_some() {
            self.assign_duties(Task::Nothing, turn);
            if self.week.is_last_battle {
                self.stage_last_battle(turn);
            }
            return;
        }
        self.assign_duties(self.week.outlook.task, turn);
        let scouted = self
            .week
            .duties
            .task
            .mission()
            .and_then(|mission| self.run_mission(mission, turn));
        self.launch_attacks(scouted, turn);
    }

    /// Gives what the natives saw of a convoy's escort, if they saw one.
    fn run_mission(&mut self, mission: Mission, turn: &mut Turn) -> Option<Scouted> {
        let setting = turn.setting;
        let mut sector = self.week.outlook.sector.unwrap_or(self.rolled.sector);
        let id = setting.sectors[sector].tribe;
        let band = self.band_that_meets(mission, sector, turn);
        self.week.meeting = Some((id, band.size()));
        if mission == Mission::Ambush && band.size() > 0 {
            sector = self.tribes[id].plan.ambush_sector().unwrap_or(sector);
            self.week.outlook.sector = Some(sector);
            self.assign_duties(Task::Mission(mission), turn);
        }
        let (column, patrol) = (
            self.week.duties.at(Post::Mission),
            self.week.duties.at(Post::Patrol(sector)),
        );
        let wagons = mission.wagons(&setting.tables.numbers);
        let scouted = (wagons > 0 && band.size() > 0).then(|| Scouted {
            tribe: id,
            escort: column.len() as u32,
            has_gun: column
                .iter()
                .any(|&man| self.men[man].corps == Corps::Artillery),
            band: band.size(),
        });
        let declines = mission == Mission::Escort
            && !self.tribes[id]
                .plan
                .attacks_convoy(|condition| condition.holds(scouted, band.size()));
        let (own, role) = match mission {
            Mission::Assault | Mission::Raid | Mission::Pursuit => {
                (vec![Force::column(column)], Role::Holds)
            }
            Mission::Trap => (
                vec![Force::patrol(sector, patrol, Role::Waylays)],
                Role::Marches,
            ),
            Mission::Ambush => (
                vec![
                    Force::column(column),
                    Force::patrol(sector, patrol, Role::Holds),
                ],
                Role::Waylays,
            ),
            Mission::Escort | Mission::Rescue | Mission::SpecialEscort => {
                (vec![Force::column(column)], Role::Waylays)
            }
        };
        if declines || band.size() == 0 || own.iter().all(|force| force.band.size() == 0) {
            self.pass_unopposed(mission, sector, turn);
        } else {
            let natives = Force::warband(id, band, role, setting);
            self.week.ready.push(Fight::new(
                Kind::Mission(mission),
                sector,
                own,
                natives,
                turn,
            ));
        }
        scouted
    }

    fn band_that_meets(&mut self, mission: Mission, sector: SectorId, turn: &Turn) -> Band {
        let id = turn.setting.sectors[sector].tribe;
        let (tribe, home) = (&self.tribes[id], &mut self.week.homes[id]);
        let present = percent(tribe.strength(), tribe.presence);
        match mission {
            Mission::Assault => std::mem::take(home),
            Mission::Trap => {
                let spread = tribe
                    .plan
                    .spread(tribe.strength(), &turn.setting.home_of(id));
                let placed = spread
                    .into_iter()
                    .find(|(at, _)| *at == sector)
                    .map_or(0, |(_, men)| men);
                let caught = tribe.detach(home, placed, Posting::Mission);
                // The same men are left for a second attack as in any other week, or their
                // number and their leaders would betray the Trap.
                tribe.detach(home, present.saturating_sub(placed), Posting::Mission);
                caught
            }
            _ => tribe.detach(home, present, Posting::Mission),
        }
    }

    /// The garrison cannot tell natives who held back from natives who were never there, and
    /// the natives are told nothing.
    fn pass_unopposed(&mut self, mission: Mission, sector: SectorId, turn: &mut Turn) {
        let (place, wagons) = (
            turn.setting.place(sector),
            mission.wagons(&turn.setting.tables.numbers),
        );
        let kind = Kind::Mission(mission);
        self.credit(
            Deed::WagonEscorted,
            wagons.into(),
            Some(turn.setting.sectors[sector].tribe),
            Some(kind),
            turn,
        );
        let news = match mission {
            Mission::Trap => format!("The trap in {place} caught nobody."),
            Mission::Ambush => "The relief stood by all week, and was not called out.".to_owned(),
            _ if wagons > 0 => {
                format!("The convoy came through {place} unmolested, with all {wagons} wagons.")
            }
            _ => format!("The {} in {place} found nobody.", mission.name()),
        };
        self.announce(
            Hearers::Of(Side::Garrison, kind.witnesses()),
            Notice::News,
            news,
            turn,
        );
    }

    /// The detail holds the fort, every other fit rifleman marches to relieve it, and the
    /// strongest tribe is brought to the same number.
    fn stage_last_battle(&mut self, turn: &Turn) {
        for man in those(&self.men, Man::is_fit_rifleman) {
            let post = &mut self.week.duties.posts[man];
            if *post == Post::Fort {
                *post = Post::Mission;
            }
        }
        let own = vec![
            Force::column(self.week.duties.at(Post::Mission)),
            Force::fort(self.week.duties.defenders(&self.men)),
        ];
        let numbers: u32 = own.iter().map(|force| force.band.size()).sum();
        let strongest = (0..self.tribes.len())
            .rev()
            .max_by_key(|&tribe| self.tribes[tribe].strength());
        let id = self
            .siege
            .map(|siege| siege.tribe)
            .or(strongest)
            .unwrap_or_default();
        if numbers == 0 {
            self.ending = Some(Ending::FortLost(id));
            return;
        }
        self.tribes[id].raise(numbers);
        let mut band = self.tribes[id].whole();
        band.named.truncate(numbers as usize);
        let natives = Force::warband(id, band, Role::Waylays, turn.setting);
        self.week.ready.push(Fight::new(
            Kind::LastBattle,
            turn.setting.fort_sector,
            own,
            natives,
            turn,
        ));
    }

    pub(super) fn close_week(&mut self, turn: &mut Turn) {
        let (setting, tables) = (turn.setting, &turn.setting.tables);
        if let Some(siege) = self.siege.filter(|siege| {
            self.ending.is_none() && siege.weeks >= tables.numbers.siege_weeks.into()
        }) {
            self.ending = Some(Ending::FortLost(siege.tribe));
            self.announce_to_all(
                format!("{} has been starved into surrender.", setting.fort),
                turn,
            );
        }
        for side in setting.sides() {
            let gazette = match side {
                Side::Garrison => self.standing.men.confer(&mut self.men),
                Side::Tribe(id) => {
                    self.crown(id, turn);
                    let tribe = &mut self.tribes[id];
                    tribe.plan.men.confer(&mut tribe.leaders)
                }
            };
            for line in gazette {
                self.announce(Hearers::of_records(side), Notice::Gazette, line, turn);
            }
        }
        if tables.calendar.closes_month(turn.number) {
            self.close_month(turn);
        }
        if turn.number >= tables.calendar.last_week() && self.ending.is_none() {
            self.ending = Some(Ending::OnPoints);
            self.announce_to_all("The company's tour of duty is over.".to_owned(), turn);
        }
        if self.ending.is_some() {
            self.send_reckoning(turn);
        }
    }
}
