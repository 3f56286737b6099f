//! Entering a battle's result: in the rosters, the score and both sides' logs.

use itertools::Itertools;

use super::fight::{Fight, Force};
use super::hospital::Cause;
use super::{Ending, Frontier, Turn, tell};
use crate::prose::{capitalised, count, list};
use crate::systems::glory::action::{Action, Engaged, Kind};
use crate::systems::glory::headcount;
use crate::systems::glory::men::{ManId, Status, titles};
use crate::systems::glory::notice::Notice;
use crate::systems::glory::score::Deed;
use crate::systems::glory::setting::{Setting, Side};

/// What can befall a man in battle, in the order in which reports give it.
pub const FATES: [Status; 4] = [
    Status::Killed,
    Status::SeriouslyWounded,
    Status::LightlyWounded,
    Status::Missing,
];

#[derive(Default)]
pub struct Settlement {
    pub holds: Option<Side>,
    /// One for each of the battle's forces.
    pub tolls: Vec<Toll>,
    pub captured: u32,
    pub safe: u32,
    pub is_stopped: bool,
}

#[derive(Clone, Default)]
pub struct Toll {
    pub named: Vec<(ManId, Status)>,
    /// By the index of the fate.
    pub warriors: [u32; 4],
    pub cited: Vec<ManId>,
    pub warriors_cited: u32,
}

/// Where a status is counted among [`FATES`].
pub fn fate_of(status: Status) -> Option<usize> {
    match status {
        Status::Fit => None,
        Status::Killed => Some(0),
        Status::SeriouslyWounded | Status::Disabled => Some(1),
        Status::LightlyWounded | Status::Ill => Some(2),
        Status::Missing => Some(3),
    }
}

impl Toll {
    pub fn named_with(&self, fate: usize) -> impl Iterator<Item = ManId> {
        self.named
            .iter()
            .filter(move |(_, status)| fate_of(*status) == Some(fate))
            .map(|(id, _)| *id)
    }

    pub fn count(&self, fate: usize) -> u32 {
        self.named_with(fate).count() as u32 + self.warriors[fate]
    }
}

impl Frontier {
    pub(super) fn enter_result(&mut self, fight: &Fight, result: &Settlement, turn: &mut Turn) {
        let action = self.write_up(fight, result, turn.setting);
        for (force, toll) in fight.forces.iter().zip(&result.tolls) {
            self.take_toll(fight, force, toll, turn);
        }
        if let Side::Tribe(tribe) = fight.sides[1] {
            self.credit(
                Deed::WagonCaptured,
                result.captured.into(),
                Some(tribe),
                true,
                turn,
            );
            self.credit(
                Deed::WagonEscorted,
                result.safe.into(),
                Some(tribe),
                true,
                turn,
            );
            self.credit(
                Deed::SpecialEscortStopped,
                result.is_stopped.into(),
                Some(tribe),
                true,
                turn,
            );
            match (fight.kind, result.holds) {
                (Kind::Fort | Kind::LastBattle, Some(Side::Tribe(_))) => {
                    self.ending = Some(Ending::FortLost(tribe));
                    self.announce_to_all(format!("{} has fallen.", turn.setting.fort), turn);
                }
                (Kind::Sortie, Some(Side::Garrison)) => self.siege = None,
                _ => {}
            }
        }
        for side in fight.sides {
            tell(side, Notice::Action(action.clone()), turn);
        }
        self.week.actions.push(action);
    }

    fn take_toll(&mut self, fight: &Fight, force: &Force, toll: &Toll, turn: &mut Turn) {
        let (side, enemy) = (force.side, fight.enemy_of(force.side));
        for &id in &force.band.named {
            self.roster_mut(side)[id].last_action = Some(fight.code.clone());
        }
        for &id in &toll.cited {
            self.roster_mut(side)[id].cite(&fight.code);
        }
        for &(id, status) in &toll.named {
            self.afflict(side, id, status, Cause::Battle(enemy), turn);
        }
        let Side::Tribe(id) = side else { return };
        // Every warrior hit leaves the account, and all but the lightly wounded leave for good.
        let [killed, serious, light, missing] = toll.warriors;
        let (tribe, hit) = (&mut self.tribes[id], killed + serious + light + missing);
        tribe.warriors = tribe.warriors.saturating_sub(hit);
        tribe.candidates.extend(std::iter::repeat_n(
            fight.code.clone(),
            toll.warriors_cited as usize,
        ));
        self.score_loss(
            side,
            &[Deed::Warrior],
            (hit - light).into(),
            Cause::Battle(enemy),
            turn,
        );
        if let Side::Tribe(rival) = enemy {
            self.credit(
                Deed::RivalKilled,
                toll.count(0).into(),
                Some(rival),
                true,
                turn,
            );
            if side == fight.sides[1] {
                self.week.homes[id].warriors = force.band.warriors - hit;
            }
        }
    }

    fn write_up(&self, fight: &Fight, result: &Settlement, setting: &Setting) -> Action {
        let tolls = || fight.forces.iter().zip(&result.tolls);
        let mut account: Vec<String> = tolls()
            .map(|(force, toll)| self.account_of(force, toll, setting))
            .collect();
        if let Some(cargo) = self.week.outlook.cargo.filter(|_| result.captured > 0) {
            account.push(format!("The wagons carried {}.", cargo.words()));
        }
        let cited = tolls().flat_map(|(force, toll)| {
            let warriors = (toll.warriors_cited > 0).then(|| {
                format!(
                    "{} among {}",
                    count(toll.warriors_cited, "warrior", "warriors"),
                    setting.people(force.side)
                )
            });
            titles(toll.cited.iter().map(|&id| &self.roster(force.side)[id]))
                .into_iter()
                .chain(warriors)
        });
        account.extend(
            Some(list(cited))
                .filter(|cited| !cited.is_empty())
                .map(|cited| format!("Cited for gallantry: {cited}.")),
        );
        let forces = tolls().map(|(force, toll)| Engaged {
            name: force.name.clone(),
            side: setting.side_name(force.side).to_owned(),
            men: force.band.size(),
            killed: toll.count(0),
            seriously_wounded: toll.count(1),
            lightly_wounded: toll.count(2),
            missing: toll.count(3),
        });
        Action {
            code: fight.code.clone(),
            week: self.week.number,
            title: fight.kind.title(fight.sector, setting),
            sector: fight.sector + 1,
            is_mission: fight.kind.mission().is_some(),
            holds: result.holds.map(|side| setting.side_name(side).to_owned()),
            summary: summary(fight, result, setting),
            account,
            forces: forces.collect(),
            wagons_captured: result.captured,
            wagons_safe: result.safe,
        }
    }

    /// "The patrol, 5 men under Cpl Cobb, had 1 killed (Pte Fox)."
    fn account_of(&self, force: &Force, toll: &Toll, setting: &Setting) -> String {
        let who = match (force.side, force.name.as_str()) {
            (Side::Garrison, "Mission") => "The detachment".to_owned(),
            (Side::Garrison, "Fort") => "The defenders".to_owned(),
            (Side::Garrison, _) => "The patrol".to_owned(),
            (tribe, _) => capitalised(&setting.people(tribe)),
        };
        let leader = self
            .men_of(force)
            .min_by_key(|man| (std::cmp::Reverse(man.rank), man.corps));
        let leader = leader
            .map(|man| format!(" under {}", man.title()))
            .unwrap_or_default();
        let gun = if self.has_gun(force) {
            " with the gun"
        } else {
            ""
        };
        let losses = FATES
            .iter()
            .enumerate()
            .filter(|&(fate, _)| toll.count(fate) > 0)
            .map(|(fate, status)| {
                let names = titles(
                    toll.named_with(fate)
                        .sorted()
                        .map(|id| &self.roster(force.side)[id]),
                );
                let among = if toll.warriors[fate] > 0 {
                    "among them "
                } else {
                    ""
                };
                let names = if names.is_empty() {
                    String::new()
                } else {
                    format!(" ({among}{})", names.join(", "))
                };
                format!("{} {}{names}", toll.count(fate), status.words())
            });
        let losses = Some(list(losses))
            .filter(|losses| !losses.is_empty())
            .unwrap_or_else(|| "no losses".to_owned());
        format!(
            "{who}, {}{leader}{gun}, had {losses}.",
            headcount(force.band.size() as usize)
        )
    }
}

fn summary(fight: &Fight, result: &Settlement, setting: &Setting) -> String {
    let mut summary = match (fight.kind, result.holds) {
        (Kind::Fort | Kind::LastBattle, Some(Side::Tribe(_))) => "The fort was taken.".to_owned(),
        (Kind::Fort | Kind::LastBattle, _) => "The fort held.".to_owned(),
        (Kind::Sortie, Some(Side::Garrison)) => {
            "The garrison held the field, and the siege is raised.".to_owned()
        }
        (_, Some(side)) => format!("{} held the field.", capitalised(&setting.people(side))),
        (_, None) => "Neither side held the field.".to_owned(),
    };
    if fight.wagons > 0 {
        let fates = [
            (result.safe, "got through"),
            (result.captured, "fell to the natives"),
            (
                fight.wagons - result.safe - result.captured,
                "had to be abandoned",
            ),
        ];
        let fates = fates
            .into_iter()
            .filter(|(number, _)| *number > 0)
            .map(|(number, fate)| format!("{} {fate}", count(number, "wagon", "wagons")));
        summary += &format!(" {}.", list(fates));
    }
    if result.is_stopped {
        summary += " The convoy was stopped.";
    }
    summary
}
