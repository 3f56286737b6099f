//! A set-up sheet, whether the referee's or a player's.

use itertools::Itertools;

use super::MOVES;
use super::detachment::Arm;
use super::log::Look;
use super::notice::{Arrival, tabletop_turns};
use super::picture::{self, Sketch};
use super::setting::{Setting, Side, distance};
use super::terrain::Terrain;
use crate::board::{Cell, Legend, Topology, Window};
use crate::chart::{Allegiance, Approach, Counter, Ground};
use crate::engine::{Section, Sheet};
use crate::prose::{capitalised, count, list};

/// The squares round the forces that go on the table.
const MARGIN: u16 = 2;

pub struct Layout<'a> {
    setting: &'a Setting,
    day: u32,
    began: u8,
    at: Cell,
    counters: Vec<Counter>,
    approaches: Vec<Approach>,
    /// Each square with forces on it, and their names.
    marks: Vec<(Cell, Vec<String>)>,
}

/// "Day 1, turn 4"
pub fn time(day: u32, r#move: u8) -> String {
    format!("Day {day}, turn {move}")
}

impl<'a> Layout<'a> {
    pub fn new(setting: &'a Setting, day: u32, began: u8, at: Cell) -> Self {
        Self {
            setting,
            day,
            began,
            at,
            counters: Vec::new(),
            approaches: Vec::new(),
            marks: Vec::new(),
        }
    }

    /// Puts a force on the table, and says where it stands or comes on.
    pub fn place(&mut self, arrival: &Arrival, label: &str, allegiance: Allegiance) -> String {
        let Arrival {
            detachment,
            at,
            from,
            turn,
        } = arrival;
        let (place, way) = (
            self.setting.describe(*at),
            from.map(|from| Topology::Eight.bearing(*at, from)),
        );
        let from = way
            .map(|(_, name)| format!(" from the {name}"))
            .unwrap_or_default();
        self.mark(*at, label);
        let side = way
            .map(|(compass, _)| compass)
            .or((*turn > 1).then(|| Topology::Eight.bearing(self.at, *at).0));
        self.approaches.extend(side.map(|from| Approach {
            at: (*at).into(),
            from,
            allegiance,
            label: if *turn > 1 {
                format!("{label}, turn {turn}")
            } else {
                String::new()
            },
        }));
        let stands = if *turn > 1 {
            format!("comes up on tabletop turn {turn}, if the fight lasts, at")
        } else {
            self.counters.push(Counter {
                strength: count(detachment.men(), "man", "men"),
                wagons: detachment.wagons,
                ..Counter::new(label, allegiance, picture::symbol(detachment.look()), *at)
            });
            if way.is_some() {
                "has marched up to"
            } else {
                "stands at"
            }
            .to_owned()
        };
        let wagons = match detachment.wagons {
            0 => String::new(),
            wagons => format!(", with {}", count(wagons, "wagon", "wagons")),
        };
        let rides = detachment
            .units
            .iter()
            .any(|unit| unit.arm == Arm::Dragoons);
        let note = if rides {
            " Dragoons fight on foot."
        } else {
            ""
        };
        format!(
            "{label} {stands} {place}{from}{wagons}: {}.{note}",
            detachment.roll_call()
        )
    }

    pub fn place_enemy(&mut self, at: Cell, look: Look) -> String {
        self.counters.push(picture::enemy(at, look));
        self.mark(at, &format!("enemy {}", list(look.arms().map(Arm::name))));
        format!(
            "{} at {}.",
            capitalised(&look.to_string()),
            self.setting.describe(at)
        )
    }

    fn mark(&mut self, at: Cell, label: &str) {
        match self.marks.iter_mut().find(|mark| mark.0 == at) {
            Some((_, labels)) => labels.push(label.to_owned()),
            None => self.marks.push((at, vec![label.to_owned()])),
        }
    }

    pub fn sheet(self, forces: Vec<Section>) -> Sheet {
        let setting = self.setting;
        let window = setting
            .board
            .cut_out(&self.marks.iter().map(|mark| mark.0).collect_vec(), MARGIN);
        let title = match setting.places.nearest(Topology::Eight, self.at) {
            Some((name, at)) if distance(at, self.at) <= 1 => format!("Battle at {name}"),
            Some((name, _)) => format!("Battle at {}, near {name}", self.at),
            None => format!("Battle at {}", self.at),
        };
        let time = time(self.day, self.began);
        let numbered = self
            .marks
            .iter()
            .zip(1..)
            .map(|(mark, number)| (mark, char::from_digit(number, 10).unwrap_or('@')));
        let key = numbered
            .clone()
            .map(|((_, labels), digit)| format!("{digit} {}", list(labels.iter().dedup())));
        let sketch = Sketch::bare(
            setting,
            window,
            numbered.map(|(mark, digit)| (mark.0, digit)),
            key,
        );
        let ground = Section {
            sketch: sketch
                .lines
                .into_iter()
                .chain([String::new()])
                .chain(sketch.key)
                .collect(),
            ..Section::new("The ground")
        }
        .paragraph(format!(
            "The ground shown runs from {} to {}, with north at the top.",
            window.first, window.last
        ))
        .items(features(setting, window));
        let dark = tabletop_turns(self.began, MOVES);
        let light = Section::new("Daylight")
            .paragraph(format!("There are {dark} tabletop turns until dark."));
        let mut chart = picture::chart(setting, &title, &time, window, Side::Looter, &[]);
        if let Ground::Grid(grid) = &mut chart.ground {
            grid.entries.clear();
        }
        (chart.counters, chart.approaches, chart.moves) = (self.counters, self.approaches, 0);
        Sheet {
            title,
            time,
            sections: forces.into_iter().chain([light, ground]).collect(),
            chart: Some(chart),
        }
    }
}

/// "Trees: B5, B6."
fn features(setting: &Setting, window: Window) -> Vec<String> {
    let line = |name: &str, squares: Vec<Cell>, note: &str| {
        let named = squares
            .iter()
            .map(|&cell| setting.places.describe(cell))
            .join(", ");
        (!squares.is_empty()).then(|| format!("{}: {named}.{note}", capitalised(name)))
    };
    let kinds = Terrain::KINDS
        .iter()
        .skip(1)
        .filter_map(|&(kind, _, name, _)| {
            let note = if kind == Terrain::Swamp {
                " Troops can pass through it on the table."
            } else {
                ""
            };
            line(
                name,
                window
                    .cells()
                    .filter(|&cell| setting.board.at(cell) == kind)
                    .collect(),
                note,
            )
        });
    kinds
        .chain(line(
            "road",
            window
                .cells()
                .filter(|&cell| setting.board.is_road(cell))
                .collect(),
            "",
        ))
        .collect()
}
