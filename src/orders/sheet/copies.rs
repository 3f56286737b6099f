//! "Same as Bleu" and "ditto".

use super::{Given, Sheet, too_long};
use crate::input::MIB;
use crate::orders::draft::{Book, Model, OrderIn, Outcome};
use crate::orders::page::Page;
use crate::orders::{Language, Objection};

impl<'a, L: Language> Sheet<'a, L> {
    /// Writes out an order that is a copy of an earlier one in the same mail.
    pub(super) fn copied(&mut self, given: Given<'a, L>) -> Given<'a, L> {
        let outcome = match given.outcome {
            Outcome::Copy { model, text } => self.copy(&model, text, given.book),
            outcome => outcome,
        };
        match &outcome {
            Outcome::Blank => {}
            Outcome::Understood { text, .. } => self.above = Some((given.book, Some(text.clone()))),
            Outcome::Queried { .. } => self.above = Some((given.book, None)),
            Outcome::Unchanged | Outcome::Copy { .. } => self.above = None,
        }
        Given { outcome, ..given }
    }

    fn copy(&mut self, model: &Model, text: String, book: &Book<L>) -> Outcome<OrderIn<L>> {
        let above = self
            .above
            .as_ref()
            .filter(|(above, _)| std::ptr::eq(*above, book));
        let original = match model {
            Model::Unclear if above.is_none() => return Outcome::Unchanged,
            Model::Unclear => Err(Objection::new(
                "this may mean the same as the order above, or the same as last time",
                "write \"same as above\" or \"no change\"",
            )),
            Model::Above => above.and_then(|(_, words)| words.as_ref()).ok_or_else(|| {
                Objection::new(
                    "no order that it could copy was accepted just above",
                    "write the order out",
                )
            }),
            Model::Force(force) => self.accepted(force).ok_or_else(|| {
                Objection::new(
                    format!("no order for {force} was accepted earlier in this mail"),
                    format!("write the order out, or put it after the one for {force}"),
                )
            }),
        };
        let objection = match original {
            Ok(words) if self.copied.saturating_add(words.len()) <= MIB => {
                let outcome =
                    Page::of_one_order(words, self.language, self.speller).whole_order(book);
                self.copied += words.len();
                return outcome;
            }
            Ok(_) => too_long(),
            Err(objection) => objection,
        };
        Outcome::Queried { objection, text }
    }

    fn accepted(&self, force: &str) -> Option<&String> {
        let row = self.rows.get(*self.row_of.get(force)?)?;
        let order = row.order.as_ref().filter(|_| row.query.is_none())?;
        Some(&order.text)
    }
}
