//! Starting a game, and turning it into lines of JSON and back.

use std::sync::Arc;

use anyhow::ensure;
use rayon::prelude::*;
use serde_json::{from_str, to_string};

use super::{FEW_COMMANDERS, Game};
use crate::engine::paper::Satchel;
use crate::engine::system::{COMMON_KEYS, Common, Start, Validated};
use crate::engine::{
    Fault, Head, Parts, Phase, Play, Post, RealDice, Record, Rulings, Seed, SetUp, Staff, Umpire,
};
use crate::input::{Node, Problems};

/// A game before its first die.
struct Unopened<R: Staff> {
    head: Head,
    setting: Arc<R::Setting>,
    umpire: R::Umpire,
}

impl<R: Staff> Start for Unopened<R> {
    fn start(&self, seed: Seed, first_dice: &RealDice) -> Result<Box<dyn Play>, Fault> {
        let mut game = Game::<R> {
            head: self.head.clone(),
            seed,
            setting: Arc::clone(&self.setting),
            umpire: self.umpire.clone(),
            post: Post::default(),
            couriers: Vec::new(),
            record: Record::default(),
            knowledge: self
                .head
                .roster
                .ids()
                .map(|_| R::Knowledge::default())
                .collect(),
            satchels: Vec::new(),
            given: Vec::new(),
        };
        game.step(0, &RealDice::default(), R::Umpire::open)?;
        game.finish_turn(0, &Rulings::default(), first_dice)?;
        Ok(Box::new(game))
    }
}

impl<R: Staff> Game<R> {
    pub(in crate::engine) fn set_up(
        common: &Common,
        scenario: &Node,
    ) -> Result<Validated, Problems> {
        let SetUp {
            setting,
            roster,
            umpire,
            warnings,
        } = scenario.read_and(&COMMON_KEYS, R::set_up)?;
        let head = Head {
            system: R::NAME.to_owned(),
            title: common
                .name
                .as_ref()
                .map_or("The campaign", |name| name.trim())
                .to_owned(),
            turn_word: R::TURN.to_owned(),
            pooling: common.knowledge,
            courier: *common.courier,
            roster,
            turn: 0,
            phase: Phase::Orders,
            in_the_field: Vec::new(),
        };
        Ok((
            Box::new(Unopened::<R> {
                head,
                setting: Arc::new(setting),
                umpire,
            }),
            warnings,
        ))
    }

    /// The head, the record, the world, and then a line for each commander.
    pub(super) fn lines(&self) -> serde_json::Result<Vec<String>> {
        let minds = self
            .knowledge
            .par_iter()
            .zip(&self.satchels)
            .with_min_len(FEW_COMMANDERS);
        let (world, minds) = rayon::join(
            || to_string(&(&self.umpire, &self.post, &self.couriers)),
            || {
                minds
                    .map(|mind| to_string(&mind))
                    .collect::<Result<Vec<_>, _>>()
            },
        );
        Ok([to_string(&self.head)?, to_string(&self.record)?, world?]
            .into_iter()
            .chain(minds?)
            .collect())
    }

    pub(in crate::engine) fn load(parts: &Parts, seed: Seed) -> anyhow::Result<Self> {
        let [head, record, world, minds @ ..] = parts.lines else {
            anyhow::bail!("lines are missing")
        };
        let head: Head = from_str(head)?;
        ensure!(
            minds.len() == head.roster.len(),
            "a commander's line is missing"
        );
        let minds = minds
            .par_iter()
            .with_min_len(FEW_COMMANDERS)
            .map(|line| from_str::<(R::Knowledge, Satchel)>(line));
        let (world, minds) = rayon::join(
            || from_str(world),
            || minds.collect::<Result<(Vec<_>, Vec<_>), _>>(),
        );
        let ((umpire, post, couriers), (knowledge, satchels)) = (world?, minds?);
        let setting = Arc::new(from_str(parts.setting)?);
        Ok(Self {
            head,
            seed,
            setting,
            umpire,
            post,
            couriers,
            record: from_str(record)?,
            knowledge,
            satchels,
            given: Vec::new(),
        })
    }
}
