//! The time that a bot gets for a whole game.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{Error, Result};
use crate::text::as_text;

/// The time on a bot's clock at the start of a game, and the time that is added after each move.
///
/// As text, it is `GAME` or `GAME+INCREMENT` in seconds, such as `60` or `5+0.1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameTime {
    /// The time on the clock at the start of a game.
    pub start: Duration,
    /// The time that is added to the clock after each of the bot's moves.
    pub increment: Duration,
}

impl GameTime {
    /// A game clock that begins at `start`, and gains `increment` after each move.
    pub const fn new(start: Duration, increment: Duration) -> Self {
        Self { start, increment }
    }
}

impl FromStr for GameTime {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let seconds = |part: &str| Duration::try_from_secs_f64(part.trim().parse().ok()?).ok();
        let (start, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (start, increment) = seconds(start).zip(seconds(increment)).ok_or_else(|| {
            Error::input(
                "give the seconds for a game, such as 60, or also the seconds that are added after \
                 each move, such as 60+0.5",
            )
        })?;
        Ok(Self { start, increment })
    }
}

impl fmt::Display for GameTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.start.as_secs_f64())?;
        if !self.increment.is_zero() {
            write!(f, "+{}", self.increment.as_secs_f64())?;
        }
        Ok(())
    }
}

impl Serialize for GameTime {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        as_text::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for GameTime {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        as_text::deserialize(deserializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_time_is_seconds_with_an_optional_increment() {
        for (text, start, increment, written) in [
            ("60", 60_000, 0, "60"),
            ("1+0.01", 1000, 10, "1+0.01"),
            (" 5 + 5.0 ", 5000, 5000, "5+5"),
            ("0.3+0", 300, 0, "0.3"),
        ] {
            let time: GameTime = text.parse().unwrap();
            assert_eq!((time.start.as_millis(), time.increment.as_millis()), (start, increment));
            assert_eq!(time.to_string(), written);
        }
        for text in ["", "+1", "5+", "1:00", "40/60", "5m", "-1", "5+-1", "1+2+3", "nan", "inf"] {
            assert!(text.parse::<GameTime>().is_err(), "{text}");
        }
    }
}
