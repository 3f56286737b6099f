//! Orders written as plain sentences, with no colon after the force's name.

use itertools::Itertools;

use super::Reader;
use crate::orders::draft::Outcome;
use crate::orders::heading::Heading;
use crate::orders::sheet::Given;
use crate::orders::tokens::{Kind, one_line};
use crate::orders::{Language, Name, Objection};

const LONGEST_SENTENCE: usize = 60;

impl<'a, L: Language> Reader<'_, 'a, L> {
    /// Obeys "Bleu is to hold", unless it could as well be a remark.
    pub(super) fn unmarked(&mut self, heading: Heading<'a>, at: usize, body: usize) -> usize {
        let (page, tokens) = (self.page, &self.page.tokens);
        let forces = match &heading {
            Heading::Forces(forces) => forces.as_slice(),
            _ => &[],
        };
        let stops = |&end: &usize| tokens.kind(end) == Kind::Stop && !tokens.abbreviates(end);
        let sentence_end = (body + 1..=body + LONGEST_SENTENCE)
            .find(|end| {
                stops(end)
                    || (tokens.starts_line(*end) && !page.wrapped(*end))
                    || *end >= tokens.len()
            })
            .unwrap_or(body + LONGEST_SENTENCE);
        let musing = (body..=sentence_end).any(|at| matches!(tokens.word(at), "?" | "tomorrow"));
        let ordered_above = forces.iter().any(|force| self.sheet.names(*force));
        let borrowed = self.talk_runs_to == Some(at) || tokens.in_square_brackets(at);
        if !(musing || ordered_above || borrowed) {
            return self.section(heading, at, body);
        }
        let objection = Objection::new(
            "without a colon, this could be an order or only a remark",
            format!(
                "if it is an order, write \"{}: {}\"",
                named(forces),
                one_line(tokens.typed(body..sentence_end))
            ),
        );
        let Some(first) = forces.first() else {
            return self.refuse(objection, at, body);
        };
        let end = self.order(self.book(*first), at, body).1;
        self.query_forces(forces, objection, tokens.typed(at..end), at);
        end
    }

    pub(super) fn hinted(
        &mut self,
        forces: &[Name<'a>],
        order: Option<String>,
        at: usize,
    ) -> usize {
        let mend = match order {
            Some(order) => format!("write \"{}: {order}\"", named(forces)),
            None => format!(
                "start the whole order with a heading, such as \"{}:\"",
                named(forces)
            ),
        };
        let objection =
            Objection::new("this seems to be an order, but is not written as one", mend);
        let end = self.rest_of_line(at + 1);
        // It belongs to no force, since the correction may well come under another heading.
        self.sheet.query(
            objection,
            self.page.tokens.typed(at..end),
            Some(self.line(at)),
        );
        end
    }

    fn query_forces(&mut self, forces: &[Name<'a>], objection: Objection, text: &str, at: usize) {
        for force in forces {
            let given = Given {
                outcome: Outcome::Queried {
                    objection: objection.clone(),
                    text: one_line(text),
                },
                book: self.book(*force),
                line: Some(self.line(at)),
            };
            self.sheet.give(&[*force], given);
        }
    }
}

fn named(forces: &[Name]) -> String {
    match forces {
        [] => "All".to_owned(),
        _ => forces.iter().map(|force| force.text).join(" and "),
    }
}
