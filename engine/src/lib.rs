//! An arena for Reversi and Hexareversi bots.
//!
//! This is the library under the `reversi` program. Name [`Bot`]s or take them from a
//! [`Manifest`], prepare a [`Tournament`] with some [`Settings`], and play it for its [`Results`].
//! For the course's test alone there is [`play_reversi`], which also takes a strategy of your own:
//!
//! ```
//! use reversi::strategy::{Move, Result, Rng, Setup, Strategy, Turn};
//! use reversi::{Bot, play_reversi};
//!
//! struct FirstCell;
//!
//! impl Strategy for FirstCell {
//!     fn new(_: &Setup) -> Result<Self> {
//!         Ok(Self)
//!     }
//!
//!     fn choose(&mut self, turn: &Turn, _: &mut Rng) -> Move {
//!         turn.position().placements().first().into()
//!     }
//! }
//!
//! let result = play_reversi(&Bot::of::<FirstCell>("first"), 100, 1)?;
//! assert!(result.losses > result.wins);
//! # Ok::<(), reversi::Error>(())
//! ```

// Each module uses only those above it. The hidden modules are public only for the `reversi`
// program in `engine/cli`, and no promise of compatibility covers them.
#![allow(clippy::must_use_candidate, clippy::return_self_not_must_use, reason = "internal items")]

#[doc(hidden)]
pub mod system;

#[doc(hidden)]
pub mod settings;

#[doc(hidden)]
pub mod bot;

#[doc(hidden)]
pub mod entrant;

#[doc(hidden)]
pub mod tournament;

#[doc(hidden)]
pub mod ask;
#[doc(hidden)]
pub mod course;

pub use ask::{BotInfo, BotOption};
pub use bot::Bot;
pub use bot::manifest::Manifest;
pub use course::play_reversi;
pub use reversi_arena::error::{Error, ErrorKind, Result};
pub use reversi_arena::judge::IllegalRule;
pub use reversi_arena::results::{Match, Outcomes, Results, Standing};
pub use reversi_arena::schedule::Shard;
pub use reversi_arena::stats::{Hypothesis, Sprt, SprtState};
pub use reversi_rules as rules;
pub use reversi_strategy as strategy;
pub use settings::{Openings, Settings};
pub use tournament::{Existing, Tournament};
