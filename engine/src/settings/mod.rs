//! How games are to be played.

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

const MOST_JOBS: usize = 1024;

/// How games are to be played. Start from the default, which is the command line's.
///
/// ```
/// let mut settings = reversi::Settings::default();
/// settings.game = Some(reversi::rules::Game::Hex);
/// settings.games = 100;
/// ```
#[derive(Clone, Debug)]
pub struct Settings {
    /// The game. Without one, the openings or a bot that plays only one decide, or else it is 6x6.
    pub game: Option<Game>,
    /// Games for each pairing.
    pub games: u64,
    /// The same seed gives the same games.
    pub seed: u64,
    /// Games at once. It changes no result.
    pub jobs: usize,
    /// What an illegal move costs, if not what the game's rules say.
    pub illegal: Option<IllegalRule>,
    /// CPU time for a move, if not 5 s. Loading gets as much, and at least 10 s. Setting it puts the
    /// stock bots in workers too.
    pub move_time: Option<Duration>,
    /// A bot's memory in MB, if not 1,024. Setting it puts the stock bots in workers too.
    pub memory_mb: Option<u64>,
    /// Runs native plugins in this process, with no limit and no protection. Set it only for
    /// libraries that you would link.
    pub in_process: bool,
    /// Whether workers run in the sandbox.
    pub sandbox: bool,
    /// Where games start, if not at the game's own start.
    pub openings: Option<Openings>,
    /// Ends a match as soon as this test has decided.
    pub sprt: Option<Sprt>,
    /// Plays only a share of the schedule.
    pub shard: Option<Shard>,
    /// Set it, from any thread, to stop with the results so far.
    pub stop: Arc<AtomicBool>,
    /// Later releases may add fields. The attribute `non_exhaustive` would say so too, but it would
    /// forbid `Settings { games: 100, ..Settings::default() }` in other crates.
    #[doc(hidden)]
    pub _non_exhaustive: (),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            game: None,
            games: Header::GAMES,
            seed: Header::SEED,
            jobs: thread::available_parallelism().map_or(1, NonZero::get).min(MOST_JOBS),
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
        Err(if !(1..=MOST_JOBS).contains(&self.jobs) {
            Error::input(format!("jobs must be from 1 to {MOST_JOBS}, not {}", self.jobs))
        } else if !times.contains(&self.time_limit()) {
            Error::input("the move time must be from 0.001 to 86400 seconds")
        } else if self.memory_limit() == 0 {
            Error::input("the memory must be at least 1 MB")
        } else if self.in_process && self.has_limits() {
            Error::input("limits bind only in a worker").with_hint(Hint::LimitsOrInProcess)
        } else if self.sprt.is_some() && self.shard.is_some() {
            Error::input("the sequential test takes games in order").with_hint(Hint::SprtOrShard)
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

    /// The judge for games on this board.
    pub(crate) fn judge(&self, game: Game) -> Judge<'_> {
        let judge = Judge::new(self.illegal_rule(game), self.seed, &self.stop);
        Judge { clock: Some(clock::now), ..judge }
    }
}

/// A number of seconds as a time.
pub fn seconds(seconds: f64) -> Result<Duration> {
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| Error::input(format!("{seconds} is not a number of seconds")))
}
