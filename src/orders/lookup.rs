//! Finds the commander's names in a text.

use std::ops::Range;

use super::draft::Book;
use super::page::Page;
use super::tokens::Kind;
use super::{Language, Name, words};

impl<'a, L: Language> Page<'a, L> {
    pub fn each_name(
        &self,
        kinds: &'static str,
        at: usize,
        mut found: impl FnMut(&'static str, Name<'a>, usize),
    ) {
        if self.tokens.kind(at) != Kind::Word {
            return;
        }
        for kind in kinds.split('|') {
            if let Some(names) = self.language.names(kind) {
                names.each(&self.tokens, at, |name, end| found(kind, name, end));
            }
            if let Some(id) = self.language.computed(kind, self.tokens.word(at)) {
                found(
                    kind,
                    Name {
                        id,
                        text: self.tokens.typed(at..at + 1),
                    },
                    at + 1,
                );
            }
        }
    }

    pub fn longest_name(
        &self,
        kinds: &'static str,
        at: usize,
    ) -> Option<(&'static str, Name<'a>, usize)> {
        let mut longest = None;
        self.each_name(kinds, at, |kind, name, end| {
            if longest.is_none_or(|(_, _, longest)| end > longest) {
                longest = Some((kind, name, end));
            }
        });
        longest
    }

    /// The end of the longest name at `at` that any phrase of `book` could take.
    pub fn name_end(&self, book: &Book<L>, at: usize) -> Option<usize> {
        // An entry may be called A.
        if words::is_article(self.tokens.word(at)) && !self.tokens.capitalised(at) {
            return None;
        }
        let kinds = book.actions.kinds.iter().chain(&book.conditions.kinds);
        let found = kinds.filter_map(|kind| self.longest_name(kind, at));
        found.map(|(.., end)| end).max()
    }

    /// Where each such name in `range` is written.
    pub fn names_in(&self, book: &Book<L>, range: Range<usize>) -> Vec<Range<usize>> {
        let mut found: Vec<Range<usize>> = Vec::new();
        for at in range {
            if found.last().is_none_or(|last| last.end <= at) {
                found.extend(self.name_end(book, at).map(|end| at..end));
            }
        }
        found
    }
}
