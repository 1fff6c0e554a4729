//! Works out the likely cause of a worker's crash from its error message and output.

use reversi_arena::hint::Hint;
use reversi_arena::player::{End, Fault};

use crate::config::WorkerConfig;

/// Parts of the out-of-memory messages of Rust, Python, Java, JavaScript and C++.
const OUT_OF_MEMORY: [&str; 5] =
    ["memory allocation of", "MemoryError", "out of memory", "bad_alloc", "Cannot allocate memory"];
/// The C library's messages for the errors that the sandbox causes, `EACCES` and `EPERM`.
const REFUSED: [&str; 2] = ["Permission denied", "Operation not permitted"];

/// Builds the fault for a crash, and adds the likely cause if the evidence points to the memory
/// limit, the stack or the sandbox. `refused` says that the judge has refused one of the bot's
/// system calls.
pub(crate) fn crash(reason: &str, printed: &str, config: &WorkerConfig, refused: bool) -> Fault {
    let says =
        |signs: &[&str]| signs.iter().any(|sign| reason.contains(sign) || printed.contains(sign));
    let is_sandboxed = config.sandbox.is_some();
    let (cause, hint) = match config.memory_mb {
        Some(limit) if says(&OUT_OF_MEMORY) => {
            (format!("; it ran out of its {limit} MB of memory"), Some(Hint::Memory))
        }
        _ if says(&["has overflowed its stack"]) => (" after a stack overflow".into(), None),
        _ if reason.contains("ModuleNotFoundError") => (String::new(), Some(Hint::PythonModule)),
        _ if is_sandboxed && (refused || says(&REFUSED)) => {
            ("; the sandbox blocked something that the bot tried to do".into(), Some(Hint::Sandbox))
        }
        _ if is_sandboxed && reason.contains("No such file or directory") => {
            ("; in the sandbox, a bot can see only its own files".into(), Some(Hint::Sandbox))
        }
        _ => (String::new(), None),
    };
    Fault::new(End::Crash, format!("{reason}{cause}"), hint)
}
