//! Graphs of simulated campaigns, in the style of the maps.

use anyhow::Result;
use itertools::Itertools;

use super::draw::geometry::{ORIGIN, Point, Rect, point};
use super::draw::ink::{BLACK, BLUE, EARTH, FOREST, Ink, PAPER, RED, RULE, SEPIA, SHORE, SKY};
use super::draw::lettering::{Align, bold, roman};
use super::draw::pen::{Path, Style, fill, line, moved};
use super::draw::raster;
use super::legend::{self, HEADING, Key, MARGIN};
use super::stage::PAGE;

const MOST_PANELS: usize = 16;
const MOST_BARS: usize = 24;
const MOST_POINTS: usize = 600;
/// Each line has its own dashes as well as its own colour.
const PENS: [(Ink, Option<(f64, f64)>); 6] = [
    (BLUE, None),
    (RED, Some((12.0, 5.0))),
    (FOREST, Some((0.0, 7.0))),
    (BLACK, Some((5.0, 4.0))),
    (EARTH, Some((22.0, 5.0))),
    (SHORE, Some((5.0, 10.0))),
];

/// Panels in one picture. Those of lines go two abreast.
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
    pub fn svg(&self) -> String {
        self.drawn().1
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let (size, svg) = self.drawn();
        let (mut paper, scale) = raster::paper(size)?;
        raster::paint(&svg, scale, &mut paper)?;
        raster::png(&paper)
    }

    fn drawn(&self) -> (Point, String) {
        let measure = PAGE - 2.0 * MARGIN;
        let mut drawing = legend::heading(&self.title, &self.subtitle, measure);
        let (mut top, mut bottom, mut left) = (HEADING, HEADING, 0.0);
        let in_pairs = self
            .panels
            .iter()
            .filter(|panel| matches!(panel, Panel::Lines { .. }))
            .count()
            > 1;
        for panel in self.panels.iter().take(MOST_PANELS) {
            let width = if in_pairs && matches!(panel, Panel::Lines { .. }) {
                PAGE / 2.0
            } else {
                PAGE
            };
            if left + width > PAGE {
                (top, left) = (bottom, 0.0);
            }
            let (body, depth) = panel.drawn(width);
            drawing += &moved(&body, point(left, top));
            (bottom, left) = (bottom.max(top + depth + 14.0), left + width);
        }
        let size = point(PAGE, bottom.ceil());
        let paper = Path::new().rect(Rect::new(ORIGIN, size)).draw(fill(PAPER));
        (
            size,
            format!("{}{paper}{drawing}</svg>", raster::svg_tag(size)),
        )
    }
}

impl Panel {
    /// Drawn from the origin; also gives its depth.
    fn drawn(&self, width: f64) -> (String, f64) {
        let (heading, (body, depth)) = match self {
            Self::Bars { heading, bars } => {
                (heading, bar_panel(&bars[..bars.len().min(MOST_BARS)], 58.0))
            }
            Self::Lines {
                heading,
                along,
                lines,
            } => (
                heading,
                line_panel(along, &lines[..lines.len().min(PENS.len())], 66.0, width),
            ),
        };
        let rule = Path::new()
            .through(&[point(MARGIN, 4.0), point(width - MARGIN, 4.0)])
            .draw(line(BLACK, 1.4));
        let heading = bold(23.0, BLACK)
            .line(heading, width - 2.0 * MARGIN)
            .draw(point(MARGIN, 32.0), Align::Left);
        (rule + &heading + &body, depth)
    }
}

/// Round numbers, a few apart, that span `low` to `high`.
fn ticks(low: f64, high: f64) -> Vec<f64> {
    let decades = std::iter::successors(Some(0.01), |decade| Some(decade * 10.0)).take(20);
    let mut steps = decades.flat_map(|decade| [decade, decade * 2.0, decade * 5.0]);
    let high = if high > low { high } else { low + 1.0 };
    let Some(step) = steps.find(|step| (high - low) / step <= 6.0) else {
        return vec![low, high];
    };
    ((low / step).floor() as i64..=(high / step - 1e-9).ceil() as i64)
        .map(|n| n as f64 * step)
        .collect()
}

fn figure(value: f64, unit: &str, at: Point, align: Align) -> String {
    let figure = (value * 100.0).round() / 100.0;
    roman(18.0, SEPIA)
        .line(&format!("{figure}{unit}"), 110.0)
        .draw(at, align)
}

fn whisker(from: Point, to: Point) -> String {
    let cap = point(0.0, 7.0);
    Path::new()
        .through(&[from, to])
        .through(&[from - cap, from + cap])
        .through(&[to - cap, to + cap])
        .draw(line(BLACK, 2.0))
}

/// Draws from `top`; also gives where it ends.
fn bar_panel(bars: &[Bar], top: f64) -> (String, f64) {
    const ROW: f64 = 44.0;
    let percent = |share: f64| {
        if share > 0.0 {
            share.min(1.0) * 100.0
        } else {
            0.0
        }
    };
    let labels = bars
        .iter()
        .map(|bar| roman(21.0, BLACK).line(&bar.label, 340.0))
        .collect_vec();
    let left = MARGIN + labels.iter().map(|label| label.width).fold(0.0, f64::max) + 16.0;
    let plot = Rect {
        left,
        top,
        right: PAGE - MARGIN - 96.0,
        bottom: top + ROW * bars.len() as f64,
    };
    let ticks = ticks(
        0.0,
        bars.iter()
            .map(|bar| percent(bar.high.max(bar.share)))
            .fold(1.0, f64::max),
    );
    let x = |value: f64| plot.left + plot.size().x * value / ticks.last().unwrap_or(&1.0);

    let mut drawing = String::new();
    for &tick in &ticks {
        drawing += &Path::new()
            .through(&[point(x(tick), top), point(x(tick), plot.bottom)])
            .draw(line(RULE, 1.0));
        drawing += &figure(tick, "%", point(x(tick), plot.bottom + 16.0), Align::Centre);
    }
    for (row, (bar, label)) in bars.iter().zip(labels).enumerate() {
        let y = top + ROW * (row as f64 + 0.5);
        let body = Rect {
            left,
            top: y - 14.0,
            right: x(percent(bar.share)),
            bottom: y + 14.0,
        };
        drawing += &label.draw(point(left - 14.0, y), Align::Right);
        drawing += &Path::new().rect(body).draw(fill(SKY).edged(BLUE, 1.4));
        drawing += &whisker(
            point(x(percent(bar.low)), y),
            point(x(percent(bar.high)), y),
        );
        let share = bold(21.0, BLUE).line(&format!("{:.1}%", percent(bar.share)), 110.0);
        drawing += &share.draw(point(PAGE - MARGIN, y), Align::Right);
    }
    let key = Key::new(
        "Confidence interval",
        whisker(point(-14.0, 0.0), point(14.0, 0.0)),
    );
    let (legend, bottom) = legend::legend(&[key], plot.bottom + 32.0, PAGE);
    (drawing + &legend, bottom)
}

/// Draws from `top`; also gives where it ends.
fn line_panel(along: &str, lines: &[Line], top: f64, width: f64) -> (String, f64) {
    let plot = Rect {
        left: MARGIN + 70.0,
        top,
        right: width - MARGIN - 14.0,
        bottom: top + 110.0 + width * 0.14,
    };
    let values = lines
        .iter()
        .flat_map(|line| &line.values)
        .filter(|value| value.is_finite());
    let (low, high) = values.fold((0.0, 0.0), |(low, high), value| {
        (value.min(low), value.max(high))
    });
    let levels = ticks(low, high);
    let (low, high) = (
        levels.first().unwrap_or(&0.0),
        levels.last().unwrap_or(&1.0),
    );
    let turns = lines
        .iter()
        .map(|line| line.values.len())
        .fold(2, usize::max);
    let at = |turn: f64, value: f64| {
        point(
            plot.left + plot.size().x * (turn - 1.0) / (turns - 1) as f64,
            plot.bottom - plot.size().y * (value - low) / (high - low),
        )
    };

    let mut drawing = String::new();
    for &level in &levels {
        let rule = if level == 0.0 {
            line(BLACK, 1.4)
        } else {
            line(RULE, 1.0)
        };
        drawing += &Path::new()
            .through(&[at(1.0, level), at(turns as f64, level)])
            .draw(rule);
        drawing += &figure(level, "", at(1.0, level) - point(10.0, 0.0), Align::Right);
    }
    let whole = ticks(0.0, turns as f64)
        .into_iter()
        .filter(|turn| turn.fract() == 0.0 && *turn <= turns as f64);
    for turn in whole.map(|turn| turn.max(1.0)).dedup() {
        drawing += &figure(turn, "", at(turn, *low) + point(0.0, 18.0), Align::Centre);
    }
    // A lone line needs no legend.
    let along = match lines {
        [only] if !only.label.is_empty() => format!("{}, by {}", only.label, along.to_lowercase()),
        _ => along.to_owned(),
    };
    drawing += &roman(19.0, SEPIA)
        .line(&along, 400.0)
        .draw(point(plot.centre().x, plot.bottom + 42.0), Align::Centre);

    let mut keys = Vec::new();
    for (series, (ink, dashes)) in lines.iter().zip(PENS) {
        let pen: Style = dashes.map_or(line(ink, 3.4), |(on, off)| line(ink, 3.4).dashed(on, off));
        let values = series
            .values
            .iter()
            .enumerate()
            .step_by(turns.div_ceil(MOST_POINTS));
        let course = values
            .filter(|(_, value)| value.is_finite())
            .map(|(n, &value)| at(n as f64 + 1.0, value))
            .collect_vec();
        drawing += &match course[..] {
            [only] => Path::new().circle(only, 5.0).draw(fill(ink)),
            _ => Path::new().through(&course).draw(pen),
        };
        keys.extend((lines.len() > 1).then(|| Key::new(&series.label, Key::stroke().draw(pen))));
    }
    let (legend, bottom) = legend::legend(&keys, plot.bottom + 56.0, width);
    (drawing + &legend, bottom)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_runs_in_round_steps_past_both_ends() {
        assert_eq!(ticks(0.0, 43.0), [0.0, 10.0, 20.0, 30.0, 40.0, 50.0]);
        assert_eq!(ticks(-3.0, 7.0), [-4.0, -2.0, 0.0, 2.0, 4.0, 6.0, 8.0]);
    }
}
