//! All that a Reversi bot needs. Implement [`Strategy`], and [`export!`] it from a `cdylib`.
//!
//! ```
//! use reversi_strategy::{Move, Result, Rng, Setup, Strategy, Turn, export};
//!
//! struct Greedy;
//!
//! impl Strategy for Greedy {
//!     const ABOUT: &str = "Turns as many discs as it can.";
//!
//!     fn new(_: &Setup) -> Result<Self> {
//!         Ok(Self)
//!     }
//!
//!     fn choose(&mut self, turn: &Turn, rng: &mut Rng) -> Move {
//!         let position = turn.position();
//!         let best = position.placements().best_by(|cell| position.flips(cell).len());
//!         rng.pick(best).into()
//!     }
//! }
//!
//! export!(Greedy);
//! ```

#[doc(hidden)]
pub mod abi;
pub mod adapter;
#[doc(hidden)]
pub mod export;
mod look_ahead;
mod options;
mod rng;
mod turn;

pub use look_ahead::best_moves;
pub use options::{OptionSpec, Setup};
pub use reversi_rules::{Cell, Cells, Game, Move, Position, Side};
pub use rng::Rng;
pub use turn::Turn;

/// A result whose error is shown to the user. `?` and `Err("why".into())` both make one.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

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
}
