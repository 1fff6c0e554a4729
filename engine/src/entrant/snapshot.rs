//! A temporary copy of a bot's files, so that editing the originals does not affect a running
//! tournament.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use reversi_host::os::files::{create_unreadable, private, symlink};
use tempfile::{Builder, TempDir};

use super::list::FileList;
use crate::system::paths;

/// The limits on what is copied for one bot. Files beyond the limits get symbolic links instead, so
/// the bot reads their originals.
const MAX_BYTES: u64 = 256 << 20;
const MAX_FILES: u32 = 10_000;

/// A temporary folder that mirrors the absolute path of each copied file, so that relative paths
/// between the files still work.
#[derive(Debug)]
pub(super) struct Snapshot {
    pub(super) root: TempDir,
    /// The paths that are passed to the bot's plugin. Their copies must have UTF-8 names.
    given: Vec<PathBuf>,
    bytes_left: u64,
    files_left: u32,
}

impl Snapshot {
    /// Copies the files on a bot's list. `given` are the paths that will be passed to the plugin.
    pub(super) fn take(list: &FileList, given: &[PathBuf]) -> io::Result<Self> {
        let mut snapshot = Self::new(given.iter().flat_map(|path| path.canonicalize()).collect())?;
        for folder in list.folders.iter().chain([&list.home]) {
            fs::create_dir_all(snapshot.path_of(folder))?;
        }
        // The list begins with the files that the bot's code names, so those are copied even if the
        // limits are reached later.
        list.files().try_for_each(|file| snapshot.copy(file))?;

        // In sorted order, the paths inside a folder come right after the folder itself.
        let others = list.withheld.iter().chain(&list.rivals).chain(&list.installed);
        let mut latest_link: Option<&Path> = None;
        for path in others.chain(&list.folder_links).collect::<BTreeSet<_>>() {
            // Never create anything beneath a symbolic link, since that would write into the user's
            // real folders.
            if latest_link.is_some_and(|link| path.starts_with(link))
                || snapshot.path_of(path).exists()
            {
                continue;
            }
            let copy = snapshot.create_parent_of(path)?;
            if list.folder_links.contains(path) {
                symlink(fs::read_link(path)?, copy)?;
            } else if list.is_stored && list.withheld.contains(path) {
                create_unreadable(&copy)?;
            } else {
                // The sandbox checks the link's target. So opening a withheld file fails with
                // "permission denied", instead of the misleading "no such file".
                symlink(path, copy)?;
            }
            latest_link = Some(path);
        }
        Ok(snapshot)
    }

    fn new(given: Vec<PathBuf>) -> io::Result<Self> {
        let root = private(&mut Builder::new()).prefix("reversi-files-").tempdir()?;
        Ok(Self { root, given, bytes_left: MAX_BYTES, files_left: MAX_FILES })
    }

    /// Maps the canonical path of an original to the path of its copy.
    pub(super) fn path_of(&self, original: &Path) -> PathBuf {
        let is_told = |path: &&Path| self.given.iter().any(|given| given.starts_with(path));
        let told = original.ancestors().find(is_told).map_or(0, |it| it.components().count());
        let mut copy = self.root.path().to_owned();
        for (depth, part) in original.components().enumerate() {
            match part {
                Component::Normal(name) if depth < told => copy.push(paths::to_text(name)),
                Component::Normal(name) => copy.push(name),
                _ => {}
            }
        }
        copy
    }

    fn copy(&mut self, original: &Path) -> io::Result<()> {
        let copy = self.create_parent_of(original)?;
        let fits = original.metadata().is_ok_and(|it| it.len() <= self.bytes_left);
        if fits && self.files_left > 0 {
            if let Ok(bytes) = fs::copy(original, &copy) {
                self.bytes_left = self.bytes_left.saturating_sub(bytes);
                self.files_left -= 1;
                return Ok(());
            }
            // The copy failed, because the file is unreadable or the disk is full. The bot may
            // never open this file, so fall back to a symbolic link.
            let _ = fs::remove_file(&copy);
        }
        symlink(original, copy)
    }

    fn create_parent_of(&self, original: &Path) -> io::Result<PathBuf> {
        let copy = self.path_of(original);
        copy.parent().map(fs::create_dir_all).transpose().map(|_| copy)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn what_there_is_no_room_for_is_linked() {
        let folder = TempDir::new().unwrap();
        let path = |name: &str| folder.path().join(name);
        let files = [("small", "12"), ("large", "1234"), ("tiny", "1"), ("late", "1")];
        let mut snapshot =
            Snapshot { bytes_left: 5, files_left: 2, ..Snapshot::new(Vec::new()).unwrap() };
        let is_linked = files.map(|(name, contents)| {
            fs::write(path(name), contents).unwrap();
            snapshot.copy(&path(name)).unwrap();
            snapshot.path_of(&path(name)).is_symlink()
        });
        assert_eq!(is_linked, [false, true, false, true]);
        assert_eq!(fs::read(snapshot.path_of(&path("large"))).unwrap(), b"1234");
    }
}
