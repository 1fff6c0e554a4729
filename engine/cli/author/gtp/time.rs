//! Turns GTP's commands `time_settings` and `time_left` into a bot's clock.
//!
//! GTP's time is a main time, followed by Canadian byo-yomi: periods of a fixed time, in each of
//! which a fixed number of moves must be made.

use std::time::Duration;

use reversi_arena::player::ClockKind;
use reversi_arena::time::{GameClock, GameTime, Overrun, TimeControl};

/// The arguments of `time_settings`.
#[derive(Clone, Copy, Default)]
pub(super) struct TimeSettings {
    main_time: Duration,
    /// Each move's share of a byo-yomi period. Zero if there is no byo-yomi.
    byo_yomi: Duration,
}

impl TimeSettings {
    /// Returns `Some(None)` for arguments that mean no time limit, and `None` for a syntax error.
    #[expect(clippy::option_option, reason = "the outer option is the syntax, as for `parse`")]
    pub(super) fn parse(main_time: &str, period: &str, moves: &str) -> Option<Option<Self>> {
        let (main_time, period) = (seconds(main_time)?, seconds(period)?);
        let byo_yomi = period.checked_div(moves.parse().ok()?);
        let is_unlimited = byo_yomi.is_none() && !period.is_zero();
        let settings = Self { main_time, byo_yomi: byo_yomi.unwrap_or_default() };
        Some((!is_unlimited && !(main_time + period).is_zero()).then_some(settings))
    }

    /// The clock for the next move, of whose time `loading` has already passed. The other program
    /// rules on time, so the bot is stopped only when it is `grace` too late.
    pub(super) fn clock(self, loading: Duration, grace: Duration) -> GameClock {
        let time = (self.main_time + self.byo_yomi).saturating_sub(loading);
        let control = if self.main_time.is_zero() {
            TimeControl { move_time: Some(time), ..TimeControl::UNSET }
        } else {
            // An increment would let the bot save up byo-yomi time, so that time is not counted on.
            TimeControl { time: Some(GameTime::new(time, Duration::ZERO)), ..TimeControl::UNSET }
        };
        let control = TimeControl { clock: Some(ClockKind::Wall), ..control };
        GameClock::new(control, Overrun::IsTolerated(grace))
    }

    /// The settings for the rest of a game, after a move that took `time`.
    pub(super) fn after_move(self, time: Duration) -> Self {
        Self { main_time: self.main_time.saturating_sub(time), ..self }
    }

    /// The settings for the rest of a game, from the arguments of `time_left`. `moves` is 0 during
    /// the main time.
    pub(super) fn with_time_left(self, time: &str, moves: &str) -> Option<Self> {
        let time = seconds(time)?;
        Some(match time.checked_div(moves.parse().ok()?) {
            Some(byo_yomi) => Self { main_time: Duration::ZERO, byo_yomi },
            None => Self { main_time: time, ..self },
        })
    }
}

/// Parses a time. GTP has only whole seconds, but some programs send fractions or negative times.
fn seconds(text: &str) -> Option<Duration> {
    let seconds: f64 = text.parse().ok()?;
    Duration::try_from_secs_f64(seconds.clamp(0.0, 86_400.0)).ok()
}
