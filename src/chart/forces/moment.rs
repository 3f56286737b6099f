//! What a chart shows at a given time in its turn.

use crate::chart::model::{Chart, Counter, Route, Shown, Spot};

#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    /// After this move, and before the last; 0 is the turn's start.
    After(u32),
    End,
}

impl Moment {
    pub fn shows(self, shown: Shown) -> bool {
        match self {
            Self::After(now) => shown.from <= now && shown.until.is_none_or(|until| now <= until),
            Self::End => shown.until.is_none(),
        }
    }

    pub fn place(self, counter: &Counter) -> Option<&Spot> {
        let place = match self {
            Self::After(now) => counter.track.get(now as usize).unwrap_or(&counter.at),
            Self::End => &counter.at,
        };
        place.as_ref().filter(|_| self.shows(counter.shown))
    }

    /// The way that a counter has come so far.
    pub fn track(self, counter: &Counter) -> &[Option<Spot>] {
        let end = match self {
            _ if !self.shows(counter.shown) => 0,
            Self::After(now) => counter.track.len().min(now as usize + 1),
            Self::End => counter.track.len(),
        };
        counter.track.get(..end).unwrap_or_default()
    }

    /// Routes start from where forces end the turn.
    pub fn routes(self, chart: &Chart) -> &[Route] {
        if self == Self::End {
            &chart.routes
        } else {
            &[]
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marcher(shown: Shown) -> Counter {
        let track = vec![None, Some("Ndulu".into()), Some("Khadala".into())];
        Counter {
            at: Some("Khadala".into()),
            track,
            shown,
            ..Counter::default()
        }
    }

    #[test]
    fn a_counter_follows_its_track() {
        let counter = marcher(Shown::default());
        assert_eq!(Moment::After(0).place(&counter), None);
        assert_eq!(Moment::After(1).place(&counter), Some(&"Ndulu".into()));
        assert_eq!(Moment::After(1).track(&counter).len(), 2);
        assert_eq!(Moment::End.place(&counter), Some(&"Khadala".into()));
    }

    #[test]
    fn a_passing_sight_is_not_on_the_still_picture() {
        let counter = marcher(Shown::between(1, 1));
        assert!(Moment::After(1).place(&counter).is_some());
        assert_eq!(Moment::End.place(&counter), None);
        assert!(Moment::End.track(&counter).is_empty());
    }
}
