//! What each release promised. The cases in `tests/cases/release-N` were written by that release's
//! program, and neither they nor these tests may change to make a later one pass.

mod api;
mod interface;
mod second;
mod stored;

use std::fs;

use serde_json::Value;
use walkdir::WalkDir;

use crate::arena::{Arena, ROOT};

/// A folder with a copy of the first release's cases.
fn cases() -> Arena {
    cases_of(1)
}

/// A folder with a copy of a release's cases.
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

/// Whether `new` has all that `old` had. It may have more keys, and round in another way.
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
