//! The host's side of the plugin boundary. This crate is internal to the engine.
//!
//! A [`Player`] is a loaded plugin that plays one game at a time. It is either [`Local`], and
//! called directly, or a [`Worker`]: a process that holds a `Local` of its own and is watched
//! from outside.

#[cfg(not(target_os = "linux"))]
compile_error!("reversi runs on Linux; on Windows, use WSL 2");

mod conditions;
mod description;
mod exit;
mod linux;
mod local;
mod output;
mod player;
mod plugin;
pub mod protocol;
mod services;
mod stream;
mod tool;
mod watch;
mod worker;

pub use conditions::{Conditions, Sandbox};
pub use description::{Description, Kind, OptionInfo};
pub use linux::{Channel, Image, SIGNAL_CALLS, raise_file_limit};
pub use local::Local;
pub use output::Echo;
pub use player::{Answer, Failure, Fault, History, Player};
pub use plugin::Plugin;
pub use stream::{Seed, Stream};
pub use tool::run_tool;
pub use worker::Worker;
