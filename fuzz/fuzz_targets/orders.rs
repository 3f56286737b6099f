//! No text makes the grammar panic or hang, and whatever it accepts is the same
//! after being saved to an order file and read again.

#![no_main]

use std::sync::LazyLock;

use galloper::orders::{Language, Name, Names, OrderFile, Phrasebook, Said, Source, read};

type Book = Phrasebook<String, String>;

struct Vocabulary {
    forces: Names,
    places: Names,
    field: Book,
    mission: Book,
}

static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| Vocabulary {
    forces: Names::from_iter(["Bleu", "Blanc", "9e Léger", "Mission"]),
    places: Names::from_iter([
        "A",
        "X",
        "Y",
        "Hopeton",
        "Mill",
        "Mill Bridge",
        "St. Mary's",
    ]),
    field: Book::new()
        .action("enter [at] {place} [on turn {#}]", meaning("enter"))
        .action("march [to] {place} [via {place}]", meaning("march"))
        .action("fall back to {place}", meaning("retire"))
        .action("hold [{place}] [until turn {#}]", meaning("hold"))
        .action("loot [{place}]", meaning("loot"))
        .action("patrol {place...}", meaning("patrol"))
        .action(
            "detach {force} as {new} [with the wagons]",
            meaning("detach"),
        )
        .refusal("dig in", "there are no spades", "write \"hold\"")
        .condition("enemy is seen", meaning("seen"))
        .condition("carrying [{#}] loot", meaning("carrying"))
        .condition("turn {#}", meaning("turn"))
        .opposite("{place} is clear", meaning("held"))
        .condition("{place} is held", meaning("held")),
    mission: Book::new()
        .action("{#} men", meaning("men"))
        .action("the gun", meaning("gun")),
});

fn meaning(verb: &'static str) -> impl Fn(&Said) -> Option<String> {
    move |said| {
        let places: Vec<_> = said.names("place").map(|place| place.id).collect();
        Some(format!("{verb} {places:?} {:?}", said.number("#")))
    }
}

impl Language for Vocabulary {
    type Action = String;
    type Condition = String;

    fn forces(&self) -> &Names {
        &self.forces
    }

    fn phrasebook(&self, force: Name) -> &Book {
        if self.in_all(force) {
            &self.field
        } else {
            &self.mission
        }
    }

    fn names(&self, kind: &str) -> Option<&Names> {
        Some(if kind == "place" {
            &self.places
        } else {
            &self.forces
        })
    }

    fn computed(&self, _kind: &str, word: &str) -> Option<usize> {
        word.strip_prefix('c')?.parse().ok()
    }

    fn in_all(&self, force: Name) -> bool {
        force.text != "Mission"
    }

    fn default_force(&self) -> Option<&str> {
        Some("Bleu")
    }
}

fn survives_saving(source: Source) {
    let first = read(source, &*VOCABULARY, &["Ney"]);
    let mut file = OrderFile::default();
    file.amend(&first.clone().untyped());
    let yaml = file.to_yaml("french", 1);
    if yaml.len() > OrderFile::MAX_BYTES {
        return;
    }
    let saved = OrderFile::parse(&yaml).expect("a saved file loads");
    let second = read(Source::File(&saved), &*VOCABULARY, &["Ney"]);
    let [before, after] = [&first, &second].map(|reading| {
        let orders = reading
            .orders
            .iter()
            .map(|given| (&given.force, &given.order));
        (orders.collect::<Vec<_>>(), reading.queries.len())
    });
    assert_eq!(before, after, "{yaml}");
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    survives_saving(Source::Text(text));
    if let Ok(file) = OrderFile::parse(text) {
        survives_saving(Source::File(&file));
    }
});
