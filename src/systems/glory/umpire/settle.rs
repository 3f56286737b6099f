//! Entering a battle's result: in the rosters, the score and both sides' logs.

use itertools::Itertools;

use super::fight::{Fight, Force};
use super::herald::Hearers;
use super::hospital::Cause;
use super::{Ending, Frontier, Turn};
use crate::prose::{capitalised, count, list};
use crate::systems::glory::action::{Action, Engaged, Kind};
use crate::systems::glory::headcount;
use crate::systems::glory::men::{ManId, Status, titles};
use crate::systems::glory::notice::Notice;
use crate::systems::glory::score::Deed;
use crate::systems::glory::setting::{Setting, Side};

/// What can befall a man in battle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Killed,
    SeriouslyWounded,
    LightlyWounded,
    Missing,
}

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
    /// In the order of [`Fate::ALL`].
    pub warriors: [u32; 4],
    pub cited: Vec<ManId>,
    pub warriors_cited: u32,
}

impl Fate {
    /// In the order in which reports give them.
    pub const ALL: [Self; 4] = [
        Self::Killed,
        Self::SeriouslyWounded,
        Self::LightlyWounded,
        Self::Missing,
    ];

    pub fn of(status: Status) -> Option<Self> {
        match status {
            Status::Fit => None,
            Status::Killed => Some(Self::Killed),
            Status::SeriouslyWounded | Status::Disabled => Some(Self::SeriouslyWounded),
            Status::LightlyWounded | Status::Ill => Some(Self::LightlyWounded),
            Status::Missing => Some(Self::Missing),
        }
    }

    pub fn status(self) -> Status {
        match self {
            Self::Killed => Status::Killed,
            Self::SeriouslyWounded => Status::SeriouslyWounded,
            Self::LightlyWounded => Status::LightlyWounded,
            Self::Missing => Status::Missing,
        }
    }
}

impl Toll {
    fn named_with(&self, fate: Fate) -> impl Iterator<Item = ManId> {
        let named = self
            .named
            .iter()
            .filter(move |(_, status)| Fate::of(*status) == Some(fate));
        named.map(|(id, _)| *id)
    }

    pub fn count(&self, fate: Fate) -> u32 {
        self.named_with(fate).count() as u32 + self.warriors[fate as usize]
    }

    /// All but the lightly wounded, who still stand.
    pub fn down(&self) -> u32 {
        self.count(Fate::Killed) + self.count(Fate::SeriouslyWounded) + self.count(Fate::Missing)
    }
}

impl Frontier {
    pub(super) fn enter_result(&mut self, fight: &Fight, result: &Settlement, turn: &mut Turn) {
        let action = self.write_up(fight, result, turn.setting);
        for (force, toll) in fight.forces.iter().zip(&result.tolls) {
            self.take_toll(fight, force, toll, turn);
        }
        if let Side::Tribe(tribe) = fight.sides[1] {
            for (deed, count) in [
                (Deed::WagonCaptured, result.captured),
                (Deed::WagonEscorted, result.safe),
                (Deed::SpecialEscortStopped, result.is_stopped.into()),
            ] {
                self.credit(deed, count.into(), Some(tribe), Some(fight.kind), turn);
            }
            match (fight.kind, result.holds) {
                (Kind::Fort | Kind::LastBattle, Some(Side::Tribe(_))) => {
                    self.ending = Some(Ending::FortLost(tribe));
                    self.announce_to_all(format!("{} has fallen.", turn.setting.fort), turn);
                }
                (Kind::Sortie, Some(Side::Garrison)) => self.siege = None,
                _ => {}
            }
        }
        let report = Notice::Action(action.clone());
        for side in fight.sides {
            self.tell(Hearers::Of(side, fight.kind.witnesses()), &report, turn);
        }
        self.week.actions.push(action);
    }

    fn take_toll(&mut self, fight: &Fight, force: &Force, toll: &Toll, turn: &mut Turn) {
        let (side, enemy) = (force.side, fight.enemy_of(force.side));
        let cause = Cause::Battle(enemy, fight.kind);
        for &id in &force.band.named {
            self.roster_mut(side)[id].last_action = Some(fight.code.clone());
        }
        for &id in &toll.cited {
            self.roster_mut(side)[id].cite(&fight.code);
        }
        for &(id, status) in &toll.named {
            self.afflict(side, id, status, cause, turn);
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
        self.score_loss(side, &[Deed::Warrior], (hit - light).into(), cause, turn);
        if let Side::Tribe(rival) = enemy {
            self.credit(
                Deed::RivalKilled,
                toll.count(Fate::Killed).into(),
                Some(rival),
                Some(fight.kind),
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
            killed: toll.count(Fate::Killed),
            seriously_wounded: toll.count(Fate::SeriouslyWounded),
            lightly_wounded: toll.count(Fate::LightlyWounded),
            missing: toll.count(Fate::Missing),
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
        let losses = Fate::ALL
            .into_iter()
            .filter(|&fate| toll.count(fate) > 0)
            .map(|fate| {
                let names = titles(
                    toll.named_with(fate)
                        .sorted()
                        .map(|id| &self.roster(force.side)[id]),
                );
                let among = if toll.warriors[fate as usize] > 0 {
                    "among them "
                } else {
                    ""
                };
                let names = if names.is_empty() {
                    String::new()
                } else {
                    format!(" ({among}{})", names.join(", "))
                };
                format!("{} {}{names}", toll.count(fate), fate.status().words())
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
