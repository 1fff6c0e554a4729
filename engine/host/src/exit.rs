//! What seems to lie behind a worker's crash.

use reversi_arena::hint::Hint;
use reversi_arena::player::{End, Fault};

use crate::conditions::Conditions;

/// What the runtimes of Rust, Python, Java, JavaScript and C++ say when memory is refused them.
const OUT_OF_MEMORY: [&str; 5] =
    ["memory allocation of", "MemoryError", "out of memory", "bad_alloc", "Cannot allocate memory"];
/// What the C library calls the sandbox's refusals.
const REFUSED: [&str; 2] = ["Permission denied", "Operation not permitted"];

/// A crash, with the limit that seems to lie behind it.
pub(crate) fn crash(reason: &str, printed: &str, conditions: &Conditions, refused: bool) -> Fault {
    let says =
        |signs: &[&str]| signs.iter().any(|sign| reason.contains(sign) || printed.contains(sign));
    let is_sandboxed = conditions.sandbox.is_some();
    let (cause, hint) = match conditions.memory_mb {
        Some(limit) if says(&OUT_OF_MEMORY) => {
            (format!("; it ran out of its {limit} MB of memory"), Some(Hint::Memory))
        }
        _ if says(&["has overflowed its stack"]) => (" after a stack overflow".into(), None),
        _ if reason.contains("ModuleNotFoundError") => (String::new(), Some(Hint::PythonModule)),
        _ if is_sandboxed && (refused || says(&REFUSED)) => {
            ("; the sandbox refused it something".into(), Some(Hint::Sandbox))
        }
        _ if is_sandboxed && reason.contains("No such file or directory") => {
            ("; in the sandbox it sees only its own files".into(), Some(Hint::Sandbox))
        }
        _ => (String::new(), None),
    };
    Fault::new(End::Crash, format!("{reason}{cause}"), hint)
}
