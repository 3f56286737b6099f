//! The sector map, as a picture and as text.

use itertools::Itertools;
use serde::Serialize;

use super::action::Action;
use super::setting::{GARRISON, SectorId, Setting};
use crate::chart::{
    Allegiance, Arm, Chart, Counter, District, Districts, Mark, MarkKind, Seat, Spot,
};
use crate::engine::Section;

const SKETCH_WIDTH: usize = 64;
const MOST_SKETCHED_ACROSS: usize = 4;

/// What a dispatch or report puts on the map. Sectors are counted from 1, as players count them.
#[derive(Default, Serialize)]
pub struct Map {
    pub caption: String,
    pub tokens: Vec<Token>,
    pub battles: Vec<usize>,
    /// Where the coming mission is bound.
    pub objective: Option<usize>,
    /// Whose map it is.
    #[serde(skip)]
    pub reader: String,
    #[serde(skip)]
    pub sides: Vec<(Allegiance, String)>,
}

#[derive(Serialize)]
pub struct Token {
    pub sector: usize,
    pub label: String,
    /// Nothing, if it is not known.
    pub men: Option<usize>,
    pub allegiance: Allegiance,
    pub arm: Arm,
}

impl Token {
    pub fn new(
        sector: SectorId,
        label: &str,
        men: usize,
        allegiance: Allegiance,
        arm: Arm,
    ) -> Self {
        Self {
            sector: sector + 1,
            label: label.to_owned(),
            men: Some(men),
            allegiance,
            arm,
        }
    }
}

/// Sectors are numbered along the rows of a square.
fn across(setting: &Setting) -> usize {
    (1..)
        .find(|across| across * across >= setting.sectors.len())
        .unwrap_or(1)
}

fn label(setting: &Setting, sector: SectorId) -> String {
    format!("{} {}", sector + 1, setting.sectors[sector].name)
}

fn districts(setting: &Setting) -> Districts {
    let (across, count) = (across(setting), setting.sectors.len());
    let districts = setting.sectors.iter().enumerate().map(|(id, sector)| {
        let tribe = setting
            .has_rival_tribes()
            .then(|| setting.tribes[sector.tribe].clone());
        District {
            name: label(setting, id),
            region: tribe.unwrap_or_default(),
            terrain: sector.maps[0].name_and_terrain().1,
            seat: (id == setting.fort_sector).then_some(Seat::Fort),
            position: sector
                .position
                .or(Some(((id % across) as f32, (id / across) as f32))),
            ..District::default()
        }
    });
    let neighbours = (0..count).flat_map(|id| [(id, id + 1), (id, id + across)]);
    let borders = neighbours.filter(|&(a, b)| b < count && (b == a + across || b % across != 0));
    Districts {
        districts: districts.collect(),
        borders: borders
            .map(|(a, b)| (label(setting, a), label(setting, b)))
            .collect(),
        inland: true,
        ..Districts::default()
    }
}

impl Map {
    /// Marks each battle, with the forces in it that were not of side `own`.
    pub fn add_battles<'a>(&mut self, actions: impl Iterator<Item = &'a Action>, own: &str) {
        for action in actions {
            self.battles.push(action.sector);
            self.tokens
                .extend(
                    action
                        .forces
                        .iter()
                        .filter(|force| force.side != own)
                        .map(|force| {
                            let (label, arm) = if force.side == GARRISON {
                                ("Soldiers", Arm::Infantry)
                            } else {
                                (force.name.as_str(), Arm::Irregular)
                            };
                            Token::new(
                                action.sector - 1,
                                label,
                                force.men as usize,
                                Allegiance::Enemy,
                                arm,
                            )
                        }),
                );
        }
    }

    pub fn chart(&self, setting: &Setting) -> Chart {
        let spot = |number: usize| Spot::District(label(setting, number - 1));
        let counters = self.tokens.iter().map(|token| Counter {
            strength: token.men.map(super::headcount).unwrap_or_default(),
            ..Counter::new(
                &token.label,
                token.allegiance,
                token.arm,
                spot(token.sector),
            )
        });
        let battles = self
            .battles
            .iter()
            .map(|&sector| Mark::new(MarkKind::Battle, spot(sector), ""));
        let objective = self
            .objective
            .map(|sector| Mark::new(MarkKind::Objective, spot(sector), "Next mission"));
        Chart {
            counters: counters.collect(),
            marks: battles.chain(objective).collect(),
            sides: self.sides.clone(),
            ..Chart::new(
                format!("{}: {}", self.reader, setting.fort),
                &self.caption,
                districts(setting),
            )
        }
    }

    /// A box for each sector, in fixed-width text.
    pub fn sketch(&self, setting: &Setting) -> Section {
        let across = across(setting).min(MOST_SKETCHED_ACROSS);
        let width = (SKETCH_WIDTH - 1) / across - 3;
        let cells: Vec<Vec<String>> = (0..setting.sectors.len())
            .map(|sector| self.cell(setting, sector))
            .collect();
        let rule = format!("+{}", format!("{}+", "-".repeat(width + 2)).repeat(across));
        let mut lines = vec![
            format!("THE SECTORS, {}", self.caption.to_uppercase()),
            rule.clone(),
        ];
        for row in cells.chunks(across) {
            for line in 0..row.iter().map(Vec::len).max().unwrap_or(0) {
                let text = |at: usize| {
                    row.get(at)
                        .and_then(|cell| cell.get(line))
                        .map_or("", String::as_str)
                };
                lines.push(format!(
                    "| {} |",
                    (0..across)
                        .map(|at| format!("{:width$.width$}", text(at)))
                        .join(" | ")
                ));
            }
            lines.push(rule.clone());
        }
        Section {
            sketch: lines,
            ..Section::default()
        }
    }

    fn cell(&self, setting: &Setting, sector: SectorId) -> Vec<String> {
        let mut lines = vec![label(setting, sector)];
        lines.extend(
            setting
                .has_rival_tribes()
                .then(|| format!("({})", setting.tribes[setting.sectors[sector].tribe])),
        );
        lines.extend(
            self.tokens
                .iter()
                .filter(|token| token.sector == sector + 1)
                .map(|token| match token.men {
                    Some(men) => format!("{} {men}", token.label),
                    None => token.label.clone(),
                }),
        );
        lines.extend(
            self.battles
                .contains(&(sector + 1))
                .then(|| "* battle".to_owned()),
        );
        lines.extend((self.objective == Some(sector + 1)).then(|| "> next mission".to_owned()));
        lines
    }
}
