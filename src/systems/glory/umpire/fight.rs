//! An open battle, and the papers that hand it to the table.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::settle::Fate;
use super::tribe::Band;
use super::{Frontier, Turn};
use crate::engine::{Battle, Field, Form, Roster};
use crate::prose::{count, list};
use crate::systems::glory::action::Kind;
use crate::systems::glory::duty::Post;
use crate::systems::glory::headcount;
use crate::systems::glory::men::{Corps, Man, ManId, Rank, titles};
use crate::systems::glory::mission::Mission;
use crate::systems::glory::setting::{SectorId, Setting, Side, TribeId};
use crate::systems::glory::sheet::{Briefing, Party, Role};

#[derive(Clone, Serialize, Deserialize)]
pub struct Fight {
    pub kind: Kind,
    pub sector: SectorId,
    pub code: String,
    /// The garrison or a raiding tribe, then the tribe that it meets.
    pub sides: [Side; 2],
    pub forces: Vec<Force>,
    pub wagons: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Force {
    pub name: String,
    pub side: Side,
    pub role: Role,
    pub band: Band,
}

impl Force {
    fn of_the_garrison(name: String, men: Vec<ManId>, role: Role) -> Self {
        Self {
            name,
            side: Side::Garrison,
            role,
            band: Band::of(men),
        }
    }

    pub fn column(men: Vec<ManId>) -> Self {
        Self::of_the_garrison("Mission".to_owned(), men, Role::Marches)
    }

    pub fn patrol(sector: SectorId, men: Vec<ManId>, role: Role) -> Self {
        Self::of_the_garrison(format!("Patrol {}", sector + 1), men, role)
    }

    pub fn fort(men: Vec<ManId>) -> Self {
        Self::of_the_garrison("Fort".to_owned(), men, Role::Holds)
    }

    pub fn warband(tribe: TribeId, band: Band, role: Role, setting: &Setting) -> Self {
        Self {
            name: setting.warband(tribe).to_owned(),
            side: Side::Tribe(tribe),
            role,
            band,
        }
    }
}

impl Fight {
    pub fn new(
        kind: Kind,
        sector: SectorId,
        mut forces: Vec<Force>,
        natives: Force,
        turn: &Turn,
    ) -> Self {
        let sides = [
            forces.first().map_or(Side::Garrison, |force| force.side),
            natives.side,
        ];
        let (week, setting) = (turn.number, turn.setting);
        let code = match kind {
            Kind::Feud => format!("W{week}/{}", setting.side_name(sides[0])),
            _ if !kind.is_at_the_fort() => format!("W{week}/S{}", sector + 1),
            _ if setting.has_rival_tribes() => format!("W{week}/Fort/{}", natives.name),
            _ => format!("W{week}/Fort"),
        };
        forces.retain(|force| force.band.size() > 0);
        forces.push(natives);
        let wagons = kind
            .mission()
            .map_or(0, |mission| mission.wagons(&setting.tables.numbers));
        Self {
            kind,
            sector,
            code,
            sides,
            forces,
            wagons,
        }
    }

    pub fn forces_of(&self, side: Side) -> impl Iterator<Item = &Force> {
        self.forces.iter().filter(move |force| force.side == side)
    }

    pub fn strength(&self, side: Side) -> u32 {
        self.forces_of(side).map(|force| force.band.size()).sum()
    }

    pub fn enemy_of(&self, side: Side) -> Side {
        self.sides[usize::from(side == self.sides[0])]
    }

    pub fn is_special_escort(&self) -> bool {
        self.kind == Kind::Mission(Mission::SpecialEscort)
    }
}

impl Frontier {
    pub(super) fn men_of<'a>(&'a self, force: &'a Force) -> impl Iterator<Item = &'a Man> + Clone {
        force
            .band
            .named
            .iter()
            .map(|&id| &self.roster(force.side)[id])
    }

    /// The gun is with its gunners. If any have marched out, it has gone with them.
    pub(super) fn has_gun(&self, force: &Force) -> bool {
        let is_gunner = |man: &Man| man.corps == Corps::Artillery;
        let is_afield = self
            .week
            .duties
            .at(Post::Mission)
            .iter()
            .any(|&id| is_gunner(&self.men[id]));
        self.men_of(force).any(is_gunner) && is_afield == (force.role == Role::Marches)
    }

    pub(super) fn hand_over(
        &self,
        fight: &Fight,
        setting: &Setting,
        roster: &Roster,
    ) -> Battle<Briefing> {
        let readers = fight.sides.iter().flat_map(|&side| {
            roster
                .on_side(setting.side_name(side))
                .filter(|commander| fight.kind.involves(&self.commands[commander.index()]))
                .map(move |commander| (commander, side))
        });
        Battle {
            form: self.form(fight, setting),
            sheet: self.briefing(fight, None).sheet(setting),
            briefings: readers
                .map(|(commander, side)| (commander, self.briefing(fight, Some(side))))
                .collect(),
        }
    }

    /// For one side, or for the referee.
    fn briefing(&self, fight: &Fight, reader: Option<Side>) -> Briefing {
        let knows = |side| reader.is_none_or(|reader| reader == side);
        let (outlook, is_garrisons) = (
            &self.week.outlook,
            fight.sides[0] == Side::Garrison && knows(Side::Garrison),
        );
        let parties = fight.forces.iter().map(|force| Party {
            name: force.name.clone(),
            side: force.side,
            role: force.role,
            men: force.band.size(),
            has_gun: self.has_gun(force),
            roll: if knows(force.side) {
                self.nominal_roll(force)
            } else {
                self.leaders_seen(force)
            },
        });
        Briefing {
            kind: fight.kind,
            week: self.week.number,
            sector: fight.sector,
            sky: outlook.sky,
            viewpoint: reader.unwrap_or(fight.sides[0]),
            is_for_referee: reader.is_none(),
            parties: parties.collect(),
            wagons: fight.wagons,
            survivors: outlook.survivors,
            cargo: outlook.cargo.filter(|_| fight.wagons > 0 && is_garrisons),
            is_on_foot: outlook.is_on_foot && is_garrisons,
        }
    }

    fn nominal_roll(&self, force: &Force) -> Vec<String> {
        let ranks = self.men_of(force).sorted_by_key(|man| {
            (
                man.corps,
                std::cmp::Reverse(man.rank),
                man.experience as u8,
                man.status,
            )
        });
        let groups =
            ranks.chunk_by(|man| (man.corps, man.rank_name(), man.experience, man.is_fit()));
        let lines = groups
            .into_iter()
            .map(|((corps, rank, experience, is_fit), men)| {
                let arm = match (corps, rank) {
                    (Corps::Artillery, "Private") => ", gunner",
                    (Corps::Quartermaster, "Private") => ", stores",
                    _ => "",
                };
                let experience = experience.name();
                format!(
                    "{rank} ({experience}{arm}{}): {}",
                    if is_fit { "" } else { ", lightly hurt" },
                    list(men.map(|man| &man.name))
                )
            });
        let warriors =
            (force.band.warriors > 0).then(|| count(force.band.warriors, "warrior", "warriors"));
        lines.chain(warriors).collect()
    }

    /// Officers and NCOs, or a tribe's leaders, can be picked out across the table.
    fn leaders_seen(&self, force: &Force) -> Vec<String> {
        let (chief, others): (Vec<&Man>, Vec<&Man>) = self
            .men_of(force)
            .filter(|man| man.rank > Rank::Private)
            .partition(|man| man.rank == Rank::Chief);
        let seen = [("Chief", chief), ("Leaders", others)]
            .into_iter()
            .filter(|(_, men)| !men.is_empty());
        seen.map(|(what, men)| format!("{what}: {}", list(titles(men))))
            .collect()
    }

    fn form(&self, fight: &Fight, setting: &Setting) -> Form {
        let losses = fight.forces.iter().map(|force| {
            let fates = Fate::ALL.map(|fate| Field::number(fate.status().words(), 0));
            Field::group(&force.name, fates).comment(headcount(force.band.size() as usize))
        });
        let named = fight.forces.iter().flat_map(|force| {
            titles(self.men_of(force))
                .into_iter()
                .map(|title| Field::blank(title).comment(&force.name))
        });
        let warbands = fight
            .forces
            .iter()
            .filter(|force| force.band.warriors > 0)
            .map(|force| Field::number(&force.name, 0));
        let mut fields = vec![Field::group("losses", losses).comment(
            "Counts are enough, and a plain number means killed. They fall on warriors and \
             privates first, except for the men whom you name under `fates`.",
        )];
        if fight.wagons > 0 {
            fields.push(
                Field::group("wagons", [Field::blank("captured"), Field::blank("safe")]).comment(
                    format!(
                        "Of {}. Left blank, the natives take them all if they hold the field \
                         or wipe out the escort, and otherwise those not captured are safe.",
                        fight.wagons
                    ),
                ),
            );
        }
        if fight.is_special_escort() {
            fields.push(Field::blank("stopped").comment(
                "True if the convoy failed to leave the board. Left blank, it did if no wagon \
                 is safe.",
            ));
        }
        fields.extend([
            Field::list("citations", &[])
                .comment("Named men of either side who distinguished themselves."),
            Field::group("warriors cited", warbands)
                .comment("Warriors who did, and may become followers."),
            Field::group("fates", named).comment(
                "Optional: killed, seriously wounded, lightly wounded or missing (K, HS, HW \
                 or M). A count above includes the men named here, or may be left at 0.",
            ),
        ]);
        Form {
            place: if fight.kind.is_at_the_fort() {
                setting.fort.clone()
            } else {
                setting.place(fight.sector)
            },
            time: format!("Week {}", self.week.number),
            forces: fight
                .forces
                .iter()
                .map(|force| force.name.clone())
                .collect(),
            sides: fight
                .sides
                .iter()
                .map(|&side| setting.side_name(side).to_owned())
                .collect(),
            fields,
        }
    }
}
