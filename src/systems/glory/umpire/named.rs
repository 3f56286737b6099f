//! Finding the man or side that a ruling names.

use super::{Frontier, Turn, side_of};
use crate::input::{At, Problem, did_you_mean, fold};
use crate::orders::Names;
use crate::systems::glory::men::ManId;
use crate::systems::glory::setting::Side;

impl Frontier {
    pub(super) fn man_called(
        &self,
        name: &At<String>,
        turn: &Turn,
    ) -> Result<(Side, ManId), Problem> {
        let (mut names, mut men) = (Names::new(), Vec::new());
        for side in turn.setting.sides() {
            for (id, man) in self.roster(side).iter().enumerate() {
                man.add_to(&mut names, men.len());
                men.push((side, id));
            }
        }
        names.get(name).map(|found| men[found.id]).ok_or_else(|| {
            let bare = men
                .iter()
                .map(|&(side, id)| self.roster(side)[id].name.as_str());
            let mend = did_you_mean(name, names.iter().map(|name| name.text).chain(bare));
            name.problem(format!("there is no man called `{name}`"))
                .mend(mend)
        })
    }
}

/// A side by its name or a commander's. `Warband` will do where there is one tribe.
pub fn side_called(name: &At<String>, turn: &Turn) -> Result<Side, Problem> {
    let (setting, folded) = (turn.setting, fold(name));
    let lone_tribe = (folded == "warband" && !setting.has_rival_tribes()).then_some(Side::Tribe(0));
    let found = setting.sides().find(|&side| setting.answers_to(side, name));
    found
        .or_else(|| side_of(turn.roster.find(name)?, turn))
        .or(lone_tribe)
        .ok_or_else(|| {
            let mend = did_you_mean(name, setting.sides().map(|side| setting.side_name(side)));
            name.problem(format!("there is no side called `{name}`"))
                .mend(mend)
        })
}
