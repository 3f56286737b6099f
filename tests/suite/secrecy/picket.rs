//! A tiny rule system with leaks that can be planted in it, to show that the twin tests can fail.
//! Pickets march along one road, a d3 of milestones a turn, and see enemies within three.

use std::sync::LazyLock;

use galloper::chart::Chart;
use galloper::engine::{
    Battle, CommanderId, Desk, Given, Holds, OrderForm, Orders, ReadBack, Roster, Rules, SetUp,
    Sheet, Staff, System, Turn, Umpire, Whim,
};
use galloper::input::{At, Named, Problems};
use galloper::orders::{ForceOrder, Language, Name, Names, Objection, Phrasebook};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::kit::{Inputs, Twins, World};

pub const SYSTEM: System = System::of::<Pickets>();
const SIGHT: u32 = 3;

type Keys = serde_json::Map<String, serde_json::Value>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Leak {
    None,
    SharedDice,
    GlobalIds,
    Detour,
    CheckedAgainstTruth,
    LongSight,
}

/// The watcher gets no further than milestone 6 in two turns, so whatever stands at 10 or beyond is hidden.
pub fn twins(seed: u64, leak: Leak) -> Twins {
    let world = |enemies: &[(&str, u64)]| {
        let enemies: String = enemies
            .iter()
            .map(|(name, at)| format!("  {name}: [red, {at}]\n"))
            .collect();
        // The watcher's name and the size of the enemy's rear vary his dice from seed to seed.
        let rear: String = (0..seed % 7)
            .map(|n| format!("  Rear {n}: [red, 40]\n"))
            .collect();
        let turn = Inputs::new(&[("blue", &format!("Watcher {seed}: march to 12"))]);
        World {
            scenario: format!(
                "system: picket\nleak: {leak:?}\npickets:\n  Watcher {seed}: [blue, 0]\n{enemies}{rear}"
            ),
            turns: vec![turn; 2],
        }
    };
    Twins {
        observer: "blue".into(),
        worlds: [
            world(&[("Far", 30)]),
            world(&[("Far", 30), ("Near", 10 + seed % 5)]),
        ],
    }
}

pub struct Pickets;

#[derive(Deserialize, JsonSchema)]
pub struct Scenario {
    leak: Leak,
    pickets: Named<(String, u32)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Picket {
    name: String,
    commander: CommanderId,
    at: u32,
    bound_for: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Road(Vec<Picket>);

/// A picket's report, which is also all that his commander knows.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Report {
    name: String,
    number: usize,
    at: u32,
    seen: Vec<u32>,
    occupied: Vec<u32>,
}

impl Rules for Pickets {
    const NAME: &str = "picket";
    const TURN: &str = "Turn";
    const RULINGS_FORM: &str = "";
    const DICE_FORM: &str = "";
    type Scenario = Scenario;
    type Setting = Leak;
    type Notice = Report;
    type Knowledge = Vec<Report>;
    type Briefing = ();
    type Action = u32;
    type Condition = ();
    type Umpire = Road;

    fn set_up(Scenario { leak, mut pickets }: Scenario) -> Result<SetUp<Self>, Problems> {
        pickets.0.sort_by_key(|(name, _)| name.value.clone());
        let roster = Roster::new(
            pickets
                .iter()
                .map(|(_, (side, _))| (At::nowhere(side.as_str()), side.as_str())),
            &mut Problems::default(),
        )
        .unwrap();
        let picket = |(name, (side, at)): (At<String>, (String, u32))| Picket {
            name: name.value,
            commander: roster.find(&side).unwrap(),
            at,
            bound_for: at,
        };
        Ok(SetUp {
            setting: leak,
            umpire: Road(pickets.into_iter().map(picket).collect()),
            roster,
            warnings: Problems::default(),
        })
    }
}

impl Road {
    fn enemies_of(&self, picket: &Picket) -> Vec<u32> {
        self.0
            .iter()
            .filter(|other| other.commander != picket.commander)
            .map(|other| other.at)
            .collect()
    }
}

impl Umpire<Pickets> for Road {
    type Rulings = Named<String>;
    type Outcome = Named<String>;
    type Report = Keys;

    fn open(&mut self, turn: &mut Turn<Pickets>) {
        let leak = *turn.setting;
        let sight = SIGHT + u32::from(leak == Leak::LongSight);
        for (index, picket) in self.0.iter().enumerate() {
            let enemies = self.enemies_of(picket);
            turn.post.tell(
                picket.commander,
                Report {
                    name: picket.name.clone(),
                    number: if leak == Leak::GlobalIds { index } else { 0 },
                    at: picket.at,
                    seen: enemies
                        .iter()
                        .copied()
                        .filter(|at| at.abs_diff(picket.at) <= sight)
                        .collect(),
                    occupied: if leak == Leak::CheckedAgainstTruth {
                        enemies
                    } else {
                        Vec::new()
                    },
                },
            );
        }
    }

    fn begin(&mut self, orders: Vec<Given<Pickets>>, _: &mut Turn<Pickets>) {
        for given in orders {
            self.0
                .iter_mut()
                .find(|picket| picket.name == given.force)
                .unwrap()
                .bound_for = *given.order.actions().next().unwrap();
        }
    }

    fn play(&mut self, turn: &mut Turn<Pickets>) -> usize {
        for index in 0..self.0.len() {
            let picket = &self.0[index];
            let roll = if *turn.setting == Leak::SharedDice {
                format!("roll {index}")
            } else {
                format!("march of {}", picket.name)
            };
            let is_barred = self
                .enemies_of(picket)
                .iter()
                .any(|at| (picket.at..=picket.bound_for).contains(at));
            let detour = u32::from(*turn.setting == Leak::Detour && is_barred);
            self.0[index].at = picket
                .bound_for
                .min(picket.at + turn.dice.roll(roll, 3) - detour);
        }
        self.open(turn);
        0
    }

    fn report(&self, _: &Leak, _: &Roster) -> Keys {
        Keys::new()
    }

    fn rule(&mut self, _: Self::Rulings, _: &mut Turn<Pickets>) -> Result<Vec<String>, Problems> {
        unreachable!("the twins have no rulings")
    }

    fn battle(&self, _: usize, _: &Leak, _: &Roster) -> Option<Battle<()>> {
        unreachable!("pickets never fight")
    }

    fn settle(
        &mut self,
        _: usize,
        _: Holds,
        _: Self::Outcome,
        _: &mut Turn<Pickets>,
    ) -> Result<(), Problems> {
        unreachable!("pickets never fight")
    }

    fn settle_by_dice(&mut self, _: usize, _: &mut Turn<Pickets>) {
        unreachable!("pickets never fight")
    }

    fn verdict(&self, _: &Leak) -> Option<String> {
        None
    }

    fn call_off(&mut self, _: &mut Turn<Pickets>) -> String {
        unreachable!("the twins have no rulings")
    }

    fn chart(_: &Leak, _: &Keys) -> Chart {
        Chart::default()
    }

    fn measures(&self, _: &Leak) -> Vec<(&'static str, f64)> {
        Vec::new()
    }
}

struct Vocabulary(Names);

impl Language for Vocabulary {
    type Action = u32;
    type Condition = ();

    fn forces(&self) -> &Names {
        &self.0
    }

    fn phrasebook(&self, _: Name) -> &Phrasebook<u32, ()> {
        static PHRASES: LazyLock<Phrasebook<u32, ()>> =
            LazyLock::new(|| Phrasebook::new().action("march to {#}", |said| said.number("#")));
        &PHRASES
    }

    fn names(&self, _: &str) -> Option<&Names> {
        None
    }
}

impl Staff for Pickets {
    type Dispatch = Keys;

    fn learn<'n>(
        knowledge: &mut Vec<Report>,
        _: &Leak,
        _: CommanderId,
        _: u32,
        notices: impl Iterator<Item = &'n Report>,
    ) {
        *knowledge = notices.cloned().collect();
    }

    fn has_forces(_: &Desk<Self>) -> bool {
        true
    }

    fn language<'a>(desk: &Desk<'a, Self>) -> impl Language<Action = u32, Condition = ()> + 'a {
        Vocabulary(
            desk.knowledge
                .iter()
                .map(|report| report.name.as_str())
                .collect(),
        )
    }

    fn check(desk: &Desk<Self>, _: &str, order: &Orders<Self>) -> Result<(), Objection> {
        let is_occupied = order.actions().any(|to| {
            desk.knowledge
                .iter()
                .any(|report| report.occupied.contains(to))
        });
        if is_occupied {
            Err(Objection::new(
                "that milestone is occupied",
                "choose another",
            ))
        } else {
            Ok(())
        }
    }

    fn dispatch(desk: &Desk<Self>) -> Keys {
        desk.knowledge
            .iter()
            .map(|report| {
                (
                    report.name.clone(),
                    serde_json::json!([report.number, report.at, report.seen]),
                )
            })
            .collect()
    }

    fn read_back(_: &Desk<Self>, _: &[ForceOrder<Orders<Self>>]) -> ReadBack {
        ReadBack::default()
    }

    fn order_form(_: &Desk<Self>) -> OrderForm {
        OrderForm::default()
    }

    fn chart(_: &Leak, _: &Keys) -> Chart {
        Chart::default()
    }

    fn sheet(_: &Desk<Self>, (): &()) -> Sheet {
        unreachable!("pickets never fight")
    }

    fn propose(_: &Desk<Self>, _: &mut Whim) -> String {
        unreachable!("the twins have their orders")
    }
}
