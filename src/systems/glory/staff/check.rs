//! Orders that a commander can see for himself are impossible.

use super::{Desk, Own};
use crate::orders::{Objection, Step};
use crate::systems::glory::men::{Corps, Honour, Man, Rank, Status};
use crate::systems::glory::order::{
    Addressee, Clause, Condition, Heading, Order, Posting, Target, clauses, men_named,
};
use crate::systems::glory::setting::{SectorId, Side, TribeId, numbered};

type Checked = Result<(), Objection>;

fn refuse(cause: impl Into<String>, mend: impl Into<String>) -> Checked {
    Err(Objection::new(cause, mend))
}

pub fn order(desk: &Desk, force: &str, order: &Order) -> Checked {
    let Some(addressee) = desk.knowledge.addressee(force) else {
        return Ok(());
    };
    if let Addressee::Man(id) = addressee
        && let Some(man) = desk.knowledge.men().get(id).filter(|man| !man.is_serving())
        && clauses(order).any(|clause| *clause != Clause::Desert)
    {
        return refuse(
            format!("{} is {}", man.title(), man.status.words()),
            "take the order out",
        );
    }
    let times = |test: fn(&Clause) -> bool| clauses(order).filter(|clause| test(clause)).count();
    if times(Clause::gives_a_number) > 1 {
        return match addressee {
            Addressee::Heading(Heading::Patrols) => refuse(
                "the order gives more than one size",
                "give one, and put the word \"sectors\" before a list of sectors",
            ),
            _ => refuse("the order gives more than one number of men", "give one"),
        };
    }
    if addressee == Addressee::Heading(Heading::Trap) && clauses(order).count() > 1 {
        return refuse("a trap is set in one sector only", "name one");
    }
    if times(|clause| matches!(clause, Clause::Post(_))) > 1
        || times(|clause| *clause == Clause::Desert) > 0 && clauses(order).count() > 1
    {
        return refuse("a man can be in only one place", "give him one duty");
    }
    if addressee == Addressee::Heading(Heading::Mission)
        && times(|clause| *clause == Clause::Men(Some(0))) > 0
        && men_named(order) == 0
    {
        return refuse(
            "somebody must go on the mission",
            "name a man, or give a number",
        );
    }
    let hangs_on_a_condition = order.rules.iter().flat_map(|rule| &rule.steps).chain(
        order
            .steps
            .iter()
            .filter(|step| step.guard.is_some() && !is_a_fallback(order, step)),
    );
    if hangs_on_a_condition.into_iter().any(|step| {
        matches!(
            step.action,
            Clause::NoSecondAttack | Clause::LieLow | Clause::AsUsual
        )
    }) {
        return refuse(
            "only an attack can hang on a condition",
            "put the condition on the attack, with \"if\" or \"unless\"",
        );
    }
    clauses(order).try_for_each(|clause| match (addressee, clause, desk.knowledge.side()) {
        (Addressee::Man(man), Clause::Honour(Honour::Promotion), _) => {
            can_rise(&desk.knowledge.men()[man], None)
        }
        (Addressee::Man(man), &Clause::PromoteTo(rank), _) => {
            can_rise(&desk.knowledge.men()[man], Some(rank))
        }
        (.., Side::Garrison) => of_the_garrison(desk, addressee, clause, men_named(order)),
        (.., Side::Tribe(tribe)) => of_a_tribe(desk, tribe, clause),
    })
}

/// "..., otherwise lie low" only says what happens anyway.
fn is_a_fallback(order: &Order, step: &Step<Clause, Condition>) -> bool {
    order.steps.len() > 1 && order.steps.back() == Some(step)
}

fn of_the_garrison(desk: &Desk, addressee: Addressee, clause: &Clause, named: u32) -> Checked {
    let (men, numbers) = (desk.knowledge.men(), &desk.setting.tables.numbers);
    let (least, most) = (numbers.smallest_patrol, numbers.largest_patrol);
    match (addressee, clause) {
        (Addressee::Heading(Heading::Patrols), &Clause::Men(Some(size)))
            if !(least.into()..=most.into()).contains(&size) =>
        {
            refuse(
                format!("a patrol has from {least} to {most} men"),
                "give a number between those",
            )
        }
        (Addressee::Heading(Heading::Fort), &Clause::Men(Some(size)))
            if size.saturating_add(named) < numbers.detail.into() =>
        {
            refuse(
                format!("at least {} men must stay in the fort", numbers.detail),
                "give a larger number, or none",
            )
        }
        (Addressee::Heading(Heading::Fort), &Clause::Named(man, _)) => {
            can_serve(&men[man], Posting::Fort)
        }
        (Addressee::Heading(Heading::Patrols), &Clause::Named(man, sector)) => {
            can_serve(&men[man], Posting::Patrol(sector))
        }
        (_, &Clause::Named(man, _)) => can_serve(&men[man], Posting::Mission),
        (Addressee::Man(man), &Clause::Post(Some(posting))) => can_serve(&men[man], posting),
        (Addressee::Man(man), Clause::Desert) => match &desk.knowledge.own {
            Own::Garrison(own) if own.outlook.deserter.is_none() => {
                refuse("nobody has deserted this week", "take the order out")
            }
            Own::Garrison(own) if own.outlook.deserter == Some(man) => Ok(()),
            _ if !men[man].is_fit_private() => refuse(
                "the deserter is one of the company's fit privates",
                "name one of those",
            ),
            _ => Ok(()),
        },
        _ => Ok(()),
    }
}

fn can_serve(man: &Man, posting: Posting) -> Checked {
    let title = man.title();
    match (posting, man.corps) {
        (Posting::Rest, _) => Ok(()),
        _ if man.status >= Status::SeriouslyWounded => refuse(
            format!("{title} is {}", man.status.words()),
            "name another man",
        ),
        (Posting::Fort, _) => Ok(()),
        _ if !man.is_fit() => refuse(
            format!(
                "{title} is {}, and fit only for the fort",
                man.status.words()
            ),
            "name another man",
        ),
        (_, Corps::Medical | Corps::Quartermaster) => refuse(
            format!("{title} is of the fort's own staff, who never leave it"),
            "name a man of the company",
        ),
        (Posting::Patrol(_), Corps::Artillery | Corps::Guides) => refuse(
            format!("{title} is not one of the company's riflemen, who alone patrol"),
            "name one of those",
        ),
        _ => Ok(()),
    }
}

fn can_rise(man: &Man, wanted: Option<Rank>) -> Checked {
    match man.next_rank() {
        None => refuse(
            format!("{} can rise no higher", man.title()),
            "give him a medal instead",
        ),
        Some(next) if wanted.is_some_and(|wanted| wanted != next) => refuse(
            "a promotion is always by one rank",
            "write just \"promote\"",
        ),
        Some(_) => Ok(()),
    }
}

fn of_a_tribe(desk: &Desk, tribe: TribeId, clause: &Clause) -> Checked {
    let is_home = |sector: SectorId| {
        if desk.setting.sectors[sector].tribe == tribe {
            return Ok(());
        }
        refuse(
            format!("{} is another tribe's ground", desk.setting.place(sector)),
            format!("keep to {}", numbered(&desk.setting.home_of(tribe))),
        )
    };
    match clause {
        &Clause::Dispose(_, sector) => is_home(sector),
        Clause::Ambush(strike) | Clause::Strike(strike) => match strike.target {
            _ if strike.men == Some(0) => refuse(
                "an attack needs men",
                "give a number, or leave it out to send all who can go",
            ),
            Target::Patrol(Some(sector)) => is_home(sector),
            Target::Rival(rival) if rival == tribe => {
                refuse("a tribe cannot raid itself", "name a rival")
            }
            _ => Ok(()),
        },
        _ => Ok(()),
    }
}
