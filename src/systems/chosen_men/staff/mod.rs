//! The half that knows only what one commander has been told.

mod bot;
mod chart;
mod dispatch;
mod headlines;
mod knowledge;
mod read_back;
mod reckoning;
mod sightings;

pub use knowledge::Knowledge;

use super::ChosenMen;
use super::layout::Layout;
use super::notice::{Arrival, Briefing, Notice};
use super::orders::{Action, Command, Condition, Order, Vocabulary};
use super::setting::{Setting, Side};
use crate::chart::{Allegiance, Chart};
use crate::engine::{self, CommanderId, OrderForm, ReadBack, Section, Sheet, Staff, Whim};

use crate::orders::{ForceOrder, Language, Objection};

type Desk<'a> = engine::Desk<'a, ChosenMen>;

fn side(desk: &Desk) -> Side {
    desk.setting.side_of(desk.commander)
}

impl Staff for ChosenMen {
    type Dispatch = dispatch::Dispatch;

    fn learn<'n>(
        knowledge: &mut Knowledge,
        _setting: &Setting,
        commander: CommanderId,
        turn: u32,
        notices: impl Iterator<Item = &'n Notice>,
    ) {
        knowledge.learn(commander, turn, notices);
    }

    fn has_forces(desk: &Desk) -> bool {
        desk.knowledge.at_hand(desk.turn + 1).next().is_some()
    }

    fn language<'a>(desk: &Desk<'a>) -> impl Language<Action = Action, Condition = Condition> + 'a {
        let own = desk.knowledge.own.iter().map(|detachment| &**detachment);
        Vocabulary::new(desk.setting, side(desk), own.collect(), desk.turn + 1)
    }

    fn check(desk: &Desk, force: &str, order: &Order) -> Result<(), Objection> {
        let unknown = || {
            Objection::new(
                format!("you have no detachment called {force}"),
                "check its name",
            )
        };
        let detachment = desk.knowledge.detachment(force).ok_or_else(unknown)?;
        Command {
            setting: desk.setting,
            detachment,
            day: desk.turn + 1,
            is_taken: &|name| desk.knowledge.has_one_called(name),
        }
        .check(order)
    }

    fn read_back(desk: &Desk, orders: &[ForceOrder<Order>]) -> ReadBack {
        read_back::read_back(desk, orders)
    }

    fn dispatch(desk: &Desk) -> Self::Dispatch {
        dispatch::Dispatch::new(desk)
    }

    fn order_form(desk: &Desk) -> OrderForm {
        let entries = &desk.setting.camp(side(desk)).entries;
        let entry = entries.iter().next().map_or("ENTRY", |(name, _)| name);
        let wagons = match side(desk) {
            Side::Looter => "loot PLACE; loot nearest; deliver; take the wagons",
            Side::Defender => "take the wagons; leave the wagons",
        };
        OrderForm {
            headings: desk.knowledge.at_hand(desk.turn + 1).map(|detachment| detachment.name.clone()).collect(),
            help: vec![
                format!("You can order: enter at {entry} on turn 3; march to PLACE via PLACE; fall back to PLACE; hold PLACE until turn 8; patrol PLACE and PLACE; march to the guns; follow or join another detachment; detach UNIT as NAME; {wagons}. A place is a name or a square."),
                "A detachment fights what it meets, unless you add one of: attack on sight; avoid battle; shadow.".to_owned(),
                "Start a sentence with \"if\" for a change of plan: if enemy seen; enemy within 3; enemy stronger; enemy weaker; gunfire; carrying 3 loot; PLACE is held; turn 6.".to_owned(),
            ],
        }
    }

    fn chart(setting: &Setting, dispatch: &Self::Dispatch) -> Chart {
        chart::chart(setting, dispatch)
    }

    fn sheet(desk: &Desk, briefing: &Briefing) -> Sheet {
        let mut layout = Layout::new(desk.setting, briefing.day, briefing.began, briefing.at);
        let mut section = |heading, arrivals: &[Arrival], allegiance| {
            Section::new(heading).items(
                arrivals
                    .iter()
                    .map(|arrival| layout.place(arrival, &arrival.detachment.name, allegiance)),
            )
        };
        let mut sections = vec![
            section("Your forces", &briefing.own, Allegiance::Own),
            section("Beside you", &briefing.friends, Allegiance::Friendly),
            Section::new("The enemy in view").items(
                briefing
                    .enemies
                    .iter()
                    .map(|&(at, look)| layout.place_enemy(at, look)),
            ),
        ];
        sections.retain(|section| !section.items.is_empty());
        layout.sheet(sections)
    }

    fn propose(desk: &Desk, whim: &mut Whim) -> String {
        bot::propose(desk, whim)
    }
}
