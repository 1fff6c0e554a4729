//! File operations, file names and permissions on Windows.

use std::ffi::OsString;
use std::fs::{File, Metadata};
use std::io::{self, Seek, SeekFrom};
use std::os::windows::fs::{self, OpenOptionsExt};
use std::path::Path;

use tempfile::Builder;
use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
use windows_sys::Win32::Storage::FileSystem::{FILE_SHARE_DELETE, FILE_SHARE_READ};

/// Opens or creates a file for reading and for writing at its end. Returns `None` if another
/// process has the file open for writing.
///
/// This uses a share mode, because a Windows file lock would also block readers. It avoids append
/// mode, in which a file cannot be truncated.
pub fn open_exclusive(path: &Path) -> io::Result<Option<File>> {
    let mut options = File::options();
    options.read(true).write(true).create(true).share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE);
    match options.open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32) => Ok(None),
        Err(error) => Err(error),
        Ok(mut file) => {
            // Seeking fails on a device such as `NUL`, so the error is ignored.
            let _ = file.seek(SeekFrom::End(0));
            Ok(Some(file))
        }
    }
}

/// Configures a temporary file or folder so that only the current user can access it. Windows needs
/// no change, because each user has their own temporary folder.
pub fn private<'a, 'b, 'c>(builder: &'a mut Builder<'b, 'c>) -> &'a mut Builder<'b, 'c> {
    builder
}

/// Configures a temporary file to have normal permissions. Windows needs no change, because a file
/// inherits its folder's permissions.
pub fn ordinary<'a, 'b, 'c>(builder: &'a mut Builder<'b, 'c>) -> &'a mut Builder<'b, 'c> {
    builder
}

/// Gives a file the permissions of the file that it replaces. Windows needs no change, because both
/// files inherit their folder's permissions.
pub fn inherit(_: &File, _: &Metadata) -> io::Result<()> {
    Ok(())
}

/// Creates a symlink. Windows allows this only in Developer Mode or for an administrator.
pub fn symlink(original: impl AsRef<Path>, link: impl AsRef<Path>) -> io::Result<()> {
    if original.as_ref().is_dir() {
        fs::symlink_dir(original, link)
    } else {
        fs::symlink_file(original, link)
    }
}

/// Creates a placeholder that cannot be read as a file. On Windows, that is an empty folder.
pub fn create_unreadable(path: &Path) -> io::Result<()> {
    std::fs::create_dir(path)
}

/// The free space on a folder's disk. Always `None` on Windows: only the sandbox needs the value,
/// and Windows has no sandbox.
pub fn free_space(_: &Path) -> Option<u64> {
    None
}

/// Whether a path names a device or a pipe, such as `NUL`.
pub fn is_stream(path: &Path) -> bool {
    let path = path.to_string_lossy().to_uppercase();
    path == "NUL" || path == "CON" || path.starts_with(r"\\.\")
}

/// Whether `name` is a valid file name on Windows. For example, `aux.py` is not, because it names a
/// device.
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

/// Makes a file name from raw bytes. Always `None` on Windows, where names must be Unicode.
pub fn name_from_bytes(_: Vec<u8>) -> Option<OsString> {
    None
}
