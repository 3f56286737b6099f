//! `rulings.yaml`: the keys that every system shares, and the rest for its umpire.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{CommanderId, Roster};
use crate::input::{At, Named, Node, Problem, Problems, Value, fold, truth, yaml};

pub(super) const COMMON_KEYS: [&str; 3] = ["tell", "prose", "end"];

/// The shared part of a blank `rulings.yaml`.
pub(super) const FORM: &str = "\
# Your interventions this turn. Take the # off the lines you want; none is needed.

# Tell one commander something, true or not. It reaches him alone, in this turn's dispatch.
# tell:
#   COMMANDER: A shepherd speaks of horsemen beyond the ridge.

# Add prose to the top of a dispatch. Name a commander, or `all`.
# prose:
#   all: Rain fell all night.

# End the campaign after this turn: `true` judges it as it stands, or write your own verdict.
# end: true

# Those three are read when the turn ends, so they can be written during a battle.
# The rest take effect when it starts, before anyone moves.
";

#[derive(Clone, Debug, Default)]
pub struct Rulings {
    /// The file as written, for the record.
    pub(super) text: String,
    pub(super) tell: Vec<(CommanderId, String)>,
    pub(super) prose: Vec<(CommanderId, String)>,
    pub(super) end: Option<Ending>,
    pub(super) for_umpire: Node,
}

#[derive(Clone, Debug)]
pub(super) enum Ending {
    AsItStands,
    Verdict(String),
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Common {
    /// Words for one commander alone, true or not.
    #[serde(default)]
    tell: Named<Vec<String>>,
    /// Prose for the top of a commander's dispatch, or of `all` of them.
    #[serde(default)]
    prose: Named<Vec<String>>,
    /// `true` ends the campaign after this turn; any other text ends it with that verdict.
    #[schemars(with = "Option<crate::input::Either<bool, String>>")]
    end: Option<String>,
}

impl Rulings {
    pub fn parse(text: &str, roster: &Roster) -> Result<Self, Problems> {
        let mut for_umpire = yaml::parse(text)?;
        let common: Common = for_umpire.split_off(&COMMON_KEYS).read()?;
        let mut problems = Problems::default();
        let mut address = |words: Named<Vec<String>>| {
            let mut addressed = Vec::new();
            for (name, texts) in words {
                for commander in problems.note(addressees(&name, roster)).unwrap_or_default() {
                    addressed.extend(texts.iter().map(|text| (commander, text.trim().to_owned())));
                }
            }
            addressed
        };
        let (tell, prose) = (address(common.tell), address(common.prose));
        let end = common.end.and_then(|end| match truth(&end) {
            Some(is_ended) => is_ended.then_some(Ending::AsItStands),
            None => Some(Ending::Verdict(end.trim().to_owned())),
        });
        let is_empty =
            tell.is_empty() && prose.is_empty() && end.is_none() && is_silent(&for_umpire);
        problems.or(Self {
            text: if is_empty {
                String::new()
            } else {
                text.to_owned()
            },
            tell,
            prose,
            end,
            for_umpire,
        })
    }

    /// Whether both ask the same of the umpire.
    pub fn change_the_world_alike(&self, other: &Self) -> bool {
        self.for_umpire == other.for_umpire || !self.change_the_world() && !other.change_the_world()
    }

    pub(super) fn change_the_world(&self) -> bool {
        !is_silent(&self.for_umpire)
    }
}

fn is_silent(node: &Node) -> bool {
    matches!(&node.value, Value::Blank)
        || matches!(&node.value, Value::Map(keys) if keys.is_empty())
}

fn addressees(name: &At<String>, roster: &Roster) -> Result<Vec<CommanderId>, Problem> {
    match roster.require(name) {
        Err(_) if matches!(fold(name).as_str(), "all" | "everyone") => Ok(roster.ids().collect()),
        found => found.map(|commander| vec![commander]),
    }
}
