//! Reads a YAML tree as a type: forgiving about spelling, strict about meaning.
//!
//! A bad key or value is noted and stood in for, so that whatever checks the file next can
//! still run, and its author hears of every fault at once.

mod deserializer;
mod findings;
mod piece;

use std::cell::RefCell;
use std::ptr;

use serde::de::DeserializeOwned;

use super::{Node, Problems};
use findings::{Fault, Findings, Halt, Lessons};
use piece::Reader;

/// Each pass learns to step round one more kind of fault that serde stops at.
const MOST_PASSES: usize = 30;

/// Reads `node` and hands it to `check`, even if parts of it had to be stood in for.
pub(super) fn read<T: DeserializeOwned, U>(
    node: &Node,
    beside: &[&str],
    check: impl FnOnce(T) -> Result<U, Problems>,
) -> Result<U, Problems> {
    let (value, findings) = salvage(node, beside);
    findings.with(value.map_or_else(|| Err(Problems::default()), check))
}

fn salvage<T: DeserializeOwned>(node: &Node, beside: &[&str]) -> (Option<T>, Findings) {
    let (mut lessons, mut findings) = (Lessons::default(), RefCell::<Findings>::default());
    for passes_left in (0..MOST_PASSES).rev() {
        match T::deserialize(Reader::new(node, beside, &lessons, &findings)) {
            Ok(value) => return (Some(value), findings.into_inner()),
            Err(Halt { problem, fault }) => match fault {
                // The next pass notes this wherever it occurs.
                Fault::Lacks(shape, key) if passes_left > 0 => lessons.lacking.push((shape, key)),
                Fault::RefusedAt(refused, owner) if !ptr::eq(refused, node) => {
                    findings.get_mut().give_up_on(*problem, owner);
                    lessons.left_out.push(refused);
                }
                _ => {
                    findings.get_mut().give_up_on(*problem, 0);
                    break;
                }
            },
        }
    }
    (None, findings.into_inner())
}
