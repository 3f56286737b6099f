//! An index of names, matched word by word whatever their case, accents or punctuation.

use rustc_hash::FxHashMap;

use super::tokens::{Kind, Tokens};
use super::{numbers, words};

/// A name as the system spells it, with the id that the system gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name<'a> {
    pub id: usize,
    pub text: &'a str,
}

/// Names of one kind. A look-up costs the same however many there are, so an
/// index of public names can be built once and lent to every commander.
///
/// Collecting strings numbers them from 0.
#[derive(Clone, Debug, Default)]
pub struct Names {
    entries: Vec<(String, usize)>,
    /// A trie: each word has a number, and each node is found from its parent and a word.
    words: FxHashMap<Box<str>, usize>,
    children: FxHashMap<(usize, usize), usize>,
    meanings: FxHashMap<usize, Meaning>,
}

#[derive(Clone, Copy, Debug)]
enum Meaning {
    /// An entry's own spelling, which no looser one displaces.
    Exact(usize),
    Loose(usize),
    /// Two entries share this loose spelling, and a name is never guessed.
    Ambiguous,
}

const ROOT: usize = 0;

impl Names {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: &str, id: usize) {
        self.entries.push((name.to_owned(), id));
        self.index(name, self.entries.len() - 1, true);
    }

    /// Lets `alias` stand for a name already added. An alias given to two names means neither.
    pub fn alias(&mut self, alias: &str, name: &str) {
        if let Some(entry) = self.entry(name) {
            self.index(alias, entry, false);
        }
    }

    /// The name that the whole of `text` spells.
    pub fn get(&self, text: &str) -> Option<Name<'_>> {
        self.name(self.entry(text)?)
    }

    /// In the order added, without aliases.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Name<'_>> + Clone {
        self.entries.iter().map(|(text, id)| Name { id: *id, text })
    }

    /// Calls `found` with each name that starts at `at`, and its end, shortest first.
    pub(super) fn each<'a>(
        &'a self,
        tokens: &Tokens,
        at: usize,
        mut found: impl FnMut(Name<'a>, usize),
    ) {
        self.walk(tokens, at, |entry, end| {
            if let Some(name) = self.name(entry) {
                found(name, end);
            }
        });
    }

    pub(super) fn longest(&self, tokens: &Tokens, at: usize) -> Option<(Name<'_>, usize)> {
        let mut longest = None;
        self.each(tokens, at, |name, end| longest = Some((name, end)));
        longest
    }

    fn name(&self, entry: usize) -> Option<Name<'_>> {
        self.entries
            .get(entry)
            .map(|(text, id)| Name { id: *id, text })
    }

    fn entry(&self, text: &str) -> Option<usize> {
        let tokens = Tokens::new(text);
        let mut whole = None;
        for start in 0..=usize::from(words::is_article(tokens.word(0))) {
            self.walk(&tokens, start, |entry, end| {
                whole = whole.or((end == tokens.len()).then_some(entry));
            });
        }
        whole
    }

    fn walk(&self, tokens: &Tokens, start: usize, mut found: impl FnMut(usize, usize)) {
        let mut node = ROOT;
        for at in start..tokens.len() {
            let word = self
                .words
                .get(tokens.word(at))
                .or_else(|| self.words.get(tokens.possessor(at)?));
            match word.and_then(|word| self.children.get(&(node, *word))) {
                Some(child) => node = *child,
                None if at > start
                    && (tokens.kind(at) == Kind::Hyphen || tokens.abbreviates(at)) =>
                {
                    continue;
                }
                None => return,
            }
            if let Some(Meaning::Exact(entry) | Meaning::Loose(entry)) = self.meanings.get(&node) {
                found(*entry, at + 1);
            }
        }
    }

    /// Files a spelling as it stands, without its punctuation or article, and with "1st" for "First".
    fn index(&mut self, spelling: &str, entry: usize, exact: bool) {
        let tokens = Tokens::new(spelling);
        let all = 0..tokens.len();
        self.insert(all.clone().map(|at| tokens.word(at)), entry, exact);
        let bare = all
            .filter(|at| tokens.kind(*at) == Kind::Word)
            .map(|at| tokens.word(at));
        if bare.clone().count() < tokens.len() {
            self.insert(bare.clone(), entry, false);
        }
        if let Some(ordinal) = numbers::other_ordinal(tokens.word(0)) {
            self.insert(
                [ordinal].into_iter().chain(bare.clone().skip(1)),
                entry,
                false,
            );
        }
        if tokens.word(0) == "the" {
            self.insert(bare.skip(1), entry, false);
        }
    }

    fn insert<'a>(&mut self, words: impl Iterator<Item = &'a str>, entry: usize, exact: bool) {
        let mut node = ROOT;
        for word in words {
            let (next_word, next_node) = (self.words.len(), self.children.len() + 1);
            let word = *self.words.entry(word.into()).or_insert(next_word);
            node = *self.children.entry((node, word)).or_insert(next_node);
        }
        let meaning = match self.meanings.get(&node) {
            Some(Meaning::Exact(_)) => return,
            _ if exact => Meaning::Exact(entry),
            None => Meaning::Loose(entry),
            Some(Meaning::Loose(earlier)) if *earlier == entry => return,
            Some(_) => Meaning::Ambiguous,
        };
        self.meanings.insert(node, meaning);
    }
}

impl<S: AsRef<str>> FromIterator<S> for Names {
    fn from_iter<I: IntoIterator<Item = S>>(all: I) -> Self {
        let mut names = Self::new();
        for (id, name) in all.into_iter().enumerate() {
            names.add(name.as_ref(), id);
        }
        names
    }
}
