//! Working with bots that were written for other judges: child processes and their protocols, the
//! courses' Python conventions, and Jupyter notebooks.
//!
//! The adapters use this crate to play such a bot. The engine uses it to learn, before any game,
//! what the bot can do. The crate is internal to both.

#![allow(clippy::missing_errors_doc, clippy::must_use_candidate, reason = "the crate is internal")]

pub mod conventions;
pub mod limits;
pub mod notebook;
pub mod process;
pub mod protocols;
