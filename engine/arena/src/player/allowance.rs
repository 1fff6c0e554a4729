//! The time that the judge gives a player for one move.

use std::time::Duration;

use reversi_strategy::abi;
use serde::{Deserialize, Serialize};

use super::fault::{End, Failure};
use crate::hint::Hint;

/// The clock by which a bot's time is counted. As text, it is `cpu` or `wall`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum ClockKind {
    /// The CPU time of all the bot's threads and processes. Other programs cannot use it up.
    Cpu,
    /// The time that passes on a clock on the wall.
    Wall,
}

/// The rule of a time control that decides how long a move may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    /// The limit for every move.
    Move,
    /// The limit for a bot's first move.
    FirstMove,
    /// The time on the bot's game clock.
    Game,
}

/// The time for one move. The player tells its bot, and stops a bot that is late.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Allowance {
    /// The most time that the move may take.
    pub time_left: Duration,
    /// The rule that `time_left` comes from.
    pub limit: Limit,
    /// The time that is added to the game clock after the move.
    pub increment: Duration,
    /// The time on the game clock, if there is one.
    pub game_time_left: Option<Duration>,
    /// The clock that counts. `None` if there is no time control, but only a limit on CPU time.
    pub clock: Option<ClockKind>,
    /// How long after `time_left` an answer is still accepted. The bot is not told of this time.
    pub grace: Duration,
    /// Whether the player must give the move's time in its [`Answer`](super::Answer).
    pub is_measured: bool,
}

impl Allowance {
    /// A limit on the CPU time for a move, with no time control.
    pub const fn untimed(time_left: Duration) -> Self {
        Self {
            time_left,
            limit: Limit::Move,
            increment: Duration::ZERO,
            game_time_left: None,
            clock: None,
            grace: Duration::ZERO,
            is_measured: false,
        }
    }

    /// The time after which the bot has lost.
    pub fn deadline(&self) -> Duration {
        self.time_left + self.grace
    }

    /// Whether wall time counts, rather than CPU time.
    pub fn counts_wall_time(&self) -> bool {
        self.clock == Some(ClockKind::Wall)
    }

    /// The hint that tells the user how to allow more time.
    pub fn hint(&self) -> Hint {
        match self.limit {
            Limit::Move => Hint::MoveTime,
            Limit::FirstMove => Hint::FirstMoveTime,
            Limit::Game => Hint::GameTime,
        }
    }

    /// The failure of a bot that has not answered by the deadline.
    pub fn timeout(&self) -> Failure {
        let seconds = self.time_left.as_secs_f64();
        let reason = match self.limit {
            Limit::Game => "it used up its time for the game".into(),
            _ if self.counts_wall_time() => format!("it took more than {seconds} s"),
            _ => format!("it used more than {seconds} s of CPU time"),
        };
        Failure::new(End::Timeout, reason, Some(self.hint()))
    }

    /// What a plugin is told. `now` reads the clock that counts.
    #[inline]
    pub fn encode(&self, now: abi::Now) -> abi::CTime {
        abi::CTime {
            time_left: self.time_left.as_secs_f64(),
            increment: self.increment.as_secs_f64(),
            game_time_left: self.game_time_left.map_or(f64::INFINITY, |it| it.as_secs_f64()),
            clock: match self.clock {
                None => abi::UNTIMED,
                Some(ClockKind::Cpu) => abi::CPU_CLOCK,
                Some(ClockKind::Wall) => abi::WALL_CLOCK,
            },
            now,
        }
    }
}
