//! Stores a permanent copy of a bot's files and its file list, as a ladder does, and loads the list
//! again.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use reversi_arena::error::{Error, Result};
use reversi_host::os::files::symlink;
use serde::{Deserialize, Serialize};

use super::FileList;
use crate::system::{files, paths};

/// The name of the file that holds the file list inside the copy's folder.
const NAME: &str = ".reversi-files.json";
const FORMAT: u64 = 1;
const LIMIT: usize = 64 << 20;

/// The JSON form of a [`FileList`]. Paths inside the copy's folder are relative to that folder.
#[derive(Serialize, Deserialize)]
struct StoredFileList {
    format: u64,
    files: Vec<String>,
    folders: Vec<String>,
    folder_links: Vec<String>,
    /// The files that could not be copied, because the bot opens them by absolute path, each with
    /// its hash.
    fixed: BTreeMap<String, String>,
    installed: Vec<String>,
    home: String,
    beside: Vec<String>,
    above: Vec<String>,
    import_path: Vec<String>,
    withheld: Vec<String>,
}

/// Whether a folder holds a stored file list.
pub fn is_stored(folder: &Path) -> bool {
    folder.join(NAME).exists()
}

fn below<'a>(root: &Path, path: &'a Path) -> Option<&'a Path> {
    path.strip_prefix(root).ok().filter(|inner| inner.is_relative())
}

impl FileList {
    /// The files that [`Self::store`] copies: all but those that the bot opens by absolute path.
    pub fn movable_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.files().filter(|file| !self.fixed.contains(*file))
    }

    /// Whether [`Self::store`] copies this canonical file or folder.
    pub fn is_movable(&self, path: &Path) -> bool {
        self.movable_files().any(|it| it == path)
            || self.movable_folders().any(|it| it.starts_with(path))
    }

    /// The folders that [`Self::store`] recreates. Its `root` must be an ancestor of all of them.
    pub fn movable_folders(&self) -> impl Iterator<Item = &Path> {
        let folders =
            self.folders.iter().filter(|it| !self.fixed.iter().any(|file| file.starts_with(it)));
        let home = Some(self.home.as_path()).filter(|it| it.is_absolute());
        let parents = self.movable_files().filter_map(|it| it.parent());
        parents.chain(folders.map(PathBuf::as_path)).chain(home)
    }

    /// Copies the bot's files into the new `folder`, keeping their paths relative to `root`, and
    /// writes the file list there.
    pub fn store(&self, root: &Path, folder: &Path) -> io::Result<()> {
        let place = |path: &PathBuf| below(root, path).map(paths::to_slash_path);
        let places = |paths: &mut dyn Iterator<Item = &PathBuf>| paths.filter_map(place).collect();
        let create_parent = |path: &Path| {
            let elsewhere = || io::Error::other("the bot's files are on different drives");
            let copy = folder.join(below(root, path).ok_or_else(elsewhere)?);
            fs::create_dir_all(copy.parent().unwrap_or(folder)).map(|()| copy)
        };
        fs::create_dir_all(folder)?;
        for inner in self.movable_folders() {
            fs::create_dir_all(create_parent(inner)?)?;
        }
        for file in self.movable_files() {
            fs::copy(file, create_parent(file)?)?;
        }
        for link in self.folder_links.iter().filter(|it| it.starts_with(root)) {
            symlink(fs::read_link(link)?, create_parent(link)?)?;
        }
        // Installed packages are linked rather than copied. Most Windows users may not create
        // symbolic links, so a failure is ignored here, and a bot that needs the link fails to
        // load.
        let link = |target: &PathBuf| {
            let is_linked = create_parent(target).and_then(|link| symlink(target, link)).is_ok();
            place(target).filter(|_| is_linked).unwrap_or_else(|| paths::to_text(target))
        };

        let hash = |file: &PathBuf| Ok((paths::to_text(file), files::sha256(file)?));
        let in_import_path = |entry: &PathBuf| {
            let is_used = self.movable_files().any(|it| it.starts_with(entry));
            if self.installed.contains(entry) {
                Some(paths::to_text(entry))
            } else {
                place(entry).filter(|_| is_used)
            }
        };
        let stored = StoredFileList {
            format: FORMAT,
            files: places(&mut self.movable_files()),
            folders: places(&mut self.folders.iter()),
            folder_links: places(&mut self.folder_links.iter()),
            fixed: self.fixed.iter().map(hash).collect::<Result<_>>().map_err(io::Error::other)?,
            installed: self.installed.iter().map(link).collect(),
            home: place(&self.home).unwrap_or_default(),
            beside: places(&mut self.beside.iter()),
            above: places(&mut self.above.iter()),
            import_path: self.import_path.iter().filter_map(in_import_path).collect(),
            withheld: places(&mut self.withheld.iter()),
        };
        fs::write(folder.join(NAME), serde_json::to_vec(&stored)?)
    }

    /// Loads the file list that is stored in `folder`. Fails if a file that could not be copied has
    /// changed since the list was stored.
    pub(super) fn load(folder: &Path) -> Result<Self> {
        let file = folder.join(NAME);
        let unreadable = |why: &str| Error::bot(format!("cannot read {}: {why}", file.display()));
        let stored: StoredFileList = serde_json::from_slice(&files::read_bytes(&file, LIMIT)?)
            .map_err(|error| unreadable(&error.to_string()))?;
        if stored.format != FORMAT {
            return Err(unreadable("a newer version of reversi wrote the file"));
        }
        for (path, hash) in &stored.fixed {
            if !files::sha256(&paths::from_text(path)).is_ok_and(|now| now == *hash) {
                return Err(Error::bot(format!(
                    "the bot reads {path} directly, and that file has changed or gone: add the bot \
                     to the ladder again, as a new version"
                )));
            }
        }

        let folder = folder.canonicalize().map_err(|it| Error::reading(folder.display(), &it))?;
        let path =
            |place: &String| paths::from_text(folder.join(place).components().collect::<PathBuf>());
        let all = |places: &[String]| places.iter().map(path).collect::<Vec<_>>();
        Ok(Self {
            files: stored.files.iter().chain(stored.fixed.keys()).map(path).collect(),
            folders: stored.folders.iter().map(path).collect(),
            folder_links: all(&stored.folder_links),
            fixed: stored.fixed.keys().map(path).collect(),
            installed: all(&stored.installed),
            home: path(&stored.home),
            beside: all(&stored.beside),
            above: all(&stored.above),
            import_path: all(&stored.import_path),
            withheld: stored.withheld.iter().map(path).collect(),
            is_stored: true,
            ..Self::default()
        })
    }
}
