//! The page for setting up a battle on the table.

use super::diary::men;
use super::drawing::{self, Sketch};
use super::notice::Seen;
use super::setting::Setting;
use super::troops::{Force, Kind, Side};
use crate::board::{self, Cell, Legend};
use crate::chart::{self, Allegiance, Chart, Counter, Mark, MarkKind};
use crate::engine::{Section, Sheet};
use crate::prose::capitalised;

/// The ground shown round the field.
const MARGIN: u16 = 2;

/// What one reader may know of a battle.
pub struct Briefing {
    pub day: u32,
    pub at: Cell,
    pub attacker: Side,
    /// `None` is the referee.
    pub reader: Option<Side>,
    pub known: Vec<Force>,
    pub enemy: Vec<(Cell, Seen)>,
}

impl Briefing {
    pub fn sheet(&self, setting: &Setting) -> Sheet {
        let mut sections = vec![self.ground(setting)];
        for side in [self.attacker, self.attacker.enemy()] {
            let role = if side == self.attacker {
                "attack"
            } else {
                "defence"
            };
            let mut section = Section::new(format!("The {side} {role}"));
            for force in self.known.iter().filter(|force| force.side == side) {
                let station = self.station(force.at, setting);
                section.paragraphs.push(format!(
                    "{}, {}, {station}.",
                    force.name,
                    men(force.men())
                ));
                section
                    .items
                    .extend(force.brigades.iter().map(|brigade| match force.kind {
                        Kind::Militia => format!("Militia, who fight as {}", brigade.words()),
                        _ => format!("{} ({}): {}", brigade.name, force.name, brigade.words()),
                    }));
            }
            if self.reader == Some(side.enemy()) {
                section
                    .paragraphs
                    .extend(self.enemy.iter().map(|(at, seen)| {
                        format!(
                            "{}, {}.",
                            capitalised(&seen.words(side)),
                            self.station(*at, setting)
                        )
                    }));
            }
            sections.push(section);
        }
        sections.push(Section::new("What is at stake").paragraph(
            "The side that holds the field has the cell, and in a draw nobody moves. Beaten troops \
             retreat one cell, shaken. A beaten garrison gives up its depot, and beaten militia \
             become guerrillas. Losses are never replaced.",
        ));
        Sheet {
            title: format!("Battle at {}", setting.name(self.at)),
            time: format!("Day {}", self.day),
            sections,
            chart: Some(self.chart(setting)),
        }
    }

    fn ground(&self, setting: &Setting) -> Section {
        let board = &setting.board;
        let ground = |cell| {
            let road = if board.is_road(cell) {
                ", with a road"
            } else {
                ""
            };
            format!("{}{road}", board.at(cell).name())
        };
        let around = board
            .neighbours(self.at)
            .map(|cell| format!("To the {}: {}.", self.bearing(cell, setting), ground(cell)));
        let known = self
            .known
            .iter()
            .map(|force| (force.at, drawing::initial(force.side, force.kind)));
        let foe = self.reader.map_or(self.attacker, Side::enemy);
        let marks = known.chain(self.enemy.iter().map(|(at, seen)| (*at, seen.initial(foe))));
        let Sketch { sketch, key } =
            Sketch::new(setting, board.cut_out(&[self.at], MARGIN), marks.collect());
        let field = format!(
            "The field is {}: {}.",
            setting.describe(self.at),
            ground(self.at)
        );
        Section {
            sketch: sketch
                .into_iter()
                .chain([String::new()])
                .chain(board::wrap_key(key))
                .collect(),
            ..Section::new("The ground").paragraph(field).items(around)
        }
    }

    fn station(&self, at: Cell, setting: &Setting) -> String {
        match at == self.at {
            true => "on the field at the start".to_owned(),
            false => format!("coming on from the {}", self.bearing(at, setting)),
        }
    }

    fn bearing(&self, cell: Cell, setting: &Setting) -> &'static str {
        setting.board.topology().bearing(self.at, cell).1
    }

    fn chart(&self, setting: &Setting) -> Chart {
        let window = setting.board.cut_out(&[self.at], MARGIN);
        let mut chart = drawing::sheet(setting, window, self.day, &setting.name(self.at));
        chart.subtitle = format!("Day {}", self.day);
        chart.counters.extend(self.known.iter().map(|force| {
            let is_own = force.side == self.reader.unwrap_or(Side::French);
            let arm = match force.kind {
                Kind::Militia => chart::Arm::Militia,
                _ => drawing::symbol(force.brigades.iter().map(|brigade| brigade.arm)),
            };
            let allegiance = if is_own {
                Allegiance::Own
            } else {
                Allegiance::Enemy
            };
            Counter {
                strength: men(force.men()),
                ..Counter::new(&force.name, allegiance, arm, force.at)
            }
        }));
        chart
            .counters
            .extend(self.enemy.iter().map(|(at, seen)| seen.counter(*at)));
        chart.marks.push(Mark::new(MarkKind::Battle, self.at, ""));
        if self.reader.is_none() {
            chart.sides = drawing::sides();
        }
        chart
    }
}
