//! One commander's order file: `orders/001/french.yaml`.

mod writing;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::Deserialize;

use super::tokens::Tokens;
use super::{Message, Objection, Query, Reading, words};
use crate::input::{At, Either, MIB, Named, Node, Problem, Problems, Value, fold, yaml};

/// One commander's orders for one turn, as written: nothing here has met a
/// rule system yet.
#[derive(Clone, Debug, Default, PartialEq, JsonSchema)]
#[schemars(with = "Keys")]
pub struct OrderFile {
    pub commander: Option<At<String>>,
    pub turn: Option<At<u32>>,
    pub(super) entries: Vec<Entry>,
    pub(super) no_change: bool,
    pub(super) notes: Vec<String>,
    pub(super) messages: Vec<At<Message>>,
    pub(super) queried: Vec<Query>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Entry {
    /// Without one, the text is read as a mail would be.
    pub heading: Option<String>,
    pub text: At<String>,
}

/// One commander's orders for one turn.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields, extend("patternProperties" = {"^[Mm]essage to ": {}}))]
struct Keys {
    /// Whose orders these are. Optional where the file's name says it.
    commander: Option<At<String>>,
    /// Optional; refused if it is not the open turn.
    turn: Option<At<u32>>,
    /// Each force's name and its order, as text or a list of clauses; or `no change`.
    #[serde(default)]
    #[schemars(with = "Option<Value>")]
    orders: Option<Node>,
    /// Free text for the referee.
    #[serde(default, alias = "notes")]
    #[schemars(with = "Option<Either<String, Vec<String>>>")]
    note: Vec<String>,
    /// Each other commander's name, and the words for him.
    #[serde(default)]
    #[schemars(with = "Named<Either<String, Vec<String>>>")]
    messages: Named<Vec<String>>,
    /// Orders that were not accepted. `submit` keeps this list.
    #[serde(default)]
    queried: Vec<Queried>,
}

#[derive(Deserialize, JsonSchema)]
struct Queried {
    force: Option<String>,
    #[serde(default)]
    text: String,
    #[serde(default)]
    cause: String,
    #[serde(default)]
    mend: String,
}

impl From<Queried> for Query {
    fn from(queried: Queried) -> Self {
        Objection::new(queried.cause, queried.mend).query(queried.force, queried.text, None)
    }
}

impl OrderFile {
    pub const MAX_BYTES: usize = MIB;

    pub fn parse(text: &str) -> Result<Self, Problems> {
        let mut root = yaml::parse_within(text, Self::MAX_BYTES)?;
        let (mut file, mut problems) = (Self::default(), Problems::default());
        if root.value == Value::Blank {
            return Ok(file);
        }
        if let Value::Map(entries) = &mut root.value {
            entries.retain(|(key, node)| !file.take_message(key, node, &mut problems));
            // Read here rather than below, so that a bad key hides no fault in the orders.
            for (_, orders) in entries.iter().filter(|(key, _)| fold(key) == "orders") {
                file.take_orders(orders, &mut FxHashSet::default(), &mut problems);
            }
        }
        if let Some(keys) = problems.note(root.read::<Keys>()) {
            let Keys {
                commander,
                turn,
                orders: _orders,
                note,
                messages,
                queried,
            } = keys;
            (file.commander, file.turn) = (commander, turn);
            file.notes.extend(note);
            for (to, texts) in messages {
                file.add_messages(&to, to.line, texts);
            }
            file.queried = queried.into_iter().map(Query::from).collect();
        }
        problems.or(file)
    }

    /// Takes a `Message to NAME` key, and says whether it was one.
    fn take_message(&mut self, key: &At<String>, node: &Node, problems: &mut Problems) -> bool {
        let tokens = Tokens::new(key);
        let Some(name) = tokens.phrase(0, words::MESSAGE_TO) else {
            return false;
        };
        if !node.is_blank() {
            let texts = problems.note(node.read()).unwrap_or_default();
            self.add_messages(tokens.passage(name..tokens.len()), key.line, texts);
        }
        true
    }

    fn add_messages(&mut self, to: &str, line: u32, texts: Vec<String>) {
        let message = |text| At {
            line,
            value: Message {
                to: to.to_owned(),
                text,
            },
        };
        self.messages.extend(texts.into_iter().map(message));
    }

    fn take_orders(
        &mut self,
        orders: &Node,
        seen: &mut FxHashSet<String>,
        problems: &mut Problems,
    ) {
        match &orders.value {
            Value::Blank => {}
            Value::Text(text) if words::is_no_change(&Tokens::new(text)) => self.no_change = true,
            Value::Text(text) => {
                let text = At {
                    line: orders.line,
                    value: text.clone(),
                };
                self.entries.push(Entry {
                    heading: None,
                    text,
                });
            }
            Value::List(items) => items
                .iter()
                .for_each(|item| self.take_orders(item, seen, problems)),
            Value::Map(entries) => {
                for (key, node) in entries {
                    let folded = fold(key);
                    if node.is_blank() || self.take_message(key, node, problems) {
                        continue;
                    } else if folded == "note" {
                        self.notes
                            .extend(problems.note(node.read::<Vec<_>>()).unwrap_or_default());
                    } else if seen.insert(folded) {
                        let text = At {
                            line: key.line,
                            value: clauses(node, "; "),
                        };
                        self.entries.push(Entry {
                            heading: Some(key.value.clone()),
                            text,
                        });
                    } else {
                        problems.push(repeated(key));
                    }
                }
            }
        }
    }

    /// Takes in a later submission. A new order replaces its force's order and
    /// query. A queried force keeps its earlier order. Queries that name no
    /// force lapse, and a bare "no change" withdraws all the others too.
    pub fn amend(&mut self, later: &Reading<()>) {
        let ordered = later.orders.iter().map(|given| &given.force);
        let queried = later
            .queries
            .iter()
            .filter_map(|query| query.force.as_ref());
        let answered: FxHashSet<_> = ordered
            .chain(queried)
            .chain(&later.unchanged)
            .map(|force| fold(force))
            .collect();
        let withdrawn = later.no_change && answered.is_empty();
        let still_open = |force: &String| !withdrawn && !answered.contains(&fold(force));
        self.queried
            .retain(|query| query.force.as_ref().is_some_and(still_open));
        self.queried.extend(later.queries.iter().map(|query| Query {
            line: None,
            ..query.clone()
        }));

        let headings = self.entries.iter().enumerate();
        let mut places: FxHashMap<_, _> = headings
            .filter_map(|(place, entry)| Some((fold(entry.heading.as_ref()?), place)))
            .collect();
        for given in &later.orders {
            let entry = Entry {
                heading: Some(given.force.clone()),
                text: At::nowhere(given.text.clone()),
            };
            let place = *places
                .entry(fold(&given.force))
                .or_insert(self.entries.len());
            match self.entries.get_mut(place) {
                Some(earlier) => *earlier = entry,
                None => self.entries.push(entry),
            }
        }
        self.no_change = (self.no_change || later.no_change) && self.entries.is_empty();

        let notes = self.notes.iter().chain(&later.notes);
        self.notes = notes.unique().cloned().collect();
        let messages = self
            .messages
            .iter()
            .map(|message| &message.value)
            .chain(&later.messages);
        self.messages = messages.unique().cloned().map(At::nowhere).collect();
    }
}

fn repeated(force: &At<String>) -> Problem {
    force
        .problem(format!("`{force}` is given twice"))
        .mend("keep one order for each force")
}

/// An order written as YAML, on one level: `march: C12` reads as "march C12".
fn clauses(node: &Node, separator: &str) -> String {
    match &node.value {
        Value::Blank => String::new(),
        Value::Text(text) => text.clone(),
        Value::List(items) => items.iter().map(|item| clauses(item, ", ")).join(separator),
        Value::Map(entries) => entries
            .iter()
            .map(|(key, node)| format!("{key} {}", clauses(node, ", ")))
            .join(separator),
    }
}
