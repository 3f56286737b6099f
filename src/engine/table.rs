//! Dice tables as a scenario writes them: `1-12: swords`.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::input::{At, Named, Problem, Problems};

/// One result for every roll in a range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table<T> {
    /// Each row but the last, with the highest roll that it covers.
    rows: Vec<(i32, T)>,
    last: T,
}

impl<T> Table<T> {
    /// Takes rows keyed `7`, `1-4` or `1, 2`, which must cover each of `rolls` exactly once.
    pub fn new(written: At<Named<T>>, rolls: RangeInclusive<i32>) -> Result<Self, Problems> {
        let mut problems = Problems::default();
        let whole = format!(
            "give each roll from {} to {} exactly one row",
            rolls.start(),
            rolls.end()
        );
        let mut spans = Vec::new();
        for (key, result) in written.value {
            match span(&key).filter(|(low, high)| rolls.contains(low) && rolls.contains(high)) {
                Some((low, high)) => spans.push((low, high, key.line, result)),
                None => problems.push(
                    key.problem(format!(
                        "`{key}` is not a roll of this table, or a range such as `1-4`"
                    ))
                    .mend(&whole),
                ),
            }
        }
        spans.sort_by_key(|&(low, high, ..)| (low, high));
        let (mut next, mut last_line) = (*rolls.start(), written.line);
        for &(low, high, line, _) in &spans {
            if low < next {
                problems.push(
                    Problem::at(
                        line,
                        format!("the rows overlap: a roll of {low} is in two of them"),
                    )
                    .mend(&whole),
                );
            } else if low > next {
                problems.push(
                    Problem::at(
                        line,
                        format!("the table has a gap: no row covers a roll of {next}"),
                    )
                    .mend(&whole),
                );
            }
            (next, last_line) = (next.max(high + 1), line);
        }
        let mut rows: Vec<(i32, T)> = spans
            .into_iter()
            .map(|(_, high, _, result)| (high, result))
            .collect();
        match rows.pop().filter(|_| next > *rolls.end()) {
            Some((_, last)) => problems.or(Self { rows, last }),
            None => {
                problems.push(
                    Problem::at(
                        last_line,
                        format!("the table has a gap: no row covers a roll of {next}"),
                    )
                    .mend(whole),
                );
                Err(problems)
            }
        }
    }

    /// A roll that modifiers have taken off either end reads as that end.
    pub fn read(&self, roll: impl Into<i64>) -> &T {
        let roll = roll.into();
        self.rows
            .iter()
            .find(|(high, _)| roll <= i64::from(*high))
            .map_or(&self.last, |(_, result)| result)
    }

    /// Every result, from the lowest roll up.
    pub fn results(&self) -> impl Iterator<Item = &T> {
        self.rows
            .iter()
            .map(|(_, result)| result)
            .chain([&self.last])
    }
}

fn span(key: &str) -> Option<(i32, i32)> {
    if let Ok(only) = key.trim().parse() {
        return Some((only, only));
    }
    let key = crate::input::fold(key).replace(" to ", "-");
    let numbers = |parted_by| {
        key.split(parted_by)
            .map(|part| part.trim().parse().ok())
            .collect::<Option<Vec<i32>>>()
    };
    let run = numbers(',').filter(|run| {
        run.windows(2)
            .all(|pair| pair[0].checked_add(1) == Some(pair[1]))
    });
    let ends = run.or_else(|| numbers('-').filter(|ends| ends.is_sorted()))?;
    Some((*ends.first()?, *ends.last()?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::yaml;

    fn table(text: &str) -> Result<Table<String>, Problems> {
        Table::new(yaml::read(text)?, 1..=6)
    }

    #[test]
    fn each_roll_finds_its_row_and_the_ends_hold() {
        let table = table("4 – 6: win\n1, 2: lose\n3: draw").unwrap();
        let results: Vec<&str> = (0..=7).map(|roll| table.read(roll).as_str()).collect();
        assert_eq!(
            results,
            ["lose", "lose", "lose", "draw", "win", "win", "win", "win"]
        );
    }

    #[test]
    fn a_gap_or_an_overlap_is_refused_with_its_line() {
        let refusal = |text| table(text).unwrap_err().to_string();
        assert!(
            refusal("1-2: a\n4-6: b")
                .starts_with("line 2: the table has a gap: no row covers a roll of 3")
        );
        assert!(refusal("1-4: a\n4-6: b").starts_with("line 2: the rows overlap"));
        assert!(refusal("1-5: a").contains("a roll of 6"));
        assert!(refusal("1-7: a").contains("`1-7` is not a roll"));
    }
}
