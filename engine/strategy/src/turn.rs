//! The information that a bot receives when it is asked for a move.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::{Goal, Move, Position, Stopwatch, abi};

/// The position in which the bot must move, the moves that led there, and the bot's time.
#[derive(Clone, Copy, Debug)]
pub struct Turn<'a> {
    pub(crate) position: Position,
    pub(crate) goal: Goal,
    // `start` and `moves` stay in their ABI encoding, so a bot that ignores the game's history
    // spends no time decoding it.
    pub(crate) start: abi::CPosition,
    pub(crate) moves: &'a [i8],
    pub(crate) time: abi::CTime,
}

impl Turn<'_> {
    /// The engine's default limit, for a turn that no engine has given a time.
    pub(crate) const DEFAULT_TIME: abi::CTime = abi::CTime {
        time_left: 5.0,
        increment: 0.0,
        game_time_left: f64::INFINITY,
        clock: abi::UNTIMED,
        now: wall_time,
    };

    /// The current position. [`Position::opponent_passed`] tells whether a pass would end the game.
    #[inline]
    #[must_use]
    pub const fn position(&self) -> Position {
        self.position
    }

    /// Whether the most discs win, or the fewest.
    #[inline]
    #[must_use]
    pub const fn goal(&self) -> Goal {
        self.goal
    }

    /// Returns this turn with another goal. Useful in a bot's unit tests.
    #[inline]
    #[must_use]
    pub const fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// The position in which the game began.
    #[must_use]
    pub fn start(&self) -> Position {
        self.start.decode().unwrap_or(self.position)
    }

    /// Every move played since [`Turn::start`], including passes and any opening moves that the
    /// tournament prescribed.
    #[must_use]
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> + DoubleEndedIterator {
        self.moves.iter().map(|&code| abi::decode_move(code.into()).unwrap_or(Move::Pass))
    }

    /// The most time that this move may take, counted from the start of the turn. The bot loses on
    /// time if it takes longer.
    #[must_use]
    pub fn time_left(&self) -> Duration {
        Duration::from_secs_f64(self.time.time_left)
    }

    /// The time that is added to the bot's game clock after this move.
    #[must_use]
    pub fn increment(&self) -> Duration {
        Duration::from_secs_f64(self.time.increment)
    }

    /// The time on the bot's game clock at the start of the turn. `None` if only single moves have
    /// a limit, so that saving time gains nothing.
    #[must_use]
    pub fn game_time_left(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.time.game_time_left).ok()
    }

    /// Starts a stopwatch on the clock that counts, which is either CPU time or wall time.
    ///
    /// ```
    /// # use reversi_strategy::{Game, Turn};
    /// # let turn = Turn::from(Game::Six.start(0));
    /// let (stopwatch, budget) = (turn.stopwatch(), turn.time_left() / 1000);
    /// while stopwatch.elapsed() < budget {
    ///     // Search one ply deeper.
    /// }
    /// assert!(stopwatch.elapsed() >= budget);
    /// ```
    #[must_use]
    pub fn stopwatch(&self) -> Stopwatch {
        Stopwatch::start(self.time.now)
    }

    /// The turn's time as the engine sent it, for the adapters.
    #[doc(hidden)]
    #[must_use]
    pub const fn time(&self) -> &abi::CTime {
        &self.time
    }
}

extern "C" fn wall_time() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

/// Makes the first turn of a game that begins at this position. Useful in a bot's unit tests.
impl From<Position> for Turn<'_> {
    fn from(position: Position) -> Self {
        let start = abi::CPosition::encode(&position);
        Self { position, goal: Goal::Most, start, moves: &[], time: Self::DEFAULT_TIME }
    }
}
