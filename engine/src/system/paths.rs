//! Converts file names to text and back. A byte that is not valid UTF-8 is escaped, as in
//! `Jos\xe9.py`. So different names never look alike, and a printed command still finds the file.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use reversi_host::os::files;

pub fn to_text(name: impl AsRef<OsStr>) -> String {
    let mut text = String::new();
    for chunk in name.as_ref().as_encoded_bytes().utf8_chunks() {
        text += chunk.valid();
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text
}

/// Formats a relative path with `/` as the separator, on every operating system.
pub fn to_slash_path(path: &Path) -> String {
    path.iter().map(to_text).collect::<Vec<_>>().join("/")
}

/// The relative path from `folder` to `path`, such as `../data/w.txt`. Both must be canonical.
pub fn relative(path: &Path, folder: &Path) -> String {
    let shared = folder.ancestors().find(|it| path.starts_with(it)).unwrap_or(Path::new(""));
    let ups = folder.components().count() - shared.components().count();
    "../".repeat(ups) + &to_slash_path(path.strip_prefix(shared).unwrap_or(path))
}

/// The innermost folder that holds all the `files`. `None` if there are no files.
pub fn common_folder<P: AsRef<Path>>(files: &[P]) -> Option<&Path> {
    let holds_all = |folder: &&Path| files.iter().all(|file| file.as_ref().starts_with(folder));
    files.first()?.as_ref().ancestors().skip(1).find(holds_all)
}

/// The inverse of [`to_text`]: decodes `\xNN` escapes, unless a file exists under the literal name.
pub fn from_text(path: impl Into<PathBuf>) -> PathBuf {
    let path = path.into();
    let Some(text) = path.to_str().filter(|text| text.contains(r"\x") && !path.exists()) else {
        return path;
    };
    let mut parts = text.split(r"\x");
    let mut bytes = parts.next().unwrap_or_default().as_bytes().to_vec();
    for part in parts {
        match part.get(..2).map(|digits| u8::from_str_radix(digits, 16)) {
            Some(Ok(byte @ 0x80..)) => bytes.extend([&[byte], &part.as_bytes()[2..]].concat()),
            _ => bytes.extend([r"\x", part].concat().bytes()),
        }
    }
    files::name_from_bytes(bytes).map_or(path, PathBuf::from)
}
