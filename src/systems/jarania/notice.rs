//! What the umpire can tell a commander.

use serde::{Deserialize, Serialize};

use super::army::{Column, Forming};
use super::briefing::Band;
use super::country::Country;
use super::india::StandingOrders;
use super::map::Place;
use super::order::Plan;

#[derive(Serialize, Deserialize)]
pub enum Notice {
    Country(Country),
    /// For the British side.
    Depot {
        points: [u32; 3],
        standing: StandingOrders,
    },
    /// One commander's return of his own troops.
    Muster {
        columns: Vec<Column>,
        forming: Vec<Forming>,
    },
    /// For the native player: the British, who can hide nothing but their intentions.
    Watched(Vec<Column>),
    /// For the native player: his own forces.
    Gathered(Vec<Gathering>),
    News(News),
    Rolled(Rolled),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Gathering {
    pub name: String,
    pub at: Place,
    pub bands: Vec<Band>,
    pub order: Plan,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct News {
    pub topic: Topic,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Topic {
    /// Risings, rebel marches and the fate of towns.
    Unrest,
    Fight(Place),
    Event,
    Army,
    Breach,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rolled {
    pub name: String,
    pub result: u32,
}
