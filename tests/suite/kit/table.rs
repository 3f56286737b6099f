//! A game played in memory.

use std::collections::BTreeMap;
use std::sync::Mutex;

use galloper::engine::{
    CommanderId, Fault, Opening, Parts, Play, ReadBack, RealDice, Rulings, Seed, Settled, System,
    Tabled,
};
use galloper::input::Problems;
use galloper::orders::{Query, Source};
use galloper::report::{Format, Press, Templates};
use galloper::systems::REGISTRY;
use itertools::Itertools;
use serde_json::Value;

/// What the players and the referee write for one turn.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    /// Each commander's orders as plain text. A commander left out gives none.
    pub orders: Vec<(String, String)>,
    /// The commanders whose orders the built-in commander writes.
    pub built_in: Vec<String>,
    pub dice: String,
    pub rulings: String,
}

impl Inputs {
    pub fn new(orders: &[(&str, &str)]) -> Self {
        let orders = orders
            .iter()
            .map(|&(commander, text)| (commander.into(), text.into()));
        Self {
            orders: orders.collect(),
            ..Self::default()
        }
    }

    pub fn dice(self, dice: &str) -> Self {
        Self {
            dice: dice.into(),
            ..self
        }
    }

    pub fn rulings(self, rulings: &str) -> Self {
        Self {
            rulings: rulings.into(),
            ..self
        }
    }

    pub fn built_in(self, commanders: &[&str]) -> Self {
        Self {
            built_in: commanders.iter().map(|&name| name.into()).collect(),
            ..self
        }
    }
}

pub struct Table {
    pub game: Box<dyn Play>,
    pub press: &'static Press,
    /// Real dice for what is rolled ahead of the next turn's orders, when this turn ends.
    pub next_dice: String,
    system: System,
    seed: Seed,
    turn: (Rulings, RealDice),
}

impl Table {
    #[track_caller]
    pub fn new(scenario: &str) -> Self {
        Self::seeded(scenario, "test", "")
    }

    /// `first_dice` stand in for what is rolled ahead of turn 1.
    #[track_caller]
    pub fn seeded(scenario: &str, seed: &str, first_dice: &str) -> Self {
        let opening = Self::opening(scenario).unwrap_or_else(|problems| panic!("{problems}"));
        Self::start(&opening, seed, first_dice)
    }

    /// A validated scenario, with its warnings. Many games can start from one.
    pub fn opening(scenario: &str) -> Result<Opening, Problems> {
        Opening::new(Opening::parse(scenario, REGISTRY)?, REGISTRY)
    }

    #[track_caller]
    pub fn start(opening: &Opening, seed: &str, first_dice: &str) -> Self {
        let seed = Seed::from_text(seed);
        let game = opening
            .start(seed.clone(), &RealDice::parse(first_dice).unwrap())
            .unwrap();
        let press = press(opening.system.name);
        Self {
            game,
            press,
            next_dice: String::new(),
            system: opening.system,
            seed,
            turn: Default::default(),
        }
    }

    #[track_caller]
    pub fn id(&self, commander: &str) -> CommanderId {
        self.game
            .head()
            .roster
            .find(commander)
            .unwrap_or_else(|| panic!("no commander {commander}"))
    }

    pub fn commanders(&self) -> Vec<String> {
        self.game.head().roster.names().map(str::to_owned).collect()
    }

    pub fn queries(&self, commander: &str, orders: &str) -> Vec<Query> {
        self.game
            .read(self.id(commander), Source::Text(orders))
            .queries
    }

    pub fn read_back(&self, commander: &str, orders: &str) -> ReadBack {
        self.game
            .read_back(self.id(commander), Source::Text(orders))
    }

    /// Plays a whole turn, with its battles settled by dice. No order may be queried.
    #[track_caller]
    pub fn play(&mut self, inputs: &Inputs) {
        self.begin(inputs);
        while self.game.head().open_battles() > 0 {
            self.settle_by_dice();
        }
    }

    /// Plays a whole turn between built-in commanders.
    #[track_caller]
    pub fn play_built_in(&mut self) {
        self.play(&Inputs {
            built_in: self.commanders(),
            ..Inputs::default()
        });
    }

    /// Plays until battles are open, or else to the end of the turn. No order may be queried.
    #[track_caller]
    pub fn begin(&mut self, inputs: &Inputs) {
        self.try_begin(inputs)
            .unwrap_or_else(|refusal| panic!("{refusal}"));
        let queries = self
            .game
            .record()
            .letters
            .iter()
            .flat_map(|letter| &letter.queries)
            .collect_vec();
        assert!(queries.is_empty(), "{queries:#?}");
    }

    /// As `begin`, but it goes on past queries and gives back a refusal, after which the table is spoilt.
    pub fn try_begin(&mut self, inputs: &Inputs) -> Result<(), String> {
        assert_eq!(self.game.head().verdict(), None, "the game is over");
        let rulings = Rulings::parse(&inputs.rulings, &self.game.head().roster)
            .map_err(|problems| problems.to_string())?;
        self.turn = (
            rulings,
            RealDice::parse(&inputs.dice).map_err(|problems| problems.to_string())?,
        );
        let typed = inputs
            .orders
            .iter()
            .map(|(commander, text)| (self.id(commander), text.clone()));
        let proposed = inputs.built_in.iter().map(|commander| self.id(commander));
        let proposed = proposed.filter(|id| self.game.head().in_the_field.contains(id));
        let texts = typed
            .chain(proposed.map(|id| (id, self.game.propose(id))))
            .collect_vec();
        self.game.close(
            &texts
                .iter()
                .map(|(id, text)| (*id, Source::Text(text)))
                .collect_vec(),
        );
        self.game
            .begin(&self.turn.0, &self.turn.1)
            .map_err(refusal)?;
        self.finish_if_done()
    }

    /// The open battles, with their forms and sheets.
    pub fn battles(&self) -> Vec<Tabled> {
        self.game.table(&|_| true)
    }

    /// Settles the open battles, with one form each, such as `holds: french`, and plays on.
    /// A refusal leaves the table as it was.
    pub fn settle(&mut self, forms: &[&str]) -> Result<(), String> {
        assert_eq!(
            forms.len(),
            self.game.head().open_battles(),
            "one form for each open battle"
        );
        let before = self.copy();
        let answers = forms
            .iter()
            .map(|&form| Settled::Form(form.into()))
            .collect();
        self.game
            .settle(answers, &self.turn.1)
            .map_err(refusal)
            .inspect_err(|_| self.game = before)?;
        self.finish_if_done()
    }

    #[track_caller]
    pub fn settle_by_dice(&mut self) {
        let answers = vec![Settled::Auto; self.game.head().open_battles()];
        self.game.settle(answers, &self.turn.1).unwrap();
        self.finish_if_done().unwrap();
    }

    fn finish_if_done(&mut self) -> Result<(), String> {
        if self.game.head().open_battles() > 0 {
            return Ok(());
        }
        let next_dice = RealDice::parse(&std::mem::take(&mut self.next_dice)).unwrap();
        self.game.finish(&self.turn.0, &next_dice).map_err(refusal)
    }

    /// Saves the game and carries on from what was saved.
    pub fn reload(&mut self) {
        self.game = self.copy();
    }

    fn copy(&self) -> Box<dyn Play> {
        let (setting, lines) = (self.game.save_setting().unwrap(), self.game.save().unwrap());
        let lines = lines.iter().map(String::as_str).collect_vec();
        (self.system.load)(
            Parts {
                setting: &setting,
                lines: &lines,
            },
            self.seed.clone(),
        )
        .unwrap()
    }

    #[track_caller]
    pub fn dispatch(&self, commander: &str) -> Value {
        self.game.dispatch(self.id(commander)).data().unwrap()
    }

    #[track_caller]
    pub fn text(&self, commander: &str) -> String {
        self.press
            .dispatch(&*self.game.dispatch(self.id(commander)), &[Format::Txt])
            .unwrap()
            .txt
            .unwrap()
    }

    pub fn report(&self) -> Value {
        self.game.report().data().unwrap()
    }

    /// The text of an open battle's sheet: a commander's own, or the referee's.
    #[track_caller]
    pub fn sheet(&self, battle: usize, commander: Option<&str>) -> String {
        let tabled = &self.battles()[battle];
        let own = |name| {
            &tabled
                .player_sheets
                .iter()
                .find(|(id, ..)| *id == self.id(name))
                .expect("he has no sheet")
                .2
        };
        let sheet = commander.map_or(&tabled.sheet, own);
        self.press
            .sheet(&self.game.head().title, commander, sheet, &[Format::Txt])
            .unwrap()
            .txt
            .unwrap()
    }
}

/// One for each system, since compiling templates costs more than playing a game.
fn press(system: &'static str) -> &'static Press {
    static PRESSES: Mutex<BTreeMap<&str, &Press>> = Mutex::new(BTreeMap::new());
    let make = || Press::new(system, Templates::new(Vec::new()).unwrap(), None);
    PRESSES
        .lock()
        .unwrap()
        .entry(system)
        .or_insert_with(|| Box::leak(Box::new(make())))
}

fn refusal(fault: Fault) -> String {
    match fault {
        Fault::Rulings(problems) | Fault::Dice(problems) | Fault::NextDice(problems) => {
            problems.to_string()
        }
        Fault::Forms(forms) => forms.iter().map(|(_, problems)| problems).join("\n"),
    }
}
