//! How games are to be played.

use std::num::NonZero;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{fmt, thread};

use reversi_rules::Game;
use serde::{Deserialize, Serialize};

use crate::{Error, Openings, Result, Shard, Sprt, text};

const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(5);
const DEFAULT_MEMORY_MB: u64 = 1024;
/// More than any machine can play, and few enough that no total can overflow.
pub(crate) const MOST_GAMES: u64 = 10_000_000_000;
const MOST_JOBS: usize = 1024;

/// How games are to be played. Start from the default, which is the command line's.
///
/// ```
/// let mut settings = reversi::Settings::default();
/// settings.game = Some(reversi::rules::Game::Hex);
/// settings.games = 100;
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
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
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            game: None,
            games: 10,
            seed: 1,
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
        }
    }
}

impl Settings {
    pub(crate) fn check(&self) -> Result<()> {
        let fault = if !(1..=MOST_GAMES).contains(&self.games) {
            format!(
                "games must be from 1 to {}, not {}",
                indicatif::HumanCount(MOST_GAMES),
                self.games
            )
        } else if !(1..=MOST_JOBS).contains(&self.jobs) {
            format!("jobs must be from 1 to {MOST_JOBS}, not {}", self.jobs)
        } else if !(Duration::from_millis(1)..=Duration::from_hours(24))
            .contains(&self.time_limit())
        {
            "the move time must be from 0.001 to 86400 seconds".into()
        } else if self.memory_limit() == 0 {
            "the memory must be at least 1 MB".into()
        } else if self.in_process && self.has_limits() {
            "limits bind only in a worker: leave out --in-process, or --move-time and --memory"
                .into()
        } else if self.sprt.is_some() && self.shard.is_some() {
            "--sprt takes games in order, so it cannot be used with --shard".into()
        } else {
            return Ok(());
        };
        Err(Error::input(fault))
    }

    pub(crate) fn has_limits(&self) -> bool {
        self.move_time.is_some() || self.memory_mb.is_some()
    }

    pub(crate) fn time_limit(&self) -> Duration {
        self.move_time.unwrap_or(DEFAULT_MOVE_TIME)
    }

    pub(crate) fn memory_limit(&self) -> u64 {
        self.memory_mb.unwrap_or(DEFAULT_MEMORY_MB)
    }

    pub(crate) fn illegal_rule(&self, game: Game) -> IllegalRule {
        self.illegal.unwrap_or(if game.allows_free_pass() {
            IllegalRule::Pass
        } else {
            IllegalRule::Lose
        })
    }

    /// The flags that a command needs to play each game in the same way.
    pub(crate) fn flags(&self) -> Vec<String> {
        let switches = [("--in-process", self.in_process), ("--no-sandbox", !self.sandbox)];
        let switches = switches.into_iter().filter(|&(_, on)| on).map(|(flag, _)| flag.to_owned());
        let valued = self.valued_flags().into_iter().filter(|flag| *flag != ["--game", "6x6"]);
        switches.chain(valued.flatten()).collect()
    }

    pub(crate) fn valued_flags(&self) -> Vec<[String; 2]> {
        let valued = [
            ("--game", self.game.map(|game| game.to_string())),
            ("--illegal", self.illegal.map(|rule| rule.to_string())),
            ("--openings", self.openings.as_ref().map(ToString::to_string)),
            ("--move-time", self.move_time.map(|time| time.as_secs_f64().to_string())),
            ("--memory", self.memory_mb.map(|mb| mb.to_string())),
            ("--seed", Some(self.seed.to_string())),
        ];
        valued.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).collect()
    }
}

/// A number of seconds as a time.
pub(crate) fn seconds(seconds: f64) -> Result<Duration> {
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| Error::input(format!("{seconds} is not a number of seconds")))
}

/// What an illegal move costs. It is written and parsed as `lose` or `pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum IllegalRule {
    /// The game, as on square boards.
    Lose,
    /// The turn, as on hex.
    Pass,
}

impl FromStr for IllegalRule {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        match word.to_lowercase().as_str() {
            "lose" => Ok(Self::Lose),
            "pass" => Ok(Self::Pass),
            _ => Err(Error::input(text::unknown("rule", word, ["lose", "pass"]))),
        }
    }
}

impl fmt::Display for IllegalRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Lose => "lose",
            Self::Pass => "pass",
        })
    }
}
