//! Forces, trains and towns as dispatches and reports show them.

use itertools::Itertools;
use serde::Serialize;

use super::diary::men;
use super::notice::Event;
use super::order::{days_of_supply, describe};
use super::setting::Setting;
use super::troops::{Arm, Force, Kind, Losses, Morale, Quality, Side, Train};
use crate::board::Cell;
use crate::engine::Roster;
use crate::prose::{capitalised, count, list};

#[derive(Default, Serialize)]
pub struct Army {
    pub headquarters: Vec<ForceView>,
    pub corps: Vec<ForceView>,
    pub garrisons: Vec<ForceView>,
    pub bands: Vec<ForceView>,
    pub militia: Vec<ForceView>,
    pub trains: Vec<TrainView>,
    /// The forces that came to an end today.
    pub lost: Vec<ForceView>,
}

#[derive(Serialize)]
pub struct ForceView {
    pub name: String,
    pub kind: Kind,
    commander: String,
    pub at: Cell,
    pub men: u32,
    losses: Losses,
    pub morale: Morale,
    supply: Option<u32>,
    pub depot: Option<u32>,
    pub brigades: Vec<BrigadeView>,
    pub track: Vec<Cell>,
    pub route: Vec<Cell>,
    /// Where it fought today.
    pub fights: Vec<Cell>,
    diary: String,
    /// What is left of its order.
    orders: String,
    #[serde(skip)]
    entry: Entry,
}

/// A part of the page that lists forces of one kind.
#[derive(Serialize)]
pub struct Return {
    heading: String,
    entries: Vec<Entry>,
}

#[derive(Clone, Serialize)]
struct Entry {
    name: String,
    /// The rest of the line that the name begins.
    rest: String,
    details: Vec<String>,
}

#[derive(Serialize)]
pub struct BrigadeView {
    name: String,
    pub arm: Arm,
    quality: Quality,
    men: u32,
    losses: Losses,
    morale: Morale,
}

#[derive(Serialize)]
pub struct TrainView {
    /// Null once it is unloaded or lost.
    pub at: Option<Cell>,
    from: String,
    to: String,
    pub supply: u32,
    pub track: Vec<Cell>,
    words: String,
    #[serde(skip)]
    called: String,
}

#[derive(Serialize)]
pub struct Town {
    pub name: String,
    pub at: Cell,
    /// Null where no troops are known to be in it.
    pub holder: Option<Side>,
    pub words: String,
}

impl Army {
    pub fn new<'a>(
        forces: impl Iterator<Item = &'a Force>,
        trains: impl Iterator<Item = &'a Train>,
        setting: &Setting,
        roster: &Roster,
    ) -> Self {
        let trains = trains.map(|train| TrainView::new(train, setting)).collect();
        let mut army = Self {
            trains,
            ..Self::default()
        };
        for force in forces {
            let group = match force.kind {
                _ if force.today.gone => &mut army.lost,
                Kind::Headquarters => &mut army.headquarters,
                Kind::Corps => &mut army.corps,
                Kind::Garrison => &mut army.garrisons,
                Kind::Militia => &mut army.militia,
                Kind::Band => &mut army.bands,
            };
            group.push(ForceView::new(force, setting, roster));
        }
        army
    }

    /// `whose` begins each heading: "Your", "French".
    pub fn returns(&self, whose: &str) -> Vec<Return> {
        let entry = |force: &ForceView| force.entry.clone();
        let trains = self.trains.iter().map(|train| Entry {
            name: train.called.clone(),
            rest: train
                .words
                .strip_prefix(&train.called)
                .unwrap_or_default()
                .to_owned(),
            details: Vec::new(),
        });
        let parts = [
            ("bands", self.bands.iter().map(entry).collect_vec()),
            ("corps", self.corps.iter().map(entry).collect()),
            (
                "headquarters",
                self.headquarters.iter().map(entry).collect(),
            ),
            ("garrisons", self.garrisons.iter().map(entry).collect()),
            ("supply trains", trains.collect()),
            ("militia", self.militia.iter().map(entry).collect()),
        ];
        let filled = parts.into_iter().filter(|(_, entries)| !entries.is_empty());
        filled
            .map(|(what, entries)| Return {
                heading: format!("{whose} {what}"),
                entries,
            })
            .collect()
    }

    /// Those in being, the ones that move first.
    pub fn forces(&self) -> impl Iterator<Item = &ForceView> {
        [
            &self.corps,
            &self.bands,
            &self.headquarters,
            &self.garrisons,
            &self.militia,
        ]
        .into_iter()
        .flatten()
    }
}

impl Return {
    pub fn of_friends(friends: &[ForceView]) -> Option<Self> {
        let entry = |force: &ForceView| Entry {
            name: force.name.clone(),
            rest: force.entry.rest.clone(),
            details: vec![
                format!("Under {}. {}", force.commander, force.diary)
                    .trim_end()
                    .to_owned(),
            ],
        };
        let entries = friends.iter().map(entry).collect_vec();
        (!entries.is_empty()).then(|| Self {
            heading: "Other commands".to_owned(),
            entries,
        })
    }
}

impl ForceView {
    pub fn new(force: &Force, setting: &Setting, roster: &Roster) -> Self {
        let brigades = force.brigades.iter().map(|brigade| BrigadeView {
            name: brigade.name.clone(),
            arm: brigade.arm,
            quality: brigade.quality,
            men: brigade.men(),
            losses: brigade.losses,
            morale: brigade.morale,
        });
        let roll_call = force.brigades.iter().filter(|_| force.kind == Kind::Corps);
        let fights = force.today.diary.iter().filter_map(|event| match event {
            Event::Raided { at, .. } | Event::BeatOff { at } => Some(*at),
            Event::Mauled { at, .. } | Event::Battle { at, .. } => Some(*at),
            _ => None,
        });
        let roll_call = roll_call.map(|brigade| format!("{}: {}", brigade.name, brigade.words()));
        let diary = story("It", &force.today.diary, force.kind, setting);
        let orders = describe(&force.order, force.kind, setting);
        let in_hand = (!orders.is_empty()).then(|| format!("Orders in hand: {orders}"));
        let details = [diary.clone()].into_iter().chain(in_hand).chain(roll_call);
        Self {
            name: force.name.clone(),
            kind: force.kind,
            commander: roster[force.commander].name.clone(),
            at: force.at,
            men: force.men(),
            losses: force.losses(),
            morale: force.morale(),
            supply: force.kind.carries_supply().then_some(force.supply),
            depot: force.depot,
            brigades: brigades.collect(),
            track: force.today.track.clone(),
            route: force
                .route
                .iter()
                .copied()
                .filter(|_| force.action().is_some())
                .collect(),
            fights: fights.collect(),
            entry: Entry {
                name: force.name.clone(),
                rest: format!(", {}.", state(force, setting)),
                details: details.filter(|detail| !detail.is_empty()).collect(),
            },
            diary,
            orders,
        }
    }
}

/// "in the hills at C4: 540 men, 10% lost, shaken, 2 days' supply"
fn state(force: &Force, setting: &Setting) -> String {
    let mut facts = vec![men(force.men())];
    match force.kind {
        Kind::Headquarters => return setting.whereabouts(force.at),
        Kind::Corps => {}
        _ => {
            facts.extend(
                (force.losses() > Losses::NONE).then(|| format!("{} lost", force.losses())),
            );
            facts.push(force.morale().words().to_owned());
        }
    }
    facts.extend(force.kind.carries_supply().then(|| match force.supply {
        0 => "out of supply".to_owned(),
        days => days_of_supply(days),
    }));
    facts.extend(force.depot.map(|stock| match stock {
        0 => "an empty depot".to_owned(),
        days => format!("a depot with {}", days_of_supply(days)),
    }));
    format!("{}: {}", setting.whereabouts(force.at), facts.join(", "))
}

/// Plain events share a sentence, up to three at a time. One with a stop in it stands alone.
fn story(subject: &str, diary: &[Event], kind: Kind, setting: &Setting) -> String {
    let clauses = diary
        .iter()
        .map(|event| event.words(kind, setting))
        .collect_vec();
    let is_plain = |clause: &String| {
        ![", ", "; ", ": ", " and "]
            .iter()
            .any(|stop| clause.contains(stop))
    };
    let runs = clauses.chunk_by(|one, next| is_plain(one) && is_plain(next));
    let subjects = [subject].into_iter().chain(std::iter::repeat("It"));
    let sentences = subjects.zip(runs.flat_map(|run| run.chunks(3)));
    sentences
        .map(|(subject, clauses)| format!("{subject} {}.", list(clauses)))
        .join(" ")
}

impl TrainView {
    fn new(train: &Train, setting: &Setting) -> Self {
        let mut words = story(
            &train.called(setting),
            &train.today.diary,
            Kind::Headquarters,
            setting,
        );
        if !train.today.gone {
            let subject = if words.is_empty() {
                train.called(setting)
            } else {
                " It".to_owned()
            };
            let (place, load) = (setting.whereabouts(train.at), days_of_supply(train.load));
            words += &format!("{subject} stands {place} with {load}.");
        }
        Self {
            at: (!train.today.gone).then_some(train.at),
            from: setting.name(train.from),
            to: train.to.name(setting),
            supply: train.load,
            track: train.today.track.clone(),
            called: train.called(setting),
            words,
        }
    }
}

impl Train {
    pub fn called(&self, setting: &Setting) -> String {
        format!(
            "The train from {} to {}",
            setting.name(self.from),
            self.to.name(setting)
        )
    }
}

impl Town {
    /// Of the forces in it, only a corps, garrison or militia counts.
    pub fn held_by<'a>(
        at: Cell,
        forces: impl Iterator<Item = &'a Force>,
        setting: &Setting,
    ) -> Self {
        let holders = forces
            .filter(|force| force.kind.holds_ground())
            .collect_vec();
        let words = match holders[..] {
            [] => "no troops".to_owned(),
            _ => list(holders.iter().map(|force| &force.name).sorted()),
        };
        Self {
            name: setting.name(at),
            at,
            holder: holders.first().map(|force| force.side),
            words,
        }
    }
}

/// What matters most of the day, a line to each force or train that it befell.
pub fn news<'a>(
    forces: impl Iterator<Item = &'a Force>,
    trains: impl IntoIterator<Item = &'a Train>,
    setting: &Setting,
) -> Vec<String> {
    let line = |subject: &str, diary: &[Event], kind| {
        let news = diary
            .iter()
            .filter(|event| event.is_news())
            .cloned()
            .collect_vec();
        (!news.is_empty()).then(|| story(subject, &news, kind, setting))
    };
    let forces =
        forces.filter_map(|force| line(&capitalised(&force.name), &force.today.diary, force.kind));
    let trains = trains.into_iter();
    let trains = trains.filter_map(|train| {
        line(
            &train.called(setting),
            &train.today.diary,
            Kind::Headquarters,
        )
    });
    forces.chain(trains).collect()
}

pub fn objective(setting: &Setting) -> String {
    format!(
        "The French win if they hold {} of the {} at the end of day {}.",
        setting.objective,
        count(setting.towns().len(), "town", "towns"),
        setting.last_day
    )
}
