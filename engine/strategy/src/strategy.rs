//! The trait that a bot implements.

use crate::{Game, Move, OptionSpec, Result, Rng, Setup, Thinking, Turn};

/// A way of playing. The judge makes a new value for each game.
///
/// A bot that takes its chances from the [`Rng`] alone, and never reads a clock, plays the same
/// games for the same seed. A panic loses the game and harms nothing else.
pub trait Strategy: Sized + 'static {
    /// One line that tells users how this bot plays.
    const ABOUT: &str = "";
    /// The games that it plays.
    const GAMES: &[Game] = Game::ALL;
    /// The options that users may set, in a manifest or as in `stable:depth=4`.
    const OPTIONS: &[OptionSpec] = &[];

    /// Makes the bot for one game.
    ///
    /// # Errors
    ///
    /// Whatever keeps the bot from playing, such as a missing file.
    fn new(setup: &Setup) -> Result<Self>;

    /// Chooses a move. It is asked only when there is a legal placement.
    fn choose(&mut self, turn: &Turn, rng: &mut Rng) -> Move;

    /// What it has to say of the move that it has just chosen. It is asked only if a user looks on.
    fn thinking(&self) -> Thinking {
        Thinking::default()
    }
}
