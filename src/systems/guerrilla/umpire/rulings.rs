//! The referee's interventions.

use schemars::JsonSchema;
use serde::Deserialize;

use super::day::{Day, Id};
use super::result::Casualties;
use crate::board;
use crate::input::{At, Named, Problem, Problems};
use crate::systems::guerrilla::diary::men;
use crate::systems::guerrilla::notice::{Event, Notice};
use crate::systems::guerrilla::order::days_of_supply;
use crate::systems::guerrilla::scenario::{Recruiter, Sides, locate};
use crate::systems::guerrilla::troops::{Kind, MOST_IN_STORE, Morale};

pub const RULINGS_FORM: &str = "\
# Bring on forces, written as under `sides:` in the scenario. Corps and bands may have `orders:`.
# reinforcements:
#   allied:
#     bands:
#       El Manco: {at: PLACE, men: 400, orders: observe}

# Put a corps, a band or a headquarters somewhere else.
# move:
#   FORCE: PLACE

# Take men, or a share of the original strength. For a corps, name the brigade.
# weaken:
#   BAND: 10%
#   CORPS:
#     BRIGADE: 20%

# Set the days of supply that a corps or band carries, or that a garrison has in its depot.
# supply:
#   FORCE: 2

# Set a force's morale: steady, shaken or rout. It stays where it is.
# morale:
#   FORCE: shaken

# Give a force to another commander of its side.
# hand over:
#   FORCE: COMMANDER

# Take forces out of the campaign.
# remove: [FORCE]
";

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Rulings {
    /// New forces, written as under `sides:` in a scenario.
    reinforcements: Sides,
    /// The place or cell to put each force in.
    #[serde(rename = "move")]
    moves: Named<At<String>>,
    /// Losses by force, and for a corps by brigade.
    weaken: board::Losses<Casualties>,
    /// The days of supply that each force, or its depot, now has.
    supply: Named<At<u32>>,
    /// The morale that each force now has.
    morale: Named<Morale>,
    /// The new commander of each force.
    #[serde(rename = "hand over")]
    hand_over: Named<At<String>>,
    /// Forces to take out of the campaign.
    remove: Vec<At<String>>,
}

type Ruled = Result<String, Problems>;

impl Day<'_, '_> {
    pub fn rule(&mut self, rulings: Rulings) -> Result<Vec<String>, Problems> {
        let mut problems = Problems::default();
        let mut log: Vec<Ruled> = Vec::new();
        // Those who leave go first, so that others can be put where they stood.
        log.extend(rulings.remove.iter().map(|name| self.remove(name)));
        log.extend(
            rulings
                .moves
                .iter()
                .map(|(name, place)| self.carry(name, place)),
        );
        let (setting, roster) = (self.setting, self.turn.roster);
        let recruiter = Recruiter::new(setting, roster, &self.world.forces, &mut problems);
        for mut force in recruiter.raise(&rulings.reinforcements) {
            log.push(Ok(format!(
                "{} came on {}.",
                force.name,
                setting.whereabouts(force.at)
            )));
            force.note(Event::Arrived);
            self.enlist(force);
        }
        log.extend(rulings.weaken.into_iter().map(|loss| self.weaken(loss)));
        log.extend(
            rulings
                .supply
                .iter()
                .map(|(name, days)| self.provision(name, *days)),
        );
        log.extend(
            rulings
                .morale
                .iter()
                .map(|(name, morale)| self.set_morale(name, *morale)),
        );
        log.extend(
            rulings
                .hand_over
                .iter()
                .map(|(name, to)| self.hand_over(name, to)),
        );
        let log = log
            .into_iter()
            .filter_map(|ruled| problems.note(ruled))
            .collect();
        problems.or(log)
    }

    fn find(&self, name: &At<String>) -> Result<Id, Problem> {
        let called = |name: &str| {
            let namesakes = self
                .turn
                .roster
                .ids()
                .filter_map(|commander| self.named(commander, name));
            let commander = |id: Id| self.turn.roster[self[id].commander].name.as_str();
            namesakes.map(|id| (id, commander(id))).collect()
        };
        let all = self.world.in_the_field().map(|force| force.name.as_str());
        board::find_force(name, called, all)
    }

    /// Tells the force's commander, and gives the line for the referee's log.
    fn ruled(&mut self, id: Id, what: String) -> Ruled {
        let line = format!("{} {what}.", self[id].name);
        self.note(id, Event::Ruled(what));
        Ok(line)
    }

    fn remove(&mut self, name: &At<String>) -> Ruled {
        let id = self.find(name)?;
        self.note(id, Event::Withdrawn);
        self.disband(id);
        Ok(format!("{} was removed.", self[id].name))
    }

    fn carry(&mut self, name: &At<String>, place: &At<String>) -> Ruled {
        let (id, cell) = (self.find(name)?, locate(self.setting, place)?);
        if self[id].kind.is_post() {
            let tied = name.problem(format!("{name} is tied to its town"));
            return Err(tied
                .mend("remove it, and bring on another as reinforcements")
                .into());
        }
        if self.is_held_by(self[id].side.enemy(), cell) {
            let held = place.problem(format!("the enemy holds {}", self.setting.describe(cell)));
            return Err(held
                .mend("choose another cell, or move the enemy first")
                .into());
        }
        self.put(id, cell);
        self.ruled(id, format!("was moved to {}", self.setting.describe(cell)))
    }

    fn weaken(&mut self, (name, loss): <board::Losses<Casualties> as IntoIterator>::Item) -> Ruled {
        let id = self.find(&name)?;
        let before = self[id].men();
        let muster = [self[id].muster(&name)];
        let written = Named(vec![(name, loss)]);
        for (_, brigade, loss) in self.world.read_losses(written, &[id], &muster)? {
            self[id].brigades[brigade].suffer(loss, Morale::Steady);
        }
        let lost = men(before.saturating_sub(self[id].men()));
        let line = self.ruled(id, format!("lost {lost}"));
        self.count_heads(id);
        line
    }

    fn provision(&mut self, name: &At<String>, days: At<u32>) -> Ruled {
        let id = self.find(name)?;
        let capacity = self[id].capacity(&self.setting.tables);
        match self[id].kind {
            Kind::Garrison => self[id].depot = Some(days.within(0..=MOST_IN_STORE)?),
            Kind::Corps | Kind::Band => self[id].supply = days.within(0..=capacity)?,
            _ => {
                let none = name.problem(format!("{name} keeps no supply"));
                return Err(none.mend("name a corps, a band or a garrison").into());
            }
        }
        self.ruled(
            id,
            format!("began the day with {}", days_of_supply(days.value)),
        )
    }

    fn set_morale(&mut self, name: &At<String>, morale: Morale) -> Ruled {
        let id = self.find(name)?;
        if self[id].brigades.is_empty() {
            return Err(name
                .problem(format!("{name} has no troops"))
                .mend("take it out")
                .into());
        }
        self[id]
            .brigades
            .iter_mut()
            .for_each(|brigade| brigade.morale = morale);
        self.ruled(id, format!("began the day {}", morale.words()))
    }

    fn hand_over(&mut self, name: &At<String>, to: &At<String>) -> Ruled {
        let roster = self.turn.roster;
        let (id, commander) = (self.find(name)?, roster.require(to)?);
        let (force, heir) = (self[id].name.clone(), &roster[commander]);
        if heir.side != self[id].side.key() {
            let foe = to.problem(format!("`{to}` is not on the side of {force}"));
            return Err(foe.mend("name a commander of its own side").into());
        }
        let former = self[id].commander;
        if former == commander {
            let idle = to.problem(format!("{force} is under {} already", heir.name));
            return Err(idle.mend("name another commander of its side").into());
        }
        if self.named(commander, &force).is_some() {
            let twin = to.problem(format!(
                "{} already has a force called `{force}`",
                heir.name
            ));
            return Err(twin.mend("choose another commander").into());
        }
        // Its trains go with it, or they would show its old commander where it marches.
        let mut parted = vec![force.clone()];
        for train in &mut self.world.trains {
            if train.is_bound_for(&self.world.forces[id]) {
                train.commander = commander;
                train.today.diary.push(Event::Arrived);
                parted.push(train.called(self.setting));
            }
        }
        for force in parted {
            let to = heir.name.clone();
            self.turn
                .post
                .confide(former, Notice::HandedOver { force, to });
        }
        self.transfer(id, commander);
        // Its route was laid on what he knew.
        self[id].route.clear();
        self.note(id, Event::Arrived);
        Ok(format!("{force} was handed over to {}.", heir.name))
    }
}
