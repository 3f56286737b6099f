//! The referee's interventions.

use schemars::JsonSchema;
use serde::Deserialize;

use super::amount::Amount;
use super::casualties::spread;
use super::herald::Hearers;
use super::{Turn, World};
use crate::board::read_losses;
use crate::input::{At, Either, Named, Problem, Problems, did_you_mean, fold};
use crate::prose::count;
use crate::systems::jarania::india::Written;
use crate::systems::jarania::map::Place;
use crate::systems::jarania::notice::Topic;
use crate::systems::jarania::scenario::{MOST_POINTS, Pools, WrittenColumn, WrittenRising, enlist};
use crate::systems::jarania::tables::Nation;

type Weakening = Either<At<u32>, Named<Option<At<u32>>>>;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Rulings {
    /// New columns, as a scenario writes them.
    reinforcements: Named<WrittenColumn>,
    /// Where to put a column or a rebel force.
    r#move: Named<At<String>>,
    /// Men to take from a column, in all or by unit, or warbands from a rebel force.
    weaken: Named<Weakening>,
    /// Columns, rebel forces and neutrals to take off the map.
    remove: Vec<At<String>>,
    /// A column's new commander.
    #[serde(rename = "hand over")]
    hand_over: Named<At<String>>,
    /// A district's new index, or with + or - a change to it.
    index: Named<Amount>,
    /// The points in hand, or with + or - a change to them.
    points: Pools<Amount>,
    /// New rebellions by district: a number of warbands, or a list of their kinds.
    rebels: Named<WrittenRising>,
    /// Orders from India to issue, change or withdraw.
    #[serde(rename = "standing orders")]
    standing_orders: Named<Written>,
}

enum Force {
    Column(String),
    Rebels(Place),
    Neutral(usize),
}

type Ruled = Result<String, Problems>;

impl World {
    pub(super) fn obey_referee(
        &mut self,
        rulings: Rulings,
        turn: &mut Turn,
    ) -> Result<Vec<String>, Problems> {
        let (setting, mut problems) = (turn.setting, Problems::default());
        let mut done: Vec<Ruled> = Vec::new();
        let new = rulings.reinforcements;
        for name in enlist(new, &mut self.army, setting, turn.roster, &mut problems) {
            done.extend(self.welcome(&name, turn).map(Ok));
        }
        for (district, index) in rulings.index {
            done.push(self.set_index(&district, &index, turn));
        }
        for (district, rising) in rulings.rebels {
            let rising = rising.read(&district, setting);
            done.push(rising.map(|rising| self.stage_rising(rising, turn)));
        }
        for (name, commander) in rulings.hand_over {
            done.push(self.hand_over(&name, &commander, turn));
        }
        for (name, district) in rulings.r#move {
            done.push(self.put(&name, &district, turn));
        }
        for (name, loss) in rulings.weaken {
            done.push(self.weaken(name, loss, turn));
        }
        for name in rulings.remove {
            done.push(self.take_off(&name, turn));
        }
        for (name, written) in rulings.standing_orders {
            let said = self.standing.amend(&name, written, setting);
            done.push(said.inspect(|text| Hearers::BritishSide.hear(turn, Topic::Event, text)));
        }
        for (nation, points) in rulings.points.given() {
            done.push(self.set_points(nation, &points, turn));
        }
        let done = done
            .into_iter()
            .filter_map(|ruled| problems.note(ruled))
            .collect();
        problems.or(done)
    }

    fn force(&self, name: &At<String>) -> Result<Force, Problem> {
        let is_it = |own: &str| fold(own) == fold(name);
        let column = self
            .army
            .column(name)
            .map(|c| Force::Column(c.name.clone()));
        let rebels = self.hosts.iter().find(|(_, host)| is_it(&host.name));
        let neutral = self.neutrals.iter().position(|party| is_it(&party.name));
        let found = column.or(rebels.map(|(&at, _)| Force::Rebels(at)));
        found.or(neutral.map(Force::Neutral)).ok_or_else(|| {
            let names = (self.army.columns().map(|column| column.name.as_str()))
                .chain(self.hosts.values().map(|host| host.name.as_str()))
                .chain(self.neutrals.iter().map(|party| party.name.as_str()));
            name.problem(format!("there is no force called `{name}`"))
                .mend(did_you_mean(name, names))
        })
    }

    /// A column's commander hears of what is done to it.
    fn inform(&self, column: &str, text: String, turn: &mut Turn) -> String {
        if let Some(column) = self.army.column(column) {
            Hearers::only(column.commander).hear(turn, Topic::Army, &text);
        }
        text
    }

    /// Says what a force did, to its commander if it has one.
    fn tell_of(&self, force: &Force, deed: &str, turn: &mut Turn) -> String {
        let name = match force {
            Force::Column(name) => return self.inform(name, format!("{name} {deed}."), turn),
            Force::Rebels(at) => &self.hosts[at].name,
            Force::Neutral(party) => &self.neutrals[*party].name,
        };
        let text = format!("The {name} {deed}.");
        if let (Force::Rebels(_), Some(native)) = (force, turn.setting.native) {
            Hearers::only(native).hear(turn, Topic::Unrest, &text);
        }
        text
    }

    fn welcome(&mut self, name: &str, turn: &mut Turn) -> Option<String> {
        let column = self.army.column(name)?;
        self.month.books.ruled_in += column.men();
        let (place, men) = (
            turn.setting.map.name(column.at),
            count(column.men(), "man", "men"),
        );
        Some(self.inform(name, format!("{name} arrived in {place} with {men}."), turn))
    }

    fn set_index(&mut self, district: &At<String>, index: &Amount, turn: &Turn) -> Ruled {
        let at = turn.setting.map.require(district)?;
        let change = index.apply(&mut self.indices[at.0], 1_000)?;
        Ok(format!(
            "The index of {} was {change}.",
            turn.setting.map.name(at)
        ))
    }

    fn set_points(&mut self, nation: Nation, points: &Amount, turn: &Turn) -> Ruled {
        let pool = &mut self.army.points[nation as usize];
        let was = *pool;
        let change = points.apply(pool, MOST_POINTS)?;
        self.month.books.points_ruled[nation as usize] = i64::from(*pool) - i64::from(was);
        let name = &turn.setting.tables.nation(nation).name;
        Ok(format!("The {name} points were {change}."))
    }

    fn hand_over(&mut self, name: &At<String>, to: &At<String>, turn: &mut Turn) -> Ruled {
        let commander = turn.setting.require_officer(to, turn.roster)?;
        let Force::Column(name) = self.force(name)? else {
            let cause = name.problem(format!("`{name}` is not a column"));
            return Err(cause.mend("only columns can be handed over").into());
        };
        let text = format!("{name} was handed over to {}.", turn.roster[commander].name);
        let text = self.inform(&name, text, turn);
        self.army.hand_over(&name, commander);
        Ok(self.inform(&name, text, turn))
    }

    fn put(&mut self, name: &At<String>, district: &At<String>, turn: &mut Turn) -> Ruled {
        let to = turn.setting.map.require(district)?;
        let force = self.force(name)?;
        let text = self.tell_of(
            &force,
            &format!("moved to {}", turn.setting.map.name(to)),
            turn,
        );
        match force {
            Force::Column(name) => {
                if let Some(column) = self.army.column_mut(&name) {
                    (column.at, column.still) = (to, 0);
                    column.route.clear();
                }
            }
            Force::Rebels(from) => {
                if let Some(host) = self.hosts.remove(&from) {
                    self.station(host, to);
                }
            }
            Force::Neutral(party) => self.neutrals[party].at = to,
        }
        Ok(text)
    }

    fn weaken(&mut self, name: At<String>, loss: Weakening, turn: &mut Turn) -> Ruled {
        let force = self.force(&name)?;
        let lost = match (&force, loss) {
            (Force::Column(column), loss) => {
                count(self.thin_column(column, name, loss)?, "man", "men")
            }
            (Force::Rebels(at), Either::Short(loss)) => {
                let lost = loss.within(0..=self.hosts[at].revolt().size())?;
                self.hosts.entry(*at).and_modify(|host| host.disband(lost));
                count(lost, "warband", "warbands")
            }
            (Force::Neutral(party), Either::Short(loss)) => {
                let men = &mut self.neutrals[*party].men;
                *men -= loss.within(0..=men.saturating_sub(1))?;
                count(loss.value, "man", "men")
            }
            _ => {
                let cause = name.problem(format!("{name} has no named units"));
                return Err(cause.mend("give one number").into());
            }
        };
        let text = self.tell_of(&force, &format!("lost {lost}"), turn);
        match force {
            Force::Column(name) => self.army.strike_off_empty(&name),
            _ => self.hosts.retain(|_, host| !host.bands.is_empty()),
        }
        Ok(text)
    }

    /// Gives the men lost.
    fn thin_column(
        &mut self,
        own: &str,
        name: At<String>,
        loss: Weakening,
    ) -> Result<u32, Problems> {
        let Some(column) = self.army.column_mut(own) else {
            return Ok(0);
        };
        let strengths = column.units.iter().map(|unit| unit.men);
        let shares = match loss {
            Either::Short(men) => spread(men.within(0..=column.men())?, strengths),
            by_unit => {
                let mut shares = vec![0; column.units.len()];
                for lost in read_losses(Named(vec![(name, Some(by_unit))]), &[column.muster()])? {
                    shares[lost.unit] = lost.loss.value;
                }
                shares
            }
        };
        let lost: u32 = shares.iter().sum();
        (column.units.iter_mut().zip(shares)).for_each(|(unit, lost)| unit.men -= lost);
        self.month.books.ruled_out += lost;
        Ok(lost)
    }

    fn take_off(&mut self, name: &At<String>, turn: &mut Turn) -> Ruled {
        let force = self.force(name)?;
        let text = self.tell_of(&force, "left the campaign", turn);
        match force {
            Force::Column(name) => {
                self.month.books.ruled_out += self.army.remove(&name).map_or(0, |gone| gone.men());
            }
            Force::Rebels(at) => drop(self.hosts.remove(&at)),
            Force::Neutral(party) => drop(self.neutrals.remove(party)),
        }
        Ok(text)
    }
}
