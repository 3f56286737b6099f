//! The half of a rule system that knows only what one commander knows.

use serde::Serialize;

use super::{CommanderId, Orders, Roster, Rules, Sheet, Whim};
use crate::chart::Chart;
use crate::orders::{ForceOrder, Language, Objection};

pub trait Staff: Rules {
    /// The system's part of a dispatch. Its keys sit beside the common ones: `campaign`,
    /// `system`, `turn`, `title`, `commander`, `side`, `verdict`, `verdict_in_prose`, `prose`, `intelligence`,
    /// `messages`, `not_obeyed`, `next`, `form` and `fingerprints`.
    type Dispatch: Serialize + Send + Sync;

    /// Takes in a whole turn's notices, in the order they were posted, and puts away the last
    /// turn's news. Under `knowledge: side` they include those told to his fellow commanders.
    fn learn<'n>(
        knowledge: &mut Self::Knowledge,
        setting: &Self::Setting,
        commander: CommanderId,
        turn: u32,
        notices: impl Iterator<Item = &'n Self::Notice>,
    );

    /// A commander with nothing to order is not waited for.
    fn has_forces(desk: &Desk<Self>) -> bool;

    fn language<'a>(
        desk: &Desk<'a, Self>,
    ) -> impl Language<Action = Self::Action, Condition = Self::Condition> + 'a;

    /// Objects to an order that he can see is impossible. This runs for every order of every turn.
    fn check(desk: &Desk<Self>, force: &str, order: &Orders<Self>) -> Result<(), Objection>;

    /// Says what each of his forces will do, given all the orders accepted for the coming turn.
    fn read_back(desk: &Desk<Self>, orders: &[ForceOrder<Orders<Self>>]) -> ReadBack;

    fn dispatch(desk: &Desk<Self>) -> Self::Dispatch;

    fn order_form(desk: &Desk<Self>) -> OrderForm;

    fn chart(setting: &Self::Setting, dispatch: &Self::Dispatch) -> Chart;

    /// His own sheet for a battle.
    fn sheet(desk: &Desk<Self>, briefing: &Self::Briefing) -> Sheet;

    /// Sensible orders for the coming turn, as a player would type them.
    fn propose(desk: &Desk<Self>, whim: &mut Whim) -> String;
}

/// Everything that a commander's staff may consult.
///
/// ```
/// use galloper::engine::{Desk, Rules};
///
/// fn consult<'a, R: Rules>(desk: &Desk<'a, R>) -> &'a R::Knowledge {
///     desk.knowledge
/// }
/// ```
///
/// The world is not on it:
///
/// ```compile_fail,E0609
/// use galloper::engine::{Desk, Rules};
///
/// fn peek<'a, R: Rules>(desk: &Desk<'a, R>) -> &'a R::Umpire {
///     desk.umpire
/// }
/// ```
pub struct Desk<'a, R: Rules> {
    pub setting: &'a R::Setting,
    pub roster: &'a Roster,
    pub commander: CommanderId,
    pub knowledge: &'a R::Knowledge,
    /// The last turn finished: the one that his dispatch tells of. Orders are for the next.
    pub turn: u32,
    pub is_over: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct ReadBack {
    pub forces: Vec<Intent>,
    pub warnings: Vec<String>,
}

/// What one force will do, in whole sentences, with its route and expected arrival.
#[derive(Clone, Debug, Serialize)]
pub struct Intent {
    pub force: String,
    pub will: String,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct OrderForm {
    /// The headings to fill in, without their colons.
    pub headings: Vec<String>,
    /// A few lines on what can be ordered. None starts with a heading, lest it be pasted and obeyed.
    pub help: Vec<String>,
}
