//! Orders in plain words.

use super::{Action, Condition, Kind, Prize, Stance, Standing};
use crate::board::Cell;
use crate::prose::{capitalised, count, list};
use crate::systems::chosen_men::detachment::Arm;
use crate::systems::chosen_men::setting::Setting;

impl Action {
    /// "march to Hopeton (F6)"
    pub fn words(&self, setting: &Setting) -> String {
        let name = |cell: &Cell| setting.describe(*cell);
        match self {
            Self::Enter { at, on: None } => format!("come on at {}", name(at)),
            Self::Enter { at, on: Some(turn) } => format!("come on at {} on turn {turn}", name(at)),
            Self::March { to, via } if via.is_empty() => format!("march to {}", name(to)),
            Self::March { to, via } => {
                format!("march to {} via {}", name(to), list(via.iter().map(name)))
            }
            Self::FallBack(to) => format!("fall back to {}", name(to)),
            Self::Via(by) => format!("go via {}", name(by)),
            Self::Hold { at, until } => {
                let post = at
                    .as_ref()
                    .map_or("its position".to_owned(), |at| name(at).to_string());
                let time = until
                    .map(|turn| format!(" until turn {turn}"))
                    .unwrap_or_default();
                format!("hold {post}{time}")
            }
            Self::Pause(moves) => format!("hold for {}", count(*moves, "turn", "turns")),
            Self::Loot(Prize::Here) => "loot the place".to_owned(),
            Self::Loot(Prize::At(place)) => format!("loot {}", name(place)),
            Self::LootEach(places) => format!("loot {}", list(places.iter().map(name))),
            Self::Loot(Prize::Nearest(Kind::Farm)) => "loot the nearest farm".to_owned(),
            Self::Loot(Prize::Nearest(Kind::Village)) => "loot the nearest village".to_owned(),
            Self::Loot(_) => "loot the nearest farm or village".to_owned(),
            Self::Deliver(Some(entry)) => format!("deliver its wagons to {}", name(entry)),
            Self::Deliver(None) => "deliver its wagons to the nearest entry".to_owned(),
            Self::GoHome => "make for the nearest entry".to_owned(),
            Self::TakeWagons => "take any loose wagons in view".to_owned(),
            Self::LeaveWagons => "let its wagons go".to_owned(),
            Self::Follow(leader) => format!("follow {leader}"),
            Self::Join(host) => format!("join {host}"),
            Self::Patrol(beat) => format!("patrol between {}", list(beat.iter().map(name))),
            Self::MarchToGuns => "march to the guns".to_owned(),
            Self::Detach(split) => {
                let wagons = if split.with_wagons {
                    " with the wagons"
                } else {
                    ""
                };
                let task = split
                    .task
                    .as_ref()
                    .map(|task| format!(", to {}", task.words(setting)));
                format!(
                    "detach {} as {}{wagons}{}",
                    list(&split.units),
                    split.name,
                    task.unwrap_or_default()
                )
            }
            Self::Adopt(stance) => stance.words().to_owned(),
        }
    }
}

impl Stance {
    pub fn words(self) -> &'static str {
        match self {
            Self::Steady => "fight whatever it meets",
            Self::Attack => "attack on sight",
            Self::Avoid => "avoid battle",
            Self::Shadow => "shadow any enemy in view",
        }
    }
}

impl Condition {
    /// "the enemy is seen"
    pub fn words(&self, setting: &Setting) -> String {
        match *self {
            Self::EnemySeen => "the enemy is seen".to_owned(),
            Self::ArmSeen(Arm::Dragoons) => "enemy dragoons are seen".to_owned(),
            Self::ArmSeen(arm) => format!("enemy {} is seen", arm.name()),
            Self::EnemyWithin(range) => format!(
                "the enemy is seen within {}",
                count(range, "square", "squares")
            ),
            Self::EnemyStronger => "the enemy in view looks stronger".to_owned(),
            Self::EnemyWeaker => "the enemy in view looks weaker".to_owned(),
            Self::Gunfire => "gunfire is heard".to_owned(),
            Self::Carrying(1) => "it has wagons".to_owned(),
            Self::Carrying(points) => format!("it has {points} or more points of loot"),
            Self::Held(place) => format!("the enemy holds {}", setting.describe(place)),
            Self::Turn(turn) => format!("turn {turn} has come"),
        }
    }
}

impl Standing {
    /// Whole sentences, or nothing if nothing is left to do.
    pub fn words(&self, setting: &Setting) -> String {
        let order = self.order.describe(
            |action| action.words(setting),
            |condition| condition.words(setting),
        );
        match self.stance {
            Stance::Steady => order,
            stance => format!("{}. {order}", capitalised(stance.words()))
                .trim_end()
                .to_owned(),
        }
    }
}
