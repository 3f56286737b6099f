//! `replay`: every turn's papers, gathered from the snapshots.

use anyhow::Result;

use super::Campaign;
use crate::engine::CommanderId;
use crate::prose;
use crate::report::{Format, replay};

impl Campaign {
    /// The campaign so far as one page: the truth and every commander's view, or one commander's alone.
    pub fn replay(&self, only: Option<CommanderId>) -> Result<String> {
        let (press, head) = (self.press()?, self.head());
        let readers: Vec<Option<CommanderId>> = match only {
            Some(commander) => vec![Some(commander)],
            None => std::iter::once(None)
                .chain(head.roster.ids().map(Some))
                .collect(),
        };
        let name = |reader: Option<CommanderId>| {
            reader.map_or("The truth".to_owned(), |id| {
                prose::capitalised(&head.roster[id].name)
            })
        };
        let mut views: Vec<_> = readers
            .iter()
            .map(|&reader| replay::View {
                name: name(reader),
                turns: Vec::new(),
            })
            .collect();
        for turn in 0..=head.turn {
            let game = self.vault.game_after(turn)?;
            for (view, reader) in views.iter_mut().zip(&readers) {
                let paper =
                    reader.map_or_else(|| game.report(), |commander| game.dispatch(commander));
                let printed = if reader.is_some() {
                    press.dispatch(&*paper, &[Format::Txt])
                } else {
                    press.report(&*paper, &[Format::Txt])
                };
                view.turns.push(replay::Turn {
                    label: head.turn_name(turn),
                    chart: paper.chart(),
                    text: printed?.txt.unwrap_or_default(),
                });
            }
        }
        replay::page(&head.title, &views, press.backdrop.as_ref())
    }
}
