//! What the natives outside the mission's sector do: a second attack, a siege or a raid.

use serde::{Deserialize, Serialize};

use super::charts::roll_name;
use super::fight::{Fight, Force};
use super::herald::Hearers;
use super::tribe::Band;
use super::{Ending, Frontier, Siege, Turn};
use crate::prose::capitalised;
use crate::systems::glory::action::Kind;
use crate::systems::glory::duty::Post;
use crate::systems::glory::men::{Man, those};
use crate::systems::glory::mission::Task;
use crate::systems::glory::notice::Notice;
use crate::systems::glory::order::{Condition, Posting, Target};
use crate::systems::glory::setting::{SectorId, Side, TribeId};
use crate::systems::glory::sheet::Role;

#[derive(Clone, Serialize, Deserialize)]
pub struct Attack {
    tribe: TribeId,
    target: Target,
    band: Band,
}

/// A convoy's escort, as the band in its sector sees it.
#[derive(Clone, Copy)]
pub struct Scouted {
    pub tribe: TribeId,
    pub escort: u32,
    pub has_gun: bool,
    pub band: u32,
}

impl Condition {
    /// Nothing is true of an escort that was not seen.
    pub(super) fn holds(self, scouted: Option<Scouted>, band: u32) -> bool {
        match self {
            Self::EscortUnder(men) => scouted.is_some_and(|seen| seen.escort < men),
            Self::EscortOver(men) => scouted.is_some_and(|seen| seen.escort > men),
            Self::EscortOutnumbered => scouted.is_some_and(|seen| seen.escort < seen.band),
            Self::EscortHasGun => scouted.is_some_and(|seen| seen.has_gun),
            Self::BandUnder(men) => band < men,
            Self::BandOver(men) => band > men,
        }
    }
}

impl Frontier {
    /// A siege is decided first, since it keeps the patrols in.
    pub(super) fn launch_attacks(&mut self, scouted: Option<Scouted>, turn: &mut Turn) {
        let mut tribes = 0..self.tribes.len();
        let besieger = tribes.find(|&tribe| {
            matches!(
                self.first_choice(tribe, scouted, turn),
                Some((Target::Siege, _))
            )
        });
        self.keep_siege(besieger, turn);
        for id in 0..self.tribes.len() {
            let Some((mut target, size)) = self.first_choice(id, scouted, turn) else {
                if !self.tribes[id].plan.strikes.is_empty() {
                    self.announce(
                        Hearers::of_warband(id),
                        Notice::News,
                        "No second attack could be made as ordered.".to_owned(),
                        turn,
                    );
                }
                continue;
            };
            if target == Target::Patrol(None) {
                let patrols = self.patrols_open_to(id, turn);
                target = Target::Patrol(
                    turn.dice
                        .pick(roll_name("patrol attacked", id, turn.setting), &patrols)
                        .copied(),
                );
            }
            let band =
                self.tribes[id].detach(&mut self.week.homes[id], size, Posting::SecondAttack);
            self.week.attacks.push(Attack {
                tribe: id,
                target,
                band,
            });
        }
    }

    fn keep_siege(&mut self, besieger: Option<TribeId>, turn: &mut Turn) {
        let fort = &turn.setting.fort;
        let Some(tribe) = besieger else {
            if let Some(siege) = self.siege.take() {
                self.assign_duties(Task::Nothing, turn);
                self.announce_to_both(
                    siege.tribe,
                    format!("The siege of {fort} has been given up."),
                    turn,
                );
            }
            return;
        };
        let weeks = self.siege.map_or(0, |siege| siege.weeks) + 1;
        self.siege = Some(Siege { tribe, weeks });
        self.assign_duties(Task::Besieged, turn);
        let people = capitalised(&turn.setting.people(Side::Tribe(tribe)));
        let news = match weeks {
            1 => format!("{people} laid siege to {fort}. No patrol could go out."),
            _ => format!("{people} kept {fort} under siege, for {weeks} weeks now."),
        };
        self.announce_to_both(tribe, news, turn);
    }

    fn announce_to_both(&mut self, tribe: TribeId, news: String, turn: &mut Turn) {
        self.announce(
            Hearers::All(Side::Garrison),
            Notice::News,
            news.clone(),
            turn,
        );
        self.announce(Hearers::of_warband(tribe), Notice::News, news, turn);
    }

    /// The first of a tribe's second attacks that it wants and can make, with the men for it.
    fn first_choice(
        &self,
        id: TribeId,
        scouted: Option<Scouted>,
        turn: &Turn,
    ) -> Option<(Target, u32)> {
        let tribe = &self.tribes[id];
        let outside = tribe.willing(&self.week.homes[id]);
        let scouted = scouted.filter(|seen| seen.tribe == id);
        tribe.plan.strikes.iter().find_map(|step| {
            let (target, size) = (
                step.action.target,
                step.action.men.map_or(outside, |most| most.min(outside)),
            );
            let is_wanted = step.guard.as_ref().is_none_or(|test| {
                test.holds(&mut |condition: &Condition| condition.holds(scouted, size))
            });
            (size > 0 && is_wanted && self.is_possible(id, target, size, turn))
                .then_some((target, size))
        })
    }

    fn is_possible(&self, tribe: TribeId, target: Target, size: u32, turn: &Turn) -> bool {
        let is_lost_week = self.week.duties.task.mission().is_none()
            && (self.rolled.has_exploded || self.rolled.sky.stops_missions());
        match (target, self.siege) {
            (Target::Patrol(wanted), _) => self
                .patrols_open_to(tribe, turn)
                .iter()
                .any(|&sector| wanted.is_none_or(|wanted| wanted == sector)),
            (Target::Fort | Target::Rival(_), _) => !is_lost_week,
            (Target::Siege, Some(siege)) => siege.tribe == tribe,
            (Target::Siege, None) => {
                self.week.duties.task == Task::Depleted
                    && size as usize >= those(&self.men, Man::can_man_the_walls).len()
            }
        }
    }

    /// The patrols in a tribe's own sectors, but for one that is the mission's.
    fn patrols_open_to(&self, tribe: TribeId, turn: &Turn) -> Vec<SectorId> {
        let patrolled = self.week.duties.patrols().into_keys();
        patrolled
            .filter(|&sector| {
                turn.setting.sectors[sector].tribe == tribe
                    && Some(sector) != self.week.outlook.sector
            })
            .collect()
    }

    /// Opens every battle that can be fought now. Two attacks on one place are fought in turn.
    pub(super) fn join_battles(&mut self, turn: &mut Turn) {
        self.week.open = std::mem::take(&mut self.week.ready);
        let mut engaged = Vec::new();
        for attack in std::mem::take(&mut self.week.attacks) {
            if matches!(self.ending, Some(Ending::FortLost(_))) {
                break;
            } else if engaged.contains(&attack.target) {
                self.week.attacks.push(attack);
            } else if let Some(fight) = self.close_in(&attack, turn) {
                engaged.push(attack.target);
                self.week.open.push(fight);
            }
        }
    }

    fn close_in(&mut self, attack: &Attack, turn: &mut Turn) -> Option<Fight> {
        let (setting, duties) = (turn.setting, &self.week.duties);
        let natives = |role| Force::warband(attack.tribe, attack.band.clone(), role, setting);
        match attack.target {
            Target::Patrol(sector) => {
                let sector = sector?;
                let patrol = Force::patrol(sector, duties.at(Post::Patrol(sector)), Role::Marches);
                Some(Fight::new(
                    Kind::Patrol,
                    sector,
                    vec![patrol],
                    natives(Role::Waylays),
                    turn,
                ))
            }
            Target::Siege => {
                let sortie = duties.at(Post::Mission);
                (!sortie.is_empty()).then(|| {
                    Fight::new(
                        Kind::Sortie,
                        setting.fort_sector,
                        vec![Force::column(sortie)],
                        natives(Role::Holds),
                        turn,
                    )
                })
            }
            Target::Fort => {
                let defenders = duties.defenders(&self.men);
                if defenders.is_empty() {
                    self.ending = Some(Ending::FortLost(attack.tribe));
                    self.announce_to_all(
                        format!(
                            "{} has fallen, with nobody left to defend it.",
                            setting.fort
                        ),
                        turn,
                    );
                    return None;
                }
                Some(Fight::new(
                    Kind::Fort,
                    setting.fort_sector,
                    vec![Force::fort(defenders)],
                    natives(Role::Marches),
                    turn,
                ))
            }
            Target::Rival(rival) => {
                let home = &mut self.week.homes[rival];
                home.named
                    .retain(|&leader| self.tribes[rival].leaders[leader].is_fit());
                if home.size() == 0 {
                    let news = format!(
                        "Your raiders found the villages of {} empty.",
                        setting.people(Side::Tribe(rival))
                    );
                    self.announce(Hearers::of_warband(attack.tribe), Notice::News, news, turn);
                    return None;
                }
                let defenders = Force::warband(rival, home.clone(), Role::Holds, setting);
                Some(Fight::new(
                    Kind::Feud,
                    *setting.home_of(rival).first()?,
                    vec![natives(Role::Marches)],
                    defenders,
                    turn,
                ))
            }
        }
    }
}
