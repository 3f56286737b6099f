//! What a force or a place may be called.

use super::tokens::Tokens;
use super::words;
use crate::input::{At, LONGEST_NAME, Problem};

/// Why a force or a place could not be called this in an order, if it could not.
pub fn unfit_name(name: &str) -> Option<String> {
    if !name.contains(char::is_alphanumeric) || name.trim().contains(char::is_control) {
        Some(format!(
            "`{name:.60}` is not a name of letters or digits on one line"
        ))
    } else if name.chars().count() > LONGEST_NAME {
        Some(format!(
            "`{name:.60}…` is longer than {LONGEST_NAME} characters"
        ))
    } else {
        is_reserved(name).then(|| format!("`{name}` already means something in orders"))
    }
}

/// The same, for a name that the referee has written in a file.
pub fn check_name(name: &At<String>) -> Result<(), Problem> {
    unfit_name(name).map_or(Ok(()), |cause| {
        Err(name.problem(cause).mend("choose another name"))
    })
}

/// Whether a heading of this name already means something, as `All` and `Note` do, so that no force may have it.
pub fn is_reserved(name: &str) -> bool {
    let tokens = Tokens::new(name);
    [words::ALL, words::NOTE]
        .iter()
        .any(|headings| tokens.phrase(0, headings) == Some(tokens.len()))
}
