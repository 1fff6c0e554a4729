//! Runs plugins, and outside tools such as cargo, on this machine. This crate is internal to the
//! engine.
//!
//! A plugin is either [`load`]ed into this process, or given to a [`Worker`]. A worker is a
//! separate process that loads the plugin, while this process enforces its limits.

#![allow(clippy::missing_errors_doc, clippy::must_use_candidate, reason = "the crate is internal")]

pub mod clocks;
mod config;
mod disk;
mod exit;
mod library;
pub mod os;
mod output;
pub mod protocol;
mod scratch;
mod tool;
mod watch;
mod withheld;
mod worker;

pub use config::{Sandbox, WorkerConfig};
pub use disk::{full_disk, mentions_full_disk};
pub use library::{load, load_file};
pub use os::Image;
pub use output::Echo;
pub use scratch::SCRATCH_BYTES;
pub use tool::run_tool;
pub use withheld::{ForfeitMessage, WithheldFiles};
pub use worker::Worker;
