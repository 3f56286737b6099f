//! When orders are due, and when to remind those who owe them.

use std::collections::BTreeMap;

use jiff::civil::{Date, DateTime, Time, Weekday};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use super::SettingsFile;
use crate::input::{At, Problem, Problems, fold};

/// A turn that opens just before its weekly deadline runs to the one after.
const LEAST_NOTICE: SignedDuration = SignedDuration::from_hours(12);
const LONGEST: SignedDuration = SignedDuration::from_hours(366 * 24);

const DAYS: [(&str, Weekday); 7] = [
    ("mondays", Weekday::Monday),
    ("tuesdays", Weekday::Tuesday),
    ("wednesdays", Weekday::Wednesday),
    ("thursdays", Weekday::Thursday),
    ("fridays", Weekday::Friday),
    ("saturdays", Weekday::Saturday),
    ("sundays", Weekday::Sunday),
];

#[derive(Clone, Debug)]
enum Rule {
    /// So long after the dispatches went out.
    After(SignedDuration),
    /// On these days; on every day if there are none.
    Weekly(Vec<Weekday>, Time),
}

#[derive(Clone, Debug)]
pub struct Schedule {
    rule: Option<Rule>,
    dates: BTreeMap<u32, DateTime>,
    zone: Option<TimeZone>,
    reminders: Vec<SignedDuration>,
}

impl Schedule {
    pub(super) fn read(file: &SettingsFile, problems: &mut Problems) -> Schedule {
        let rule = file
            .deadline
            .as_ref()
            .and_then(|text| problems.note(rule(text)));
        let dates = file.deadline_for_turn.iter();
        let dates = dates
            .filter_map(|(turn, text)| problems.note(dated(turn, text)))
            .collect();
        let zone = file.time_zone.as_ref().and_then(|name| {
            problems.note(TimeZone::get(name).map_err(|_| {
                name.problem(format!("`{name}` is not a time zone"))
                    .mend("write its region and city, such as Europe/London or America/New_York")
            }))
        });
        let reminders = file
            .remind
            .iter()
            .filter_map(|text| problems.note(length(text)))
            .collect();
        Schedule {
            rule,
            dates,
            zone,
            reminders,
        }
    }

    /// A date and time, in the referee's zone unless it gives its own offset.
    pub fn moment(&self, text: &str) -> Result<Timestamp, Problem> {
        let local = || self.zone().to_timestamp(date_and_time(text)?).ok();
        text.parse().ok().or_else(local).ok_or_else(|| {
            Problem::new(format!("`{text}` is not a date and time"))
                .mend("write it as `2027-02-01 20:00`")
        })
    }

    fn zone(&self) -> TimeZone {
        self.zone.clone().unwrap_or_else(TimeZone::system)
    }

    /// When orders for `turn` are due, if the dispatches that ask for them went out at `opened`.
    pub fn deadline(&self, turn: u32, opened: Option<Timestamp>) -> Option<Timestamp> {
        if let Some(&date) = self.dates.get(&turn) {
            return self.zone().to_timestamp(date).ok();
        }
        match self.rule.as_ref()? {
            Rule::After(wait) => opened?.checked_add(*wait).ok(),
            Rule::Weekly(days, time) => {
                let (zone, earliest) = (self.zone(), opened?.checked_add(LEAST_NOTICE).ok()?);
                std::iter::successors(Some(zone.to_datetime(earliest).date()), |d| {
                    d.tomorrow().ok()
                })
                .filter(|date| days.is_empty() || days.contains(&date.weekday()))
                .filter_map(|date| zone.to_timestamp(date.to_datetime(*time)).ok())
                .find(|&due| due >= earliest)
            }
        }
    }

    /// The time of the latest reminder that has fallen due since the turn opened.
    pub fn reminder(&self, opened: Timestamp, due: Timestamp, now: Timestamp) -> Option<Timestamp> {
        let times = self
            .reminders
            .iter()
            .filter_map(|&ahead| due.checked_sub(ahead).ok());
        times
            .filter(|&time| opened < time && time <= now && now < due)
            .max()
    }

    /// A moment as players are told it: "Sunday 10 January, 20:00 GMT".
    pub fn show(&self, moment: Timestamp) -> String {
        moment
            .to_zoned_datetime(self.zone())
            .strftime("%A %-d %B, %H:%M %Z")
            .to_string()
    }
}

/// A length of time such as `3 days` or `90min`.
pub(super) fn length(text: &At<String>) -> Result<SignedDuration, Problem> {
    let span = fold(text).parse::<jiff::Span>().ok();
    let length = span.and_then(|span| {
        span.to_duration(jiff::SpanRelativeTo::days_are_24_hours())
            .ok()
    });
    length
        .filter(|length| length.is_positive() && *length <= LONGEST)
        .ok_or_else(|| {
            text.problem(format!("`{text}` is not a length of time"))
                .mend("write it as `30 seconds`, `12 hours` or `3 days`, and no more than a year")
        })
}

fn rule(text: &At<String>) -> Result<Rule, Problem> {
    let folded = fold(text).replace(" am", "am").replace(" pm", "pm");
    let mut words: Vec<&str> = folded.split([' ', ',']).collect();
    words.retain(|word| !["", "every", "each", "on", "at", "and", "day", "daily"].contains(word));
    let day = |word: &&str| {
        DAYS.iter()
            .find(|(name, _)| word.len() >= 3 && name.starts_with(word))
    };
    let weekly = words.split_last().and_then(|(last, days)| {
        let days = days
            .iter()
            .map(|word| Some(day(word)?.1))
            .collect::<Option<_>>()?;
        Some(Rule::Weekly(days, clock(last)?))
    });
    weekly.or_else(|| length(text).ok().map(Rule::After)).ok_or_else(|| {
        text.problem(format!("`{text}` is not a deadline")).mend(
            "write it as `Sunday 20:00`, `daily 8pm` or `3 days`; a date goes in `deadline_for_turn:`",
        )
    })
}

/// `20:00`, `8pm` or `8.30pm`.
fn clock(word: &str) -> Option<Time> {
    let half = word
        .strip_suffix("am")
        .zip(Some(0))
        .or(word.strip_suffix("pm").zip(Some(12)));
    let digits = half.map_or(word, |(digits, _)| digits);
    let (hour, minute) = digits
        .split_once([':', '.'])
        .or(half.map(|_| (digits, "0")))?;
    let hour: i8 = hour.parse().ok()?;
    let hour = match half {
        Some((_, noon)) => (1..=12).contains(&hour).then_some(hour % 12 + noon)?,
        None => hour,
    };
    Time::new(hour, minute.parse().ok()?, 0, 0).ok()
}

fn date_and_time(text: &str) -> Option<DateTime> {
    let (date, time) = text.split_once([' ', 'T'])?;
    let time = clock(&fold(time).replace(' ', ""))?;
    Some(date.parse::<Date>().ok()?.to_datetime(time))
}

fn dated(turn: &At<String>, text: &At<String>) -> Result<(u32, DateTime), Problem> {
    turn.parse().ok().zip(date_and_time(text)).ok_or_else(|| {
        turn.problem(format!(
            "`{turn}: {text}` is not a turn with its date and time"
        ))
        .mend("write it as `4: 2027-02-01 20:00`")
    })
}
