//! Files, their names and their permissions.

use std::ffi::OsString;
use std::fs::{File, Metadata, Permissions, TryLockError};
use std::io;
use std::os::unix::ffi::OsStringExt;
pub use std::os::unix::fs::symlink;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;

use tempfile::Builder;

/// Opens or makes a file to read and add to, unless another process has done so.
pub fn open_alone(path: &Path) -> io::Result<Option<File>> {
    let file = File::options().read(true).append(true).create(true).open(path)?;
    // Some cluster file systems have no locks, which is no reason not to play.
    Ok((!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(file))
}

/// For what only this user may read and run.
pub fn private<'a, 'b, 'c>(builder: &'a mut Builder<'b, 'c>) -> &'a mut Builder<'b, 'c> {
    builder.permissions(Permissions::from_mode(0o700))
}

/// For a file like any other that the user makes.
pub fn ordinary<'a, 'b, 'c>(builder: &'a mut Builder<'b, 'c>) -> &'a mut Builder<'b, 'c> {
    builder.permissions(Permissions::from_mode(0o666))
}

/// Gives a file the owner and the permissions of the one that it replaces.
pub fn inherit(file: &File, earlier: &Metadata) -> io::Result<()> {
    // Only root can keep another user's file theirs.
    let _ = fchown(file, Some(earlier.uid()), Some(earlier.gid()));
    file.set_permissions(earlier.permissions())
}

/// Makes an empty file that only root could read.
pub fn create_unreadable(path: &Path) -> io::Result<()> {
    File::options().write(true).create_new(true).mode(0o000).open(path).map(drop)
}

/// How many more bytes the disk of a folder takes, if that is known.
pub fn free_space(folder: &Path) -> Option<u64> {
    // A file system that has no limit reports a total of 0.
    let disk = rustix::fs::statvfs(folder).ok().filter(|disk| disk.f_blocks > 0)?;
    let is_out_of_files = disk.f_files > 0 && disk.f_favail == 0;
    Some(if is_out_of_files { 0 } else { disk.f_bavail.saturating_mul(disk.f_frsize) })
}

/// Whether a path stands for something that is open already.
pub fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream))
}

/// Whether a file may have this name.
pub fn is_allowed(name: &str) -> bool {
    !name.contains(['/', '\0'])
}

/// The name with these bytes, if names may be other than Unicode.
pub fn name_from_bytes(bytes: Vec<u8>) -> Option<OsString> {
    Some(OsString::from_vec(bytes))
}
