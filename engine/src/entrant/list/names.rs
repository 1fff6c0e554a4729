//! The parts of a path by which code may name it.

use std::ffi::OsStr;
use std::path::Path;

pub(super) fn name_of(path: &Path) -> &str {
    as_word(path.file_name())
}

/// The name up to its first dot, by which a module is imported.
pub(super) fn prefix_of(path: &Path) -> &str {
    as_word(path.file_prefix())
}

pub(super) fn extension_of(path: &Path) -> Option<&str> {
    path.extension()?.to_str()
}

/// A name that is no text matches no word of a source.
fn as_word(name: Option<&OsStr>) -> &str {
    name.and_then(OsStr::to_str).unwrap_or("\0")
}
