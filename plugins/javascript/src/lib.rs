//! The adapter for JavaScript bots in the hex course's interface. It runs them on an embedded
//! `QuickJS` interpreter.
//!
//! This crate is built as a plugin, and for the static site as a WebAssembly module. `course.js`
//! has the helpers that the course gives to bots. `host.js` finds and calls the player, and
//! `globals.js` checks the names of its globals. `console.js` and `clone.js` supply browser
//! features that `QuickJS` lacks. `marks.rs` finds the line of a wrong answer, and `sampler.rs` and
//! `stuck.rs` find the line of a timeout.

#[cfg(target_family = "wasm")]
mod browser;
mod marks;
mod memory;
mod player;
#[cfg(not(target_family = "wasm"))]
mod plugin;
mod sampler;
mod script;
mod stuck;
mod time;
