//! Checking each of the referee's rulings, and carrying it out.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::force::{Force, Id};
use super::{Turn, World};
use crate::board::{Cell, Losses, read_losses};
use crate::engine::{CommanderId, MAX_FORCES};
use crate::input::{At, Problem, Problems, did_you_mean, fold};
use crate::orders::{self, Source};
use crate::prose::{count, list};
use crate::systems::chosen_men::detachment::Detachment;
use crate::systems::chosen_men::log::Event;
use crate::systems::chosen_men::notice::{Gone, Notice, Parting};
use crate::systems::chosen_men::orders::{Command, Order, Vocabulary};
use crate::systems::chosen_men::scenario::{self, MOST_LOOT, firm_ground};
use crate::systems::chosen_men::setting::Setting;

/// One sitting of the referee.
pub struct Bench<'a, 't> {
    world: &'a mut World,
    turn: &'a mut Turn<'t>,
    /// Every force by its folded name.
    names: BTreeMap<String, Vec<Id>>,
}

type Ruled = Result<String, Problems>;

impl<'a, 't> Bench<'a, 't> {
    pub fn new(world: &'a mut World, turn: &'a mut Turn<'t>) -> Self {
        let mut names: BTreeMap<String, Vec<Id>> = BTreeMap::new();
        for (id, force) in world.forces.iter().enumerate() {
            names.entry(fold(force.key().1)).or_default().push(id);
        }
        Self { world, turn, names }
    }

    /// A force by its name, or as `Guard (Soult)` where two commanders have one so called.
    fn find(&self, name: &At<String>) -> Result<Id, Problem> {
        let folded = fold(name);
        let living = |name: &str| {
            self.names
                .get(name)
                .into_iter()
                .flatten()
                .copied()
                .filter(|&id| self.world.forces[id].exists())
        };
        let commander = |id: Id| &self.turn.roster[self.world.forces[id].key().0].name;
        let qualified = folded
            .strip_suffix(')')
            .and_then(|text| text.rsplit_once(" ("));
        let his =
            qualified.and_then(|(name, his)| living(name).find(|&id| fold(commander(id)) == his));
        match (living(&folded).collect_vec().as_slice(), his) {
            (&[id], _) | (_, Some(id)) => Ok(id),
            (&[id, ..], _) => Err(name
                .problem(format!("more than one detachment is called `{name}`"))
                .mend(format!("add its commander: `{name} ({})`", commander(id)))),
            _ => {
                let all = self
                    .world
                    .forces
                    .iter()
                    .filter(|force| force.exists())
                    .map(|force| force.key().1);
                Err(name
                    .problem(format!(
                        "there is no detachment called `{name}` in the field"
                    ))
                    .mend(did_you_mean(name, all)))
            }
        }
    }

    fn has(&self, commander: CommanderId, name: &str) -> bool {
        let folded = fold(name);
        let mut in_the_field = self
            .names
            .get(&folded)
            .into_iter()
            .flatten()
            .map(|&id| &self.world.forces[id]);
        in_the_field.any(|force| force.exists() && force.key().0 == commander)
            || self
                .world
                .expected
                .iter()
                .any(|due| due.commander == commander && fold(&due.name) == folded)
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
        let mut detachment = force.muster(name, commander, Some(&setting.board), setting.days)?;
        let order = force
            .orders
            .as_ref()
            .map(|text| self.read_order(&detachment, text))
            .transpose()?;
        let done = format!(
            "{name} reinforced {}: {}.",
            roster[commander].name,
            detachment.roll_call()
        );
        if detachment.arrives > number {
            self.world.expected.push(detachment);
            return Ok(done);
        }
        detachment.arrives = 0;
        let id = self.world.forces.len();
        self.world.forces.push(Force::new(detachment, setting));
        self.names.entry(fold(name)).or_default().push(id);
        order
            .into_iter()
            .for_each(|order| self.world.give_order(id, order));
        self.tell(id, "Came under your command as a reinforcement.".to_owned());
        Ok(done)
    }

    fn read_order(
        &self,
        detachment: &Detachment,
        text: &At<Vec<String>>,
    ) -> Result<Order, Problem> {
        let (setting, day, commander) = (self.turn.setting, self.turn.number, detachment.commander);
        let fellows = self
            .world
            .forces
            .iter()
            .map(|force| &force.detachment)
            .filter(|other| other.commander == commander);
        let language = Vocabulary::new(
            setting,
            setting.side_of(commander),
            fellows.chain([detachment]).collect(),
            day,
        );
        let written = format!(
            "{}: {}",
            detachment.name,
            text.iter().flat_map(|clause| clause.lines()).join("; ")
        );
        let mut reading = orders::read(Source::Text(&written), &language, &[]);
        reading.check(|_, order| {
            Command {
                setting,
                detachment,
                day,
                is_taken: &|name| self.has(commander, name),
            }
            .check(order)
        });
        match (reading.queries.pop(), reading.orders.pop()) {
            (Some(query), _) => Err(text.problem(query.cause).mend(query.mend)),
            (None, Some(given)) if reading.orders.is_empty() && reading.unread.is_empty() => {
                Ok(given.order)
            }
            _ => Err(text
                .problem("this is not one detachment's order")
                .mend("write it as its commander would, without its name")),
        }
    }

    pub fn put(&mut self, name: &At<String>, to: &At<String>) -> Ruled {
        let (id, setting) = (self.find(name)?, self.turn.setting);
        let is_off = matches!(fold(to).as_str(), "off" | "off map" | "off the map");
        let at = if is_off {
            None
        } else {
            Some(square(setting, to)?)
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

    pub fn set_loot(&mut self, place: &At<String>, loot: At<u32>) -> Ruled {
        let setting = self.turn.setting;
        let at = square(setting, place)?;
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

/// Firm ground, given as a place, an entry or a square.
fn square(setting: &Setting, written: &At<String>) -> Result<Cell, Problem> {
    let all = || {
        [&setting.places]
            .into_iter()
            .chain(setting.camps.iter().map(|camp| &camp.entries))
    };
    let Some(cell) = all()
        .find_map(|places| places.find(written))
        .or_else(|| Cell::parse(written))
    else {
        let names = all().flat_map(|places| places.iter()).map(|(name, _)| name);
        return Err(written
            .problem(format!("`{written}` is neither a place nor a square"))
            .mend(did_you_mean(written, names)));
    };
    firm_ground(
        &setting.board,
        &At {
            line: written.line,
            value: cell.to_string(),
        },
    )
}
