//! Forces as a scenario, or a ruling of reinforcements, writes them.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::input::{At, Named};
use crate::systems::guerrilla::troops::{Arm, Losses, Morale, Quality, Side};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Sides {
    pub french: Army,
    pub allied: Army,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Army {
    /// The commander-in-chief, who has every force not given to another; the side's name if left out.
    commander: Option<At<String>>,
    /// Commanders who start with no force.
    commanders: Vec<At<String>>,
    /// The place or cell where headquarters starts.
    pub(super) headquarters: Option<At<String>>,
    pub(super) corps: Named<Corps>,
    /// By the town or village that each holds.
    pub(super) garrisons: Named<Option<Garrison>>,
    /// By the town that each defends. Allied only.
    pub(super) militia: Named<Option<Militia>>,
    /// Guerrillas already in the field. Allied only.
    pub(super) bands: Named<Band>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Corps {
    /// A place or cell.
    pub at: At<String>,
    /// Where its brigades run to in a rout; where headquarters starts if left out.
    pub home: Option<At<String>>,
    pub commander: Option<At<String>>,
    /// Days of food; all that it can carry if left out.
    pub supply: Option<At<u32>>,
    #[serde(alias = "units")]
    pub brigades: Vec<Unit>,
    /// What it does until it is told otherwise.
    pub orders: Option<At<String>>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Unit {
    pub name: At<String>,
    #[serde(default)]
    pub arm: Arm,
    #[serde(default)]
    pub quality: Quality,
    /// Its original strength; 1,000 if left out.
    pub men: Option<At<u32>>,
    /// What it has lost already, in percent.
    #[serde(default)]
    pub losses: At<Losses>,
    #[serde(default)]
    pub morale: Morale,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Garrison {
    /// The name of its one brigade.
    pub brigade: Option<At<String>>,
    pub commander: Option<At<String>>,
    pub quality: Quality,
    /// Its original strength; 1,000 if left out.
    pub men: Option<At<u32>>,
    /// What it has lost already, in percent.
    pub losses: At<Losses>,
    pub morale: Morale,
    /// The days of supply in its depot. Left out, there is no depot.
    pub depot: Option<At<u32>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Militia {
    /// It keeps this as a band; the town's name and "Militia" if left out.
    pub name: Option<At<String>>,
    pub commander: Option<At<String>>,
    /// Its original strength; 1,000 if left out.
    pub men: Option<At<u32>>,
    /// What it has lost already, in percent.
    pub losses: At<Losses>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Band {
    /// A place or cell.
    pub at: At<String>,
    /// Where it runs to in a rout; the nearest town or village without a French garrison if left out.
    pub home: Option<At<String>>,
    pub commander: Option<At<String>>,
    /// Its original strength; 1,000 if left out.
    pub men: Option<At<u32>>,
    /// What it has lost already, in percent.
    #[serde(default)]
    pub losses: At<Losses>,
    #[serde(default)]
    pub morale: Morale,
    /// Days of food; all that it can carry if left out.
    pub supply: Option<At<u32>>,
    /// What it does until it is told otherwise.
    pub orders: Option<At<String>>,
}

impl Sides {
    pub(super) fn both(&self) -> [(Side, &Army); 2] {
        [(Side::French, &self.french), (Side::Allied, &self.allied)]
    }

    /// Every mention of a commander, with his side.
    pub(super) fn commanders(&self) -> impl Iterator<Item = (At<&str>, &str)> {
        self.both().into_iter().flat_map(|(side, army)| {
            let corps = army.corps.iter().map(|(_, corps)| corps.commander.as_ref());
            let bands = army.bands.iter().map(|(_, band)| band.commander.as_ref());
            let garrisons = army
                .garrisons
                .iter()
                .map(|(_, post)| post.as_ref()?.commander.as_ref());
            let militia = army
                .militia
                .iter()
                .map(|(_, post)| post.as_ref()?.commander.as_ref());
            let named = corps
                .chain(bands)
                .chain(garrisons)
                .chain(militia)
                .flatten()
                .chain(&army.commanders);
            let all = [army.chief(side)]
                .into_iter()
                .chain(named.map(At::borrowed));
            all.map(move |name| (name, side.key()))
        })
    }
}

impl Army {
    pub(super) fn chief(&self, side: Side) -> At<&str> {
        self.commander
            .as_ref()
            .map_or(At::nowhere(side.key()), At::borrowed)
    }

    pub(super) fn named_chief(&self) -> Option<&At<String>> {
        self.commander.as_ref()
    }
}
