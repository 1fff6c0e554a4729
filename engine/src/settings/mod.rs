//! The settings of a match or a tournament, with their defaults and their validation.

mod openings;

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::Duration;

use reversi_arena::error::{Error, Result};
use reversi_arena::hint::Hint;
use reversi_arena::judge::{IllegalRule, Judge};
use reversi_arena::schedule::{Header, Shard, check_games};
use reversi_arena::stats::Sprt;
use reversi_rules::Game;

pub use openings::Openings;

use crate::system::clock;

const MAX_JOBS: usize = 1024;

/// The settings of a match or a tournament. The defaults are those of the command line.
///
/// ```
/// let mut settings = reversi::Settings::default();
/// settings.game = Some(reversi::rules::Game::Hex);
/// settings.games = 100;
/// ```
#[derive(Clone, Debug)]
pub struct Settings {
    /// The board. With `None`, the board is taken from the file of openings, or else is the board
    /// that suits the most bots. The last resort is 6x6.
    pub game: Option<Game>,
    /// The number of games that each pair of bots plays.
    pub games: u64,
    /// The seed for all random choices. The same seed gives the same games.
    pub seed: u64,
    /// How many games are played in parallel. This changes the speed, but not the results.
    pub jobs: usize,
    /// The penalty for an illegal move. With `None`, the board's own rule applies.
    pub illegal: Option<IllegalRule>,
    /// The limit on a bot's CPU time for one move. With `None`, the limit is 5 s. Loading a bot has
    /// the same limit, but at least 10 s.
    ///
    /// Setting a limit also makes the stock bots run in worker processes, where the limit applies
    /// to them too.
    pub move_time: Option<Duration>,
    /// The limit on a bot's memory, in MB. With `None`, the limit is 1,024 MB.
    ///
    /// Setting a limit also makes the stock bots run in worker processes, where the limit applies
    /// to them too.
    pub memory_mb: Option<u64>,
    /// Whether native plugins run inside this process, with no time limit, memory limit or sandbox.
    /// Set this only for libraries that you trust enough to link into your program.
    pub in_process: bool,
    /// Whether the worker processes that run the bots are confined by the sandbox.
    pub sandbox: bool,
    /// The openings that games start from. With `None`, games start at the board's starting
    /// position.
    pub openings: Option<Openings>,
    /// A sequential probability ratio test, which ends a match as soon as the test reaches a
    /// verdict.
    pub sprt: Option<Sprt>,
    /// The part of the tournament's games to play. With `None`, all games are played.
    pub shard: Option<Shard>,
    /// The cancellation flag. Set the flag from any thread to stop the run and get the results so
    /// far.
    pub stop: Arc<AtomicBool>,
    /// This field tells users that later releases may add fields. `#[non_exhaustive]` is not used,
    /// because it would forbid `Settings { games: 100, ..Settings::default() }` in other crates.
    #[doc(hidden)]
    pub _non_exhaustive: (),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            game: None,
            games: Header::GAMES,
            seed: Header::SEED,
            jobs: thread::available_parallelism().map_or(1, NonZero::get).min(MAX_JOBS),
            illegal: None,
            move_time: None,
            memory_mb: None,
            in_process: false,
            sandbox: true,
            openings: None,
            sprt: None,
            shard: None,
            stop: Arc::default(),
            _non_exhaustive: (),
        }
    }
}

impl Settings {
    #[doc(hidden)]
    pub fn check(&self) -> Result<()> {
        check_games(self.games)?;
        let times = Duration::from_millis(1)..=Duration::from_hours(24);
        Err(if !(1..=MAX_JOBS).contains(&self.jobs) {
            Error::input(format!("jobs must be from 1 to {MAX_JOBS}, not {}", self.jobs))
        } else if !times.contains(&self.time_limit()) {
            Error::input("the move time must be from 0.001 to 86400 seconds")
        } else if self.memory_limit() == 0 {
            Error::input("the memory limit must be at least 1 MB")
        } else if self.in_process && self.has_limits() {
            Error::input("time and memory limits do not work on a bot that runs in this process")
                .with_hint(Hint::LimitsOrInProcess)
        } else if self.sprt.is_some() && self.shard.is_some() {
            Error::input("the sequential test needs all the games in order")
                .with_hint(Hint::SprtOrShard)
        } else {
            return Ok(());
        })
    }

    #[doc(hidden)]
    pub fn has_limits(&self) -> bool {
        self.move_time.is_some() || self.memory_mb.is_some()
    }

    #[doc(hidden)]
    pub fn time_limit(&self) -> Duration {
        self.move_time.unwrap_or(Header::MOVE_TIME)
    }

    #[doc(hidden)]
    pub fn memory_limit(&self) -> u64 {
        self.memory_mb.unwrap_or(Header::MEMORY)
    }

    pub(crate) fn illegal_rule(&self, game: Game) -> IllegalRule {
        self.illegal.unwrap_or(IllegalRule::of(game))
    }

    /// A judge that applies these settings on the given board, and times the moves.
    pub(crate) fn judge(&self, game: Game) -> Judge<'_> {
        let judge = Judge::new(self.illegal_rule(game), self.seed, &self.stop);
        Judge { clock: Some(clock::now), ..judge }
    }
}

/// Converts seconds to a `Duration`. A negative, huge or non-finite number is an error.
pub fn seconds(seconds: f64) -> Result<Duration> {
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| Error::input(format!("{seconds} is not a valid number of seconds")))
}
