//! The grammar, tried with a toy language whose actions are plain strings.

mod clauses;
mod files;
mod layout;
mod properties;
mod sentences;

use std::sync::LazyLock;

use itertools::Itertools;

use super::*;

type Words = Order<String, String>;
type Book = Phrasebook<String, String>;

/// The verb, then whatever filled each of `labels`.
fn plain(verb: &'static str, labels: &'static [&str]) -> impl Fn(&Said) -> Option<String> {
    move |said| {
        let filled = labels.iter().filter_map(|label| {
            let listed = said.names(label).count() > 1;
            let list = listed.then(|| said.names(label).map(|name| name.text).join("+"));
            let number = said.number(label).map(|number| number.to_string());
            list.or(number)
                .or(said.text(label))
                .or(said.has(label).then(|| label.to_string()))
        });
        Some([verb.to_owned()].into_iter().chain(filled).join(" "))
    }
}

static FIELD: LazyLock<Book> = LazyLock::new(|| {
    Book::new()
        .action(
            "enter [at] {place} [on turn {#}]",
            plain("enter", &["place", "#"]),
        )
        .action(
            "march [to] {place} [via {via:place}]",
            plain("march", &["place", "via"]),
        )
        .action("fall back [to|on] {place}", plain("retire", &["place"]))
        .action(
            "hold [[at] {place}] [until turn {#}]",
            plain("hold", &["place", "#"]),
        )
        .action(
            "loot [{place}|nearest [farm]]",
            plain("loot", &["place", "nearest"]),
        )
        .action(
            "deliver [to {place}]|march home",
            plain("deliver", &["place"]),
        )
        .action("follow {force}", plain("follow", &["force"]))
        .action("patrol {place...}", plain("patrol", &["place"]))
        .action(
            "detach {force} as {new} [with the wagons]",
            plain("detach", &["new", "wagons"]),
        )
        .action("avoid battle|don't fight", plain("avoid", &[]))
        .refusal("dig in", "there are no spades", "write \"hold\"")
        .condition("enemy is seen", plain("seen", &[]))
        .condition("gunfire", plain("gunfire", &[]))
        .condition(
            "(carrying|have) {#} (loot|points)",
            plain("carrying", &["#"]),
        )
        .condition("{place} is held", plain("held", &["place"]))
});

static MISSION: LazyLock<Book> = LazyLock::new(|| {
    Book::new()
        .action("{#} men", plain("men", &["#"]))
        .action("{man}", plain("led", &["man"]))
        .action("the gun", plain("gun", &[]))
});

static MAN: LazyLock<Book> = LazyLock::new(|| {
    Book::new()
        .with_fallbacks()
        .action("rest", plain("rest", &[]))
        .action("drill", plain("drill", &[]))
        .condition("sick", plain("sick", &[]))
});

struct Toy {
    forces: Names,
    places: Names,
    men: Names,
    default: Option<&'static str>,
}

impl Toy {
    fn new() -> Self {
        let places = [
            "X",
            "Y",
            "A",
            "Hopeton",
            "Mill",
            "Mill Bridge",
            "St. Mary's",
            "Rose and Crown",
            "The Ford",
        ];
        Self {
            forces: Names::from_iter(["Bleu", "Blanc", "9e Léger", "Mission", "Lt Harcourt"]),
            places: Names::from_iter(places),
            men: Names::from_iter(["Lt Harcourt"]),
            default: None,
        }
    }

    fn read(&self, source: Source) -> Reading<Words> {
        read(source, self, &["Ney", "Sir John"])
    }
}

impl Language for Toy {
    type Action = String;
    type Condition = String;

    fn forces(&self) -> &Names {
        &self.forces
    }

    fn phrasebook(&self, force: Name) -> &Book {
        match force.text {
            "Mission" => &MISSION,
            "Lt Harcourt" => &MAN,
            _ => &FIELD,
        }
    }

    fn names(&self, kind: &str) -> Option<&Names> {
        match kind {
            "place" => Some(&self.places),
            "force" => Some(&self.forces),
            _ => Some(&self.men),
        }
    }

    fn computed(&self, kind: &str, word: &str) -> Option<usize> {
        word.strip_prefix('c')
            .filter(|_| kind == "place")?
            .parse()
            .ok()
    }

    fn in_all(&self, force: Name) -> bool {
        force.id < 3
    }

    fn default_force(&self) -> Option<&str> {
        self.default
    }
}

fn mail(text: &str) -> Reading<Words> {
    Toy::new().read(Source::Text(text))
}

/// Each order in plain words, then `Force?` for each query.
fn gist(reading: &Reading<Words>) -> String {
    let described = |given: &ForceOrder<Words>| {
        format!(
            "{}: {}",
            given.force,
            given.order.describe(String::clone, String::clone)
        )
    };
    let queries = reading
        .queries
        .iter()
        .map(|query| format!("{}?", query.force.as_deref().unwrap_or_default()));
    reading
        .orders
        .iter()
        .map(described)
        .chain(queries)
        .join(" | ")
}

/// Reports every text whose gist is not the one beside it.
#[track_caller]
fn reads(cases: &[(&str, &str)]) {
    let faults = cases.iter().filter_map(|(text, expected)| {
        let reading = mail(text);
        let found = gist(&reading);
        (found != *expected).then(|| {
            format!(
                "{text:?}\n  gave {found}\n  not  {expected}\n  {:?}",
                reading.queries
            )
        })
    });
    let faults = faults.collect_vec();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
