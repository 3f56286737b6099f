//! The `orders:` that a scenario or a ruling gives to one force.

use crate::input::{At, Problem};
use crate::orders::{self, ForceOrder, Language, Objection, Order, OrderFile, Reading, Source};

/// Reads `text` as it would be read under `force` in a player's own file. Whatever would be
/// queried or passed over there is refused here, since nobody gets a read-back of it.
pub fn written_order<L: Language>(
    force: &str,
    text: &At<String>,
    language: &L,
    check: impl Fn(&Order<L::Action, L::Condition>) -> Result<(), Objection>,
) -> Result<Order<L::Action, L::Condition>, Problem> {
    let mut file = OrderFile::default();
    file.amend(&Reading {
        orders: vec![ForceOrder {
            force: force.to_owned(),
            text: text.value.clone(),
            line: None,
            order: (),
        }],
        ..Reading::default()
    });
    let mut reading = orders::read(Source::File(&file), language, &[]);
    reading.check(|_, order| check(order));
    match (reading.queries.pop(), reading.orders.pop()) {
        (Some(query), _) => Err(text.problem(query.cause).mend(query.mend)),
        (None, Some(given)) if reading.orders.is_empty() && reading.unread.is_empty() => {
            Ok(given.order)
        }
        _ => Err(text
            .problem(format!("this is not an order for {force}"))
            .mend("write it as a player would, without the heading")),
    }
}
