//! The garrison's standing orders, and those that either side gives to one man.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::men::{Corps, Honour, Man, ManId, Rank, Status};
use super::mission::{Cargo, Mission, Outlook, Task};
use super::order::{Addressee, Clause, Heading, Order, Posting, clauses, men_named};
use super::setting::SectorId;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Standing {
    pub mission: MissionOrder,
    pub patrols: PatrolOrder,
    pub fort: FortOrder,
    pub trap: Option<SectorId>,
    pub men: Personal,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MissionOrder {
    /// How many go besides those named; all that can be spared, if this is not given.
    pub men: Option<u32>,
    pub gun: bool,
    pub guides: bool,
    pub cargo: Option<Cargo>,
    sortie: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PatrolOrder {
    pub men: Option<u32>,
    /// Those to keep up when not all can be.
    pub sectors: Vec<SectorId>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FortOrder {
    pub men: Option<u32>,
    pub gunners: bool,
    pub spares_the_wounded: bool,
    sortie: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Personal {
    pub postings: BTreeMap<ManId, Posting>,
    /// The men posted under their own names, whose duty outlasts a new order for its heading.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub self_posted: BTreeSet<ManId>,
    /// Each waits for a battle report that it can cite.
    pub honours: BTreeSet<(ManId, Honour)>,
}

impl Personal {
    pub fn posting(&self, man: ManId) -> Option<Posting> {
        self.postings.get(&man).copied()
    }

    /// An honour leaves his duty as it was; any new order withdraws an honour still waiting.
    pub fn take(&mut self, man: ManId, order: &Order) {
        self.honours.retain(|(waiting, _)| *waiting != man);
        for clause in clauses(order) {
            match *clause {
                Clause::Post(Some(posting)) => {
                    self.postings.insert(man, posting);
                    self.self_posted.insert(man);
                }
                Clause::Post(None) => {
                    self.postings.remove(&man);
                    self.self_posted.remove(&man);
                }
                Clause::PromoteTo(_) => drop(self.honours.insert((man, Honour::Promotion))),
                Clause::Honour(honour) => drop(self.honours.insert((man, honour))),
                _ => {}
            }
        }
    }

    /// Confers the honours that have a battle report to cite, and tells of each.
    pub fn confer(&mut self, men: &mut [Man]) -> Vec<String> {
        let mut gazette = Vec::new();
        self.honours.retain(|&(id, honour)| {
            let man = &mut men[id];
            let Some(code) = man
                .grounds_for(honour)
                .filter(|_| man.is_serving())
                .cloned()
            else {
                return man.is_serving();
            };
            let title = man.title();
            match (honour, man.next_rank()) {
                (Honour::Promotion, None) => return false,
                (Honour::Promotion, Some(rank)) => {
                    man.rank = rank;
                    gazette.push(format!(
                        "{title} was promoted to {}, citing report {code}.",
                        man.rank_name()
                    ));
                }
                (Honour::Medal, _) => {
                    gazette.push(format!("{title} was decorated, citing report {code}."))
                }
            }
            man.cite(&code);
            man.honours.push((honour, code));
            false
        });
        gazette
    }
}

impl Standing {
    /// Takes a week's orders, and puts right the deserter's name if one of them does. A man's
    /// own order comes last, and so overrules a heading that names him.
    pub fn take(
        &mut self,
        mut orders: Vec<(Addressee, &Order)>,
        men: &mut [Man],
        outlook: &mut Outlook,
    ) {
        orders.sort_by_key(|(addressee, _)| *addressee);
        for (addressee, order) in orders {
            match addressee {
                Addressee::Heading(heading) => self.take_heading(heading, order, men),
                Addressee::Man(man) if clauses(order).any(|clause| *clause == Clause::Desert) => {
                    if let Some(posted) = outlook.deserter.filter(|_| men[man].is_fit_private()) {
                        men[posted].status = Status::Fit;
                        men[man].status = Status::Missing;
                        outlook.deserter = Some(man);
                    }
                }
                Addressee::Man(man) => self.men.take(man, order),
            }
        }
        match outlook.task {
            Task::Mission(Mission::Trap) => outlook.sector = self.trap.or(outlook.sector),
            Task::Mission(Mission::Escort) => outlook.cargo = self.mission.cargo.or(outlook.cargo),
            _ => {}
        }
    }

    fn take_heading(&mut self, heading: Heading, order: &Order, men: &[Man]) {
        self.forget(heading);
        for clause in clauses(order) {
            match (heading, clause) {
                (Heading::Mission, &Clause::Men(number)) => self.mission.men = number,
                (Heading::Patrols, &Clause::Men(number)) => self.patrols.men = number,
                (Heading::Fort, &Clause::Men(number)) => {
                    self.fort.men = number.map(|men| men.saturating_add(men_named(order)))
                }
                (_, &Clause::Named(man, sector)) => {
                    let posting = match heading {
                        Heading::Patrols => Posting::Patrol(sector),
                        Heading::Fort => Posting::Fort,
                        _ => Posting::Mission,
                    };
                    self.men.postings.insert(man, posting);
                    self.men.self_posted.remove(&man);
                }
                (_, &Clause::Gun(goes)) => self.mission.gun = goes,
                (_, &Clause::Guides(go)) => self.mission.guides = go,
                (_, &Clause::Carry(cargo)) => self.mission.cargo = Some(cargo),
                (_, &Clause::Gunners(serve)) => self.fort.gunners = serve,
                (_, &Clause::WalkingWounded(serve)) => self.fort.spares_the_wounded = !serve,
                (Heading::Fort, &Clause::Sortie(sallies)) => self.fort.sortie = sallies,
                (_, &Clause::Sortie(sallies)) => self.mission.sortie = sallies,
                (Heading::Trap, Clause::Sectors(sectors)) => self.trap = sectors.first().copied(),
                (_, Clause::Sectors(sectors)) => self.patrols.sectors.extend(sectors),
                _ => {}
            }
        }
        // Naming an officer gives the party a leader; naming its privates lists the whole of it.
        let is_private = |man: &Man| (man.corps, man.rank) == (Corps::Company, Rank::Private);
        let names_a_private =
            |clause: &Clause| matches!(*clause, Clause::Named(id, _) if is_private(&men[id]));
        if heading == Heading::Mission
            && clauses(order).any(names_a_private)
            && !clauses(order).any(Clause::gives_a_number)
        {
            self.mission.men = Some(0);
        }
    }

    fn forget(&mut self, heading: Heading) {
        match heading {
            Heading::Mission => self.mission = MissionOrder::default(),
            Heading::Patrols => self.patrols = PatrolOrder::default(),
            Heading::Fort => self.fort = FortOrder::default(),
            _ => self.trap = None,
        }
        let Personal {
            postings,
            self_posted,
            ..
        } = &mut self.men;
        postings
            .retain(|man, posting| posting.heading() != Some(heading) || self_posted.contains(man));
    }

    pub fn sallies(&self) -> bool {
        self.mission.sortie || self.fort.sortie
    }
}
