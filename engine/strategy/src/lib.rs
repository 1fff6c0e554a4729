//! Everything needed to write a Reversi bot in Rust. Implement [`Strategy`], and [`export!`] your
//! type from a `cdylib` crate.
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
mod result;
mod rng;
mod stopwatch;
mod strategy;
mod thinking;
mod turn;

pub use look_ahead::{Outlook, best_moves, look_ahead};
pub use options::{OptionSpec, Setup};
pub use result::Result;
pub use reversi_rules::{Cell, Cells, Game, Goal, Move, Position, Side};
pub use rng::Rng;
pub use stopwatch::Stopwatch;
pub use strategy::Strategy;
pub use thinking::Thinking;
pub use turn::Turn;
