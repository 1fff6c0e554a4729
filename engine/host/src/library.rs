//! Loading a plugin's library into this process.

use std::error::Error;
use std::mem;
use std::path::{Path, PathBuf};

use reversi_arena::player::{Fault, Plugin};
use reversi_strategy::abi;

use crate::os::{self, Image};

/// Loads a library for good, because unloading one crashes when its thread-local destructors run.
///
/// # Errors
///
/// If it cannot be loaded, or is no plugin for this ABI.
///
/// # Safety
///
/// The library's code runs in this process, and must keep to `reversi.h`.
pub unsafe fn load(image: Image) -> Result<Plugin, Fault> {
    // SAFETY: the caller vouches for it.
    unsafe { load_file(&kept(image)) }
}

/// The path of an image that is never dropped. The loader knows a library by its path, so no later
/// image may get the same.
pub(crate) fn kept(image: Image) -> PathBuf {
    mem::ManuallyDrop::new(image).path()
}

/// As [`load`], from a file that nobody changes.
///
/// # Safety
///
/// As for [`load`].
pub unsafe fn load_file(path: &Path) -> Result<Plugin, Fault> {
    // SAFETY: the caller vouches for the library's initialisers.
    let library = unsafe { os::open_library(path) }.map_err(|error| {
        let cause = error.source().map_or_else(|| error.to_string(), ToString::to_string);
        let cause = cause.trim_start_matches(&format!("{}: ", path.display()));
        Fault::crash(format!("it cannot be loaded as a shared library: {cause}"))
    })?;
    let library = mem::ManuallyDrop::new(library);

    // SAFETY: this is the entry's type in the header, and the library is never unloaded.
    unsafe {
        let entry = library.get::<unsafe extern "C" fn() -> *const abi::Plugin>(abi::ENTRY);
        let missing =
            "it is no reversi plugin: it exports no `reversi_entry`; is `export!` missing?";
        Plugin::of_entry(entry.map_err(|_| Fault::crash(missing))?())
    }
}
