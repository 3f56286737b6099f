//! A game of any rule system, as the rest of the program sees it.

use super::{CommanderId, Form, Head, Paper, ReadBack, RealDice, Record, Rulings, Settled, Tabled};
use crate::input::Problems;
use crate::orders::{Reading, Source};

/// A turn is [`close`](Self::close), [`begin`](Self::begin), then [`settle`](Self::settle) for as
/// long as battles are open, then [`finish`](Self::finish). After an `Err` the game is half
/// changed, and must be dropped.
pub trait Play: Send + Sync {
    fn head(&self) -> &Head;

    fn record(&self) -> &Record;

    /// Reads and checks orders against what he knows, changing nothing.
    fn read(&self, commander: CommanderId, source: Source) -> Reading<()>;

    fn read_back(&self, commander: CommanderId, source: Source) -> ReadBack;

    /// What a built-in commander would order in his place.
    fn propose(&self, commander: CommanderId) -> String;

    /// Takes everyone's orders for the open turn. What was made of them is in the record.
    fn close(&mut self, orders: &[(CommanderId, Source)]);

    /// Plays from the start of the turn until battles are open or nothing is left to play.
    fn begin(&mut self, rulings: &Rulings, dice: &RealDice) -> Result<(), Fault>;

    /// The open battles' forms, by number. Much cheaper than all their papers.
    fn forms(&self) -> Vec<(u32, Form)>;

    /// The papers of the open battles for whose numbers `wanted` is true.
    fn table(&self, wanted: &dyn Fn(u32) -> bool) -> Vec<Tabled>;

    /// Checks one answer without waiting for the others. The game must be dropped afterwards.
    fn try_settlement(
        &mut self,
        index: usize,
        answer: &Settled,
        dice: &RealDice,
    ) -> Result<(), Fault>;

    /// Settles every open battle, one answer each, and plays on.
    fn settle(&mut self, answers: Vec<Settled>, dice: &RealDice) -> Result<(), Fault>;

    /// Ends the turn and delivers its news. `next_dice` are the following turn's.
    fn finish(&mut self, rulings: &Rulings, next_dice: &RealDice) -> Result<(), Fault>;

    fn dispatch(&self, commander: CommanderId) -> Box<dyn Paper + '_>;

    /// The whole truth, for the referee.
    fn report(&self) -> Box<dyn Paper + '_>;

    fn measures(&self) -> Vec<(&'static str, f64)>;

    /// The setting, which never changes, as one line of JSON.
    fn save_setting(&self) -> serde_json::Result<String>;

    /// Everything else but the seed, as lines of JSON with the head first.
    fn save(&self) -> serde_json::Result<Vec<String>>;
}

/// Which of the referee's files stopped the turn, and why.
#[derive(Debug)]
pub enum Fault {
    Rulings(Problems),
    Dice(Problems),
    NextDice(Problems),
    /// The forms with these numbers.
    Forms(Vec<(u32, Problems)>),
}
