//! The portable core of the engine: players, the judge, tournaments, their results and records, and
//! the analysis of games.
//!
//! This crate starts no process, opens no file and reads no clock, so it builds for WebAssembly.
//! The caller supplies those services. The crate is internal to the engine, except for the items
//! that the `reversi` library re-exports.

#![allow(clippy::missing_errors_doc, clippy::must_use_candidate, reason = "the crate is internal")]

pub mod hint;
pub mod line;
pub mod player;

#[cfg(feature = "judge")]
pub mod course;
#[cfg(feature = "judge")]
pub mod error;
#[cfg(feature = "judge")]
pub mod game_file;
#[cfg(feature = "judge")]
pub mod input;
#[cfg(feature = "judge")]
pub mod judge;
#[cfg(feature = "judge")]
pub mod ladder;
#[cfg(feature = "judge")]
pub mod record;
#[cfg(feature = "judge")]
pub mod results;
#[cfg(feature = "judge")]
pub mod schedule;
#[cfg(feature = "judge")]
pub mod stats;
#[cfg(feature = "judge")]
pub mod study;
#[cfg(feature = "judge")]
pub mod text;
#[cfg(feature = "judge")]
pub mod time;
#[cfg(feature = "judge")]
pub mod tournament;
#[cfg(feature = "judge")]
pub mod trial;
