//! The folders around the bots of one run: which paths are private, and cached folder listings.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;
use std::{env, fs};

use reversi_arena::text::Digest;
use walkdir::{DirEntry, WalkDir};

use super::mentions::Mentions;
use super::names::{extension_of, prefix_of};
use crate::bot::Bot;
use crate::bot::languages::Language;
use crate::system::{files, parallel};

/// The private paths of one run, and caches of what has been read from disk. Bots often share a
/// folder or a course's modules, so the caches let each be read only once.
#[derive(Debug, Default)]
pub struct Neighbourhood {
    /// The canonical paths of all bots in the run, and of other files, such as the grader's, that a
    /// bot must not get merely by naming them.
    pub private: BTreeSet<PathBuf>,
    /// The user's home folder and the system's temporary folder. A bot that sits directly in one of
    /// these gets only the modules that it imports from there.
    pub(crate) personal: Vec<PathBuf>,
    listings: PathCache<Arc<FolderListing>>,
    /// A cache of the names that each file mentions, kept separately for each language.
    mentions: Mutex<HashMap<&'static str, Arc<PathCache<Arc<Mentions>>>>>,
    hashes: PathCache<Option<String>>,
    versions: PathCache<String>,
}

/// The entries of one folder, divided into private entries and the rest.
#[derive(Debug, Default)]
pub(super) struct FolderListing {
    /// The entries that are not private, sorted by name.
    pub(super) open: Vec<PathBuf>,
    /// The private entries, indexed by [`prefix_of`] for fast lookup. A class's folder may have
    /// thousands of them.
    pub(super) private_by_prefix: HashMap<String, Vec<PathBuf>>,
    pub(super) private_by_extension: HashMap<String, Vec<PathBuf>>,
}

impl FolderListing {
    fn add_private(&mut self, entry: &Path) {
        self.private_by_prefix.entry(prefix_of(entry).into()).or_default().push(entry.into());
        if let Some(extension) = extension_of(entry) {
            self.private_by_extension.entry(extension.into()).or_default().push(entry.into());
        }
    }
}

/// A file's modification time and size.
pub(in crate::entrant) type Stamp = Option<(SystemTime, u64)>;

/// A cache of one computed value for each path. A value is computed again when the path's
/// modification time or size changes.
#[derive(Debug, Default)]
struct PathCache<T>(Mutex<HashMap<(PathBuf, Stamp), T>>);

impl<T: Clone> PathCache<T> {
    fn get_or(&self, path: &Path, compute: impl FnOnce() -> T) -> T {
        let key = (path.to_owned(), stamp(path));
        let cached = parallel::lock(&self.0).get(&key).cloned();
        cached.unwrap_or_else(|| {
            let value = compute();
            parallel::lock(&self.0).insert(key, value.clone());
            value
        })
    }
}

impl Neighbourhood {
    /// The neighbourhood of the bots in one run. No bot may read another bot's files, nor the
    /// canonical paths in `outsiders`.
    pub fn new<'a>(bots: impl IntoIterator<Item = &'a Bot>, outsiders: &[PathBuf]) -> Self {
        let paths = bots.into_iter().filter_map(|bot| bot.path()?.canonicalize().ok());
        let personal = env::home_dir().into_iter().chain([env::temp_dir()]);
        Self {
            private: paths.chain(outsiders.iter().cloned()).collect(),
            personal: personal.flat_map(|it| it.canonicalize()).filter(|it| it != "/").collect(),
            ..Self::default()
        }
    }

    pub(super) fn listing(&self, folder: &Path) -> Arc<FolderListing> {
        self.listings.get_or(folder, || {
            let mut listing = FolderListing::default();
            for entry in entries(folder) {
                if self.private.contains(&entry) {
                    listing.add_private(&entry);
                } else {
                    listing.open.push(entry);
                }
            }
            listing.into()
        })
    }

    /// The possible file names in `file`, which belongs to a bot in `language`. The result is
    /// cached.
    pub(super) fn mentions(&self, file: &Path, language: &Language) -> Arc<Mentions> {
        let cache = Arc::clone(parallel::lock(&self.mentions).entry(language.name).or_default());
        cache.get_or(file, || Mentions::in_file(file, language).into())
    }

    /// A file's hash, or `None` if the file cannot be read. The result is cached.
    pub(super) fn sha256(&self, file: &Path) -> Option<String> {
        self.hashes.get_or(file, || files::sha256(file).ok())
    }

    /// A hash of the names, sizes and modification times of all files under `path`. It stands in
    /// for the version of installed software, whose contents would take far too long to hash.
    pub(crate) fn versions_in(&self, path: &Path) -> String {
        self.versions.get_or(path, || {
            let counts = |entry: &DirEntry| {
                let name = entry.file_name().to_string_lossy();
                entry.depth() == 0 || !(name.starts_with('.') || name == "__pycache__")
            };
            let mut digest = Digest::default();
            let walk = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(counts);
            for entry in walk.flatten().filter(|entry| !entry.file_type().is_dir()) {
                digest.add(format!("{:?}", (entry.path(), stamp(entry.path()))));
            }
            digest.finish()
        })
    }
}

pub(in crate::entrant) fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// The paths of a folder's entries, sorted by name. An unreadable folder gives an empty list.
pub(in crate::entrant) fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
    names.sort_unstable();
    names.iter().map(|name| folder.join(name)).collect()
}
