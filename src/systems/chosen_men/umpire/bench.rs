//! Checking each of the referee's rulings, and carrying it out.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::force::{Force, Id};
use super::{Turn, World};
use crate::board::{Losses, find_force, read_losses};
use crate::engine::{CommanderId, MAX_FORCES, written_order};
use crate::input::{At, Problem, Problems, did_you_mean, fold};

use crate::prose::{count, list};

use crate::systems::chosen_men::log::Event;
use crate::systems::chosen_men::notice::{Gone, Notice, Parting};
use crate::systems::chosen_men::orders::{Command, Vocabulary};
use crate::systems::chosen_men::scenario::{self, MOST_LOOT};

/// One sitting of the referee.
pub struct Bench<'a, 't> {
    world: &'a mut World,
    turn: &'a mut Turn<'t>,
    /// Every force by its folded name.
    names: BTreeMap<String, Vec<Id>>,
    /// The orders that came with each commander's reinforcements.
    unread: BTreeMap<CommanderId, Vec<(Id, At<String>)>>,
}

type Ruled = Result<String, Problems>;

impl<'a, 't> Bench<'a, 't> {
    /// Reinforcements still to come stand with the rest until it rises, so that any ruling reaches them.
    pub fn new(world: &'a mut World, turn: &'a mut Turn<'t>) -> Self {
        let expected = world.expected.drain(..);
        world
            .forces
            .extend(expected.map(|due| Force::new(due, turn.setting)));
        let mut names: BTreeMap<String, Vec<Id>> = BTreeMap::new();
        for (id, force) in world.forces.iter().enumerate() {
            names.entry(fold(force.key().1)).or_default().push(id);
        }
        Self {
            world,
            turn,
            names,
            unread: BTreeMap::new(),
        }
    }

    pub fn rise(self) {
        let World {
            forces,
            expected,
            day,
            ..
        } = self.world;
        let is_to_come = |force: &mut Force| force.exists() && force.detachment.arrives > *day;
        expected.extend(
            forces
                .extract_if(.., is_to_come)
                .map(|force| force.detachment),
        );
        self.world.muster(self.turn.setting);
    }

    /// The forces in being that have this folded name.
    fn called(&self, folded: &str) -> impl Iterator<Item = (Id, CommanderId)> {
        let namesakes = self.names.get(folded).into_iter().flatten();
        namesakes
            .filter(|&&id| self.world.forces[id].exists())
            .map(|&id| (id, self.world.forces[id].key().0))
    }

    fn find(&self, name: &At<String>) -> Result<Id, Problem> {
        let roster = self.turn.roster;
        let called = |name: &str| {
            self.called(name)
                .map(|(id, commander)| (id, roster[commander].name.as_str()))
                .collect()
        };
        let all = self.world.forces.iter().filter(|force| force.exists());
        find_force(name, called, all.map(|force| force.key().1))
    }

    fn has(&self, commander: CommanderId, name: &str) -> bool {
        self.called(&fold(name)).any(|(_, his)| his == commander)
    }

    pub fn reinforce(
        &mut self,
        side: &At<String>,
        name: &At<String>,
        force: &scenario::Force,
    ) -> Ruled {
        let Turn {
            setting,
            roster,
            number,
            ..
        } = *self.turn;
        let sides = setting.camps.iter().map(|camp| camp.name.as_str());
        let unknown = || {
            side.problem(format!("there is no side called `{side}`"))
                .mend(did_you_mean(side, sides))
        };
        let allegiance = setting.side_named(side).ok_or_else(unknown)?;
        let wanted = force.commander(side);
        let his_side = || roster.ids().filter(|&id| setting.side_of(id) == allegiance);
        let named = roster
            .find(wanted.value)
            .filter(|&id| setting.side_of(id) == allegiance);
        let only = || {
            his_side()
                .exactly_one()
                .ok()
                .filter(|_| wanted.value == side.as_str())
        };
        let commander = named.or_else(only).ok_or_else(|| {
            let choices = did_you_mean(wanted.value, his_side().map(|id| roster[id].name.as_str()));
            wanted
                .problem(format!(
                    "the {side} side has no commander called `{wanted}`"
                ))
                .mend(format!("give `commander:`; {choices}"))
        })?;
        if self.has(commander, name) || self.world.forces.len() >= MAX_FORCES {
            let cause = format!(
                "{} cannot be given another detachment called `{name}`",
                roster[commander].name
            );
            return Err(name
                .problem(cause)
                .mend("choose a name that he does not have, within the limit of 100,000")
                .into());
        }
        let locate = |at: &_| Some(setting.find_ground(at));
        let mut detachment = force.muster(name, commander, locate, setting.days)?;
        let done = format!(
            "{name} reinforced {}: {}.",
            roster[commander].name,
            detachment.roll_call()
        );
        let is_here = detachment.arrives <= number;
        if is_here {
            detachment.arrives = 0;
        }
        let id = self.world.forces.len();
        self.world.forces.push(Force::new(detachment, setting));
        self.names.entry(fold(name)).or_default().push(id);
        if let Some(orders) = &force.orders {
            let value = orders.iter().flat_map(|clause| clause.lines()).join("; ");
            self.unread.entry(commander).or_default().push((
                id,
                At {
                    line: orders.line,
                    value,
                },
            ));
        }
        if is_here {
            self.tell(id, "Came under your command as a reinforcement.".to_owned());
        }
        Ok(done)
    }

    /// Gives the reinforcements their orders. It waits until all have come, since one may be told
    /// to follow another.
    pub fn read_orders(&mut self) -> Problems {
        let (setting, day) = (self.turn.setting, self.turn.number);
        let mut problems = Problems::default();
        let mut orders = Vec::new();
        let forces = &self.world.forces;
        let all = forces.iter().map(|force| &force.detachment);
        let mut commands = all.into_group_map_by(|detachment| detachment.commander);
        for (&commander, written) in &self.unread {
            let own = commands.remove(&commander).unwrap_or_default();
            let language = Vocabulary::new(setting, setting.side_of(commander), own, day);
            for (id, text) in written {
                let detachment = &forces[*id].detachment;
                let command = Command {
                    setting,
                    detachment,
                    day,
                    is_taken: &|name| self.has(commander, name),
                };
                let order = written_order(&detachment.name, text, &language, |order| {
                    command.check(order)
                });
                orders.extend(problems.note(order).map(|order| (*id, order)));
            }
        }
        orders
            .into_iter()
            .for_each(|(id, order)| self.world.give_order(id, order));
        problems
    }

    pub fn put(&mut self, name: &At<String>, to: &At<String>) -> Ruled {
        let (id, setting) = (self.find(name)?, self.turn.setting);
        let is_off = matches!(fold(to).as_str(), "off" | "off map" | "off the map");
        let at = if is_off {
            None
        } else {
            Some(setting.find_ground(to)?)
        };
        let detachment = &mut self.world.forces[id].detachment;
        (
            detachment.at,
            detachment.left_by,
            detachment.is_handing_over,
        ) = (at, None, false);
        let place = at.map_or("off the map".to_owned(), |at| {
            format!("to {}", setting.describe(at))
        });
        self.tell(id, format!("Was moved {place} by the referee."));
        Ok(format!("{name} was moved {place}."))
    }

    pub fn set_wagons(&mut self, name: &At<String>, wagons: At<u32>) -> Ruled {
        let id = self.find(name)?;
        self.world.forces[id].detachment.wagons = wagons.within(0..=MOST_LOOT)?;
        let wagons = count(*wagons, "wagon", "wagons");
        self.tell(id, format!("Had {wagons}, by the referee's ruling."));
        Ok(format!("{name} was left with {wagons}."))
    }

    /// Takes the losses of one force.
    pub fn weaken(&mut self, written: Losses) -> Ruled {
        let name = written
            .first()
            .map(|(name, _)| name.clone())
            .unwrap_or_default();
        let id = self.find(&name)?;
        let muster = [super::result::muster(
            &self.world.forces[id].detachment,
            &name,
        )];
        let lost = read_losses(written, &muster)?.into_iter();
        let losses = lost
            .map(|lost| (muster[0].units[lost.unit].0.clone(), *lost.loss))
            .collect_vec();
        let men = count(losses.iter().map(|loss| loss.1).sum::<u32>(), "man", "men");
        self.world.weaken(self.turn.setting, id, &losses);
        self.tell(id, format!("Lost {men} by the referee's ruling."));
        if self.world.forces[id].exists() {
            return Ok(format!("{name} lost {men}."));
        }
        self.part(id, Parting::Withdrawn);
        Ok(format!("{name} lost {men}, which were all that it had."))
    }

    pub fn remove(&mut self, name: &At<String>) -> Ruled {
        let id = self.find(name)?;
        self.world.destroy(self.turn.setting, id);
        self.part(id, Parting::Withdrawn);
        Ok(format!("{name} was taken out of the campaign."))
    }

    pub fn hand_over(&mut self, name: &At<String>, to: &At<String>) -> Ruled {
        let (id, roster) = (self.find(name)?, self.turn.roster);
        let (heir, (former, own_name)) = (roster.require(to)?, self.world.forces[id].key());
        if roster[heir].side != roster[former].side {
            let own_side = list(
                roster
                    .on_side(&roster[former].side)
                    .map(|id| &roster[id].name),
            );
            return Err(to
                .problem(format!("{to} is not on {name}'s side"))
                .mend(format!("its commanders are {own_side}"))
                .into());
        }
        if heir == former {
            let idle = to.problem(format!("{own_name} is under {} already", roster[heir].name));
            return Err(idle.mend("name another commander of its side").into());
        }
        if self.has(heir, own_name) {
            return Err(to
                .problem(format!("{to} already has a detachment called `{own_name}`"))
                .mend("choose another commander")
                .into());
        }
        self.part(id, Parting::HandedTo(heir));
        let force = &mut self.world.forces[id];
        (force.detachment.commander, force.mind.formerly) = (heir, Some(former));
        self.tell(
            id,
            format!("Passed to your command from {}.", roster[former].name),
        );
        Ok(format!("{name} was handed over to {}.", roster[heir].name))
    }

    pub fn set_delivered(&mut self, total: At<u32>) -> Ruled {
        self.world.delivered = total.within(0..=MOST_LOOT * MOST_LOOT)?;
        Ok(format!("The loot delivered was set at {total}."))
    }

    pub fn set_loot(&mut self, place: &At<String>, loot: At<u32>) -> Ruled {
        let setting = self.turn.setting;
        let at = setting.find_ground(place)?;
        if !setting.is_settlement(at) {
            return Err(place
                .problem(format!("there is no farm or village at {at}"))
                .mend("name one")
                .into());
        }
        self.world.stocks.insert(at, loot.within(0..=MOST_LOOT)?);
        Ok(format!(
            "The loot at {} was set at {loot}.",
            setting.describe(at)
        ))
    }

    fn tell(&mut self, id: Id, news: String) {
        self.world.forces[id].note(0, Event::Ruled(news));
    }

    fn part(&mut self, id: Id, how: Parting) {
        let (commander, name) = self.world.forces[id].key();
        self.turn.post.confide(
            commander,
            Notice::Gone(Gone {
                commander,
                name: name.to_owned(),
                how,
            }),
        );
    }
}
