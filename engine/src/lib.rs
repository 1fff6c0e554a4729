//! An arena for Reversi and Hexareversi bots.
//!
//! This is the library that the `reversi` program is built on. To run a tournament, create some
//! [`Bot`]s by name or read them from a [`Manifest`]. Then prepare a [`Tournament`] with your
//! [`Settings`], and play it to get the [`Results`].
//!
//! To run only the 6x6 course's test, call [`play_reversi`]. A bot can also be a strategy that is
//! defined in your own program:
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

// Each module uses only the modules that are listed before it. The hidden modules are public only
// for the `reversi` program and the Python module, and may change in any release.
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
#[doc(hidden)]
pub mod dataset;
#[doc(hidden)]
pub mod ladder;

#[doc(hidden)]
pub mod review;

pub use ask::{BotInfo, BotOption};
pub use bot::Bot;
pub use bot::manifest::Manifest;
pub use course::play_reversi;
pub use reversi_arena::error::{Error, ErrorKind, Result};
pub use reversi_arena::judge::IllegalRule;
pub use reversi_arena::player::ClockKind;
pub use reversi_arena::results::{Match, Outcomes, Results, SearchMeans, Standing, TimeUse};
pub use reversi_arena::schedule::Shard;
pub use reversi_arena::stats::{Hypothesis, Sprt, SprtState};
pub use reversi_arena::time::GameTime;
pub use reversi_rules as rules;
pub use reversi_strategy as strategy;
pub use settings::{Openings, Settings};
pub use tournament::{Existing, Tournament};
