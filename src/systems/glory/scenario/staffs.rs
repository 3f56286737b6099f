//! Who commands each side, and under which headings.

use std::collections::BTreeMap;

use crate::engine::Roster;
use crate::input::{At, Named, Problem, Problems, did_you_mean};
use crate::systems::glory::order::Heading;
use crate::systems::glory::setting::Side;

/// A side's commander and his deputies.
pub struct Staffing<'a> {
    pub side: Side,
    pub name: At<&'a str>,
    /// He has the side's own name if this is left out.
    pub commander: &'a Option<At<String>>,
    pub deputies: &'a Named<Vec<At<String>>>,
}

impl<'a> Staffing<'a> {
    fn commander(&self) -> At<&'a str> {
        self.commander.as_ref().map_or(self.name, At::borrowed)
    }

    /// Who has each heading. Whatever no deputy has is the commander's.
    fn holders(&self, problems: &mut Problems) -> Vec<(Heading, &'a str)> {
        let mut deputed = BTreeMap::new();
        for (deputy, headings) in self.deputies.iter() {
            for written in headings {
                if let Some(heading) = problems.note(heading(written, self.side))
                    && deputed.insert(heading, deputy.as_str()).is_some()
                {
                    let cause = written.problem(format!("`{written}` is given twice"));
                    problems.push(cause.mend("give it to one commander"));
                }
            }
        }
        let holder = |heading| {
            deputed
                .get(heading)
                .copied()
                .unwrap_or(self.commander().value)
        };
        let headings = Heading::of(self.side).iter();
        headings.map(|held| (*held, holder(held))).collect()
    }
}

/// The commanders, and each one's headings in the roster's order.
pub fn appoint(
    staffs: &[Staffing],
    problems: &mut Problems,
) -> Option<(Roster, Vec<Vec<Heading>>)> {
    let mentions = staffs.iter().flat_map(|staff| {
        let deputies = staff.deputies.iter().map(|(name, _)| name.borrowed());
        let names = [staff.commander()].into_iter().chain(deputies);
        names.map(|name| (name, staff.name.value.trim()))
    });
    let roster = Roster::new(mentions, problems)?;
    let mut commands = vec![Vec::new(); roster.len()];
    for (heading, holder) in staffs.iter().flat_map(|staff| staff.holders(problems)) {
        if let Some(holder) = roster.find(holder) {
            commands[holder.index()].push(heading);
        }
    }
    Some((roster, commands))
}

pub fn heading(written: &At<String>, side: Side) -> Result<Heading, Problem> {
    Heading::called(written, side).ok_or_else(|| {
        let names = Heading::of(side).iter().map(|heading| heading.name());
        let cause = format!("`{written}` is not a heading of that side's orders");
        written.problem(cause).mend(did_you_mean(written, names))
    })
}
