//! What is wrong with a file: where, why, and how to mend it.

use std::fmt;

use itertools::Itertools;

/// More than this many bury the first ones, which usually cause the rest.
const MOST_SHOWN: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    pub file: Option<String>,
    pub line: Option<u32>,
    pub cause: String,
    pub mend: Option<String>,
}

impl Problem {
    pub fn new(cause: impl Into<String>) -> Self {
        Self {
            file: None,
            line: None,
            cause: cause.into(),
            mend: None,
        }
    }

    /// Lines count from 1; a value that came from no file is on line 0.
    pub fn at(line: u32, cause: impl Into<String>) -> Self {
        Self {
            line: (line > 0).then_some(line),
            ..Self::new(cause)
        }
    }

    #[must_use]
    pub fn mend(self, mend: impl Into<String>) -> Self {
        Self {
            mend: Some(mend.into()),
            ..self
        }
    }

    /// Names its file, unless it names one already.
    #[must_use]
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.file.get_or_insert_with(|| file.to_string());
        self
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}, line {line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)?;
        match &self.mend {
            Some(mend) if !mend.is_empty() => write!(f, "\n  mend: {mend}"),
            _ => Ok(()),
        }
    }
}

impl std::error::Error for Problem {}

/// Everything wrong with an input, so that its author hears it all at once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problems(Vec<Problem>);

impl Problems {
    pub fn push(&mut self, problem: Problem) {
        self.0.push(problem);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Problem> {
        self.0.iter()
    }

    /// Whether enough is wrong that looking for costly suggestions is wasted.
    pub fn are_many(&self) -> bool {
        self.0.len() >= MOST_SHOWN
    }

    /// Gives the value of a step that worked, and notes the problems of one that did not.
    pub fn note<T>(&mut self, step: Result<T, impl Into<Problems>>) -> Option<T> {
        step.map_err(|problems| self.extend(problems.into())).ok()
    }

    /// `value` if nothing is wrong; otherwise the problems, in the order of their lines.
    pub fn or<T>(self, value: T) -> Result<T, Problems> {
        if self.0.is_empty() {
            Ok(value)
        } else {
            Err(self.sorted())
        }
    }

    /// The value of the last step, if nothing was wrong with it or before it.
    pub fn and<T>(mut self, last: Result<T, impl Into<Problems>>) -> Result<T, Problems> {
        match self.note(last) {
            Some(value) => self.or(value),
            None => Err(self.sorted()),
        }
    }

    /// In the order of their lines, and each once.
    #[must_use]
    pub fn sorted(mut self) -> Self {
        self.0
            .sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        self.0.into_iter().unique().collect()
    }

    /// Names the file in the problems that do not name one yet.
    #[must_use]
    pub fn in_file(self, file: impl fmt::Display) -> Self {
        self.into_iter()
            .map(|problem| problem.in_file(&file))
            .collect()
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl FromIterator<Problem> for Problems {
    fn from_iter<I: IntoIterator<Item = Problem>>(problems: I) -> Self {
        Self(problems.into_iter().collect())
    }
}

impl Extend<Problem> for Problems {
    fn extend<I: IntoIterator<Item = Problem>>(&mut self, problems: I) {
        self.0.extend(problems);
    }
}

impl IntoIterator for Problems {
    type Item = Problem;
    type IntoIter = std::vec::IntoIter<Problem>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.iter().take(MOST_SHOWN).format("\n"))?;
        match self.0.len().saturating_sub(MOST_SHOWN) {
            0 => Ok(()),
            more => write!(f, "\nand {more} more"),
        }
    }
}

impl std::error::Error for Problems {}
