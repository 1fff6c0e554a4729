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
use reversi_arena::player::ClockKind;
use reversi_arena::schedule::{Header, Shard, check_games};
use reversi_arena::stats::Sprt;
use reversi_arena::time::{GameTime, TimeControl};
use reversi_host::clocks;
use reversi_rules::{Game, Goal};

pub use openings::Openings;

const MAX_JOBS: usize = 1024;

/// The settings of a match or a tournament. The defaults are those of the command line.
///
/// ```
/// let mut settings = reversi::Settings::default();
/// settings.game = Some(reversi::rules::Game::Hex);
/// settings.games = 100;
/// ```
#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each is a separate switch")]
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
    /// Whether `jobs` is only a default, which is lowered if wall time counts.
    #[doc(hidden)]
    pub jobs_may_be_lowered: bool,
    /// Whether the most discs win, or the fewest. Of the stock bots, only `random` and `mcts` play
    /// for the fewest.
    pub goal: Goal,
    /// The penalty for an illegal move. With `None`, the board's own rule applies.
    pub illegal: Option<IllegalRule>,
    /// Each bot's time for a whole game. With `None`, only single moves have a limit.
    pub time: Option<GameTime>,
    /// The limit on a bot's time for one move. With `None`, the limit is 5 s, unless `time` is set.
    /// Loading a bot has the same limit, but at least 10 s.
    ///
    /// Setting any time or a clock also makes the stock bots run in worker processes, where the
    /// limits apply to them too.
    pub move_time: Option<Duration>,
    /// The time that a bot's first move may take in any case, without a charge to its game clock.
    pub first_move_time: Option<Duration>,
    /// The clock by which a bot's time is counted. With `None`, CPU time counts.
    pub clock: Option<ClockKind>,
    /// Whether a bot may work during its opponent's turn. Otherwise it is paused then.
    pub ponder: bool,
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
    /// Makes a tournament a gauntlet: this many bots from the start of the list play each of the
    /// others, and no other bots meet.
    pub gauntlet: Option<usize>,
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
            jobs_may_be_lowered: false,
            goal: Goal::Most,
            illegal: None,
            time: None,
            move_time: None,
            first_move_time: None,
            clock: None,
            ponder: false,
            memory_mb: None,
            in_process: false,
            sandbox: true,
            openings: None,
            sprt: None,
            gauntlet: None,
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
        self.time_control().check()?;
        Err(if !(1..=MAX_JOBS).contains(&self.jobs) {
            Error::input(format!("jobs must be from 1 to {MAX_JOBS}, not {}", self.jobs))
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
        self.time_control().has_limits() || self.memory_mb.is_some()
    }

    /// The rules for the time of every bot that has no rules of its own.
    #[doc(hidden)]
    pub fn time_control(&self) -> TimeControl {
        let Self { time, move_time, first_move_time, clock, ponder, .. } = *self;
        TimeControl { time, move_time, first_move_time, clock, ponder: ponder.then_some(true) }
    }

    /// These settings, with each rule that `control` sets in place of their own.
    #[doc(hidden)]
    pub fn with_time_control(self, control: TimeControl) -> Self {
        let TimeControl { time, move_time, first_move_time, clock, ponder } =
            control.or(self.time_control());
        Self { time, move_time, first_move_time, clock, ponder: ponder == Some(true), ..self }
    }

    /// These settings, with the number of jobs that the user has asked for, if any.
    #[doc(hidden)]
    pub fn with_jobs(self, jobs: Option<usize>) -> Self {
        Self { jobs: jobs.unwrap_or(self.jobs), jobs_may_be_lowered: jobs.is_none(), ..self }
    }

    /// How many games to play in parallel, between bots whose own rules are `controls`.
    ///
    /// If wall time counts, the default leaves a physical core for each bot that may be thinking.
    /// Two threads on one core would slow each other down.
    #[doc(hidden)]
    pub fn parallel_games(&self, controls: impl IntoIterator<Item = TimeControl>) -> usize {
        let all: Vec<_> = controls.into_iter().chain([self.time_control()]).collect();
        if !self.jobs_may_be_lowered || all.iter().all(|it| it.clock != Some(ClockKind::Wall)) {
            return self.jobs;
        }
        let cores_per_game = if all.iter().any(|it| it.ponder == Some(true)) { 2 } else { 1 };
        (self.jobs.min(num_cpus::get_physical()) / cores_per_game).max(1)
    }

    #[doc(hidden)]
    pub fn memory_limit(&self) -> u64 {
        self.memory_mb.unwrap_or(Header::MEMORY)
    }

    /// A judge that applies these settings on the given board, and times the moves.
    pub(crate) fn judge(&self, game: Game) -> Judge<'_> {
        let judge =
            Judge::new(self.illegal.unwrap_or(IllegalRule::of(game)), self.seed, &self.stop);
        Judge { goal: self.goal, wall_clock: Some(clocks::now), ..judge }
    }
}

/// Converts seconds to a `Duration`. A negative, huge or non-finite number is an error.
pub fn seconds(seconds: f64) -> Result<Duration> {
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| Error::input(format!("{seconds} is not a valid number of seconds")))
}
