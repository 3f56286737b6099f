//! A battle's papers going out to the table, and its result coming back.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::World;
use super::casualties::Toll;
use super::fight::{Engagement, Verdict};
use super::herald::as_watched;
use crate::board::{Loss, Losses, Muster, losses_field, read_losses};
use crate::engine::{Battle, Field, Form, Holds, Section};
use crate::input::{At, Either, Problem, Problems, did_you_mean, fold};
use crate::systems::jarania::army::Column;
use crate::systems::jarania::briefing::Briefing;
use crate::systems::jarania::tables::Reconnaissance;
use crate::systems::jarania::{BRITISH, REBELS, Setting};

#[derive(Deserialize)]
pub struct Outcome {
    #[serde(default)]
    losses: Losses<Either<u32, Hits>>,
    /// Irregular units that ran.
    #[serde(default)]
    ran: Vec<At<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Hits {
    dead: u32,
    wounded: u32,
    ran: bool,
}

impl Loss for Hits {
    fn count(&self) -> u32 {
        self.dead.saturating_add(self.wounded)
    }
}

impl World {
    fn musters(&self, fight: &Engagement) -> Vec<Muster> {
        self.engaged(fight).map(Column::muster).collect()
    }

    pub(super) fn papers(&self, fight: &Engagement, setting: &Setting) -> Option<Battle<Briefing>> {
        let (host, situation) = (self.hosts.get(&fight.at)?, fight.situation?);
        let whole = Briefing {
            at: fight.at,
            month: self.month.number,
            situation,
            columns: self.engaged(fight).map(as_watched).collect(),
            revolt: host.revolt(),
            bands: Some(host.bands.clone()),
            fanatics: self.fanatics.clone(),
        };
        let is_seen = situation.reconnaissance == Reconnaissance::Good;
        let british = Briefing {
            bands: whole.bands.clone().filter(|_| is_seen),
            ..whole.clone()
        };
        let officers: BTreeSet<_> = self.engaged(fight).map(|column| column.commander).collect();
        let briefings = officers
            .into_iter()
            .map(|officer| (officer, british.clone()));
        let mut sheet = whole.sheet(setting);
        sheet.sections.push(Section::new("Afterwards").paragraph(
            "Fight it with The Sword and The Flame. Note who holds the district, each British \
             unit's dead and wounded, and any irregulars who ran. Native losses need no count: \
             beaten rebels disperse, and unbeaten ones are back at full strength next time.",
        ));
        Some(Battle {
            form: self.form(fight, &host.name, &sheet.time, setting),
            sheet,
            briefings: briefings
                .chain(setting.native.map(|native| (native, whole)))
                .collect(),
        })
    }

    fn form(&self, fight: &Engagement, rebels: &str, time: &str, setting: &Setting) -> Form {
        let losses = losses_field(&self.musters(fight)).comment(
            "The men hit in each unit. Write {dead: 2, wounded: 5}, or a plain count to have the \
             rules part the dead from the wounded. The wounded who return are worked out for you.",
        );
        let has_irregulars = self.units(fight).any(|unit| unit.irregular.is_some());
        let ran = Field::list("ran", &[]).comment("The irregular units that ran, by name.");
        Form {
            place: setting.map.name(fight.at).to_owned(),
            time: time.to_owned(),
            forces: fight
                .columns
                .iter()
                .cloned()
                .chain([rebels.to_owned()])
                .collect(),
            sides: vec![BRITISH.to_owned(), REBELS.to_owned()],
            fields: [losses]
                .into_iter()
                .chain(has_irregulars.then_some(ran))
                .collect(),
        }
    }

    pub(super) fn read_result(
        &self,
        fight: &Engagement,
        holds: &Holds,
        mut outcome: Outcome,
        setting: &Setting,
    ) -> Result<Verdict, Problems> {
        let mut problems = Problems::default();
        let (musters, units) = (self.musters(fight), Vec::from_iter(self.units(fight)));
        let mut tolls = vec![Toll::default(); units.len()];
        let mut runaways = Vec::new();
        let rebels = self.hosts.get(&fight.at).map(|host| fold(&host.name));
        let of_rebels = outcome.losses.0.extract_if(.., |(name, _)| {
            Some(fold(name)) == rebels && self.army.column(name).is_none()
        });
        problems.extend(of_rebels.map(|(name, _)| {
            name.problem("the rebels' losses are not counted: they disperse, or recover in full")
                .mend("take this entry out")
        }));
        for lost in problems
            .note(read_losses(outcome.losses, &musters))
            .unwrap_or_default()
        {
            let earlier = musters.iter().take(lost.force);
            let unit = earlier.map(|muster| muster.units.len()).sum::<usize>() + lost.unit;
            tolls[unit] = match lost.loss.value {
                Either::Short(hit) => Toll::of(hit, &setting.tables),
                Either::Long(Hits { dead, wounded, ran }) => {
                    runaways.extend(ran.then_some((unit, lost.loss.line)));
                    Toll {
                        dead,
                        wounded,
                        has_run: false,
                    }
                }
            };
        }
        for name in &outcome.ran {
            let mut called = (0..units.len()).filter(|&unit| units[unit].is_called(name));
            match (called.next(), called.next()) {
                (Some(unit), None) => runaways.push((unit, name.line)),
                (Some(_), Some(_)) => problems.push(
                    name.problem(format!("two units in this battle are called `{name}`"))
                        .mend("write `{ran: true}` against the right one under `losses`"),
                ),
                (None, _) => problems.push(
                    name.problem(format!("there is no unit called `{name}` in this battle"))
                        .mend(did_you_mean(
                            name,
                            units.iter().map(|unit| unit.name.as_str()),
                        )),
                ),
            }
        }
        for (unit, line) in runaways {
            tolls[unit].has_run = true;
            if units[unit].irregular.is_none() {
                let cause = format!("{} are regulars, who rally afterwards", units[unit].name);
                problems.push(Problem::at(line, cause).mend("mark only irregulars as having run"));
            }
        }
        let is_victory = *holds == Holds::Side(BRITISH.to_owned());
        let mut fates = units.iter().zip(&tolls);
        if is_victory && fates.all(|(unit, toll)| toll.has_run || toll.hit() == unit.men) {
            let cause = Problem::new("the British cannot hold the district with no man standing");
            problems.push(cause.mend("correct `holds` or `losses`"));
        }
        problems.or(Verdict { is_victory, tolls })
    }
}
