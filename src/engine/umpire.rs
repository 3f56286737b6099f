//! The half of a rule system that knows the truth.

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Battle, CommanderId, Dice, Holds, Orders, Pooling, Post, Roster, Rules, Saved};
use crate::chart::Chart;
use crate::input::Problems;

/// The world, and the rules that move it. A turn is:
///
/// 1. [`dawn`](Self::dawn), [`rule`](Self::rule) if the referee wrote any rulings, then
///    [`begin`](Self::begin);
/// 2. [`play`](Self::play), then a settlement of each battle that it left open, until it leaves none;
/// 3. [`call_off`](Self::call_off) if the referee ends the game, or else [`prepare`](Self::prepare)
///    for the next turn unless there is a [`verdict`](Self::verdict).
///
/// The game may be saved and loaded after any `play`, so all progress is plain data in `self`.
/// After an `Err` the game is thrown away, so nothing need be put back.
pub trait Umpire<R: Rules>: Saved + Clone {
    /// The system's keys of `rulings.yaml`.
    type Rulings: DeserializeOwned + JsonSchema;
    /// A result form's keys, other than `place`, `time`, `forces`, `holds` and `auto`.
    type Outcome: DeserializeOwned;
    /// The whole truth about the turn just played, for the referee's templates.
    type Report: Serialize + Send + Sync;

    /// Turn 0: tells each commander what he starts with.
    fn open(&mut self, turn: &mut Turn<R>);

    /// Whatever must be rolled and told before orders for `turn` can be written. It has that
    /// turn's number and dice, but its notices go out with the dispatches of the turn before.
    fn prepare(&mut self, _turn: &mut Turn<R>) {}

    /// Puts away the last turn's events, before turn `number` begins.
    fn dawn(&mut self, _number: u32, _setting: &R::Setting) {}

    /// Carries out the referee's interventions, and says what was done, a sentence each.
    fn rule(&mut self, rulings: Self::Rulings, turn: &mut Turn<R>)
    -> Result<Vec<String>, Problems>;

    /// Takes the new orders, sorted by commander. They were checked against knowledge alone, and
    /// before any ruling, so a force may have gone or changed hands.
    fn begin(&mut self, orders: Vec<Given<R>>, turn: &mut Turn<R>);

    /// Plays on until the turn is over or battles need a result; gives how many do. They keep
    /// their indices, counted from 0, until `play` is called again.
    fn play(&mut self, turn: &mut Turn<R>) -> usize;

    /// An open battle as the table needs it. Not called for one that `--auto` settles.
    fn battle(
        &self,
        index: usize,
        setting: &R::Setting,
        roster: &Roster,
    ) -> Option<Battle<R::Briefing>>;

    /// Takes a result from the table, or refuses one that is impossible.
    fn settle(
        &mut self,
        index: usize,
        holds: Holds,
        outcome: Self::Outcome,
        turn: &mut Turn<R>,
    ) -> Result<(), Problems>;

    fn settle_by_dice(&mut self, index: usize, turn: &mut Turn<R>);

    /// How the campaign ended, in lower case, once it has.
    fn verdict(&self, setting: &R::Setting) -> Option<String>;

    /// Ends the campaign early: tells what is told at the end, and judges as things stand.
    fn call_off(&mut self, turn: &mut Turn<R>) -> String;

    /// Asked for between turns only, so `self` keeps the last turn's events until the next begins.
    fn report(&self, setting: &R::Setting, roster: &Roster) -> Self::Report;

    /// The master map.
    fn chart(setting: &R::Setting, report: &Self::Report) -> Chart;

    /// A few figures for `simulate` to plot turn by turn.
    fn measures(&self, setting: &R::Setting) -> Vec<(&'static str, f64)>;
}

/// What the umpire works with.
pub struct Turn<'a, R: Rules> {
    pub number: u32,
    pub setting: &'a R::Setting,
    pub roster: &'a Roster,
    pub pooling: Pooling,
    pub dice: &'a mut Dice,
    pub post: &'a mut Post<R::Notice>,
    /// What each commander knew when he wrote his orders, by [`CommanderId::index`].
    pub knowledge: &'a [R::Knowledge],
}

/// A new order for one force.
pub struct Given<R: Rules> {
    pub commander: CommanderId,
    pub force: String,
    pub order: Orders<R>,
}
