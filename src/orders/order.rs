//! An order as understood, and how an umpire works through it.

use std::collections::VecDeque;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::prose::capitalised;

/// What a force is to do, in a system's own actions `A` and conditions `C`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order<A, C> {
    /// What is left to do, first things first.
    #[serde(default = "VecDeque::new", skip_serializing_if = "VecDeque::is_empty")]
    pub steps: VecDeque<Step<A, C>>,
    /// The leading `if`s that have not fired.
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Rule<A, C>>,
}

/// One clause, with its trailing `if` or `unless`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step<A, C> {
    #[serde(rename = "do")]
    pub action: A,
    #[serde(rename = "if", default = "Option::default")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guard: Option<Test<C>>,
}

/// A leading `if` and the clauses that it governs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rule<A, C> {
    #[serde(rename = "if")]
    pub test: Test<C>,
    pub steps: Vec<Step<A, C>>,
}

/// Conditions joined by `not`, `and` and `or`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Test<C> {
    Is(C),
    Not(Box<Test<C>>),
    All(Vec<Test<C>>),
    Any(Vec<Test<C>>),
}

impl<A, C> Default for Order<A, C> {
    fn default() -> Self {
        Self {
            steps: VecDeque::new(),
            rules: Vec::new(),
        }
    }
}

/// An order of plain clauses.
impl<A, C> FromIterator<A> for Order<A, C> {
    fn from_iter<I: IntoIterator<Item = A>>(actions: I) -> Self {
        let steps = actions.into_iter().map(|action| Step {
            action,
            guard: None,
        });
        Self {
            steps: steps.collect(),
            rules: Vec::new(),
        }
    }
}

impl<A, C> Order<A, C> {
    /// Nothing is left to do, and no rule is waiting.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty() && self.rules.is_empty()
    }

    /// The action in hand. A guard is tested once, when its clause is reached;
    /// a clause whose guard fails is dropped.
    pub fn current(&mut self, mut holds: impl FnMut(&C) -> bool) -> Option<&A>
    where
        C: PartialEq,
    {
        while let Some(guard) = &self.steps.front()?.guard {
            if guard.holds(&mut holds) {
                self.choose();
            } else {
                self.steps.pop_front();
            }
        }
        self.steps.front().map(|step| &step.action)
    }

    /// The guard of the clause in hand has held. It is spent, and the `otherwise` clauses after
    /// it are dropped, whatever may be true by the time that they are reached.
    pub fn choose(&mut self)
    where
        C: PartialEq,
    {
        let Some(held) = self.steps.front_mut().and_then(|step| step.guard.take()) else {
            return;
        };
        let is_ruled_out =
            |step: &&Step<A, C>| step.guard.as_ref().is_some_and(|test| held.excludes(test));
        let others = self.steps.iter().skip(1).take_while(is_ruled_out).count();
        self.steps.drain(1..1 + others);
    }

    /// Ends the action in hand, and returns it.
    pub fn finish(&mut self) -> Option<A> {
        self.steps.pop_front().map(|step| step.action)
    }

    /// Fires the first rule that holds: its clauses replace what was left to
    /// do, and it is spent. The other rules stay.
    pub fn fire(&mut self, mut holds: impl FnMut(&C) -> bool) -> Option<Rule<A, C>>
    where
        A: Clone,
        C: Clone,
    {
        let first = self
            .rules
            .iter()
            .position(|rule| rule.test.holds(&mut holds))?;
        let rule = self.rules.remove(first);
        self.steps = rule.steps.iter().cloned().collect();
        Some(rule)
    }

    /// Every action that might be carried out, those of rules included.
    pub fn actions(&self) -> impl Iterator<Item = &A> {
        self.every_step().map(|step| &step.action)
    }

    /// Every condition that might be tested.
    pub fn conditions(&self) -> impl Iterator<Item = &C> {
        let guards = self.every_step().filter_map(|step| step.guard.as_ref());
        guards
            .chain(self.rules.iter().map(|rule| &rule.test))
            .flat_map(Test::conditions)
    }

    fn every_step(&self) -> impl Iterator<Item = &Step<A, C>> {
        self.steps
            .iter()
            .chain(self.rules.iter().flat_map(|rule| &rule.steps))
    }

    /// The order in whole sentences, or nothing if it is empty: "March to
    /// Hopeton, then loot. If the enemy is seen, fall back to Y." The closures
    /// give "march to Hopeton" and "the enemy is seen". `action` is called in
    /// the order of [`Self::actions`], so it can follow a route as it goes.
    pub fn describe(
        &self,
        mut action: impl FnMut(&A) -> String,
        mut condition: impl FnMut(&C) -> String,
    ) -> String {
        let plan =
            (!self.steps.is_empty()).then(|| sequence(&self.steps, &mut action, &mut condition));
        let rules = self
            .rules
            .iter()
            .map(|rule| rule.describe(&mut action, &mut condition));
        plan.into_iter()
            .chain(rules)
            .map(|words| capitalised(&words) + ".")
            .join(" ")
    }
}

impl<A, C> Rule<A, C> {
    /// "if the enemy is seen, fall back to Y"
    pub fn describe(
        &self,
        mut action: impl FnMut(&A) -> String,
        mut condition: impl FnMut(&C) -> String,
    ) -> String {
        let test = self.test.describe(&mut condition);
        format!(
            "if {test}, {}",
            sequence(&self.steps, &mut action, &mut condition)
        )
    }
}

impl<C> Test<C> {
    pub fn holds(&self, holds: &mut impl FnMut(&C) -> bool) -> bool {
        match self {
            Self::Is(condition) => holds(condition),
            Self::Not(test) => !test.holds(holds),
            Self::All(tests) => tests.iter().all(|test| test.holds(holds)),
            Self::Any(tests) => tests.iter().any(|test| test.holds(holds)),
        }
    }

    pub fn conditions(&self) -> Vec<&C> {
        match self {
            Self::Is(condition) => vec![condition],
            Self::Not(test) => test.conditions(),
            Self::All(tests) | Self::Any(tests) => {
                tests.iter().flat_map(Self::conditions).collect()
            }
        }
    }

    /// "the enemy is seen and gunfire is heard"
    pub fn describe(&self, condition: &mut impl FnMut(&C) -> String) -> String {
        match self {
            Self::Is(only) => condition(only),
            Self::Not(test) => {
                let said = test.describe(condition);
                match said.split(" is ").collect_tuple() {
                    Some((what, state))
                        if matches!(**test, Self::Is(_)) && !what.contains("there") =>
                    {
                        format!("{what} is not {state}")
                    }
                    _ => format!("it is not the case that {said}"),
                }
            }
            Self::All(tests) => tests
                .iter()
                .map(|test| test.describe(condition))
                .join(" and "),
            Self::Any(tests) => tests
                .iter()
                .map(|test| test.describe(condition))
                .join(" or "),
        }
    }

    pub(super) fn negated(self) -> Self {
        match self {
            Self::Not(test) => *test,
            test => Self::Not(Box::new(test)),
        }
    }
}

impl<C: PartialEq> Test<C> {
    fn implies(&self, other: &Self) -> bool {
        self == other
            || matches!(self, Self::All(tests) if tests.iter().any(|test| test.implies(other)))
            || matches!(other, Self::Any(tests) if tests.iter().any(|test| self.implies(test)))
    }

    /// Whether `other` cannot hold at the same moment.
    fn excludes(&self, other: &Self) -> bool {
        match (self, other) {
            (_, Self::Not(test)) if self.implies(test) => true,
            (Self::Not(test), _) if other.implies(test) => true,
            (Self::All(tests), _) if tests.iter().any(|test| test.excludes(other)) => true,
            (_, Self::All(tests)) => tests.iter().any(|test| self.excludes(test)),
            _ => false,
        }
    }
}

fn sequence<'a, A: 'a, C: 'a>(
    steps: impl IntoIterator<Item = &'a Step<A, C>>,
    action: &mut impl FnMut(&A) -> String,
    condition: &mut impl FnMut(&C) -> String,
) -> String {
    let clause = |step: &Step<A, C>| {
        let action = action(&step.action);
        match &step.guard {
            None => action,
            Some(Test::Not(test)) => format!("{action} unless {}", test.describe(condition)),
            Some(test) => format!("{action} if {}", test.describe(condition)),
        }
    };
    steps.into_iter().map(clause).join(", then ")
}
