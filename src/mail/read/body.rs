//! Parts what a writer has just typed from what he quotes and signs with.

use super::cues;
use super::line::{Line, MOST_LINES};

/// Stands in the new text wherever something was cut out, so that an order
/// above a quote does not run on into the words below it.
const CUT: &str = ">";

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Body {
    /// The writer's new lines: all that may be obeyed.
    pub fresh: Vec<String>,
    pub quoted: Vec<String>,
    pub signature: Vec<String>,
    /// It had too many lines to be read, and the others are empty.
    pub overlong: bool,
}

impl Body {
    pub fn text(&self) -> String {
        let filler = |line: &&String| line.is_empty() || *line == CUT;
        let mut lines: Vec<&String> = self.fresh.iter().skip_while(filler).collect();
        while lines.last().is_some_and(filler) {
            lines.pop();
        }
        lines
            .into_iter()
            .flat_map(|line| [line.as_str(), "\n"])
            .collect()
    }

    /// Takes the new text from line `start` on to be a quote after all.
    pub fn quote_from(&mut self, start: usize) {
        let rest = self.fresh.split_off(start.min(self.fresh.len()));
        self.quoted.extend(
            rest.into_iter()
                .filter(|line| !line.is_empty() && line != CUT),
        );
    }

    /// Takes out the new lines that are `copied`, and returns them.
    pub fn cut_out(&mut self, copied: impl Fn(&str) -> bool) -> Vec<String> {
        let lines = self.fresh.iter_mut().filter(|line| copied(line));
        lines
            .map(|line| std::mem::replace(line, CUT.to_owned()))
            .collect()
    }

    /// Sorts the lines of each part of a message. A signature ends with its
    /// part, but a quote that has no marks runs to the end of the last.
    pub(super) fn sort(parts: Vec<Vec<Line>>) -> Self {
        let overlong = parts.iter().map(Vec::len).sum::<usize>() >= MOST_LINES;
        let mut body = Body {
            overlong,
            ..Body::default()
        };
        if overlong {
            return body;
        }
        let mut quoting = false;
        for mut lines in parts {
            let end = if quoting {
                Some(0)
            } else {
                unmarked_quote(&mut lines).or_else(|| marked_header(&lines))
            };
            quoting = end.is_some();
            for line in lines.iter_mut().skip(end.unwrap_or(usize::MAX)) {
                line.depth += 1;
            }
            body.add(&lines);
        }
        body
    }

    fn add(&mut self, lines: &[Line]) {
        let mut signing = false;
        // A heading of the quoted order form, with nothing under it yet.
        let mut prompt = None;
        for (number, line) in lines.iter().enumerate() {
            let text = line.text.as_str();
            if line.is_blank() {
                if line.depth == 0 && !signing {
                    self.fresh.push(String::new());
                }
            } else if line.depth > 0 {
                signing = false;
                self.cut();
                self.quoted.push(text.to_owned());
                prompt = Some(text).filter(|text| line.depth == 1 && cues::is_prompt(text));
            } else if let Some(typed) = cues::sent_from(text).and_then(|start| text.get(..start)) {
                if !typed.is_empty() {
                    let side = if signing {
                        &mut self.signature
                    } else {
                        &mut self.fresh
                    };
                    side.push(typed.trim_end().to_owned());
                }
                self.cut();
            } else if signing || cues::starts_signature(lines.get(number..).unwrap_or_default()) {
                signing = true;
                self.cut();
                self.signature
                    .extend((!is_rule(text)).then(|| text.to_owned()));
            } else if is_rule(text) {
                self.cut();
            } else {
                let answered = prompt.take().filter(|_| !text.contains(':'));
                self.fresh.extend(answered.map(str::to_owned));
                self.fresh.push(text.to_owned());
            }
        }
    }

    fn cut(&mut self) {
        if self.fresh.last().is_none_or(|last| last != CUT) {
            self.fresh.push(CUT.to_owned());
        }
    }
}

fn is_rule(text: &str) -> bool {
    text.len() > 1 && text.chars().all(|c| "-_=*~ ".contains(c))
}

/// Some webmail marks only the header of the old message, and leaves its text bare below it.
fn marked_header(lines: &[Line]) -> Option<usize> {
    const LONGEST_HEADER: usize = 10;
    let is_marked = |line: &Line| line.depth > 0 && !line.is_blank();
    let (first, last) = (
        lines.iter().position(is_marked)?,
        lines.iter().rposition(is_marked)?,
    );
    let marked = lines
        .get(first..=last)
        .filter(|marked| marked.len() <= LONGEST_HEADER)?;
    let bare: Vec<Line> = marked.iter().map(|line| Line::new(0, &line.text)).collect();
    let is_whole_header = |start: usize| {
        cues::heading(&bare[start..]).is_some()
            && bare[start..].iter().all(|line| line.text.contains(':'))
    };
    (0..bare.len()).any(is_whole_header).then_some(first)
}

/// Finds where an older message starts with no mark on its lines. On the way,
/// it counts each attribution as part of the marked quote below it.
fn unmarked_quote(lines: &mut Vec<Line>) -> Option<usize> {
    for number in 0..lines.len() {
        let (above, below) = lines.split_at_checked(number + 1)?;
        let line = above.last()?;
        if line.depth > 0 || line.is_blank() {
            continue;
        }
        let above_quote = below
            .iter()
            .find(|l| !l.is_blank())
            .is_some_and(|l| l.depth > 0);
        let (start, marked) = if let Some(column) = cues::title(&line.text) {
            let (typed, title) = line.text.split_at_checked(column)?;
            if !typed.is_empty() {
                let halves = [Line::new(0, typed), Line::new(0, title)];
                lines.splice(number..=number, halves);
                return Some(number + 1);
            }
            // An attribution below the title says for itself what kind of quote follows.
            let attributed = below
                .get(..1)
                .and_then(|next| cues::attribution(next, false));
            (number, above_quote || attributed.is_some())
        } else if let Some(length) = cues::attribution(above, above_quote) {
            (number + 1 - length, above_quote)
        } else if cues::heading(lines.get(number..)?).is_some() {
            (number, false)
        } else if cues::announces_forward(&line.text) && above_quote {
            (number, true)
        } else {
            continue;
        };
        if !marked {
            return Some(start);
        }
        lines
            .get_mut(start..=number)?
            .iter_mut()
            .for_each(|line| line.depth = 1);
    }
    None
}
