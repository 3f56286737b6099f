//! What is seen at dusk, and the returns that each force sends in.

use rustc_hash::FxHashMap;

use super::day::{Day, Id};
use crate::board::Cell;
use crate::engine::CommanderId;
use crate::systems::guerrilla::notice::{Notice, Seen, Tenant};
use crate::systems::guerrilla::troops::{Kind, Outlook, Side};

/// The side and commander of each train, by cell.
type Wagons = FxHashMap<Cell, Vec<(Side, CommanderId)>>;

impl Day<'_, '_> {
    pub fn observe(&mut self) {
        let mut wagons = Wagons::default();
        for train in self.world.trains.iter().filter(|train| !train.today.gone) {
            wagons
                .entry(train.at)
                .or_default()
                .push((train.side, train.commander));
        }
        let all = self.ids(|_| true);
        all.iter()
            .for_each(|&id| self[id].outlook = Outlook::default());
        let ranges = &self.setting.tables.ranges;
        for id in all {
            let range = match self[id].kind {
                Kind::Band if self[id].unfitness().is_some() => continue,
                Kind::Band => ranges.observation,
                _ => ranges.pickets,
            };
            for cell in self.setting.board.within(self[id].at, range) {
                self.look(id, cell, &wagons);
            }
        }
    }

    /// A band is seen only by those whom it reports.
    fn look(&mut self, id: Id, cell: Cell, wagons: &Wagons) {
        let (enemy, commander) = (self[id].side.enemy(), self[id].commander);
        let shows = |&other: &Id| self[other].side == enemy && self[other].kind != Kind::Band;
        let forces: Vec<Id> = self.here(cell).filter(shows).collect();
        let trains = wagons
            .get(&cell)
            .into_iter()
            .flatten()
            .filter(|(side, _)| *side == enemy);
        let mut troops: Vec<Seen> = forces.iter().map(|&other| Seen::of(&self[other])).collect();
        troops.extend(trains.clone().map(|_| Seen::Train));
        if self.setting.is_settlement(cell) {
            let tenant = troops
                .iter()
                .map(Seen::tenant)
                .max()
                .unwrap_or(Tenant::Nobody);
            self.turn.post.tell(commander, Notice::Place(cell, tenant));
        }
        if troops.is_empty() {
            return;
        }
        self[id].outlook.enemy = true;
        self[id].outlook.cavalry |= forces.iter().any(|&other| self[other].has_cavalry());
        let by = self[id].name.clone();
        self.turn.post.tell(
            commander,
            Notice::Sighting {
                by,
                at: cell,
                troops,
            },
        );
        if self[id].kind != Kind::Band {
            return;
        }
        let lair = self[id].at;
        let aware = |by: &str| Notice::Sighting {
            by: by.to_owned(),
            at: lair,
            troops: vec![Seen::Guerrillas],
        };
        for other in forces {
            let watched = &mut self.world.forces[other];
            watched.outlook.enemy = true;
            self.turn.post.tell(watched.commander, aware(&watched.name));
        }
        for &(_, commander) in trains {
            self.turn.post.tell(commander, aware("a supply train"));
        }
    }

    pub fn send_returns(&mut self) {
        // One that has joined another has nothing left to report.
        let forces = self.world.forces.iter();
        for force in forces.filter(|force| !force.has_merged()) {
            self.turn
                .post
                .tell(force.commander, Notice::Return(Box::new(force.clone())));
        }
        for train in &self.world.trains {
            self.turn
                .post
                .tell(train.commander, Notice::Train(Box::new(train.clone())));
        }
    }
}
