//! A commander's staff, which works from what he has been told and nothing else.

mod bot;
mod dispatch;
mod forecast;
mod read_back;

use super::Guerrilla;
use super::knowledge::Knowledge;
use super::notice::Notice;
use super::order::{Action, Condition, Order};
use super::setting::Setting;
use super::sheet::Briefing;
use super::troops::{Force, Kind, Side};
use super::vocabulary::Vocabulary;
use crate::chart::Chart;
use crate::engine::{CommanderId, OrderForm, ReadBack, Sheet, Staff, Whim};
use crate::orders::{ForceOrder, Language, Objection};

type Desk<'a> = crate::engine::Desk<'a, Guerrilla>;

impl<'a> Desk<'a> {
    fn side(&self) -> Side {
        Side::of(&self.roster[self.commander].side)
    }

    fn own_forces(&self) -> impl Iterator<Item = &'a Force> + use<'a> {
        let commander = self.commander;
        self.knowledge
            .in_the_field()
            .filter(move |force| force.commander == commander)
    }

    fn own_force(&self, name: &str) -> Option<&'a Force> {
        self.knowledge.force(self.commander, name)
    }

    /// Where knowledge is not pooled, his side may have depots that he has never heard of.
    fn has_unseen_friends(&self) -> bool {
        let mut side = self.roster.on_side(self.side().key());
        let is_own = |force: &Force| force.commander == self.commander;
        side.any(|other| other != self.commander) && self.knowledge.forces.iter().all(is_own)
    }

    /// Militia take no orders, and a garrison needs none unless it has a depot to send from.
    fn forces_to_order(&self) -> impl Iterator<Item = &'a Force> + use<'a> {
        self.own_forces()
            .filter(|force| !force.kind.is_post() || force.depot.is_some())
    }
}

impl Staff for Guerrilla {
    type Dispatch = dispatch::Dispatch;

    fn learn<'n>(
        knowledge: &mut Knowledge,
        _: &Setting,
        _: CommanderId,
        turn: u32,
        notices: impl Iterator<Item = &'n Notice>,
    ) {
        knowledge.learn(turn, notices);
    }

    fn has_forces(desk: &Desk) -> bool {
        desk.forces_to_order().next().is_some()
    }

    fn language<'a>(desk: &Desk<'a>) -> impl Language<Action = Action, Condition = Condition> + 'a {
        Vocabulary::new(desk.setting, desk.own_forces())
    }

    fn check(desk: &Desk, force: &str, order: &Order) -> Result<(), Objection> {
        desk.own_force(force)
            .map_or(Ok(()), |force| read_back::check(desk, force, order))
    }

    fn read_back(desk: &Desk, orders: &[ForceOrder<Order>]) -> ReadBack {
        read_back::read_back(desk, orders)
    }

    fn dispatch(desk: &Desk) -> Self::Dispatch {
        dispatch::Dispatch::new(desk)
    }

    fn order_form(desk: &Desk) -> OrderForm {
        let has = |kinds: &[Kind]| {
            desk.forces_to_order()
                .any(|force| kinds.contains(&force.kind))
        };
        let help = [
            (
                has(&[Kind::Band]),
                "A band can: move to PLACE; observe; intercept messengers; intercept trains; attack TOWN \
                 (from next to it); ambush (from hills or woods); resupply at PLACE; rally.",
            ),
            (
                has(&[Kind::Corps]),
                "A corps can: march to PLACE via PLACE; attack PLACE; garrison PLACE; open a depot; \
                 resupply; rally; join CORPS; hold.",
            ),
            (
                has(&[Kind::Headquarters, Kind::Garrison]),
                "Headquarters or a garrison can: send 3 days' supply from PLACE to PLACE (or to a corps).",
            ),
            (
                true,
                "A place is a name or a cell, such as C4. Add conditions such as \"if supply under 2\", \
                 \"if casualties\" or \"unless enemy has cavalry\".",
            ),
        ];
        let mut forces: Vec<&Force> = desk.forces_to_order().collect();
        forces.sort_by_key(|force| (!force.kind.carries_supply(), force.kind));
        OrderForm {
            headings: forces.into_iter().map(|force| force.name.clone()).collect(),
            help: help
                .into_iter()
                .filter(|line| line.0)
                .map(|line| line.1.to_owned())
                .collect(),
        }
    }

    fn chart(setting: &Setting, dispatch: &Self::Dispatch) -> Chart {
        dispatch.chart(setting)
    }

    fn sheet(desk: &Desk, briefing: &Briefing) -> Sheet {
        briefing.sheet(desk.setting)
    }

    fn propose(desk: &Desk, whim: &mut Whim) -> String {
        bot::propose(desk, whim)
    }
}
