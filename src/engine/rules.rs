//! What the two halves of a rule system have in common.

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Roster, Umpire};
use crate::input::{KeyPath, Problems};
use crate::orders::Order;

/// Anything kept in a snapshot, as JSON. Its shape is part of the saved format.
pub trait Saved: Serialize + DeserializeOwned + Send + Sync {}

impl<T: Serialize + DeserializeOwned + Send + Sync> Saved for T {}

/// For `skip_serializing_if`: a snapshot leaves out what is as it would be anyway.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// One force's order in a system's own terms.
pub type Orders<R> = Order<<R as Rules>::Action, <R as Rules>::Condition>;

/// A rule system. The type that implements this implements [`Staff`](super::Staff) too.
pub trait Rules: Sized + 'static {
    /// The scenario's `system:`, and the name of its templates, sample orders and bundled scenario.
    const NAME: &'static str;
    /// What one set of orders covers, capitalised: "Day".
    const TURN: &'static str;
    /// The system's part of a blank `rulings.yaml`: every key, commented out, with an example.
    const RULINGS_FORM: &'static str;
    /// The system's part of a blank `dice.yaml`: the names of its rolls, commented out.
    const DICE_FORM: &'static str;
    /// The mappings in which a scenario names its forces, so that too many are refused unparsed.
    const FORCES: &'static [KeyPath] = &[];

    /// The scenario file as written, without the keys that every system shares.
    type Scenario: DeserializeOwned + JsonSchema;
    /// What every commander may know and never changes: the map and the tables.
    type Setting: Saved;
    /// One dated fact, cut down to what was perceived. It holds values, not references.
    type Notice: Saved;
    /// All that one commander has been told.
    type Knowledge: Saved + Default;
    /// What one commander may know of a battle before it is fought.
    type Briefing;
    type Action: Clone + Send + Sync;
    type Condition: Clone + Send + Sync;
    type Umpire: Umpire<Self>;

    /// Validates a scenario once, into types that are trusted afterwards.
    fn set_up(scenario: Self::Scenario) -> Result<SetUp<Self>, Problems>;
}

pub struct SetUp<R: Rules> {
    pub setting: R::Setting,
    pub roster: Roster,
    pub umpire: R::Umpire,
    /// What is legal but probably not meant, such as a place that nobody can reach.
    pub warnings: Problems,
}
