//! How a tribe's two headings can be worded.

use super::{Book, as_usual, just};
use crate::orders::Said;
use crate::systems::glory::order::{Clause, Condition, Portion, Strike, Target};

pub fn dispositions() -> Book {
    let men = |said: &Said| Some(Portion::Men(said.number("#")?));
    let book = Book::new()
        .action(
            "[put|place|send] {#} [men|warriors] (at|to) {sector}",
            dispose(men),
        )
        .action(
            "[put|place|send] (the rest|the remainder|all [men]|(everyone|everybody) [else]|the others) \
             [at|to] {sector...}",
            dispose(|_| Some(Portion::Rest)),
        )
        .action("{sector} [=] {#} [men|warriors]", dispose(men))
        .action(
            "[put|place|send] {#} [men|warriors] (each (at|to)|(at|to) each of) [sectors] \
             {sector...}",
            dispose(men),
        )
        .action(
            "[put|place|send] {#} (%|percent|per cent) (at|to) {sector}",
            dispose(|said| Some(Portion::Percent(said.number("#")?))),
        )
        .action(
            "[put|place|send] [the other] half [of] [men] (at|to) {sector}",
            dispose(|_| Some(Portion::Percent(50))),
        )
        .action(
            "(none|nobody|no one) at {sector}",
            dispose(|_| Some(Portion::Men(0))),
        )
        .action(
            "[the rest] (split|spread|divide|divided|share|shared) [evenly|equally] \
             (between|among|over|across) [sectors] {sector...}",
            dispose(|_| Some(Portion::Rest)),
        )
        .action(
            "([the rest] ((spread|split) [them|men] [out] [evenly|equally]|evenly) [(over|across|between) \
             all [sectors]]|{#} [men|warriors] at (each|every) sector)",
            just(Clause::AsUsual),
        );
    as_usual(book)
}

/// The same portion in each sector named.
fn dispose(
    portion: impl Fn(&Said) -> Option<Portion> + Send + Sync + 'static,
) -> impl Fn(&Said) -> Option<Clause> + Send + Sync + 'static {
    move |said| {
        let portion = portion(said)?;
        let placed = said
            .names("sector")
            .map(|at| Clause::Dispose(portion, at.id));
        Some(Clause::Several(placed.collect()))
    }
}

/// A pattern for a second attack, with the ways of saying who makes it.
macro_rules! by_whom {
    ($attack:expr) => {
        concat!(
            "[[send] ({#} [men|warriors]|the rest|the others|everyone else) [will|to]] ",
            $attack,
            " [with ([up to] {#} [men|warriors]|all [remaining|available] [men|warriors]|everyone \
             [else]|everything [we have]|the rest)] [if possible]"
        )
    };
}

/// One attack for each target, the later ones being fallbacks.
fn strikes(
    targets: impl Fn(&Said) -> Vec<Target> + Send + Sync + 'static,
) -> impl Fn(&Said) -> Option<Clause> + Send + Sync + 'static {
    move |said| {
        let is_ambush = (said.has("ambush") || said.has("waylay")) && !said.has("second");
        let attacks = targets(said).into_iter().map(|target| {
            let men = said.number("#");
            if is_ambush {
                Clause::Ambush(Strike { target, men })
            } else {
                Clause::Strike(Strike { target, men })
            }
        });
        let label = said.has("second").then_some(Clause::SecondAttack);
        Some(Clause::Several(label.into_iter().chain(attacks).collect()))
    }
}

fn patrols(said: &Said) -> Vec<Target> {
    let named = said.names("sector").map(|at| Target::Patrol(Some(at.id)));
    named.collect()
}

pub fn warband() -> Book {
    let book = convoys(Book::new().with_fallbacks())
        .action(
            by_whom!(
                "([second attack] (ambush|waylay|attack|go for|pick off)|second attack [on]|fallback) the patrol [at|of] \
                 {sector} [or [at] {sector}]"
            ),
            strikes(patrols),
        )
        .action(
            by_whom!(
                "([second attack] (ambush|waylay|attack)|second attack [on]) [at] {sector} [patrol]"
            ),
            strikes(patrols),
        )
        .action(
            by_whom!(
                "([second attack] (ambush|waylay|attack|go for|pick off)|second attack [on]) (a|any|the) \
                 (patrol|patrols)"
            ),
            strikes(|_| vec![Target::Patrol(None)]),
        )
        .action(
            by_whom!("([second attack] (attack|go for)|second attack [on]|fallback) (the fort|{fort})"),
            strikes(|_| vec![Target::Fort]),
        )
        .action(
            by_whom!(
                "[second attack] ((besiege|beseige|siege|invest|surround|lay siege to) (the \
                 fort|{fort})|besiege|lay siege|(keep up|continue|maintain) the siege)"
            ),
            strikes(|_| vec![Target::Siege]),
        )
        .action(
            by_whom!("([second attack] (raid|attack)|second attack [on]) {tribe}"),
            strikes(|said| Vec::from_iter(said.id("tribe").map(Target::Rival))),
        )
        .action(
            "([make] no (second|other) (attack|attacks)|second attack none|(lift|raise|end|\
             abandon|give up) the siege|dont attack the (fort|patrols)|leave the (fort|patrols) \
             alone)",
            just(Clause::NoSecondAttack),
        )
        .action(
            "((lie|lay) low|hold|stay home|keep heads down|sit (it|this week|this one) out|do nothing|no attack|no attacks|dont attack [anything])",
            just(Clause::LieLow),
        );
    conditions(as_usual(book))
}

fn convoys(book: Book) -> Book {
    book.action(
        "([always] (attack|ambush|raid) (the|any|every|all) (convoy|convoys|wagons)|\
         (convoy|convoys) [always] attack) [that (comes|come|passes|pass) [by|through|along]] \
         [regardless|always|whatever the (escort|odds)]",
        just(Clause::Convoy(true)),
    )
    .action(
        "(let (the|any|all) (convoy|convoys|wagons) (pass|go [by]|through)|[convoy|convoys] let \
         (it|them) (pass|go)|(dont attack|ignore|leave|avoid) (the|any|all) \
         (convoy|convoys|wagons) [alone])",
        just(Clause::Convoy(false)),
    )
    // "It" is the convoy only here; after any other attack it is queried.
    .action(
        "(attack|ambush|raid) (the|any|every|all) (convoy|convoys|wagons) (with [an escort \
         [of]]|(guarded|escorted) by|[only] if it (has|is)) under {#} [men|guards|strong]",
        |said| Some(Clause::ConvoyUnder(said.number("#")?)),
    )
}

/// The four ways of comparing a body of men with a number.
macro_rules! compared {
    ($book:expr, $subject:literal, $men:literal, $under:path, $over:path) => {
        $book
            .condition(
                concat!($subject, " (under|smaller than|weaker than) {#} ", $men),
                |said| Some($under(said.number("#")?)),
            )
            .condition(
                concat!(
                    $subject,
                    " (over|larger than|bigger than|stronger than) {#} ",
                    $men
                ),
                |said| Some($over(said.number("#")?)),
            )
            .condition(
                concat!($subject, " ({#} [men] or (less|fewer)|at most {#}) ", $men),
                |said| Some($under(said.number("#")?.saturating_add(1))),
            )
            .condition(
                concat!($subject, " ({#} [men] or more|at least {#}) ", $men),
                |said| Some($over(said.number("#")?.saturating_sub(1))),
            )
    };
}

fn conditions(book: Book) -> Book {
    use Condition::{BandOver, BandUnder, EscortOver, EscortUnder};
    let book = compared!(
        book,
        "[the] (escort|convoy) [has|numbers]",
        "[men|strong|guards]",
        EscortUnder,
        EscortOver
    );
    let book = compared!(
        book,
        "(band|warband|strength|we have|i have) [has|numbers]",
        "[men|warriors|strong]",
        BandUnder,
        BandOver
    );
    let book = compared!(
        book,
        "",
        "(soldiers|guards|escorts)",
        EscortUnder,
        EscortOver
    );
    book.condition(
        "([the] escort [is] (outnumbered|smaller|weaker) [than (us|ours|me)]|outnumber (the \
         escort|them|it))",
        |_| Some(Condition::EscortOutnumbered),
    )
    .condition(
        "(([the] escort|they) (has|have) the gun|[the] gun [is] [present|with (the \
         escort|them|it)])",
        |_| Some(Condition::EscortHasGun),
    )
}
