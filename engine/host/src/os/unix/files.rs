//! File operations, file names and permissions on Unix.

use std::ffi::OsString;
use std::fs::{File, Metadata, Permissions, TryLockError};
use std::io;
use std::os::unix::ffi::OsStringExt;
pub use std::os::unix::fs::symlink;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;

use tempfile::Builder;

/// Opens or creates a file for reading and appending, and locks it. Returns `None` if another
/// process holds the lock.
pub fn open_exclusive(path: &Path) -> io::Result<Option<File>> {
    let file = File::options().read(true).append(true).create(true).open(path)?;
    // Some cluster file systems do not support locks. In that case, continue without the lock.
    Ok((!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(file))
}

/// Configures a temporary file or folder so that only the current user can access it.
pub fn private<'a, 'b, 'c>(builder: &'a mut Builder<'b, 'c>) -> &'a mut Builder<'b, 'c> {
    builder.permissions(Permissions::from_mode(0o700))
}

/// Configures a temporary file to have the user's normal permissions for new files.
pub fn ordinary<'a, 'b, 'c>(builder: &'a mut Builder<'b, 'c>) -> &'a mut Builder<'b, 'c> {
    builder.permissions(Permissions::from_mode(0o666))
}

/// Gives `file` the owner and permissions of the `earlier` file that it replaces.
pub fn inherit(file: &File, earlier: &Metadata) -> io::Result<()> {
    // Only root can give a file to another user, so a failure is ignored.
    let _ = fchown(file, Some(earlier.uid()), Some(earlier.gid()));
    file.set_permissions(earlier.permissions())
}

/// Creates an empty file with no permissions, which only root can read.
pub fn create_unreadable(path: &Path) -> io::Result<()> {
    File::options().write(true).create_new(true).mode(0o000).open(path).map(drop)
}

/// The free space, in bytes, on the disk that holds `folder`, or `None` if that is unknown.
pub fn free_space(folder: &Path) -> Option<u64> {
    // A file system with no size limit reports a total of 0 blocks.
    let disk = rustix::fs::statvfs(folder).ok().filter(|disk| disk.f_blocks > 0)?;
    let is_out_of_files = disk.f_files > 0 && disk.f_favail == 0;
    Some(if is_out_of_files { 0 } else { disk.f_bavail.saturating_mul(disk.f_frsize) })
}

/// Whether a path names a stream that is already open, such as `/dev/stdout`.
pub fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream))
}

/// Whether `name` is a valid file name on this system.
pub fn is_allowed(name: &str) -> bool {
    !name.contains(['/', '\0'])
}

/// Makes a file name from raw bytes. This always succeeds on Unix, where names need not be Unicode.
pub fn name_from_bytes(bytes: Vec<u8>) -> Option<OsString> {
    Some(OsString::from_vec(bytes))
}
