//! The names that one commander can use in his orders.

use std::cell::OnceCell;

use super::super::order::{Clause, Condition, Heading};
use super::super::setting::{Setting, Side};
use super::{Knowledge, phrases};
use crate::orders::{Language, Name, Names, Phrasebook};

pub struct Vocabulary<'a> {
    knowledge: &'a Knowledge,
    setting: &'a Setting,
    /// Each has for its id a place among the side's headings; every man shares that of `Men`.
    forces: Names,
    men: OnceCell<Names>,
    sectors: OnceCell<Names>,
    tribes: OnceCell<Names>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(knowledge: &'a Knowledge, setting: &'a Setting) -> Self {
        let mut forces = Names::new();
        let held = Heading::of(knowledge.side())
            .iter()
            .enumerate()
            .filter(|(_, heading)| knowledge.commands(**heading));
        for (id, &heading) in held {
            match heading {
                Heading::Men => knowledge
                    .men()
                    .iter()
                    .filter(|man| man.is_serving())
                    .for_each(|man| man.add_to(&mut forces, id)),
                _ => forces.add(heading.name(), id),
            }
            let aliases: &[&str] = match heading {
                Heading::Patrols => &["Patrol"],
                Heading::Fort => &["Fort detail", "Detail", &setting.fort],
                Heading::Mission => &["Escort", "Relief", "Sortie party"],
                Heading::Warband => &["War band", "Warbands", "Tribe"],
                Heading::Dispositions => &["Disposition"],
                _ => &[],
            };
            aliases
                .iter()
                .for_each(|alias| forces.alias(alias, heading.name()));
        }
        Self {
            knowledge,
            setting,
            forces,
            men: OnceCell::new(),
            sectors: OnceCell::new(),
            tribes: OnceCell::new(),
        }
    }

    fn heading(&self, force: Name) -> Heading {
        Heading::of(self.knowledge.side())[force.id]
    }

    /// The dead are known too, so that naming one is answered with what became of him.
    fn men(&self) -> Names {
        let mut names = Names::new();
        self.knowledge
            .men()
            .iter()
            .enumerate()
            .for_each(|(id, man)| man.add_to(&mut names, id));
        names
    }
}

impl Language for Vocabulary<'_> {
    type Action = Clause;
    type Condition = Condition;

    fn forces(&self) -> &Names {
        &self.forces
    }

    fn phrasebook(&self, force: Name) -> &Phrasebook<Clause, Condition> {
        phrases::book(self.heading(force), self.knowledge.side())
    }

    fn names(&self, kind: &str) -> Option<&Names> {
        match kind {
            "man" => Some(self.men.get_or_init(|| self.men())),
            "sector" => Some(self.sectors.get_or_init(|| self.setting.sector_names())),
            "tribe" => Some(
                self.tribes
                    .get_or_init(|| self.setting.tribes.iter().collect()),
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
