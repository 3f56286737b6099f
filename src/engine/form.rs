//! The result form: written for the referee, and read back when he has filled it in.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::Deserialize;

use super::Holds;
use crate::input::{At, Node, Problem, Problems, Value, fold, yaml};

pub(super) const COMMON_KEYS: [&str; 6] = ["place", "time", "forces", "holds", "auto", SET_UP];
pub(super) const SET_UP: &str = "set-up";
const DRAW: &str = "draw";

#[derive(Clone, Debug)]
pub struct Form {
    pub place: String,
    /// Names the turn too, so that a form from another cannot pass for this one: "Day 1, turn 4".
    pub time: String,
    pub forces: Vec<String>,
    /// Who may hold the field.
    pub sides: Vec<String>,
    /// `losses`, and what the system adds. Left as they are, they make a valid result.
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug)]
pub struct Field {
    key: String,
    comment: String,
    filling: Filling,
}

#[derive(Clone, Debug)]
enum Filling {
    Yaml(String),
    Group(Vec<Field>),
}

/// What the referee has made of a form.
pub enum Answer {
    Blank,
    Dice,
    Result(Holds, Node),
    /// It belongs to some other battle, as after an undo.
    Foreign(Problem),
}

#[derive(Deserialize)]
struct Common {
    place: Option<At<String>>,
    time: Option<At<String>>,
    forces: Option<At<Vec<String>>>,
    holds: Option<At<String>>,
    auto: Option<At<bool>>,
    #[serde(rename = "set-up")]
    _set_up: Option<String>,
}

impl Field {
    fn new(key: impl Into<String>, filling: Filling) -> Self {
        Self {
            key: key.into(),
            comment: String::new(),
            filling,
        }
    }

    pub fn blank(key: impl Into<String>) -> Self {
        Self::new(key, Filling::Yaml(String::new()))
    }

    pub fn number(key: impl Into<String>, number: u32) -> Self {
        Self::new(key, Filling::Yaml(number.to_string()))
    }

    fn flag(key: impl Into<String>, truth: bool) -> Self {
        Self::new(key, Filling::Yaml(truth.to_string()))
    }

    pub fn text(key: impl Into<String>, text: &str) -> Self {
        Self::new(key, Filling::Yaml(yaml::quote(text)))
    }

    pub fn list(key: impl Into<String>, items: &[String]) -> Self {
        let items = items.iter().map(|item| yaml::quote(item)).join(", ");
        Self::new(key, Filling::Yaml(format!("[{items}]")))
    }

    pub fn group(key: impl Into<String>, fields: impl IntoIterator<Item = Field>) -> Self {
        Self::new(key, Filling::Group(fields.into_iter().collect()))
    }

    /// It goes above a field at the top of the form, and beside one within a group.
    #[must_use]
    pub fn comment(self, comment: impl Into<String>) -> Self {
        Self {
            comment: comment.into(),
            ..self
        }
    }

    pub(super) fn write(&self, depth: usize, form: &mut String) {
        let comment = self.comment.split_whitespace().join(" ");
        if depth == 0 && !comment.is_empty() {
            let width = textwrap::Options::new(88)
                .initial_indent("# ")
                .subsequent_indent("# ");
            *form += &format!("\n{}\n", textwrap::fill(&comment, width));
        }
        *form += &format!("{}{}:", "  ".repeat(depth), yaml::quote(&self.key));
        if let Filling::Yaml(value) = &self.filling {
            *form += &format!(" {value}");
        }
        if depth > 0 && !comment.is_empty() {
            *form += &format!("  # {comment}");
        }
        form.push('\n');
        if let Filling::Group(fields) = &self.filling {
            fields.iter().for_each(|field| field.write(depth + 1, form));
        }
    }
}

impl Form {
    /// The pre-filled form.
    pub fn to_yaml(&self) -> String {
        let common = [
            Field::text("place", &self.place)
                .comment("Which battle this is. Leave these three as they are."),
            Field::text("time", &self.time),
            Field::list("forces", &self.forces),
            Field::blank("holds").comment(format!(
                "Who holds the field: {} or draw. The battle stays open while this is blank.",
                self.sides.join(", ")
            )),
            Field::flag("auto", false).comment(
                "To have the dice settle it instead, make this true and change nothing else.",
            ),
        ];
        let mut form = "# Fill this in after the battle, then `galloper run`.\n".to_owned();
        common
            .iter()
            .chain(&self.fields)
            .for_each(|field| field.write(0, &mut form));
        form
    }

    pub fn answer(&self, text: &str) -> Result<Answer, Problems> {
        let mut outcome = yaml::parse(text)?;
        if matches!(outcome.value, Value::Text(_) | Value::List(_)) {
            return Err(outcome
                .problem("this is not a result form")
                .mend("delete it, and `galloper run` writes a new one")
                .into());
        }
        let common: Common = outcome.split_off(&COMMON_KEYS).read()?;
        if let Some(line) = self.line_of_another_battle(&common) {
            let cause = format!(
                "this form is not for the open battle, which is at {} ({}) between {}",
                self.place,
                self.time,
                self.forces.join(", ")
            );
            return Ok(Answer::Foreign(
                Problem::at(line, cause).mend("delete it, and `galloper run` writes the right one"),
            ));
        }
        let auto = common.auto.filter(|auto| auto.value);
        match (common.holds, auto, self.first_change(&outcome)?) {
            (None, None, None) => Ok(Answer::Blank),
            (None, Some(_), None) => Ok(Answer::Dice),
            (Some(holds), None, _) => Ok(Answer::Result(self.holder(&holds)?, outcome)),
            (None, None, Some(line)) => Err(Problem::at(
                line,
                "the form is half filled in: this is changed, but `holds` is blank",
            )
            .mend(format!("set `holds` to {} or draw", self.sides.join(", ")))
            .into()),
            (_, Some(auto), _) => Err(auto
                .problem("`auto` is true, but a result is filled in too")
                .mend("set `auto: false` to keep your result, or put the rest back as it was")
                .into()),
        }
    }

    fn line_of_another_battle(&self, common: &Common) -> Option<u32> {
        let differs = |typed: &Option<At<String>>, own: &str| {
            typed
                .as_ref()
                .filter(|typed| fold(typed) != fold(own))
                .map(|typed| typed.line)
        };
        let set = |forces: &[String]| {
            forces
                .iter()
                .map(|force| fold(force))
                .collect::<BTreeSet<_>>()
        };
        let forces = common
            .forces
            .as_ref()
            .filter(|typed| set(typed) != set(&self.forces));
        differs(&common.place, &self.place)
            .or(differs(&common.time, &self.time))
            .or(forces.map(|typed| typed.line))
    }

    fn holder(&self, typed: &At<String>) -> Result<Holds, Problem> {
        let folded = fold(typed);
        match self.sides.iter().find(|side| fold(side) == folded) {
            Some(side) => Ok(Holds::Side(side.clone())),
            None if folded == DRAW => Ok(Holds::Draw),
            None => Err(typed
                .problem(format!("`{typed}` is not a side in this battle"))
                .mend(format!("write {} or draw", self.sides.join(", ")))),
        }
    }

    /// The first line that says something which the pre-filled form did not.
    fn first_change(&self, outcome: &Node) -> Result<Option<u32>, Problems> {
        let printed: BTreeSet<String> = leaves(&yaml::parse(&self.to_yaml())?, "")
            .into_iter()
            .map(|leaf| leaf.value)
            .collect();
        Ok(leaves(outcome, "")
            .into_iter()
            .find(|leaf| !printed.contains(&leaf.value))
            .map(|leaf| leaf.line))
    }
}

/// Refuses a name that `holds:` could not give to a side.
pub fn check_side(name: &At<String>) -> Result<(), Problem> {
    if fold(name) != DRAW {
        return Ok(());
    }
    Err(name
        .problem("`draw` cannot name a side, since it already means something on a result form")
        .mend("choose another name"))
}

/// Each value in a tree, with the keys that lead to it.
fn leaves(node: &Node, path: &str) -> Vec<At<String>> {
    match &node.value {
        Value::Blank => Vec::new(),
        Value::Text(text) => vec![At {
            line: node.line,
            value: format!("{path}={}", fold(text)),
        }],
        Value::List(items) => items.iter().flat_map(|item| leaves(item, path)).collect(),
        Value::Map(entries) => entries
            .iter()
            .flat_map(|(key, node)| leaves(node, &format!("{path}/{}", fold(key))))
            .collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn form() -> Form {
        let bleu = Field::group("Bleu", [Field::number("9e Léger", 0).comment("of 10")]);
        Form {
            place: "Mill Bridge".into(),
            time: "Day 1, turn 4".into(),
            forces: vec!["Bleu".into(), "King's: Own".into()],
            sides: vec!["british".into(), "french".into()],
            fields: vec![Field::group("losses", [bleu]).comment("Men lost.")],
        }
    }

    fn edited(from: &str, to: &str) -> Result<Answer, Problems> {
        form().answer(&form().to_yaml().replace(from, to))
    }

    #[test]
    fn an_untouched_form_is_blank_in_any_case() {
        assert!(matches!(
            form().answer(&form().to_yaml().to_uppercase()),
            Ok(Answer::Blank)
        ));
    }

    #[test]
    fn holds_or_auto_answers_it() {
        assert!(
            matches!(edited("holds: ", "holds: French"), Ok(Answer::Result(Holds::Side(side), _)) if side == "french")
        );
        assert!(matches!(
            edited("holds: ", "holds: draw"),
            Ok(Answer::Result(Holds::Draw, _))
        ));
        assert!(matches!(
            edited("auto: false", "auto: yes"),
            Ok(Answer::Dice)
        ));
    }

    #[test]
    fn losses_without_holds_are_half_a_result() {
        assert!(
            edited("Léger: 0", "Léger: 2")
                .err()
                .unwrap()
                .to_string()
                .contains("half filled in")
        );
    }

    #[test]
    fn a_form_for_another_battle_is_known_as_such() {
        assert!(matches!(edited("turn 4", "turn 5"), Ok(Answer::Foreign(_))));
        assert!(matches!(edited("[Bleu", "[Blanc"), Ok(Answer::Foreign(_))));
    }
}
