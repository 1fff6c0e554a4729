//! A private copy of a bot's files, so that a run plays the bytes that it began with.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::bot::discover::is_litter;
use crate::text::paths;

/// What is copied for one bot at most. The rest is linked, and so read in place.
const MOST_BYTES: u64 = 256 << 20;
const MOST_ENTRIES: u32 = 10_000;

/// Each file has its whole path below the root, so relative paths lead where they did.
#[derive(Debug)]
pub(super) struct Snapshot {
    root: TempDir,
    bytes_left: u64,
    entries_left: u32,
}

impl Snapshot {
    pub(super) fn new() -> io::Result<Self> {
        let root = tempfile::Builder::new()
            .prefix("reversi-files-")
            .permissions(Permissions::from_mode(0o700))
            .tempdir()?;
        Ok(Self { root, bytes_left: MOST_BYTES, entries_left: MOST_ENTRIES })
    }

    pub(super) fn root(&self) -> &Path {
        self.root.path()
    }

    /// Where the copy of a canonical path lies. Its name is UTF-8, as a plugin needs it.
    pub(super) fn path_of(&self, original: &Path) -> PathBuf {
        self.root().join(paths::to_text(original).trim_start_matches('/'))
    }

    /// Copies a file, or what is still missing of a folder.
    pub(super) fn copy(&mut self, original: &Path) -> io::Result<()> {
        let copy = self.path_of(original);
        let is_begun = match copy.symlink_metadata() {
            Ok(earlier) if !earlier.is_dir() => return Ok(()),
            earlier => earlier.is_ok(),
        };
        self.entries_left = self.entries_left.saturating_sub(1);
        let metadata = original.symlink_metadata().ok().filter(|_| self.entries_left > 0);
        match metadata {
            Some(it) if it.is_file() && it.len() <= self.bytes_left => self.copy_file(original),
            Some(it) if it.is_dir() && !is_generated(original) => self.copy_folder(original),
            _ if is_begun => self.copy_folder(original),
            _ => self.link(original),
        }
    }

    fn copy_file(&mut self, original: &Path) -> io::Result<()> {
        match fs::copy(original, self.make_room_for(original)?) {
            Ok(bytes) => self.bytes_left = self.bytes_left.saturating_sub(bytes),
            // The bot should get the same refusal, if it ever asks for this file.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => self.link(original)?,
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn copy_folder(&mut self, original: &Path) -> io::Result<()> {
        let Ok(entries) = fs::read_dir(original) else { return self.link(original) };
        fs::create_dir_all(self.path_of(original))?;
        entries.flatten().try_for_each(|entry| self.copy(&entry.path()))
    }

    /// Puts a link in the place of something that has no copy. The sandbox rules on its target.
    pub(super) fn link(&self, original: &Path) -> io::Result<()> {
        match symlink(original, self.make_room_for(original)?) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
            outcome => outcome,
        }
    }

    fn make_room_for(&self, original: &Path) -> io::Result<PathBuf> {
        let copy = self.path_of(original);
        copy.parent().map(fs::create_dir_all).transpose().map(|_| copy)
    }
}

/// Whether a folder is a tool's work, such as a virtual environment or cargo's `target`.
fn is_generated(folder: &Path) -> bool {
    is_litter(&folder.file_name().unwrap_or_default().to_string_lossy())
        || ["pyvenv.cfg", "CACHEDIR.TAG"].iter().any(|mark| folder.join(mark).exists())
}
