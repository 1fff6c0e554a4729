//! Messages between this module and the page, carried by `engine/web/js/backend/engine-worker.js`.
//!
//! A web worker cannot block until a message arrives, unless the web server sends the headers for
//! cross-origin isolation. So `remake` rewrites the module with Binaryen's Asyncify pass. A call of
//! `exchange` saves the call stack and returns to JavaScript, which restores the stack when the
//! reply arrives. To the Rust code, `exchange` is an ordinary blocking call.

use std::time::Duration;

use reversi_api::answers::FailureKind;
use reversi_arena::player::SystemClocks;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The size of the buffer in which Asyncify saves the call stack, in bytes.
const STACK_SPACE: usize = 1 << 20;

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// `exchange` and `fetch` return the length of their reply. `take_reply` then copies the reply.
    fn exchange(message: *const u8, length: usize) -> usize;
    fn fetch(name: *const u8, length: usize) -> usize;
    fn take_reply(buffer: *mut u8);
    fn panicked(message: *const u8, length: usize);
    safe fn milliseconds() -> f64;
}

/// A message from this module to the page. The page replies to every message.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Message<'a> {
    /// Asks for the next request to a route.
    Next,
    /// Asks for the body of the current request.
    Body,
    /// Ends the current request with its answer.
    Answer { body: &'a str },
    /// Ends the current request with an error.
    Refuse { kind: FailureKind, reason: &'a str },
    /// Asks for the name and the origin of each script on the list of bots.
    Scripts,
    /// Asks for the site's rubric, and gets `null` if the site has none.
    Rubric,
    /// Asks for the source code of the script called `name`.
    Source { name: &'a str },
    /// Asks for a sandbox to run a script in, and gets its number. The page may reuse an idle
    /// sandbox that was opened with the same `key`.
    Open { key: &'a str, language: &'a str, arguments: &'a [&'a str], memory: u64 },
    /// Sends `request` to a sandbox, and gets its answer. `seconds` is the timeout.
    Call { sandbox: u32, request: &'a str, seconds: f64 },
    /// Tells the page that this instance has finished with a sandbox.
    Release { sandbox: u32 },
    /// Passes on the newest games of a running tournament, as the JSON of an `TournamentUpdate`.
    Games { update: &'a str },
}

/// Sends a message to the page, waits for the reply, and returns the reply's bytes.
pub fn send(message: &Message) -> Vec<u8> {
    let json = serde_json::to_vec(message).expect("every message can be serialised");
    // SAFETY: the worker reads only the `json.len()` bytes at the pointer.
    reply(unsafe { exchange(json.as_ptr(), json.len()) })
}

/// Sends a message to the page, waits for the reply, and parses the reply as JSON.
pub fn ask<T: DeserializeOwned>(message: &Message) -> T {
    serde_json::from_slice(&send(message)).expect("the page and the engine are the same version")
}

/// Downloads one of the search's data files, such as the weights for a board.
pub fn fetch_data(name: &str) -> Vec<u8> {
    // SAFETY: the worker reads only the `name.len()` bytes at the pointer.
    reply(unsafe { fetch(name.as_ptr(), name.len()) })
}

fn reply(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the worker writes exactly `length` bytes, and the buffer has that size.
    unsafe { take_reply(bytes.as_mut_ptr()) };
    bytes
}

/// Passes a panic's message to the page, which then ends this instance of the module.
pub fn report_panic(message: &str) {
    // SAFETY: the worker reads only the `message.len()` bytes at the pointer.
    unsafe { panicked(message.as_ptr(), message.len()) };
}

/// The clocks for a stock bot. A browser cannot read CPU time, so both give the wall time.
pub const CLOCKS: SystemClocks = SystemClocks { cpu: seconds, wall: seconds };

/// The time since the web worker started.
pub fn now() -> Duration {
    Duration::from_secs_f64(seconds())
}

extern "C" fn seconds() -> f64 {
    milliseconds() / 1000.0
}

/// Allocates the buffer in which Asyncify saves the call stack. Returns the structure that Asyncify
/// expects: a pointer to the buffer's start, and a pointer to its end.
#[unsafe(no_mangle)]
extern "C" fn stack_space() -> *mut [*mut u8; 2] {
    let space = vec![0; STACK_SPACE].leak().as_mut_ptr_range();
    Box::into_raw(Box::new([space.start, space.end]))
}
