//! One game in memory: the umpire, and what each commander knows.

mod desk;
mod saving;
mod turn;

use std::sync::Arc;

use super::paper::{Courier, Satchel};
use super::{
    CommanderId, Fault, Form, Given, Head, Paper, Play, Post, ReadBack, RealDice, Record, Rulings,
    Seed, Settled, Staff, Tabled, Umpire, Whim,
};
use crate::orders::{Reading, Source};

/// Below twice this many commanders, sharing their work among threads costs more than it saves.
const FEW_COMMANDERS: usize = 4;

pub(super) struct Game<R: Staff> {
    head: Head,
    seed: Seed,
    setting: Arc<R::Setting>,
    umpire: R::Umpire,
    post: Post<R::Notice>,
    couriers: Vec<Courier>,
    record: Record,
    /// Both of these are in the roster's order.
    knowledge: Vec<R::Knowledge>,
    satchels: Vec<Satchel>,
    /// Orders between `close` and `begin`, where a game is never saved.
    given: Vec<Given<R>>,
}

impl<R: Staff> Play for Game<R> {
    fn head(&self) -> &Head {
        &self.head
    }

    fn record(&self) -> &Record {
        &self.record
    }

    fn read(&self, commander: CommanderId, source: Source) -> Reading<()> {
        self.understand(commander, source).untyped()
    }

    fn read_back(&self, commander: CommanderId, source: Source) -> ReadBack {
        R::read_back(
            &self.desk(commander),
            &self.understand(commander, source).orders,
        )
    }

    fn propose(&self, commander: CommanderId) -> String {
        let mut whim = Whim::new(
            &self.seed,
            &self.head.roster[commander].name,
            self.head.next_turn(),
        );
        R::propose(&self.desk(commander), &mut whim)
    }

    fn close(&mut self, orders: &[(CommanderId, Source)]) {
        self.take_orders(orders);
    }

    fn begin(&mut self, rulings: &Rulings, dice: &RealDice) -> Result<(), Fault> {
        self.begin_turn(rulings, dice)
    }

    fn forms(&self) -> Vec<(u32, Form)> {
        let form = |index| {
            let battle = self
                .umpire
                .battle(index, &self.setting, &self.head.roster)?;
            Some((self.battle_number(index), battle.form))
        };
        (0..self.head.open_battles()).filter_map(form).collect()
    }

    fn table(&self, wanted: &dyn Fn(u32) -> bool) -> Vec<Tabled> {
        self.draw_up_battles(wanted)
    }

    fn try_settlement(
        &mut self,
        index: usize,
        answer: &Settled,
        dice: &RealDice,
    ) -> Result<(), Fault> {
        self.settle_battles(std::iter::once((index, answer)), dice)
    }

    fn settle(&mut self, answers: Vec<Settled>, dice: &RealDice) -> Result<(), Fault> {
        self.settle_battles(answers.iter().enumerate(), dice)?;
        self.record.battles.extend(answers);
        self.play_on(dice)
    }

    fn finish(&mut self, rulings: &Rulings, next_dice: &RealDice) -> Result<(), Fault> {
        self.finish_turn(self.head.next_turn(), rulings, next_dice)
    }

    fn dispatch(&self, commander: CommanderId) -> Box<dyn Paper + '_> {
        Box::new(self.dispatch_for(commander))
    }

    fn report(&self) -> Box<dyn Paper + '_> {
        Box::new(self.whole_truth())
    }

    fn measures(&self) -> Vec<(&'static str, f64)> {
        self.umpire.measures(&self.setting)
    }

    fn save_setting(&self) -> serde_json::Result<String> {
        serde_json::to_string(&*self.setting)
    }

    fn save(&self) -> serde_json::Result<Vec<String>> {
        self.lines()
    }
}
