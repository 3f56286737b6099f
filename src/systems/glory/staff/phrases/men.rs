//! How an order to one man can be worded.

use super::{Book, just};
use crate::orders::Said;
use crate::systems::glory::men::{Honour, Rank};
use crate::systems::glory::order::{Clause, Posting};

pub fn soldier() -> Book {
    let book = Book::new()
        .action(
            "(rest|let him rest|stand down|stay ([at] home|behind)|off duty|take a rest)",
            post(Posting::Rest),
        )
        .action(
            "((return|returns|back) to duty|resume [duty]|duty|as usual)",
            just(Clause::Post(None)),
        )
        .action(
            "(join|lead|leads|command|commands|go on|go with) the \
             (mission|escort|relief|raid|pursuit|assault|rescue)",
            post(Posting::Mission),
        )
        .action(
            "([go on|join|lead|leads|take] [the] patrol) [[in|of] {sector}]",
            |said| Some(Clause::Post(Some(Posting::Patrol(said.id("sector"))))),
        )
        .action(
            "((guard|hold [at]|command|commands) the fort|[join the] [fort] detail)",
            post(Posting::Fort),
        )
        .action(
            "(desert|deserts|deserted|deserter|[goes|go] awol)",
            just(Clause::Desert),
        );
    honours(book)
}

pub fn leader() -> Book {
    let book = Book::new()
        .action(
            "((stay|stays|remain|remains) ([at] home|behind|back|safe|at the (village|camp)|out \
             of (it|danger|the fighting))|rest|hide|keep out of it|dont fight)",
            post(Posting::Rest),
        )
        .action(
            "(lead|leads|fight|take the field|(lead|leads|join|go with) the \
             (warband|band|attack [on the convoy]|ambush|main band|main force))",
            post(Posting::Mission),
        )
        .action(
            "(lead|leads|join|go with) the (second attack|raid|siege|attack on the (fort|patrol))",
            post(Posting::SecondAttack),
        )
        .action("(as usual|return to duty)", just(Clause::Post(None)));
    honours(book)
}

fn post(posting: Posting) -> impl Fn(&Said) -> Option<Clause> + Send + Sync + 'static {
    just(Clause::Post(Some(posting)))
}

fn honours(book: Book) -> Book {
    book.action(
        "((promote|promoted) [him] to|make him [up to] a) (corporal|cpl|[colour] \
         sergeant|sgt|senior nco|lieutenant|captain|chieftain)",
        promote_to,
    )
    .action(
        "(promote|promoted|promotion) [him] [for gallantry|for bravery]",
        just(Clause::Honour(Honour::Promotion)),
    )
    .action(
        "(medal|decorate [him]|reward [him]|(award|give) [him] a (medal|reward)|gets a medal) \
         [for gallantry|for bravery]",
        just(Clause::Honour(Honour::Medal)),
    )
}

fn promote_to(said: &Said) -> Option<Clause> {
    let ranks = [
        ("corporal", Rank::Corporal),
        ("cpl", Rank::Corporal),
        ("colour", Rank::SeniorNco),
        ("senior", Rank::SeniorNco),
        ("sergeant", Rank::Sergeant),
        ("sgt", Rank::Sergeant),
        ("lieutenant", Rank::Lieutenant),
        ("captain", Rank::Captain),
        ("chieftain", Rank::Chieftain),
    ];
    let (_, rank) = ranks.into_iter().find(|(word, _)| said.has(word))?;
    Some(Clause::PromoteTo(rank))
}
