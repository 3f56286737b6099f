//! The turn loop and the traits that a rule system fills in. No I/O and no clock.
//!
//! A system has two halves. Its [`Umpire`] owns the world and reaches a player
//! only by posting him a notice. Its [`Staff`] works at a commander's [`Desk`],
//! which holds the public setting and that commander's knowledge, and offers
//! no way to the world or the dice.

mod battle;
mod dice;
mod excerpt;
mod form;
mod game;
mod head;
mod limits;
mod paper;
mod play;
mod post;
mod real_dice;
mod record;
mod roster;
mod rules;
mod rulings;
mod seed;
mod staff;
mod system;
mod table;
mod umpire;
mod written;

pub use battle::{Battle, Holds, Section, Sheet, Tabled};
pub use dice::{Dice, Roll};
pub use form::{Answer, Field, Form, check_side};
pub use head::{Head, Phase, Pooling};
pub use limits::{MAX_FORCES, MAX_MAP_SIDE, too_large_a_map, too_many_forces};
pub use paper::Paper;
pub use play::{Fault, Play};
pub use post::Post;
pub use real_dice::RealDice;
pub use record::{Letter, Record, Settled};
pub use roster::{Commander, CommanderId, Roster};
pub use rules::{Orders, Rules, Saved, SetUp, is_default};
pub use rulings::Rulings;
pub use seed::{Seed, Whim};
pub use staff::{Desk, Intent, OrderForm, ReadBack, Staff};
pub use system::{Opening, Parts, System};
pub use table::Table;
pub use umpire::{Given, Turn, Umpire};
pub use written::written_order;
