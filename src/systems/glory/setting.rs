//! What everyone knows: the province, who contends for it, and the charts.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::calendar::{Hemisphere, Season};
use super::tables::Tables;
use crate::chart::Terrain;
use crate::input::fold;
use crate::orders::Names;

/// Counted from 0, though players count from 1.
pub type SectorId = usize;
pub type TribeId = usize;

pub const GARRISON: &str = "garrison";

#[derive(Serialize, Deserialize)]
pub struct Setting {
    pub fort: String,
    pub fort_sector: SectorId,
    pub hemisphere: Hemisphere,
    pub sectors: Vec<Sector>,
    /// Sorted by name.
    pub tribes: Vec<String>,
    pub hostile_cap: u32,
    pub tables: Tables,
    /// For the men who join during the tour.
    pub surnames: Vec<String>,
    pub native_names: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Sector {
    pub name: String,
    pub maps: Vec<MapSheet>,
    pub tribe: TribeId,
    pub position: Option<(f32, f32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Side {
    Garrison,
    Tribe(TribeId),
}

/// One terrain map of a sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum MapSheet {
    Open,
    #[serde(alias = "woods")]
    Trees,
    #[serde(alias = "hills")]
    Hill,
    Farm,
    Village,
    Fort,
    Swamp,
    River,
    Creek,
    Ford,
    Savannah,
    Desert,
    Jungle,
    Mountain,
    Rough,
}

impl MapSheet {
    pub fn name_and_terrain(self) -> (&'static str, Terrain) {
        match self {
            Self::Open => ("open ground", Terrain::Open),
            Self::Trees => ("woods", Terrain::Trees),
            Self::Hill => ("hills", Terrain::Hill),
            Self::Farm => ("farmland", Terrain::Farm),
            Self::Village => ("village", Terrain::Village),
            Self::Fort => ("fort", Terrain::Fort),
            Self::Swamp => ("swamp", Terrain::Swamp),
            Self::River => ("river", Terrain::River),
            Self::Creek => ("creek", Terrain::Creek),
            Self::Ford => ("ford", Terrain::Crossing),
            Self::Savannah => ("savannah", Terrain::Savannah),
            Self::Desert => ("desert", Terrain::Desert),
            Self::Jungle => ("jungle", Terrain::Jungle),
            Self::Mountain => ("mountains", Terrain::Mountain),
            Self::Rough => ("broken ground", Terrain::Rough),
        }
    }
}

impl Setting {
    pub fn season(&self, week: u32) -> Season {
        self.tables.calendar.season(week, self.hemisphere)
    }

    /// "Week 22, July (summer)"
    pub fn date(&self, week: u32) -> String {
        let month = self.tables.calendar.month_name(week);
        format!("Week {week}, {month} ({})", self.season(week).name())
    }

    /// "sector 4 (Black Rocks)"
    pub fn place(&self, sector: SectorId) -> String {
        format!("sector {} ({})", sector + 1, self.sectors[sector].name)
    }

    pub fn home_of(&self, tribe: TribeId) -> Vec<SectorId> {
        (0..self.sectors.len())
            .filter(|&sector| self.sectors[sector].tribe == tribe)
            .collect()
    }

    pub fn has_rival_tribes(&self) -> bool {
        self.tribes.len() > 1
    }

    pub fn sides(&self) -> impl Iterator<Item = Side> + use<> {
        [Side::Garrison]
            .into_iter()
            .chain((0..self.tribes.len()).map(Side::Tribe))
    }

    /// As the roster of commanders and the result forms spell it.
    pub fn side_name(&self, side: Side) -> &str {
        match side {
            Side::Garrison => GARRISON,
            Side::Tribe(tribe) => &self.tribes[tribe],
        }
    }

    pub fn side_called(&self, name: &str) -> Option<Side> {
        self.sides().find(|&side| self.side_name(side) == name)
    }

    /// Whether this is the side's name, as the forms spell it or as the reports do.
    pub fn answers_to(&self, side: Side, name: &str) -> bool {
        let (name, people) = (fold(name), self.people(side));
        [
            self.side_name(side),
            &people,
            people.trim_start_matches("the "),
        ]
        .into_iter()
        .any(|own| fold(own) == name)
    }

    /// "the garrison", "the natives", "the Orakzai"
    pub fn people(&self, side: Side) -> String {
        match self.side_name(side) {
            "native" => "the natives".to_owned(),
            name => format!("the {name}"),
        }
    }

    /// What a tribe's men in the field are called.
    pub fn warband(&self, tribe: TribeId) -> &str {
        if self.has_rival_tribes() {
            &self.tribes[tribe]
        } else {
            "Warband"
        }
    }

    /// Each sector by its name and its number.
    pub fn sector_names(&self) -> Names {
        const NUMBERS: [&str; 12] = [
            "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
            "eleven", "twelve",
        ];
        let mut names: Names = self.sectors.iter().map(|sector| &sector.name).collect();
        for (id, sector) in self.sectors.iter().enumerate() {
            let figures = (id + 1).to_string();
            for number in [figures.as_str()].iter().chain(NUMBERS.get(id)) {
                names.alias(number, &sector.name);
                names.alias(&format!("sector {number}"), &sector.name);
            }
            for spelling in [
                self.place(id),
                format!("{figures} ({})", sector.name),
                format!("sector no. {figures}"),
            ] {
                names.alias(&spelling, &sector.name);
            }
        }
        names
    }
}

/// "sector 4", "sectors 1, 2 and 9"
pub fn numbered(sectors: &[SectorId]) -> String {
    let plural = if sectors.len() == 1 { "" } else { "s" };
    format!(
        "sector{plural} {}",
        crate::prose::list(sectors.iter().map(|sector| sector + 1))
    )
}
