//! A tribe's answers to the weekly form. Each stands until it is answered afresh.

use serde::{Deserialize, Serialize};

use super::order::{
    Addressee, Clause, Condition, Heading, Order, Portion, Strike, Target, clauses,
};
use super::setting::SectorId;
use super::share;
use super::standing::Personal;
use crate::orders::{Step, Test};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Warplan {
    /// Whether to attack a convoy. The first choice whose condition holds decides.
    pub convoy: Vec<Step<bool, Condition>>,
    pub ambush: Option<SectorId>,
    /// The second attack, then its fallbacks.
    pub strikes: Vec<Step<Strike, Condition>>,
    pub dispositions: Vec<(Portion, SectorId)>,
    pub men: Personal,
}

impl Warplan {
    pub fn take(&mut self, addressee: Addressee, order: &Order) {
        match addressee {
            Addressee::Man(man) => self.men.take(man, order),
            Addressee::Heading(Heading::Dispositions) => {
                let placed = clauses(order).filter_map(|clause| match *clause {
                    Clause::Dispose(portion, sector) => Some((portion, sector)),
                    _ => None,
                });
                self.dispositions = placed.collect();
            }
            Addressee::Heading(_) => self.answer(order),
        }
    }

    fn answer(&mut self, order: &Order) {
        let says = |wanted: Clause| clauses(order).any(|clause| *clause == wanted);
        if says(Clause::AsUsual) {
            (self.convoy, self.ambush, self.strikes) = Default::default();
        }
        let (mut convoy, mut ambush, mut strikes) = (Vec::new(), None, Vec::new());
        let mut is_labelled = false;
        for (clause, guard) in choices(order) {
            match *clause {
                Clause::ConvoyUnder(men) => {
                    let weak = Test::Is(Condition::EscortUnder(men));
                    convoy.push(Step {
                        action: true,
                        guard: Some(both(weak, guard)),
                    });
                }
                Clause::SecondAttack if !is_labelled => {
                    is_labelled = true;
                    strikes.retain(|step: &Step<Strike, _>| {
                        ambush.is_none() || step.action.sector() != ambush
                    });
                }
                Clause::Convoy(action) => convoy.push(Step { action, guard }),
                Clause::LieLow if strikes.is_empty() => convoy.push(Step {
                    action: false,
                    guard,
                }),
                Clause::Strike(action) => strikes.push(Step { action, guard }),
                Clause::Ambush(action) => {
                    ambush = ambush.or(action.sector());
                    strikes.push(Step { action, guard });
                }
                _ => {}
            }
        }
        if !convoy.is_empty() {
            self.convoy = convoy;
        }
        self.ambush = ambush.or(self.ambush);
        // A patrol named only for an Ambush is not to be attacked in other weeks.
        if says(Clause::NoSecondAttack)
            && !clauses(order).any(|clause| matches!(clause, Clause::Strike(_)))
        {
            self.strikes.clear();
        } else if says(Clause::LieLow) || !strikes.is_empty() {
            self.strikes = strikes;
        }
    }

    /// If no choice applies, he meant the opposite of his last; with none, he attacks at an advantage.
    pub fn attacks_convoy(&self, mut holds: impl FnMut(&Condition) -> bool) -> bool {
        let Some(last) = self.convoy.last() else {
            return holds(&Condition::EscortOutnumbered);
        };
        let applies = |step: &&Step<bool, Condition>| {
            step.guard
                .as_ref()
                .is_none_or(|test| test.holds(&mut holds))
        };
        self.convoy
            .iter()
            .find(applies)
            .map_or(!last.action, |step| step.action)
    }

    /// The patrol that he would have ambushed, if he has named any.
    pub fn ambush_sector(&self) -> Option<SectorId> {
        self.ambush
            .or_else(|| self.strikes.iter().find_map(|step| step.action.sector()))
    }

    /// The most men that rounding the percentages down can have left unplaced.
    fn rounding(&self) -> u64 {
        let shares = self
            .dispositions
            .iter()
            .filter(|(portion, _)| matches!(portion, Portion::Percent(_)));
        (shares.count() as u64).saturating_sub(1)
    }

    /// How many men the dispositions ask for, besides "the rest".
    pub fn placed(&self, strength: u32) -> u64 {
        self.dispositions
            .iter()
            .filter_map(|(portion, _)| portion.of(strength))
            .sum()
    }

    /// How `strength` men are spread over the `home` sectors. Numbers that no longer fit are
    /// cut in proportion, and men left over are shared among the sectors not named.
    pub fn spread(&self, strength: u32, home: &[SectorId]) -> Vec<(SectorId, u32)> {
        let asked = self.placed(strength);
        let cut = |men: u64| (men * asked.min(strength.into()) / asked.max(1)) as u32;
        let named = |sector: SectorId| {
            self.dispositions
                .iter()
                .filter(move |(_, at)| *at == sector)
                .map(move |(portion, _)| portion.of(strength))
        };
        let mut spread: Vec<(SectorId, u32)> = home
            .iter()
            .map(|&sector| (sector, named(sector).flatten().map(cut).sum()))
            .collect();
        let left = strength - spread.iter().map(|(_, men)| men).sum::<u32>();
        let where_it_is = |test: &dyn Fn(SectorId) -> bool| -> Vec<usize> {
            (0..home.len()).filter(|&at| test(home[at])).collect()
        };
        // The odd man left by halves does not go off alone to a sector that nobody named.
        let is_short = asked + self.rounding() >= strength.into();
        let takers = [
            where_it_is(&|sector| !is_short && named(sector).any(|men| men.is_none())),
            where_it_is(&|sector| !is_short && named(sector).next().is_none()),
            where_it_is(&|sector| named(sector).any(|men| men.is_some_and(|men| men > 0))),
            where_it_is(&|_| true),
        ];
        let takers = takers
            .into_iter()
            .find(|takers| !takers.is_empty())
            .unwrap_or_default();
        for (nth, &at) in takers.iter().enumerate() {
            spread[at].1 += share(left as usize, takers.len(), nth) as u32;
        }
        spread
    }
}

impl Strike {
    fn sector(self) -> Option<SectorId> {
        match self.target {
            Target::Patrol(sector) => sector,
            _ => None,
        }
    }
}

/// Every clause with all that it depends on. A week has one moment of decision, so a leading
/// `if` is tested then, before the clauses that it would replace.
fn choices(order: &Order) -> impl Iterator<Item = (&Clause, Option<Test<Condition>>)> {
    let ruled = order.rules.iter().flat_map(|rule| {
        let steps = rule.steps.iter();
        steps.map(|step| (step, Some(both(rule.test.clone(), step.guard.clone()))))
    });
    let plain = order.steps.iter().map(|step| (step, step.guard.clone()));
    ruled.chain(plain).flat_map(|(step, test)| {
        step.action
            .parts()
            .iter()
            .map(move |part| (part, test.clone()))
    })
}

fn both(test: Test<Condition>, other: Option<Test<Condition>>) -> Test<Condition> {
    match other {
        Some(other) => Test::All(vec![test, other]),
        None => test,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn spread(dispositions: &[(Option<u32>, SectorId)], strength: u32) -> Vec<u32> {
        let plan = Warplan {
            dispositions: dispositions
                .iter()
                .map(|&(men, at)| (men.map_or(Portion::Rest, Portion::Men), at))
                .collect(),
            ..Warplan::default()
        };
        plan.spread(strength, &[0, 1, 2, 3])
            .into_iter()
            .map(|(_, men)| men)
            .collect()
    }

    #[test]
    fn dispositions_take_the_rest_and_shrink_with_the_tribe() {
        let orders = [(Some(40), 1), (Some(30), 2), (None, 3)];
        assert_eq!(spread(&orders, 100), [0, 40, 30, 30]);
        assert_eq!(spread(&orders, 50), [0, 29, 21, 0]);
        assert_eq!(spread(&orders[..1], 50), [4, 40, 3, 3]);
        assert_eq!(spread(&[], 21), [6, 5, 5, 5]);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(6),
            ..ProptestConfig::default()
        })]

        #[test]
        fn every_man_is_in_some_sector(
            orders in prop::collection::vec((any::<Option<u32>>(), 0..4usize), 0..6),
            strength in 0..500u32,
        ) {
            prop_assert_eq!(spread(&orders, strength).iter().sum::<u32>(), strength);
        }
    }
}
