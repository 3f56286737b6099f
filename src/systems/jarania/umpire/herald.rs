//! Who is told what. Every notice leaves the umpire through this file.

use std::collections::{BTreeMap, BTreeSet};

use super::{Turn, World};
use crate::engine::CommanderId;
use crate::systems::jarania::BRITISH;
use crate::systems::jarania::army::{Column, Forming};
use crate::systems::jarania::map::Place;
use crate::systems::jarania::notice::{Gathering, News, Notice, Rolled, Topic};

#[derive(Clone)]
pub(super) enum Hearers {
    Everyone,
    BritishSide,
    Commanders(BTreeSet<CommanderId>),
}

impl Hearers {
    pub(super) fn only(commander: CommanderId) -> Self {
        Self::Commanders([commander].into())
    }

    fn tell(&self, turn: &mut Turn, notice: impl Fn() -> Notice) {
        match self {
            Self::Everyone => turn.post.tell_everyone(notice()),
            Self::BritishSide => turn.post.tell_side_of(turn.setting.chief, notice()),
            Self::Commanders(all) => all.iter().for_each(|&to| turn.post.tell(to, notice())),
        }
    }

    /// Tells them something that the referee's report has in other words.
    pub(super) fn hear(&self, turn: &mut Turn, topic: Topic, text: &str) {
        let text = text.to_owned();
        let news = News { topic, text };
        self.tell(turn, || Notice::News(news.clone()));
    }

    pub(super) fn see(&self, turn: &mut Turn, rolled: &Rolled) {
        self.tell(turn, || Notice::Rolled(rolled.clone()));
    }

    /// Rolls in front of them, and gives the total.
    pub(super) fn roll(&self, turn: &mut Turn, name: String, dice: u32, sides: u32) -> u32 {
        let result = turn.dice.total(&name, dice, sides);
        self.see(turn, &Rolled { name, result });
        result
    }
}

/// "rebellion Khadala", or "rebellion Khadala by Trekkers".
pub(super) fn roll_name(turn: &Turn, roll: &str, at: Place, by: Option<&str>) -> String {
    let district = turn.setting.map.name(at);
    match by {
        Some(force) => format!("{roll} {district} by {force}"),
        None => format!("{roll} {district}"),
    }
}

impl World {
    pub(super) fn announce(&mut self, turn: &mut Turn, to: &Hearers, topic: Topic, text: String) {
        to.hear(turn, topic, &text);
        self.month.log.push(News { topic, text });
    }

    pub(super) fn gatherings(&self) -> Vec<Gathering> {
        let gatherings = self.hosts.iter().map(|(&at, host)| Gathering {
            name: host.name.clone(),
            at,
            bands: host.bands.clone(),
            order: host.order.clone(),
        });
        gatherings.collect()
    }

    /// How things stand, at the end of a month or before the first.
    pub(super) fn send_returns(&mut self, turn: &mut Turn) {
        let setting = turn.setting;
        for breach in self.standing.breaches(&self.army, setting, turn.number) {
            let answerable = Hearers::only(breach.commander.unwrap_or(setting.chief));
            self.announce(turn, &answerable, Topic::Breach, breach.text);
        }
        turn.post.tell_everyone(Notice::Country(self.country()));
        Hearers::BritishSide.tell(turn, || Notice::Depot {
            points: self.army.points,
            standing: self.standing.clone(),
        });
        let mut commands: BTreeMap<_, (Vec<Column>, Vec<Forming>)> = BTreeMap::new();
        commands.extend(
            turn.roster
                .on_side(BRITISH)
                .map(|id| (id, Default::default())),
        );
        for column in self.army.columns() {
            let (columns, _) = commands.entry(column.commander).or_default();
            columns.push(column.clone());
        }
        for new in &self.army.forming {
            let (_, forming) = commands.entry(new.commander).or_default();
            forming.push(new.clone());
        }
        for (commander, (columns, forming)) in commands {
            turn.post
                .tell(commander, Notice::Muster { columns, forming });
        }
        if let Some(native) = setting.native {
            let watched = self.army.columns().map(as_watched).collect();
            turn.post.confide(native, Notice::Watched(watched));
            turn.post
                .confide(native, Notice::Gathered(self.gatherings()));
        }
    }
}

/// A column as it looks from the hills: where it is and what it has, not whose it is or its orders.
pub(super) fn as_watched(column: &Column) -> Column {
    let (name, units) = (column.name.clone(), column.units.clone());
    Column::new(name, CommanderId::default(), column.at, units)
}
