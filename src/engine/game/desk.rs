//! What is read for a commander, and written for him and the referee.

use super::Game;
use crate::engine::paper::{Dispatch, Drawn, Heading, Pledge, Received, Refused, Report, Rolled};
use crate::engine::{CommanderId, Desk, Orders, Paper, Staff, Tabled, Umpire};
use crate::orders::{self, Reading, Source};

/// A dispatch pledges the seeds of this many turns. Two, because a system may roll a turn's
/// first dice before the dispatch that asks for its orders.
const TURNS_PLEDGED: u32 = 2;

impl<R: Staff> Game<R> {
    pub(super) fn desk(&self, commander: CommanderId) -> Desk<'_, R> {
        Desk {
            setting: &self.setting,
            roster: &self.head.roster,
            commander,
            knowledge: &self.knowledge[commander.index()],
            turn: self.head.turn,
            is_over: self.head.verdict().is_some(),
        }
    }

    pub(super) fn understand(&self, commander: CommanderId, source: Source) -> Reading<Orders<R>> {
        let desk = self.desk(commander);
        let own = desk.roster[commander].name.as_str();
        let others: Vec<&str> = desk.roster.names().filter(|&name| name != own).collect();
        let mut reading = orders::read(source, &R::language(&desk), &others);
        reading.check(|force, order| R::check(&desk, force, order));
        reading
    }

    fn heading(&self) -> Heading<'_> {
        let head = &self.head;
        Heading {
            campaign: &head.title,
            system: &head.system,
            turn: head.turn,
            title: head.turn_name(head.turn),
            verdict: head.verdict(),
            verdict_in_prose: head.verdict_in_prose(),
        }
    }

    pub(super) fn dispatch_for(&self, commander: CommanderId) -> impl Paper + '_ {
        let desk = self.desk(commander);
        let pledge = |turn| Pledge {
            turn,
            title: self.head.turn_name(turn),
            fingerprint: self.seed.of_turn(turn).fingerprint(),
        };
        let data = Dispatch {
            heading: self.heading(),
            commander: &desk.roster[commander].name,
            side: &desk.roster[commander].side,
            satchel: &self.satchels[commander.index()],
            body: R::dispatch(&desk),
            next: (!desk.is_over).then(|| self.head.turn_name(self.head.next_turn())),
            form: (!desk.is_over && R::has_forces(&desk)).then(|| R::order_form(&desk)),
            fingerprints: (1..=TURNS_PLEDGED)
                .map(|ahead| pledge(desk.turn + ahead))
                .collect(),
        };
        Drawn {
            data,
            setting: desk.setting,
            draw: |setting, dispatch| R::chart(setting, &dispatch.body),
        }
    }

    pub(super) fn whole_truth(&self) -> impl Paper + '_ {
        let letters = self.record.letters.iter().map(|letter| Received {
            commander: &self.head.roster[letter.commander].name,
            orders: letter
                .orders
                .iter()
                .map(|(force, order)| format!("{force}: {order}"))
                .collect(),
            not_obeyed: letter.queries.iter().map(Refused::from).collect(),
            notes: &letter.notes,
            messages: &letter.messages,
        });
        let rolls = self.record.rolls.iter().map(|roll| Rolled {
            name: &roll.name,
            dice: roll.throw.to_string(),
            result: &roll.result,
            real: roll.real,
        });
        let data = Report {
            heading: self.heading(),
            body: self.umpire.report(&self.setting, &self.head.roster),
            letters: letters.collect(),
            rulings: &self.record.ruled,
            rolls: rolls.collect(),
        };
        Drawn {
            data,
            setting: &*self.setting,
            draw: |setting, report| R::Umpire::chart(setting, &report.body),
        }
    }

    pub(super) fn draw_up_battles(&self, wanted: &dyn Fn(u32) -> bool) -> Vec<Tabled> {
        let mut sheets_had = self.record.sheets.clone();
        let open = (0..self.head.open_battles()).filter(|&index| wanted(self.battle_number(index)));
        open.filter_map(|index| {
            let battle = self
                .umpire
                .battle(index, &self.setting, &self.head.roster)?;
            let player_sheets = battle.briefings.iter().map(|(commander, briefing)| {
                let had = sheets_had.entry(*commander).or_default();
                *had += 1;
                (*commander, *had, R::sheet(&self.desk(*commander), briefing))
            });
            Some(Tabled {
                number: self.battle_number(index),
                player_sheets: player_sheets.collect(),
                form: battle.form,
                sheet: battle.sheet,
            })
        })
        .collect()
    }

    pub(super) fn battle_number(&self, index: usize) -> u32 {
        (self.record.battles.len() + index + 1) as u32
    }
}
