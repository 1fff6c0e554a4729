//! A private copy of a bot's files, so that a run plays the bytes that it began with.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use reversi_host::os::files::{create_unreadable, private, symlink};
use tempfile::{Builder, TempDir};

use super::list::FileList;
use crate::system::paths;

/// What is copied for one bot at most. The rest is linked, and so read in place.
const MAX_BYTES: u64 = 256 << 20;
const MAX_FILES: u32 = 10_000;

/// Each file has its whole path below the root, so relative paths lead where they did.
#[derive(Debug)]
pub(super) struct Snapshot {
    root: TempDir,
    /// The paths that a plugin is told, and whose copies must therefore have names in UTF-8.
    given: Vec<PathBuf>,
    bytes_left: u64,
    files_left: u32,
}

impl Snapshot {
    /// Copies the files of a list. A plugin will be told the copies of the `given` paths.
    pub(super) fn take(list: &FileList, given: &[PathBuf]) -> io::Result<Self> {
        let mut snapshot = Self::new(given.iter().flat_map(|path| path.canonicalize()).collect())?;
        for folder in list.folders.iter().chain([&list.home]) {
            fs::create_dir_all(snapshot.path_of(folder))?;
        }
        // What it names comes first, in case there is no room for all.
        list.files().try_for_each(|file| snapshot.copy(file))?;

        // In order, whatever lies within a folder comes right after it.
        let others = list.withheld.iter().chain(&list.rivals).chain(&list.installed);
        let mut latest_link: Option<&Path> = None;
        for path in others.chain(&list.folder_links).collect::<BTreeSet<_>>() {
            // Nothing is ever made beyond a link, which leads to the user's own files.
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
                // The sandbox rules on the link's target, so a withheld file does not look absent.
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

    pub(super) fn root(&self) -> &Path {
        self.root.path()
    }

    /// Where the copy of a canonical path lies.
    pub(super) fn path_of(&self, original: &Path) -> PathBuf {
        let is_told = |path: &&Path| self.given.iter().any(|given| given.starts_with(path));
        let told = original.ancestors().find(is_told).map_or(0, |it| it.components().count());
        let mut copy = self.root().to_owned();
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
            // The bot may never ask for this file, which we cannot read or have no room for.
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
