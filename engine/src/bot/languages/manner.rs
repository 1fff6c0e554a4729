//! What is known of a bot's play before it is loaded.

use std::borrow::Cow;

use reversi_arena::error::{Error, Result};
use reversi_arena::judge::Notation;
use reversi_rules::Game;

#[derive(Clone, Debug)]
pub struct Manner {
    /// It plays no others, whatever its plugin offers.
    pub games: Cow<'static, [Game]>,
    /// The game that settles a tie among those that the most bots play.
    pub favourite_game: Option<Game>,
    /// How its authors write a move.
    pub notation: Notation,
    /// Why it can begin only at the standard start, if that is so.
    pub start_rule: Option<&'static str>,
    /// Whether it can take over a game that others have begun.
    pub takes_over: bool,
    /// Whether the clock may stop it in a move.
    pub is_clocked: bool,
    /// What it was taken for, where its user has not said.
    pub recognised_as: Option<String>,
}

impl Manner {
    /// That of a bot which takes whatever comes.
    pub(crate) const ANY: Self = Self {
        games: Cow::Borrowed(Game::ALL),
        favourite_game: None,
        notation: Notation::Names,
        start_rule: None,
        takes_over: true,
        is_clocked: false,
        recognised_as: None,
    };

    /// Fails if the bot cannot play games that begin elsewhere than at the standard start.
    pub fn check_start(&self, is_standard: bool) -> Result<()> {
        self.start_rule.filter(|_| !is_standard).map_or(Ok(()), |rule| Err(Error::input(rule)))
    }
}
