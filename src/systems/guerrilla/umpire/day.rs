//! A day in progress: the world, the umpire's tools, and an index of who stands where.

use rustc_hash::FxHashMap;

use super::World;
use crate::board::Cell;
use crate::engine::{CommanderId, Turn};
use crate::input::fold;
use crate::systems::guerrilla::Guerrilla;
use crate::systems::guerrilla::knowledge::Knowledge;
use crate::systems::guerrilla::notice::{Event, Notice};
use crate::systems::guerrilla::setting::Setting;
use crate::systems::guerrilla::troops::{Force, Kind, Side};

/// A force's place in the world's list.
pub type Id = usize;

pub struct Day<'a, 't> {
    pub world: &'a mut World,
    pub turn: &'a mut Turn<'t, Guerrilla>,
    pub setting: &'t Setting,
    ground: FxHashMap<Cell, Vec<Id>>,
    /// By folded name. Each commander's are named without regard to any other's, which may be hidden from him.
    names: FxHashMap<(CommanderId, String), Id>,
    /// The battle that each force is drawn up for.
    pub engaged: FxHashMap<Id, usize>,
    /// The first corps of each side to march through each cell today.
    pub trodden: FxHashMap<(Side, Cell), Id>,
}

impl<'a, 't> Day<'a, 't> {
    pub fn new(world: &'a mut World, turn: &'a mut Turn<'t, Guerrilla>) -> Self {
        let mut day = Self {
            setting: turn.setting,
            world,
            turn,
            ground: FxHashMap::default(),
            names: FxHashMap::default(),
            engaged: FxHashMap::default(),
            trodden: FxHashMap::default(),
        };
        day.ids(|_| true).into_iter().for_each(|id| day.list(id));
        day
    }

    pub fn until_the_battles(&mut self) {
        let papers = self.french_orders();
        self.take_up_orders();
        self.send_messengers();
        let mut are_read = self.waylay_messengers();
        self.march(|force| force.kind == Kind::Band);
        self.march(|force| force.kind != Kind::Band);
        self.give_way(|force| !force.is_in_ambush());
        are_read |= self.waylay_messengers();
        if are_read {
            self.turn
                .post
                .confide(self.setting.chief(Side::Allied), Notice::Captured(papers));
        }
        self.overrun_trains();
        self.move_trains();
        self.attack_garrisons();
        self.spring_ambushes();
        self.give_way(Force::is_in_ambush);
        self.draw_up_battles();
    }

    /// The forces in being that are `wanted`, by name.
    pub fn ids(&self, wanted: impl Fn(&Force) -> bool) -> Vec<Id> {
        let all = self.world.forces.iter().enumerate();
        all.filter(|(_, force)| !force.today.gone && wanted(force))
            .map(|(id, _)| id)
            .collect()
    }

    pub fn here(&self, cell: Cell) -> impl Iterator<Item = Id> {
        self.ground.get(&cell).into_iter().flatten().copied()
    }

    /// A side's corps, garrison and militia in a cell.
    pub fn holders(&self, side: Side, cell: Cell) -> impl Iterator<Item = Id> {
        self.here(cell)
            .filter(move |&id| self[id].side == side && self[id].kind.holds_ground())
    }

    pub fn is_held_by(&self, side: Side, cell: Cell) -> bool {
        self.holders(side, cell).next().is_some()
    }

    pub fn garrison(&self, side: Side, cell: Cell) -> Option<Id> {
        self.holders(side, cell)
            .find(|&id| self[id].kind == Kind::Garrison)
    }

    pub fn depot(&self, side: Side, cell: Cell) -> Option<Id> {
        self.garrison(side, cell)
            .filter(|&id| self[id].depot.is_some())
    }

    pub fn named(&self, commander: CommanderId, name: &str) -> Option<Id> {
        self.names.get(&(commander, fold(name))).copied()
    }

    /// The corps that an order names. Another commander's will not do, since where it stands is
    /// not for this one to know.
    pub fn corps_of(&self, commander: CommanderId, name: &str) -> Option<Id> {
        self.named(commander, name)
            .filter(|&id| self[id].kind == Kind::Corps)
    }

    /// What its commander knew at dawn, which is all that it may plan on.
    pub fn knowledge(&self, id: Id) -> &'t Knowledge {
        &self.turn.knowledge[self[id].commander.index()]
    }

    pub fn note(&mut self, id: Id, event: Event) {
        self[id].note(event);
    }

    pub fn put(&mut self, id: Id, cell: Cell) {
        self.lift(id);
        self[id].at = cell;
        self.ground.entry(cell).or_default().push(id);
    }

    /// Brings a force into being, under a name that its commander is not using.
    pub fn enlist(&mut self, mut force: Force) -> Id {
        force.name = self.free_name(force.commander, &force.name);
        self.world.forces.push(force);
        let id = self.world.forces.len() - 1;
        self.list(id);
        id
    }

    pub fn rename(&mut self, id: Id, name: &str) {
        self.names.remove(&self.key(id));
        self[id].name = self.free_name(self[id].commander, name);
        self.names.insert(self.key(id), id);
    }

    pub fn transfer(&mut self, id: Id, heir: CommanderId) {
        self.names.remove(&self.key(id));
        self[id].today.formerly = Some(std::mem::replace(&mut self[id].commander, heir));
        self.names.insert(self.key(id), id);
    }

    pub fn disband(&mut self, id: Id) {
        self.lift(id);
        self.names.remove(&self.key(id));
        self.engaged.remove(&id);
        self[id].today.gone = true;
        self[id].order = Default::default();
        self[id].route.clear();
    }

    /// Strikes off its destroyed brigades, and the force with the last. Gives whether it lives.
    pub fn count_heads(&mut self, id: Id) -> bool {
        let brigades = &mut self[id].brigades;
        let is_destroyed = !brigades.is_empty() && brigades.iter().all(|left| left.is_destroyed());
        if is_destroyed {
            self.note(id, Event::Destroyed);
            self.disband(id);
        } else {
            brigades.retain(|brigade| !brigade.is_destroyed());
        }
        !is_destroyed
    }

    fn free_name(&self, commander: CommanderId, name: &str) -> String {
        let numbered = (2..).map(|number| format!("{name} {number}"));
        let mut names = std::iter::once(name.to_owned()).chain(numbered);
        names
            .find(|name| self.named(commander, name).is_none())
            .unwrap_or_default()
    }

    fn list(&mut self, id: Id) {
        self.ground.entry(self[id].at).or_default().push(id);
        self.names.insert(self.key(id), id);
    }

    fn key(&self, id: Id) -> (CommanderId, String) {
        (self[id].commander, fold(&self[id].name))
    }

    fn lift(&mut self, id: Id) {
        if let Some(here) = self.ground.get_mut(&self.world.forces[id].at) {
            here.retain(|&other| other != id);
        }
    }
}

impl std::ops::Index<Id> for Day<'_, '_> {
    type Output = Force;

    fn index(&self, id: Id) -> &Force {
        &self.world.forces[id]
    }
}

impl std::ops::IndexMut<Id> for Day<'_, '_> {
    fn index_mut(&mut self, id: Id) -> &mut Force {
        &mut self.world.forces[id]
    }
}
