//! The trait that a bot implements.

use crate::{Game, Move, OptionSpec, Result, Rng, Setup, Thinking, Turn};

/// A Reversi bot. The engine creates a new value of the implementing type for each game.
///
/// If a bot gets all its randomness from the [`Rng`] and never reads a clock, the same seed always
/// gives the same games. A bot that panics loses that game, and the tournament continues.
pub trait Strategy: Sized + 'static {
    /// One line that tells users how this bot plays.
    const ABOUT: &str = "";
    /// The games that the bot can play.
    const GAMES: &[Game] = Game::ALL;
    /// The options that users may set, either in a manifest or after the bot's name, as in
    /// `stable:depth=4`.
    const OPTIONS: &[OptionSpec] = &[];

    /// Makes the bot for one game.
    ///
    /// # Errors
    ///
    /// If the bot cannot play, for example because a file is missing.
    fn new(setup: &Setup) -> Result<Self>;

    /// Chooses a move. The engine calls this only when the bot has at least one legal placement.
    fn choose(&mut self, turn: &Turn, rng: &mut Rng) -> Move;

    /// Statistics for the move that the bot has just chosen, such as the search depth. The engine
    /// calls this after each [`Strategy::choose`].
    fn thinking(&self) -> Thinking {
        Thinking::default()
    }
}
