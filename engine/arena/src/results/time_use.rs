//! How a bot has used its time under a time control.

use std::time::Duration;

use reversi_rules::Side;
use serde::Serialize;

use crate::judge::{PlayedGame, Timing};
use crate::player::End;
use crate::text;
use crate::time::{GameClock, Overrun, TimeControl};

/// A bot's use of its time in a run with a time control. The times are in milliseconds, and are
/// `None` if the bot has made no move.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TimeUse {
    /// The bot's time control in words, such as "60+1 s a game, CPU time".
    pub control: String,
    /// The mean time of the bot's moves.
    pub ms_per_move: Option<f64>,
    /// The time of the bot's longest move.
    pub ms_longest: Option<f64>,
    /// The least time that the bot had left when it made a move. It is 0 after a loss on time.
    pub ms_least_left: Option<f64>,
    /// The games that the bot lost on time.
    pub losses: u64,
}

/// The running totals from which a [`TimeUse`] is made.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TimeTotals {
    pub(super) timing: Timing,
    longest: Option<Duration>,
    least_left: Option<Duration>,
    losses: u64,
}

impl TimeTotals {
    /// Adds a game in which the bot played `side` under `control`.
    pub(super) fn add(&mut self, played: &PlayedGame, side: Side, control: TimeControl) {
        let has_lost = played.end == End::Timeout && played.was_forfeited_by(side);
        let mut game =
            Self { timing: played.times[side], losses: has_lost.into(), ..Self::default() };
        if !played.move_times.is_empty() {
            let mut clock = GameClock::new(control, Overrun::Loses);
            game.longest = played.move_times_of(side).max();
            game.least_left = played.move_times_of(side).map(|time| clock.charge(time)).min();
        }
        if has_lost {
            game.least_left = Some(Duration::ZERO);
        }
        self.merge(&game);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.timing.merge(other.timing);
        self.longest = self.longest.max(other.longest);
        self.least_left = self.least_left.into_iter().chain(other.least_left).min();
        self.losses += other.losses;
    }

    pub(super) fn summary(&self, control: TimeControl) -> TimeUse {
        TimeUse {
            control: control.to_string(),
            ms_per_move: self.timing.ms_per_move(),
            ms_longest: self.longest.map(text::milliseconds),
            ms_least_left: self.least_left.map(text::milliseconds),
            losses: self.losses,
        }
    }
}
