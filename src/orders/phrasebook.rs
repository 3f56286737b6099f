//! The clauses and conditions of a rule system, as it declares them.

use rustc_hash::FxHashMap;

use super::pattern::Pattern;
use super::tokens::Tokens;
use super::{Name, Objection, words};

/// Phrases, each a pattern and a closure that builds its meaning from what was
/// [`Said`]. A closure returns `None` to decline the match.
///
/// | in a pattern | matches |
/// | --- | --- |
/// | `march` | That word or a shared synonym (go, advance, head...). Articles, `is` and `are` may be left out, and a clause's verb may end in -s |
/// | `[on turn {#}]` | That, or nothing |
/// | `(fall back\|retire)`, `[to\|on]` | One of these |
/// | `{place}` | A name of that kind, labelled `place` |
/// | `{via:place}` | The same, labelled `via` |
/// | `{place\|force}` | A name of either kind, labelled `place` |
/// | `{place...}` | One or more, parted by commas or `and` |
/// | `{#}`, `{days:#}` | A number, in figures or words |
/// | `{new}`, `{name:new}` | A name of the player's invention, up to four words |
///
/// The longest match wins; then the one with the fewest synonyms; then the one
/// declared first. Conditions need no `if`, `not`, `you` or `there is`. Queries
/// offer each pattern's first alternatives as wording, so put the plainest first.
pub struct Phrasebook<A, C> {
    pub(super) actions: Phrases<A>,
    pub(super) conditions: Phrases<C>,
}

pub(super) struct Phrases<T> {
    pub all: Vec<Phrase<T>>,
    pub fallbacks: bool,
    /// Every kind of name that a phrase can take.
    pub kinds: Vec<&'static str>,
    by_first_word: FxHashMap<String, Vec<usize>>,
    starting_with_a_slot: Vec<usize>,
}

pub(super) struct Phrase<T> {
    pub pattern: Pattern,
    pub meaning: Result<Build<T>, Objection>,
    pub is_reversed: bool,
}

type Build<T> = Box<dyn Fn(&Said) -> Option<T> + Send + Sync>;

impl<A, C> Default for Phrasebook<A, C> {
    fn default() -> Self {
        Self {
            actions: Phrases::new(),
            conditions: Phrases::new(),
        }
    }
}

impl<A, C> Phrasebook<A, C> {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn action(
        mut self,
        pattern: &'static str,
        build: impl Fn(&Said) -> Option<A> + Send + Sync + 'static,
    ) -> Self {
        self.actions.add(pattern, Ok(Box::new(build)));
        self
    }

    pub fn condition(
        mut self,
        pattern: &'static str,
        build: impl Fn(&Said) -> Option<C> + Send + Sync + 'static,
    ) -> Self {
        self.conditions.add(pattern, Ok(Box::new(build)));
        self
    }

    /// Words for the opposite of a condition, as "clear" is of "held".
    pub fn opposite(
        self,
        pattern: &'static str,
        build: impl Fn(&Said) -> Option<C> + Send + Sync + 'static,
    ) -> Self {
        let mut book = self.condition(pattern, build);
        if let Some(phrase) = book.conditions.all.last_mut() {
            phrase.is_reversed = true;
        }
        book
    }

    /// For a system whose umpire takes the first step that is possible: `or`, and
    /// an `otherwise` that follows no condition, simply part one step from the next.
    /// Two orders under the same heading in one mail are then one list of steps.
    pub fn with_fallbacks(mut self) -> Self {
        self.actions.fallbacks = true;
        self
    }

    /// A clause that players write but the rules do not allow, with its own query.
    pub fn refusal(mut self, pattern: &'static str, cause: &str, mend: &str) -> Self {
        self.actions.add(pattern, Err(Objection::new(cause, mend)));
        self
    }

    /// The same for a condition that cannot be tested.
    pub fn untestable(mut self, pattern: &'static str, cause: &str, mend: &str) -> Self {
        self.conditions
            .add(pattern, Err(Objection::new(cause, mend)));
        self
    }
}

impl<T> Phrases<T> {
    fn new() -> Self {
        Self {
            all: Vec::new(),
            fallbacks: false,
            kinds: Vec::new(),
            by_first_word: FxHashMap::default(),
            starting_with_a_slot: Vec::new(),
        }
    }

    fn add(&mut self, pattern: &'static str, meaning: Result<Build<T>, Objection>) {
        let pattern = Pattern::new(pattern);
        for first in pattern.first_words() {
            match first {
                Some(word) => self.by_first_word.entry(word.to_owned()).or_default(),
                None => &mut self.starting_with_a_slot,
            }
            .push(self.all.len());
        }
        for kind in pattern.kinds() {
            if !self.kinds.contains(&kind) {
                self.kinds.push(kind);
            }
        }
        self.all.push(Phrase {
            pattern,
            meaning,
            is_reversed: false,
        });
    }

    /// The phrases worth trying on a clause that starts with `word`.
    pub fn candidates(&self, word: &str) -> impl Iterator<Item = usize> {
        let spellings = std::iter::once(word).chain(words::stems(word));
        let by_word = spellings
            .filter_map(|word| self.by_first_word.get(word))
            .flatten();
        by_word.chain(&self.starting_with_a_slot).copied()
    }

    pub fn pattern(&self, phrase: usize) -> Option<&Pattern> {
        self.all.get(phrase).map(|phrase| &phrase.pattern)
    }

    pub fn falls_back(&self, word: &str) -> bool {
        self.fallbacks && word == "or"
    }

    /// The patterns that a query may hold up as examples.
    pub fn offered(&self) -> Vec<&Pattern> {
        let allowed = self.all.iter().filter(|phrase| phrase.meaning.is_ok());
        allowed.map(|phrase| &phrase.pattern).collect()
    }
}

/// What filled the slots of a phrase, by label.
pub struct Said<'a>(pub(super) &'a [(&'static str, Value<'a>)]);

#[derive(Clone, Copy)]
pub(super) enum Value<'a> {
    Word,
    Number(u32),
    /// From one token up to another.
    NewName(&'a Tokens<'a>, usize, usize),
    Name(&'static str, Name<'a>),
}

impl<'a> Said<'a> {
    fn values(&self, label: &str) -> impl Iterator<Item = Value<'a>> {
        self.0
            .iter()
            .filter(move |(said, _)| *said == label)
            .map(|(_, value)| *value)
    }

    /// Whether this word of the pattern was said, or this slot filled.
    pub fn has(&self, word: &str) -> bool {
        self.values(word).next().is_some()
    }

    /// Every name with this label, as in a list or a slot used twice.
    pub fn names(&self, label: &str) -> impl Iterator<Item = Name<'a>> {
        self.values(label).filter_map(|value| match value {
            Value::Name(_, name) => Some(name),
            _ => None,
        })
    }

    fn name(&self, label: &str) -> Option<Name<'a>> {
        self.names(label).next()
    }

    pub fn id(&self, label: &str) -> Option<usize> {
        self.name(label).map(|name| name.id)
    }

    /// Which kind of name filled a slot that takes several.
    pub fn kind(&self, label: &str) -> Option<&'static str> {
        self.values(label).find_map(|value| match value {
            Value::Name(kind, _) => Some(kind),
            _ => None,
        })
    }

    pub fn number(&self, label: &str) -> Option<u32> {
        self.values(label).find_map(|value| match value {
            Value::Number(number) => Some(number),
            _ => None,
        })
    }

    /// A listed name as the system spells it; a new or computed one as it was typed.
    pub fn text(&self, label: &str) -> Option<String> {
        self.values(label).find_map(|value| match value {
            Value::NewName(tokens, start, end) => Some(tokens.plainly(start..end)),
            Value::Name(_, name) => Some(name.text.to_owned()),
            _ => None,
        })
    }
}
