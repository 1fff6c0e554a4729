//! A bot's file list: which files belong to the bot, and which nearby files are withheld from it.
//!
//! The same list decides what the sandbox lets the bot read, what a run or a ladder copies, and
//! what goes into the bot's hash in records, ladders and cached marks.

mod folder;
mod mentions;
mod names;
mod neighbourhood;
mod search;
mod stored;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use reversi_arena::error::Result;
use reversi_arena::text::Digest;

pub use neighbourhood::Neighbourhood;
pub(super) use neighbourhood::{Stamp, entries, stamp};
use search::FileSearch;
pub use stored::is_stored;

use crate::bot::Bot;
use crate::bot::languages::Dependencies;
use crate::bot::values::OptionValues;
use crate::system::paths;

/// A bot's files, and the nearby files that the bot may not read. The folder part of every path is
/// canonical.
#[derive(Debug, Default)]
pub struct FileList {
    /// The bot's files, in the order in which they were found.
    files: Vec<PathBuf>,
    /// How many files at the start of `files` were reached from the bot's main file or from its
    /// path options. Records with `"hashing": 1` hash only these files.
    pub(super) core: usize,
    /// The folders that belong to the bot, including all their subfolders.
    pub(super) folders: BTreeSet<PathBuf>,
    /// The symbolic links that point to one of the bot's `folders`.
    pub(super) folder_links: Vec<PathBuf>,
    /// The files that the bot opens by absolute path. A copy elsewhere cannot replace such a file.
    pub(crate) fixed: BTreeSet<PathBuf>,
    /// Folders of installed packages, such as virtual environments. The bot reads them in place,
    /// and they are never copied.
    pub(crate) installed: Vec<PathBuf>,

    /// The folder that contains the bot's main file, or in which the bot's command runs.
    pub(super) home: PathBuf,
    /// The entries that appear in the bot's working folder, whether or not the bot may read them.
    pub(super) beside: Vec<PathBuf>,
    /// The entries that appear in the parent of the bot's working folder.
    pub(super) above: Vec<PathBuf>,
    /// The folders on the interpreter's import path, such as those in `PYTHONPATH`, in order.
    pub(super) import_path: Vec<PathBuf>,

    /// Nearby files and folders that the bot may not read, unless the user names them with the
    /// option `data`.
    pub(super) withheld: BTreeSet<PathBuf>,
    /// Other bots' files that this bot's code mentions. The bot may not read them either.
    pub(super) rivals: BTreeSet<PathBuf>,
    /// The entries next to the bot's main file that are on the list only because the bot's code
    /// names them.
    pub neighbours: Vec<PathBuf>,
    /// Whether this list belongs to a ladder's copy of a bot. In such a copy, the withheld paths do
    /// not exist on disk.
    pub(super) is_stored: bool,
}

impl FileList {
    /// Finds the files of a bot, given its option values and its dependencies.
    pub(super) fn of(
        bot: &Bot,
        (values, needs): (&OptionValues, &Dependencies),
        neighbourhood: &Neighbourhood,
    ) -> Result<Self> {
        match &bot.stored_in {
            Some(folder) => Self::load(folder),
            None => FileSearch::run(bot, values, needs, neighbourhood),
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter()
    }

    /// Adds file names to a bot's hash, starting with the file at index `first`. The names are
    /// relative, so the hash stays the same when the files are moved together.
    pub fn identify_names(&self, first: usize, digest: &mut Digest) {
        for file in self.files().skip(first) {
            let own_name = Path::new(file.file_name().unwrap_or_default());
            digest.add(paths::to_slash_path(file.strip_prefix(&self.home).unwrap_or(own_name)));
        }
    }

    /// A hash of the names and contents of the bot's files, and of the names of the withheld files
    /// that the bot can see.
    pub fn fingerprint(&self, neighbourhood: &Neighbourhood) -> String {
        let mut digest = Digest::default();
        for file in self.files() {
            digest.add(format!(
                "{:?}",
                (paths::relative(file, &self.home), neighbourhood.sha256(file))
            ));
        }
        for group in [&self.folders, &self.withheld, &self.rivals] {
            let names: Vec<_> =
                group.iter().map(|path| paths::relative(path, &self.home)).collect();
            digest.add(format!("{names:?}"));
        }
        self.installed.iter().for_each(|folder| digest.add(neighbourhood.versions_in(folder)));
        digest.finish()
    }

    /// A hash of the sizes and modification times of the withheld files. These files can affect a
    /// bot that runs without the sandbox, since it can read them.
    ///
    /// A withheld folder may be huge, so one next to the bot or on its import path is skipped. A
    /// withheld folder further away does count, because it is listed only if the code mentions it.
    pub(crate) fn stamp_of_withheld(&self, neighbourhood: &Neighbourhood) -> String {
        let is_far = |folder: &Path| {
            folder.parent().is_some()
                && !folder.starts_with(&self.home)
                && !self.import_path.iter().any(|it| it == folder)
        };
        let counts = |path: &&PathBuf| path.is_file() || path.parent().is_some_and(is_far);
        let mut digest = Digest::default();
        for path in self.withheld.iter().chain(&self.rivals).filter(counts) {
            digest.add(neighbourhood.versions_in(path));
        }
        digest.finish()
    }
}

#[cfg(all(test, unix))]
mod tests;
