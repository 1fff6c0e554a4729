//! What the first release promised. The cases in `tests/cases/release-1` were written by that
//! release's program, and neither they nor these tests may change to make a later one pass.

mod api;
mod interface;
mod stored;

use std::fs;

use walkdir::WalkDir;

use crate::arena::{Arena, ROOT};

/// A folder with a copy of the cases.
fn cases() -> Arena {
    let (arena, folder) = (Arena::new(), format!("{ROOT}/tests/cases/release-1"));
    for entry in WalkDir::new(&folder).into_iter().map(Result::unwrap) {
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(&folder).unwrap().to_str().unwrap();
            arena.write(name, fs::read(entry.path()).unwrap());
        }
    }
    arena
}
