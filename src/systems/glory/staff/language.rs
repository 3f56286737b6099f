//! The names that one commander can use in his orders.

use std::sync::OnceLock;

use super::{Knowledge, phrases};
use crate::orders::{Language, Name, Names, Phrasebook};
use crate::systems::glory::order::{Clause, Condition, Heading};
use crate::systems::glory::setting::{Setting, Side};

/// The names that hang on his command and his roster. They are kept from week to week, until a
/// man joins or changes his rank.
#[derive(Default)]
pub struct Directory {
    /// Each has for its id a place among the side's headings; every man shares that of `Men`.
    forces: OnceLock<Names>,
    men: OnceLock<Names>,
    sectors: OnceLock<Names>,
    tribes: OnceLock<Names>,
    fort: OnceLock<Names>,
}

pub struct Vocabulary<'a> {
    pub knowledge: &'a Knowledge,
    pub setting: &'a Setting,
}

impl Vocabulary<'_> {
    fn heading(&self, force: Name) -> Heading {
        Heading::of(self.knowledge.side())[force.id]
    }

    /// The men lost are here too, so that naming one is answered with what became of him.
    fn index_forces(&self) -> Names {
        let (mut forces, knowledge) = (Names::new(), self.knowledge);
        let headings = Heading::of(knowledge.side()).iter().enumerate();
        for (id, &heading) in headings.filter(|(_, heading)| knowledge.commands(**heading)) {
            let aliases: &[&str] = match heading {
                Heading::Men => {
                    knowledge
                        .men()
                        .iter()
                        .for_each(|man| man.add_to(&mut forces, id));
                    continue;
                }
                Heading::Patrols => &["Patrol"],
                Heading::Fort => &["Fort detail", "Detail", &self.setting.fort],
                Heading::Mission => &["Escort", "Relief"],
                Heading::Trap => &[],
                Heading::Warband => &["War band", "Warbands", "Tribe"],
                Heading::Dispositions => &["Disposition"],
            };
            forces.add(heading.name(), id);
            aliases
                .iter()
                .for_each(|alias| forces.alias(alias, heading.name()));
        }
        forces
    }

    fn index_men(&self) -> Names {
        let mut names = Names::new();
        for (id, man) in self.knowledge.men().iter().enumerate() {
            man.add_to(&mut names, id);
        }
        names
    }
}

impl Language for Vocabulary<'_> {
    type Action = Clause;
    type Condition = Condition;

    fn forces(&self) -> &Names {
        self.knowledge
            .directory
            .forces
            .get_or_init(|| self.index_forces())
    }

    fn phrasebook(&self, force: Name) -> &Phrasebook<Clause, Condition> {
        phrases::book(self.heading(force), self.knowledge.side())
    }

    fn names(&self, kind: &str) -> Option<&Names> {
        let directory = &self.knowledge.directory;
        match kind {
            "man" => Some(directory.men.get_or_init(|| self.index_men())),
            "sector" => Some(
                directory
                    .sectors
                    .get_or_init(|| self.setting.sector_names()),
            ),
            "tribe" => Some(
                directory
                    .tribes
                    .get_or_init(|| self.setting.tribes.iter().collect()),
            ),
            "fort" => Some(
                directory
                    .fort
                    .get_or_init(|| Names::from_iter([&self.setting.fort])),
            ),
            _ => None,
        }
    }

    fn in_all(&self, force: Name) -> bool {
        matches!(self.heading(force), Heading::Mission | Heading::Warband)
    }

    fn default_force(&self) -> Option<&str> {
        (self.knowledge.side() != Side::Garrison && self.knowledge.commands(Heading::Warband))
            .then(|| Heading::Warband.name())
    }
}
