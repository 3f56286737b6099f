//! Playing a turn from the files in the folder, as far as they allow.

use std::collections::BTreeMap;

use anyhow::Result;

use super::disk::Stage;
use super::layout;
use super::order_files::{Filed, Written};
use super::printing::Printer;
use super::referee_files::{Obeyed, RefereeFiles, Returned};
use super::set_aside::Stale;
use super::{Campaign, OpenBattle, Remark, RunOptions, Stop};
use crate::engine::{
    Answer, CommanderId, Fault, Letter, Phase, Play, RealDice, Rulings, Settled, Tabled,
};
use crate::input::{Problem, Problems};
use crate::orders::{OrderFile, Source};
use crate::settings::Silent;

/// A run in progress. Nothing in the game folder changes until it is committed.
pub(super) struct Sitting<'a> {
    campaign: &'a Campaign,
    pub printer: Printer<'a>,
    options: RunOptions<'a>,
    pub game: Box<dyn Play>,
    pub turn: u32,
    files: [RefereeFiles; 2],
    rulings: Rulings,
    dice: RealDice,
    /// The digests of the order files when the turn closed.
    pub closed: BTreeMap<CommanderId, String>,
    /// The same for the referee's files, once the turn is finished.
    pub obeyed: Option<Obeyed>,
    /// Whether the game has moved since it was loaded.
    pub has_moved: bool,
    /// Forms that an earlier playing of this turn left, for battles that are not these.
    pub stale_forms: Vec<(String, Stale)>,
    pub remarks: Vec<Remark>,
}

impl<'a> Sitting<'a> {
    pub fn new(
        campaign: &'a Campaign,
        stage: &'a Stage,
        game: Box<dyn Play>,
        options: RunOptions<'a>,
    ) -> Result<Self> {
        let turn = game.head().next_turn();
        let files = [
            RefereeFiles::of(campaign.dir(), turn)?,
            RefereeFiles::of(campaign.dir(), turn + 1)?,
        ];
        let mut problems = Problems::default();
        problems.note(files[0].refuse_strays());
        let rulings = problems
            .note(files[0].rulings(&game.head().roster))
            .unwrap_or_default();
        let dice = problems.note(files[0].dice()).unwrap_or_default();
        problems.or(())?;
        Ok(Self {
            campaign,
            printer: Printer {
                campaign,
                stage,
                formats: options.formats,
                envelope: options.envelope,
            },
            options,
            game,
            turn,
            files,
            rulings,
            dice,
            closed: campaign.snapshot.stamp.orders.clone(),
            obeyed: None,
            has_moved: false,
            stale_forms: Vec::new(),
            remarks: campaign.idle_edits()?,
        })
    }

    pub fn play(&mut self) -> Result<Stop> {
        if self.game.head().phase == Phase::Orders {
            if let Some(stop) = self.close()? {
                return Ok(stop);
            }
            self.game
                .begin(&self.rulings, &self.dice)
                .map_err(|fault| self.blame(fault))?;
            self.has_moved = true;
        } else {
            self.note_late_rulings();
        }
        while self.game.head().open_battles() > 0 {
            if let Some(open) = self.fight()? {
                return Ok(Stop::Battles(open));
            }
        }
        self.finish().map(|()| Stop::Finished)
    }

    fn blame(&self, fault: Fault) -> Problems {
        let fault = match fault {
            // The reason may give away a name, a place or a strength.
            Fault::Rulings(problems) if !self.campaign.may_see_all() => {
                let veil = |problem: Problem| {
                    let cause = "this ruling cannot be carried out, and the reason is hidden because you play";
                    Problem::at(problem.line.unwrap_or(0), cause)
                        .mend("add `--show-secrets` to see it")
                };
                Fault::Rulings(
                    problems
                        .into_iter()
                        .map(veil)
                        .collect::<Problems>()
                        .sorted(),
                )
            }
            fault => fault,
        };
        self.files[0].blame(fault, &self.files[1])
    }

    /// Takes in the orders, unless there is something to wait for.
    fn close(&mut self) -> Result<Option<Stop>> {
        let listing = self.campaign.list_orders(self.turn)?;
        let (mut filed, faults) = self.campaign.read_orders(&listing);
        self.remarks.extend(listing.strays);
        if !faults.is_empty() {
            return Ok(Some(Stop::Unreadable(faults)));
        }
        self.closed = filed
            .iter()
            .map(|file| (file.commander, file.digest.clone()))
            .collect();
        self.stand_in(&mut filed);
        self.game.close(
            &filed
                .iter()
                .map(|file| (file.commander, file.written.source()))
                .collect::<Vec<_>>(),
        );

        let letters = &self.game.record().letters;
        let read = || {
            filed
                .iter()
                .zip(letters)
                .filter(|(file, _)| !file.path.is_empty())
        };
        let mut queries: Vec<Remark> = read()
            .flat_map(|(file, letter)| file.queries(letter))
            .collect();
        queries.extend(self.options.held.iter().cloned().map(Remark::from));
        self.remarks
            .extend(read().flat_map(|(file, letter)| file.unread(letter)));
        let awaited = self.campaign.awaited(letters);
        if !awaited.is_empty() {
            self.remarks.extend(self.campaign.misplaced_orders()?);
        }
        if self.options.force {
            self.remarks.extend(queries);
            return Ok(None);
        }
        Ok((!awaited.is_empty() || !queries.is_empty())
            .then_some(Stop::Orders { awaited, queries }))
    }

    /// Has the built-in commander write for his own seats, and for the silent if the referee wishes.
    /// It leaves the files in the roster's order.
    fn stand_in(&self, filed: &mut Vec<Filed>) {
        let for_the_silent = self.options.force && self.campaign.settings.silent == Silent::BuiltIn;
        let seats = self.game.head().in_the_field.iter().copied();
        for commander in
            seats.filter(|&commander| for_the_silent || self.campaign.is_built_in(commander))
        {
            let place = filed.binary_search_by_key(&commander, |file| file.commander);
            let own = place
                .map(|place| self.game.read(commander, filed[place].written.source()))
                .unwrap_or_default();
            if Letter::new(commander, &own).answered {
                continue;
            }
            let mut file = OrderFile::default();
            file.amend(&own);
            file.amend(
                &self
                    .game
                    .read(commander, Source::Text(&self.game.propose(commander))),
            );
            match place {
                Ok(place) => filed[place].written = Written::Yaml(file),
                Err(place) => filed.insert(
                    place,
                    Filed {
                        commander,
                        path: String::new(),
                        digest: String::new(),
                        written: Written::Yaml(file),
                    },
                ),
            }
        }
    }

    fn note_late_rulings(&mut self) {
        let opening = Rulings::parse(
            &self.game.record().opening_rulings,
            &self.game.head().roster,
        );
        if !opening.is_ok_and(|opening| opening.change_the_world_alike(&self.rulings)) {
            let late = Problem::new(
                "this was edited after the turn began, and only its `tell`, `prose` and `end` can still take effect",
            );
            self.remarks.push(
                late.mend("to have the rest obeyed, `galloper undo` and run again")
                    .in_file(self.files[0].rulings_path())
                    .into(),
            );
        }
    }

    /// Settles the open battles and plays on, or else gives those that stay open.
    fn fight(&mut self) -> Result<Option<Vec<OpenBattle>>> {
        let first = self.game.record().battles.len() as u32 + 1;
        let tabled = self.game.table(&|number| {
            !self.options.auto || !self.has_moved || self.files[0].has_form(number)
        });
        let mut answers = vec![Some(Settled::Auto); self.game.head().open_battles()];
        let mut problems = Problems::default();
        for battle in &tabled {
            let answer = self.answer(battle, &mut problems)?;
            answers[(battle.number - first) as usize] = answer.map(Settled::Form);
        }
        if !self.has_moved && (!problems.is_empty() || answers.contains(&None)) {
            // The turn cannot go on, but he can hear now of all that is wrong with the forms he has done.
            for (index, answer) in answers
                .iter()
                .enumerate()
                .filter_map(|(index, answer)| Some((index, answer.as_ref()?)))
            {
                problems.note(
                    self.game
                        .try_settlement(index, answer, &self.dice)
                        .map_err(|fault| self.blame(fault)),
                );
            }
        }
        problems.or(())?;
        if answers.contains(&None) {
            let open = tabled.iter().zip(&answers).map(|(battle, answer)| {
                OpenBattle::new(self.turn, battle.number, &battle.form, answer.is_some())
            });
            return Ok(Some(open.collect()));
        }
        self.game
            .settle(answers.into_iter().flatten().collect(), &self.dice)
            .map_err(|fault| self.blame(fault))?;
        self.has_moved = true;
        Ok(None)
    }

    /// The form that settles a battle, if there is one. A battle new to this run gets its papers.
    fn answer(&mut self, battle: &Tabled, problems: &mut Problems) -> Result<Option<String>> {
        if self.has_moved {
            self.printer.sheets(self.game.head(), battle)?;
        }
        let Some(returned) = problems.note(self.files[0].form(battle.number, &battle.form)) else {
            return Ok(None);
        };
        if let Some(Returned { path, text, answer }) = returned {
            // Once the game has stopped for this battle, a form put in its place is meant for it.
            let is_outdated = self.has_moved && battle.was_set_up_otherwise(&text);
            match answer {
                Answer::Foreign(problem) if !self.has_moved => {
                    problems.push(problem.in_file(path));
                    return Ok(None);
                }
                Answer::Foreign(_) => self.stale_forms.push((path, Stale::NoSuchBattle)),
                Answer::Blank if is_outdated => {}
                _ if is_outdated => self.stale_forms.push((path, Stale::SetUpOtherwise)),
                Answer::Blank => return Ok(self.options.auto.then_some(text)),
                Answer::Result(..) | Answer::Dice => return Ok(Some(text)),
            }
        }
        let blank = battle.blank_form();
        self.printer
            .stage
            .put(&layout::form(self.turn, battle.number), blank.as_bytes())?;
        Ok(self.options.auto.then_some(blank))
    }

    fn finish(&mut self) -> Result<()> {
        let next_dice = self.files[1].dice()?;
        self.game
            .finish(&self.rulings, &next_dice)
            .map_err(|fault| self.blame(fault))?;
        let record = self.game.record();
        let in_file = |files: &RefereeFiles, problems: Vec<Problem>| {
            Problems::from_iter(problems).in_file(files.dice_path())
        };
        let unused = in_file(&self.files[0], self.dice.unused(&record.rolls));
        let misnamed = in_file(&self.files[1], next_dice.misnamed(&record.rolls_ahead));
        for mut problem in unused.into_iter().chain(misnamed) {
            // The mend names a roll, and a roll is named for its place and forces.
            problem.mend = problem.mend.filter(|_| self.campaign.may_see_all());
            self.remarks.push(problem.into());
        }
        let spare = self.files[0].forms_after(record.battles.len());
        self.stale_forms
            .extend(spare.map(|path| (path.clone(), Stale::NoSuchBattle)));
        self.obeyed = Some(self.files[0].obeyed(record)?);
        if self.game.head().phase == Phase::Orders {
            self.files[1]
                .stage_blanks(self.printer.stage, self.campaign.vault.charter.system()?)?;
        }
        Ok(())
    }
}
