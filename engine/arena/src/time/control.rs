//! A time control: all the rules for one bot's time.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::game_time::GameTime;
use crate::error::{Error, Result};
use crate::player::{ClockKind, LOADING_TIME};
use crate::text;

/// The range of every time limit.
const LIMITS: RangeInclusive<Duration> = Duration::from_millis(1)..=Duration::from_hours(24);
/// A game clock allows a bot at most this long for loading. Caltech's course allows as much.
const LONGEST_LOADING_TIME: Duration = Duration::from_secs(30);

/// The rules for a bot's time. A rule that is `None` has not been set.
///
/// The field names are the keys in a manifest, a rubric, a ladder's limits and a record's header.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct TimeControl {
    /// The time for a whole game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
    pub time: Option<GameTime>,
    /// The most time for one move.
    #[serde(with = "seconds", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<f64>"))]
    pub move_time: Option<Duration>,
    /// The time that a bot's first move may take in any case. The game clock is not charged for it.
    #[serde(with = "seconds", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<f64>"))]
    pub first_move_time: Option<Duration>,
    /// The clock that counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<ClockKind>,
    /// Whether the bot may work during its opponent's turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ponder: Option<bool>,
}

impl TimeControl {
    /// No rule is set.
    pub const UNSET: Self =
        Self { time: None, move_time: None, first_move_time: None, clock: None, ponder: None };
    /// The limit for a move, if neither `time` nor `move_time` is set.
    pub const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(5);

    /// Fails if a time is out of range.
    pub fn check(&self) -> Result<()> {
        let limits = [
            ("the move time", self.move_time),
            ("the time for the first move", self.first_move_time),
            ("the time for a game", self.time.map(|it| it.start)),
        ];
        if let Some((name, _)) =
            limits.iter().find(|it| it.1.is_some_and(|it| !LIMITS.contains(&it)))
        {
            return Err(Error::input(format!("{name} must be from 0.001 to 86400 seconds")));
        }
        if self.increment() > *LIMITS.end() {
            return Err(Error::input("the increment must be at most 86400 seconds"));
        }
        Ok(())
    }

    /// These rules, and those of `base` where these are not set.
    #[must_use]
    pub fn or(self, base: Self) -> Self {
        Self {
            time: self.time.or(base.time),
            move_time: self.move_time.or(base.move_time),
            first_move_time: self.first_move_time.or(base.first_move_time),
            clock: self.clock.or(base.clock),
            ponder: self.ponder.or(base.ponder),
        }
    }

    /// The user's rules, completed by those of the course for which the bot was written.
    ///
    /// A limit from the user replaces all the course's limits, except for a longer first move.
    #[must_use]
    pub fn or_course(self, course: Self) -> Self {
        let mut control = self;
        if self.time.is_none() && self.move_time.is_none() {
            (control.time, control.move_time) = (course.time, course.move_time);
        }
        // The course's first move would change nothing if every move may take as long.
        if control.time.is_some() || course.first_move_time > control.move_limit() {
            control.first_move_time = self.first_move_time.or(course.first_move_time);
        }
        control
    }

    /// The same rules in the form that is stored, in which equal rules have equal values.
    #[must_use]
    pub fn normalised(self) -> Self {
        Self {
            move_time: self.move_limit(),
            clock: self.clock_kind(),
            ponder: self.ponder.filter(|&it| it),
            ..self
        }
    }

    /// The clock that counts. `None` if there is no time control, but only a limit on the CPU time
    /// for a move. Such a limit stops an endless loop, and no bot is expected to come near it.
    #[inline]
    pub fn clock_kind(&self) -> Option<ClockKind> {
        let is_implied = self.time.is_some() || self.first_move_time.is_some();
        self.clock.or(is_implied.then_some(ClockKind::Cpu))
    }

    /// Whether there is a time control, under which each move is measured.
    pub fn is_timed(&self) -> bool {
        self.clock_kind().is_some()
    }

    /// Whether the user has set any rule that limits a bot's time.
    pub fn has_limits(&self) -> bool {
        self.is_timed() || self.move_time.is_some()
    }

    /// The most time for one move, whatever the game clock shows.
    #[inline]
    pub fn move_limit(&self) -> Option<Duration> {
        self.move_time.or(self.time.is_none().then_some(Self::DEFAULT_MOVE_TIME))
    }

    /// The most time for a move with a full game clock, without the extra time for a first move.
    pub fn longest_move(&self) -> Duration {
        let limits = self.move_limit().into_iter().chain(self.time.map(|it| it.start));
        limits.min().unwrap_or(Self::DEFAULT_MOVE_TIME)
    }

    /// The time that is added to the game clock after each move.
    #[inline]
    pub fn increment(&self) -> Duration {
        self.time.map_or(Duration::ZERO, |it| it.increment)
    }

    /// The most time for loading the bot, which is not charged to its game clock.
    pub fn loading_time(&self) -> Duration {
        let by_clock = self.time.map(|it| it.start.min(LONGEST_LOADING_TIME));
        let limits = [by_clock, self.move_time, self.first_move_time];
        limits.into_iter().flatten().fold(LOADING_TIME, Duration::max)
    }
}

/// Describes the rules, as in "60+1 s a game, 5 s a move, CPU time".
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.time.map(|time| format!("{time} s a game")),
            self.move_limit().map(|time| format!("{} s a move", time.as_secs_f64())),
            self.first_move_time.map(|it| format!("{} s for the first move", it.as_secs_f64())),
            self.clock_kind().map(|clock| match clock {
                ClockKind::Cpu => "CPU time".into(),
                ClockKind::Wall => "wall time".into(),
            }),
            (self.ponder == Some(true)).then(|| "with pondering".into()),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

impl FromStr for ClockKind {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        match word.to_lowercase().as_str() {
            "cpu" => Ok(Self::Cpu),
            "wall" => Ok(Self::Wall),
            _ => Err(Error::input(text::unknown("clock", word, ["cpu", "wall"]))),
        }
    }
}

impl fmt::Display for ClockKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cpu => "cpu",
            Self::Wall => "wall",
        })
    }
}

/// For `#[serde(with = "seconds")]`: stores an optional time as a number of seconds.
mod seconds {
    use std::time::Duration;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    #[expect(clippy::ref_option, reason = "serde passes a reference to the field")]
    pub(super) fn serialize<S: Serializer>(
        time: &Option<Duration>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        time.map(|it| it.as_secs_f64()).serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<Duration>, D::Error> {
        let seconds = Option::<f64>::deserialize(from)?;
        seconds.map(Duration::try_from_secs_f64).transpose().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn control(json: &str) -> TimeControl {
        serde_json::from_str(json).unwrap()
    }

    #[test]
    fn a_users_limit_replaces_the_courses_limits_but_keeps_its_longer_first_move() {
        let (sustech, codingame) = (r#"{"time":"180","move_time":5}"#, r#"{"first_move_time":2}"#);
        for (user, course, expected) in [
            ("{}", "{}", "5 s a move"),
            ("{}", sustech, "180 s a game, 5 s a move, CPU time"),
            (r#"{"clock":"wall"}"#, sustech, "180 s a game, 5 s a move, wall time"),
            (r#"{"move_time":1}"#, sustech, "1 s a move"),
            (r#"{"time":"5+5"}"#, sustech, "5+5 s a game, CPU time"),
            ("{}", codingame, "5 s a move"),
            (r#"{"move_time":0.15}"#, codingame, "0.15 s a move, 2 s for the first move, CPU time"),
            (r#"{"first_move_time":9}"#, codingame, "5 s a move, 9 s for the first move, CPU time"),
        ] {
            assert_eq!(control(user).or_course(control(course)).to_string(), expected);
        }
    }

    #[test]
    fn rules_that_mean_the_same_are_stored_alike() {
        for (one, other) in [
            ("{}", r#"{"move_time":5,"ponder":false}"#),
            (r#"{"time":"1+0"}"#, r#"{"time":"1.0","clock":"cpu"}"#),
        ] {
            assert_eq!(control(one).normalised(), control(other).normalised());
        }
        let stored = serde_json::to_string(&TimeControl::UNSET.normalised()).unwrap();
        assert_eq!(stored, r#"{"move_time":5.0}"#);
    }
}
