//! Turns written forces into real ones, noting all that is wrong with them.

use std::cell::OnceCell;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::forces::{Army, Band, Corps, Garrison, Militia, Sides, Unit};
use super::stations::{locate, misplaced};
use crate::board::Cell;
use crate::engine::{CommanderId, MAX_FORCES, Roster, too_many_forces, written_order};
use crate::input::{At, Problem, Problems, fold};
use crate::orders::check_name;
use crate::systems::guerrilla::setting::Setting;
use crate::systems::guerrilla::troops::{
    Arm, Brigade, Force, Kind, Losses, MOST_IN_STORE, Morale, Quality, Side,
};
use crate::systems::guerrilla::vocabulary::Vocabulary;

const USUAL_STRENGTH: u32 = 1_000;
const MOST_MEN: u32 = 100_000;
const MOST_BRIGADES: usize = 100;

pub struct Recruiter<'a> {
    setting: &'a Setting,
    roster: &'a Roster,
    problems: &'a mut Problems,
    /// The folded name of every force.
    names: FxHashSet<String>,
    /// What stands in each cell.
    ground: FxHashMap<Cell, Vec<(Side, Kind)>>,
    /// Where each side's regular troops run to.
    bases: FxHashMap<Side, Cell>,
    /// For each cell, where a band would run to.
    refuges: OnceCell<Vec<Option<(Cell, u32)>>>,
    raised: Vec<Force>,
    /// The folded names of places that were refused themselves, so that a force is not blamed too.
    pub(super) refused_places: FxHashSet<String>,
}

impl<'a> Recruiter<'a> {
    pub fn new(
        setting: &'a Setting,
        roster: &'a Roster,
        in_the_field: &[Force],
        problems: &'a mut Problems,
    ) -> Self {
        let mut recruiter = Self {
            setting,
            roster,
            problems,
            names: FxHashSet::default(),
            ground: FxHashMap::default(),
            bases: FxHashMap::default(),
            refuges: OnceCell::new(),
            raised: Vec::new(),
            refused_places: FxHashSet::default(),
        };
        in_the_field
            .iter()
            .filter(|force| !force.today.gone)
            .for_each(|force| recruiter.list(force));
        recruiter
    }

    pub fn raise(mut self, sides: &Sides) -> Vec<Force> {
        for (side, army) in sides.both() {
            let written =
                army.corps.len() + army.garrisons.len() + army.militia.len() + army.bands.len();
            if self.names.len() + written > MAX_FORCES {
                self.problems.push(too_many_forces(0));
                break;
            }
            self.army(side, army);
        }
        self.raised
    }

    fn army(&mut self, side: Side, army: &Army) {
        let chief = army.named_chief();
        if let Some(place) = &army.headquarters {
            let name = match side {
                Side::French => "Headquarters",
                Side::Allied => "Allied Headquarters",
            };
            let name = At {
                line: place.line,
                value: name.to_owned(),
            };
            if let Some(force) = self.force(&name, side, chief, Kind::Headquarters, place) {
                self.enlist(force, None);
            }
        }
        let (plain_garrison, plain_militia) = (Garrison::default(), Militia::default());
        for (town, garrison) in army.garrisons.iter() {
            self.garrison(
                side,
                chief,
                town,
                garrison.as_ref().unwrap_or(&plain_garrison),
            );
        }
        for (name, corps) in army.corps.iter() {
            self.corps(side, chief, name, corps);
        }
        if side == Side::French {
            let irregulars = army.militia.iter().map(|(name, _)| name);
            for name in irregulars.chain(army.bands.iter().map(|(name, _)| name)) {
                let cause = format!("`{name}` is under `french`, who have no militia or bands");
                self.problems
                    .push(name.problem(cause).mend("move it under `allied`"));
            }
            return;
        }
        for (town, militia) in army.militia.iter() {
            self.militia(chief, town, militia.as_ref().unwrap_or(&plain_militia));
        }
        for (name, band) in army.bands.iter() {
            self.band(chief, name, band);
        }
    }

    fn corps(&mut self, side: Side, chief: Option<&At<String>>, name: &At<String>, corps: &Corps) {
        if !(1..=MOST_BRIGADES).contains(&corps.brigades.len()) {
            let cause = format!("{name} has {} brigades", corps.brigades.len());
            self.problems.push(
                name.problem(cause)
                    .mend(format!("give it from 1 to {MOST_BRIGADES}")),
            );
        }
        for twin in corps.brigades.iter().duplicates_by(|unit| fold(&unit.name)) {
            let cause = format!("{name} has two brigades called `{}`", twin.name);
            self.problems
                .push(twin.name.problem(cause).mend("rename one of them"));
        }
        let mut brigades: Vec<Brigade> = corps
            .brigades
            .iter()
            .map(|unit| self.brigade(unit))
            .collect();
        brigades.sort_by(|a, b| a.name.cmp(&b.name));
        let commander = corps.commander.as_ref().or(chief);
        if let Some(mut force) = self.force(name, side, commander, Kind::Corps, &corps.at) {
            force.brigades = brigades;
            self.provide(&mut force, corps.supply, corps.home.as_ref());
            self.enlist(force, corps.orders.as_ref());
        }
    }

    fn garrison(
        &mut self,
        side: Side,
        chief: Option<&At<String>>,
        town: &At<String>,
        post: &Garrison,
    ) {
        let brigade = self.brigade(&Unit {
            name: post
                .brigade
                .clone()
                .unwrap_or_else(|| self.called(town, "Brigade")),
            arm: Arm::Infantry,
            quality: post.quality,
            men: post.men,
            losses: post.losses,
            morale: post.morale,
        });
        let depot = post
            .depot
            .and_then(|stock| self.problems.note(stock.within(0..=MOST_IN_STORE)));
        let (name, commander) = (
            self.called(town, "Garrison"),
            post.commander.as_ref().or(chief),
        );
        if let Some(force) = self.force(&name, side, commander, Kind::Garrison, town) {
            self.enlist(
                Force {
                    brigades: vec![brigade],
                    depot,
                    ..force
                },
                None,
            );
        }
    }

    fn militia(&mut self, chief: Option<&At<String>>, town: &At<String>, post: &Militia) {
        let name = post
            .name
            .clone()
            .unwrap_or_else(|| self.called(town, "Militia"));
        let brigades = self.irregulars(&name, post.men, post.losses, Morale::Steady);
        let commander = post.commander.as_ref().or(chief);
        if let Some(force) = self.force(&name, Side::Allied, commander, Kind::Militia, town) {
            self.enlist(
                Force {
                    brigades,
                    home: force.at,
                    ..force
                },
                None,
            );
        }
    }

    fn band(&mut self, chief: Option<&At<String>>, name: &At<String>, band: &Band) {
        let brigades = self.irregulars(name, band.men, band.losses, band.morale);
        let commander = band.commander.as_ref().or(chief);
        if let Some(mut force) = self.force(name, Side::Allied, commander, Kind::Band, &band.at) {
            if band.home.is_none() {
                force.home = self.refuge(force.at).unwrap_or(force.at);
            }
            force.brigades = brigades;
            self.provide(&mut force, band.supply, band.home.as_ref());
            self.enlist(force, band.orders.as_ref());
        }
    }

    /// The nearest town or village without a French garrison. The French are all raised before any band.
    fn refuge(&self, from: Cell) -> Option<Cell> {
        let (setting, board) = (self.setting, &self.setting.board);
        let refuges = self.refuges.get_or_init(|| {
            let is_free = |cell| !self.here(cell).contains(&(Side::French, Kind::Garrison));
            let all = board
                .cells()
                .filter(|&cell| setting.is_settlement(cell) && is_free(cell));
            board.flood(all, |cell| {
                board
                    .neighbours(cell)
                    .filter(|&next| setting.is_passable(next))
            })
        });
        refuges[board.index(from)?].map(|(refuge, _)| refuge)
    }

    fn irregulars(
        &mut self,
        name: &At<String>,
        men: Option<At<u32>>,
        losses: At<Losses>,
        morale: Morale,
    ) -> Vec<Brigade> {
        let (name, arm, quality) = (name.clone(), Arm::Infantry, Quality::Conscript);
        vec![self.brigade(&Unit {
            name,
            arm,
            quality,
            men,
            losses,
            morale,
        })]
    }

    fn brigade(&mut self, unit: &Unit) -> Brigade {
        self.problems.note(check_name(&unit.name));
        if unit.losses.value == Losses::ALL {
            let cause = format!("{} has no men left", unit.name);
            self.problems.push(
                unit.losses
                    .problem(cause)
                    .mend("give it losses of 90 or less"),
            );
        }
        let raised = unit
            .men
            .and_then(|men| self.problems.note(men.within(10..=MOST_MEN)));
        Brigade {
            name: unit.name.trim().to_owned(),
            arm: unit.arm,
            quality: unit.quality,
            raised: raised.unwrap_or(USUAL_STRENGTH),
            losses: unit.losses.value,
            morale: unit.morale,
        }
    }

    /// "Lerma Garrison", however the town was spelt.
    fn called(&self, town: &At<String>, what: &str) -> At<String> {
        let cell = self
            .setting
            .places
            .find(town)
            .or_else(|| self.setting.board.cell(town));
        let name = cell.map_or_else(|| town.value.clone(), |cell| self.setting.name(cell));
        At {
            line: town.line,
            value: format!("{name} {what}"),
        }
    }

    fn force(
        &mut self,
        name: &At<String>,
        side: Side,
        commander: Option<&At<String>>,
        kind: Kind,
        place: &At<String>,
    ) -> Option<Force> {
        self.problems.note(check_name(name));
        if self.names.contains(&fold(name)) {
            let twin = name.problem(format!("there is already a force called `{name}`"));
            self.problems
                .push(twin.mend("give each force a name of its own"));
        }
        let commander = self.commander(side, commander);
        let commander = self.problems.note(commander);
        let found = self.locate(place);
        // The rest of a force is checked even if it has nowhere to stand.
        let at = found.unwrap_or(Cell::new(0, 0));
        if found.is_some()
            && let Some((cause, mend)) = misplaced(self.setting, (side, kind), at, self.here(at))
        {
            let cause = format!(
                "{name} cannot stand at {}: {cause}",
                self.setting.describe(at)
            );
            self.problems.push(place.problem(cause).mend(mend));
        }
        let force = Force::new(name.trim().to_owned(), side, commander?, kind, at);
        Some(Force {
            home: self.bases.get(&side).copied().unwrap_or(at),
            ..force
        })
    }

    fn locate(&mut self, place: &At<String>) -> Option<Cell> {
        if self.refused_places.contains(&fold(place)) {
            return None;
        }
        self.problems.note(locate(self.setting, place))
    }

    fn commander(&self, side: Side, name: Option<&At<String>>) -> Result<CommanderId, Problem> {
        let Some(name) = name else {
            return Ok(self.setting.chief(side));
        };
        let commander = self.roster.require(name)?;
        let turncoat = || {
            let cause = format!("`{name}` is not on the {side} side");
            name.problem(cause).mend("name a commander of that side")
        };
        (self.roster[commander].side == side.key())
            .then_some(commander)
            .ok_or_else(turncoat)
    }

    fn here(&self, cell: Cell) -> &[(Side, Kind)] {
        self.ground.get(&cell).map_or(&[], Vec::as_slice)
    }

    fn provide(&mut self, force: &mut Force, supply: Option<At<u32>>, home: Option<&At<String>>) {
        let most = force.capacity(&self.setting.tables);
        force.supply = supply
            .and_then(|days| self.problems.note(days.within(0..=most)))
            .unwrap_or(most);
        let home = home.and_then(|home| self.locate(home));
        force.home = home.unwrap_or(force.home);
    }

    fn enlist(&mut self, mut force: Force, orders: Option<&At<String>>) {
        if let Some(text) = orders {
            let language = Vocabulary::new(self.setting, [&force].into_iter());
            let order = written_order(&force.name, text, &language, |_| Ok(()));
            force.order = self.problems.note(order).unwrap_or_default();
        }
        self.list(&force);
        self.raised.push(force);
    }

    fn list(&mut self, force: &Force) {
        self.names.insert(fold(&force.name));
        let here = self.ground.entry(force.at).or_default();
        if !here.contains(&(force.side, force.kind)) {
            here.push((force.side, force.kind));
        }
        if force.kind == Kind::Headquarters {
            self.bases.insert(force.side, force.home);
        }
    }
}
