//! The referee's interventions.

use schemars::JsonSchema;
use serde::Deserialize;

use super::drafts::Draft;
use super::herald::Hearers;
use super::ledger::{Account, Item};
use super::named::side_called;
use super::{Ending, Frontier, Turn, side_of};
use crate::input::{At, Either, Named, Node, Problem, Problems, fold};
use crate::systems::glory::men::Status;
use crate::systems::glory::mission::{Mission, Task};
use crate::systems::glory::notice::Notice;
use crate::systems::glory::order::Heading;
use crate::systems::glory::scenario;
use crate::systems::glory::score::Score;
use crate::systems::glory::setting::Side;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Rulings {
    /// Men who join a side, for no points: a number, or for the garrison so many of each rank.
    #[schemars(with = "Named<Either<u16, Draft>>")]
    reinforcements: Named<Either<u16, Node>>,
    /// Privates or warriors who leave a side, for no points.
    weaken: Named<u32>,
    /// Named men who leave, for no points. `Mission` cancels this week's mission.
    remove: Vec<At<String>>,
    /// A man's status. One who is killed, disabled or missing scores as any other loss.
    status: Named<Status>,
    /// This week's mission, whatever the dice, the weather or the company's strength; or `none`.
    #[schemars(with = "Option<Either<Mission, NoMission>>")]
    mission: Option<Node>,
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

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum NoMission {
    #[serde(alias = "no mission", alias = "cancel", alias = "cancelled")]
    None,
}

/// What one ruling did, in a sentence for the referee's record.
pub type Ruled = Result<String, Problems>;

fn is_the_mission(force: &str) -> bool {
    Heading::called(force, Side::Garrison) == Some(Heading::Mission)
}

/// The cause and the mend, if the referee cannot choose where this task falls.
fn why_immovable(task: Task) -> Option<(&'static str, &'static str)> {
    Some(match task {
        Task::Mission(Mission::Trap) => (
            "this week's mission is a Trap, whose sector the garrison chooses",
            "take the line out; the garrison's order is `Trap: sector N`",
        ),
        Task::Mission(Mission::Ambush) => (
            "this week's mission is an Ambush, whose sector the native chooses",
            "take the line out; his order is `ambush the patrol in N`",
        ),
        Task::Mission(_) => return None,
        Task::Besieged => ("no mission can leave a besieged fort", "take the line out"),
        Task::Cancelled => (
            "another ruling cancels this week's mission",
            "take one of the two out",
        ),
        _ => (
            "this week has no mission to move",
            "take the line out, or name a mission with `mission`",
        ),
    })
}

impl Frontier {
    pub(super) fn intervene(
        &mut self,
        rulings: Rulings,
        turn: &mut Turn,
    ) -> Result<Vec<String>, Problems> {
        let mut done: Vec<Ruled> = Vec::new();
        for (side, draft) in rulings.reinforcements {
            done.push(self.reinforce(&side, draft, turn));
        }
        for (man, status) in rulings.status {
            done.push(self.rule_status(&man, Some(status), turn));
        }
        for name in rulings.remove {
            done.push(if is_the_mission(&name) {
                self.cancel_mission(name.line, turn)
            } else {
                self.rule_status(&name, None, turn)
            });
        }
        for (side, men) in rulings.weaken {
            done.push(self.weaken(&side, men, turn));
        }
        let decree = rulings.mission.map(|mission| self.decree(&mission, turn));
        // Whether a mission can be moved is not known until it is rightly named.
        let is_named = decree.as_ref().is_none_or(Result::is_ok);
        done.extend(decree);
        for (force, sector) in rulings.moves.into_iter().filter(|_| is_named) {
            done.push(self.move_mission(&force, &sector, turn));
        }
        for (heading, commander) in rulings.hand_over {
            done.push(self.give_command(&heading, &commander, turn));
        }
        for (side, points) in rulings.points {
            done.push(self.award(&side, points.into(), turn));
        }
        let termination = rulings.termination;
        let termination =
            termination.filter(|result| !matches!(fold(result).as_str(), "false" | "no"));
        done.extend(termination.map(|result| self.terminate(&result, turn)));
        let mut problems = Problems::default();
        let done = done
            .into_iter()
            .filter_map(|done| problems.note(done))
            .collect();
        problems.or(done)
    }

    fn decree(&mut self, written: &Node, turn: &mut Turn) -> Ruled {
        if written.read::<NoMission>().is_ok() {
            return self.cancel_mission(written.line, turn);
        }
        let mission: Mission = written.read_and(&["none"], Ok)?;
        if self.siege.is_some() {
            let cause = written.problem("no mission can leave a besieged fort");
            return Err(cause.mend("take the line out").into());
        }
        self.set_mission(mission, turn);
        self.rolled.is_decreed = true;
        let mission = mission.in_a_sentence();
        let news = format!("Headquarters changed the week's mission to {mission}.");
        Ok(self.proclaim(Hearers::All(Side::Garrison), news, turn))
    }

    fn cancel_mission(&mut self, line: u32, turn: &mut Turn) -> Ruled {
        let Some(mission) = self.outlook(turn.setting).task.mission() else {
            let cause = Problem::at(line, "this week has no mission to cancel");
            return Err(cause.mend("take the line out").into());
        };
        (self.rolled.mission, self.rolled.is_decreed) = (None, true);
        let news = format!("Headquarters cancelled the week's {}.", mission.title());
        Ok(self.proclaim(Hearers::All(Side::Garrison), news, turn))
    }

    fn move_mission(&mut self, force: &At<String>, sector: &At<String>, turn: &mut Turn) -> Ruled {
        if !is_the_mission(force) {
            let cause = format!("`{force}` has no place on the map from week to week");
            return Err(force
                .problem(cause)
                .mend("only `Mission` can be moved")
                .into());
        }
        let sector = scenario::find_sector(&turn.setting.sectors, sector)?;
        if let Some((cause, mend)) = why_immovable(self.outlook(turn.setting).task) {
            return Err(force.problem(cause).mend(mend).into());
        }
        self.rolled.sector = sector;
        let news = format!(
            "The mission was diverted to {}.",
            turn.setting.place(sector)
        );
        Ok(self.proclaim(Hearers::All(Side::Garrison), news, turn))
    }

    fn give_command(
        &mut self,
        heading: &At<String>,
        commander: &At<String>,
        turn: &mut Turn,
    ) -> Ruled {
        let commander = turn.roster.require(commander)?;
        let side = side_of(commander, turn).unwrap_or(Side::Garrison);
        let heading = scenario::heading(heading, side)?;
        let (what, who) = (heading.name(), &turn.roster[commander].name);
        let news = format!("The orders headed {what} now come from {who}.");
        // For as long as it takes to tell them, the heading is both commanders'.
        self.commands[commander.index()].push(heading);
        let news = self.proclaim(Hearers::Of(side, &[heading]), news, turn);
        for fellow in turn.roster.on_side(turn.setting.side_name(side)) {
            self.commands[fellow.index()].retain(|held| *held != heading);
        }
        self.commands[commander.index()].push(heading);
        Ok(news)
    }

    fn award(&mut self, name: &At<String>, points: i64, turn: &Turn) -> Ruled {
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
        let account = Account::new(turn.number, tribe, None);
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

    fn terminate(&mut self, result: &At<String>, turn: &mut Turn) -> Ruled {
        let roll = match fold(result).as_str() {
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
        Ok(format!(
            "Termination table, result {roll}: {}",
            termination.news
        ))
    }

    /// Tells those concerned, and gives the same words for the referee's record.
    pub(super) fn proclaim(&self, hearers: Hearers, news: String, turn: &mut Turn) -> String {
        self.tell(hearers, &Notice::News(news.clone()), turn);
        news
    }
}
