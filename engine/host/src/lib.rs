//! Runs plugins and tools on this machine. This crate is internal to the engine.
//!
//! A plugin is either [`load`]ed into this process, or given to a [`Worker`]: a process that loads
//! it, and is watched from outside.

#[cfg(not(target_os = "linux"))]
compile_error!("reversi runs on Linux; on Windows, use WSL 2");

mod conditions;
mod exit;
mod library;
mod linux;
mod output;
pub mod protocol;
mod tool;
mod watch;
mod worker;

pub use conditions::{Conditions, Sandbox};
pub use library::load;
pub use linux::{Channel, Image, SIGNAL_CALLS, raise_file_limit};
pub use output::Echo;
pub use tool::run_tool;
pub use worker::Worker;
