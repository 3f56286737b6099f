//! How a tribe's orders can be worded.

use super::{Book, as_usual, honours, just, post};
use crate::orders::Said;
use crate::systems::glory::order::{Clause, Condition, Posting, Strike, Target};

pub fn leader() -> Book {
    let book = Book::new()
        .action(
            "((stay|stays|remain) [at] home|stay behind|stay back|rest|hide|keep out of it)",
            post(Posting::Rest),
        )
        .action(
            "(lead|leads|fight|take the field|(lead|join|go with) the \
             (warband|band|attack|main band|main force))",
            post(Posting::Mission),
        )
        .action(
            "(lead|join|go with) the (second attack|raid|siege)",
            post(Posting::SecondAttack),
        )
        .action("(as usual|return to duty)", just(Clause::Post(None)));
    honours(book)
}

pub fn dispositions() -> Book {
    let book = Book::new()
        .action(
            "[put|place|send] {#} [men|warriors] (at|to) {sector}",
            |said| Some(Clause::Dispose(Some(said.number("#")?), said.id("sector")?)),
        )
        .action(
            "[put|place|send] (the rest|the remainder|all [men]|everyone [else]|the others) \
             (at|to) {sector}",
            |said| Some(Clause::Dispose(None, said.id("sector")?)),
        )
        .action("{sector} {#} [men|warriors]", |said| {
            Some(Clause::Dispose(Some(said.number("#")?), said.id("sector")?))
        })
        .action(
            "[the rest] (spread [out] [evenly]|evenly)",
            just(Clause::AsUsual),
        );
    as_usual(book)
}

fn strike(
    target: impl Fn(&Said) -> Option<Target> + Send + Sync + 'static,
) -> impl Fn(&Said) -> Option<Clause> + Send + Sync + 'static {
    move |said| {
        let strike = Strike {
            target: target(said)?,
            men: said.number("#"),
        };
        Some(if said.has("ambush") || said.has("waylay") {
            Clause::Ambush(strike)
        } else {
            Clause::Strike(strike)
        })
    }
}

pub fn warband() -> Book {
    let patrol = |said: &Said| Some(Target::Patrol(said.id("sector")));
    let book = Book::new()
        .with_fallbacks()
        .action(
            "[always] (attack|ambush|raid) (the|any|every) (convoy|convoys|wagons)",
            just(Clause::Convoy(true)),
        )
        .action(
            "(let the (convoy|convoys|wagons) (pass|go [by]|through)|let (it|them) \
             (pass|go)|(dont attack|ignore|leave) (the|any) (convoy|convoys|wagons) [alone])",
            just(Clause::Convoy(false)),
        )
        .action(
            "(ambush|waylay|attack|second attack [on]) the patrol [at|of] {sector} [with {#} \
             [men|warriors]] [if possible]",
            strike(patrol),
        )
        .action(
            "(ambush|waylay|attack) [at] {sector} [patrol] [with {#} [men|warriors]] [if possible]",
            strike(patrol),
        )
        .action(
            "(ambush|waylay|attack) (a|any|the) (patrol|patrols) [with {#} [men|warriors]] \
             [if possible]",
            strike(patrol),
        )
        .action(
            "(attack|second attack [on]) the fort [with {#} [men|warriors]] [if possible]",
            strike(|_| Some(Target::Fort)),
        )
        .action(
            "((besiege|beseige|siege|invest|surround|lay siege to) the fort|besiege|lay \
             siege|(keep up|continue|maintain) the siege) [with {#} [men|warriors]] [if \
             possible]",
            strike(|_| Some(Target::Siege)),
        )
        .action(
            "(raid|attack) {tribe} [with {#} [men|warriors]] [if possible]",
            strike(|said| Some(Target::Rival(said.id("tribe")?))),
        )
        .action(
            "([make] no (second|other) attack|(lift|raise|end|abandon|give up) the siege|dont \
             attack the (fort|patrols))",
            just(Clause::NoSecondAttack),
        )
        .action(
            "(lie low|hold|stay home|do nothing|no attack|no attacks)",
            just(Clause::LieLow),
        );
    conditions(as_usual(book))
}

fn conditions(book: Book) -> Book {
    book.condition(
        "[the] escort [has|numbers] (under|smaller than|weaker than) {#} [men|strong]",
        |said| Some(Condition::EscortUnder(said.number("#")?)),
    )
    .condition(
        "[the] escort [has|numbers] (over|larger than|bigger than|stronger than) {#} [men|strong]",
        |said| Some(Condition::EscortOver(said.number("#")?)),
    )
    .condition(
        "[the] escort [has|numbers] ({#} [men] or (less|fewer)|at most {#} [men])",
        |said| Some(Condition::EscortUnder(said.number("#")?.saturating_add(1))),
    )
    .condition(
        "[the] escort [has|numbers] ({#} [men] or more|at least {#} [men])",
        |said| Some(Condition::EscortOver(said.number("#")?.saturating_sub(1))),
    )
    .condition(
        "([the] escort [is] (outnumbered|smaller|weaker)|outnumber (the escort|them|it))",
        |_| Some(Condition::EscortOutnumbered),
    )
    .condition(
        "([the] escort has the gun|[the] gun [is] [present|with (the escort|them|it)])",
        |_| Some(Condition::EscortHasGun),
    )
    .condition(
        "(band|warband|have|strength) over {#} [men|warriors|strong]",
        |said| Some(Condition::BandOver(said.number("#")?)),
    )
    .condition(
        "(band|warband|have|strength) at least {#} [men|warriors|strong]",
        |said| Some(Condition::BandOver(said.number("#")?.saturating_sub(1))),
    )
    .condition(
        "(band|warband|have|strength) under {#} [men|warriors|strong]",
        |said| Some(Condition::BandUnder(said.number("#")?)),
    )
}
