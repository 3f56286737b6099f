//! Plays one world, and keeps all that one commander receives.

use std::path::Path;

use galloper::campaign::{Outgoing, Receipt};
use galloper::engine::{CommanderId, Opening, System};
use galloper::input::yaml;
use galloper::mail::Specimens;
use galloper::orders::{OrderFile, Source};
use galloper::report::{Format, replay};
use galloper::settings::Settings;
use serde_json::to_vec;

use crate::kit::{Inputs, Table, World};

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// What templates and pictures are made from.
    Data,
    /// Whole mails, pages, pictures and his replay too.
    Everything,
}

#[derive(Default)]
pub struct Transcript {
    /// What he got, each with a label, in order.
    received: Vec<(String, Vec<u8>)>,
    /// The world after each turn, which he does not get.
    pub truth: Vec<String>,
}

/// One commander at a table, keeping what he is sent.
struct Observer {
    table: Table,
    id: CommanderId,
    detail: Detail,
    settings: Settings,
    transcript: Transcript,
    dispatches: Vec<Outgoing>,
    replay: Vec<replay::Turn>,
    sheets: usize,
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

impl Observer {
    fn keep(&mut self, what: &str, bytes: impl Into<Vec<u8>>) {
        let label = format!("{what}, after turn {}", self.table.game.head().turn);
        self.transcript.received.push((label, bytes.into()));
    }

    fn mail(&self) -> Specimens<'_> {
        Specimens {
            head: self.table.game.head(),
            settings: &self.settings,
            templates: &self.table.press.templates,
        }
    }

    fn keep_files(&mut self, what: &str, paper: Outgoing, formats: &[Format]) {
        for (ending, bytes) in paper.printed.files(formats) {
            self.keep(&format!("{what} as {ending}"), bytes);
        }
    }

    fn submit(&mut self, text: &str) {
        let reading = self.table.game.read(self.id, Source::Text(text));
        let mut file = OrderFile::default();
        file.amend(&reading);
        let receipt = Receipt::of(&*self.table.game, self.id, &file, reading);
        self.keep("receipt", to_vec(&receipt).unwrap());
        if self.detail == Detail::Everything {
            let read_back = receipt.text(&self.table.press.templates).unwrap();
            self.keep(
                "receipt by mail",
                self.mail().receipt(self.id, read_back).unwrap(),
            );
        }
    }

    fn fight(&mut self) {
        while self.table.game.head().open_battles() > 0 {
            for mut battle in self.table.battles() {
                battle
                    .player_sheets
                    .retain(|(reader, ..)| *reader == self.id);
                let Some((_, number, sheet)) = battle.player_sheets.first() else {
                    continue;
                };
                self.keep(
                    "battle sheet",
                    to_vec(&(number, sheet, &sheet.chart)).unwrap(),
                );
                if self.detail == Detail::Everything {
                    self.sheets += 1;
                    let formats = if self.sheets == 1 {
                        Format::ALL
                    } else {
                        &[Format::Txt]
                    };
                    let head = self.table.game.head();
                    for sheet in Outgoing::sheets(self.table.press, head, &battle, formats).unwrap()
                    {
                        self.keep("battle sheet by mail", self.mail().sheet(&sheet).unwrap());
                        self.keep_files("battle sheet", sheet, formats);
                    }
                }
            }
            self.table.settle_by_dice();
        }
    }

    fn print(&self, formats: &[Format]) -> Outgoing {
        Outgoing::dispatch(self.table.press, &*self.table.game, self.id, formats).unwrap()
    }

    fn read_dispatch(&mut self) {
        let (game, templates) = (&self.table.game, &self.table.press.templates);
        let (head, paper) = (game.head(), game.dispatch(self.id));
        self.transcript
            .truth
            .push(game.save().unwrap().swap_remove(2));
        let (chart, is_asked) = (paper.chart(), head.in_the_field.contains(&self.id));
        let mut post = vec![
            ("dispatch", paper.json().unwrap().into_bytes()),
            ("map", to_vec(&chart).unwrap()),
            ("whether he is asked for orders", vec![u8::from(is_asked)]),
        ];
        if self.detail == Detail::Everything {
            let dispatch = self.print(&[Format::Txt]);
            let page = format!("{}/dispatch.html", head.system);
            let page = templates.render(&page, &paper.data().unwrap()).unwrap();
            post.push(("page", page.into_bytes()));
            post.push(("mail", self.mail().dispatch(&dispatch, &[]).unwrap()));
            if dispatch.asks_orders {
                post.push(("reminder", self.mail().reminder(self.id).unwrap()));
            }
            self.replay.push(replay::Turn {
                label: head.turn_name(head.turn),
                chart,
                text: dispatch.printed.txt.clone().unwrap(),
            });
            self.dispatches.push(dispatch);
        }
        drop(paper);
        post.into_iter()
            .for_each(|(what, bytes)| self.keep(what, bytes));
    }

    /// Painting a map costs more than playing a game, so only the last is painted. The replay holds
    /// the drawing of every one.
    fn look_back(&mut self) {
        let last = self.print(Format::ALL);
        let earlier: Vec<_> = self.dispatches.iter().rev().skip(1).rev().collect();
        self.keep(
            "illustrated mail",
            self.mail().dispatch(&last, &earlier).unwrap(),
        );
        self.keep_files("last paper", last, Format::ALL);
        let view = replay::View {
            name: "Observer".to_owned(),
            turns: std::mem::take(&mut self.replay),
        };
        self.keep("replay", replay::page("Twins", &[view], None).unwrap());
    }
}

impl Transcript {
    pub fn of(world: &World, observer: &str, systems: &[System], detail: Detail) -> Self {
        let dice = |turn: usize| world.turns.get(turn).map_or("", |inputs| &inputs.dice);
        let opening = Opening::new(yaml::parse(&world.scenario).unwrap(), systems)
            .unwrap_or_else(|problems| panic!("{problems}"));
        let table = Table::start(&opening, "test", dice(0));
        let settings = format!(
            "from: referee@example.org\nplayers: {{{observer}: player@example.org}}\ntime_zone: UTC\ndeadline: 3 days"
        );
        let mut he = Observer {
            id: table.id(observer),
            table,
            detail,
            settings: Settings::parse(&settings, Path::new("")).unwrap(),
            transcript: Self::default(),
            dispatches: Vec::new(),
            replay: Vec::new(),
            sheets: 0,
        };
        he.read_dispatch();
        for (index, turn) in world.turns.iter().enumerate() {
            if he.table.game.head().verdict().is_some() {
                break;
            }
            for (name, text) in orders(&he.table, turn) {
                if he.table.id(&name) == he.id {
                    he.submit(&text);
                }
            }
            he.table.next_dice = dice(index + 1).to_owned();
            he.table.try_begin(turn).unwrap();
            he.fight();
            he.read_dispatch();
        }
        if detail == Detail::Everything {
            he.look_back();
        }
        he.transcript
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
