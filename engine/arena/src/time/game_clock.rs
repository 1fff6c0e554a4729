//! One bot's clock during one game.

use std::time::Duration;

use super::control::TimeControl;
use crate::player::{Allowance, Limit};

/// How long it may take to interrupt a bot that thinks until it is stopped, and to get its move. A
/// long search has more memory to free, so it gets a quarter of its time if that is longer.
const STOPPING_TIME: Duration = Duration::from_millis(100);

/// What happens to a bot that is still thinking when the time for its move is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overrun {
    /// The bot loses on time.
    #[default]
    Loses,
    /// The bot's adapter stops the bot, and plays its latest choice. The bot loses only if that
    /// leaves it no time for its next move.
    IsStopped,
    /// The bot may take this much longer, because another program keeps the official clock.
    IsTolerated(Duration),
}

/// The time that a bot has left in a game, under its time control.
#[derive(Clone, Copy, Debug)]
pub struct GameClock {
    control: TimeControl,
    overrun: Overrun,
    /// The time for the bot's next move.
    next: Allowance,
    /// The time that the next move may take before the game clock is charged.
    free_time: Duration,
    /// The time of the bot's last move, if moves are measured.
    last_move: Option<Duration>,
}

impl GameClock {
    /// The clock at the start of a game.
    pub fn new(control: TimeControl, overrun: Overrun) -> Self {
        let next = Allowance {
            increment: control.increment(),
            clock: control.clock_kind(),
            is_measured: control.is_timed(),
            ..Allowance::untimed(Duration::ZERO)
        };
        let free_time = control.first_move_time.unwrap_or_default();
        let mut clock = Self { control, overrun, next, free_time, last_move: None };
        clock.set(control.time.map(|it| it.start));
        clock
    }

    /// The clock's rules.
    pub fn control(&self) -> TimeControl {
        self.control
    }

    /// The time for the bot's next move.
    #[inline]
    pub fn allowance(&self) -> &Allowance {
        &self.next
    }

    /// The time of the bot's last move, if moves are measured.
    pub fn last_move(&self) -> Option<Duration> {
        self.last_move
    }

    /// Has the bot's moves measured even without a time control, because its opponent has one.
    pub(crate) fn measure(&mut self) {
        self.next.is_measured = true;
    }

    /// Whether a move that took `time` has lost the game. Without a time control, only the player
    /// enforces the limit.
    pub(crate) fn is_too_late(&self, time: Duration) -> bool {
        self.control.is_timed() && time > self.next.deadline()
    }

    /// Charges the clock for a move that took `time`, and adds the increment. Returns the time that
    /// the bot had to spare.
    pub fn charge(&mut self, time: Duration) -> Duration {
        // A record stores whole microseconds, and must give the same results as its run.
        let time = Duration::from_micros(time.as_micros() as u64);
        let spare = self.next.time_left.saturating_sub(time);
        // The time that it takes to stop a bot is not charged.
        let charged = time.min(self.next.time_left).saturating_sub(self.free_time);
        let left = self.next.game_time_left.map(|it| it.saturating_sub(charged));
        (self.free_time, self.last_move) = (Duration::ZERO, Some(time));
        self.set(left.map(|left| left + self.next.increment));
        spare
    }

    /// Sets the game clock, and works out the time for the next move.
    fn set(&mut self, game_time_left: Option<Duration>) {
        let cap = self.control.move_limit().map(|cap| {
            if self.free_time > cap {
                (self.free_time, Limit::FirstMove)
            } else {
                (cap, Limit::Move)
            }
        });
        let by_clock = game_time_left.map(|left| (left + self.free_time, Limit::Game));
        let shortest = by_clock.into_iter().chain(cap).min_by_key(|&(time, _)| time);
        let (time_left, limit) = shortest.unwrap_or((TimeControl::DEFAULT_MOVE_TIME, Limit::Move));
        let is_last_time = limit == Limit::Game && self.next.increment.is_zero();
        let grace = match self.overrun {
            Overrun::IsStopped if !is_last_time => STOPPING_TIME.max(time_left / 4),
            Overrun::IsStopped | Overrun::Loses => Duration::ZERO,
            Overrun::IsTolerated(grace) => grace,
        };
        self.next = Allowance { time_left, limit, game_time_left, grace, ..self.next };
    }
}

/// The clock of a bot with no time control, and the default limit for a move.
impl Default for GameClock {
    fn default() -> Self {
        Self::new(TimeControl::UNSET, Overrun::Loses)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(json: &str, overrun: Overrun) -> GameClock {
        GameClock::new(serde_json::from_str(json).unwrap(), overrun)
    }

    /// The milliseconds that are allowed before each of these moves, until a move is too late.
    fn allowed(mut clock: GameClock, moves: &[u64]) -> Vec<u128> {
        let mut allowed = Vec::new();
        for time in moves.iter().copied().map(Duration::from_millis) {
            allowed.push(clock.allowance().time_left.as_millis());
            if clock.is_too_late(time) {
                break;
            }
            clock.charge(time);
        }
        allowed
    }

    #[test]
    fn each_rule_gives_a_move_its_time() {
        for (rules, moves, expected) in [
            (r#"{"time":"1+0.01"}"#, &[100, 910, 11, 0][..], &[1000, 910, 10][..]),
            (r#"{"time":"5+5"}"#, &[1000, 2000, 0], &[5000, 9000, 12_000]),
            (r#"{"time":"60"}"#, &[30_000, 0], &[60_000, 30_000]),
            (r#"{"time":"8","move_time":5}"#, &[4000, 4001, 0], &[5000, 4000]),
            (r#"{"move_time":0.15,"first_move_time":2}"#, &[1900, 151, 0], &[2000, 150]),
            (r#"{"time":"1","first_move_time":2}"#, &[1900, 0], &[3000, 1000]),
            (r#"{"time":"10","first_move_time":2}"#, &[3000, 0], &[12_000, 9000]),
        ] {
            assert_eq!(allowed(clock(rules, Overrun::Loses), moves), expected, "{rules}");
        }
    }

    #[test]
    fn a_bot_that_is_stopped_loses_only_with_the_last_of_its_game_clock() {
        let stopped = |rules, moves| allowed(clock(rules, Overrun::IsStopped), moves);
        assert_eq!(stopped(r#"{"time":"5+5"}"#, &[5010, 5010, 0]), [5000; 3]);
        assert_eq!(stopped(r#"{"time":"5+5"}"#, &[6300, 0]), [5000]);
        assert_eq!(stopped(r#"{"time":"8","move_time":5}"#, &[5010, 3010, 0]), [5000, 3000]);
    }
}
