//! The arithmetic of losses.

use std::cmp::Reverse;

use crate::prose::list;
use crate::systems::jarania::tables::Tables;

/// What one unit suffered in a fight.
#[derive(Clone, Copy, Default)]
pub(super) struct Toll {
    pub dead: u32,
    pub wounded: u32,
    pub has_run: bool,
}

impl Toll {
    /// Parts a plain count of men hit into dead and wounded.
    pub(super) fn of(hit: u32, tables: &Tables) -> Self {
        let dead = tables.dead.of(hit);
        Self {
            dead,
            wounded: hit - dead,
            has_run: false,
        }
    }

    /// "1 dead and 3 wounded (2 back in the ranks)"
    pub(super) fn describe(self, back: u32) -> String {
        let dead = (self.dead > 0).then(|| format!("{} dead", self.dead));
        let wounded = (self.wounded > 0).then(|| match back {
            0 => format!("{} wounded", self.wounded),
            _ => format!("{} wounded ({back} back in the ranks)", self.wounded),
        });
        list(dead.into_iter().chain(wounded))
    }

    pub(super) fn hit(self) -> u32 {
        self.dead + self.wounded
    }
}

/// Shares out a loss in proportion to strengths, by largest remainder. A tie goes to the earlier.
pub(super) fn spread(loss: u32, strengths: impl Iterator<Item = u32>) -> Vec<u32> {
    let strengths: Vec<u64> = strengths.map(u64::from).collect();
    let total = strengths.iter().sum::<u64>();
    let loss = u64::from(loss).min(total);
    let exact = |unit: usize| loss * strengths[unit];
    let mut units: Vec<usize> = (0..strengths.len()).collect();
    let mut shares: Vec<u64> = units
        .iter()
        .map(|&unit| exact(unit) / total.max(1))
        .collect();
    units.sort_by_key(|&unit| Reverse(exact(unit) % total.max(1)));
    let odd_men = loss - shares.iter().sum::<u64>();
    for &unit in units.iter().take(odd_men as usize) {
        shares[unit] += 1;
    }
    shares.into_iter().map(|share| share as u32).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_odd_man_goes_to_the_largest_remainder() {
        assert_eq!(spread(6, [20, 12].into_iter()), [4, 2]);
        assert_eq!(spread(4, [20, 12, 4].into_iter()), [2, 1, 1]);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(3),
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_loss_is_shared_out_whole_and_no_unit_loses_more_than_it_has(
            loss in 0..200_u32,
            strengths in prop::collection::vec(0..30_u32, 0..8),
        ) {
            let shares = spread(loss, strengths.iter().copied());
            prop_assert_eq!(shares.iter().sum::<u32>(), loss.min(strengths.iter().sum()));
            prop_assert!(shares.iter().zip(&strengths).all(|(share, men)| share <= men));
        }
    }
}
