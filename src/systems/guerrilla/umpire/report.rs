//! The referee's report: the whole truth about a day.

use itertools::Itertools;
use serde::Serialize;

use super::World;
use crate::board::Cell;
use crate::chart::{Allegiance, Chart};
use crate::engine::Roster;
use crate::prose::count;
use crate::systems::guerrilla::drawing::{self, Sketch};
use crate::systems::guerrilla::setting::Setting;
use crate::systems::guerrilla::troops::Side;
use crate::systems::guerrilla::view::{Army, Return, Town, news, objective};

#[derive(Serialize)]
pub struct Report {
    situation: String,
    news: Vec<String>,
    french: Army,
    allied: Army,
    /// Both armies again, in words.
    returns: Vec<Return>,
    messengers: Vec<Messenger>,
    towns: Vec<Town>,
    #[serde(flatten)]
    sketch: Sketch,
    #[serde(skip)]
    day: u32,
}

#[derive(Serialize)]
struct Messenger {
    to: String,
    track: Vec<Cell>,
    words: String,
}

impl Report {
    pub fn new(world: &World, setting: &Setting, roster: &Roster) -> Self {
        let forces = || world.forces.iter().filter(|force| !force.has_merged());
        let army = |side| {
            let forces = forces().filter(|force| force.side == side);
            let trains = world.trains.iter().filter(|train| train.side == side);
            Army::new(
                forces.sorted_by_key(|force| &force.name),
                trains,
                setting,
                roster,
            )
        };
        let french_towns = world.french_towns(setting);
        let stations = world.in_the_field().into_group_map_by(|force| force.at);
        let town = |&at: &Cell| {
            Town::held_by(
                at,
                stations.get(&at).into_iter().flatten().copied(),
                setting,
            )
        };
        let rate = setting.tables.rates.messenger;
        let messengers = world.rides.iter().map(|ride| {
            let track = ride.stretch(rate).to_vec();
            let onward = if ride.arrives(rate) {
                ""
            } else {
                ", and rides on tomorrow"
            };
            let words = format!(
                "The messenger to {} rode {}{onward}.",
                ride.corps,
                track.iter().join(" ")
            );
            Messenger {
                to: ride.corps.clone(),
                track,
                words,
            }
        });
        let marks = world
            .in_the_field()
            .sorted_by_key(|force| force.kind.holds_ground());
        let marks = marks.map(|force| (force.at, drawing::initial(force.side, force.kind)));
        let window = drawing::window(setting, marks.clone().map(|(at, _)| at));
        let (french, allied) = (army(Side::French), army(Side::Allied));
        let held = count(french_towns.len(), "town", "towns");
        Self {
            situation: format!("{} They hold {held}.", objective(setting)),
            news: news(forces(), &world.trains, setting),
            returns: french
                .returns("French")
                .into_iter()
                .chain(allied.returns("Allied"))
                .collect(),
            french,
            allied,
            messengers: messengers.collect(),
            towns: setting
                .towns()
                .iter()
                .map(town)
                .sorted_by(|a, b| a.name.cmp(&b.name))
                .collect(),
            sketch: Sketch::new(setting, window, marks.collect()),
            day: world.day,
        }
    }

    pub fn chart(&self, setting: &Setting) -> Chart {
        let mut chart = drawing::sheet(
            setting,
            setting.board.whole(),
            self.day,
            "The referee's map",
        );
        drawing::draw_army(&mut chart, &self.french, Allegiance::Own);
        drawing::draw_army(&mut chart, &self.allied, Allegiance::Enemy);
        chart.sides = drawing::sides();
        drawing::flag_french_towns(&mut chart, &self.towns, Allegiance::Own);
        chart
    }
}
