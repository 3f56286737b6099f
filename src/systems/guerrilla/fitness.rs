//! The conditions that each deed must meet. The staff refuses an order by them, and the umpire
//! applies them again on the day.

use serde::{Deserialize, Serialize};

use super::order::Deed;
use super::setting::Setting;
use super::troops::{Force, Kind, Morale};
use crate::board::{Cell, Legend};

/// Why a force cannot do something.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bar {
    OutOfSupply,
    Morale(Morale),
    OffRoad(Cell),
    NoCover(Cell),
    NotAdjacent { from: Cell, town: Cell },
    NoSettlement(Cell),
    TiedToTown,
    NotACorps,
    NoSuchBrigade(String),
    NoSuchCorps(String),
    NoRoute(Cell),
    NoRoad { from: Cell, to: Cell },
    EnemyHolds(Cell),
    NoGarrison(Cell),
    AlreadyGarrisoned(Cell),
    AlreadyADepot(Cell),
    NoDepot(Cell),
    NoDepotInReach(Cell),
    EmptyDepot(Cell),
}

impl Force {
    /// What stops a band from reporting or fighting.
    pub fn unfitness(&self) -> Option<Bar> {
        match self.morale() {
            Morale::Steady => (self.supply == 0).then_some(Bar::OutOfSupply),
            morale => Some(Bar::Morale(morale)),
        }
    }

    /// What stops it from setting out on a deed, wherever that is to be done.
    pub fn bar_to_setting_out(&self, deed: &Deed) -> Option<Bar> {
        let needs_brigades = matches!(deed, Deed::Assault | Deed::Garrison(_) | Deed::Join(_));
        let steadiest = self.brigades.iter().map(|brigade| brigade.morale).min();
        match deed {
            _ if self.kind.is_post() && (needs_brigades || self.goal().is_some()) => {
                Some(Bar::TiedToTown)
            }
            _ if needs_brigades && self.kind != Kind::Corps => Some(Bar::NotACorps),
            Deed::OpenDepot(_) if self.kind == Kind::Headquarters => Some(Bar::NotACorps),
            Deed::Assault => steadiest
                .filter(|&best| best != Morale::Steady)
                .map(Bar::Morale),
            Deed::Garrison(Some(name)) | Deed::OpenDepot(Some(name)) => {
                let is_missing = self.brigade_to_drop(Some(name)).is_none();
                is_missing.then(|| Bar::NoSuchBrigade(name.clone()))
            }
            _ => None,
        }
    }

    /// What stops it from doing a deed where it stands.
    pub fn bar(&self, deed: &Deed, setting: &Setting) -> Option<Bar> {
        self.bar_of_ground(deed, setting).or_else(|| match deed {
            Deed::Intercept(_) | Deed::Ambush | Deed::Raid(_) => self.unfitness(),
            _ => None,
        })
    }

    fn bar_of_ground(&self, deed: &Deed, setting: &Setting) -> Option<Bar> {
        let (at, board) = (self.at, &setting.board);
        let open_country = (!setting.is_settlement(at)).then_some(Bar::NoSettlement(at));
        match *deed {
            Deed::Intercept(_) => (!board.is_road(at)).then_some(Bar::OffRoad(at)),
            Deed::Ambush => (!board.at(at).is_cover()).then_some(Bar::NoCover(at)),
            Deed::Raid(town) if !setting.is_settlement(town) => Some(Bar::NoSettlement(town)),
            Deed::Raid(town) => {
                (board.distance(at, town) != 1).then_some(Bar::NotAdjacent { from: at, town })
            }
            Deed::Resupply if self.kind == Kind::Band => open_country,
            Deed::Garrison(_) | Deed::OpenDepot(_) => open_country,
            _ => None,
        }
    }
}

impl Bar {
    /// The reason, as a clause: "it is out of supply".
    pub fn words(&self, setting: &Setting) -> String {
        let place = |cell: &Cell| setting.describe(*cell);
        match self {
            Self::OutOfSupply => "it is out of supply".to_owned(),
            Self::Morale(Morale::Rout) => "it is in rout".to_owned(),
            Self::Morale(_) => "it is shaken".to_owned(),
            Self::OffRoad(at) => format!("{} is not on a road", place(at)),
            Self::NoCover(at) => format!(
                "an ambush needs hills or woods, and the terrain at {} is {}",
                place(at),
                setting.board.at(*at).name()
            ),
            Self::NotAdjacent { from, town } => format!(
                "a garrison is attacked from a neighbouring cell, and {} is not next to {}",
                place(from),
                place(town)
            ),
            Self::NoSettlement(at) => format!("{} is not a town or village", place(at)),
            Self::TiedToTown => "a garrison never leaves its town".to_owned(),
            Self::NotACorps => "only a corps has brigades to do that with".to_owned(),
            Self::NoSuchBrigade(name) => format!("{name} is not with it"),
            Self::NoSuchCorps(name) => format!("its commander has no other corps called {name}"),
            Self::NoRoute(to) => format!(
                "there is no way to {}, since rivers are crossed only at bridges",
                place(to)
            ),
            Self::NoRoad { from, to } => format!(
                "trains keep to the roads, and none runs from {} to {}",
                place(from),
                place(to)
            ),
            Self::EnemyHolds(at) => format!("the enemy holds {}", place(at)),
            Self::NoGarrison(at) => format!("there is no French garrison in {}", place(at)),
            Self::AlreadyGarrisoned(at) => format!("{} already has a garrison", place(at)),
            Self::AlreadyADepot(at) => format!("{} already has a depot", place(at)),
            Self::NoDepot(at) => format!("there is no depot at {}", place(at)),
            Self::NoDepotInReach(at) => format!(
                "there is no depot within {} cells of {}",
                setting.tables.ranges.depot,
                place(at)
            ),
            Self::EmptyDepot(at) => format!("the depot at {} is empty", place(at)),
        }
    }
}
