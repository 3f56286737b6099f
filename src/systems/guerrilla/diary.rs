//! Events and troops in words.

use itertools::Itertools;

use super::notice::{Event, Fate, Seen, Target};
use super::order::{Condition, days_of_supply};
use super::setting::Setting;
use super::tables::Raid;
use super::troops::{Arm, Brigade, Kind, Losses, Morale, Quality, Side};
use crate::orders::Test;
use crate::prose::{count, list};

impl Event {
    /// What follows the force's name or "it": "marched from C4 to Lerma (F6)".
    pub fn words(&self, kind: Kind, setting: &Setting) -> String {
        let place = |cell: &_| setting.describe(*cell);
        let at = |cell: &_| setting.whereabouts(*cell);
        match self {
            Self::Marched { from, to } => {
                let went = if kind == Kind::Corps {
                    "marched"
                } else {
                    "moved"
                };
                format!("{went} from {} to {}", place(from), place(to))
            }
            Self::Halted { before } => {
                format!("halted before {}, which the enemy holds", place(before))
            }
            Self::Fired(rule) => {
                let rule = rule.describe(|action| action.words(kind, setting), Condition::words);
                format!("acted on the order \"{rule}\"")
            }
            Self::Skipped(step) => {
                let why = match &step.guard {
                    Some(Test::Not(test)) => test.describe(&mut Condition::words),
                    Some(test) => {
                        format!("it is not so that {}", test.describe(&mut Condition::words))
                    }
                    None => String::new(),
                };
                format!("did not {}, since {why}", step.action.words(kind, setting))
            }
            Self::Unable(action, bar) => {
                format!(
                    "could not {}: {}",
                    action.words(kind, setting),
                    bar.words(setting)
                )
            }
            Self::Waited(None) => "lay in ambush, but no column came".to_owned(),
            Self::Waited(Some(quarry)) => {
                format!("watched the road for {}, but none came", quarry.words())
            }
            Self::LetPass(cell) => format!("let a column pass {}, as ordered", at(cell)),
            Self::Raided { target, at, result } => raid(*target, &place(at), result),
            Self::BeatOff { at: cell } => format!("beat off guerrillas {}", at(cell)),
            Self::Mauled {
                target,
                at: cell,
                brigade,
                loss,
                morale,
            } => {
                let hurt = harm(*loss, *morale);
                match target {
                    Target::Column => format!("was ambushed {}, where {brigade} {hurt}", at(cell)),
                    _ => format!("was attacked by guerrillas {}; it {hurt}", at(cell)),
                }
            }
            Self::Battle {
                at: cell,
                fate,
                men_lost,
            } => {
                let fought = match fate {
                    Fate::Won => "won a battle",
                    Fate::Drew => "fought a drawn battle",
                    Fate::Lost => "was beaten in a battle",
                };
                match men_lost {
                    0 => format!("{fought} {} without loss", at(cell)),
                    _ => format!("{fought} {} with the loss of {}", at(cell), men(*men_lost)),
                }
            }
            Self::Retreated(to) => format!("retreated to {}", place(to)),
            Self::Routed(to) => format!("fled to {}", place(to)),
            Self::GaveWay(to) => format!("gave way before the enemy, to {}", place(to)),
            Self::Scattered(cell) => format!("drove guerrillas from {}", place(cell)),
            Self::BrokeFrom(corps) => format!("broke from {corps} in an ambush"),
            Self::Yielded { town, depot } => {
                let depot = if *depot { " and its depot" } else { "" };
                format!("gave up {}{depot}", place(town))
            }
            Self::TookToTheHills { town, to } => {
                format!(
                    "gave up {}, and is now a guerrilla band {}",
                    setting.name(*town),
                    at(to)
                )
            }
            Self::Occupied(cell) => format!("took {}", setting.name(*cell)),
            Self::Garrisoned { at, brigade } => {
                format!("left {brigade} to garrison {}", setting.name(*at))
            }
            Self::OpenedDepot(cell) => format!("opened a depot in {}", setting.name(*cell)),
            Self::Sent { days, from, to } => {
                let (load, to) = (days_of_supply(*days), to.words(setting));
                format!("sent {load} from {} to {to}", place(from))
            }
            Self::Joined(other) => format!("was joined by {other}"),
            Self::Resupplied => "spent the day taking in supply".to_owned(),
            Self::Drew { days, depot } => {
                let source = depot.map(|depot| format!("the depot at {}", place(&depot)));
                let source = source.unwrap_or_else(|| "a train".to_owned());
                format!("drew {} from {source}", days_of_supply(*days))
            }
            Self::Starved(brigade) => format!("had no food, and {brigade} lost {}", Losses::STEP),
            Self::Rallied(Morale::Steady) => "rallied, and is steady again".to_owned(),
            Self::Rallied(_) => "rallied from its rout, but is still shaken".to_owned(),
            Self::Unloaded(cell) => format!("unloaded {}", at(cell)),
            Self::TurnedBack(corps) => format!("could not find {corps}, and turned back"),
            Self::Taken {
                at: cell,
                by_guerrillas,
            } => {
                let captors = if *by_guerrillas {
                    "guerrillas"
                } else {
                    "the enemy"
                };
                format!("was captured by {captors} {}", at(cell))
            }
            Self::Surrendered => "had no way out, and surrendered".to_owned(),
            Self::Destroyed => "has been destroyed".to_owned(),
            Self::Arrived => "has come under your command".to_owned(),
            Self::Withdrawn => "has been withdrawn by the referee".to_owned(),
            Self::Ruled(what) => format!("{what}, by the referee's ruling"),
        }
    }

    /// Whether it belongs at the head of a dispatch.
    pub fn is_news(&self) -> bool {
        matches!(
            self,
            Self::Unable(..)
                | Self::Raided { .. }
                | Self::BeatOff { .. }
                | Self::Mauled { .. }
                | Self::Battle { .. }
                | Self::Yielded { .. }
                | Self::TookToTheHills { .. }
                | Self::Occupied(_)
                | Self::Starved(_)
                | Self::TurnedBack(_)
                | Self::Taken { .. }
                | Self::Surrendered
                | Self::Destroyed
                | Self::Arrived
                | Self::Withdrawn
                | Self::Ruled(_)
        )
    }
}

fn raid(target: Target, place: &str, result: &Raid) -> String {
    let deed = match (target, result.captures) {
        (Target::Messenger, true) => format!(
            "captured a messenger at {place}, and sent his orders to the commander-in-chief"
        ),
        (Target::Train, true) => format!(
            "captured a supply train at {place}, took what it could carry and destroyed the rest"
        ),
        (Target::Messenger, false) => format!("attacked a messenger at {place}, who got away"),
        (Target::Train, false) => format!("attacked a supply train at {place}, which got through"),
        (Target::Garrison, _) => format!("attacked the garrison of {place}"),
        (Target::Column, _) => format!("ambushed a column at {place}"),
    };
    let is_harm = |loss, morale| loss > Losses::NONE || morale > Morale::Steady;
    let french = is_harm(result.french_lose, result.french_morale).then(|| {
        let victim = if target == Target::Column {
            "a French brigade"
        } else {
            "the garrison"
        };
        format!(
            "{victim} {}",
            harm(result.french_lose, result.french_morale)
        )
    });
    let own = is_harm(result.loses, result.morale)
        .then(|| format!("the band {}", harm(result.loses, result.morale)));
    let is_repulse = matches!(target, Target::Garrison | Target::Column) && french.is_none();
    let repulse = if is_repulse {
        " and was driven off"
    } else {
        ""
    };
    [format!("{deed}{repulse}")]
        .into_iter()
        .chain(french)
        .chain(own)
        .join("; ")
}

/// "lost 10% and was shaken"
fn harm(loss: Losses, morale: Morale) -> String {
    let loss = (loss > Losses::NONE).then(|| format!("lost {loss}"));
    let fright = match morale {
        Morale::Steady => None,
        Morale::Shaken => Some("was shaken".to_owned()),
        Morale::Rout => Some("was routed".to_owned()),
    };
    list(loss.into_iter().chain(fright))
}

/// "12,500 men"
pub fn men(number: u32) -> String {
    let digits = number.to_string();
    let groups = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy);
    format!(
        "{} {}",
        groups.format(","),
        if number == 1 { "man" } else { "men" }
    )
}

impl Morale {
    pub fn words(self) -> &'static str {
        match self {
            Self::Steady => "steady",
            Self::Shaken => "shaken",
            Self::Rout => "in rout",
        }
    }
}

impl Arm {
    fn words(self) -> &'static str {
        match self {
            Self::Infantry => "infantry",
            Self::Cavalry => "cavalry",
            Self::Artillery => "guns",
        }
    }
}

impl Brigade {
    /// "conscript infantry, 1,350 men, 10% lost, shaken"
    pub fn words(&self) -> String {
        let quality = match self.quality {
            Quality::Conscript => "conscript ",
            Quality::Regular => "",
            Quality::Elite => "elite ",
        };
        let lost = (self.losses > Losses::NONE).then(|| format!("{} lost", self.losses));
        let morale = (self.morale != Morale::Steady).then(|| self.morale.words().to_owned());
        let always = [format!("{quality}{}", self.arm.words()), men(self.men())];
        always.into_iter().chain(lost).chain(morale).join(", ")
    }
}

impl Seen {
    /// "a French corps of 4 brigades, with infantry and guns"
    pub fn words(&self, side: Side) -> String {
        let one = if side == Side::French {
            "a French"
        } else {
            "an allied"
        };
        match self {
            Self::Corps { brigades, arms } => format!(
                "{one} column of {} ({})",
                count(*brigades, "brigade", "brigades"),
                list(arms.iter().map(|arm| arm.words()))
            ),
            Self::Garrison { depot: true } => format!("{one} garrison (with a depot)"),
            Self::Garrison { depot: false } => format!("{one} garrison"),
            Self::Militia => "militia".to_owned(),
            Self::Headquarters => format!("{side} headquarters"),
            Self::Train => format!("{one} supply train"),
            Self::Guerrillas => "guerrillas".to_owned(),
            Self::Troops => format!("{side} troops"),
        }
    }
}
