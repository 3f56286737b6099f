//! The turn loop.

use std::mem::take;

use rayon::prelude::*;

use super::{FEW_COMMANDERS, Game};
use crate::engine::form;
use crate::engine::paper::{Courier, Delivered, Refused, Satchel};
use crate::engine::rulings::{self, Ending};
use crate::engine::{
    Answer, CommanderId, Dice, Fault, Given, Holds, Letter, Phase, RealDice, Record, Roll, Rulings,
    Settled, Staff, Turn, Umpire,
};
use crate::input::{Node, Problem, Problems};
use crate::orders::{ForceOrder, Source};

impl<R: Staff> Game<R> {
    /// Lends the umpire his tools for one step, and gives back the rolls that he made.
    fn lend<T>(
        &mut self,
        number: u32,
        real: &RealDice,
        step: impl FnOnce(&mut R::Umpire, &mut Turn<R>) -> T,
    ) -> Result<(T, Vec<Roll>), Problems> {
        let mut dice = Dice::new(self.seed.of_turn(number), real.clone());
        let mut turn = Turn {
            number,
            setting: &*self.setting,
            roster: &self.head.roster,
            pooling: self.head.pooling,
            dice: &mut dice,
            post: &mut self.post,
            knowledge: &self.knowledge,
        };
        let done = step(&mut self.umpire, &mut turn);
        Ok((done, dice.into_rolls()?))
    }

    /// One step of a turn, with its rolls recorded.
    pub(super) fn step<T>(
        &mut self,
        number: u32,
        real: &RealDice,
        step: impl FnOnce(&mut R::Umpire, &mut Turn<R>) -> T,
    ) -> Result<T, Fault> {
        real.agree_with(&self.record.rolls, self.head.open_battles() > 0, number)
            .map_err(Fault::Dice)?;
        let (done, rolls) = self.lend(number, real, step).map_err(Fault::Dice)?;
        self.record.rolls.extend(rolls);
        Ok(done)
    }

    pub(super) fn take_orders(&mut self, orders: &[(CommanderId, Source)]) {
        let understand = |&(commander, source): &(CommanderId, Source)| {
            (commander, self.understand(commander, source))
        };
        let mut readings: Vec<_> = orders
            .par_iter()
            .with_min_len(FEW_COMMANDERS)
            .map(understand)
            .collect();
        readings.sort_by_key(|(commander, _)| *commander);
        self.record = Record {
            rolls: take(&mut self.record.rolls_ahead),
            ..Record::default()
        };
        for (commander, mut reading) in readings {
            self.record.letters.push(Letter::new(commander, &reading));
            reading.orders.sort_by(|a, b| a.force.cmp(&b.force));
            let given = |given: ForceOrder<_>| Given {
                commander,
                force: given.force,
                order: given.order,
            };
            self.given.extend(reading.orders.into_iter().map(given));
        }
    }

    pub(super) fn begin_turn(&mut self, rulings: &Rulings, dice: &RealDice) -> Result<(), Fault> {
        let number = self.head.next_turn();
        self.record.opening_rulings.clone_from(&rulings.text);
        self.umpire.dawn(number, &self.setting);
        if rulings.change_the_world() {
            let own = &rulings.for_umpire;
            self.record.ruled = self
                .step(number, dice, |umpire, turn| {
                    own.read_and(&rulings::COMMON_KEYS, |own| umpire.rule(own, turn))
                })?
                .map_err(Fault::Rulings)?;
        }
        let orders = take(&mut self.given);
        self.step(number, dice, |umpire, turn| umpire.begin(orders, turn))?;
        self.play_on(dice)
    }

    pub(super) fn play_on(&mut self, dice: &RealDice) -> Result<(), Fault> {
        self.head.phase =
            Phase::Battles(self.step(self.head.next_turn(), dice, R::Umpire::play)?);
        Ok(())
    }

    pub(super) fn settle_battles<'a>(
        &mut self,
        answers: impl Iterator<Item = (usize, &'a Settled)>,
        dice: &RealDice,
    ) -> Result<(), Fault> {
        // Every form is read before any result changes the world that the forms describe.
        let results: Vec<_> = answers
            .map(|(index, answer)| {
                (
                    index,
                    self.battle_number(index),
                    self.result_of(index, answer),
                )
            })
            .collect();
        let mut refused = Vec::new();
        self.step(self.head.next_turn(), dice, |umpire, turn| {
            for (index, number, result) in results {
                let settled = result.and_then(|result| match result {
                    Some((holds, outcome)) => outcome.read_and(&form::COMMON_KEYS, |outcome| {
                        umpire.settle(index, holds, outcome, turn)
                    }),
                    None => {
                        umpire.settle_by_dice(index, turn);
                        Ok(())
                    }
                });
                refused.extend(settled.err().map(|problems| (number, problems)));
            }
        })?;
        if refused.is_empty() {
            Ok(())
        } else {
            Err(Fault::Forms(refused))
        }
    }

    /// The result from the table, or nothing where the dice are to decide.
    fn result_of(
        &mut self,
        index: usize,
        answer: &Settled,
    ) -> Result<Option<(Holds, Node)>, Problems> {
        let Settled::Form(text) = answer else {
            return Ok(None);
        };
        let battle = self.umpire.battle(index, &self.setting, &self.head.roster);
        let battle = battle.ok_or_else(|| Problem::new("this battle is not open"))?;
        for (commander, _) in &battle.briefings {
            *self.record.sheets.entry(*commander).or_default() += 1;
        }
        match battle.form.answer(text)? {
            Answer::Result(holds, outcome) => Ok(Some((holds, outcome))),
            Answer::Blank | Answer::Dice => Ok(None),
            Answer::Foreign(problem) => Err(problem.into()),
        }
    }

    pub(super) fn finish_turn(
        &mut self,
        number: u32,
        rulings: &Rulings,
        next_dice: &RealDice,
    ) -> Result<(), Fault> {
        self.record.closing_rulings.clone_from(&rulings.text);
        let verdict = self.judge(number, rulings)?;
        if verdict.is_none() {
            ((), self.record.rolls_ahead) = self
                .lend(number + 1, next_dice, R::Umpire::prepare)
                .map_err(Fault::NextDice)?;
        }
        self.head.turn = number;
        self.head.phase = verdict.map_or(Phase::Orders, Phase::Over);
        self.deliver_notices();
        self.pack_satchels(rulings);
        self.head.in_the_field = self
            .head
            .roster
            .ids()
            .filter(|&commander| R::has_forces(&self.desk(commander)))
            .collect();
        Ok(())
    }

    fn judge(&mut self, number: u32, rulings: &Rulings) -> Result<Option<String>, Fault> {
        let reached = self.umpire.verdict(&self.setting);
        let Some(ending) = &rulings.end else {
            return Ok(reached);
        };
        let as_it_stands = match reached {
            Some(verdict) => verdict,
            None => self.step(number, &RealDice::default(), R::Umpire::call_off)?,
        };
        let verdict = match ending {
            Ending::AsItStands => as_it_stands,
            Ending::Verdict(own) => own.clone(),
        };
        self.record
            .ruled
            .push(format!("The campaign was ended: {verdict}."));
        Ok(Some(verdict))
    }

    fn deliver_notices(&mut self) {
        let post = take(&mut self.post);
        let (head, setting) = (&self.head, &*self.setting);
        let bundles: Vec<_> = head
            .roster
            .ids()
            .zip(post.sorted(&head.roster, head.pooling))
            .collect();
        self.knowledge
            .par_iter_mut()
            .zip(bundles)
            .with_min_len(FEW_COMMANDERS)
            .for_each(|(knowledge, (commander, notices))| {
                R::learn(
                    knowledge,
                    setting,
                    commander,
                    head.turn,
                    notices.into_iter(),
                );
            });
    }

    fn pack_satchels(&mut self, rulings: &Rulings) {
        let (head, roster) = (&self.head, &self.head.roster);
        self.satchels = vec![Satchel::default(); roster.len()];
        for letter in &self.record.letters {
            self.satchels[letter.commander.index()].not_obeyed =
                letter.queries.iter().map(Refused::from).collect();
            self.couriers
                .extend(letter.messages.iter().filter_map(|sent| {
                    let message = Delivered {
                        from: roster[letter.commander].name.clone(),
                        sent: head.turn_name(head.turn),
                        text: sent.text.clone(),
                    };
                    Some(Courier {
                        to: roster.find(&sent.to)?,
                        arrives: head.turn + head.courier,
                        message,
                    })
                }));
        }
        let is_last_post = head.verdict().is_some();
        for courier in self
            .couriers
            .extract_if(.., |courier| is_last_post || courier.arrives <= head.turn)
        {
            self.satchels[courier.to.index()]
                .messages
                .push(courier.message);
        }
        for (to, text) in &rulings.tell {
            self.satchels[to.index()].intelligence.push(text.clone());
            self.record
                .ruled
                .push(format!("Told {}: {text}", roster[*to].name));
        }
        for (to, text) in &rulings.prose {
            self.satchels[to.index()].prose.push(text.clone());
            self.record.ruled.push(format!(
                "Added to the dispatch of {}: {text}",
                roster[*to].name
            ));
        }
    }
}
