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

mod as_text;
mod ask;
mod bot;
mod check;
#[doc(hidden)]
pub mod cli;
mod digest;
mod error;
mod grade;
mod gtp;
mod incident;
mod judge;
mod lineup;
mod manifest;
mod openings;
mod parallel;
mod played;
mod record;
mod results;
mod review;
mod scaffold;
mod schedule;
mod settings;
mod shard;
mod solve;
mod stats;
mod text;
mod tournament;
mod trial;
mod web;

pub use ask::{BotInfo, BotOption};
pub use bot::Bot;
pub use error::{Error, ErrorKind, Result};
pub use manifest::Manifest;
pub use openings::Openings;
pub use record::Existing;
pub use results::{Match, Outcomes, Results, Standing};
pub use reversi_rules as rules;
pub use reversi_strategy as strategy;
pub use settings::{IllegalRule, Settings};
pub use shard::Shard;
pub use stats::{Hypothesis, Sprt, SprtState};
pub use tournament::Tournament;

/// The 6x6 course's test: `games` games against `house`, with `bot` as Black in the first.
///
/// ```
/// let result = reversi::play_reversi(&reversi::Bot::named("stable")?, 6, 1)?;
/// assert!(result.passed);
/// # Ok::<(), reversi::Error>(())
/// ```
///
/// # Errors
///
/// If `games` is 0, or the bot cannot be built, loaded or play 6x6.
pub fn play_reversi(bot: &Bot, games: u64, seed: u64) -> Result<Match> {
    let settings = Settings { game: Some(rules::Game::Six), games, seed, ..Settings::default() };
    let tournament = Tournament::between(bot, &Bot::named("house")?, &settings)?;
    Ok(tournament.play()?.pairings.remove(0))
}
