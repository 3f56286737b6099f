//! A line of a roster: a soldier of the garrison, or one of a tribe's leaders.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::setting::Side;
use crate::engine::is_default;
use crate::orders::Names;

/// A place in one side's roster. Men are only ever added to it.
pub type ManId = usize;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Man {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub rank: Rank,
    #[serde(skip_serializing_if = "is_default")]
    pub corps: Corps,
    #[serde(skip_serializing_if = "is_default")]
    pub experience: Experience,
    #[serde(skip_serializing_if = "is_default")]
    pub status: Status,
    /// The first week in which he is fit again, once that is known.
    #[serde(skip_serializing_if = "is_default")]
    pub due: Option<u32>,
    /// Whose points he is if he never leaves hospital.
    #[serde(skip_serializing_if = "is_default")]
    pub hurt_by: Option<Side>,
    #[serde(skip_serializing_if = "is_default")]
    pub is_replaced: bool,
    /// The referee took him off the roster, so his loss was never scored.
    #[serde(skip_serializing_if = "is_default")]
    pub is_excused: bool,
    /// These three hold the codes of battle reports.
    #[serde(skip_serializing_if = "is_default")]
    pub last_action: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub citations: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub honours: Vec<(Honour, String)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rank {
    #[default]
    Private,
    Corporal,
    Sergeant,
    SeniorNco,
    LocalLeader,
    Lieutenant,
    Captain,
    Chieftain,
    Chief,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Corps {
    #[default]
    Company,
    Quartermaster,
    Medical,
    Artillery,
    Guides,
    Tribe,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Experience {
    Green,
    #[default]
    Regular,
    Veteran,
}

/// From best to worst.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[schemars(extend("enum" = ["D", "HI", "HW", "HS", "M", "K", "fit", "ill", "lightly wounded", "seriously wounded", "missing", "disabled", "killed"]))]
pub enum Status {
    #[default]
    #[serde(alias = "D")]
    Fit,
    #[serde(alias = "HI", alias = "lightly injured")]
    Ill,
    #[serde(rename = "lightly wounded", alias = "HW", alias = "light")]
    LightlyWounded,
    #[serde(
        rename = "seriously wounded",
        alias = "HS",
        alias = "serious",
        alias = "seriously injured"
    )]
    SeriouslyWounded,
    #[serde(alias = "M", alias = "MIA", alias = "captured")]
    Missing,
    Disabled,
    #[serde(alias = "K", alias = "KIA", alias = "dead")]
    Killed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Honour {
    Promotion,
    Medal,
}

impl Experience {
    pub fn name(self) -> &'static str {
        ["green", "regular", "veteran"][self as usize]
    }
}

impl Status {
    fn code(self) -> &'static str {
        ["D", "HI", "HW", "HS", "M", "K", "K"][self as usize]
    }

    pub fn words(self) -> &'static str {
        [
            "fit",
            "ill or lightly injured",
            "lightly wounded",
            "seriously wounded",
            "missing",
            "disabled",
            "killed",
        ][self as usize]
    }

    pub fn is_lightly_hurt(self) -> bool {
        matches!(self, Self::Ill | Self::LightlyWounded)
    }

    pub fn is_eliminated(self) -> bool {
        self >= Self::Missing
    }
}

impl Man {
    pub fn new(name: String, rank: Rank, corps: Corps, experience: Experience) -> Self {
        Self {
            name,
            rank,
            corps,
            experience,
            ..Self::default()
        }
    }

    pub fn is_fit(&self) -> bool {
        self.status == Status::Fit
    }

    pub fn is_serving(&self) -> bool {
        !self.status.is_eliminated()
    }

    pub fn is_fit_rifleman(&self) -> bool {
        self.corps == Corps::Company && self.is_fit()
    }

    pub fn is_fit_private(&self) -> bool {
        self.is_fit_rifleman() && self.rank == Rank::Private
    }

    pub fn can_man_the_walls(&self) -> bool {
        self.corps != Corps::Medical && self.status < Status::SeriouslyWounded
    }

    pub fn rank_name(&self) -> &'static str {
        match (self.corps, self.rank) {
            (Corps::Quartermaster, Rank::Sergeant) => "Quartermaster NCO",
            (Corps::Medical, Rank::Captain) => "Medical Captain",
            (Corps::Medical, Rank::Private) => "Orderly",
            (Corps::Artillery, Rank::Sergeant) => "Gunnery Sergeant",
            (Corps::Guides, Rank::Private) => "Guide",
            (_, Rank::Private) => "Private",
            (_, Rank::Corporal) => "Corporal",
            (_, Rank::Sergeant) => "Sergeant",
            (_, Rank::SeniorNco) => "Senior NCO",
            (_, Rank::LocalLeader) => "Local Leader",
            (_, Rank::Lieutenant) => "Lieutenant",
            (_, Rank::Captain) => "Captain",
            (_, Rank::Chieftain) => "Chieftain",
            (_, Rank::Chief) => "Chief",
        }
    }

    /// The ways of writing his rank before his name, the usual one first.
    fn styles(&self) -> &'static [&'static str] {
        match (self.corps, self.rank) {
            (Corps::Tribe, _) | (Corps::Guides, Rank::Private) => &[],
            (_, Rank::Private) => &["Pte", "Pvt"],
            (_, Rank::Corporal) => &["Cpl"],
            (_, Rank::Sergeant) => &["Sgt", "Sergeant"],
            (_, Rank::SeniorNco) => &["CSgt", "Sgt", "Sergeant", "Colour Sergeant"],
            (_, Rank::Lieutenant) => &["Lt", "Lieut"],
            _ => &["Capt", "Cpt", "Captain"],
        }
    }

    /// "Sgt Miller"
    pub fn title(&self) -> String {
        match self.styles().first() {
            Some(style) => format!("{style} {}", self.name),
            None => self.name.clone(),
        }
    }

    /// A chief's place is filled by succession alone.
    pub fn next_rank(&self) -> Option<Rank> {
        match (self.corps, self.rank) {
            (_, Rank::Private) => Some(Rank::Corporal),
            (_, Rank::Corporal) => Some(Rank::Sergeant),
            (_, Rank::Sergeant) => Some(Rank::SeniorNco),
            (_, Rank::SeniorNco | Rank::LocalLeader) => Some(Rank::Lieutenant),
            (Corps::Tribe, Rank::Lieutenant) => Some(Rank::Chieftain),
            (_, Rank::Lieutenant) => Some(Rank::Captain),
            _ => None,
        }
    }

    /// The battle report that an honour would cite: the latest that singles him out, or else
    /// that of his last action. No report earns the same honour twice.
    pub fn grounds_for(&self, honour: Honour) -> Option<&String> {
        let is_spent = |code: &String| {
            self.honours
                .iter()
                .any(|(had, on)| *had == honour && on == code)
        };
        self.citations
            .iter()
            .rev()
            .chain(&self.last_action)
            .find(|code| !is_spent(code))
    }

    pub fn cite(&mut self, code: &str) {
        if !self.citations.iter().any(|known| known == code) {
            self.citations.push(code.to_owned());
        }
    }

    /// Files him under his title, his bare name, and his rank spelt out.
    pub fn add_to(&self, names: &mut Names, id: usize) {
        let title = self.title();
        names.add(&title, id);
        names.alias(&self.name, &title);
        for style in self.styles().iter().skip(1).chain([&self.rank_name()]) {
            names.alias(&format!("{style} {}", self.name), &title);
        }
    }
}

/// The men who answer a test, in the roster's order.
pub fn those(men: &[Man], test: impl Fn(&Man) -> bool) -> Vec<ManId> {
    (0..men.len()).filter(|&id| test(&men[id])).collect()
}

/// Their titles, the senior first.
pub fn titles<'a>(men: impl IntoIterator<Item = &'a Man>) -> Vec<String> {
    let mut men: Vec<&Man> = men.into_iter().collect();
    men.sort_by_key(|man| (man.corps, std::cmp::Reverse(man.rank)));
    men.into_iter().map(Man::title).collect()
}

/// A roster line as dispatches and reports give it.
#[derive(Serialize)]
pub struct Line {
    name: String,
    title: String,
    rank: &'static str,
    corps: Corps,
    experience: Experience,
    status: &'static str,
    due: Option<u32>,
    citations: Vec<String>,
    medals: Vec<String>,
}

impl From<&Man> for Line {
    fn from(man: &Man) -> Self {
        let medals = man
            .honours
            .iter()
            .filter(|(honour, _)| *honour == Honour::Medal);
        Self {
            name: man.name.clone(),
            title: man.title(),
            rank: man.rank_name(),
            corps: man.corps,
            experience: man.experience,
            status: man.status.code(),
            due: man.due,
            citations: man.citations.clone(),
            medals: medals.map(|(_, code)| code.clone()).collect(),
        }
    }
}
