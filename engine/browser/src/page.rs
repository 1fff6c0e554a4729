//! The module's side of `engine/web/js/backend/engine-worker.js`.
//!
//! A worker cannot block on a message, unless its host sends special headers. So `remake` has
//! Binaryen's Asyncify pass rewrite the module: `exchange` puts the call stack aside, and the worker
//! brings it back with the reply. To the code here, that is a call like any other.

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// The bytes in which the call stack waits.
const STACK_SPACE: usize = 1 << 20;

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// These two return the length of a reply, which `take_reply` then writes.
    fn exchange(message: *const u8, length: usize) -> usize;
    fn fetch(name: *const u8, length: usize) -> usize;
    fn take_reply(buffer: *mut u8);
    fn panicked(message: *const u8, length: usize);
    safe fn milliseconds() -> f64;
}

/// What the module tells the page, or asks of it.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Message<'a> {
    /// Waits for a request.
    Next,
    /// The request's body.
    Body,
    /// Ends the request.
    Answer { body: &'a str },
    /// Ends the request.
    Refuse { reason: &'a str },
    /// The names and origins of the scripts on the list.
    Scripts,
    /// The bytes of one of them.
    Source { name: &'a str },
    /// A sandbox's number. One that was opened under this `key` before may be used again.
    Open { key: &'a str, language: &'a str, arguments: &'a [&'a str], memory: u64 },
    /// What a sandbox answers within so many seconds.
    Call { sandbox: u32, request: &'a str, seconds: u64 },
    /// Gives a sandbox back.
    Release { sandbox: u32 },
    /// A tournament's `Update`, as JSON.
    Games { update: &'a str },
}

/// Waits for the page's reply.
pub fn send(message: &Message) -> Vec<u8> {
    let json = serde_json::to_vec(message).expect("every message is JSON");
    // SAFETY: the worker reads that many bytes.
    reply(unsafe { exchange(json.as_ptr(), json.len()) })
}

/// Waits for a reply that is JSON.
pub fn ask<T: DeserializeOwned>(message: &Message) -> T {
    serde_json::from_slice(&send(message)).expect("the page is of this engine's version")
}

/// One of the search's files.
pub fn fetch_data(name: &str) -> Vec<u8> {
    // SAFETY: the worker reads that many bytes.
    reply(unsafe { fetch(name.as_ptr(), name.len()) })
}

fn reply(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the worker writes the reply whose length it has just given.
    unsafe { take_reply(bytes.as_mut_ptr()) };
    bytes
}

/// Ends the instance.
pub fn report_panic(message: &str) {
    // SAFETY: the worker reads that many bytes.
    unsafe { panicked(message.as_ptr(), message.len()) };
}

/// The time since the worker began.
pub fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

/// Makes Asyncify's structure: where the space for the call stack begins, and where it ends.
#[unsafe(no_mangle)]
extern "C" fn stack_space() -> *mut [*mut u8; 2] {
    let space = vec![0; STACK_SPACE].leak().as_mut_ptr_range();
    Box::into_raw(Box::new([space.start, space.end]))
}
