//! Files, their names and their permissions.

use std::ffi::OsString;
use std::fs::{File, Metadata};
use std::io::{self, Seek, SeekFrom};
use std::os::windows::fs::{self, OpenOptionsExt};
use std::path::Path;

use tempfile::Builder;
use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
use windows_sys::Win32::Storage::FileSystem::{FILE_SHARE_DELETE, FILE_SHARE_READ};

/// Opens or makes a file to read and add to, unless another process has done so.
///
/// A lock would keep out readers too, and a file that is opened to append cannot be cut.
pub fn open_alone(path: &Path) -> io::Result<Option<File>> {
    let mut options = File::options();
    options.read(true).write(true).create(true).share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE);
    match options.open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32) => Ok(None),
        Err(error) => Err(error),
        Ok(mut file) => {
            // A device has no end to go to.
            let _ = file.seek(SeekFrom::End(0));
            Ok(Some(file))
        }
    }
}

/// For what only this user may read and run. Each has their own temporary folder.
pub fn private<'a, 'b, 'c>(builder: &'a mut Builder<'b, 'c>) -> &'a mut Builder<'b, 'c> {
    builder
}

/// For a file like any other that the user makes. It has its folder's permissions.
pub fn ordinary<'a, 'b, 'c>(builder: &'a mut Builder<'b, 'c>) -> &'a mut Builder<'b, 'c> {
    builder
}

/// Gives a file what it must keep of the one that it replaces. It has its folder's permissions.
pub fn inherit(_: &File, _: &Metadata) -> io::Result<()> {
    Ok(())
}

/// Makes a link, which takes Developer Mode.
pub fn symlink(original: impl AsRef<Path>, link: impl AsRef<Path>) -> io::Result<()> {
    if original.as_ref().is_dir() {
        fs::symlink_dir(original, link)
    } else {
        fs::symlink_file(original, link)
    }
}

/// Makes something that cannot be opened as a file.
pub fn create_unreadable(path: &Path) -> io::Result<()> {
    std::fs::create_dir(path)
}

/// How many more bytes the disk of a folder takes, if that is known. Only the sandbox asks.
pub fn free_space(_: &Path) -> Option<u64> {
    None
}

/// Whether a path stands for a device or a pipe.
pub fn is_stream(path: &Path) -> bool {
    let path = path.to_string_lossy().to_uppercase();
    path == "NUL" || path == "CON" || path.starts_with(r"\\.\")
}

/// Whether a file may have this name. `aux.py`, for one, is a device.
pub fn is_allowed(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let is_port = matches!(
        stem.as_bytes(),
        [b'C', b'O', b'M', b'1'..=b'9'] | [b'L', b'P', b'T', b'1'..=b'9']
    );
    let is_device = is_port || ["CON", "PRN", "AUX", "NUL"].contains(&stem.as_str());
    let is_special = |symbol: char| symbol.is_control() || r#"<>:"/\|?*"#.contains(symbol);
    !is_device && !name.contains(is_special) && !name.ends_with(['.', ' '])
}

/// The name with these bytes, if names may be other than Unicode.
pub fn name_from_bytes(_: Vec<u8>) -> Option<OsString> {
    None
}
