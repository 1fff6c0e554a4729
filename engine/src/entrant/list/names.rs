//! Extracts the parts of a file name that source code may use to refer to the file.

use std::ffi::OsStr;
use std::path::Path;

pub(super) fn name_of(path: &Path) -> &str {
    as_word(path.file_name())
}

/// The file name up to its first dot, which is the name under which a module is imported.
pub(super) fn prefix_of(path: &Path) -> &str {
    as_word(path.file_prefix())
}

pub(super) fn extension_of(path: &Path) -> Option<&str> {
    path.extension()?.to_str()
}

/// Converts a file name to a string. A name that is missing or not UTF-8 becomes NUL, which matches
/// no word of any source.
fn as_word(name: Option<&OsStr>) -> &str {
    name.and_then(OsStr::to_str).unwrap_or("\0")
}
