//! The half that knows only what one commander has been told.

mod bot;
mod read_back;
mod rebel_bot;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::army::{Army, DEPOT};
use super::briefing::Briefing;
use super::country::Country;
use super::india::StandingOrders;
use super::language::{Vocabulary, check_districts_named, check_troops, check_way};
use super::notice::{Gathering, News, Notice, Rolled};
use super::order::{Action, Condition, Plan};
use super::picture::{self, Eye};
use super::view::{Papers, View};
use super::{BRITISH, Jarania, Setting};
use crate::chart::Chart;
use crate::engine::{CommanderId, OrderForm, ReadBack, Sheet, Staff, Whim};
use crate::orders::{ForceOrder, Language, Objection};

type Desk<'a> = crate::engine::Desk<'a, Jarania>;

/// Each month's returns replace the last, so it never grows with the campaign.
#[derive(Default, Serialize, Deserialize)]
pub struct Knowledge {
    country: Country,
    /// The columns that he knows of, which for the native player are the enemy's.
    army: Army,
    /// How many commanders' returns he has seen.
    returns: usize,
    standing: StandingOrders,
    gatherings: Vec<Gathering>,
    news: Vec<News>,
    rolls: Vec<Rolled>,
}

#[derive(Serialize)]
pub struct Dispatch {
    #[serde(flatten)]
    view: View,
    rolls: Vec<Rolled>,
    /// The same in one line.
    dice: String,
}

fn is_native(desk: &Desk) -> bool {
    Some(desk.commander) == desk.setting.native
}

fn knows_whole_army(desk: &Desk) -> bool {
    desk.knowledge.returns == desk.roster.on_side(BRITISH).count()
}

impl Staff for Jarania {
    type Dispatch = Dispatch;

    fn learn<'n>(
        knowledge: &mut Knowledge,
        _: &Setting,
        _: CommanderId,
        _: u32,
        notices: impl Iterator<Item = &'n Notice>,
    ) {
        *knowledge = Knowledge::default();
        let (mut news, mut rolls) = (Vec::new(), Vec::new());
        for notice in notices {
            match notice {
                Notice::Country(country) => knowledge.country = country.clone(),
                Notice::Depot { points, standing } => {
                    (knowledge.army.points, knowledge.standing) = (*points, standing.clone());
                }
                Notice::Muster { columns, forming } => {
                    knowledge.returns += 1;
                    columns
                        .iter()
                        .for_each(|own| knowledge.army.add(own.clone()));
                    knowledge.army.forming.extend_from_slice(forming);
                }
                Notice::Watched(columns) => {
                    columns
                        .iter()
                        .for_each(|seen| knowledge.army.add(seen.clone()));
                }
                Notice::Gathered(gatherings) => knowledge.gatherings = gatherings.clone(),
                Notice::News(item) => news.push(item),
                Notice::Rolled(roll) => rolls.push(roll),
            }
        }
        // What two commanders of a side both saw reaches each of them twice.
        knowledge.news = news.into_iter().unique().cloned().collect();
        knowledge.rolls = rolls.into_iter().unique().cloned().collect();
    }

    /// With no army left, the chief still has the points with which to raise another.
    fn has_forces(desk: &Desk) -> bool {
        let army = &desk.knowledge.army;
        if is_native(desk) {
            return !desk.knowledge.gatherings.is_empty();
        }
        army.under(desk.commander).next().is_some()
            || desk.commander == desk.setting.chief
                && knows_whole_army(desk)
                && army.columns().next().is_none()
    }

    fn language<'a>(desk: &Desk<'a>) -> impl Language<Action = Action, Condition = Condition> + 'a {
        if is_native(desk) {
            Vocabulary::native(desk.setting, &desk.knowledge.gatherings)
        } else {
            Vocabulary::british(desk.setting, &desk.knowledge.army, desk.commander)
        }
    }

    fn check(desk: &Desk, force: &str, order: &Plan) -> Result<(), Objection> {
        let Knowledge {
            army, gatherings, ..
        } = desk.knowledge;
        if let Some(own) = gatherings.iter().find(|own| own.name == force) {
            return check_way(desk.setting, own.at, order);
        }
        let Some(column) = army.column(force) else {
            return check_districts_named(order);
        };
        check_way(desk.setting, column.at, order)?;
        check_troops(army, column, order)
    }

    fn read_back(desk: &Desk, orders: &[ForceOrder<Plan>]) -> ReadBack {
        if is_native(desk) {
            read_back::for_rebels(desk, orders)
        } else {
            read_back::for_columns(desk, orders)
        }
    }

    fn dispatch(desk: &Desk) -> Dispatch {
        let knowledge = desk.knowledge;
        let papers = Papers {
            setting: desk.setting,
            roster: desk.roster,
            reader: Some(desk.commander),
            month: desk.turn,
            country: &knowledge.country,
            army: &knowledge.army,
            gatherings: &knowledge.gatherings,
            standing: &knowledge.standing,
            news: &knowledge.news,
        };
        Dispatch {
            view: papers.view(),
            dice: (knowledge.rolls.iter())
                .map(|roll| format!("{} {}", roll.name, roll.result))
                .join("; "),
            rolls: knowledge.rolls.clone(),
        }
    }

    fn order_form(desk: &Desk) -> OrderForm {
        let (headings, help): (_, &[&str]) = if is_native(desk) {
            let forces = desk.knowledge.gatherings.iter();
            let help = &[
                "A force can: march to DISTRICT [via DISTRICT]; hold; raid.",
                "It moves only when the die allows. With no order it raids, which is to make for the nearest column or town.",
            ];
            (forces.map(|own| own.name.clone()).collect(), help)
        } else {
            let columns = desk.knowledge.army.under(desk.commander);
            let names = columns.map(|column| column.name.clone());
            let help = &[
                "A column can: march to DISTRICT [via DISTRICT]; hold; patrol DISTRICT and DISTRICT; join COLUMN; detach UNIT [as NAME] [to DISTRICT]; disband UNIT.",
                "A column or the depot can: reinforce [UNIT]; raise ARM of NATION as NAME; bank points.",
                "An \"if\" can test: DISTRICT is quiet; DISTRICT is in revolt; the index of DISTRICT is over N; repulsed; COLUMN has arrived.",
            ];
            (names.chain([DEPOT.to_owned()]).collect(), help)
        };
        let help = help.iter().map(|&line| line.to_owned()).collect();
        OrderForm { headings, help }
    }

    fn chart(setting: &Setting, dispatch: &Dispatch) -> Chart {
        let eye = if dispatch.view.native {
            Eye::Native
        } else {
            Eye::British
        };
        picture::country(setting, &dispatch.view, eye)
    }

    fn sheet(desk: &Desk, briefing: &Briefing) -> Sheet {
        briefing.sheet(desk.setting)
    }

    fn propose(desk: &Desk, whim: &mut Whim) -> String {
        let orders = if is_native(desk) {
            rebel_bot::lead_rebels(desk, whim)
        } else {
            bot::lead_columns(desk, whim)
        };
        if orders.is_empty() {
            "No change.".to_owned()
        } else {
            orders.join("\n")
        }
    }
}
