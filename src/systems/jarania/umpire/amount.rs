//! A figure in a ruling, which sets a number or, with a sign, changes it.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::input::{At, Either, Problem};

/// `12` sets a number, `+5` adds to it and `-5` takes from it.
#[derive(Deserialize, JsonSchema)]
pub struct Amount(#[schemars(with = "Either<i32, String>")] At<String>);

impl Amount {
    /// Says what it did: "raised from 3 to 8".
    pub fn apply(&self, number: &mut u32, most: u32) -> Result<String, Problem> {
        let (Self(written), was) = (self, *number);
        let typed: String = written.split_whitespace().collect();
        let figure: i64 = typed.parse().map_err(|_| {
            let cause = written.problem(format!("`{written}` is not a whole number"));
            cause.mend("write 5 to set it, +5 to add to it or -5 to take from it")
        })?;
        let (wanted, verb) = match typed.chars().next() {
            Some('+') => (figure.saturating_add(was.into()), "raised"),
            Some('-') => (figure.saturating_add(was.into()), "lowered"),
            _ => (figure, "set"),
        };
        let within = u32::try_from(wanted).ok().filter(|&is| is <= most);
        *number = within.ok_or_else(|| {
            let cause = format!(
                "`{written}` would take it from {was} to {wanted}, which is out of range here"
            );
            (written.problem(cause)).mend(format!("give a number from 0 to {most}"))
        })?;
        Ok(match verb {
            "set" => format!("set to {number}, from {was}"),
            _ => format!("{verb} from {was} to {number}"),
        })
    }
}
