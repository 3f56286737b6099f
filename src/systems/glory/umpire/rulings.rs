//! The referee's interventions.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::events::places;
use super::hospital::Cause;
use super::ledger::{Account, Item};
use super::named::side_called;
use super::{Ending, Frontier, Turn, side_of, tell};
use crate::input::{At, Either, Named, Problem, Problems, fold};
use crate::prose::{count, list};
use crate::systems::glory::men::{Experience, Man, Status, those, titles};
use crate::systems::glory::mission::Mission;
use crate::systems::glory::notice::Notice;
use crate::systems::glory::order::Heading;
use crate::systems::glory::scenario::{self, MOST_HOSTILES, MOST_MEN};
use crate::systems::glory::score::{Deed, Score};
use crate::systems::glory::setting::Side;
use crate::systems::glory::tables::Place;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Rulings {
    /// Men who join a side, for no points: a number, or for the garrison so many of each rank.
    reinforcements: Named<Either<u16, BTreeMap<Place, u16>>>,
    /// Privates or warriors who leave a side, for no points.
    weaken: Named<u32>,
    /// Named men who leave, for no points.
    remove: Vec<At<String>>,
    /// A man's status. One who is killed, disabled or missing scores as any other loss.
    status: Named<Status>,
    /// This week's mission, whatever the dice, the weather or the company's strength.
    mission: Option<At<Mission>>,
    /// `Mission: SECTOR` moves this week's mission.
    #[serde(rename = "move")]
    #[schemars(with = "Named<Either<u8, String>>")]
    moves: Named<At<String>>,
    /// A heading of orders, and the commander who is to have it.
    hand_over: Named<At<String>>,
    /// Points added to a side's score.
    points: Named<i16>,
    /// Ends the tour by the termination table: `roll`, or the result from 1 to 6.
    #[schemars(with = "Option<Either<u8, String>>")]
    termination: Option<At<String>>,
}

type Done = Result<String, Problem>;

impl Frontier {
    pub(super) fn intervene(
        &mut self,
        rulings: Rulings,
        turn: &mut Turn,
    ) -> Result<Vec<String>, Problems> {
        let mut done: Vec<Done> = Vec::new();
        done.extend(
            rulings
                .reinforcements
                .iter()
                .map(|(side, men)| self.reinforce(side, men, turn)),
        );
        done.extend(
            rulings
                .status
                .iter()
                .map(|(man, status)| self.rule_status(man, *status, true, turn)),
        );
        done.extend(
            rulings
                .remove
                .iter()
                .map(|man| self.rule_status(man, Status::Missing, false, turn)),
        );
        done.extend(
            rulings
                .weaken
                .iter()
                .map(|(side, men)| self.weaken(side, *men, turn)),
        );
        done.extend(rulings.mission.map(|mission| self.decree(mission, turn)));
        done.extend(
            rulings
                .moves
                .iter()
                .map(|(force, sector)| self.move_mission(force, sector, turn)),
        );
        done.extend(
            rulings
                .hand_over
                .iter()
                .map(|(heading, commander)| self.give_command(heading, commander, turn)),
        );
        done.extend(
            rulings
                .points
                .iter()
                .map(|(side, points)| self.award(side, (*points).into(), turn)),
        );
        done.extend(
            rulings
                .termination
                .and_then(|result| self.terminate(&result, turn).transpose()),
        );
        let mut problems = Problems::default();
        let done = done
            .into_iter()
            .filter_map(|done| problems.note(done))
            .collect();
        problems.or(done)
    }

    fn reinforce(
        &mut self,
        name: &At<String>,
        men: &Either<u16, BTreeMap<Place, u16>>,
        turn: &mut Turn,
    ) -> Done {
        let side = side_called(name, turn)?;
        let news = match (side, men) {
            (Side::Tribe(id), Either::Short(men)) => {
                let tribe = &mut self.tribes[id];
                if tribe.strength() + u32::from(*men) > MOST_HOSTILES {
                    return Err(name
                        .problem("the tribe would be over the limit of 100,000 men")
                        .mend("send fewer"));
                }
                tribe.warriors += u32::from(*men);
                format!("{} joined the tribe.", count(*men, "warrior", "warriors"))
            }
            (Side::Tribe(_), Either::Long(_)) => {
                return Err(name
                    .problem("a tribe's warriors have no ranks")
                    .mend("give a plain number"));
            }
            (Side::Garrison, men) => {
                let vacancies = match men {
                    Either::Short(privates) => {
                        places([(Place::Private, (*privates).into())].into_iter())
                    }
                    Either::Long(ranks) => {
                        places(ranks.iter().map(|(place, men)| (*place, (*men).into())))
                    }
                };
                if vacancies.is_empty() || self.men.len() + vacancies.len() > MOST_MEN {
                    return Err(name
                        .problem(format!("{} men cannot join the garrison", vacancies.len()))
                        .mend("send at least one, and keep its roster within 2,000"));
                }
                format!(
                    "Reinforcements joined the garrison: {}.",
                    list(self.enlist(&vacancies, Experience::Regular, turn))
                )
            }
        };
        Ok(self.proclaim(side, news, turn))
    }

    fn weaken(&mut self, name: &At<String>, number: u32, turn: &mut Turn) -> Done {
        let side = side_called(name, turn)?;
        let privates = those(&self.men, Man::is_fit_private);
        let (most, what) = match side {
            Side::Garrison => (privates.len() as u32, "fit privates"),
            Side::Tribe(tribe) => (self.tribes[tribe].warriors, "warriors"),
        };
        if number == 0 || number > most {
            return Err(name
                .problem(format!(
                    "`{name}` has {most} {what}, and cannot lose {number}"
                ))
                .mend("give from 1 up to that many, and use `status` or `remove` for named men"));
        }
        let news = match side {
            Side::Tribe(tribe) => {
                self.tribes[tribe].warriors -= number;
                format!("{} left the tribe.", count(number, "warrior", "warriors"))
            }
            Side::Garrison => {
                let leaving = &privates[(most - number) as usize..];
                leaving
                    .iter()
                    .for_each(|&id| self.set_status(side, id, Status::Missing, turn));
                format!(
                    "Struck off the strength: {}.",
                    list(titles(leaving.iter().map(|&id| &self.men[id])))
                )
            }
        };
        Ok(self.proclaim(side, news, turn))
    }

    fn rule_status(
        &mut self,
        name: &At<String>,
        status: Status,
        is_scored: bool,
        turn: &mut Turn,
    ) -> Done {
        let (side, id) = self.man_called(name, turn)?;
        let man = &self.roster(side)[id];
        let (title, deeds) = (man.title(), Deed::of_losing(man));
        // A man brought back gives back the points of his loss.
        let lost = i64::from(status.is_eliminated()) - i64::from(man.status.is_eliminated());
        if is_scored && (lost > 0 || !man.is_excused) {
            self.score_loss(side, deeds, lost, Cause::Mishap, turn);
        }
        if lost != 0 {
            self.roster_mut(side)[id].is_excused = !is_scored;
        }
        self.set_status(side, id, status, turn);
        self.rolled.deserter = self
            .rolled
            .deserter
            .filter(|&deserter| (side, id) != (Side::Garrison, deserter));
        let news = if is_scored {
            format!("{title} is {}.", status.words())
        } else {
            format!("{title} has been struck off the strength.")
        };
        Ok(self.proclaim(side, news, turn))
    }

    fn decree(&mut self, mission: At<Mission>, turn: &mut Turn) -> Done {
        if self.siege.is_some() {
            return Err(mission
                .problem("no mission can leave a besieged fort")
                .mend("take the line out"));
        }
        self.set_mission(*mission, turn);
        self.rolled.is_decreed = true;
        Ok(self.proclaim(
            Side::Garrison,
            format!(
                "Headquarters changed the week's mission to {}.",
                mission.in_a_sentence()
            ),
            turn,
        ))
    }

    fn move_mission(&mut self, force: &At<String>, sector: &At<String>, turn: &mut Turn) -> Done {
        if Heading::called(force, Side::Garrison) != Some(Heading::Mission) {
            return Err(force
                .problem(format!(
                    "`{force}` has no place on the map from week to week"
                ))
                .mend("only `Mission` can be moved"));
        }
        let sector = scenario::find_sector(&turn.setting.sectors, sector)?;
        if self
            .outlook(turn.setting)
            .task
            .mission()
            .is_none_or(Mission::falls_on_a_patrol)
        {
            return Err(force
                .problem("this week has no mission whose sector is rolled")
                .mend("take the line out, or name a mission with `mission`"));
        }
        self.rolled.sector = sector;
        Ok(self.proclaim(
            Side::Garrison,
            format!(
                "The mission was diverted to {}.",
                turn.setting.place(sector)
            ),
            turn,
        ))
    }

    fn give_command(
        &mut self,
        heading: &At<String>,
        commander: &At<String>,
        turn: &mut Turn,
    ) -> Done {
        let commander = turn.roster.require(commander)?;
        let side = side_of(commander, turn).unwrap_or(Side::Garrison);
        let heading = scenario::heading(heading, side)?;
        for fellow in turn.roster.on_side(turn.setting.side_name(side)) {
            self.commands[fellow.index()].retain(|held| *held != heading);
        }
        self.commands[commander.index()].push(heading);
        Ok(self.proclaim(
            side,
            format!(
                "The orders headed {} now come from {}.",
                heading.name(),
                turn.roster[commander].name
            ),
            turn,
        ))
    }

    fn award(&mut self, name: &At<String>, points: i64, turn: &Turn) -> Done {
        let side = side_called(name, turn)?;
        let (tribe, score) = match side {
            Side::Garrison => (
                None,
                Score {
                    garrison: points,
                    native: 0,
                },
            ),
            Side::Tribe(tribe) => (
                Some(tribe),
                Score {
                    garrison: 0,
                    native: points,
                },
            ),
        };
        let account = Account {
            week: turn.number,
            tribe,
            is_on_the_field: false,
        };
        self.ledger.enter(Item {
            account,
            deed: None,
            count: 1,
            points: score,
        });
        Ok(format!(
            "{points:+} points to {}.",
            turn.setting.people(side)
        ))
    }

    fn terminate(
        &mut self,
        result: &At<String>,
        turn: &mut Turn,
    ) -> Result<Option<String>, Problem> {
        let roll = match fold(result).as_str() {
            "false" | "no" => return Ok(None),
            "roll" | "true" | "yes" => turn.dice.roll("termination", 6),
            face => face
                .parse()
                .ok()
                .filter(|face| (1..=6).contains(face))
                .ok_or_else(|| {
                    result
                        .problem(format!(
                            "`{result}` is not a result of the termination table"
                        ))
                        .mend("write `roll`, or a number from 1 to 6")
                })?,
        };
        let termination = turn.setting.tables.termination.read(roll);
        self.ending = Some(Ending::OnPoints);
        self.week.is_last_battle = termination.last_battle;
        self.announce_to_all(termination.news.clone(), turn);
        Ok(Some(format!(
            "Termination table, result {roll}: {}",
            termination.news
        )))
    }

    /// Tells the side concerned, and gives the same words for the referee's record.
    fn proclaim(&self, side: Side, news: String, turn: &mut Turn) -> String {
        tell(side, Notice::News(news.clone()), turn);
        news
    }
}
