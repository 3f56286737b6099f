//! What becomes of a man who is hurt, and what it is worth.

use super::charts::roll_name;
use super::herald::Hearers;
use super::ledger::{Account, Item};
use super::{Frontier, Turn};
use crate::prose::{count, list};
use crate::systems::glory::action::Kind;
use crate::systems::glory::men::{Corps, Experience, Man, ManId, Rank, Status, those, titles};
use crate::systems::glory::notice::Notice;
use crate::systems::glory::scenario::full_following;
use crate::systems::glory::score::Deed;
use crate::systems::glory::setting::{Side, TribeId};
use crate::systems::glory::tables::Prognosis;

#[derive(Clone, Copy)]
pub enum Cause {
    /// In a battle with this side.
    Battle(Side, Kind),
    /// In hospital, of what this side did to him, if any did.
    Wounds(Option<Side>),
    Mishap,
}

impl Cause {
    fn enemy(self) -> Option<Side> {
        match self {
            Self::Battle(enemy, _) => Some(enemy),
            Self::Wounds(enemy) => enemy,
            Self::Mishap => None,
        }
    }

    fn battle(self) -> Option<Kind> {
        match self {
            Self::Battle(_, kind) => Some(kind),
            _ => None,
        }
    }
}

impl Frontier {
    /// A man is never the better for being hurt again.
    pub(super) fn afflict(
        &mut self,
        side: Side,
        id: ManId,
        status: Status,
        cause: Cause,
        turn: &mut Turn,
    ) {
        let man = &self.roster(side)[id];
        if man.is_serving() && status > man.status {
            self.roster_mut(side)[id].hurt_by =
                cause.enemy().filter(|_| status == Status::SeriouslyWounded);
            if status.is_eliminated() {
                self.score_loss(
                    side,
                    Deed::of_losing(&self.roster(side)[id]),
                    1,
                    cause,
                    turn,
                );
            }
            self.set_status(side, id, status, turn);
        }
    }

    pub(super) fn set_status(&mut self, side: Side, id: ManId, status: Status, turn: &Turn) {
        let man = &mut self.roster_mut(side)[id];
        man.status = status;
        man.due = status
            .is_lightly_hurt()
            .then(|| turn.setting.tables.calendar.week_after(turn.number, 0));
    }

    pub(super) fn score_loss(
        &mut self,
        side: Side,
        deeds: &[Deed],
        count: i64,
        cause: Cause,
        turn: &Turn,
    ) {
        let (tribe, is_feud) = match (side, cause.enemy()) {
            (Side::Tribe(own), enemy) => (Some(own), matches!(enemy, Some(Side::Tribe(_)))),
            (Side::Garrison, Some(Side::Tribe(enemy))) => (Some(enemy), false),
            (Side::Garrison, _) => (None, false),
        };
        for &deed in deeds {
            let mut item = item(deed, count, tribe, cause.battle(), turn);
            if is_feud {
                item.points.garrison = 0;
            }
            self.ledger.enter(item);
        }
    }

    pub(super) fn credit(
        &mut self,
        deed: Deed,
        count: i64,
        tribe: Option<TribeId>,
        field: Option<Kind>,
        turn: &Turn,
    ) {
        self.ledger.enter(item(deed, count, tribe, field, turn));
    }

    pub(super) fn close_month(&mut self, turn: &mut Turn) {
        for tribe in &mut self.tribes {
            tribe.survivors = Some(tribe.strength());
        }
        for side in turn.setting.sides() {
            self.see_the_seriously_wounded(side, turn);
            let recovered = those(self.roster(side), |man| {
                man.is_serving() && man.due.is_some_and(|due| due <= turn.number + 1)
            });
            for &id in &recovered {
                self.set_status(side, id, Status::Fit, turn);
            }
            if !recovered.is_empty() {
                let names = list(titles(recovered.iter().map(|&id| &self.roster(side)[id])));
                self.announce(
                    Hearers::of_records(side),
                    Notice::Gazette,
                    format!("Fit for duty again: {names}."),
                    turn,
                );
            }
            if let Side::Tribe(tribe) = side {
                self.fill_places(tribe, turn);
            }
        }
    }

    fn see_the_seriously_wounded(&mut self, side: Side, turn: &mut Turn) {
        let tables = &turn.setting.tables;
        let mut news = Vec::new();
        for id in those(self.roster(side), |man| {
            man.status == Status::SeriouslyWounded && man.due.is_none()
        }) {
            let man = &self.roster(side)[id];
            let (title, cause) = (man.title(), Cause::Wounds(man.hurt_by));
            let roll = match side {
                Side::Garrison => turn.dice.roll(format!("serious injury {}", man.name), 6),
                Side::Tribe(tribe) => {
                    turn.dice.roll(
                        roll_name(&format!("native injury {}", man.name), tribe, turn.setting),
                        6,
                    ) + 1
                }
            };
            news.push(match *tables.serious_injury.read(roll) {
                Prognosis::Disabled => {
                    self.afflict(side, id, Status::Disabled, cause, turn);
                    format!("{title} is disabled, and has been sent home.")
                }
                Prognosis::Dies => {
                    self.afflict(side, id, Status::Killed, cause, turn);
                    format!("{title} has died of his injuries.")
                }
                Prognosis::Months(months) => {
                    let due = tables.calendar.week_after(turn.number, months);
                    self.roster_mut(side)[id].due = Some(due);
                    format!(
                        "{title} will be laid up for {}.",
                        count(months, "month", "months")
                    )
                }
            });
        }
        if !news.is_empty() {
            self.announce(
                Hearers::of_records(side),
                Notice::Gazette,
                news.join(" "),
                turn,
            );
        }
    }

    /// Cited warriors take the places of followers who are gone.
    fn fill_places(&mut self, id: TribeId, turn: &mut Turn) {
        self.crown(id, turn);
        let tribe = &self.tribes[id];
        let vacancies =
            (full_following() + 1).saturating_sub(those(&tribe.leaders, Man::is_serving).len());
        let number = vacancies.min(tribe.candidates.len());
        if number == 0 {
            return;
        }
        // Each tribe draws on its own share of the list, so that no two pick the same name.
        let share = turn
            .setting
            .native_names
            .iter()
            .skip(id)
            .step_by(self.tribes.len());
        let mut own: Vec<String> = share.cloned().collect();
        if own.is_empty() {
            own.push(format!("{} Khan", turn.setting.tribes[id]));
        }
        for name in self.register(Side::Tribe(id)).deal(&own, number) {
            let tribe = &mut self.tribes[id];
            let code = tribe.candidates.remove(0);
            let news =
                format!("{name}, cited in report {code}, has taken his place among the followers.");
            tribe.leaders.push(Man {
                citations: vec![code],
                ..Man::new(name, Rank::LocalLeader, Corps::Tribe, Experience::Veteran)
            });
            tribe.warriors = tribe.warriors.saturating_sub(1);
            self.announce(
                Hearers::of_records(Side::Tribe(id)),
                Notice::Gazette,
                news,
                turn,
            );
        }
        self.crown(id, turn);
    }

    pub(super) fn crown(&mut self, tribe: TribeId, turn: &mut Turn) {
        if let Some(heir) = self.tribes[tribe].succession() {
            let news = format!("{} is now chief.", heir.name);
            self.announce(
                Hearers::All(Side::Tribe(tribe)),
                Notice::Gazette,
                news,
                turn,
            );
        }
    }
}

fn item(deed: Deed, count: i64, tribe: Option<TribeId>, field: Option<Kind>, turn: &Turn) -> Item {
    Item {
        account: Account::new(turn.number, tribe, field),
        deed: Some(deed),
        count,
        points: turn
            .setting
            .tables
            .points
            .get(&deed)
            .copied()
            .unwrap_or_default()
            .times(count),
    }
}
