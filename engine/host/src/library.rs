//! Loads a plugin's shared library into this process.

use std::error::Error;
use std::mem;
use std::path::{Path, PathBuf};

use reversi_arena::player::{Fault, Plugin};
use reversi_strategy::abi;

use crate::os::{self, Image};

/// Loads a plugin's library. The library is never unloaded, because its thread-local destructors
/// could still run afterwards and crash.
///
/// # Errors
///
/// If the library cannot be loaded, or is not a plugin for this ABI.
///
/// # Safety
///
/// The library's code runs in this process, so it must follow the rules in `reversi.h`.
pub unsafe fn load(image: Image) -> Result<Plugin, Fault> {
    // SAFETY: the caller guarantees that the library follows `reversi.h`.
    unsafe { load_file(&leaked_path(image)) }
}

/// Leaks an image, and returns its path. The dynamic loader identifies libraries by path, so the
/// path of a loaded library must never be reused for another.
pub(crate) fn leaked_path(image: Image) -> PathBuf {
    mem::ManuallyDrop::new(image).path()
}

/// Like [`load`], but from a file. The file must not change while the library is loaded.
///
/// # Safety
///
/// The library's code runs in this process, so it must follow the rules in `reversi.h`.
pub unsafe fn load_file(path: &Path) -> Result<Plugin, Fault> {
    // SAFETY: the caller guarantees that the library's initialisers are safe to run.
    let library = unsafe { os::open_library(path) }.map_err(|error| {
        let cause = error.source().map_or_else(|| error.to_string(), ToString::to_string);
        let cause = cause.trim_start_matches(&format!("{}: ", path.display()));
        Fault::crash(format!("the file cannot be loaded as a shared library: {cause}"))
    })?;
    let library = mem::ManuallyDrop::new(library);

    // SAFETY: `reversi.h` declares the entry point with this type, and the library is never
    // unloaded.
    unsafe {
        let entry = library.get::<unsafe extern "C" fn() -> *const abi::PluginTable>(abi::ENTRY);
        let missing = "the library exports no `reversi_entry`; in Rust, add `export!(YourBot);`";
        Plugin::of_entry(entry.map_err(|_| Fault::crash(missing))?())
    }
}
