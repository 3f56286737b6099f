//! Graphs of simulated campaigns, in the style of the maps.

/// Panels, one under another, in one picture.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub title: String,
    pub subtitle: String,
    pub panels: Vec<Panel>,
}

#[derive(Clone, Debug)]
pub enum Panel {
    /// Shares of a whole, each with its confidence interval.
    Bars { heading: String, bars: Vec<Bar> },
    /// Figures over time; `along` names the unit of time, such as "Month".
    Lines {
        heading: String,
        along: String,
        lines: Vec<Line>,
    },
}

/// `share`, `low` and `high` run from 0 to 1.
#[derive(Clone, Debug, Default)]
pub struct Bar {
    pub label: String,
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub label: String,
    /// One for each turn, from turn 1.
    pub values: Vec<f64>,
}

impl Graph {
    pub fn png(&self) -> anyhow::Result<Vec<u8>> {
        super::Chart::default().png(None)
    }
}
