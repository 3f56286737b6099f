//! The only road from the umpire to a commander.

use serde::{Deserialize, Serialize};

use super::{CommanderId, Pooling, Roster};

/// The notices of the turn in hand. They are delivered when it ends.
#[derive(Serialize, Deserialize)]
pub struct Post<N>(Vec<(Audience, N)>);

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Audience {
    Reported(CommanderId),
    Alone(CommanderId),
    SideOf(CommanderId),
    Everyone,
}

impl<N> Default for Post<N> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<N> Post<N> {
    /// What his own forces report. Under `knowledge: side` his whole side learns it.
    pub fn tell(&mut self, commander: CommanderId, notice: N) {
        self.0.push((Audience::Reported(commander), notice));
    }

    /// What is addressed to him, and is never pooled.
    pub fn confide(&mut self, commander: CommanderId, notice: N) {
        self.0.push((Audience::Alone(commander), notice));
    }

    /// What he and every commander of his side learn, whatever the scenario's `knowledge`.
    pub fn tell_side_of(&mut self, commander: CommanderId, notice: N) {
        self.0.push((Audience::SideOf(commander), notice));
    }

    pub fn tell_everyone(&mut self, notice: N) {
        self.0.push((Audience::Everyone, notice));
    }

    /// Each commander's notices, in the roster's order.
    pub(super) fn sorted(&self, roster: &Roster, pooling: Pooling) -> Vec<Vec<&N>> {
        let mut bundles = vec![Vec::new(); roster.len()];
        for (audience, notice) in &self.0 {
            let mut deliver = |to: CommanderId| bundles[to.index()].push(notice);
            match (*audience, pooling) {
                (Audience::Alone(to), _) | (Audience::Reported(to), Pooling::Commander) => {
                    deliver(to)
                }
                (Audience::SideOf(to) | Audience::Reported(to), _) => {
                    roster.on_side(&roster[to].side).for_each(deliver)
                }
                (Audience::Everyone, _) => roster.ids().for_each(deliver),
            }
        }
        bundles
    }
}
