//! Tests compatibility with earlier releases. Release N of the program wrote the files in
//! `tests/cases/release-N`. Never change those files or these tests to make a later release pass.

mod api;
mod interface;
mod second;
mod stored;

use std::fs;

use serde_json::Value;
use walkdir::WalkDir;

use crate::arena::{Arena, ROOT};

/// An arena with a copy of the files in `tests/cases/release-1`.
fn cases() -> Arena {
    cases_of(1)
}

/// An arena with a copy of the files in `tests/cases/release-N`, where N is `release`.
pub fn cases_of(release: u32) -> Arena {
    let (arena, folder) = (Arena::new(), format!("{ROOT}/tests/cases/release-{release}"));
    for entry in WalkDir::new(&folder).into_iter().map(Result::unwrap) {
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(&folder).unwrap().to_str().unwrap();
            arena.write(name, fs::read(entry.path()).unwrap());
        }
    }
    arena
}

/// Returns true if the JSON value `new` contains everything in `old`. `new` may have extra keys,
/// and its floating-point numbers may differ by rounding.
fn includes(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| includes(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| includes(new, old))
        }
        (Value::Number(new), Value::Number(old)) if old.is_f64() => {
            new.is_f64() && (new.as_f64().unwrap() - old.as_f64().unwrap()).abs() < 1e-9
        }
        _ => new == old,
    }
}
