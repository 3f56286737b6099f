//! A battle's set-up sheet. The referee's and each player's differ only in their briefing.

use super::action::Kind;
use super::calendar::Sky;
use super::mission::{Cargo, Mission};
use super::setting::{MapSheet, SectorId, Setting, Side};
use crate::chart::{
    self, Allegiance, Approach, Arm, Chart, Compass, Counter, Joined, Sheets, Spot,
};
use crate::engine::{Section, Sheet};
use crate::prose::{capitalised, list};

/// What one reader may know of a battle.
pub struct Briefing {
    pub kind: Kind,
    pub week: u32,
    pub sector: SectorId,
    pub sky: Sky,
    /// The side whose counters are drawn as his own.
    pub viewpoint: Side,
    pub is_for_referee: bool,
    pub parties: Vec<Party>,
    pub wagons: u32,
    pub survivors: u32,
    pub cargo: Option<Cargo>,
    pub is_on_foot: bool,
}

pub struct Party {
    pub name: String,
    pub side: Side,
    pub role: Role,
    pub men: u32,
    pub has_gun: bool,
    /// Lines naming its men: all of them, or only those whom an enemy could pick out.
    pub roll: Vec<String>,
}

/// How a force starts the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Role {
    /// Comes on at the west end.
    Marches,
    /// Stands on the eastmost sheet.
    Holds,
    /// Comes on along the flanks.
    Waylays,
}

impl Briefing {
    /// The sector's maps, west to east, as the mission needs them.
    fn board(&self, setting: &Setting) -> (Vec<MapSheet>, Joined) {
        let mut maps = setting.sectors[self.sector].maps.clone();
        let mut end_with = |wanted: &[MapSheet]| {
            let found = maps.iter().position(|map| wanted.contains(map));
            let goal = found.map_or(MapSheet::Village, |at| maps[at]);
            maps.remove(found.unwrap_or(maps.len() - 1));
            maps.push(goal);
        };
        let joined = match self.kind {
            Kind::Mission(Mission::Assault | Mission::Pursuit) | Kind::Feud => {
                end_with(&[MapSheet::Village]);
                Joined::LongSides
            }
            Kind::Mission(Mission::Raid) => {
                end_with(&[
                    MapSheet::Village,
                    MapSheet::River,
                    MapSheet::Creek,
                    MapSheet::Ford,
                ]);
                Joined::LongSides
            }
            Kind::Mission(Mission::Escort | Mission::SpecialEscort) => {
                maps.truncate(2);
                Joined::ShortSides
            }
            Kind::Mission(_) | Kind::Patrol => Joined::ShortSides,
            Kind::Sortie => {
                maps = vec![MapSheet::Fort, maps[0]];
                Joined::LongSides
            }
            Kind::Fort | Kind::LastBattle => {
                maps = vec![maps[0], MapSheet::Fort];
                Joined::LongSides
            }
        };
        (maps, joined)
    }

    fn situation(&self) -> String {
        let wagons = self.wagons;
        match self.kind {
            Kind::Mission(Mission::Assault) => {
                "The garrison has found the tribe's main base, and the whole tribe defends \
                 it."
                .into()
            }
            Kind::Mission(Mission::Raid) => "A detachment falls on a hostile camp.".into(),
            Kind::Mission(Mission::Pursuit) => {
                "A detachment has caught up with raiders in a village.".into()
            }
            Kind::Mission(Mission::Trap) => {
                "A strengthened patrol lies in wait. The natives must cross the board from \
                 west to east, as a patrol would."
                    .into()
            }
            Kind::Mission(Mission::Escort) => format!(
                "A convoy of {wagons} wagons comes on with its escort, and must leave by the \
                 east end."
            ),
            Kind::Mission(Mission::SpecialEscort) => format!(
                "A convoy of {wagons} wagons, which may be railway cars or barges, comes on \
                 with its escort. Logs block its way. It must leave by the east end, or the \
                 natives earn a bonus."
            ),
            Kind::Mission(Mission::Ambush) => {
                "A patrol is pinned down at one end of the board, and any relief comes on at \
                 the other."
                    .into()
            }
            Kind::Mission(Mission::Rescue) => format!(
                "{wagons} wagons and {} lightly wounded survivors are cut off at the east \
                 end. The survivors are on no roster, and are worth no points.",
                self.survivors
            ),
            Kind::Patrol => {
                "A patrol is waylaid, and must cross the board from west to east.".into()
            }
            Kind::Fort => "The natives storm the fort. If they hold the field, the campaign \
                           is theirs."
                .into(),
            Kind::Sortie => "The garrison sallies out. If it holds the field, the siege is \
                             raised."
                .into(),
            Kind::LastBattle => "A relief column must reach the fort, against equal numbers. \
                                 If the natives hold the field, the fort falls."
                .into(),
            Kind::Feud => "One tribe falls on another's village.".into(),
        }
    }

    pub fn sheet(&self, setting: &Setting) -> Sheet {
        let (maps, joined) = self.board(setting);
        let names: Vec<&str> = maps.iter().map(|map| map.name_and_terrain().0).collect();
        let sides = if joined == Joined::ShortSides {
            "short"
        } else {
            "long"
        };
        let mut situation = Section::new("Situation")
            .paragraph(self.situation())
            .paragraph(self.sky.sentence());
        situation.paragraphs.extend(self.cargo.map(|cargo| {
            format!(
                "The wagons carry {}. The natives learn this only by taking one.",
                cargo.words()
            )
        }));
        situation.paragraphs.extend(
            self.is_on_foot
                .then(|| "The garrison has no animals this month: nobody is mounted.".to_owned()),
        );
        let ground = Section {
            sketch: vec![format!("W [{}] E", names.join("]["))],
            ..Section::new("Ground").paragraph(format!(
                "Lay {} map sheets, joined by their {sides} sides. From west to east: {}.",
                maps.len(),
                list(&names)
            ))
        };
        let forces = self.parties.iter().map(|party| {
            let start = match party.role {
                Role::Marches => "They come on at the west end.",
                Role::Holds => "They set up first, on the eastmost sheet.",
                Role::Waylays => "They set up in cover along the north and south edges.",
            };
            let gun = if party.has_gun { ", with the gun" } else { "" };
            Section::new(format!(
                "{} ({})",
                party.name,
                setting.side_name(party.side)
            ))
            .paragraph(format!(
                "{}{gun}. {start}",
                super::headcount(party.men as usize)
            ))
            .items(party.roll.iter().cloned())
        });
        let (title, time) = (
            self.kind.title(self.sector, setting),
            setting.date(self.week),
        );
        Sheet {
            chart: Some(self.chart(
                setting,
                Chart::new(&title, &time, self.sheets(&maps, joined)),
                maps.len(),
            )),
            sections: [situation, ground].into_iter().chain(forces).collect(),
            title,
            time,
        }
    }

    fn sheets(&self, maps: &[MapSheet], joined: Joined) -> Sheets {
        let sheets = maps.iter().map(|map| {
            let (name, terrain) = map.name_and_terrain();
            chart::Sheet {
                name: capitalised(name),
                terrain,
            }
        });
        Sheets {
            sheets: sheets.collect(),
            joined,
            road: self.wagons > 0,
        }
    }

    fn chart(&self, setting: &Setting, mut chart: Chart, sheets: usize) -> Chart {
        let (west, east) = (Spot::Sheet(0), Spot::Sheet(sheets - 1));
        let allegiance = |side| {
            if side == self.viewpoint {
                Allegiance::Own
            } else {
                Allegiance::Enemy
            }
        };
        let is_pinned = self.kind == Kind::Mission(Mission::Rescue)
            || self.parties.iter().any(|party| party.role == Role::Holds);
        for party in &self.parties {
            let (allegiance, label) = (
                allegiance(party.side),
                format!("{}, {}", party.name, party.men),
            );
            let arm = if party.side == Side::Garrison {
                Arm::Infantry
            } else {
                Arm::Irregular
            };
            match party.role {
                Role::Marches => chart.approaches.push(Approach {
                    at: west.clone(),
                    from: Compass::West,
                    allegiance,
                    label,
                }),
                Role::Waylays => {
                    let at = if is_pinned {
                        east.clone()
                    } else {
                        Spot::Sheet(sheets / 2)
                    };
                    chart.approaches.push(Approach {
                        at,
                        from: Compass::North,
                        allegiance,
                        label,
                    });
                }
                Role::Holds => chart.counters.push(Counter {
                    strength: super::headcount(party.men as usize),
                    ..Counter::new(&party.name, allegiance, arm, east.clone())
                }),
            }
            if self.is_for_referee && !chart.sides.iter().any(|(known, _)| *known == allegiance) {
                chart
                    .sides
                    .push((allegiance, capitalised(setting.side_name(party.side))));
            }
        }
        if self.wagons > 0 {
            chart.counters.push(Counter {
                strength: format!("{} wagons", self.wagons),
                ..Counter::new(
                    "Convoy",
                    allegiance(Side::Garrison),
                    Arm::Wagons,
                    if is_pinned { east } else { west },
                )
            });
        }
        chart
    }
}
