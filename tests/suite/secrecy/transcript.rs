//! Plays one world, and keeps all that one commander receives.

use galloper::engine::{Opening, Sheet, System};
use galloper::input::yaml;
use galloper::report::{Format, replay};
use serde_json::{json, to_vec};

use crate::kit::{Inputs, Table, World};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Detail {
    /// What templates and pictures are made from.
    Data,
    /// Text and pages too.
    Written,
    /// Pictures and his replay too.
    Illustrated,
}

#[derive(Default)]
pub struct Transcript {
    /// What he got, each with a label, in order.
    received: Vec<(String, Vec<u8>)>,
    /// The world after each turn, which he does not get.
    pub truth: Vec<String>,
    replay: Vec<replay::Turn>,
}

/// Each commander's orders for a turn, whether typed or built in.
pub fn orders(table: &Table, turn: &Inputs) -> Vec<(String, String)> {
    let in_the_field = turn
        .built_in
        .iter()
        .filter(|name| table.game.head().in_the_field.contains(&table.id(name)));
    let proposed = in_the_field.map(|name| (name.clone(), table.game.propose(table.id(name))));
    turn.orders.iter().cloned().chain(proposed).collect()
}

impl Transcript {
    pub fn of(world: &World, observer: &str, systems: &[System], detail: Detail) -> Self {
        let dice = |turn: usize| world.turns.get(turn).map_or("", |inputs| &inputs.dice);
        let opening = Opening::new(yaml::parse(&world.scenario).unwrap(), systems)
            .unwrap_or_else(|problems| panic!("{problems}"));
        let (mut table, mut transcript) =
            (Table::start(&opening, "test", dice(0)), Self::default());
        transcript.dispatch(&table, observer, detail);
        for (index, turn) in world.turns.iter().enumerate() {
            if table.game.head().verdict().is_some() {
                break;
            }
            for (_, text) in orders(&table, turn)
                .iter()
                .filter(|(name, _)| table.id(name) == table.id(observer))
            {
                let receipt = json!([
                    table.queries(observer, text),
                    table.read_back(observer, text)
                ]);
                transcript.keep(&table, "receipt", to_vec(&receipt).unwrap());
            }
            table.next_dice = dice(index + 1).to_owned();
            table.try_begin(turn).unwrap();
            transcript.fight(&mut table, observer, detail);
            transcript.dispatch(&table, observer, detail);
        }
        if detail == Detail::Illustrated {
            let view = replay::View {
                name: observer.to_owned(),
                turns: std::mem::take(&mut transcript.replay),
            };
            transcript.keep(
                &table,
                "replay",
                replay::page("Twins", &[view], None).unwrap(),
            );
        }
        transcript
    }

    fn keep(&mut self, table: &Table, what: &str, bytes: impl Into<Vec<u8>>) {
        self.received.push((
            format!("{what}, after turn {}", table.game.head().turn),
            bytes.into(),
        ));
    }

    fn fight(&mut self, table: &mut Table, observer: &str, detail: Detail) {
        let mut had = 0;
        while table.game.head().open_battles() > 0 {
            let sheets = table
                .battles()
                .into_iter()
                .flat_map(|battle| battle.player_sheets);
            for (_, _, sheet) in sheets.filter(|(commander, ..)| *commander == table.id(observer)) {
                had += 1;
                self.sheet(
                    table,
                    &format!("battle sheet {had}"),
                    observer,
                    &sheet,
                    detail,
                );
            }
            table.settle_by_dice();
        }
    }

    fn sheet(&mut self, table: &Table, name: &str, observer: &str, sheet: &Sheet, detail: Detail) {
        self.keep(table, name, to_vec(&(sheet, &sheet.chart)).unwrap());
        let formats = if detail == Detail::Illustrated {
            Format::ALL
        } else {
            &[Format::Txt]
        };
        for (ending, bytes) in table
            .press
            .sheet("Twins", Some(observer), sheet, formats)
            .unwrap()
            .files(formats)
        {
            self.keep(table, &format!("{name} as {ending}"), bytes);
        }
    }

    fn dispatch(&mut self, table: &Table, observer: &str, detail: Detail) {
        let (head, paper) = (table.game.head(), table.game.dispatch(table.id(observer)));
        self.truth.push(table.game.save().unwrap().swap_remove(2));
        self.keep(table, "dispatch", paper.json().unwrap());
        self.keep(table, "map", to_vec(&paper.chart()).unwrap());
        self.keep(
            table,
            "whether he is asked for orders",
            [u8::from(head.in_the_field.contains(&table.id(observer)))],
        );
        if detail >= Detail::Written {
            self.keep(table, "text", table.text(observer));
            let page = table.press.templates.render(
                &format!("{}/dispatch.html", head.system),
                &paper.data().unwrap(),
            );
            self.keep(table, "page", page.unwrap());
        }
        if detail == Detail::Illustrated {
            for (ending, bytes) in table
                .press
                .dispatch(&*paper, Format::ALL)
                .unwrap()
                .files(Format::ALL)
            {
                self.keep(table, ending, bytes);
            }
            self.replay.push(replay::Turn {
                label: head.turn_name(head.turn),
                chart: paper.chart(),
                text: table.text(observer),
            });
        }
    }

    pub fn dispatches(&self) -> Vec<&[u8]> {
        self.received
            .iter()
            .filter(|(label, _)| label.starts_with("dispatch"))
            .map(|(_, bytes)| &bytes[..])
            .collect()
    }

    pub fn first_difference(&self, other: &Self) -> Option<String> {
        let Some(((label, one), (_, two))) = self
            .received
            .iter()
            .zip(&other.received)
            .find(|(one, two)| one != two)
        else {
            return (self.received.len() != other.received.len())
                .then(|| "one world sent him more than the other".to_owned());
        };
        let from = one
            .iter()
            .zip(two)
            .take_while(|(a, b)| a == b)
            .count()
            .saturating_sub(200);
        let excerpt = |bytes: &[u8]| {
            String::from_utf8_lossy(&bytes[from..bytes.len().min(from + 500)]).into_owned()
        };
        Some(format!(
            "{label} differs:\n{}\n--- against ---\n{}",
            excerpt(one),
            excerpt(two)
        ))
    }
}
