//! Plays a file in the hex course's JavaScript interface, on an embedded `QuickJS`.
//!
//! It is a plugin, or in a browser a WebAssembly module of its own. `course.js` has what the course
//! gives its players, and `host.js` finds and calls the player. `globals.js` watches its names.
//! `console.js` and `clone.js` supply what a browser has and `QuickJS` lacks.

#[cfg(target_family = "wasm")]
mod browser;
mod memory;
mod player;
#[cfg(not(target_family = "wasm"))]
mod plugin;
mod script;
