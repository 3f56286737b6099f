//! A built-in commander for either side.

use rustc_hash::FxHashSet;

use super::Desk;
use super::read_back::check;
use crate::board::{Cell, Nearby};
use crate::engine::Whim;
use crate::systems::guerrilla::order::{Action, Bound, Deed, Order, Quarry, Term, describe};
use crate::systems::guerrilla::setting::Terrain;
use crate::systems::guerrilla::troops::{Force, Kind, Morale, Side};

/// How far a band goes from its village to strike, in cells.
const BAND_REACH: u32 = 3;

pub fn propose(desk: &Desk, whim: &mut Whim) -> String {
    let standing = desk
        .knowledge
        .in_the_field()
        .filter(|force| force.kind == Kind::Corps);
    let hungry = desk
        .own_forces()
        .filter(|force| force.kind == Kind::Corps && force.supply <= 2);
    let trains = desk
        .knowledge
        .trains
        .iter()
        .filter(|train| !train.today.gone);
    let fed = trains.filter_map(|train| match &train.to {
        Bound::Corps(name) => Some(name.as_str()),
        Bound::Place(_) => None,
    });
    let mut general = General {
        desk,
        whim,
        claimed: standing.filter_map(objective).collect(),
        hungry: hungry.map(|corps| (corps.at, corps)).collect(),
        fed: fed.collect(),
    };
    let mut letter = String::new();
    for force in desk.own_forces() {
        let ideas = match force.kind {
            Kind::Band => general.for_band(force),
            Kind::Corps => general.for_corps(force),
            Kind::Garrison => Vec::from_iter(general.for_depot(force)),
            Kind::Headquarters | Kind::Militia => Vec::new(),
        };
        let mut orders = ideas.into_iter().map(Order::from_iter);
        if let Some(order) = orders.find(|order| check(desk, force, order).is_ok()) {
            letter += &format!(
                "{}: {}\n",
                force.name,
                describe(&order, force.kind, desk.setting)
            );
        }
    }
    if letter.is_empty() {
        "No change\n".to_owned()
    } else {
        letter
    }
}

/// The town that a corps is marching to attack.
fn objective(corps: &Force) -> Option<Cell> {
    let assault = corps
        .order
        .actions()
        .find(|action| action.deed == Deed::Assault)?;
    assault.go.last().copied()
}

/// Orders to try, the best first.
type Ideas = Vec<Vec<Action>>;

struct General<'a> {
    desk: &'a Desk<'a>,
    whim: &'a mut Whim,
    /// The towns that some corps is going for.
    claimed: FxHashSet<Cell>,
    hungry: Nearby<&'a Force>,
    /// The corps that a train is on its way to.
    fed: FxHashSet<&'a str>,
}

impl<'a> General<'a> {
    /// As far as the rest of the campaign would take troops at this rate. He looks no further.
    fn horizon(&self, rate: u32) -> u32 {
        self.desk.setting.last_day.saturating_sub(self.desk.turn) * rate
    }

    fn for_corps(&mut self, corps: &Force) -> Ideas {
        let (setting, knowledge) = (self.desk.setting, self.desk.knowledge);
        if corps
            .order
            .actions()
            .any(|action| matches!(action.deed, Deed::Join(_)))
        {
            return Vec::new();
        }
        let is_french = corps.side == Side::French;
        let holds_a_town =
            setting.board.at(corps.at) == Terrain::Town && knowledge.post_at(corps.at).is_none();
        let mut plan =
            Vec::from_iter((is_french && holds_a_town).then(|| Deed::OpenDepot(None).here()));
        if !plan.is_empty() && corps.brigades.len() == 1 {
            return vec![plan];
        }
        if corps
            .brigades
            .iter()
            .all(|brigade| brigade.morale != Morale::Steady)
        {
            plan.push(Deed::Rally.here());
        }
        let near = setting.board.within(corps.at, setting.tables.ranges.depot);
        let stock: u32 = near.filter_map(|cell| knowledge.post_at(cell)?.depot).sum();
        if corps.supply <= 1 && stock >= 2 {
            plan.push(Deed::Resupply.here());
        }
        match self.town_for(corps) {
            Some(town) => {
                plan.push(Deed::Assault.at(town));
                plan.extend(is_french.then(|| Deed::OpenDepot(None).here()));
            }
            None if stock == 0 && !holds_a_town => {
                let horizon = self.horizon(corps.pace(&setting.tables).road);
                let depot = setting.settlement_within(horizon, corps.at, |cell| {
                    knowledge
                        .post_at(cell)
                        .is_some_and(|post| post.depot.is_some())
                });
                plan.extend(depot.map(|depot| Deed::Resupply.at(depot)));
            }
            None => {}
        }
        Vec::from_iter(Some(plan).filter(|plan| !plan.is_empty()))
    }

    /// The French go for the nearest towns that they do not hold; the allies for a lone garrison.
    fn town_for(&mut self, corps: &Force) -> Option<Cell> {
        let (setting, knowledge) = (self.desk.setting, self.desk.knowledge);
        let is_prize = |town: Cell| match corps.side {
            Side::French => town != corps.at && knowledge.post_at(town).is_none(),
            Side::Allied => knowledge.is_enemy_post(town),
        };
        if let Some(town) = objective(corps).filter(|&town| is_prize(town)) {
            return Some(town);
        }
        let is_free = |cell| {
            setting.board.at(cell) == Terrain::Town
                && is_prize(cell)
                && !self.claimed.contains(&cell)
        };
        let horizon = self.horizon(corps.pace(&setting.tables).road);
        let nearest = setting.settlement_within(horizon, corps.at, is_free)?;
        let next =
            setting.settlement_within(horizon, corps.at, |cell| cell != nearest && is_free(cell));
        let range = |town| setting.board.distance(corps.at, town);
        let town = next
            .filter(|&next| range(next) <= range(nearest) + 2 && self.whim.below(3) == 0)
            .unwrap_or(nearest);
        // The allies wait until the French have spread themselves thin.
        if corps.side == Side::Allied && range(town) > 2 * BAND_REACH + self.whim.temperament % 3 {
            return None;
        }
        self.claimed.insert(town);
        Some(town)
    }

    fn for_depot(&mut self, garrison: &Force) -> Option<Vec<Action>> {
        let (setting, most) = (self.desk.setting, self.desk.setting.tables.supply.train);
        let days = garrison
            .depot
            .filter(|&stock| stock >= most.min(3))?
            .min(most);
        let range = |corps: &Force| setting.board.distance(corps.at, garrison.at);
        let horizon = self.horizon(setting.tables.rates.train);
        let hungry = self
            .hungry
            .around(garrison.at, horizon)
            .map(|(_, &corps)| corps);
        let corps = hungry
            .filter(|corps| !self.fed.contains(corps.name.as_str()))
            .min_by_key(|&corps| (range(corps), &corps.name))?;
        self.fed.insert(&corps.name);
        Some(vec![
            Deed::Send {
                days,
                from: None,
                to: Bound::Corps(corps.name.clone()),
            }
            .here(),
        ])
    }

    fn for_band(&mut self, band: &Force) -> Ideas {
        let (setting, knowledge) = (self.desk.setting, self.desk.knowledge);
        let board = &setting.board;
        let is_free = |cell| !knowledge.is_in_the_way(Kind::Band, cell);
        let horizon = self.horizon(setting.tables.rates.guerrillas.road);
        let refuge = setting
            .settlement_within(horizon, band.at, is_free)
            .map(|village| Deed::Resupply.at(village));
        if band.supply == 0 {
            return Vec::from_iter(refuge.map(|resupply| vec![resupply]));
        }
        if band.morale() != Morale::Steady {
            return vec![vec![Deed::Rally.here()]];
        }
        let within_reach = |wanted: &dyn Fn(Cell) -> bool| {
            let near = board.within(band.at, BAND_REACH.min(2 * band.supply - 1));
            let fit =
                near.filter(|&cell| setting.is_passable(cell) && is_free(cell) && wanted(cell));
            fit.min_by_key(|&cell| board.distance(band.at, cell))
        };
        let garrison_by = |cell| {
            board
                .neighbours(cell)
                .find(|&town| knowledge.is_enemy_post(town))
        };
        let attack = within_reach(&|cell| {
            garrison_by(cell).is_some() && (cell == band.at || band.supply > 1)
        });
        let attack = attack.and_then(|cell| Some(Deed::Raid(garrison_by(cell)?).at(cell)));
        let by_road = |cell| board.within(cell, 1).any(|near| board.is_road(near));
        let ambush = within_reach(&|cell| board.at(cell).is_cover() && by_road(cell))
            .map(|cell| Deed::Ambush.at(cell));
        let road = within_reach(&|cell| board.is_road(cell) && !setting.is_settlement(cell));
        let front =
            setting.settlement_within(horizon, band.at, |cell| knowledge.is_enemy_post(cell));
        let is_near_front =
            front.is_some_and(|town| board.distance(band.at, town) <= 2 * BAND_REACH);
        let quarry = if self.whim.below(2) == 0 {
            Quarry::Both
        } else {
            Quarry::Trains
        };
        let intercept = road
            .filter(|_| is_near_front)
            .map(|cell| Deed::Intercept(quarry).at(cell));
        let closer = front
            .filter(|_| !is_near_front)
            .and_then(|town| setting.settlement_within(horizon, town, is_free));

        // Only a band without losses can drive a garrison out, and only an ambush ignores them.
        let choices = match band.losses().steps() {
            0 => [attack, intercept, ambush],
            1 if band.outlook.enemy && self.whim.below(2) == 0 => [ambush, intercept, None],
            1 => [intercept, ambush, None],
            _ => [ambush, None, None],
        };
        let closer = closer.map(|village| Deed::Resupply.at(village));
        let last_resort = Some(Deed::Observe(Term::Open).here());
        let all = [closer]
            .into_iter()
            .chain(choices)
            .chain([refuge, last_resort]);
        all.flatten().map(|action| vec![action]).collect()
    }
}
