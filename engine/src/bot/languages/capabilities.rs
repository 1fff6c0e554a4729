//! What the engine knows about a bot's abilities before it loads the bot.

use std::borrow::Cow;
use std::time::Duration;

use reversi_arena::error::{Error, Result};
use reversi_arena::judge::Notation;
use reversi_arena::time::{GameTime, TimeControl};
use reversi_interop::limits::CourseLimits;
use reversi_rules::Game;

use crate::settings::seconds;

#[derive(Clone, Debug)]
pub struct Capabilities {
    /// The only games that the bot can play, even if its plugin offers more.
    pub games: Cow<'static, [Game]>,
    /// The bot's preferred game. When the engine chooses the game that the most bots can play, this
    /// preference breaks ties.
    pub favourite_game: Option<Game>,
    /// How moves are written in messages to the bot's author: as cell names, or as (row, column).
    pub notation: Notation,
    /// If the bot can begin only from the standard start position, the error message that says why.
    pub start_rule: Option<&'static str>,
    /// Whether the bot can continue a game in which it did not choose the earlier moves.
    pub takes_over: bool,
    /// Whether the bot thinks until the clock stops it, so that its games may not be repeatable.
    pub is_clocked: bool,
    /// Whether the bot can play several games at the same time.
    pub plays_in_parallel: bool,
    /// The limits of the course or contest that the bot was written for, where they go beyond the
    /// default.
    pub course_time: TimeControl,
    /// The convention and player that the engine detected, written as options. `None` if nothing
    /// was detected, or if the user has named the convention and left no choice of player.
    pub recognised_as: Option<String>,
}

/// Makes a time control from a course's limits, which are in seconds.
pub(super) fn course_time(limits: CourseLimits) -> Result<TimeControl> {
    let time = |limit: Option<f64>| limit.map(seconds).transpose();
    let control = TimeControl {
        time: time(limits.game)?.map(|start| GameTime::new(start, Duration::ZERO)),
        move_time: time(limits.each_move)?,
        first_move_time: time(limits.first_move)?,
        ..TimeControl::UNSET
    };
    control.check().map(|()| control)
}

impl Capabilities {
    /// The abilities of a bot with no restrictions.
    pub const ANY: Self = Self {
        games: Cow::Borrowed(Game::ALL),
        favourite_game: None,
        notation: Notation::Names,
        start_rule: None,
        takes_over: true,
        is_clocked: false,
        plays_in_parallel: true,
        course_time: TimeControl::UNSET,
        recognised_as: None,
    };

    /// Fails if the games do not begin from the standard start position, and the bot requires that.
    pub fn check_start(&self, is_standard: bool) -> Result<()> {
        self.start_rule.filter(|_| !is_standard).map_or(Ok(()), |rule| Err(Error::input(rule)))
    }
}
