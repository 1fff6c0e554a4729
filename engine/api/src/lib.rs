//! What the web page's routes take and give. `docs/routes.md` describes them.
//!
//! The server and the engine in the browser both answer with this. Each brings its own transport,
//! its own way of running bots, and its own place for tournaments. This crate is internal.

#![allow(clippy::missing_errors_doc, clippy::must_use_candidate, reason = "the crate is internal")]

pub mod analysis;
pub mod boards;
pub mod bots;
pub mod exam;
pub mod files;
pub mod games;
pub mod given;
pub mod line;
pub mod opponent;
pub mod paste;
pub mod study;
pub mod tournaments;
