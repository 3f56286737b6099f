//! Small pieces of English that dispatches, read-backs and messages all need.

use std::fmt::Display;

/// "Bleu, Blanc and Rouge"
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        only => only.unwrap_or_default(),
    }
}

/// "1 man", "3 men"
pub fn count<N: Display + PartialEq + From<u8>>(number: N, one: &str, many: &str) -> String {
    format!("{number} {}", if number == N::from(1) { one } else { many })
}

/// The text with its first letter a capital.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_and_counts_read_as_english() {
        assert_eq!(list(["Bleu"]), "Bleu");
        assert_eq!(list(["Bleu", "Blanc", "Rouge"]), "Bleu, Blanc and Rouge");
        assert_eq!(
            [count(1, "man", "men"), count(0, "man", "men")],
            ["1 man", "0 men"]
        );
        assert_eq!(capitalised("élite foot"), "Élite foot");
    }
}
